// What the kernel offers. It holds inner loops only: the rules arrive as parameters, and
// whatever it does not understand it hands back, for Python to read or to word an error.
#pragma once

#include "equity.h"
#include "files.h"

typedef struct {
    const char *name;
    // Takes whole lines until one is declined or `rounds` is full. Returns where the next starts.
    const uint8_t *(*read)(Reader *reader, const uint8_t *text, const uint8_t *end);
    // Unless null, `columns` gets three of `rounds.count` for each player: outcomes, ratings and,
    // where the pot is split, the ratings of lows.
    void (*score)(const Rules *rules, Rounds rounds, Totals *totals, int16_t *columns);
    // Integers of 2, 4 or 8 bytes to ids. One that is negative or too large becomes 255.
    void (*narrow)(const void *wide, size_t size, size_t count, CardId *ids);
    // Rates rows until one has a bad or repeated card, and returns how many it rated.
    size_t (*rate)(const Rules *rules, const CardId *rows, size_t count, int16_t *ratings);
    // Counts, by place, the hands whose highest card is `top`.
    void (*census)(const Rules *rules, CardId top, int64_t places[CATEGORIES]);
    // Adds every deal on these boards to `outcomes`. If `boards` is null, it generates them, which
    // it can do for up to two cards to come. Returns false if memory ran out.
    bool (*enumerate)(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes);
    // The same for two wide ranges. Unless it is null, `by_hand` gets the first player's results.
    bool (*sweep)(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes,
                  ByHand by_hand);
    // Sums the weights of random trials by outcome, and their squares. Unless it is null, `by_hand`
    // has a table for each player. Returns false if REJECTION_SAMPLING_IF_QUICK gave up.
    bool (*sample)(const Spot *spot, uint64_t seed, uint64_t stream, size_t trials, Method method,
                   Outcomes sums, Outcomes squares, ByHand *by_hand);
} Engine;

extern const Engine avx512_engine, avx2_engine, neon_engine, scalar_engine;

// The engines that this CPU can run, fastest first. Returns how many.
int find_engines(const Engine *engines[4]);
// Like `engine->read`, and returns the bytes taken. Given `totals`, it keeps no rounds, and scores
// each block's while they are still in the cache.
int64_t read_stretch(const Engine *engine, Reader *reader, Stretch stretch, Totals *totals);
// The rating of one hand, already checked: its own cards, then the board.
int16_t rate_hand(const Rules *rules, int own, int board, const CardId *cards);
// Counts a spot that needs no list of boards: it has at most two board cards to come, or it is
// before the flop and every hand is known. Returns false if memory ran out.
bool count_small_spot(const Engine *engine, const Spot *spot, Outcomes outcomes);
// Fills in `rows->shares`. The players of the `common` spot are every row's opponents. Returns
// false if memory ran out.
bool answer_rows(const Engine *engine, const Spot *common, const SpotRows *rows);
