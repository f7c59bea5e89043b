// Exact equity when every hand is known, which takes one showdown on each board.
#pragma once

#include "../hand/showdown.h"
#include "runouts.h"

// Losses, wins and ties of two are so common that they are first summed in 16-bit lanes. A board's
// weight is at most 4^5, so such a sum can take 16 vectors of boards and stay below 2^15.
enum { COMMON_OUTCOMES = 3, VECTORS_PER_SUM = 16 };

INLINE void count_showdowns(const Spot *spot, Shape shape, bool heads_up, Runouts *runouts,
                            Outcomes outcomes) {
    const Rules rules = spot->rules;
    Words ids[DECK_SIZE]; // each player's cards, then the board
    Words *board = ids + shape.players * shape.own;
    for (int player = 0; player < shape.players; player++) {
        Mask cards = spot->ranges[player].combos[0];
        for (int i = 0; i < shape.own; i++) {
            ids[player * shape.own + i] = splat(lowest_card(cards));
            cards = without_lowest_card(cards);
        }
    }

    while (runouts->remaining) {
        Words sums[MAX_PLAYERS][COMMON_OUTCOMES];
        memset(sums, 0, shape.players * sizeof *sums);
        for (int vector = 0; vector < VECTORS_PER_SUM && next_runouts(runouts); vector++) {
            for (int i = 0; i < shape.board; i++)
                board[i] = runouts->cards[i];
            Showdown showdown;
            if (heads_up)
                show_heads_up(&rules, ids, &showdown);
            else
                show_down(&rules, ids, &showdown);

            for (int player = 0; player < shape.players; player++) {
                Words outcome = showdown.outcomes[player];
                Words weights = runouts->weights;
                UNROLL for (int common = 0; common < COMMON_OUTCOMES; common++) {
                    sums[player][common] += weights & equal(outcome, splat(common));
                }
                if (!heads_up) {
                    Flags is_rare = above(outcome, splat(COMMON_OUTCOMES - 1));
                    add_by_outcome(outcomes[player], outcome, weights & is_rare, splat(1), 1);
                }
            }
        }
        for (int player = 0; player < shape.players; player++)
            for (int common = 0; common < COMMON_OUTCOMES; common++)
                outcomes[player][common] += dot_product(sums[player][common], splat(1));
    }
}

// The loop is compiled a second time for heads-up hold'em, with its shape as a constant.
NOINLINE void enumerate_known_hands(const Spot *spot, Runouts *restrict runouts,
                                    Outcomes outcomes) {
    if (is_heads_up(spot->rules.shape))
        count_showdowns(spot, HEADS_UP, true, runouts, outcomes);
    else
        count_showdowns(spot, spot->rules.shape, false, runouts, outcomes);
}
