// The types for counting and sampling deals. kernel/equity.py has their Python counterparts.
//
// A combo is one particular set of cards that a player may hold, such as AsKs. A range is a list of
// combos with weights. A deal is a combo for each player and a complete board, with no card used
// twice. The weight of a deal is the product of its combos' weights.
//
// The code is in loops/equity/:
//
//     enumerate.h   counts every deal of any spot, with last_player.h as its innermost loop
//     known.h       the special case in which every hand is known
//     preflop.c     the same before the flop, where most boards can be merged
//     sweep.h       the special case of two wide ranges
//     boards.c      lists the boards for a count, and runouts.h loads them into vectors
//     combos.h      rates combos on a vector of boards
//     sample.h      scores the random deals that dealer.h makes
//     rows.c        counts or samples small spots, which need no plan
//     equal_rows.c  finds the rows that are the same spot
#pragma once

#include <math.h>

#include "cards.h"

typedef struct {
    CardId cards[MAX_BOARD];
    uint8_t padding;
    uint16_t weight; // how many real boards this one stands for
} Board;

// Lists every way to complete the `known` board with `draws` cards of the deck, and returns how
// many boards it wrote. `boards` needs room for all of them. For `isomorphic`, see boards.c.
size_t list_boards(Mask known, Mask deck, int draws, const uint8_t isomorphic[4], Board *boards);

// What one player may hold: one of the combos, and `unknown` more cards from the pool. A known hand
// is a range of one combo. A player with unknown cards has one combo too, of the known cards.
typedef struct {
    const Mask *combos;
    const double *weights; // one for each combo, in rising order
    size_t count;
    int unknown;
    Mask pool;
} Range;

INLINE Range range_of_one(const Mask *combo) {
    static const double WEIGHT = 1;
    return (Range){combo, &WEIGHT, .count = 1};
}

typedef struct {
    Rules rules;
    Mask board; // the board cards that are known
    Mask deck;  // the cards that are not dead, and not known to be in a hand or on the board
    Range ranges[MAX_PLAYERS];
} Spot;

// Whether the player's combo has yet to be dealt. Known cards have already left the deck.
INLINE bool is_dealt_from_range(const Spot *spot, int player) {
    return (spot->ranges[player].combos[0] & spot->deck) != 0;
}

INLINE bool all_hands_known(const Spot *spot) {
    for (int player = 0; player < spot->rules.shape.players; player++)
        if (spot->ranges[player].unknown || is_dealt_from_range(spot, player))
            return false;
    return true;
}

INLINE size_t binomial(int total, int chosen) {
    size_t ways = 1;
    for (int i = 0; i < chosen; i++)
        ways = ways * (total - i) / (i + 1);
    return ways;
}

INLINE Mask without_lowest_card(Mask cards) { return cards & (cards - 1); }
INLINE Mask only_lowest_card(Mask cards) { return cards & -cards; }

// The total weight of the deals that give each player each outcome. cards.h numbers the outcomes.
typedef double Outcomes[MAX_PLAYERS][MAX_OUTCOMES];

// The same sum as in odds/results.py, so that every way to count a spot rounds alike.
INLINE double pot_share(const double *weights, const double *divisors, int outcomes) {
    double pots = 0;
    double deals = 0;
    for (int outcome = 0; outcome < outcomes; outcome++) {
        pots += weights[outcome] / divisors[outcome];
        deals += weights[outcome];
    }
    return deals == 0 ? NAN : pots / deals;
}

// One player's results for each two-card combo, indexed by its cards in either order. The combo's
// pot share is `pots / deals`. Both are sums over deals, and include the deals' weights.
typedef struct {
    double pots, deals;
    double pots_squared, pots_by_deals, deals_squared; // in a sample, for the standard error
} ComboTotals;
typedef ComboTotals ByHand[DECK_SIZE][DECK_SIZE];

// How a sample deals combos from ranges. dealer.h explains the two methods.
typedef enum { REJECTION_SAMPLING, IMPORTANCE_SAMPLING, REJECTION_SAMPLING_IF_QUICK } Method;

// Many spots that differ only in their boards, their dead cards and their first players' hands.
typedef struct {
    const CardId *cards; // each row has the known hands, then five board cards or 255 for none
    const Mask *dead;    // each row's own dead cards, or null if no row has any
    size_t count;
    int players;                  // the number of known hands in a row
    unsigned board_sizes;         // bit n is set to answer the rows that have n board cards
    unsigned long long trials;    // for each row, or zero to count exactly
    unsigned long long seed;      // of the whole sample
    unsigned long long first_row; // each row's number selects its random stream
    const double *divisors;       // for each outcome, the player gets the pot divided by this
    double *shares;               // the result: a pot share for each known hand of each row
} SpotRows;

// Rows of cards, in which each column belongs to a group, such as a player's hand.
typedef struct {
    const CardId *cards; // 255 for none
    size_t count, width;
    const uint8_t *groups;     // the number of each column's group
    const uint8_t *isomorphic; // as for list_boards
} GroupedRows;

// Numbers the different spots, and writes each row's spot and each spot's first row. Returns how
// many there are, or -1 if memory ran out.
int64_t number_spots(const GroupedRows *rows, int64_t *spot_of_row, int64_t *first_rows);
