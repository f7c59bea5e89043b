// What the kernel offers. It holds only inner loops. The rules of a game arrive as parameters, and
// input that the kernel does not understand goes back to Python, which reads it or writes the
// error.
//
//     binding/   the functions that Python calls
//     engines/   a few vector primitives for each instruction set
//     loops/     the loops, written once on those primitives: hand/, file/ and equity/
#pragma once

#include "equity.h"
#include "files.h"

// The loops, compiled for one instruction set.
typedef struct {
    const char *name;
    // Reads whole lines until one is for Python, or `rounds` is full. Returns where the next
    // starts.
    const uint8_t *(*read)(Reader *reader, const uint8_t *text, const uint8_t *end);
    // Adds the rounds to `totals`. Unless it is null, `columns` gets three columns for each player:
    // the outcomes, the ratings and, where the pot is split, the ratings of the lows.
    void (*score)(const Rules *rules, Rounds rounds, Totals *totals, int16_t *columns);
    // Converts integers of 2, 4 or 8 bytes to ids. One that is negative or too large becomes 255.
    void (*narrow)(const void *wide, size_t size, size_t count, CardId *ids);
    // Rates rows until one has a bad or repeated card, and returns how many it rated.
    size_t (*rate)(const Rules *rules, const CardId *rows, size_t count, int16_t *ratings);
    // Counts the hands whose highest card is `top`, by their category's index.
    void (*census)(const Rules *rules, CardId top, int64_t totals[CATEGORIES]);
    // Adds every deal on these boards to `outcomes`. If `boards` is null, it generates them, which
    // it can do for up to two cards to come. Unless it is null, `by_hand` gets the results of the
    // first player's combos. Returns false if memory ran out.
    bool (*enumerate)(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes,
                      ByHand by_hand);
    // The same for two wide ranges.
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
// Like `engine->read`, but it returns the number of bytes read. If the reader has `totals`, it
// scores the rounds while they are still in the cache, and does not keep them.
int64_t read_block(const Engine *engine, Reader *reader, Text block);
// The same for each block of a part of a file.
int64_t read_byte_range(const Engine *engine, Reader *reader, ByteRange range);
// The rating of one hand plus 0x8000. Its own cards come before the board, and have been checked.
uint16_t rate_hand(const Rules *rules, int own, int board, const CardId *cards);
// Counts a spot that needs no list of boards: it has at most two board cards to come, or it is
// before the flop and every hand is known. Returns false if memory ran out.
bool count_small_spot(const Engine *engine, const Spot *spot, Outcomes outcomes);
// Counts a spot whose ranges may still have blocked combos. `known` has each player's known cards.
// Returns false if the spot is large enough to need a plan, or memory ran out.
bool count_if_small(const Engine *engine, Spot *spot, const Mask *known, Outcomes outcomes);
// Fills in `rows->shares`. The players of the `common` spot are every row's opponents. Returns
// false if memory ran out.
bool answer_rows(const Engine *engine, const Spot *common, const SpotRows *rows);
