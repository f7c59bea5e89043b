// The kernel's scorer: from checked rounds to outcomes and ratings.
#pragma once

#include "../hand/showdown.h"
#include "five_card_shortcut.h"

INLINE void store_lanes(int16_t *to, Words words, int count) {
    if (RARELY(count < LANES))
        memcpy(to, &words, count * sizeof *to);
    else // a copy of constant size is one instruction
        memcpy(to, &words, sizeof words);
}

// Scores up to LANES rounds from `first` on, with the bitmask evaluator.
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
        // The lanes past the last round become all ones, which is no category.
        Words indexes = category_index(showdown.hands[p]) | ~first_lanes(count);
        for (int index = 0; totals->breakdown && index < CATEGORIES; index++)
            totals->categories[p][index] += count_flags(equal(indexes, splat(index)));
        if (!columns)
            continue;
        int16_t *outcomes = columns + 3 * p * rounds.count + first;
        int16_t *ratings = outcomes + rounds.count;
        store_lanes(outcomes, showdown.outcomes[p], count);
        store_lanes(ratings, signed_rating(any_unsigned_rating(rules, showdown.hands[p])), count);
        if (rules->qualifying)
            store_lanes(ratings + rounds.count, signed_rating(showdown.lows[p]), count);
    }
}

NOINLINE void score_rounds(const Rules *rules, Rounds rounds, Totals *totals, int16_t *columns) {
    totals->rounds += rounds.count;
    if (takes_shortcut(rules) && !columns)
        return score_by_shortcut(rules, rounds, totals);
    for (size_t first = 0; first < rounds.count; first += LANES)
        score_lanes(rules, rounds, first, totals, columns);
}
