// What the kernel offers. It holds inner loops only: the rules arrive as parameters, and
// whatever it does not understand it hands back, for Python to read or to word an error.
#pragma once

#include <stddef.h>

#include "platform.h"

enum { DECK_SIZE = 52, MAX_OWN = 7, MAX_BOARD = 5, MAX_PLAYERS = 23 };
enum { LONGEST_LINE = 4096 }; // that the kernel takes
enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH };
enum { CATEGORIES = 9 };

typedef uint8_t CardId; // 4 * rank + suit
typedef uint64_t Mask;  // four 16-bit suit lanes, a bit per rank

INLINE Mask card_mask(CardId card) { return (Mask)1 << (16 * (card & 3) + (card >> 2)); }

INLINE CardId lowest_card(Mask cards) {
    int bit = lowest_bit(cards);
    return 4 * (bit & 15) + (bit >> 4);
}

// How many cards lie where. Hot loops are compiled once more for each common shape.
typedef struct {
    uint8_t own, board, players;
    bool exactly_two;
} Shape;

static const Shape DUEL = {.own = 5, .players = 2}; // the main job

INLINE bool is_duel(Shape shape) { return !memcmp(&shape, &DUEL, sizeof DUEL); }
INLINE int cards_in_round(Shape shape) { return shape.own * shape.players + shape.board; }

typedef struct {
    uint16_t tier[CATEGORIES]; // by category: the top three bits of a strength
    uint16_t scale[8];         // by tier: what one step of the made ranks adds to a rating
    uint16_t wheel, wheel_top; // rank masks; zero where the ace is high only
    uint16_t first_card;       // the lowest id in the deck
    Shape shape;
} Rules;

INLINE bool can_deal(const Rules *rules) {
    Shape s = rules->shape;
    return s.own <= MAX_OWN && s.board <= MAX_BOARD && s.own + s.board >= 5 && s.players >= 1 &&
           s.players <= MAX_PLAYERS && cards_in_round(s) + rules->first_card <= DECK_SIZE;
}

// ---- Files

// Card c of round r is cards[c * stride + r], so a vector holds one card of many rounds.
typedef struct {
    CardId *cards;
    size_t stride, count;
} Rounds;

// What one call of the reader is told, and what it finds.
typedef struct {
    Rules rules;
    int counts_shared; // if not, a round in which two players hold one card is declined
    Rounds rounds;
    int64_t *numbers; // unless null, gets each round's line number
    int64_t line;     // the number of the last line taken
    int64_t shared, even_lines;
} Reader;

typedef struct {
    int64_t wins[MAX_PLAYERS], places[MAX_PLAYERS][CATEGORIES];
} Totals;

typedef struct {
    enum { ROUND, BLANK, DECLINED } kind;
    const uint8_t *next; // the start of the next line
    bool two_byte_cards;
    CardId cards[DECK_SIZE];
    uint16_t columns[DECK_SIZE]; // where each card starts
} Line;

// The text must reach an LF.
void read_line(Shape shape, const uint8_t *text, Line *line);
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
    // Takes whole lines until one is declined or `rounds` is full. Returns where the next starts.
    const uint8_t *(*read)(Reader *reader, const uint8_t *text, const uint8_t *end);
    // Unless null, `ratings` gets a column of `rounds.count` for each player.
    void (*score)(const Rules *rules, Rounds rounds, bool breakdown, Totals *totals,
                  int16_t *ratings);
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

// The engines that this CPU can run, fastest first. Returns how many.
int find_engines(const Engine *engines[4]);
// Like `engine->read`, for the lines of an open file from byte `start` to byte `stop`.
int64_t read_stretch(const Engine *engine, Reader *reader, int file, int64_t start, int64_t stop);
// The rating of one hand, already checked: its own cards, then the board.
int16_t rate_hand(const Rules *rules, int own, int board, const CardId *cards);
