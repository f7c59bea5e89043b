// Lists the boards of an exact equity, with one weighted board for each class of equal ones.
#include "../../kernel.h"

INLINE unsigned suit_lane(Mask cards, int suit) { return cards >> 16 * suit & 0xFFFF; }

// ---- Suits that the whole spot treats alike

typedef struct {
    const uint8_t *twin; // for each suit, the nearest lower suit like it, or itself
    Board *next;
} Listing;

// How many boards swapping like suits makes of this one. The one whose like suits have falling
// lanes stands for them all.
INLINE int likenesses(Mask cards, const uint8_t twin[4]) {
    int alike[4], same[4], orders = 1, repeats = 1;
    for (int suit = 0; suit < 4; suit++) {
        alike[suit] = same[suit] = 1;
        if (twin[suit] == suit)
            continue;
        unsigned lane = suit_lane(cards, suit), twin_lane = suit_lane(cards, twin[suit]);
        orders *= alike[suit] = alike[twin[suit]] + 1;
        repeats *= same[suit] = lane == twin_lane ? same[twin[suit]] + 1 : 1;
    }
    return orders / repeats;
}

// The board has its first `size` cards. Suits come in turn, so a twin's lane is already whole.
static void list_draws(Listing *listing, Board board, int size, Mask cards, Mask deck, int draws) {
    for (; deck; deck &= deck - 1) {
        Mask more = cards | (deck & -deck);
        int suit = lowest_bit(deck) / 16;
        if (suit_lane(more, suit) > suit_lane(more, listing->twin[suit])) {
            deck = (deck & ~((Mask)0xFFFF << 16 * suit)) | (deck & -deck); // as are higher cards
            continue;
        }
        board.cards[size] = lowest_card(deck);
        if (draws > 1) {
            list_draws(listing, board, size + 1, more, deck & (deck - 1), draws - 1);
        } else {
            *listing->next = board;
            listing->next++->weight = likenesses(more, listing->twin);
        }
    }
}

size_t list_boards(Mask known, Mask deck, int draws, const uint8_t twin[4], Board *boards) {
    Listing listing = {twin, boards};
    Board board = {.weight = 1};
    int size = 0;
    for (Mask cards = known; cards; cards &= cards - 1)
        board.cards[size++] = lowest_card(cards);
    if (draws)
        list_draws(&listing, board, size, known, deck, draws);
    else
        *listing.next++ = board;
    return listing.next - boards;
}

// ---- Suits that make no flush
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

// Stands for `weight` real boards, whose `suited` cards of the flush suit have these ranks.
typedef struct {
    uint64_t cards;
    int suited, weight;
} Partial;

typedef struct {
    Partial partials[4][32];
    int counts[4];
} Flushes;

typedef struct {
    Mask deck;
    const uint8_t *flush_needs;
    Board *next;
} Merging;

// [n][k]: the ways to choose k cards of n.
static const uint8_t WAYS[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

INLINE void add_board(Merging *merging, uint64_t cards, int weight) {
    uint64_t board = cards | (uint64_t)weight << 8 * offsetof(Board, weight);
    memcpy(merging->next++, &board, sizeof board);
}

// Adds one or more cards of one rank, from `first_rank` up, to `weight` boards of `size` cards.
static void merge_ranks(Merging *merging, const Flushes *flushes, uint64_t ranks, int weight,
                        int size, int first_rank) {
    for (int rank = first_rank; rank < 13; rank++) {
        Mask in_deck = merging->deck >> rank & 0x0001000100010001; // a bit in each suit's lane
        int available = in_deck * 0x0001000100010001 >> 48;        // the top lane sums the four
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

size_t merge_boards(Mask deck, const uint8_t flush_needs[4], Board *boards) {
    Merging merging = {deck, flush_needs, boards};
    Flushes flushes;
    for (int suit = 0; suit < 4; suit++) {
        flushes.partials[suit][0] = (Partial){0x0101010101 * (suit ^ 1), 0, 1};
        flushes.counts[suit] = 1;
    }
    merge_ranks(&merging, &flushes, 0, 1, 0, 0);
    return merging.next - boards;
}
