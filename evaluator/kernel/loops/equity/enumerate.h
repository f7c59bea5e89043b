// Exact equity for any spot: on LANES boards at once, walk every way to seat the players.
// The last seat is only counted, as below, level with or above the best of the others.
#pragma once

#include "../hand/showdown.h"
#include "holdings.h"
#include "known.h"

enum { BATCH = 256 }; // holdings of a seat with unknown cards that are graded together

typedef struct {
    const Spot *spot;
    Boards boards;
    Words *listed[MAX_PLAYERS];   // the grades of each seat's holdings, if they are whole hands
    Words seated[2][MAX_PLAYERS]; // the grades of the holdings now in the seats, high and low
    double (*outcomes)[MAX_OUTCOMES];
    // Deals of one weight are first counted in the lanes, by player and outcome.
    Words counts[MAX_PLAYERS][MAX_PLAYERS + 1];
    double weight;
    size_t most; // that any count may have reached
} Walk;

// The best grade so far, and how many hold it.
typedef struct {
    Words best, winners;
} Lead;

// The seats that have been filled so far.
typedef struct {
    int count;
    Mask used;
    double weight;
    Lead high, low;
    Flags live; // the boards that need no used card
} Table;

// Holdings of one weight, with their grades. They number under 2^15.
typedef struct {
    const Mask *holdings;
    const Words *grades, *lows;
    size_t count;
    double weight;
} Graded;

INLINE Lead lead_with(Lead lead, Words grade) {
    Flags leads = above(grade, lead.best);
    return (Lead){choose(leads, grade, lead.best),
                  choose(leads, splat(1), lead.winners - equal(grade, lead.best))};
}

static void add_counts(Walk *walk) {
    int players = walk->spot->rules.shape.players;
    for (int p = 0; p < players && walk->most; p++)
        for (int outcome = 0; outcome <= players; outcome++) {
            Words *counts = &walk->counts[p][outcome];
            if (flag_bits((Bytes)nonzero(*counts)))
                walk->outcomes[p][outcome] +=
                    walk->weight * dot(walk->boards.runouts.weights, *counts);
            *counts = splat(0);
        }
    walk->most = 0;
}

// Counts in the last seat's holdings, of one weight and `most` in number, by how they stand.
INLINE void settle(Walk *walk, const Table *table, double weight, size_t most, Standing standing) {
    if (RARELY(table->weight * weight != walk->weight || walk->most + most > INT16_MAX))
        add_counts(walk);
    walk->weight = table->weight * weight;
    walk->most += most;
    Words level = standing.level, over = standing.over, below = standing.dealt - level - over;
    Words *last = walk->counts[table->count];
    last[0] += table->live & below;
    last[1] += table->live & over;
    for (int winners = 1; winners <= table->count; winners++) {
        Flags boards = table->live & equal(table->high.winners, splat(winners));
        if (winners > 1 && !flag_bits((Bytes)boards))
            continue;
        last[winners + 1] += boards & level;
        for (int p = 0; p < table->count; p++) {
            Flags leading = boards & equal(walk->seated[0][p], table->high.best);
            walk->counts[p][winners] += leading & below;
            walk->counts[p][winners + 1] += leading & level;
        }
    }
}

INLINE void count_last_seat(Walk *walk, const Table *table, Graded last) {
    Standing standing = {0};
    for (size_t h = 0; h < last.count; h++) {
        if (last.holdings[h] & table->used)
            continue;
        standing.dealt -= nonzero(last.grades[h]);
        standing.level -= equal(last.grades[h], table->high.best);
        standing.over -= above(last.grades[h], table->high.best);
    }
    settle(walk, table, last.weight, last.count, standing);
}

// ---- Split pots: the last seat stands below, level or over in each half, which makes nine cases.

enum { BELOW, LEVEL, OVER };

// Zero if a seat has no part in a half, and otherwise how many share it.
INLINE Words part_in(Lead lead, int last_stands, bool is_last, Words grade) {
    Words winners = last_stands == OVER ? splat(1) : lead.winners + splat(last_stands == LEVEL);
    if (last_stands == (is_last ? BELOW : OVER))
        return splat(0);
    return is_last ? winners : winners & equal(grade, lead.best);
}

static void settle_split(Walk *walk, const Table *table, double weight, int high, int low,
                         Words counts) {
    Flags any_low = nonzero(table->low.best | splat(low == OVER));
    for (int p = 0; p <= table->count; p++) {
        bool is_last = p == table->count;
        Words outcomes =
            split_outcome(table->count + 1, part_in(table->high, high, is_last, walk->seated[0][p]),
                          part_in(table->low, low, is_last, walk->seated[1][p]), any_low);
        Words boards = walk->boards.runouts.weights & table->live & nonzero(counts);
        credit(walk->outcomes[p], outcomes, boards, counts, weight);
    }
}

static void count_last_seat_split(Walk *walk, const Table *table, Graded last) {
    Words counts[3][3] = {0};
    for (size_t h = 0; h < last.count; h++) {
        if (last.holdings[h] & table->used)
            continue;
        Words high = last.grades[h], low = last.lows[h];
        Flags highs[3] = {above(table->high.best, high) & nonzero(high),
                          equal(high, table->high.best), above(high, table->high.best)};
        Flags lows[3] = {above(table->low.best, low), equal(low, table->low.best),
                         above(low, table->low.best)};
        UNROLL for (int i = 0; i < 9; i++) counts[i / 3][i % 3] -= highs[i / 3] & lows[i % 3];
    }
    for (int i = 0; i < 9; i++)
        if (count_flags(nonzero(counts[i / 3][i % 3])))
            settle_split(walk, table, table->weight * last.weight, i / 3, i % 3,
                         counts[i / 3][i % 3]);
}

// ---- The walk

static void fill_seat(Walk *walk, const Table *table);

// Tries each of these holdings in seat number `count`. Unless null, `last` is all of the next seat.
INLINE void seat_each(Walk *walk, const Table *table, int count, Graded seat, const Graded *last) {
    bool split = !last && walk->spot->rules.qualifying;
    for (size_t h = 0; h < seat.count; h++) {
        if (seat.holdings[h] & table->used)
            continue;
        Words grade = walk->seated[0][count] = seat.grades[h];
        Words low = walk->seated[1][count] = split ? seat.lows[h] : splat(0);
        Table next = {count + 1,
                      table->used | seat.holdings[h],
                      table->weight * seat.weight,
                      lead_with(table->high, grade),
                      lead_with(table->low, low),
                      table->live & nonzero(grade)};
        last ? count_last_seat(walk, &next, *last) : fill_seat(walk, &next);
    }
}

static void try_holdings(Walk *walk, const Table *table, Graded seat) {
    const Rules *rules = &walk->spot->rules;
    if (table->count == rules->shape.players - 1)
        return rules->qualifying ? count_last_seat_split(walk, table, seat)
                                 : count_last_seat(walk, table, seat);
    // With three players, the innermost two loops are worth compiling as one.
    const Seat *third = &walk->spot->seats[2];
    if (rules->shape.players == 3 && table->count == 1 && !rules->qualifying && !third->unknown &&
        third->weights[0] == third->weights[third->count - 1])
        seat_each(
            walk, table, 1, seat,
            &(Graded){third->holdings, walk->listed[2], NULL, third->count, third->weights[0]});
    else
        seat_each(walk, table, table->count, seat, NULL);
}

typedef struct {
    Mask holdings[BATCH];
    Words grades[2 * BATCH];
    size_t count;
} Batch;

static void try_batch(Walk *walk, const Table *table, Batch *batch) {
    grade_holdings(walk->spot, &walk->boards, batch->holdings, batch->count, batch->grades);
    try_holdings(
        walk, table,
        (Graded){batch->holdings, batch->grades, batch->grades + batch->count, batch->count, 1});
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

NOINLINE void fill_with_draws(Walk *walk, const Table *table, const Seat *seat) {
    const Rules *rules = &walk->spot->rules;
    Mask pool = seat->pool & ~table->used;
    if (is_holdem(rules->shape) && seat->unknown == 2 && table->count == rules->shape.players - 1)
        return settle(walk, table, 1, COMBOS,
                      any_two_against(rules, &walk->boards, pool, table->high.best));
    Batch batch;
    batch.count = 0;
    try_draws(walk, table, &batch, seat->holdings[0], pool, seat->unknown);
    try_batch(walk, table, &batch);
}

static void fill_seat(Walk *walk, const Table *table) {
    const Seat *seat = &walk->spot->seats[table->count];
    if (seat->unknown)
        return fill_with_draws(walk, table, seat);
    const Words *grades = walk->listed[table->count];
    for (size_t first = 0, stop = 0; first < seat->count; first = stop) {
        // Weights are sorted, so most ranges are one run.
        stop = seat->weights[first] == seat->weights[seat->count - 1] ? seat->count : first + 1;
        while (stop < seat->count && seat->weights[stop] == seat->weights[first])
            stop++;
        try_holdings(walk, table,
                     (Graded){seat->holdings + first, grades + first, grades + seat->count + first,
                              stop - first, seat->weights[first]});
    }
}

static bool enumerate(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes) {
    Walk walk; // too large to clear for each small spot
    start_runouts(&walk.boards.runouts, spot, boards, count);
    if (all_known(spot)) {
        meet_known(spot, &walk.boards.runouts, outcomes);
        return true;
    }

    int players = spot->rules.shape.players;
    size_t holdings = 0;
    for (int p = 0; p < players; p++)
        holdings += spot->seats[p].count;
    Words *grades = walk.listed[0] = allocate_vectors(2 * holdings);
    if (!grades)
        return false;
    for (int p = 1; p < players; p++)
        walk.listed[p] = walk.listed[p - 1] + 2 * spot->seats[p - 1].count;
    walk.spot = spot;
    walk.outcomes = outcomes;
    walk.weight = walk.most = 0;
    memset(walk.counts, 0, players * sizeof *walk.counts);

    while (next_boards(&walk.boards)) {
        for (int p = 0; p < players; p++) {
            const Seat *seat = &spot->seats[p];
            if (!seat->unknown)
                grade_holdings(spot, &walk.boards, seat->holdings, seat->count, walk.listed[p]);
        }
        fill_seat(&walk, &(Table){.weight = 1, .live = ~splat(0)});
        add_counts(&walk);
    }
    free_vectors(grades);
    if (spot->rules.qualifying)
        return true;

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
