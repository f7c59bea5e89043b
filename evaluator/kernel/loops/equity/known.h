// Exact equity where every hand is known: one showdown on each board.
#pragma once

#include "../hand/showdown.h"
#include "runouts.h"

enum { USUAL = 3 };        // a loss, a win and a tie of two are summed in the lanes...
enum { MOST_SUMMED = 16 }; // ...for so many vectors, as a board's weight is at most 4^5

INLINE bool all_known(const Spot *spot) {
    bool known = true;
    for (int p = 0; p < spot->rules.shape.players; p++)
        known &= !spot->seats[p].unknown && !(spot->seats[p].holdings[0] & spot->deck);
    return known;
}

INLINE void meet_shaped(const Spot *spot, Shape shape, bool heads_up, Runouts *runouts,
                        Outcomes outcomes) {
    const Rules rules = spot->rules;
    Words ids[DECK_SIZE];
    for (int p = 0; p < shape.players; p++) {
        Mask cards = spot->seats[p].holdings[0];
        for (int i = 0; i < shape.own; i++, cards &= cards - 1)
            ids[p * shape.own + i] = splat(lowest_card(cards));
    }
    while (runouts->left) {
        Words sums[MAX_PLAYERS][USUAL];
        memset(sums, 0, shape.players * sizeof *sums);
        for (int summed = 0; summed < MOST_SUMMED && next_runouts(runouts); summed++) {
            for (int i = 0; i < shape.board; i++)
                ids[shape.players * shape.own + i] = runouts->cards[i];
            Showdown showdown;
            heads_up ? show_heads_up(&rules, ids, &showdown) : show_down(&rules, ids, &showdown);
            for (int p = 0; p < shape.players; p++) {
                Words outcome = showdown.outcomes[p], weights = runouts->weights;
                UNROLL for (int i = 0; i < USUAL; i++) sums[p][i] +=
                    weights & equal(outcome, splat(i));
                if (!heads_up)
                    credit(outcomes[p], outcome, weights & above(outcome, splat(USUAL - 1)),
                           splat(1), 1);
            }
        }
        for (int p = 0; p < shape.players; p++)
            for (int i = 0; i < USUAL; i++)
                outcomes[p][i] += dot(sums[p][i], splat(1));
    }
}

NOINLINE void meet_known(const Spot *spot, Runouts *restrict runouts, Outcomes outcomes) {
    if (is_heads_up(spot->rules.shape))
        meet_shaped(spot, HEADS_UP, true, runouts, outcomes);
    else
        meet_shaped(spot, spot->rules.shape, false, runouts, outcomes);
}
