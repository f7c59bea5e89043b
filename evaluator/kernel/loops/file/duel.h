// The main job, two five-card hands, needs only a winner. Sorted cards show that in byte lanes,
// which hold twice as many hands as the 16-bit lanes of strength.h.
#pragma once

#include "../hand/strength.h"

// Hands compare key by key: the category's place, up to two made ranks, then all five ranks.
enum { KEYS = 8 };

// Bit i of a pattern is set if sorted cards i and i + 1 have one rank: K 9 9 4 4 is 0b1010.
static const uint8_t CATEGORY_OF_PATTERN[16] = {
    HIGH_CARD, PAIR,     PAIR,     TRIPS,      PAIR,  TWO_PAIR,   TRIPS, QUADS,
    PAIR,      TWO_PAIR, TWO_PAIR, FULL_HOUSE, TRIPS, FULL_HOUSE, QUADS,
};

// A game's rules, as look-up tables.
typedef struct {
    uint8_t place[16], has_trips[16], has_two_pair[16]; // by pattern
    uint8_t unpaired_place[16];                         // by straight + 2 * flush
    uint8_t wheel_second;                               // the card below a wheel's ace
} Duel;

INLINE Duel duel_of(const Rules *rules) {
    uint8_t places[CATEGORIES];
    for (int category = 0; category < CATEGORIES; category++)
        places[category] =
            (rules->category_bits[category] >> CATEGORY_SHIFT) + (category != HIGH_CARD);
    Duel duel = {.unpaired_place = {0, places[STRAIGHT], places[FLUSH], places[STRAIGHT_FLUSH]},
                 .wheel_second = rules->wheel ? rules->first_card + 4 * 3 : DECK_SIZE};
    for (int pattern = 0; pattern < 16; pattern++) {
        duel.place[pattern] = places[CATEGORY_OF_PATTERN[pattern]];
        duel.has_trips[pattern] = pattern & pattern >> 1 ? 0xFF : 0;
        duel.has_two_pair[pattern] = CATEGORY_OF_PATTERN[pattern] == TWO_PAIR ? 0xFF : 0;
    }
    return duel;
}

// Highest first, by a network of nine exchanges.
INLINE void sort_five(Bytes cards[5]) {
    static const uint8_t exchanges[9][2] = {{0, 3}, {1, 4}, {0, 2}, {1, 3}, {0, 1},
                                            {2, 4}, {1, 2}, {3, 4}, {2, 3}};
    UNROLL for (int i = 0; i < 9; i++) {
        Bytes a = cards[exchanges[i][0]], b = cards[exchanges[i][1]];
        cards[exchanges[i][0]] = larger(a, b);
        cards[exchanges[i][1]] = smaller(a, b);
    }
}

INLINE void keys_of(const Duel *duel, const Bytes sorted[5], Bytes keys[KEYS]) {
    Bytes *ranks = keys + 3, same[4], pattern = {0}, differences = {0};
    UNROLL for (int i = 0; i < 5; i++) ranks[i] = sorted[i] & 0x3C;
    UNROLL for (int i = 0; i < 4; i++) {
        same[i] = (Bytes)(ranks[i] == ranks[i + 1]);
        pattern |= same[i] & (uint8_t)(1 << i);
        differences |= sorted[i] ^ sorted[4];
    }
    Bytes unpaired = (Bytes)(pattern == 0), flush = (Bytes)((differences & 3) == 0);
    Bytes wheel = unpaired & (Bytes)(ranks[0] == 4 * 12) & (Bytes)(ranks[1] == duel->wheel_second);
    Bytes straight = wheel | (unpaired & (Bytes)(ranks[0] - ranks[4] == 4 * 4));
    ranks[0] &= ~wheel;

    // A pair covers card 1 or card 3, and three or four of a kind cover card 2.
    Bytes pair = larger((same[0] | same[1]) & ranks[1], (same[2] | same[3]) & ranks[3]);
    Bytes trips = lookup(duel->has_trips, pattern);
    keys[0] =
        lookup(duel->place, pattern) | lookup(duel->unpaired_place, (straight & 1) | (flush & 2));
    keys[1] = (trips & ranks[2]) | (~trips & pair);
    keys[2] = lookup(duel->has_two_pair, pattern) & ranks[3];
}

// Scores the `live` ones of WIDTH rounds, whose columns are `stride` apart.
INLINE void score_vector(const Duel *duel, const CardId *columns, size_t stride, uint64_t live,
                         Totals *totals) {
    Bytes cards[5], keys[2][KEYS], lead = {0};
    UNROLL_FIXED for (int p = 0; p < 2; p++) {
        UNROLL for (int i = 0; i < 5; i++) cards[i] = load(columns + (5 * p + i) * stride);
        sort_five(cards);
        keys_of(duel, cards, keys[p]);
        for (uint8_t place = 0; totals->breakdown && place < CATEGORIES; place++)
            totals->places[p][place] += count_ones(live & flag_bits((Bytes)(keys[p][0] == place)));
    }
    UNROLL for (int i = KEYS - 1; i >= 0; i--) {
        lead = if_equal(keys[0][i], keys[1][i], lead, keys[0][i] - keys[1][i]);
    }
    totals->outcomes[0][1] += count_ones(live & flag_bits(-lead));
    totals->outcomes[1][1] += count_ones(live & flag_bits(lead));
}

NOINLINE void score_duels(const Rules *rules, Rounds rounds, Totals *restrict totals) {
    Duel duel = duel_of(rules);
    size_t first = 0;
    for (; first + WIDTH <= rounds.count; first += WIDTH)
        score_vector(&duel, rounds.cards + first, rounds.stride, first_bits(WIDTH), totals);
    Bytes last[10];
    for (int i = 0; i < 10; i++)
        last[i] = column_of(rounds, i, first);
    score_vector(&duel, (CardId *)last, WIDTH, first_bits(rounds.count - first), totals);
    for (int p = 0; p < 2; p++) {
        totals->outcomes[p][0] = totals->outcomes[1 - p][1];
        totals->outcomes[p][2] = totals->rounds - totals->outcomes[0][1] - totals->outcomes[1][1];
    }
}
