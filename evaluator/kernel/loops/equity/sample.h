// Monte Carlo equity: scores the trials of draws.h, and sums them in an order that does not depend
// on the vector's width.
#pragma once

#include "../hand/showdown.h"
#include "draws.h"

INLINE void show_trials(const Rules *rules, const Trials *trials, int first, Showdown *showdown) {
    Shape shape = rules->shape;
    Words ids[DECK_SIZE];
    if (is_heads_up(shape)) {
        UNROLL for (int i = 0; i < 9; i++) ids[i] = widen(trials->cards[i] + first);
        return show_heads_up(rules, ids, showdown);
    }
    for (int i = 0; i < cards_in_round(shape); i++)
        ids[i] = widen(trials->cards[i] + first);
    show_down(rules, ids, showdown);
}

NOINLINE void take_by_hand(ByHand by_hand, const Trials *trials, int player, int first, int lanes,
                           bool steered, Words outcomes) {
    for (int lane = 0, t = first; lane < lanes; lane++, t++) {
        double weight = steered ? trials->weights[t] : 1;
        add_takings(by_hand, trials->cards[2 * player][t], trials->cards[2 * player + 1][t],
                    outcomes[lane] ? weight / outcomes[lane] : 0, weight);
    }
}

static bool sample(const Spot *spot, uint64_t seed, uint64_t stream, size_t count, Method method,
                   Outcomes outcomes, Outcomes squares, ByHand *by_hand) {
    bool steered = method == STEERED;
    int players = spot->rules.shape.players;
    Dealer dealer;
    Trials trials;
    start_dealing(spot, mix(mix(seed) + stream), &dealer, &trials);

    int64_t counts[MAX_PLAYERS][MAX_OUTCOMES];
    memset(counts, 0, players * sizeof *counts);
    for (size_t done = 0; done < count; done += LANES) {
        int first = done % TRIALS, lanes = count - done < LANES ? count - done : LANES;
        if (first == 0 && !deal_trials(spot, &dealer, method, &trials))
            return false;
        Showdown showdown;
        show_trials(&spot->rules, &trials, first, &showdown);
        for (int p = 0; p < players; p++) {
            if (by_hand)
                take_by_hand(by_hand[p], &trials, p, first, lanes, steered, showdown.outcomes[p]);
            if (!steered)
                count_outcomes(&spot->rules, showdown.outcomes[p], lanes, counts[p]);
            for (int lane = 0; steered && lane < lanes; lane++) {
                double weight = trials.weights[first + lane];
                outcomes[p][showdown.outcomes[p][lane]] += weight;
                squares[p][showdown.outcomes[p][lane]] += weight * weight;
            }
        }
    }
    for (int p = 0; p < players && !steered; p++)
        for (int outcome = 0; outcome < outcome_count(&spot->rules); outcome++)
            outcomes[p][outcome] = squares[p][outcome] = counts[p][outcome];
    return true;
}
