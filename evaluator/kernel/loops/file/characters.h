// Ranks and suits, from a vector of characters.
#pragma once

#include "../vector.h"

// A vector look-up has only 16 entries, so each character is hashed to four bits: the low four of
// its lower case. That would give q, s and t the hashes of a, c and d, so the letters past p (0x70)
// are first mirrored around it, onto hashes that are free.
//
//     hash   1 2 3 4 5 6 7 8 9 A B C D E F
//     rank   a 2 3 4 5 6 7 8 9 j k t . . q
//     suit   . . c d . . . h . . . . s . .
//
// One table then gives the only character that may have this hash, and another its part of an id.
#define AT_HASH(c) [((c) < 0x70 ? (c) : 0xE0 - (c)) & 15]
#define RANKS(F)                                                                                   \
    F('2', 0), F('3', 4), F('4', 8), F('5', 12), F('6', 16), F('7', 20), F('8', 24), F('9', 28),   \
        F('t', 32), F('j', 36), F('q', 40), F('k', 44), F('a', 48)
#define SUITS(F) F('c', 0), F('d', 1), F('h', 2), F('s', 3)
#define CHARACTER(c, id) AT_HASH(c) = c
#define ID(c, id) AT_HASH(c) = id

static const uint8_t RANK_CHARACTERS[16] = {RANKS(CHARACTER)},
                     SUIT_CHARACTERS[16] = {SUITS(CHARACTER)};
// Of the characters that share a hash with no rank, only the 0 of a 10 is ever looked up.
static const uint8_t RANK_IDS[16] = {RANKS(ID), ID('0', 32)}, SUIT_IDS[16] = {SUITS(ID)};

// This also turns some control characters into digits.
INLINE Bytes lower_case(Bytes text) { return text | 0x20; }
INLINE Bytes hash_of(Bytes lower) { return min_bytes(lower, 0xE0 - lower); }

INLINE Bytes is(Bytes text, uint8_t c) { return (Bytes)(text == c); }

// Flags the bytes from `first` to `first + count - 1`. Moving `first` to -128 lets one signed
// comparison test both ends.
INLINE Bytes within(Bytes text, uint8_t first, int count) {
    return (Bytes)((SignedBytes)(text + (uint8_t)(0x80 - first)) < (int8_t)(count - 0x80));
}
