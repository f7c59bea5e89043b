// From a Strength to the 16-bit rating of rules/scores.py.
//
// Inside the kernel a rating is unsigned, which is the stored rating plus 0x8000. That leaves zero
// to mean no hand at all.
#pragma once

#include "strength.h"

// Multiplying one bit by a de Bruijn number leaves a unique index in the top four bits.
// No bit at all shares index 0 with the deuce, which adds nothing to a set's index either.
enum { DE_BRUIJN = 0x09AF };
#define AT(rank) [(uint16_t)(DE_BRUIJN << rank) >> 12]

// C(rank, 1), C(rank, 2) and C(rank, 3).
// clang-format off
static const uint8_t CHOOSE[3][16] = {
    {AT(1) = 1, AT(2) = 2, AT(3) = 3, AT(4) = 4, AT(5) = 5, AT(6) = 6,
     AT(7) = 7, AT(8) = 8, AT(9) = 9, AT(10) = 10, AT(11) = 11, AT(12) = 12},
    {AT(2) = 1, AT(3) = 3, AT(4) = 6, AT(5) = 10, AT(6) = 15,
     AT(7) = 21, AT(8) = 28, AT(9) = 36, AT(10) = 45, AT(11) = 55, AT(12) = 66},
    {AT(3) = 1, AT(4) = 4, AT(5) = 10, AT(6) = 20,
     AT(7) = 35, AT(8) = 56, AT(9) = 84, AT(10) = 120, AT(11) = 165, AT(12) = 220},
};
// clang-format on

// The index of a set of up to `most` ranks among all the sets of its size. For three ranks, that is
// C(low, 1) + C(middle, 2) + C(high, 3).
INLINE Words set_index(Words ranks, int most) {
    Words index = {0};
    UNROLL for (int i = 0; i < most; i++) {
        Words rest = without_lowest(ranks);
        Words lowest = i == most - 1 ? ranks : ranks ^ rest;
        index += (Words)lookup(CHOOSE[i], (Bytes)(lowest * DE_BRUIJN >> 12));
        ranks = rest;
    }
    return index;
}

INLINE Words unsigned_rating(const Rules *rules, Strength hand) {
    Words category = hand.major >> CATEGORY_SHIFT, made = hand.major & RANK_BITS;
    // `lookup` works on bytes, so a 16-bit entry c is fetched as bytes 2c and 2c + 1.
    Words scale = (Words)lookup(rules->scale, (Bytes)(category * 0x0202 + 0x0100));
    // Quads and straight flushes share the top three bits.
    Words top_bits = (Words)min_bytes((Bytes)category_index(hand), (Bytes)splat(7));
    Words ranks = set_index(made, 2) * scale + set_index(hand.minor, 3);
    return (top_bits << CATEGORY_SHIFT) + choose(nonzero(made), ranks, hand.minor);
}

INLINE Words signed_rating(Words rating) { return rating ^ 0x8000; }
