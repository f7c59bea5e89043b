// The grammar of batch/syntax/grammar.py for WIDTH lines at once. Each lane is a line, and each
// step reads one byte of them all. A word's cards are counted as they come, and taken back if it
// proves not to be wholly cards:
//
//     text    A s h : _ 1 0 H _ 9 C
//     count   0 1 1 0 0 0 0 1 1 1 2
#pragma once

#include "characters.h"

// What stood between a card and the one before it, in the two bits that its id leaves free.
enum { JOINED = 0, GAP = 0x40, BAR = 0x80, OTHER_WORD = 0xC0, ID_BITS = 0x3F };

typedef struct {
    // Flags, all ones or all zeros.
    Bytes alive;                           // neither the line's end nor a # has come
    Bytes ready;                           // a card may start here
    Bytes after_one, after_zero, has_rank; // how far into a card the line is
    Bytes quoted, after_blank;
    // Values.
    Bytes rank, between;
    Bytes count, count_before_word;
    Bytes field;
    Bytes due;     // the byte that must come next in a UTF-8 sequence, or zero
    Bytes foreign; // not zero if the line has something for Python to read
} Lanes;

INLINE Bytes is(Bytes text, uint8_t c) { return (Bytes)(text == c); }

INLINE Bytes within(Bytes text, uint8_t first, int count) {
    return (Bytes)((SignedBytes)(text + (uint8_t)(0x80 - first)) < (int8_t)(count - 0x80));
}

// Counts fields, and blanks out the delimiters and the fields that are not cards.
INLINE Bytes cut_fields(Lanes *lanes, const Layout *layout, Bytes text) {
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    Bytes delimiter = is(text, layout->delimiter) & ~lanes->quoted, starts = delimiter;
    if (layout->delimiter == ' ') {
        delimiter = within(text, 0, ' ' + 1) & ~lanes->quoted;
        starts = lanes->after_blank & ~delimiter;
        lanes->after_blank = delimiter;
    }
    lanes->quoted ^= is(text, '"');
    lanes->field = smaller(lanes->field - starts, (Bytes){0} + (MAX_FIELDS + 1));
    Bytes ignored = lookup(layout->ignored, lanes->field >> 3) & lookup(bits, lanes->field & 7);
    return text & is(ignored | delimiter, 0);
}

// Two UTF-8 sequences are known. Any other is foreign.
//
//     E2 99 A0..A7   a suit symbol: two bytes of `glue`, and then its suit's letter
//     EF B8 8F       a variation selector, which separates words as a space does
INLINE Bytes read_symbols(Lanes *lanes, Bytes text, Bytes *glue) {
    // By the high nibble of the byte that is due.
    static const uint8_t checked[16] = {0x80, [0x8] = 0xFF, [0x9] = 0xFF, [0xA] = 0xF8,
                                        [0xB] = 0xFF};
    static const uint8_t follower[16] = {[0x9] = 0xA0, [0xB] = 0x8F};
    static const char suits[16] = "shdcshdc";
    Bytes due = lanes->due, symbol = is(text, 0xE2), selector = is(text, 0xEF);
    lanes->foreign |= (text & ~(symbol | selector) & lookup(checked, due >> 4)) ^ due;
    lanes->due = lookup(follower, due >> 4) | (symbol & 0x99) | (selector & 0xB8);
    *glue = symbol | is(due, 0x99);
    return if_equal(due, (Bytes){0} + 0xA0, lookup(suits, text & 7), text);
}

// Reads a byte of each line. Where that ends a card, puts the card in `card`.
INLINE void step(Lanes *lanes, const Layout *fields, bool ascii, Bytes text, Bytes *card) {
    Bytes glue = {0};
    lanes->alive &= ~(is(text, '\n') | is(text, '#'));
    text &= lanes->alive;
    if (fields)
        text = cut_fields(lanes, fields, text);
    if (!ascii)
        text = read_symbols(lanes, text, &glue);

    Bytes lower = lower_case(text), hash = hash_of(lower);
    Bytes digit = within(text, '0', 10), in_word = digit | within(lower, 'a', 26) | glue;
    Bytes rank = (Bytes)(lookup(RANK_CHARACTERS, hash) == lower) & in_word, zero = is(text, '0');
    Bytes ends_card = (Bytes)(lookup(SUIT_CHARACTERS, hash) == lower) & lanes->has_rank;
    Bytes ends_other_word = ~(in_word | lanes->ready);

    *card = blend(ends_card, lanes->rank | lookup(SUIT_IDS, hash) | lanes->between, *card);
    Bytes met = (~in_word & GAP) + (is(text, '|') & (BAR - GAP));
    lanes->between = larger(lanes->between & ~ends_card, met | (ends_other_word & OTHER_WORD));
    lanes->count = blend(ends_other_word, lanes->count_before_word, lanes->count - ends_card);
    lanes->count_before_word = blend(in_word, lanes->count_before_word, lanes->count);

    lanes->rank = ascii ? lookup(RANK_IDS, hash) : blend(glue, lanes->rank, lookup(RANK_IDS, hash));
    lanes->has_rank = (rank & (lanes->ready | (lanes->after_zero & digit))) |
                      (lanes->after_one & zero) | (lanes->has_rank & glue);
    lanes->after_one = lanes->ready & is(text, '1');
    lanes->after_zero = lanes->ready & zero;
    lanes->ready = ~in_word | ends_card;
}

// A card has two bytes or more, so each pair of steps ends at most one. It is the line's card
// number `count`, unless a later pair starts from the same count.
typedef struct {
    Bytes count, card, field;
} Pair;

// Reads up to 16 columns, and returns the pair after the last.
INLINE Pair *read_columns(Lanes *state, const Layout *fields, bool ascii, const Bytes *columns,
                          Pair *pair) {
    Lanes lanes = *state;
    for (int column = 0; column < 16 && flag_bits(lanes.alive); column += 2, pair++) {
        Bytes card = {0};
        pair->count = lanes.count;
        step(&lanes, fields, ascii, columns[column], &card);
        if (fields)
            pair->field = lanes.field;
        step(&lanes, fields, ascii, columns[column + 1], &card);
        pair->card = card;
    }
    lanes.count = smaller(lanes.count, (Bytes){0} + 100); // too many, and never wrapping round
    *state = lanes;
    return pair;
}

NOINLINE Pair *read_words(Lanes *lanes, const Layout *layout, const Bytes columns[16], Pair *pair) {
    Bytes all = lanes->due;
    UNROLL for (int column = 0; column < 16; column++) all |= columns[column];
    bool ascii = !flag_bits(all & lanes->alive);
    if (layout->field_count)
        return ascii ? read_columns(lanes, layout, true, columns, pair)
                     : read_columns(lanes, layout, false, columns, pair);
    return ascii ? read_columns(lanes, NULL, true, columns, pair)
                 : read_columns(lanes, NULL, false, columns, pair);
}
