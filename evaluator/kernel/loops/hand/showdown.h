// How each player fares in LANES rounds.
#pragma once

#include "rules.h"

typedef struct {
    Strength hands[MAX_PLAYERS];
    Words lows[MAX_PLAYERS]; // their unsigned ratings, where the pot is split
    Words outcomes[MAX_PLAYERS];
} Showdown;

// For each player: zero for a loss, and otherwise the number of winners.
INLINE void share_pot(int players, bool low, const Strength *hands, Words *splits) {
    Strength best = hands[0];
    Words winners = {0};
    for (int p = 1; p < players; p++)
        best = low ? weakest(best, hands[p]) : strongest(best, hands[p]);
    for (int p = 0; p < players; p++) {
        splits[p] = as_strong(hands[p], best);
        winners = plus_one_where_words(splits[p], winners);
    }
    for (int p = 0; p < players; p++)
        splits[p] &= winners;
}

INLINE Words split_outcome(int players, Words high, Words low, Flags any_low) {
    return high + choose(any_low, low, splat(players + 1)) * (uint16_t)(players + 1);
}

NOINLINE void share_low_half(const Rules *rules, const Words *ids, Showdown *showdown) {
    Shape shape = rules->shape;
    Words best = {0}, winners = {0}, *lows = showdown->lows, *outcomes = showdown->outcomes;
    for (int p = 0; p < shape.players; p++) {
        lows[p] = low_half(rules, shape, ids + p * shape.own, ids + shape.players * shape.own);
        best = max_words(best, lows[p]);
    }
    for (int p = 0; p < shape.players; p++)
        winners = plus_one_where_words(equal(lows[p], best), winners);
    for (int p = 0; p < shape.players; p++)
        outcomes[p] = split_outcome(shape.players, outcomes[p], winners & equal(lows[p], best),
                                    nonzero(best));
}

// From the ids of whole rounds: each player's own cards, then the board.
NOINLINE void show_down(const Rules *rules, const Words *ids, Showdown *restrict showdown) {
    Shape shape = rules->shape;
    const Words *board = ids + shape.players * shape.own;
    if (is_holdem(shape))
        for (int p = 0; p < shape.players; p++)
            showdown->hands[p] = strength(rules, HOLDEM, ids + p * shape.own, board);
    else if (is_two_five_card_hands(shape) && !rules->low)
        for (int p = 0; p < 2; p++)
            showdown->hands[p] = five_cards(rules, ids + 5 * p);
    else
        for (int p = 0; p < shape.players; p++)
            showdown->hands[p] = any_strength(rules, shape, ids + p * shape.own, board);
    share_pot(shape.players, rules->low, showdown->hands, showdown->outcomes);
    if (rules->qualifying)
        share_low_half(rules, ids, showdown);
}

// Two players of hold'em, the usual case in equity, get a version that stays in registers.
static const Shape HEADS_UP = {.own = 2, .board = 5, .players = 2};

INLINE bool is_heads_up(Shape shape) { return is_holdem(shape) && shape.players == 2; }

INLINE void show_heads_up(const Rules *rules, const Words ids[9], Showdown *showdown) {
    Strength hands[2];
    UNROLL for (int p = 0; p < 2; p++) hands[p] = strength(rules, HOLDEM, ids + 2 * p, ids + 4);
    share_pot(2, false, hands, showdown->outcomes);
}

// Counts the outcomes of the first `lanes` lanes. The three usual ones are counted without a
// branch. Then each other outcome is taken from the first lane that is left, and counted in all
// lanes.
INLINE void count_outcomes(const Rules *rules, Words outcomes, int lanes, int64_t *counts) {
    Flags left = first_lanes(lanes);
    for (int outcome = 0; outcome <= TWO_WAY_TIE && !rules->qualifying; outcome++) {
        counts[outcome] += count_flags(left & equal(outcomes, splat(outcome)));
        left &= ~equal(outcomes, splat(outcome));
    }
    for (uint64_t bits; (bits = flag_bits((Bytes)left));) {
        uint16_t outcome = outcomes[lowest_bit(bits) / 2];
        counts[outcome] += count_flags(left & equal(outcomes, splat(outcome)));
        left &= ~equal(outcomes, splat(outcome));
    }
}
