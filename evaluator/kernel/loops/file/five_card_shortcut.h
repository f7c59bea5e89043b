// A shortcut for the main job: which of two five-card hands wins.
//
// This is not the bitmask evaluator. A rank mask needs a 16-bit lane, whereas sorted cards fit byte
// lanes, so a vector holds twice as many hands. Each hand is sorted, and which neighbours have the
// same rank names its category. tests/rules/test_every_hand.py holds the two methods equal.
#pragma once

#include "../hand/strength.h"

// A hand becomes eight bytes that compare in turn, as a score's elements do:
//
//     0      the category's index in the game's order
//     1      the rank of the quads, the trips or the highest pair
//     2      the rank of the second pair, in two pair
//     3..7   all five ranks, highest first
enum { KEYS = 8 };
enum { RANK_OF_ID = 0x3C, SUIT_OF_ID = 3, ONE_RANK = 4, ACE = 12 * ONE_RANK };

// Bit i of a pattern is set if sorted cards i and i + 1 have one rank: K 9 9 4 4 is 0b1010.
static const uint8_t CATEGORY_OF_PATTERN[16] = {
    HIGH_CARD, PAIR,     PAIR,     TRIPS,      PAIR,  TWO_PAIR,   TRIPS, QUADS,
    PAIR,      TWO_PAIR, TWO_PAIR, FULL_HOUSE, TRIPS, FULL_HOUSE, QUADS,
};

// A game's rules, as look-up tables.
typedef struct {
    uint8_t category[16], has_trips[16], has_two_pair[16]; // by pattern
    uint8_t unpaired_category[16];                         // by straight + 2 * flush
    uint8_t wheel_second; // the rank that follows the ace in the lowest straight, once sorted
} Shortcut;

INLINE Shortcut shortcut_for(const Rules *rules) {
    uint8_t index[CATEGORIES] = {[HIGH_CARD] = 0};
    for (int category = PAIR; category < CATEGORIES; category++)
        index[category] = (rules->category_bits[category] >> CATEGORY_SHIFT) + 1;
    Shortcut tables = {
        .unpaired_category = {0, index[STRAIGHT], index[FLUSH], index[STRAIGHT_FLUSH]},
        .wheel_second = rules->wheel ? rules->first_card + 3 * ONE_RANK : DECK_SIZE,
    };
    for (int pattern = 0; pattern < 16; pattern++) {
        tables.category[pattern] = index[CATEGORY_OF_PATTERN[pattern]];
        tables.has_trips[pattern] = pattern & pattern >> 1 ? 0xFF : 0;
        tables.has_two_pair[pattern] = CATEGORY_OF_PATTERN[pattern] == TWO_PAIR ? 0xFF : 0;
    }
    return tables;
}

// One step of a sorting network: it puts the higher of two cards first.
INLINE void exchange(Bytes *cards, int first, int second) {
    Bytes a = cards[first], b = cards[second];
    cards[first] = max_bytes(a, b);
    cards[second] = min_bytes(a, b);
}

INLINE void sort_five(Bytes cards[5]) {
    static const uint8_t network[9][2] = {{0, 3}, {1, 4}, {0, 2}, {1, 3}, {0, 1},
                                          {2, 4}, {1, 2}, {3, 4}, {2, 3}};
    UNROLL for (int i = 0; i < 9; i++) exchange(cards, network[i][0], network[i][1]);
}

INLINE void make_keys(const Shortcut *tables, const Bytes sorted[5], Bytes keys[KEYS]) {
    Bytes *ranks = keys + 3;
    Bytes same[4], pattern = {0}, differences = {0};
    UNROLL for (int i = 0; i < 5; i++) ranks[i] = sorted[i] & RANK_OF_ID;
    UNROLL for (int i = 0; i < 4; i++) {
        same[i] = (Bytes)(ranks[i] == ranks[i + 1]);
        pattern |= same[i] & (uint8_t)(1 << i);
        differences |= sorted[i] ^ sorted[4];
    }
    Bytes unpaired = (Bytes)(pattern == 0);
    Bytes flush = (Bytes)((differences & SUIT_OF_ID) == 0);
    Bytes wheel = unpaired & (Bytes)(ranks[0] == ACE) & (Bytes)(ranks[1] == tables->wheel_second);
    Bytes straight = wheel | (unpaired & (Bytes)(ranks[0] - ranks[4] == 4 * ONE_RANK));
    ranks[0] &= ~wheel; // the ace of a wheel is low

    // A pair covers card 1 or card 3, and three or four of a kind cover card 2.
    Bytes pair = max_bytes((same[0] | same[1]) & ranks[1], (same[2] | same[3]) & ranks[3]);
    Bytes trips = lookup(tables->has_trips, pattern);
    keys[0] = lookup(tables->category, pattern) |
              lookup(tables->unpaired_category, (straight & 1) | (flush & 2));
    keys[1] = (trips & ranks[2]) | (~trips & pair);
    keys[2] = lookup(tables->has_two_pair, pattern) & ranks[3];
}

// Scores WIDTH rounds of two sorted hands. Only the lanes in `live` are counted.
INLINE void compare_sorted_hands(const Shortcut *tables, const Bytes cards[10], uint64_t live,
                                 Totals *totals) {
    Bytes keys[2][KEYS];
    UNROLL_FIXED for (int p = 0; p < 2; p++) {
        make_keys(tables, cards + 5 * p, keys[p]);
        for (uint8_t index = 0; totals->breakdown && index < CATEGORIES; index++)
            totals->categories[p][index] +=
                count_ones(live & flag_bits((Bytes)(keys[p][0] == index)));
    }
    // The difference at the first key that differs. Its sign bit says who wins.
    Bytes lead = {0};
    UNROLL for (int i = KEYS - 1; i >= 0; i--) {
        lead = if_equal(keys[0][i], keys[1][i], lead, keys[0][i] - keys[1][i]);
    }
    totals->outcomes[0][WIN] += count_ones(live & flag_bits(-lead));
    totals->outcomes[1][WIN] += count_ones(live & flag_bits(lead));
}

// The same for unsorted columns that are `stride` apart.
INLINE void compare_hands(const Shortcut *tables, const CardId *columns, size_t stride,
                          uint64_t live, Totals *totals) {
    Bytes cards[10];
    UNROLL for (int i = 0; i < 10; i++) cards[i] = load(columns + i * stride);
    sort_five(cards);
    sort_five(cards + 5);
    compare_sorted_hands(tables, cards, live, totals);
}

// The shortcut counts only the wins, and the rest follows from them.
INLINE void count_losses_and_ties(Totals *totals) {
    int64_t ties = totals->rounds - totals->outcomes[0][WIN] - totals->outcomes[1][WIN];
    for (int p = 0; p < 2; p++) {
        totals->outcomes[p][LOSS] = totals->outcomes[1 - p][WIN];
        totals->outcomes[p][TWO_WAY_TIE] = ties;
    }
}

INLINE bool takes_shortcut(const Rules *rules) {
    return is_two_five_card_hands(rules->shape) && !rules->low;
}

NOINLINE void score_by_shortcut(const Rules *rules, Rounds rounds, Totals *restrict totals) {
    Shortcut tables = shortcut_for(rules);
    size_t first = 0;
    for (; first + WIDTH <= rounds.count; first += WIDTH)
        compare_hands(&tables, rounds.cards + first, rounds.stride, first_bits(WIDTH), totals);
    Bytes last[10];
    for (int i = 0; i < 10; i++)
        last[i] = column_of(rounds, i, first);
    compare_hands(&tables, (CardId *)last, WIDTH, first_bits(rounds.count - first), totals);
    count_losses_and_ties(totals);
}
