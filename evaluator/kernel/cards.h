// Cards, and the rules of a game as Python passes them in.
#pragma once

#include <stddef.h>

#include "platform.h"

enum { DECK_SIZE = 52, MAX_OWN = 7, MAX_BOARD = 5, MAX_PLAYERS = 23 };
enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH };
enum { CATEGORIES = 9 };
enum { DEUCE_SEVEN = 1, ACE_FIVE }; // the kinds of low game

typedef uint8_t CardId; // 4 * rank + suit
typedef uint64_t Mask;  // a set of cards: four 16-bit suit rows, with a bit for each rank

static const Mask WHOLE_DECK = 0x1FFF1FFF1FFF1FFF;

INLINE Mask card_mask(CardId card) { return (Mask)1 << (16 * (card & 3) + (card >> 2)); }

INLINE unsigned suit_row(Mask cards, int suit) { return cards >> 16 * suit & 0xFFFF; }

INLINE CardId lowest_card(Mask cards) {
    int bit = lowest_bit(cards);
    return 4 * (bit & 15) + (bit >> 4);
}

// How many cards each player and the board hold. A hot loop takes its shape as an argument and is
// inlined once for each common shape, so that the compiler can unroll it.
typedef struct {
    uint8_t own, board, players;
    bool exactly_two; // Omaha's rule: two own cards and three of the board
} Shape;

static const Shape TWO_FIVE_CARD_HANDS = {.own = 5, .players = 2}; // the main job

INLINE bool is_two_five_card_hands(Shape shape) {
    return !memcmp(&shape, &TWO_FIVE_CARD_HANDS, sizeof shape);
}

INLINE int cards_in_round(Shape shape) { return shape.own * shape.players + shape.board; }

typedef struct {
    uint16_t category_bits[CATEGORIES]; // the top three bits of a Strength in each category
    uint16_t scale[8];         // by those bits: what one step of the made ranks adds to a rating
    uint16_t wheel, wheel_top; // the lowest straight's ranks, and its top rank; or zero
    uint16_t first_card;       // the lowest id in the deck
    uint8_t low;               // DEUCE_SEVEN or ACE_FIVE, or zero if the best high hand wins
    uint8_t qualifying;        // unless zero, the pot is split, and a low may use these ranks
    Shape shape;
} Rules;

// An outcome is a player's result in one round, as rules/pots.py numbers it: zero for a loss, and
// otherwise the number of winners. A split pot has a digit like that for each half:
//
//     high + (players + 1) * low        where low is players + 1 if no low qualifies
enum { LOSS, WIN, TWO_WAY_TIE };
enum { MAX_OUTCOMES = 12 * 13 }; // a split game has up to 11 players

INLINE int outcome_count(const Rules *rules) {
    int base = rules->shape.players + 1;
    return rules->qualifying ? base * (base + 1) : base;
}

// Whether a round fits both the deck and the kernel's arrays.
INLINE bool can_deal(const Rules *rules) {
    Shape shape = rules->shape;
    bool hand_fits =
        shape.own <= MAX_OWN && shape.board <= MAX_BOARD && shape.own + shape.board >= 5;
    bool players_fit = shape.players >= 1 && shape.players <= MAX_PLAYERS;
    return hand_fits && players_fit && outcome_count(rules) <= MAX_OUTCOMES &&
           cards_in_round(shape) + rules->first_card <= DECK_SIZE;
}
