// What the kernel offers. It holds inner loops only: the rules arrive as parameters, and
// whatever it does not understand it hands back, for Python to read or to word an error.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum { DECK_SIZE = 52, MAX_OWN = 7, MAX_BOARD = 5, MAX_PLAYERS = 23, LINE_LIMIT = 65536 };
enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH };
enum { CATEGORIES = 9 };

typedef uint8_t CardId; // 4 * rank + suit
typedef uint64_t Mask;  // four 16-bit suit lanes, a bit per rank

INLINE Mask card_mask(CardId card) { return (Mask)1 << (16 * (card & 3) + (card >> 2)); }

INLINE CardId lowest_card(Mask cards) {
    int bit = __builtin_ctzll(cards);
    return 4 * (bit & 15) + (bit >> 4);
}

// How many cards lie where. Hot loops are compiled once more for each common shape.
typedef struct {
    uint8_t own, board, players;
    bool exactly_two;
} Shape;

INLINE int cards_in_round(Shape shape) { return shape.own * shape.players + shape.board; }

// Packed by `rules_of` in __init__.py.
typedef struct {
    uint16_t tier[CATEGORIES]; // by category: the top three bits of a strength
    uint16_t scale[8];         // by tier: what one step of the made ranks adds to a rating
    uint16_t wheel, wheel_top; // rank masks; zero where the ace is high only
    uint16_t first_card;       // the lowest id in the deck
    Shape shape;
} Rules;

// ---- Files

typedef struct {
    int64_t lines, rounds, shared;
    int64_t wins[MAX_PLAYERS];
    int64_t places[MAX_PLAYERS][CATEGORIES];
} Totals;

typedef struct {
    Rules rules;
    int allow_shared, breakdown;
    Totals *totals;
    int64_t *each; // unless null, gets a row for each round: its line, then the ratings
} Scan;

typedef struct {
    enum { ROUND, BLANK, DECLINED } kind;
    const uint8_t *next; // the start of the next line
    bool two_byte_cards;
    CardId cards[DECK_SIZE];
    uint16_t columns[DECK_SIZE]; // where each card starts
} Line;

// The text must reach a CR or LF before `end`.
void read_line(Shape shape, const uint8_t *text, const uint8_t *end, Line *line);
// Reads "As Ks" or "AsKs". Returns the number of cards, or -1 for anything else.
int read_cards(const uint8_t *text, size_t length, CardId *cards, int room);
// Writes three bytes a card.
void deal_rounds(const Rules *rules, uint64_t seed, uint64_t first, size_t rounds, uint8_t *text);

// ---- Equity

typedef struct {
    CardId cards[MAX_BOARD];
    uint8_t unused;
    uint16_t weight; // how many real boards this one stands for
} Board;

// Both return the number of boards. This one needs room for every draw from `deck`...
size_t list_boards(Mask known, Mask deck, int draws, const uint8_t twin[4], Board *boards);
// ...and this one for every set of ranks, plain or with three, four or five cards of a suit.
enum { MERGED_BOARDS = 6175 + 4 * (286 * 91 + 715 * 13 + 1287) };
size_t merge_boards(Mask deck, const uint8_t flush_needs[4], Board *boards);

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

// [p][k]: the weight of the deals in which player p is one of k winners; k = 0 for a loss.
typedef double Outcomes[MAX_PLAYERS][MAX_PLAYERS + 1];

// ---- Engines

typedef struct {
    const char *name;
    // Scores whole lines until one is declined, and returns where that one starts.
    const uint8_t *(*scan)(Scan *scan, const uint8_t *text, const uint8_t *end);
    // Integers of 2, 4 or 8 bytes to ids. One that is negative or too large becomes 255.
    void (*narrow)(const void *wide, size_t size, size_t count, CardId *ids);
    // Rates rows until one has a bad or repeated card, and returns how many it rated.
    size_t (*rate)(const Rules *rules, const CardId *rows, size_t count, int16_t *ratings);
    // Counts, by place, the hands whose highest card is `top`.
    void (*census)(const Rules *rules, CardId top, int64_t places[CATEGORIES]);
    // These two return false if memory ran out.
    bool (*enumerate)(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes);
    bool (*sweep)(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes);
    // Sums each trial's weight, and its square.
    void (*sample)(const Spot *spot, uint64_t seed, uint64_t stream, size_t trials, bool steered,
                   Outcomes outcomes, Outcomes squares);
} Engine;

extern const Engine avx512_engine, avx2_engine, neon_engine, scalar_engine;

// The engines that this CPU can run, fastest first, then a null.
void find_engines(const Engine *engines[4]);
// Scans from a line start until a line is declined, cannot be read or may not end by `stop`.
// Returns where that line starts.
int64_t scan_file(const Engine *engine, Scan *scan, int file, int64_t start, int64_t stop);
// The rating of one hand, already checked: its own cards, then the board.
int16_t rate_hand(const Rules *rules, int own, int board, const CardId *cards);
