// The primitives of loops/vector.h in 256 bits: 32 lines, or 16 hands, at a time.
#include "../kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
#define WIDTH 32
#include "../loops/vector.h"

INLINE Bytes load_rows(Row a, Row b, UNUSED Row c, UNUSED Row d) {
    return (Bytes)_mm256_loadu2_m128i((const void *)b, (const void *)a);
}

INLINE void zip(Bytes a, Bytes b, Bytes zipped[2]) {
    zipped[0] = (Bytes)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
    zipped[1] = (Bytes)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

INLINE Bytes lookup(const void *table, Bytes index) {
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128(table));
    return (Bytes)_mm256_shuffle_epi8(twice, (__m256i)index);
}

INLINE Bytes min_bytes(Bytes a, Bytes b) { return (Bytes)_mm256_min_epu8((__m256i)a, (__m256i)b); }

INLINE Bytes max_bytes(Bytes a, Bytes b) { return (Bytes)_mm256_max_epu8((__m256i)a, (__m256i)b); }

INLINE Bytes choose_bytes(Bytes flags, Bytes yes, Bytes no) {
    return (Bytes)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)flags);
}

INLINE Bytes if_equal(Bytes a, Bytes b, Bytes yes, Bytes no) {
    return choose_bytes((Bytes)(a == b), yes, no);
}

INLINE Words widen(const void *from) { return (Words)_mm256_cvtepu8_epi16(_mm_loadu_si128(from)); }

// AVX2 cannot shift each word by its own count, so each byte of the result is looked up.
INLINE Words bit_at(Words index) {
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (Words)lookup(bits, (Bytes)((index | index << 8) ^ 0x0800));
}

INLINE uint64_t flag_bits(Bytes flags) { return (uint32_t)_mm256_movemask_epi8((__m256i)flags); }

#include "../loops/engine.h"
const Engine avx2_engine = ENGINE("avx2");
END_TARGET
#endif
