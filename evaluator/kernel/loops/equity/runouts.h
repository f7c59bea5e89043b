// Supplies the complete boards (runouts) of an exact count, one in each lane of a vector. They come
// from a list or, if at most two cards are still to come, are generated as they are needed.
#pragma once

#include "../vector.h"

typedef struct {
    Words cards[MAX_BOARD];
    Words weights;       // how many real boards each lane stands for; zero past the last board
    size_t remaining;    // the number of boards that have yet to be supplied
    const Board *listed; // the next board of the list, or null if boards are generated

    // The rest is for generated boards. A card's position counts only the cards in the deck.
    int draws;
    Words river_position, turn_position;
    int missing_count;
    uint16_t missing[DECK_SIZE]; // the ids that are not in the deck, in rising order
} Runouts;

INLINE void find_missing_cards(Runouts *runouts, Mask deck) {
    uint64_t ids = 0; // setting a bit for each id sorts them
    for (Mask cards = WHOLE_DECK & ~deck; cards; cards = without_lowest_card(cards))
        ids |= (uint64_t)1 << lowest_card(cards);
    runouts->missing_count = 0;
    for (; ids; ids &= ids - 1)
        runouts->missing[runouts->missing_count++] = lowest_bit(ids);
}

// If `listed` is null, the boards are generated and `count` is ignored.
INLINE void start_runouts(Runouts *runouts, const Spot *spot, const Board *listed, size_t count) {
    runouts->listed = listed;
    runouts->remaining = count;
    if (listed)
        return;

    int known = 0;
    for (Mask cards = spot->board; cards; cards = without_lowest_card(cards))
        runouts->cards[known++] = splat(lowest_card(cards));
    runouts->draws = spot->rules.shape.board - known;

    int deck_size = count_ones(spot->deck);
    if (runouts->draws == 2)
        runouts->remaining = deck_size * (deck_size - 1) / 2;
    else if (runouts->draws == 1)
        runouts->remaining = deck_size;
    else
        runouts->remaining = 1;
    runouts->river_position = lane_numbers();
    runouts->turn_position = splat(1);
    find_missing_cards(runouts, spot->deck);
}

// Turns the next boards of the list into one vector for each card, and one for the weights.
INLINE void load_runouts(Runouts *runouts) {
    const uint8_t *start = (const uint8_t *)runouts->listed;
    const uint8_t *end = start + runouts->remaining * sizeof(Board);
    uint8_t spare[ROWS_SIZE(sizeof(Board))];
    Bytes columns[16];
    transpose(padded(start, end, sizeof spare, spare), sizeof(Board), columns);
    UNROLL for (int i = 0; i < MAX_BOARD; i++) { runouts->cards[i] = half_of(&columns[i], 0); }
    Words low_byte = half_of(&columns[offsetof(Board, weight)], 0);
    Words high_byte = half_of(&columns[offsetof(Board, weight) + 1], 0);
    runouts->weights = low_byte | (high_byte << 8);
}

// Generates the next `lanes` boards. With two cards to come, the pairs of positions (river, turn)
// run (0, 1), (0, 2), (1, 2), (0, 3) and so on. Each lane moves LANES steps along that sequence.
INLINE void generate_runouts(Runouts *runouts, int lanes) {
    Words river = runouts->river_position;
    Words turn = runouts->turn_position;
    while (runouts->draws == 2) {
        // A river that has reached the turn wraps round, and the turn moves up by one.
        Flags wraps = at_least(river, turn);
        if (!flag_bits((Bytes)wraps))
            break;
        river -= turn & wraps;
        turn = plus_one_where_words(wraps, turn);
    }
    runouts->river_position = river + LANES;
    runouts->turn_position = turn;

    // A position becomes a card id by going up one for each missing card that it reaches.
    for (int i = 0; i < runouts->missing_count; i++) {
        Words missing = splat(runouts->missing[i]);
        river = plus_one_where_words(at_least(river, missing), river);
        turn = plus_one_where_words(at_least(turn, missing), turn);
    }

    Flags in_use = first_lanes(lanes);
    runouts->weights = in_use & 1;
    if (runouts->draws >= 1)
        runouts->cards[4] = river & in_use;
    if (runouts->draws == 2)
        runouts->cards[3] = turn & in_use;
}

// Moves on to the next boards. Returns how many lanes hold one, which is zero at the end.
INLINE int next_runouts(Runouts *runouts) {
    int lanes = runouts->remaining < LANES ? runouts->remaining : LANES;
    if (lanes == 0)
        return 0;
    if (runouts->listed) {
        load_runouts(runouts);
        runouts->listed += lanes;
    } else {
        generate_runouts(runouts, lanes);
    }
    runouts->remaining -= lanes;
    return lanes;
}

// Every lane must be below 2^15, because CPUs have an instruction for this only on signed words.
INLINE int dot_product(Words a, Words b) {
    int sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += (int16_t)a[lane] * (int16_t)b[lane];
    return sum;
}

// For each lane, adds scale * weight * count to totals[outcome]. Each pass of the loop takes all
// the lanes that have the same outcome as the first lane that is left.
INLINE void add_by_outcome(double *totals, Words outcomes, Words weights, Words counts,
                           double scale) {
    for (;;) {
        uint64_t bytes_left = flag_bits((Bytes)nonzero(weights));
        if (!bytes_left)
            return;
        uint16_t outcome = outcomes[lowest_bit(bytes_left) / 2];
        Words taken = weights & equal(outcomes, splat(outcome));
        totals[outcome] += scale * dot_product(taken, counts);
        weights ^= taken;
    }
}
