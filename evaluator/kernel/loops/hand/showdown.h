// Who wins each of LANES rounds.
#pragma once

#include "strength.h"

// From the ids of a whole round: each player's own cards, then the board.
static void score_players(const Rules *rules, const Words *ids, Strength *restrict hands) {
    Shape shape = rules->shape;
    const Words *board = ids + shape.players * shape.own;
    if (is_holdem(shape))
        for (int p = 0; p < shape.players; p++)
            hands[p] = strength(rules, HOLDEM, ids + p * shape.own, board);
    else
        for (int p = 0; p < shape.players; p++)
            hands[p] = any_strength(rules, shape, ids + p * shape.own, board);
}

// For each player: zero for a loss, and otherwise the number of winners.
INLINE void split_pots(int players, const Strength *hands, Words *splits) {
    Strength best = hands[0];
    Words winners = {0};
    for (int p = 1; p < players; p++)
        best = strongest(best, hands[p]);
    for (int p = 0; p < players; p++)
        winners -= splits[p] = as_strong(hands[p], best);
    for (int p = 0; p < players; p++)
        splits[p] &= winners;
}
