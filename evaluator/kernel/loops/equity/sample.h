// Monte Carlo equity: scores the trials that dealer.h deals. Weights are summed trial by trial, so
// that rounding does not depend on the width of the engine's vectors.
#pragma once

#include "../hand/showdown.h"
#include "dealer.h"

// Plays the showdowns of LANES trials, starting with number `first`.
INLINE void show_down_trials(const Rules *rules, const Trials *trials, int first,
                             Showdown *showdown) {
    Words ids[DECK_SIZE];
    if (is_heads_up(rules->shape)) {
        UNROLL for (int slot = 0; slot < 2 + 2 + MAX_BOARD; slot++) {
            ids[slot] = widen(trials->cards[slot] + first);
        }
        show_heads_up(rules, ids, showdown);
        return;
    }
    for (int slot = 0; slot < cards_in_round(rules->shape); slot++)
        ids[slot] = widen(trials->cards[slot] + first);
    show_down(rules, ids, showdown);
}

// Credits each trial to the two cards that the player held in it.
NOINLINE void add_trials_by_hand(ByHand by_hand, const Trials *trials, int player, int first,
                                 int lanes, bool is_weighted, Words outcomes) {
    for (int lane = 0; lane < lanes; lane++) {
        int trial = first + lane;
        double weight = is_weighted ? trials->weights[trial] : 1;
        int winners = outcomes[lane];
        double pots = winners == LOSS ? 0 : weight / winners;
        CardId one = trials->cards[2 * player][trial];
        CardId other = trials->cards[2 * player + 1][trial];
        ComboTotals *totals = &by_hand[one][other];
        totals->pots += pots;
        totals->deals += weight;
        totals->pots_squared += pots * pots;
        totals->pots_by_deals += pots * weight;
        totals->deals_squared += weight * weight;
    }
}

INLINE void add_weighted_trials(const double *weights, int lanes, Words outcomes, double *sums,
                                double *squares) {
    for (int lane = 0; lane < lanes; lane++) {
        sums[outcomes[lane]] += weights[lane];
        squares[outcomes[lane]] += weights[lane] * weights[lane];
    }
}

static bool sample(const Spot *spot, uint64_t seed, uint64_t stream, size_t count, Method method,
                   Outcomes sums, Outcomes squares, ByHand *by_hand) {
    int players = spot->rules.shape.players;
    Dealer dealer;
    Trials trials;
    start_dealing(spot, mix(mix(seed) + stream), &dealer, &trials);

    // Without importance sampling every trial weighs 1, so it is enough to count them.
    bool is_weighted = method == IMPORTANCE_SAMPLING;
    int64_t counts[MAX_PLAYERS][MAX_OUTCOMES];
    memset(counts, 0, players * sizeof *counts);

    for (size_t done = 0; done < count; done += LANES) {
        int first = done % TRIALS;
        int lanes = count - done < LANES ? count - done : LANES;
        if (first == 0 && !deal_trials(spot, &dealer, method, &trials))
            return false;
        Showdown showdown;
        show_down_trials(&spot->rules, &trials, first, &showdown);
        for (int player = 0; player < players; player++) {
            Words outcomes = showdown.outcomes[player];
            if (by_hand)
                add_trials_by_hand(by_hand[player], &trials, player, first, lanes, is_weighted,
                                   outcomes);
            if (is_weighted)
                add_weighted_trials(trials.weights + first, lanes, outcomes, sums[player],
                                    squares[player]);
            else
                count_outcomes(&spot->rules, outcomes, lanes, counts[player]);
        }
    }

    if (!is_weighted) {
        for (int player = 0; player < players; player++) {
            for (int outcome = 0; outcome < outcome_count(&spot->rules); outcome++) {
                sums[player][outcome] = counts[player][outcome];
                squares[player][outcome] = counts[player][outcome];
            }
        }
    }
    return true;
}
