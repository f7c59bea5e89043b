// Monte Carlo equity: scores the trials of draws.h, and sums them in an order that does not depend
// on the vector's width.
#pragma once

#include "../hand/showdown.h"
#include "draws.h"

// For each player, how many win if this player does, and otherwise zero.
INLINE void share_pots(const Rules *rules, const Trials *trials, int first, Words *splits) {
    Shape shape = rules->shape;
    Words ids[DECK_SIZE];
    Strength hands[MAX_PLAYERS];
    if (is_holdem(shape) && shape.players == 2) { // the usual spot stays in registers
        UNROLL for (int i = 0; i < 9; i++) ids[i] = widen(trials->cards[i] + first);
        UNROLL for (int p = 0; p < 2; p++) hands[p] = strength(rules, HOLDEM, ids + 2 * p, ids + 4);
        split_pots(2, hands, splits);
        return;
    }
    for (int i = 0; i < cards_in_round(shape); i++)
        ids[i] = widen(trials->cards[i] + first);
    score_players(rules, ids, hands);
    split_pots(shape.players, hands, splits);
}

static void sample(const Spot *spot, uint64_t seed, uint64_t stream, size_t count, bool steered,
                   Outcomes outcomes, Outcomes squares) {
    int players = spot->rules.shape.players;
    Dealer dealer;
    Trials trials;
    start_dealing(spot, mix(mix(seed) + stream), &dealer, &trials);

    int64_t counts[MAX_PLAYERS][MAX_PLAYERS + 1] = {0};
    for (size_t done = 0; done < count; done += LANES) {
        int first = done % TRIALS, lanes = count - done < LANES ? count - done : LANES;
        if (first == 0)
            deal_trials(spot, &dealer, steered, &trials);
        Words splits[MAX_PLAYERS];
        share_pots(&spot->rules, &trials, first, splits);
        for (int p = 0; p < players; p++) {
            if (steered) {
                for (int lane = 0; lane < lanes; lane++) {
                    double weight = trials.weights[first + lane];
                    outcomes[p][splits[p][lane]] += weight;
                    squares[p][splits[p][lane]] += weight * weight;
                }
                continue;
            }
            Words live = splits[p] | ~first_lanes(lanes);
            for (int winners = 0, left = lanes; winners <= 2 || left; winners++) {
                int found = count_flags(equal(live, splat(winners)));
                counts[p][winners] += found;
                left -= found;
            }
        }
    }
    for (int p = 0; p < players && !steered; p++)
        for (int winners = 0; winners <= players; winners++)
            outcomes[p][winners] = squares[p][winners] = counts[p][winners];
}
