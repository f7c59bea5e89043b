// Cards, and the rules of a game as Python passes them in.
#pragma once

#include <stddef.h>

#include "platform.h"

enum { DECK_SIZE = 52, MAX_OWN = 7, MAX_BOARD = 5, MAX_PLAYERS = 23 };
enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH };
enum { CATEGORIES = 9 };
enum { DEUCE_SEVEN = 1, ACE_FIVE };

typedef uint8_t CardId; // 4 * rank + suit
typedef uint64_t Mask;  // four 16-bit suit lanes, a bit per rank

static const Mask WHOLE_DECK = 0x1FFF1FFF1FFF1FFF;

INLINE Mask card_mask(CardId card) { return (Mask)1 << (16 * (card & 3) + (card >> 2)); }

INLINE unsigned suit_lane(Mask cards, int suit) { return cards >> 16 * suit & 0xFFFF; }

INLINE CardId lowest_card(Mask cards) {
    int bit = lowest_bit(cards);
    return 4 * (bit & 15) + (bit >> 4);
}

// How many cards lie where. Hot loops are compiled once more for each common shape.
typedef struct {
    uint8_t own, board, players;
    bool exactly_two;
} Shape;

static const Shape TWO_FIVE_CARD_HANDS = {.own = 5, .players = 2}; // the main job

INLINE bool is_two_five_card_hands(Shape shape) {
    return !memcmp(&shape, &TWO_FIVE_CARD_HANDS, sizeof TWO_FIVE_CARD_HANDS);
}
INLINE int cards_in_round(Shape shape) { return shape.own * shape.players + shape.board; }

typedef struct {
    uint16_t category_bits[CATEGORIES]; // by category: the top three bits of a strength
    uint16_t scale[8];                  // by tier: what one step of the made ranks adds to a rating
    uint16_t wheel, wheel_top;          // rank masks; zero where the ace is high only
    uint16_t first_card;                // the lowest id in the deck
    uint8_t low;                        // what the weakest hand wins under, if it does
    uint8_t qualifying; // unless zero, the pot is split: the ranks of a low, from the ace up
    Shape shape;
} Rules;

// How a player fares in a deal, as one number. Of a whole pot, that is how many win it if this
// player is among them, and otherwise zero. A split pot has a digit like that for each half:
//
//     high + (players + 1) * low        where low is players + 1 if no low qualifies
enum { MAX_OUTCOMES = 12 * 13 }; // a split game seats up to 11

INLINE int outcome_count(const Rules *rules) {
    int base = rules->shape.players + 1;
    return rules->qualifying ? base * (base + 1) : base;
}

INLINE bool can_deal(const Rules *rules) {
    Shape s = rules->shape;
    return s.own <= MAX_OWN && s.board <= MAX_BOARD && s.own + s.board >= 5 && s.players >= 1 &&
           s.players <= MAX_PLAYERS && outcome_count(rules) <= MAX_OUTCOMES &&
           cards_in_round(s) + rules->first_card <= DECK_SIZE;
}
