// Finds the rows that are the same spot, so that each spot is counted only once.
//
// A row's key has a number for each suit, with a digit for each rank. The digit says which group
// holds that card: a player, the board or the dead cards. So the order of a group's cards does not
// matter. The numbers of isomorphic suits are then sorted, so those suits may be swapped too.
#include "../../random.h"

enum { BASE = MAX_PLAYERS + 3 }; // a digit is 0 for a card in the deck; 13 digits fit 64 bits

typedef struct {
    uint64_t suits[4];
} RowKey;

INLINE RowKey key_of(const GroupedRows *rows, size_t row, const uint64_t place_of_rank[13]) {
    RowKey key = {0};
    const CardId *cards = rows->cards + row * rows->width;
    for (size_t i = 0; i < rows->width; i++)
        if (cards[i] < DECK_SIZE)
            key.suits[cards[i] % 4] += (rows->groups[i] + 1) * place_of_rank[cards[i] / 4];

    // An insertion sort, within each set of isomorphic suits.
    for (int inserted = 1; inserted < 4; inserted++) {
        for (int suit = inserted; rows->isomorphic[suit] != suit; suit = rows->isomorphic[suit]) {
            uint64_t *lower = &key.suits[rows->isomorphic[suit]];
            uint64_t a = *lower, b = key.suits[suit];
            *lower = a < b ? a : b;
            key.suits[suit] = a < b ? b : a;
        }
    }
    return key;
}

INLINE uint64_t hash_of(RowKey key) {
    uint64_t hash = 0;
    for (int suit = 0; suit < 4; suit++)
        hash = mix(hash + key.suits[suit]);
    return hash;
}

int64_t number_spots(const GroupedRows *rows, int64_t *spot_of_row, int64_t *first_rows) {
    uint64_t place_of_rank[13] = {1};
    for (int rank = 1; rank < 13; rank++)
        place_of_rank[rank] = place_of_rank[rank - 1] * BASE;

    // A hash table with linear probing. A slot has one more than a row's number, or 0 if empty.
    size_t slot_count = 2 * rows->count + 1;
    size_t *slots = calloc(slot_count, sizeof *slots);
    if (!slots)
        return -1;
    int64_t spots = 0;
    for (size_t row = 0; row < rows->count; row++) {
        RowKey key = key_of(rows, row, place_of_rank);
        size_t slot = high_product(hash_of(key), slot_count);
        while (slots[slot]) {
            RowKey other = key_of(rows, slots[slot] - 1, place_of_rank);
            if (!memcmp(&key, &other, sizeof key))
                break;
            slot = (slot + 1) % slot_count;
        }
        if (slots[slot]) {
            spot_of_row[row] = spot_of_row[slots[slot] - 1];
        } else {
            slots[slot] = row + 1;
            first_rows[spots] = row;
            spot_of_row[row] = spots++;
        }
    }
    free(slots);
    return spots;
}
