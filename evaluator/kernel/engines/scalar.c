// The loops for any CPU, on the plain primitives of loops/vector.h.
#include "../loops/engine.h"
const Engine scalar_engine = ENGINE("scalar");

int16_t rate_hand(const Rules *rules, int own, int board, const CardId *cards) {
    Words ids[MAX_OWN + MAX_BOARD];
    for (int i = 0; i < own + board; i++)
        ids[i] = splat(cards[i]);
    Shape shape = {own, board, 1, rules->shape.exactly_two};
    return signed_rating(any_unsigned_rating(rules, any_strength(rules, shape, ids, ids + own)))[0];
}
