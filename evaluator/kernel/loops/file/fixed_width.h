// Reads a run of fixed-width lines, which all fit one template. WIDTH lines are transposed,
// so that a vector holds one column of them all:
//
//     8C TS KC ...            column 0   8 5 3 ...   a rank
//     5C AD 5D ...     ->     column 1   C C H ...   a suit
//     3H 7H 6S ...            column 2   _ _ _ ...   a byte that must equal the template's
#pragma once

#include "../hand/checks.h"
#include "characters.h"
#include "output.h"
#include "prefetch.h"

// The transposed lines, and the template as pointers into them.
typedef struct {
    Bytes columns[LONGEST_FIXED_WIDTH_LINE];
    const Bytes *cards[DECK_SIZE]; // a column of ranks, which the suits follow
    int digit_count, fixed_count;
    const Bytes *digits[LONGEST_FIXED_WIDTH_LINE], *fixed[LONGEST_FIXED_WIDTH_LINE];
    Bytes fixed_bytes[LONGEST_FIXED_WIDTH_LINE];
} Transposed;

INLINE void apply_template(Transposed *lines, const Template *template, int size) {
    for (int i = 0; i < size; i++)
        lines->cards[i] = lines->columns + template->card_columns[i];
    lines->digit_count = template->digit_count;
    for (int i = 0; i < template->digit_count; i++)
        lines->digits[i] = lines->columns + template->digit_columns[i];
    lines->fixed_count = template->fixed_count;
    for (int i = 0; i < template->fixed_count; i++) {
        lines->fixed[i] = lines->columns + template->fixed_columns[i];
        lines->fixed_bytes[i] = splat_byte(template->fixed_bytes[i]);
    }
}

// Returns each character's part of a card id. Sets bits in `wrong` where it is not in the table.
INLINE Bytes decode(Bytes text, const uint8_t *characters, const uint8_t *ids, Bytes *wrong) {
    Bytes lower = lower_case(text);
    Bytes hash = hash_of(lower);
    *wrong |= lookup(characters, hash) ^ lower;
    return lookup(ids, hash);
}

// From a column of ranks and the column of suits after it.
INLINE Bytes decode_card(const Bytes text[2], Bytes *wrong, Bytes *lowest_rank_byte) {
    *lowest_rank_byte = min_bytes(*lowest_rank_byte, text[0]);
    Bytes rank = decode(text[0], RANK_CHARACTERS, RANK_IDS, wrong);
    return rank | decode(text[1], SUIT_CHARACTERS, SUIT_IDS, wrong);
}

// `decode` would pass some of these as digits.
INLINE Bytes control_characters(Bytes text) { return (Bytes)(text < ' '); }

// Fills in the card ids. The result is not zero in each lane whose line does not fit the template.
// Each card also prefetches its `share` of the bytes of these `rows`.
INLINE Bytes decode_cards(const Transposed *lines, int size, const uint8_t *rows, size_t share,
                          Bytes *cards) {
    Bytes wrong = {0};
    Bytes lowest_rank_byte = splat_byte(0xFF);
    UNROLL for (int i = 0; i < lines->fixed_count; i++) {
        wrong |= *lines->fixed[i] ^ lines->fixed_bytes[i];
    }
    for (int i = 0; i < lines->digit_count; i++)
        wrong |= ~within(*lines->digits[i], '0', 10);
    UNROLL for (int i = 0; i < size; i++) {
        cards[i] = decode_card(lines->cards[i], &wrong, &lowest_rank_byte);
        FINISH(cards[i]);
        prefetch_beyond(rows + i * share, share);
    }
    return wrong | control_characters(lowest_rank_byte);
}

// How many lines come before the first that is wrong, or that Python must write a note on.
INLINE int count_good_lines(Reader *reader, Bytes wrong, Bytes shared) {
    if (!RARELY(first_set(wrong | shared) < WIDTH))
        return WIDTH;
    bool accepts_shared = reader->flags.counts_shared && !reader->flags.strict;
    int count = first_set(accepts_shared ? wrong : wrong | shared);
    reader->shared += count_ones(flag_bits(shared) & first_bits(count));
    return count;
}

// This is not inlined, because the caller's loop would then keep a pointer to each of WIDTH rows.
NOINLINE void transpose_16_columns(const uint8_t *rows, size_t stride, Bytes *columns) {
    transpose(rows, stride, columns);
}

// Reads lines for as long as they fit the template, and returns the start of the next line.
INLINE const uint8_t *read_fixed_width(Reader *reader, Shape shape, const uint8_t *text,
                                       const uint8_t *end) {
    size_t length = reader->template.length;
    int size = cards_in_round(shape);
    uint8_t spare[ROWS_SIZE(LONGEST_FIXED_WIDTH_LINE)];
    Transposed lines;
    apply_template(&lines, &reader->template, size);

    size_t share = length * WIDTH / size;
    int count = WIDTH; // how many of the last vector's lines fitted
    while (count == WIDTH && has_room(reader->rounds)) {
        // Past the end, the zeros of the padding fail the template like any other wrong line.
        const uint8_t *rows = padded(text, end, ROWS_SIZE(length), spare);
        for (size_t column = 0; column < length; column += 16)
            transpose_16_columns(rows + column, length, lines.columns + column);

        Bytes cards[DECK_SIZE];
        Bytes wrong = decode_cards(&lines, size, rows, share, cards);
        wrong |= bad_cards(&reader->rules, shape, cards);
        count = count_good_lines(reader, wrong, shared_cards(shape, cards));
        append_rounds(reader, size, cards, 0, count);
        reader->fixed_width_lines += count;
        text += count * length;
    }
    return text;
}
