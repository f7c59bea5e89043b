// Exact equity of known hands before the flop, on a few merged boards in place of all.
//
// When every hand is known, a board matters only by its ranks, and by which of them are in a
// suit that gives somebody a flush. So each set of ranks gives one plain board, and one for each
// way to put enough of its ranks in a suit. If only spades can make a flush, and need three:
//
//     A 9 9 4 2    As 9s 9 4s 2    As 9s 9 4 2s    ...    As 9s 9 4s 2s    plain: all the rest
//
// Boards grow rank by rank, as the bytes of a word, so that sets of ranks share their first cards:
//
//     weight | card 4 | card 3 | card 2 | card 1 | card 0     each card is rrrr ss, as in an id
//
// The suit bits start as the flush suit's neighbour, so flipping the last bit makes a card suited.
#include "../../kernel.h"

// Stands for `weight` real boards, whose `suited` cards of the flush suit have these ranks.
typedef struct {
    uint64_t cards;
    int suited, weight;
} Partial;

typedef struct {
    Partial partials[4][32];
    int counts[4];
} Flushes;

enum { BOARDS_AT_ONCE = 2048 }; // they stay in the cache until they are scored

typedef struct {
    const Engine *engine;
    const Spot *spot;
    double (*outcomes)[MAX_OUTCOMES];
    int flush_needs[4]; // the fewest cards of each suit on the board that give anybody a flush
    size_t count;
    Board boards[BOARDS_AT_ONCE];
} Merging;

// [n][k]: the ways to choose k cards of n.
static const uint8_t WAYS[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

static void score_boards(Merging *merging) {
    merging->engine->enumerate(merging->spot, merging->boards, merging->count, merging->outcomes);
    merging->count = 0;
}

INLINE void add_board(Merging *merging, uint64_t cards, int weight) {
    uint64_t board = cards | (uint64_t)weight << 8 * offsetof(Board, weight);
    memcpy(&merging->boards[merging->count++], &board, sizeof board);
    if (RARELY(merging->count == BOARDS_AT_ONCE))
        score_boards(merging);
}

// Adds one or more cards of one rank, from `first_rank` up, to `weight` boards of `size` cards.
static void merge_ranks(Merging *merging, const Flushes *flushes, uint64_t ranks, int weight,
                        int size, int first_rank) {
    for (int rank = first_rank; rank < 13; rank++) {
        Mask in_deck =
            merging->spot->deck >> rank & 0x0001000100010001; // a bit in each suit's lane
        int available = in_deck * 0x0001000100010001 >> 48;   // the top lane sums the four
        uint64_t added = 0;
        for (int copies = 1; copies <= available && size + copies <= 5; copies++) {
            added |= (uint64_t)(4 * rank) << 8 * (size + copies - 1);
            int left = 5 - size - copies, all = weight * WAYS[available][copies], plain = all;
            Flushes next;
            for (int suit = 0; suit < 4; suit++) {
                // Of the new cards, none or the first is in this suit, and the others are not.
                int in_suit = in_deck >> 16 * suit & 1, count = 0;
                for (int i = 0; i < flushes->counts[suit]; i++)
                    for (int suited = 0; suited <= in_suit; suited++) {
                        Partial old = flushes->partials[suit][i];
                        Partial grown = {(old.cards | added) ^ (uint64_t)suited << 8 * size,
                                         old.suited + suited,
                                         old.weight * WAYS[available - in_suit][copies - suited]};
                        if (!grown.weight || grown.suited + left < merging->flush_needs[suit])
                            continue; // it cannot be dealt, or can no longer make a flush
                        if (left) {
                            next.partials[suit][count++] = grown;
                        } else {
                            add_board(merging, grown.cards, grown.weight);
                            plain -= grown.weight;
                        }
                    }
                next.counts[suit] = count;
            }
            if (left)
                merge_ranks(merging, &next, ranks | added, all, size + copies, rank + 1);
            else if (plain) // the suits c, d, h, s, c make no flush
                add_board(merging, ranks | added | 0x0003020100, plain);
        }
    }
}

static int flush_needs(const Spot *spot, int suit) {
    int most = 0;
    for (int p = 0; p < spot->rules.shape.players; p++) {
        int held = count_ones(suit_lane(spot->seats[p].holdings[0], suit));
        most = held > most ? held : most;
    }
    return !spot->rules.shape.exactly_two ? 5 - most : most >= 2 ? 3 : MAX_BOARD + 1;
}

static bool are_alike(const Spot *spot, int suit, int other) {
    bool alike = suit_lane(spot->deck, suit) == suit_lane(spot->deck, other);
    for (int p = 0; p < spot->rules.shape.players; p++)
        alike &= suit_lane(spot->seats[p].holdings[0], suit) ==
                 suit_lane(spot->seats[p].holdings[0], other);
    return alike;
}

bool count_at_once(const Engine *engine, const Spot *spot, Outcomes outcomes) {
    if (spot->rules.shape.board - count_ones(spot->board) <= 2)
        return engine->enumerate(spot, NULL, 0, outcomes);
    Merging merging = {.engine = engine, .spot = spot, .outcomes = outcomes};
    Flushes flushes;
    for (int suit = 0; suit < 4; suit++) {
        merging.flush_needs[suit] = flush_needs(spot, suit);
        flushes.partials[suit][0] = (Partial){0x0101010101 * (suit ^ 1), 0, 0};
        int first = 0; // of the suits like this one, whose flushes stand for them all
        while (!are_alike(spot, suit, first))
            first++;
        flushes.counts[suit] = first == suit;
        flushes.partials[first][0].weight++;
    }
    merge_ranks(&merging, &flushes, 0, 1, 0, 0);
    score_boards(&merging);
    return true;
}
