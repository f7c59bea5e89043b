// The scorer: from checked rounds to wins and ratings.
#pragma once

#include "../hand/showdown.h"
#include "duel.h"

INLINE void put_lanes(int16_t *to, Words words, int count) {
    if (RARELY(count < LANES))
        memcpy(to, &words, count * sizeof *to);
    else
        memcpy(to, &words, sizeof words);
}

// Scores the rounds from `first` on, up to LANES of them.
INLINE void score_lanes(const Rules *rules, Rounds rounds, size_t first, Totals *totals,
                        int16_t *columns) {
    int count = rounds.count - first < LANES ? rounds.count - first : LANES;
    Words ids[DECK_SIZE];
    for (int i = 0; i < cards_in_round(rules->shape); i++) {
        Bytes column = column_of(rounds, i, first);
        ids[i] = half_of(&column, 0);
    }
    Showdown showdown;
    show_down(rules, ids, &showdown);
    for (int p = 0; p < rules->shape.players; p++) {
        count_outcomes(rules, showdown.outcomes[p], count, totals->outcomes[p]);
        Words places = category_index(showdown.hands[p]) | ~first_lanes(count);
        for (int place = 0; totals->breakdown && place < CATEGORIES; place++)
            totals->places[p][place] += count_flags(equal(places, splat(place)));
        if (!columns)
            continue;
        int16_t *column = columns + 3 * p * rounds.count + first;
        put_lanes(column, showdown.outcomes[p], count);
        put_lanes(column + rounds.count,
                  signed_rating(any_unsigned_rating(rules, showdown.hands[p])), count);
        if (rules->qualifying)
            put_lanes(column + 2 * rounds.count, signed_rating(showdown.lows[p]), count);
    }
}

NOINLINE void score_rounds(const Rules *rules, Rounds rounds, Totals *totals, int16_t *columns) {
    totals->rounds += rounds.count;
    if (is_two_five_card_hands(rules->shape) && !rules->low && !columns)
        score_duels(rules, rounds, totals);
    else
        for (size_t first = 0; first < rounds.count; first += LANES)
            score_lanes(rules, rounds, first, totals, columns);
}
