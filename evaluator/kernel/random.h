// SplitMix64. Dealt files are promised to stay the same for a seed: see dealer.py.
#pragma once

#include "kernel.h"

typedef uint64_t Random;

static const uint64_t GOLDEN_GAMMA = 0x9E3779B97F4A7C15;

INLINE uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

INLINE uint64_t random_bits(Random *random) { return mix(*random += GOLDEN_GAMMA); }

// Uniform to within limit / 2^64.
INLINE size_t random_below(Random *state, size_t limit) {
    return high_product(random_bits(state), limit);
}

INLINE double random_fraction(Random *random) { return (random_bits(random) >> 11) * 0x1p-53; }

// One step of a Fisher-Yates shuffle: deck[dealt] becomes a random card of those not yet dealt.
INLINE CardId draw_card(Random *random, CardId *deck, int size, int dealt) {
    int pick = dealt + random_below(random, size - dealt);
    CardId card = deck[pick];
    deck[pick] = deck[dealt];
    return deck[dealt] = card;
}
