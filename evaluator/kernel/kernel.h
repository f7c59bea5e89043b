// What the kernel offers. It holds inner loops only: the rules arrive as parameters, and
// whatever it does not understand it hands back, for Python to read or to word an error.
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

static const Shape DUEL = {.own = 5, .players = 2}; // the main job

INLINE bool is_duel(Shape shape) { return !memcmp(&shape, &DUEL, sizeof DUEL); }
INLINE int cards_in_round(Shape shape) { return shape.own * shape.players + shape.board; }

typedef struct {
    uint16_t tier[CATEGORIES]; // by category: the top three bits of a strength
    uint16_t scale[8];         // by tier: what one step of the made ranks adds to a rating
    uint16_t wheel, wheel_top; // rank masks; zero where the ace is high only
    uint16_t first_card;       // the lowest id in the deck
    uint8_t low;               // what the weakest hand wins under, if it does
    uint8_t qualifying;        // unless zero, the pot is split: the ranks of a low, from the ace up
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

// ---- Files

// Card c of round r is cards[c * stride + r], so a vector holds one card of many rounds.
typedef struct {
    CardId *cards;
    size_t stride, count;
} Rounds;

enum { LONGEST_LINE = 1024, LONGEST_EVEN_LINE = 192, MAX_FIELDS = 126 }; // that the kernel takes

typedef struct {
    const uint8_t *start;
    ptrdiff_t length;
} Text;

// Which card of a line is whose: the Layout of batch/syntax/layout.py.
typedef struct {
    uint8_t order[DECK_SIZE];  // for each card of a line, its place in the round
    unsigned long long edges;  // bit n is set if a hand or a column may end after n cards
    uint8_t field_count;       // zero unless lines are cut into fields, which count from 1
    uint8_t delimiter;         // a space stands for any run of blanks
    uint8_t fields[DECK_SIZE]; // the field that each card must be in
    uint8_t ignored[16];       // a bit for each field that is not cards
} Layout;

// A line that was read as a round. Any line that differs from it only in its cards is one too.
typedef struct {
    int length, fixed_count;
    uint8_t card_columns[DECK_SIZE];
    uint8_t fixed_columns[LONGEST_EVEN_LINE], fixed_bytes[LONGEST_EVEN_LINE];
} Template;

// What one call of the reader is told, and what it finds.
typedef struct {
    Rules rules;
    Layout layout;
    // Python words a note on the first line of each kind. Until then, such a line is declined.
    int takes_rounds, counts_skipped, counts_bad, counts_shared, strict;
    Text header;    // a line that is known to change nothing
    Text telltales; // how the names of card columns start, in three bytes each

    Rounds rounds;
    int64_t *numbers; // unless null, gets each round's line number
    long long line;   // the number of the last line taken
    long long skipped, bad, shared, even_lines;
    Template template;
} Reader;

typedef struct {
    long long file, start, stop;
} Stretch;

typedef struct {
    int breakdown; // whether `places` is wanted
    int64_t rounds, outcomes[MAX_PLAYERS][MAX_OUTCOMES], places[MAX_PLAYERS][CATEGORIES];
} Totals;

typedef enum { BLANK, TITLE, DECLINED } Cardless;

Cardless kind_of_cardless(const Reader *reader, Text line);
// Reads "As Ks", "AsKs" or "As, 10s". Returns the number of cards, or -1 for anything else.
int read_cards(const uint8_t *text, size_t length, CardId *cards, int room);
// Writes three bytes a card.
void deal_rounds(const Rules *rules, uint64_t seed, uint64_t first, size_t rounds, uint8_t *text);

// ---- Equity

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

// ---- Engines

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
    // These two return false if memory ran out. With no `boards`, they draw up to two cards.
    bool (*enumerate)(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes);
    // Unless null, `by_hand` is for the first seat here, and for each seat below.
    bool (*sweep)(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes,
                  ByHand by_hand);
    // Sums each trial's weight, and its square. Returns false if it was not quick.
    bool (*sample)(const Spot *spot, uint64_t seed, uint64_t stream, size_t trials, Method method,
                   Outcomes outcomes, Outcomes squares, ByHand *by_hand);
} Engine;

extern const Engine avx512_engine, avx2_engine, neon_engine, scalar_engine;

// The engines that this CPU can run, fastest first. Returns how many.
int find_engines(const Engine *engines[4]);
// Like `engine->read`, and returns the bytes taken. Given `totals`, it keeps no rounds, and scores
// each block's while they are still in the cache.
int64_t read_stretch(const Engine *engine, Reader *reader, Stretch stretch, Totals *totals);
// The rating of one hand, already checked: its own cards, then the board.
int16_t rate_hand(const Rules *rules, int own, int board, const CardId *cards);
// For up to two board cards to come, or for all five if every hand is known.
bool count_at_once(const Engine *engine, const Spot *spot, Outcomes outcomes);
// The seats of the `common` spot follow those of each row. Returns false if memory ran out.
bool share_rows(const Engine *engine, const Spot *common, const Rows *rows);
