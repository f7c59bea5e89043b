// Exact equity of two wide ranges, without meeting them pair by pair. On each board, sort the
// combos by grade and pass over them once, keeping the weight of the opponent's combos so far.
// Both seats list the same two-card combos, each with its own weights.
#pragma once

#include "holdings.h"

typedef struct {
    uint16_t grade, combo;
} Entry;

typedef struct {
    double total, with_card[DECK_SIZE];
} Passed;

// The weight that has been passed and uses neither card, less the combo of both if it has.
INLINE double clear_of(const Passed *passed, const CardId cards[2]) {
    return passed->total - passed->with_card[cards[0]] - passed->with_card[cards[1]];
}

// One pass of a radix sort.
INLINE void sort_by_byte(const Entry *from, Entry *to, int count, int shift) {
    uint16_t starts[257] = {0};
    for (int i = 0; i < count; i++)
        starts[(from[i].grade >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (int i = 0; i < count; i++)
        to[starts[from[i].grade >> shift & 255]++] = from[i];
}

static void sweep_board(const Spot *spot, CardId cards[][2], const Entry *sorted, int count,
                        double weight, Outcomes outcomes, ByHand by_hand) {
    const double *first = spot->seats[0].weights, *second = spot->seats[1].weights;
    Passed passed = {0};
    double beaten[COMBOS], unbeaten_by[COMBOS]; // the weight of the opponent's combos, by entry
    for (int start = 0, stop = 0; start < count; start = stop) {
        for (; stop < count && sorted[stop].grade == sorted[start].grade; stop++)
            beaten[stop] = clear_of(&passed, cards[sorted[stop].combo]);
        for (int i = start; i < stop; i++) {
            int combo = sorted[i].combo;
            passed.total += second[combo];
            passed.with_card[cards[combo][0]] += second[combo];
            passed.with_card[cards[combo][1]] += second[combo];
        }
        for (int i = start; i < stop; i++)
            unbeaten_by[i] = clear_of(&passed, cards[sorted[i].combo]) + second[sorted[i].combo];
    }
    double won = 0, not_lost = 0, dealt = 0;
    for (int i = 0; i < count; i++) {
        int combo = sorted[i].combo;
        double met = clear_of(&passed, cards[combo]) + second[combo];
        won += first[combo] * beaten[i];
        not_lost += first[combo] * unbeaten_by[i];
        dealt += first[combo] * met;
        if (by_hand)
            add_takings(by_hand, cards[combo][0], cards[combo][1],
                        weight * (beaten[i] + unbeaten_by[i]) / 2, weight * met);
    }
    outcomes[0][0] += weight * (dealt - not_lost);
    outcomes[0][1] += weight * won;
    outcomes[0][2] += weight * (not_lost - won);
}

static bool sweep(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes,
                  ByHand by_hand) {
    const Seat *seat = &spot->seats[0];
    Words *grades = allocate_vectors(seat->count);
    if (!grades)
        return false;
    CardId cards[COMBOS][2];
    for (size_t combo = 0; combo < seat->count; combo++) {
        Mask mask = seat->holdings[combo];
        cards[combo][0] = lowest_card(mask);
        cards[combo][1] = lowest_card(mask & (mask - 1));
    }

    Boards loaded;
    start_runouts(&loaded.runouts, spot, boards, count);
    for (int lanes; (lanes = next_boards(&loaded));) {
        grade_holdings(spot, &loaded, seat->holdings, seat->count, grades);
        for (int lane = 0; lane < lanes; lane++) {
            Entry entries[COMBOS], half_sorted[COMBOS];
            int live = 0;
            for (size_t combo = 0; combo < seat->count; combo++) {
                entries[live] = (Entry){grades[combo][lane], combo};
                live += grades[combo][lane] != BLOCKED;
            }
            sort_by_byte(entries, half_sorted, live, 0);
            sort_by_byte(half_sorted, entries, live, 8);
            sweep_board(spot, cards, entries, live, loaded.runouts.weights[lane], outcomes,
                        by_hand);
        }
    }
    free_vectors(grades);
    outcomes[1][0] = outcomes[0][1];
    outcomes[1][1] = outcomes[0][0];
    outcomes[1][2] = outcomes[0][2];
    return true;
}
