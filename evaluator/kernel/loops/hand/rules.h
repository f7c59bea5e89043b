// A hand's Strength and rating under any game's rules.
#pragma once

#include "low.h"
#include "omaha.h"
#include "rating.h"

static const Shape HOLDEM = {.own = 2, .board = 5};

INLINE bool is_holdem(Shape shape) {
    return shape.own == 2 && shape.board == 5 && !shape.exactly_two;
}

// The best high hand of any five cards, for a shape that is known when compiling. The board comes
// first, so that a loop over players or holdings counts it only once.
INLINE Strength strength(const Rules *rules, Shape shape, const Words *own, const Words *board) {
    Words ids[7];
    int size = shape.board + shape.own;
    UNROLL for (int i = 0; i < 7; i++) {
        if (i < shape.board)
            ids[i] = board[i];
        else
            ids[i] = i < size ? own[i - shape.board] : splat(0);
    }
    if (size == 5)
        return five_cards(rules, ids);
    return size == 6 ? six_or_seven_cards(rules, ids, 6) : six_or_seven_cards(rules, ids, 7);
}

// The best hand in any game and shape. This is the general version, which is compiled only once.
NOINLINE Strength any_strength(const Rules *rules, Shape shape, const Words *own,
                               const Words *board) {
    if (rules->low)
        return weakest_five(rules, shape, own, board);
    return shape.exactly_two ? omaha_high(rules, shape, own, board)
                             : strength(rules, shape, own, board);
}

// A low hand's rating is minus that of its strength.
INLINE Words any_unsigned_rating(const Rules *rules, Strength hand) {
    return rules->low ? -unsigned_rating(rules, hand) : unsigned_rating(rules, hand);
}
