// Checks that a round has the labels of the first round, and so has its cards in the same order.
#pragma once

#include "ascii.h"
#include "lines.h"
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

INLINE Bytes are_in_word(Bytes text) {
    return within(lower_case(text), 'a', 26) | within(text, '0', 10);
}

// Flags the bytes that may start this name. The file may have a blank or a dash inside it.
INLINE Bytes may_start(Text name, Bytes text, Bytes next) {
    uint8_t first = name.length && name.start[0] < 0x80 ? name.start[0] : UNICODE_LETTER;
    Bytes flags = is(lower_case(text), first | 0x20);
    if (name.length < 2 || !is_in_word(name.start[1]))
        return flags;
    return flags & (is(lower_case(next), name.start[1] | 0x20) | ~are_in_word(next));
}

// Returns a bit for each line that may have a known name, or an unknown label out of its place.
// It looks at all the lines at once, and so spares most of them from `has_same_labels`.
NOINLINE uint64_t may_have_stray_name(const Reader *reader, const Lines *lines, const uint8_t *end,
                                      const Token *tokens, int token_count) {
    Shape shape = reader->rules.shape;
    Bytes columns[16], stray = {0}, text = {0}, after_word = {0};
    for (int column = 0; column < 2 * token_count; column++) {
        if (column % 16 == 0)
            columns_of(lines, column, end, columns);
        Bytes next = columns[column % 16], count = tokens[column / 2].count;
        Bytes starts = may_start_name(text, next);
        for (int card = 0; card < shape.players * shape.own; card += shape.own)
            if (reader->layout.labels[card].length)
                starts |= may_start(reader->layout.labels[card], text, next) & ~is(count, card);
        stray |= starts & ~after_word & within(count, 0, cards_in_round(shape));
        after_word = are_in_word(text);
        text = next;
    }
    return flag_bits(stray);
}

// A card's label is the last name before it. "Hand 2:" may also just number the round, if the first
// card needs no label.
NOINLINE bool has_same_labels(const Reader *reader, TokenizedLine line) {
    const Layout *layout = &reader->layout;
    const uint8_t *end = line.text.start + line.text.length;
    int size = cards_in_round(reader->rules.shape);
    bool has_unknown_labels = layout->other_name_count && !layout->only_other_names;
    uint64_t named = 0, as_expected = 0; // a bit for each card
    uint64_t after_word = 0;
    for (ptrdiff_t chunk = 0; chunk < line.text.length; chunk += WIDTH) {
        uint8_t spare[WIDTH + 1];
        const uint8_t *bytes = padded(line.ascii + chunk, line.ascii_end, sizeof spare, spare);
        Bytes text = load(bytes), next = load(bytes + 1), flags = may_start_name(text, next);
        for (int i = 0; i < layout->other_name_count; i++)
            flags |= may_start(layout->other_names[i], text, next);
        uint64_t in_word = flag_bits(are_in_word(text));
        uint64_t starts = flag_bits(flags) & ~(in_word << 1 | after_word);
        after_word = in_word >> (WIDTH - 1);
        for (; starts; starts &= starts - 1) {
            ptrdiff_t column = chunk + lowest_bit(starts);
            int card = cards_before(line, column);
            if (card >= size)
                break;
            if (is_ignored(layout, line, column))
                continue;
            const uint8_t *word = line.text.start + column;
            uint64_t bit = (uint64_t)1 << card;
            if (starts_with_label(word, end, layout->labels[card])) {
                named |= bit;
                as_expected |= bit;
                continue;
            }
            NameKind kind = name_at(reader, word, end);
            if (kind == NAME_OR_ROUND_NUMBER && card == 0 && !(layout->labelled_cards & 1))
                continue;
            if (kind != NO_NAME && has_unknown_labels)
                return false; // it counts even if an unknown label follows it
            if (kind != NO_NAME || is_other_name_at(layout, word, end)) {
                named |= bit;
                as_expected &= ~bit;
            }
        }
    }
    return as_expected == named && (named & layout->labelled_cards) == layout->labelled_cards;
}
