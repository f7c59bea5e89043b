// Reads a run of lines that differ only in their cards. WIDTH lines are transposed, so that a
// vector holds one column of them all: a rank, a suit, or a byte that must be the template's.
#pragma once

#include "../hand/checks.h"
#include "characters.h"
#include "keep.h"

INLINE Bytes decode(Bytes text, const uint8_t *characters, const uint8_t *ids, Bytes *wrong) {
    Bytes lower = lower_case(text), hash = hash_of(lower);
    *wrong |= lookup(characters, hash) ^ lower;
    return lookup(ids, hash);
}

// The template, in the form that the loop reads quickest.
typedef struct {
    Bytes columns[LONGEST_EVEN_LINE], fixed_bytes[LONGEST_EVEN_LINE];
    const Bytes *cards[DECK_SIZE], *fixed[LONGEST_EVEN_LINE];
    int fixed_count;
} Run;

INLINE void start_run(Run *run, const Template *template, int size) {
    for (int i = 0; i < size; i++)
        run->cards[i] = run->columns + template->card_columns[i];
    for (int i = 0; i < (run->fixed_count = template->fixed_count); i++) {
        run->fixed[i] = run->columns + template->fixed_columns[i];
        run->fixed_bytes[i] = (Bytes){0} + template->fixed_bytes[i];
    }
}

// Returns bits in each lane whose line does not fit the template.
INLINE Bytes decode_cards(const Run *run, int size, Bytes *cards) {
    Bytes wrong = {0}, lowest = ~wrong;
    UNROLL for (int i = 0; i < run->fixed_count; i++) wrong |= *run->fixed[i] ^ run->fixed_bytes[i];
    UNROLL for (int i = 0; i < size; i++) {
        const Bytes *text = run->cards[i];
        cards[i] = decode(text[0], RANK_CHARACTERS, RANK_IDS, &wrong);
        cards[i] |= decode(text[1], SUIT_CHARACTERS, SUIT_IDS, &wrong);
        lowest = smaller(lowest, text[0]);
    }
    return wrong | (Bytes)(lowest < ' ');
}

// Out of line, since a caller's loop would keep a pointer to each of its WIDTH rows.
NOINLINE void to_columns(const uint8_t *rows, size_t stride, Bytes *columns) {
    transpose(rows, stride, columns);
}

// Takes lines for as long as they fit the template, and returns the start of the next.
INLINE const uint8_t *take_even(Reader *reader, Shape shape, const uint8_t *text,
                                const uint8_t *end) {
    size_t length = reader->template.length;
    uint8_t spare[ROWS_SIZE(LONGEST_EVEN_LINE)];
    Run run;
    start_run(&run, &reader->template, cards_in_round(shape));
    for (int count = WIDTH; count == WIDTH && has_room(reader->rounds); text += count * length) {
        const uint8_t *rows = padded(text, end, ROWS_SIZE(length), spare);
        Bytes cards[DECK_SIZE];
        for (size_t column = 0; column < length; column += 16)
            to_columns(rows + column, length, run.columns + column);
        Bytes wrong = decode_cards(&run, cards_in_round(shape), cards);
        Bytes shared = shared_cards(shape, cards);
        wrong |= bad_cards(&reader->rules, shape, cards);
        if (RARELY(first_set(wrong | shared) < WIDTH)) {
            count = first_set(reader->counts_shared ? wrong : wrong | shared);
            reader->shared += count_ones(flag_bits(shared) & first_bits(count));
        }
        keep_rounds(reader, cards_in_round(shape), cards, 0, count);
        reader->even_lines += count;
    }
    return text;
}
