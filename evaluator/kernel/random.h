// The SplitMix64 random generator, as in rules/shuffle.py. A seed must always deal the same file,
// so the numbers that these functions return can never change.
#pragma once

#include "kernel.h"

// The generator's whole state is a counter, which advances by GOLDEN_GAMMA for each number.
typedef uint64_t Random;

static const uint64_t GOLDEN_GAMMA = 0x9E3779B97F4A7C15;

// Scrambles a word, so that each bit of the input affects every bit of the result.
INLINE uint64_t mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

INLINE uint64_t random_bits(Random *random) {
    *random += GOLDEN_GAMMA;
    return mix(*random);
}

// Returns a number from 0 to limit - 1. It is uniform to within limit / 2^64.
INLINE size_t random_below(Random *random, size_t limit) {
    return high_product(random_bits(random), limit);
}

// Returns a number that is at least 0 and less than 1, with the 53 bits that a double holds.
INLINE double random_fraction(Random *random) { return (random_bits(random) >> 11) * 0x1p-53; }

// One step of a Fisher-Yates shuffle: deck[dealt] becomes a random card of those not yet dealt.
INLINE CardId draw_card(Random *random, CardId *deck, int size, int dealt) {
    int pick = dealt + random_below(random, size - dealt);
    CardId card = deck[pick];
    deck[pick] = deck[dealt];
    deck[dealt] = card;
    return card;
}
