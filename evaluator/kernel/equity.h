// The types for counting and sampling deals.
#pragma once

#include "cards.h"

typedef struct {
    CardId cards[MAX_BOARD];
    uint8_t unused;
    uint16_t weight; // how many real boards this one stands for
} Board;

// Needs room for every draw from `deck`, and returns the number of boards.
size_t list_boards(Mask known, Mask deck, int draws, const uint8_t twin[4], Board *boards);

// A player has one of the holdings, and `unknown` more cards from the pool.
typedef struct {
    const Mask *holdings;
    const double *weights;
    size_t count;
    int unknown;
    Mask pool;
} Seat;

typedef struct {
    Rules rules;
    Mask board, deck; // the known board, and the cards that are nobody's yet
    Seat seats[MAX_PLAYERS];
} Spot;

// The weight of the deals that give each player each outcome.
typedef double Outcomes[MAX_PLAYERS][MAX_OUTCOMES];

// For each two cards, in either order, what they took of the pots and the weight of their deals.
typedef double ByHand[DECK_SIZE][DECK_SIZE][2];

INLINE void add_takings(ByHand by_hand, CardId first, CardId second, double pots, double deals) {
    by_hand[first][second][0] += pots;
    by_hand[first][second][1] += deals;
}

// How a sample draws from ranges: see draws.h.
typedef enum { FAIR, STEERED, FAIR_IF_QUICK } Method;

// Spots that differ in the cards of their first `players` seats, and in their boards.
typedef struct {
    const CardId *cards; // of each row: the hands, then five of the board or 255 for none
    size_t count;
    int players;
    unsigned streets;                       // bit n is set to take the rows with n board cards
    unsigned long long trials, seed, first; // no trials if exact; `first` numbers the first row
    const double *divisors;                 // of the pot, for each outcome
    double *shares;
} Rows;
