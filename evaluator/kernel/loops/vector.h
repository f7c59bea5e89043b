// The vector types, and the few primitives that each engine supplies. All else in this folder
// is written once, in the vector extensions of GCC and Clang, and compiled for every engine.
//
// A vector has WIDTH lanes of one byte, or LANES lanes of 16 bits. Each lane works on its own line
// or hand. A comparison gives "flags": all ones in the lanes where it holds, and zero elsewhere.
// Lanes cannot branch, so flags take the place of `if`, in `choose`, `choose_bytes` or a plain AND.
#pragma once

#include "../kernel.h"

#ifndef WIDTH
#define WIDTH 2 // the scalar engine: a "vector" is one 16-bit word
#endif
enum { LANES = WIDTH / 2 };

typedef uint8_t Bytes __attribute__((vector_size(WIDTH)));
typedef int8_t SignedBytes __attribute__((vector_size(WIDTH)));
typedef uint16_t Words __attribute__((vector_size(WIDTH)));
typedef Words Flags;        // all ones or all zeros in each lane
typedef const uint8_t *Row; // 16 bytes

#if WIDTH == 2 // The scalar engine's primitives also define what each of them means.
// Indexes a table of 16 bytes by each lane's low nibble. It gives zero where the top bit is set.
INLINE Bytes lookup(const void *table, Bytes index) {
    const uint8_t *entries = table;
    return (Bytes){index[0] < 128 ? entries[index[0] & 15] : 0,
                   index[1] < 128 ? entries[index[1] & 15] : 0};
}

INLINE Bytes min_bytes(Bytes a, Bytes b) { return b ^ ((a ^ b) & (Bytes)(a < b)); }
INLINE Bytes max_bytes(Bytes a, Bytes b) { return a ^ b ^ min_bytes(a, b); }
INLINE Bytes choose_bytes(Bytes flags, Bytes yes, Bytes no) { return no ^ ((no ^ yes) & flags); }
INLINE Bytes if_equal(Bytes a, Bytes b, Bytes yes, Bytes no) {
    return choose_bytes((Bytes)(a == b), yes, no);
}
// Loads LANES bytes, each into a word.
INLINE Words widen(const void *from) { return (Words){*(const uint8_t *)from}; }
INLINE Words bit_at(Words index) { return (Words){1 << index[0]}; } // each index is below 16
// Packs the top bit of each byte into an integer.
INLINE uint64_t flag_bits(Bytes flags) { return flags[0] >> 7 | flags[1] >> 7 << 1; }
#else
INLINE Bytes lookup(const void *table, Bytes index);
INLINE Bytes min_bytes(Bytes a, Bytes b);
INLINE Bytes max_bytes(Bytes a, Bytes b);
INLINE Bytes choose_bytes(Bytes flags, Bytes yes, Bytes no);
INLINE Bytes if_equal(Bytes a, Bytes b, Bytes yes, Bytes no);
INLINE Words widen(const void *from);
INLINE Words bit_at(Words index);
INLINE uint64_t flag_bits(Bytes flags);
// These two treat each 16 bytes of a vector by themselves.
INLINE Bytes load_rows(Row a, Row b, Row c, Row d); // as many of them as fit
INLINE void zip(Bytes a, Bytes b, Bytes zipped[2]); // a0 b0 a1 b1 ...
#endif

INLINE Bytes load(const uint8_t *from) {
    Bytes bytes;
    memcpy(&bytes, from, WIDTH);
    return bytes;
}

INLINE void store(uint8_t *to, Bytes bytes) { memcpy(to, &bytes, WIDTH); }
INLINE Words splat(uint16_t value) { return (Words){0} + value; } // the value in every lane
INLINE Bytes splat_byte(uint8_t value) { return (Bytes){0} + value; }
INLINE Flags nonzero(Words words) { return (Flags)(words != 0); }
INLINE Flags equal(Words a, Words b) { return (Flags)(a == b); }
INLINE Flags above(Words a, Words b) { return (Flags)(a > b); }
INLINE Flags at_least(Words a, Words b) { return (Flags)(a >= b); }
INLINE Words choose(Flags where, Words yes, Words no) { return no ^ ((no ^ yes) & where); }
INLINE Words max_words(Words a, Words b) { return choose(above(a, b), a, b); }
INLINE Words or_else(Words first, Words second) { return choose(nonzero(first), first, second); }
INLINE int count_flags(Flags flags) { return count_ones(flag_bits((Bytes)flags)) / 2; }

// A true flag is all ones, which is -1. Only these three functions use it as a number.
INLINE Bytes plus_one_where(Bytes flags, Bytes counts) { return counts - flags; }
INLINE Words plus_one_where_words(Flags flags, Words counts) { return counts - flags; }
INLINE Words minus_one_where_words(Flags flags, Words counts) { return counts + flags; }

INLINE Words lane_numbers(void) {
    Words lanes;
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = lane;
    return lanes;
}

INLINE Flags first_lanes(int count) { return above(splat(count), lane_numbers()); }

// The index of the first byte that is not zero, or WIDTH.
INLINE int first_set(Bytes bytes) {
    uint64_t bits = flag_bits((Bytes)(bytes != 0));
    return bits ? lowest_bit(bits) : WIDTH;
}

// Turns WIDTH rows into 16 columns: byte r of column c is byte c of row r. Row r starts at
// `starts[r] + step`, or with no `starts`, at `first + r * step`.
INLINE void transpose_rows(const Row *starts, Row first, size_t step, Bytes columns[16]) {
#define ROW(r) (starts ? starts[(r) % WIDTH] + step : first + (r) % WIDTH * step)
#if WIDTH >= 16
    // Think of a byte's row and column as one eight-bit address, rrrrcccc. A pass of zips rotates
    // that by one bit, so four passes make it ccccrrrr. Even and odd rows meet only in the last
    // pass, so they are done one after the other, which needs half as many registers.
    Bytes rows[2][8], zipped[8];
    UNROLL_FIXED for (size_t odd = 0; odd < 2; odd++) {
        UNROLL_FIXED for (size_t r = odd; r < 16; r += 2) {
            rows[odd][r / 2] = load_rows(ROW(r), ROW(r + 16), ROW(r + 32), ROW(r + 48));
        }
        UNROLL_FIXED for (int pass = 0; pass < 3; pass++) {
            UNROLL_FIXED for (int r = 0; r < 4; r++)
                zip(rows[odd][r], rows[odd][r + 4], zipped + 2 * r);
            UNROLL_FIXED for (int r = 0; r < 8; r++) rows[odd][r] = zipped[r];
        }
    }
    UNROLL_FIXED for (int r = 0; r < 8; r++) zip(rows[0][r], rows[1][r], columns + 2 * r);
#else
    UNROLL_FIXED for (int column = 0; column < 16; column++) columns[column] =
        (Bytes){ROW(0)[column], ROW(1)[column]};
#endif
#undef ROW
}

INLINE void transpose(Row first, size_t stride, Bytes columns[16]) {
    transpose_rows(NULL, first, stride, columns);
}

// How many bytes `transpose` reads.
#define ROWS_SIZE(stride) (WIDTH * (size_t)(stride) + 16)

// Returns `size` readable bytes: those at `from` or, near `end`, a copy in `spare` padded with
// zeros.
INLINE const uint8_t *padded(const uint8_t *from, const uint8_t *end, size_t size, uint8_t *spare) {
    if (!RARELY((size_t)(end - from) < size))
        return from;
    memset(spare, 0, size);
    return memcpy(spare, from, end - from);
}

INLINE uint64_t first_bits(int count) { return count ? ~(uint64_t)0 >> (64 - count) : 0; }

// One card of WIDTH rounds, from round `first` on; zero past the last.
INLINE Bytes column_of(Rounds rounds, int card, size_t first) {
    uint8_t spare[WIDTH];
    const CardId *column = rounds.cards + card * rounds.stride;
    return load(padded(column + first, column + rounds.count, WIDTH, spare));
}

// The first or second half of a column of bytes, as words.
INLINE Words half_of(const Bytes *column, int half) {
    return widen((const uint8_t *)column + half * LANES);
}

// The sum must fit 16 bits.
INLINE int sum_lanes(Words words) {
    uint16_t sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += words[lane];
    return sum;
}
