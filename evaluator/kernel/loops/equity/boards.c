// Lists the boards of an exact equity. Where the whole spot treats suits alike, one weighted board
// stands for all that swapping them makes of it.
#include "../../kernel.h"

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
