// The primitives of loops/vector.h in 128 bits: 16 lines, or 8 hands, at a time.
#include "../kernel.h"

#if defined(__aarch64__)
#include <arm_neon.h>

#define WIDTH 16
#include "../loops/vector.h"

INLINE Bytes load_rows(Row a, UNUSED Row b, UNUSED Row c, UNUSED Row d) { return vld1q_u8(a); }

INLINE void zip(Bytes a, Bytes b, Bytes zipped[2]) {
    zipped[0] = vzip1q_u8(a, b);
    zipped[1] = vzip2q_u8(a, b);
}

INLINE Bytes lookup(const void *table, Bytes index) {
    return vqtbl1q_u8(vld1q_u8(table), index & 0x8F);
}

INLINE Bytes min_bytes(Bytes a, Bytes b) { return vminq_u8(a, b); }

INLINE Bytes max_bytes(Bytes a, Bytes b) { return vmaxq_u8(a, b); }

INLINE Bytes choose_bytes(Bytes flags, Bytes yes, Bytes no) { return vbslq_u8(flags, yes, no); }

INLINE Bytes if_equal(Bytes a, Bytes b, Bytes yes, Bytes no) {
    return choose_bytes(vceqq_u8(a, b), yes, no);
}

INLINE Words widen(const void *from) { return vmovl_u8(vld1_u8(from)); }

INLINE Words bit_at(Words index) { return splat(1) << index; }

INLINE uint64_t flag_bits(Bytes flags) {
    Bytes bits =
        (Bytes)(flags > 127) & (Bytes){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8;
}

#include "../loops/engine.h"
const Engine neon_engine = ENGINE("neon");
#endif
