// The loops for any CPU, on the plain primitives of loops/vector.h.
#include "../loops/engine.h"
const Engine scalar_engine = ENGINE("scalar");

// `size` is a constant where this is inlined, so that the loops are unrolled.
INLINE uint16_t rate_high_hand(const Rules *rules, int size, const CardId *cards) {
    Words ids[MAX_OWN];
    for (int i = 0; i < size; i++)
        ids[i] = splat(cards[i]);
    return unsigned_rating(rules, strength(rules, (Shape){.own = size}, ids, NULL))[0];
}

uint16_t rate_hand(const Rules *rules, int own, int board, const CardId *cards) {
    bool plain_high = !rules->shape.exactly_two && !rules->low;
    if (plain_high && own + board == 7)
        return rate_high_hand(rules, 7, cards);
    if (plain_high && own + board == 5)
        return rate_high_hand(rules, 5, cards);

    Words ids[MAX_OWN + MAX_BOARD];
    for (int i = 0; i < own + board; i++)
        ids[i] = splat(cards[i]);
    Shape shape = {own, board, 1, rules->shape.exactly_two};
    return any_unsigned_rating(rules, any_strength(rules, shape, ids, ids + own))[0];
}
