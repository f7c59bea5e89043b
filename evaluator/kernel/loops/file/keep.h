// Hands rounds on from a vector to the reader's columns.
#pragma once

#include "../vector.h"

INLINE bool has_room(Rounds rounds) { return rounds.count + 2 * WIDTH <= rounds.stride; }

// Keeps `count` rounds from lane `first` on. Whole vectors are copied, and later ones overwrite.
INLINE void keep_rounds(Reader *reader, int size, const Bytes *cards, int first, int count) {
    Rounds rounds = reader->rounds;
    UNROLL for (int i = 0; i < size; i++) {
        store(rounds.cards + i * rounds.stride + rounds.count,
              load((const uint8_t *)&cards[i] + first));
    }
    int64_t *numbers = reader->numbers, line = reader->line;
    for (int i = 0; numbers && i < WIDTH; i++)
        numbers[rounds.count + i] = line + 1 + i;
    reader->rounds.count += count;
    reader->line += count;
}
