// The scorer: from checked rounds to wins and ratings.
#pragma once

#include "../hand/grade.h"
#include "../hand/showdown.h"
#include "duel.h"

// Scores the rounds from `first` on, up to LANES of them.
static void score_lanes(const Rules *rules, Rounds rounds, size_t first, Totals *totals,
                        int16_t *ratings) {
    int count = rounds.count - first < LANES ? rounds.count - first : LANES;
    Flags live = first_lanes(count);
    Words ids[DECK_SIZE], splits[MAX_PLAYERS];
    Strength hands[MAX_PLAYERS];
    for (int i = 0; i < cards_in_round(rules->shape); i++) {
        Bytes column = column_of(rounds, i, first);
        ids[i] = half_of(&column, 0);
    }
    score_players(rules, ids, hands);
    split_pots(rules->shape.players, hands, splits);
    for (int p = 0; p < rules->shape.players; p++) {
        totals->wins[p] += count_flags(live & equal(splits[p], splat(1)));
        for (int place = 0; totals->breakdown && place < CATEGORIES; place++)
            totals->places[p][place] += count_flags(live & equal(place_of(hands[p]), splat(place)));
        if (ratings) {
            Words rated = rating_of(rules, hands[p]);
            memcpy(ratings + p * rounds.count + first, &rated, count * sizeof *ratings);
        }
    }
}

static void score_rounds(const Rules *rules, Rounds rounds, Totals *totals, int16_t *ratings) {
    totals->rounds += rounds.count;
    if (is_duel(rules->shape) && !ratings)
        score_duels(rules, rounds, totals);
    else
        for (size_t first = 0; first < rounds.count; first += LANES)
            score_lanes(rules, rounds, first, totals, ratings);
}
