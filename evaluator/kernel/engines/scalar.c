// The primitives of loops/vector.h for any CPU: a "vector" here is one 16-bit word.
#include "../kernel.h"

#define WIDTH 2
#include "../loops/vector.h"

INLINE Bytes lookup(const void *table, Bytes index) {
    const uint8_t *entries = table;
    return (Bytes){index[0] < 128 ? entries[index[0] & 15] : 0,
                   index[1] < 128 ? entries[index[1] & 15] : 0};
}

INLINE Bytes smaller(Bytes a, Bytes b) {
    return (Bytes){a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1]};
}

INLINE Bytes larger(Bytes a, Bytes b) { return a ^ b ^ smaller(a, b); }

INLINE Words widen(const void *from) { return splat(*(const uint8_t *)from); }

INLINE Words bit_at(Words index) { return splat(1 << index[0]); }

INLINE uint64_t flag_bits(Bytes flags) { return flags[0] >> 7 | flags[1] >> 7 << 1; }

#include "../loops/engine.h"
const Engine scalar_engine = ENGINE("scalar");

int16_t rate_hand(const Rules *rules, int own, int board, const CardId *cards) {
    Words ids[MAX_OWN + MAX_BOARD];
    for (int i = 0; i < own + board; i++)
        ids[i] = splat(cards[i]);
    Shape shape = {own, board, 1, rules->shape.exactly_two};
    return rating_of(rules, any_strength(rules, shape, ids, ids + own))[0];
}
