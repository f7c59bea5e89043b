// The primitives of loops/vector.h in 512 bits: 64 lines, or 32 hands, at a time.
#include "../kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

BEGIN_TARGET("avx512bw,avx512vl,bmi,bmi2,popcnt")
#define WIDTH 64
#include "../loops/vector.h"

INLINE __m128i load_16(const void *from) { return _mm_loadu_si128(from); }

INLINE Bytes load_rows(Row a, Row b, Row c, Row d) {
    __m512i rows = _mm512_inserti32x4(_mm512_castsi128_si512(load_16(a)), load_16(b), 1);
    return (Bytes)_mm512_inserti32x4(_mm512_inserti32x4(rows, load_16(c), 2), load_16(d), 3);
}

INLINE void zip(Bytes a, Bytes b, Bytes zipped[2]) {
    zipped[0] = (Bytes)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
    zipped[1] = (Bytes)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

INLINE Bytes lookup(const void *table, Bytes index) {
    return (Bytes)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(load_16(table)), (__m512i)index);
}

INLINE Bytes min_bytes(Bytes a, Bytes b) { return (Bytes)_mm512_min_epu8((__m512i)a, (__m512i)b); }

INLINE Bytes max_bytes(Bytes a, Bytes b) { return (Bytes)_mm512_max_epu8((__m512i)a, (__m512i)b); }

INLINE Bytes choose_bytes(Bytes flags, Bytes yes, Bytes no) { return no ^ ((no ^ yes) & flags); }

INLINE Bytes if_equal(Bytes a, Bytes b, Bytes yes, Bytes no) {
    __mmask64 same = _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
    return (Bytes)_mm512_mask_blend_epi8(same, (__m512i)no, (__m512i)yes);
}

INLINE Words widen(const void *from) {
    return (Words)_mm512_cvtepu8_epi16(_mm256_loadu_si256(from));
}

INLINE Words bit_at(Words index) { return splat(1) << index; }

INLINE uint64_t flag_bits(Bytes flags) { return _mm512_movepi8_mask((__m512i)flags); }

#include "../loops/engine.h"
const Engine avx512_engine = ENGINE("avx512");
END_TARGET
#endif
