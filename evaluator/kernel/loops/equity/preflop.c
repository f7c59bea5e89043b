// Exact equity of known hands before the flop. Boards that must give the same result are merged
// into one weighted board, which leaves a small fraction of them to score.
//
// When every hand is known, a board matters only by its ranks, and by which of its cards are in a
// suit that gives somebody a flush. So each set of five ranks needs one "flush board" for each way
// to put enough of its cards in one suit, and one board without a flush that stands for all the
// rest. If only spades can make a flush, and three are needed, the ranks A 9 9 4 2 give:
//
//     As 9s 9 4s 2     As 9s 9 4 2s     ...     As 9s 9 4s 2s     and     A 9 9 4 2
//
// Boards are built up rank by rank, so that sets of ranks share the work on their first cards.
// While it is being built, a board is a word with the same bytes as a Board:
//
//     weight | card 4 | card 3 | card 2 | card 1 | card 0       each card is 4 * rank + suit
//
// In a flush board, the suit of every card starts as the flush suit with its lowest bit flipped.
// That suit stands for "any other suit", and flipping the bit back puts a card in the flush suit.
#include "../../kernel.h"

// Added to five ranks, the suits c, d, h, s, c make a board on which nobody has a flush.
static const uint64_t NO_FLUSH_SUITS = 0x0003020100;
static const uint64_t ONE_IN_EACH_CARD = 0x0101010101;
static const Mask ONE_IN_EACH_SUIT = 0x0001000100010001;

// BINOMIAL[n][k] is the number of ways to choose k cards out of n.
static const uint8_t BINOMIAL[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

// The first cards of a flush board.
typedef struct {
    uint64_t cards;
    int suited; // how many of them are in the flush suit
    int weight; // how many sets of real cards they stand for
} FlushBoard;

// For one set of ranks, the flush boards of each suit that may yet make a flush.
typedef struct {
    FlushBoard boards[4][32];
    int counts[4];
} FlushBoards;

enum { BOARDS_PER_BATCH = 2048 }; // few enough to stay in the CPU's cache until they are scored

typedef struct {
    const Engine *engine;
    const Spot *spot;
    double (*outcomes)[MAX_OUTCOMES];
    int needed_for_flush[4]; // by suit, the fewest board cards that give somebody a flush
    size_t count;
    Board batch[BOARDS_PER_BATCH];
} Preflop;

static void score_batch(Preflop *preflop) {
    preflop->engine->enumerate(preflop->spot, preflop->batch, preflop->count, preflop->outcomes,
                               NULL);
    preflop->count = 0;
}

INLINE void add_board(Preflop *preflop, uint64_t cards, int weight) {
    uint64_t board = cards | ((uint64_t)weight << (8 * offsetof(Board, weight)));
    memcpy(&preflop->batch[preflop->count++], &board, sizeof board);
    if (RARELY(preflop->count == BOARDS_PER_BATCH))
        score_batch(preflop);
}

// One or more cards of a single rank, to be added to boards.
typedef struct {
    int position;   // of the first of them in the board
    int copies;     // how many they are
    uint64_t cards; // their ranks, already shifted to their positions
    Mask in_deck;   // the lowest bit of a suit's row is set if the deck has the rank in that suit
    int available;  // how many cards of the rank the deck has
} NewCards;

// Adds the new cards to one suit's flush boards. Boards that this completes go into the batch, and
// the function returns their total weight. Incomplete boards go into `next`.
INLINE int extend_flush_boards(Preflop *preflop, const FlushBoards *flushes, int suit,
                               NewCards added, FlushBoards *next) {
    int still_to_come = MAX_BOARD - added.position - added.copies;
    int available_in_suit = (added.in_deck >> (16 * suit)) & 1;
    int available_in_others = added.available - available_in_suit;
    int completed_weight = 0;
    int count = 0;
    for (int i = 0; i < flushes->counts[suit]; i++) {
        // Either none of the new cards is in the flush suit, or the first of them is.
        for (int suited = 0; suited <= available_in_suit; suited++) {
            FlushBoard board = flushes->boards[suit][i];
            board.cards |= added.cards;
            board.cards ^= (uint64_t)suited << (8 * added.position);
            board.suited += suited;
            board.weight *= BINOMIAL[available_in_others][added.copies - suited];

            bool can_make_flush = board.suited + still_to_come >= preflop->needed_for_flush[suit];
            if (board.weight == 0 || !can_make_flush)
                continue;
            if (still_to_come > 0) {
                next->boards[suit][count++] = board;
            } else {
                add_board(preflop, board.cards, board.weight);
                completed_weight += board.weight;
            }
        }
    }
    next->counts[suit] = count;
    return completed_weight;
}

// Completes, in every way, a board that has `size` cards, with ranks from `first_rank` up. Its
// `ranks` so far can be dealt in `weight` ways, and `flushes` has those that may lead to a flush.
static void add_ranks(Preflop *preflop, const FlushBoards *flushes, uint64_t ranks, int weight,
                      int size, int first_rank) {
    for (int rank = first_rank; rank < 13; rank++) {
        NewCards added = {.position = size};
        added.in_deck = (preflop->spot->deck >> rank) & ONE_IN_EACH_SUIT;
        added.available = (added.in_deck * ONE_IN_EACH_SUIT) >> 48; // the top lane sums all four

        for (int copies = 1; copies <= added.available && size + copies <= MAX_BOARD; copies++) {
            added.copies = copies;
            added.cards |= (uint64_t)(4 * rank) << (8 * (size + copies - 1));
            uint64_t new_ranks = ranks | added.cards;
            int new_weight = weight * BINOMIAL[added.available][copies];

            FlushBoards next;
            int flush_weight = 0;
            for (int suit = 0; suit < 4; suit++)
                flush_weight += extend_flush_boards(preflop, flushes, suit, added, &next);

            if (size + copies < MAX_BOARD)
                add_ranks(preflop, &next, new_ranks, new_weight, size + copies, rank + 1);
            else if (new_weight > flush_weight)
                add_board(preflop, new_ranks | NO_FLUSH_SUITS, new_weight - flush_weight);
        }
    }
}

static int board_cards_needed_for_flush(const Spot *spot, int suit) {
    int most_held = 0;
    for (int player = 0; player < spot->rules.shape.players; player++) {
        int held = count_ones(suit_row(spot->ranges[player].combos[0], suit));
        if (held > most_held)
            most_held = held;
    }
    if (!spot->rules.shape.exactly_two)
        return 5 - most_held;
    // An Omaha flush is two cards of the hand and three of the board. Otherwise no board is enough.
    return most_held >= 2 ? 3 : MAX_BOARD + 1;
}

// Whether swapping the two suits leaves the deck and every hand unchanged.
static bool are_isomorphic(const Spot *spot, int suit, int other) {
    for (int player = 0; player < spot->rules.shape.players; player++) {
        Mask hand = spot->ranges[player].combos[0];
        if (suit_row(hand, suit) != suit_row(hand, other))
            return false;
    }
    return suit_row(spot->deck, suit) == suit_row(spot->deck, other);
}

// Starts one empty flush board for each group of isomorphic suits, weighted by the group's size.
static void start_flush_boards(const Spot *spot, FlushBoards *flushes) {
    for (int suit = 0; suit < 4; suit++) {
        int lowest = 0;
        while (!are_isomorphic(spot, suit, lowest))
            lowest++;
        if (lowest == suit) {
            uint64_t other_suits = ONE_IN_EACH_CARD * (suit ^ 1);
            flushes->boards[suit][0] = (FlushBoard){.cards = other_suits, .weight = 1};
            flushes->counts[suit] = 1;
        } else {
            flushes->boards[lowest][0].weight++;
            flushes->counts[suit] = 0;
        }
    }
}

bool count_small_spot(const Engine *engine, const Spot *spot, Outcomes outcomes) {
    int draws = spot->rules.shape.board - count_ones(spot->board);
    if (draws <= 2)
        return engine->enumerate(spot, NULL, 0, outcomes, NULL);

    Preflop preflop = {.engine = engine, .spot = spot, .outcomes = outcomes};
    for (int suit = 0; suit < 4; suit++)
        preflop.needed_for_flush[suit] = board_cards_needed_for_flush(spot, suit);
    FlushBoards flushes;
    start_flush_boards(spot, &flushes);
    add_ranks(&preflop, &flushes, 0, 1, 0, 0);
    score_batch(&preflop);
    return true;
}
