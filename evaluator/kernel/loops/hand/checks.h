// Finds cards that come twice, in columns: a vector for each card of a round.
#pragma once

#include "../vector.h"

// Two cards are the same if their XOR is zero. This lowers `least` to the least XOR of a card in
// `these` with a card in `those`, so one comparison at the end tests every pair.
INLINE Bytes least_difference(Bytes least, const Bytes *these, int count, const Bytes *those,
                              int others) {
    UNROLL for (int i = 0; i < count; i++) {
        int stop = these == those ? i : others;
        UNROLL for (int j = 0; j < stop; j++) least = min_bytes(least, these[i] ^ those[j]);
    }
    return least;
}

// Flags the rounds in which a card is outside the deck, or comes twice in one player's hand and the
// board.
INLINE Bytes bad_cards(const Rules *rules, Shape shape, const Bytes *cards) {
    const Bytes *board = cards + shape.players * shape.own;
    Bytes lowest = ~(Bytes){0};
    Bytes least = least_difference(lowest, board, shape.board, board, shape.board);
    for (const Bytes *own = cards; own < board; own += shape.own) {
        least = least_difference(least, own, shape.own, own, shape.own);
        least = least_difference(least, own, shape.own, board, shape.board);
    }
    if (rules->first_card)
        for (int i = 0; i < cards_in_round(shape); i++)
            lowest = min_bytes(lowest, cards[i]);
    return (Bytes)(least == 0) | (Bytes)(lowest < (uint8_t)rules->first_card);
}

// Flags the rounds in which two players hold the same card.
INLINE Bytes shared_cards(Shape shape, const Bytes *cards) {
    Bytes least = ~(Bytes){0};
    for (int held = shape.own; held < shape.players * shape.own; held += shape.own)
        least = least_difference(least, cards + held, shape.own, cards, held);
    return (Bytes)(least == 0);
}
