// Writes random rounds, byte for byte as dealer.py does.
#include "../../random.h"

void deal_rounds(const Rules *rules, uint64_t seed, uint64_t first, size_t rounds, uint8_t *text) {
    int cards = cards_in_round(rules->shape), size = DECK_SIZE - rules->first_card;
    Random random = mix(seed) + first * cards * GOLDEN_GAMMA;
    for (size_t round = 0; round < rounds; round++) {
        CardId deck[DECK_SIZE];
        for (int i = 0; i < DECK_SIZE; i++)
            deck[i] = rules->first_card + i;
        for (int dealt = 0; dealt < cards; dealt++) {
            CardId card = draw_card(&random, deck, size, dealt);
            *text++ = "23456789TJQKA"[card >> 2];
            *text++ = "CDHS"[card & 3];
            *text++ = dealt < cards - 1 ? ' ' : '\n';
        }
    }
}
