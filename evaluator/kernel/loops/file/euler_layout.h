// The main job: tallies lines in Project Euler's own layout.
//
//     column   0  3  6  9  12 15 18 21 24 27
//              8C TS KC 9H 4S 7D 2S 5D 3S AC
//
// It does what fixed_width.h and then five_card_shortcut.h would do. But the compiler knows where
// each card is, so a vector of rounds goes from text to winners without being stored.
#pragma once

#include "five_card_shortcut.h"
#include "fixed_width.h"

enum { CARD_WIDTH = 3, HAND_WIDTH = 5 * CARD_WIDTH }; // a card is followed by one separator
enum { LF_LENGTH = 2 * HAND_WIDTH, CRLF_LENGTH = LF_LENGTH + 1 };

// Any byte may separate the cards, as long as the template has it.
INLINE bool has_euler_layout(const Template *template) {
    for (int i = 0; i < 10; i++)
        if (template->card_columns[i] != i * CARD_WIDTH)
            return false;
    return template->length == LF_LENGTH || template->length == CRLF_LENGTH;
}

// Reads one hand of WIDTH lines, highest card first. Sets bits in `wrong` where it is no hand.
// Each card also prefetches a tenth of the text.
INLINE void read_hand(Row first, int length, const Bytes separators[5], bool ends_in_crlf,
                      const uint8_t *to_prefetch, Bytes hand[5], Bytes *wrong) {
    Bytes columns[16];
    transpose(first, length, columns);
    Bytes lowest_rank_byte = splat_byte(0xFF);
    UNROLL_FIXED for (int i = 0; i < 5; i++) {
        const Bytes *text = columns + i * CARD_WIDTH;
        hand[i] = decode_card(text, wrong, &lowest_rank_byte);
        *wrong |= text[2] ^ separators[i];
        FINISH(hand[i]);
        prefetch_beyond(to_prefetch + i * CARD_WIDTH * WIDTH, CARD_WIDTH * WIDTH);
    }
    if (ends_in_crlf)
        *wrong |= columns[HAND_WIDTH] ^ '\n';
    *wrong |= control_characters(lowest_rank_byte);
    sort_five(hand);
}

// Flags the rounds in which a card comes twice. Merging the two sorted hands makes such cards
// neighbours, which takes half the work of comparing all 45 pairs.
INLINE Bytes has_repeated_card(const Bytes sorted_hands[10]) {
    // Batcher's odd-even merge.
    static const uint8_t network[13][2] = {{0, 5}, {4, 9}, {4, 5}, {2, 7}, {2, 4}, {5, 7}, {1, 6},
                                           {3, 8}, {3, 6}, {1, 2}, {3, 4}, {5, 6}, {7, 8}};
    Bytes cards[10], repeated = {0};
    UNROLL for (int i = 0; i < 10; i++) cards[i] = sorted_hands[i];
    UNROLL for (int i = 0; i < 13; i++) exchange(cards, network[i][0], network[i][1]);
    UNROLL for (int i = 0; i < 9; i++) repeated |= (Bytes)(cards[i] == cards[i + 1]);
    return repeated;
}

INLINE const uint8_t *tally_lines_of_length(Reader *reader, int length, const uint8_t *text,
                                            const uint8_t *end) {
    Shortcut tables = shortcut_for(&reader->rules);
    Totals *restrict totals = reader->totals;
    uint8_t spare[ROWS_SIZE(CRLF_LENGTH)];
    Bytes separators[10];
    for (int i = 0; i < 10; i++)
        separators[i] = splat_byte(reader->template.fixed_bytes[i]);

    const uint8_t *start = text;
    int count = WIDTH; // how many of the last vector's lines fitted
    while (count == WIDTH) {
        // Past the end, the zeros of the padding fail like any other wrong line.
        const uint8_t *rows = padded(text, end, ROWS_SIZE(length), spare);
        Bytes cards[10], wrong = {0};
        read_hand(rows, length, separators, false, rows, cards, &wrong);
        read_hand(rows + HAND_WIDTH, length, separators + 5, length == CRLF_LENGTH,
                  rows + length * WIDTH / 2, cards + 5, &wrong);
        if (RARELY(first_set(wrong | has_repeated_card(cards)) < WIDTH)) {
            wrong |= bad_cards(&reader->rules, TWO_FIVE_CARD_HANDS, cards);
            count = count_good_lines(reader, wrong, shared_cards(TWO_FIVE_CARD_HANDS, cards));
        }
        compare_sorted_hands(&tables, cards, first_bits(count), totals);
        text += count * length;
    }

    int64_t lines = (text - start) / length;
    reader->line += lines;
    reader->euler_lines += lines;
    totals->rounds += lines;
    count_losses_and_ties(totals);
    return text;
}

// Tallies lines for as long as they fit the template, and returns the start of the next line.
NOINLINE const uint8_t *tally_euler_lines(Reader *reader, const uint8_t *text, const uint8_t *end) {
    if (reader->template.length == LF_LENGTH)
        return tally_lines_of_length(reader, LF_LENGTH, text, end);
    return tally_lines_of_length(reader, CRLF_LENGTH, text, end);
}

// Whether `tally_euler_lines` can take the lines of the reader's template.
INLINE bool can_tally_euler_lines(const Reader *reader) {
    bool has_full_deck = reader->rules.first_card == 0;
    return reader->totals && takes_shortcut(&reader->rules) && has_full_deck &&
           has_euler_layout(&reader->template);
}
