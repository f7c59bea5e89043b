// Rates rows of card ids: a player's own cards, then the board.
#pragma once

#include "checks.h"
#include "rules.h"

#define NARROW(type)                                                                               \
    for (size_t i = 0; i < count; i++)                                                             \
    ids[i] = ((const type *)wide)[i] < 255 ? ((const type *)wide)[i] : 255

static void narrow_ids(const void *wide, size_t size, size_t count, CardId *restrict ids) {
    if (size == 2)
        NARROW(uint16_t);
    else if (size == 4)
        NARROW(uint32_t);
    else
        NARROW(uint64_t);
}

// `non_omaha_high` is a constant where this is inlined, so that the other games' code drops out.
INLINE size_t rate_shaped(const Rules *rules, Shape shape, bool non_omaha_high, const CardId *rows,
                          size_t count, int16_t *ratings) {
    int size = cards_in_round(shape);
    const CardId *end = rows + count * size;
    uint8_t spare[ROWS_SIZE(MAX_OWN + MAX_BOARD)];
    for (size_t done = 0; done < count; done += WIDTH) {
        Bytes cards[DECK_SIZE], excess = {0};
        transpose(padded(rows + done * size, end, ROWS_SIZE(size), spare), size, cards);
        UNROLL for (int i = 0; i < size; i++) {
            Bytes in_range = min_bytes(cards[i], (Bytes){0} + (DECK_SIZE - 1));
            excess |= cards[i] ^ in_range;
            cards[i] = in_range;
        }

        Words rated[2];
        for (int half = 0; half < 2; half++) {
            Words ids[MAX_OWN + MAX_BOARD];
            UNROLL for (int i = 0; i < size; i++) ids[i] = half_of(&cards[i], half);
            const Words *board = ids + shape.own;
            rated[half] = signed_rating(
                non_omaha_high
                    ? unsigned_rating(rules, strength(rules, shape, ids, board))
                    : any_unsigned_rating(rules, any_strength(rules, shape, ids, board)));
        }

        // The padding past the last row repeats a card, so it ends the loop like any bad row.
        int good = first_set(excess | bad_cards(rules, shape, cards));
        if (good < WIDTH) {
            memcpy(ratings + done, rated, good * sizeof(int16_t));
            return done + good;
        }
        memcpy(ratings + done, rated, sizeof rated);
    }
    return count;
}

static size_t rate_rows(const Rules *shared_rules, const CardId *rows, size_t count,
                        int16_t *ratings) {
    const Rules rules = *shared_rules; // a copy, which the compiler knows that no store changes
    Shape shape = rules.shape;
    bool non_omaha_high = !shape.exactly_two && !rules.low;
    if (non_omaha_high && cards_in_round(shape) == 5)
        return rate_shaped(&rules, (Shape){5, 0, 1, false}, true, rows, count, ratings);
    if (non_omaha_high && cards_in_round(shape) == 7)
        return rate_shaped(&rules, (Shape){7, 0, 1, false}, true, rows, count, ratings);
    return rate_shaped(&rules, shape, false, rows, count, ratings);
}
