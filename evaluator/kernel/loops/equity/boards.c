// Lists the boards for an exact count, skipping those that differ only by isomorphic suits.
//
// Two suits are isomorphic if swapping them leaves the spot unchanged. With AsKs against QhQd,
// hearts and diamonds are. Boards that such swaps turn into each other give the same result, so
// only one of them is listed, with their number as its weight. The listed board is the one in which
// no suit's rank mask is greater than that of a lower isomorphic suit.
//
// isomorphic[suit] is the nearest lower suit that is isomorphic to it, or the suit itself if none
// is. In the example it is {0, 1, 1, 3}, for clubs, diamonds, hearts and spades.
#include "../../kernel.h"

typedef struct {
    const uint8_t *isomorphic;
    Board *next; // where the next board is written
} BoardList;

// Returns how many different boards can be made from these cards by swapping isomorphic suits.
// A group of n such suits has n! orders. If k of them hold the same ranks, each board comes up in
// k! of those orders. Both factorials are built up one suit at a time.
INLINE int count_equivalent_boards(Mask cards, const uint8_t isomorphic[4]) {
    int group_size[4]; // how many suits, up to this one, are in its group
    int same_ranks[4]; // how many of those hold the same ranks as this one
    int orders = 1;
    int repeats = 1;
    for (int suit = 0; suit < 4; suit++) {
        int lower = isomorphic[suit];
        group_size[suit] = 1;
        same_ranks[suit] = 1;
        if (lower == suit)
            continue;
        group_size[suit] += group_size[lower];
        if (suit_row(cards, suit) == suit_row(cards, lower))
            same_ranks[suit] += same_ranks[lower];
        orders *= group_size[suit];
        repeats *= same_ranks[suit];
    }
    return orders / repeats;
}

// Lists every way to add `draws` cards of the deck to a board that has `size` cards, which are also
// in the mask `cards`. Cards are added suit by suit, so the lower suits are already complete.
static void complete_board(BoardList *list, Board board, int size, Mask cards, Mask deck,
                           int draws) {
    while (deck) {
        Mask with_card = cards | only_lowest_card(deck);
        int suit = lowest_bit(deck) / 16;
        if (suit_row(with_card, suit) > suit_row(with_card, list->isomorphic[suit])) {
            // Another board stands for this one, and for those with any higher card of this suit.
            deck &= ~((Mask)0xFFFF << (16 * suit));
            continue;
        }
        board.cards[size] = lowest_card(deck);
        deck = without_lowest_card(deck);
        if (draws > 1) {
            complete_board(list, board, size + 1, with_card, deck, draws - 1);
        } else {
            *list->next = board;
            list->next->weight = count_equivalent_boards(with_card, list->isomorphic);
            list->next++;
        }
    }
}

size_t list_boards(Mask known, Mask deck, int draws, const uint8_t isomorphic[4], Board *boards) {
    Board board = {.weight = 1};
    int size = 0;
    for (Mask cards = known; cards; cards = without_lowest_card(cards))
        board.cards[size++] = lowest_card(cards);
    if (draws == 0) {
        boards[0] = board;
        return 1;
    }
    BoardList list = {.isomorphic = isomorphic, .next = boards};
    complete_board(&list, board, size, known, deck, draws);
    return list.next - boards;
}
