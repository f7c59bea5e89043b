// Exact equity of two wide ranges of two-card combos, without comparing every pair of combos.
//
// On each board, the combos are sorted by rating and swept from the weakest to the strongest, with
// a running total of the opponent's weight. When the sweep reaches a combo, that total is the
// weight that it beats, apart from the opponent's combos that share a card with it. A running total
// for each card lets those be subtracted.
//
// Both ranges must list the same combos in the same order. Each has its own weights, which may be
// zero.
#pragma once

#include "combos.h"

typedef struct {
    uint16_t rating;
    uint16_t combo; // its index in the ranges
} SweepEntry;

// The weight of the opponent's combos that the sweep has passed.
typedef struct {
    double total;
    double with_card[DECK_SIZE];
} PassedWeight;

// Returns the passed weight that uses neither of these cards. If the combo of both cards has itself
// been passed, it is subtracted twice here, and the caller must add its weight back once.
INLINE double weight_without(const PassedWeight *passed, const CardId cards[2]) {
    return passed->total - passed->with_card[cards[0]] - passed->with_card[cards[1]];
}

// One pass of a radix sort: a stable sort by the byte of the rating that starts at bit `shift`.
INLINE void sort_by_byte(const SweepEntry *from, SweepEntry *to, int count, int shift) {
    uint16_t starts[257] = {0};
    for (int i = 0; i < count; i++) {
        uint8_t byte = from[i].rating >> shift;
        starts[byte + 1]++;
    }
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (int i = 0; i < count; i++) {
        uint8_t byte = from[i].rating >> shift;
        to[starts[byte]++] = from[i];
    }
}

// Adds one board's deals to the first player's outcomes. `cards` has the two cards of each combo.
static void sweep_board(const Spot *spot, CardId cards[][2], const SweepEntry *sorted, int count,
                        double board_weight, Outcomes outcomes, ByHand by_hand) {
    const double *own_weights = spot->ranges[0].weights;
    const double *opponent_weights = spot->ranges[1].weights;

    // For each entry, the weight of the opponent's combos that it beats, and that it beats or ties.
    double beats[TWO_CARD_COMBOS];
    double beats_or_ties[TWO_CARD_COMBOS];
    PassedWeight passed = {0};
    int stop = 0;
    while (stop < count) {
        // The entries from `start` to `stop` have equal ratings.
        int start = stop;
        for (; stop < count && sorted[stop].rating == sorted[start].rating; stop++)
            beats[stop] = weight_without(&passed, cards[sorted[stop].combo]);
        for (int i = start; i < stop; i++) {
            int combo = sorted[i].combo;
            passed.total += opponent_weights[combo];
            passed.with_card[cards[combo][0]] += opponent_weights[combo];
            passed.with_card[cards[combo][1]] += opponent_weights[combo];
        }
        for (int i = start; i < stop; i++) {
            int combo = sorted[i].combo;
            beats_or_ties[i] = weight_without(&passed, cards[combo]) + opponent_weights[combo];
        }
    }

    // Every combo has now been passed, so `passed` covers the opponent's whole range.
    double wins = 0, wins_or_ties = 0, deals = 0;
    for (int i = 0; i < count; i++) {
        int combo = sorted[i].combo;
        double opponents = weight_without(&passed, cards[combo]) + opponent_weights[combo];
        wins += own_weights[combo] * beats[i];
        wins_or_ties += own_weights[combo] * beats_or_ties[i];
        deals += own_weights[combo] * opponents;
        if (by_hand) {
            ComboTotals *totals = &by_hand[cards[combo][0]][cards[combo][1]];
            double weight = board_weight * own_weights[combo];
            totals->pots += weight * (beats[i] + beats_or_ties[i]) / 2; // a tie pays half
            totals->deals += weight * opponents;
        }
    }
    outcomes[0][LOSS] += board_weight * (deals - wins_or_ties);
    outcomes[0][WIN] += board_weight * wins;
    outcomes[0][TWO_WAY_TIE] += board_weight * (wins_or_ties - wins);
}

// Sorts the combos that are not blocked on the board in this lane, and returns how many there are.
INLINE int sort_combos(const Words *ratings, size_t combo_count, int lane, SweepEntry *sorted) {
    int count = 0;
    for (size_t combo = 0; combo < combo_count; combo++) {
        // The next entry overwrites a blocked one. That avoids a branch that is hard to predict.
        uint16_t rating = ratings[combo][lane];
        sorted[count] = (SweepEntry){.rating = rating, .combo = combo};
        count += rating == BLOCKED ? 0 : 1;
    }
    SweepEntry by_low_byte[TWO_CARD_COMBOS];
    sort_by_byte(sorted, by_low_byte, count, 0);
    sort_by_byte(by_low_byte, sorted, count, 8);
    return count;
}

static bool sweep(const Spot *spot, const Board *listed, size_t board_count, Outcomes outcomes,
                  ByHand by_hand) {
    const Range *range = &spot->ranges[0];
    Words *ratings = allocate_vectors(range->count);
    if (!ratings)
        return false;
    CardId cards[TWO_CARD_COMBOS][2];
    for (size_t i = 0; i < range->count; i++) {
        cards[i][0] = lowest_card(range->combos[i]);
        cards[i][1] = lowest_card(without_lowest_card(range->combos[i]));
    }

    Boards boards;
    start_runouts(&boards.runouts, spot, listed, board_count);
    while (boards.runouts.remaining) {
        int lanes = next_boards(&boards);
        rate_combos(spot, &boards, range->combos, range->count, ratings);
        for (int lane = 0; lane < lanes; lane++) {
            SweepEntry sorted[TWO_CARD_COMBOS];
            int count = sort_combos(ratings, range->count, lane, sorted);
            double weight = boards.runouts.weights[lane];
            sweep_board(spot, cards, sorted, count, weight, outcomes, by_hand);
        }
    }
    free_vectors(ratings);

    outcomes[1][LOSS] = outcomes[0][WIN];
    outcomes[1][WIN] = outcomes[0][LOSS];
    outcomes[1][TWO_WAY_TIE] = outcomes[0][TWO_WAY_TIE];
    return true;
}
