// Exact equity for any spot: on LANES boards at once, walk every way to seat the players.
// The last seat is only counted, as below, level with or above the best of the others.
#pragma once

#include "holdings.h"

enum { BATCH = 256 }; // holdings of a seat with unknown cards that are graded together

typedef struct {
    const Spot *spot;
    Boards boards;
    Words *listed[MAX_PLAYERS]; // the grades of each seat's holdings, if they are whole hands
    Words seated[MAX_PLAYERS];  // the grades of the holdings now in the seats
    double (*outcomes)[MAX_PLAYERS + 1];
} Walk;

// The seats that have been filled so far.
typedef struct {
    int count;
    Mask used;
    double weight;
    Words best, winners;
    Words board_weights; // zero where the board needs a used card
} Table;

INLINE int dot(Words a, Words b) {
    int sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += (int16_t)a[lane] * (int16_t)b[lane];
    return sum;
}

// Credits the last seat's holdings that are `below`, `level` with and `over` the table's best.
INLINE void settle(Walk *walk, const Table *table, double weight, Words below, Words level,
                   Words over) {
    double *last = walk->outcomes[table->count];
    last[0] += weight * dot(table->board_weights, below);
    last[1] += weight * dot(table->board_weights, over);
    for (int winners = 1; winners <= table->count; winners++) {
        Words boards = table->board_weights & equal(table->winners, splat(winners));
        if (!count_flags(nonzero(boards)))
            continue;
        last[winners + 1] += weight * dot(boards, level);
        for (int p = 0; p < table->count; p++) {
            Words leading = boards & equal(walk->seated[p], table->best);
            walk->outcomes[p][winners] += weight * dot(leading, below);
            walk->outcomes[p][winners + 1] += weight * dot(leading, level);
        }
    }
}

static void fill_seat(Walk *walk, const Table *table);

// Tries each of these holdings in the next seat. They have one weight, and number under 2^15.
static void try_holdings(Walk *walk, const Table *table, const Mask *holdings, const Words *grades,
                         size_t count, double weight) {
    if (table->count == walk->spot->rules.shape.players - 1) {
        Words dealt = {0}, level = {0}, over = {0};
        for (size_t h = 0; h < count; h++) {
            if (holdings[h] & table->used)
                continue;
            dealt -= nonzero(grades[h]);
            level -= equal(grades[h], table->best);
            over -= above(grades[h], table->best);
        }
        settle(walk, table, table->weight * weight, dealt - level - over, level, over);
        return;
    }
    for (size_t h = 0; h < count; h++) {
        if (holdings[h] & table->used)
            continue;
        Words grade = walk->seated[table->count] = grades[h];
        Flags leads = above(grade, table->best);
        Table next = {table->count + 1,
                      table->used | holdings[h],
                      table->weight * weight,
                      choose(leads, grade, table->best),
                      choose(leads, splat(1), table->winners - equal(grade, table->best)),
                      table->board_weights & nonzero(grade)};
        fill_seat(walk, &next);
    }
}

typedef struct {
    Mask holdings[BATCH];
    Words grades[BATCH];
    size_t count;
} Batch;

static void try_batch(Walk *walk, const Table *table, Batch *batch) {
    grade_holdings(walk->spot, &walk->boards, batch->holdings, batch->count, batch->grades);
    try_holdings(walk, table, batch->holdings, batch->grades, batch->count, 1);
    batch->count = 0;
}

static void try_draws(Walk *walk, const Table *table, Batch *batch, Mask held, Mask pool,
                      int draws) {
    for (; pool; pool &= pool - 1) {
        Mask holding = held | (pool & -pool);
        if (draws > 1) {
            try_draws(walk, table, batch, holding, pool & (pool - 1), draws - 1);
            continue;
        }
        batch->holdings[batch->count++] = holding;
        if (batch->count == BATCH)
            try_batch(walk, table, batch);
    }
}

static void fill_seat(Walk *walk, const Table *table) {
    const Seat *seat = &walk->spot->seats[table->count];
    if (seat->unknown) {
        Batch batch;
        batch.count = 0;
        try_draws(walk, table, &batch, seat->holdings[0], seat->pool & ~table->used, seat->unknown);
        try_batch(walk, table, &batch);
        return;
    }
    const Words *grades = walk->listed[table->count];
    for (size_t first = 0, stop = 0; first < seat->count; first = stop) {
        // Weights are sorted, so most ranges are one run.
        stop = seat->weights[first] == seat->weights[seat->count - 1] ? seat->count : first + 1;
        while (stop < seat->count && seat->weights[stop] == seat->weights[first])
            stop++;
        try_holdings(walk, table, seat->holdings + first, grades + first, stop - first,
                     seat->weights[first]);
    }
}

static bool enumerate(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes) {
    int players = spot->rules.shape.players;
    size_t holdings = 0;
    for (int p = 0; p < players; p++)
        holdings += spot->seats[p].count;
    Words *grades = allocate_vectors(holdings);
    if (!grades)
        return false;

    Walk walk = {.spot = spot, .listed = {grades}, .outcomes = outcomes};
    for (int p = 1; p < players; p++)
        walk.listed[p] = walk.listed[p - 1] + spot->seats[p - 1].count;
    for (size_t done = 0; done < count; done += LANES) {
        load_boards(&walk.boards, boards + done, count - done);
        for (int p = 0; p < players; p++) {
            const Seat *seat = &spot->seats[p];
            if (!seat->unknown)
                grade_holdings(spot, &walk.boards, seat->holdings, seat->count, walk.listed[p]);
        }
        fill_seat(&walk, &(Table){.weight = 1, .board_weights = walk.boards.weights});
    }
    free(grades);

    // Only the last seat's losses were counted, but every player is in every deal.
    double deals = 0;
    for (int winners = 0; winners <= players; winners++)
        deals += outcomes[players - 1][winners];
    for (int p = 0; p < players - 1; p++) {
        outcomes[p][0] = deals;
        for (int winners = 1; winners <= players; winners++)
            outcomes[p][0] -= outcomes[p][winners];
    }
    return true;
}
