// Checks that a round has the labels of the first round, and so has its cards in the same order.
#pragma once

#include "ascii.h"
#include "tokenizer.h"

// Flags the bytes that may start a known name: a p, or the first of "bo", "co", "fl", "ha", "ri" or
// "tu".
INLINE Bytes may_start_name(Bytes text, Bytes next) {
    static const uint8_t second_letters[16] = {AT_HASH('b') = 'o', AT_HASH('c') = 'o',
                                               AT_HASH('f') = 'l', AT_HASH('h') = 'a',
                                               AT_HASH('r') = 'i', AT_HASH('t') = 'u'};
    Bytes lower = lower_case(text);
    return is(lower, 'p') | (Bytes)(lookup(second_letters, hash_of(lower)) == lower_case(next));
}

INLINE bool starts_with_label(const uint8_t *word, const uint8_t *end, Text label) {
    if (!label.length || end - word <= label.length || memcmp(word, label.start, label.length))
        return false;
    return !is_in_word(word[label.length]) && word[label.length] < 0x80;
}

// A card's label is the last name before it. A player's name may also just number the round, as
// "Hand 2:" does, if the first round's first card needs no label.
NOINLINE bool has_same_labels(const Reader *reader, Text line, const uint8_t *text_end, int lane,
                              const Token *tokens, int token_count) {
    const Layout *layout = &reader->layout;
    const uint8_t *end = line.start + line.length;
    int size = cards_in_round(reader->rules.shape);
    uint64_t named = 0, as_expected = 0; // a bit for each card
    uint64_t after_word = 0;
    for (ptrdiff_t chunk = 0; chunk < line.length; chunk += WIDTH) {
        uint8_t spare[WIDTH + 1];
        const uint8_t *bytes = padded(line.start + chunk, text_end, sizeof spare, spare);
        Bytes text = load(bytes);
        uint64_t in_word = flag_bits(within(lower_case(text), 'a', 26) | within(text, '0', 10));
        uint64_t starts = in_word & ~(in_word << 1 | after_word);
        if (!layout->given_names.length)
            starts &= flag_bits(may_start_name(text, load(bytes + 1)));
        after_word = in_word >> (WIDTH - 1);
        for (; starts; starts &= starts - 1) {
            ptrdiff_t column = chunk + lowest_bit(starts), token = (column + 1) / 2;
            int card = token < token_count ? tokens[token].count[lane] : size;
            if (card >= size || column >= line.length)
                break;
            uint64_t bit = (uint64_t)1 << card;
            if (starts_with_label(line.start + column, end, layout->labels[card])) {
                named |= bit;
                as_expected |= bit;
                continue;
            }
            NameKind kind = name_at(reader, line.start + column, end);
            bool numbers_the_round = kind == PLAYER_NAME && card == 0 && !layout->labels[0].length;
            if (kind != NO_NAME && !numbers_the_round) {
                named |= bit;
                as_expected &= ~bit;
            }
        }
    }
    return named == layout->labelled_cards && as_expected == named;
}
