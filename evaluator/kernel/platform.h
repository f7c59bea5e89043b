// All that differs by system or compiler.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE static __attribute__((noinline, unused))
#define UNUSED __attribute__((unused))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

#define PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define UNROLL // it unrolls by itself, and the pragma makes it do so before inlining
#define BEGIN_TARGET(cpu)                                                                          \
    PRAGMA(clang attribute push(__attribute__((target(cpu))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define UNROLL PRAGMA(GCC unroll 16)
#define BEGIN_TARGET(cpu) PRAGMA(GCC target(cpu))
#define END_TARGET
#endif

INLINE int count_ones(uint64_t bits) { return __builtin_popcountll(bits); }
INLINE int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
INLINE uint64_t high_product(uint64_t a, uint64_t b) { return (unsigned __int128)a * b >> 64; }
INLINE void *allocate_vectors(size_t count) { return aligned_alloc(64, count * 64); }

INLINE int64_t read_at(int file, void *to, size_t size, int64_t offset) {
    return pread(file, to, size, offset);
}
