// Finds cards that come twice, in columns: a vector for each card of a round.
#pragma once

#include "../vector.h"

// Two cards are the same if their XOR is zero. The next two functions lower `least` to the least
// XOR of any pair that they try, so one comparison at the end tests every pair.

// Tries each of `these` cards with each of `those`.
INLINE Bytes least_xor_between(Bytes least, const Bytes *these, int these_count, const Bytes *those,
                               int those_count) {
    UNROLL for (int i = 0; i < these_count; i++) {
        UNROLL for (int j = 0; j < those_count; j++) least = min_bytes(least, these[i] ^ those[j]);
    }
    return least;
}

// Tries each of the cards with those before it.
INLINE Bytes least_xor_within(Bytes least, const Bytes *cards, int count) {
    UNROLL for (int i = 0; i < count; i++) {
        UNROLL for (int j = 0; j < i; j++) least = min_bytes(least, cards[i] ^ cards[j]);
    }
    return least;
}

// Flags the rounds in which a card is outside the deck, or comes twice in one player's hand and the
// board.
INLINE Bytes bad_cards(const Rules *rules, Shape shape, const Bytes *cards) {
    const Bytes *board = cards + shape.players * shape.own;
    Bytes least = least_xor_within(splat_byte(UINT8_MAX), board, shape.board);
    for (const Bytes *own = cards; own < board; own += shape.own) {
        least = least_xor_within(least, own, shape.own);
        least = least_xor_between(least, own, shape.own, board, shape.board);
    }
    Bytes lowest_id = splat_byte(UINT8_MAX);
    if (rules->first_card)
        for (int i = 0; i < cards_in_round(shape); i++)
            lowest_id = min_bytes(lowest_id, cards[i]);
    return (Bytes)(least == 0) | (Bytes)(lowest_id < (uint8_t)rules->first_card);
}

// Flags the rounds in which two players hold the same card.
INLINE Bytes shared_cards(Shape shape, const Bytes *cards) {
    Bytes least = splat_byte(UINT8_MAX);
    for (int held = shape.own; held < shape.players * shape.own; held += shape.own)
        least = least_xor_between(least, cards + held, shape.own, cards, held);
    return (Bytes)(least == 0);
}
