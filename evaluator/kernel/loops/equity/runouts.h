// The boards of an exact equity, LANES at a time: from a list, or drawn as they are needed.
#pragma once

#include "../vector.h"

typedef struct {
    Words cards[MAX_BOARD];
    Words weights; // zero past the last board
    size_t left;   // boards still to come
    const Board *listed;
    // With no list, one or two cards are to come. They are counted off among those in the deck:
    // (0, 1), (0, 2), (1, 2), (0, 3) and so on.
    Words low, high;
    int draws, gone_count;
    uint16_t gone[DECK_SIZE];
} Runouts;

INLINE void start_runouts(Runouts *runouts, const Spot *spot, const Board *listed, size_t count) {
    runouts->listed = listed;
    runouts->left = count;
    if (listed)
        return;
    int known = 0, deck = count_ones(spot->deck);
    for (Mask cards = spot->board; cards; cards &= cards - 1)
        runouts->cards[known++] = splat(lowest_card(cards));
    runouts->draws = spot->rules.shape.board - known;
    runouts->left = runouts->draws == 2 ? deck * (deck - 1) / 2 : runouts->draws ? deck : 1;
    runouts->low = lane_numbers();
    runouts->high = splat(1);
    uint64_t gone = 0; // a bit for each id, which sorts them
    for (Mask cards = WHOLE_DECK & ~spot->deck; cards; cards &= cards - 1)
        gone |= (uint64_t)1 << lowest_card(cards);
    for (runouts->gone_count = 0; gone; gone &= gone - 1)
        runouts->gone[runouts->gone_count++] = lowest_bit(gone);
}

INLINE void load_runouts(Runouts *runouts) {
    Bytes columns[16];
    uint8_t spare[ROWS_SIZE(sizeof(Board))];
    const uint8_t *from = (const uint8_t *)runouts->listed;
    const uint8_t *end = from + runouts->left * sizeof(Board);
    transpose(padded(from, end, sizeof spare, spare), sizeof(Board), columns);
    UNROLL for (int i = 0; i < MAX_BOARD; i++) runouts->cards[i] = half_of(&columns[i], 0);
    const Bytes *weight = columns + offsetof(Board, weight);
    runouts->weights = half_of(weight, 0) | half_of(weight + 1, 0) << 8;
}

INLINE void draw_runouts(Runouts *runouts, int lanes) {
    Words low = runouts->low, high = runouts->high;
    for (Flags carry; runouts->draws == 2 && flag_bits((Bytes)(carry = ~above(high, low)));) {
        low -= high & carry;
        high -= carry;
    }
    runouts->low = low + LANES;
    runouts->high = high;
    for (int i = 0; i < runouts->gone_count; i++) { // to the nth card of the deck, as in draws.h
        low -= ~above(splat(runouts->gone[i]), low);
        high -= ~above(splat(runouts->gone[i]), high);
    }
    Flags real = first_lanes(lanes);
    runouts->weights = real & 1;
    if (runouts->draws >= 1)
        runouts->cards[4] = low & real;
    if (runouts->draws == 2)
        runouts->cards[3] = high & real;
}

// Returns how many lanes now hold a board.
INLINE int next_runouts(Runouts *runouts) {
    int lanes = runouts->left < LANES ? runouts->left : LANES;
    if (lanes && runouts->listed) {
        load_runouts(runouts);
        runouts->listed += lanes;
    } else if (lanes) {
        draw_runouts(runouts, lanes);
    }
    runouts->left -= lanes;
    return lanes;
}

INLINE int dot(Words a, Words b) {
    int sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += (int16_t)a[lane] * (int16_t)b[lane];
    return sum;
}

// Adds each lane's `weights` times `counts` to its outcome's total, for any mix of outcomes.
INLINE void credit(double *totals, Words outcomes, Words weights, Words counts, double scale) {
    for (uint64_t bits; (bits = flag_bits((Bytes)nonzero(weights)));) {
        uint16_t outcome = outcomes[lowest_bit(bits) / 2];
        Words these = weights & equal(outcomes, splat(outcome));
        totals[outcome] += scale * dot(these, counts);
        weights ^= these;
    }
}
