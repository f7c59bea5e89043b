// Scores every possible hand. The higher cards are chosen by recursion. For each choice of them, a
// vector runs through a list of all the triples of lower cards.
#pragma once

#include "rules.h"

enum { TRIPLES = 52 * 51 * 50 / 6 };

typedef struct {
    const Rules *rules;
    // Ordered by their highest card, so the triples below any card are the first `below[card]`.
    CardId triples[3][TRIPLES + LANES];
    int below[DECK_SIZE];
    CardId higher[4];
    int64_t *totals;
} Census;

INLINE void count_triples(Census *census, int size, bool low) {
    Words ids[7], counts[CATEGORIES] = {0};
    UNROLL for (int i = 0; i < size - 3; i++) ids[i] = splat(census->higher[i]);
    int triples = census->below[census->higher[size - 4]];
    for (int done = 0; done < triples; done += LANES) {
        UNROLL for (int i = 0; i < 3; i++) ids[size - 3 + i] = widen(census->triples[i] + done);
        Shape shape = {size, 0, 1, false};
        Strength hand = low ? weakest_five(census->rules, shape, ids, ids)
                            : strength(census->rules, shape, ids, ids);
        Words index = category_index(hand) | ~first_lanes(triples - done);
        UNROLL for (int i = 0; i < CATEGORIES; i++) {
            counts[i] = plus_one_where_words(equal(index, splat(i)), counts[i]);
        }
    }
    UNROLL for (int i = 0; i < CATEGORIES; i++) census->totals[i] += sum_lanes(counts[i]);
}

static void choose_higher(Census *census, int chosen) {
    int size = census->rules->shape.own;
    if (chosen < size - 3) {
        for (int card = census->rules->first_card; card < census->higher[chosen - 1]; card++) {
            census->higher[chosen] = card;
            choose_higher(census, chosen + 1);
        }
    } else if (census->rules->low) {
        count_triples(census, size < 7 ? size : 7, true);
    } else if (size == 5) {
        count_triples(census, 5, false);
    } else if (size == 6) {
        count_triples(census, 6, false);
    } else {
        count_triples(census, 7, false);
    }
}

static void count_hands(const Rules *rules, CardId top, int64_t totals[CATEGORIES]) {
    Census census = {.rules = rules, .higher = {top}, .totals = totals};
    int count = 0;
    for (int high = rules->first_card; high < top; high++) {
        census.below[high] = count;
        for (int middle = rules->first_card; middle < high; middle++)
            for (int low = rules->first_card; low < middle; low++, count++) {
                census.triples[0][count] = high;
                census.triples[1][count] = middle;
                census.triples[2][count] = low;
            }
    }
    choose_higher(&census, 1);
}
