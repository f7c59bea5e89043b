// LANES boards side by side, and how holdings fare on them.
#pragma once

#include <stdlib.h>

enum { BLOCKED = 0 }; // the grade of a holding that needs a card of the board

typedef struct {
    Words cards[MAX_BOARD];
    Words weights; // zero past the last board
} Boards;

INLINE Boards load_boards(const Board *from, size_t left) {
    Bytes columns[16];
    uint8_t spare[ROWS_SIZE(sizeof(Board))];
    const uint8_t *end = (const uint8_t *)(from + left);
    transpose(padded((const uint8_t *)from, end, sizeof spare, spare), sizeof(Board), columns);
    Boards boards;
    UNROLL for (int i = 0; i < MAX_BOARD; i++) boards.cards[i] = half_of(&columns[i], 0);
    const Bytes *weight = columns + offsetof(Board, weight);
    boards.weights = half_of(weight, 0) | half_of(weight + 1, 0) << 8;
    return boards;
}

INLINE void grade_shaped(const Spot *spot, Shape shape, bool common, const Boards *boards,
                         const Mask *holdings, size_t count, Words *restrict grades) {
    const Rules *rules = &spot->rules;
    for (size_t h = 0; h < count; h++) {
        Words own[MAX_OWN];
        Flags blocked = {0};
        Mask rest = holdings[h];
        UNROLL for (int i = 0; i < shape.own; i++) {
            own[i] = splat(lowest_card(rest));
            // A known card is on no real board, though a merged board may borrow it.
            if (rest & -rest & spot->deck)
                UNROLL for (int j = 0; j < shape.board; j++) {
                    blocked |= equal(own[i], boards->cards[j]);
                }
            rest &= rest - 1;
        }
        Strength hand = common ? strength(rules, shape, own, boards->cards)
                               : any_strength(rules, shape, own, boards->cards);
        grades[h] = grade_of(rules, hand) & ~blocked;
    }
}

static void grade_holdings(const Spot *spot, const Boards *boards, const Mask *holdings,
                           size_t count, Words *restrict grades) {
    Shape shape = spot->rules.shape;
    if (shape.own == 2 && shape.board == 5 && !shape.exactly_two)
        grade_shaped(spot, (Shape){2, 5, 1, false}, true, boards, holdings, count, grades);
    else
        grade_shaped(spot, shape, false, boards, holdings, count, grades);
}

static Words *allocate_grades(size_t count) { return aligned_alloc(64, (count + 1) * 64); }
