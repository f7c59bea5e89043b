// All that differs by system or compiler.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef INLINE // a sanitizer's build leaves it to the compiler, and is done far sooner
#define INLINE static inline __attribute__((always_inline))
#endif
#define NOINLINE static __attribute__((noinline, unused))
#define UNUSED __attribute__((unused))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

#define PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define UNROLL // a pragma would act before inlining has made the count a constant
#define UNROLL_FIXED PRAGMA(clang loop unroll(full))
#define BEGIN_TARGET(cpu)                                                                          \
    PRAGMA(clang attribute push(__attribute__((target(cpu))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define UNROLL PRAGMA(GCC unroll 16)
#define UNROLL_FIXED UNROLL
#define BEGIN_TARGET(cpu) PRAGMA(GCC target(cpu))
#define END_TARGET
#endif

// Into the L2 cache. The address need not be valid.
INLINE void prefetch(const void *base, size_t offset) {
    __builtin_prefetch((const void *)((uintptr_t)base + offset), 0, 2);
}

// Keeps the compiler from putting off the work on a variable until after this point.
#define FINISH(variable) __asm__ volatile("" : : "m"(variable))

INLINE int count_ones(uint64_t bits) { return __builtin_popcountll(bits); }
INLINE int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
INLINE uint64_t high_product(uint64_t a, uint64_t b) { return (unsigned __int128)a * b >> 64; }

#if defined(_WIN32)
#include <io.h>
#include <malloc.h>
#include <stdio.h>

INLINE void *allocate_vectors(size_t count) { return _aligned_malloc(count * 64, 64); }
INLINE void free_vectors(void *vectors) { _aligned_free(vectors); }

// This moves the file's position, so on Windows each thread opens the file for itself.
INLINE int64_t read_at(int file, void *to, size_t size, int64_t offset) {
    return _lseeki64(file, offset, SEEK_SET) < 0 ? -1 : _read(file, to, size);
}
#else
#include <unistd.h>

INLINE void *allocate_vectors(size_t count) {
    void *vectors;
    return posix_memalign(&vectors, 64, count * 64) ? NULL : vectors;
}

INLINE void free_vectors(void *vectors) { free(vectors); }

INLINE int64_t read_at(int file, void *to, size_t size, int64_t offset) {
    return pread(file, to, size, offset);
}
#endif

#if defined(__x86_64__)
#include <cpuid.h>

// Whether the CPU has these features of CPUID's leaves 1 and 7, and the system saves these
// registers. Each engine must ask for every feature that it is compiled for.
INLINE bool cpu_has(unsigned leaf_1, unsigned leaf_7, unsigned registers) {
    unsigned a, b, c, d;
    leaf_1 |= bit_OSXSAVE; // without this, xgetbv is an illegal instruction
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & leaf_1) != leaf_1)
        return false;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & registers) != registers)
        return false;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & leaf_7) == leaf_7;
}

enum { AVX_REGISTERS = 0x06, AVX512_REGISTERS = 0xE6 };

INLINE bool has_avx2(void) {
    return cpu_has(bit_AVX | bit_POPCNT, bit_AVX2 | bit_BMI | bit_BMI2, AVX_REGISTERS);
}

INLINE bool has_avx512(void) {
    return has_avx2() && cpu_has(0, bit_AVX512F | bit_AVX512BW | bit_AVX512VL, AVX512_REGISTERS);
}
#endif
