// Appends rounds to the reader's output columns.
#pragma once

#include "../vector.h"

INLINE bool has_room(Rounds rounds) { return rounds.count + 2 * WIDTH <= rounds.stride; }

// Appends `count` rounds of `size` cards, from lane `first` on. Whole vectors are copied, which is
// quicker than copying `count` bytes. The next call overwrites the excess.
INLINE void append_rounds(Reader *reader, int size, const Bytes *cards, int first, int count) {
    Rounds rounds = reader->rounds;
    UNROLL for (int i = 0; i < size; i++) {
        Bytes from_first = load((const uint8_t *)&cards[i] + first);
        store(rounds.cards + i * rounds.stride + rounds.count, from_first);
    }
    int64_t *line_numbers = reader->line_numbers, line = reader->line;
    if (line_numbers)
        for (int i = 0; i < WIDTH; i++)
            line_numbers[rounds.count + i] = line + 1 + i;
    reader->rounds.count += count;
    reader->line += count;
}
