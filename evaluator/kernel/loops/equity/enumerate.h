// Exact equity for any spot. It works on a vector of boards at a time, one in each lane:
//
//     for each vector of boards
//         rate every combo of every range on those boards
//         for each combo of the first player
//             for each combo of the second player that shares no card with it
//                 ...
//                     count the last player's combos (last_player.h)
//
// The nested loops are the recursion of deal_next_player.
#pragma once

#include "known.h"
#include "last_player.h"

static void deal_next_player(Enumeration *state, const PartialDeal *deal);

// Gives each of these combos in turn to `player`, and goes on to the next player. If `last` is not
// null, the next player is the last, `last` is their whole range, and the pot is not split.
INLINE void deal_each_combo(Enumeration *state, const PartialDeal *deal, int player,
                            RatedCombos range, const RatedCombos *last) {
    bool is_split = !last && state->spot->rules.qualifying;
    for (size_t i = 0; i < range.count; i++) {
        if (range.combos[i] & deal->used)
            continue;
        Words rating = range.ratings[i];
        Words low = is_split ? range.lows[i] : splat(0);
        state->dealt_ratings[player] = rating;
        state->dealt_lows[player] = low;
        PartialDeal next = {
            .players = player + 1,
            .used = deal->used | range.combos[i],
            .weight = deal->weight * range.weight,
            .high = best_hand_with(deal->high, rating),
            .low = best_hand_with(deal->low, low),
            .possible = deal->possible & nonzero(rating),
        };
        if (last)
            count_last_player(state, &next, *last);
        else
            deal_next_player(state, &next);
    }
}

// The longest run of a player's combos that starts at `first` and has one weight. It is cut
// short if it is too long to count in a lane.
INLINE RatedCombos run_of_combos(const Enumeration *state, int player, size_t first) {
    const Range *range = &state->spot->ranges[player];
    double weight = range->weights[first];
    size_t stop = range->count - first > MAX_LANE_COUNT ? first + MAX_LANE_COUNT : range->count;
    // The weights are sorted, so if the last one is the same there is no need to search.
    if (range->weights[stop - 1] != weight) {
        stop = first + 1;
        while (range->weights[stop] == weight)
            stop++;
    }
    const Words *ratings = state->range_ratings[player];
    return (RatedCombos){
        .combos = range->combos + first,
        .ratings = ratings + first,
        .lows = ratings + range->count + first,
        .count = stop - first,
        .weight = weight,
    };
}

// Tries each of these combos as the hand of the deal's next player.
static void deal_combos(Enumeration *state, const PartialDeal *deal, RatedCombos combos) {
    const Spot *spot = state->spot;
    int players = spot->rules.shape.players;
    bool is_split = spot->rules.qualifying;
    if (deal->players == players - 1) {
        if (is_split)
            count_last_player_split(state, deal, combos);
        else
            count_last_player(state, deal, combos);
        return;
    }

    // Three-way spots are common enough for their two inner loops to be compiled as one function.
    if (players == 3 && deal->players == 1 && !is_split && !spot->ranges[2].unknown) {
        RatedCombos last = run_of_combos(state, 2, 0);
        if (last.count == spot->ranges[2].count) {
            deal_each_combo(state, deal, 1, combos, &last);
            return;
        }
    }
    deal_each_combo(state, deal, deal->players, combos, NULL);
}

// ---- Players with unknown cards
//
// Their combos may be too many to list, so they are generated, rated and dealt a batch at a time.

enum { COMBOS_PER_BATCH = 256 };

typedef struct {
    Mask combos[COMBOS_PER_BATCH];
    Words ratings[2 * COMBOS_PER_BATCH];
    size_t count;
} ComboBatch;

// Deals the batch's combos, and empties it.
static void deal_batch(Enumeration *state, const PartialDeal *deal, ComboBatch *batch) {
    rate_combos(state->spot, &state->boards, batch->combos, batch->count, batch->ratings);
    RatedCombos rated = {
        .combos = batch->combos,
        .ratings = batch->ratings,
        .lows = batch->ratings + batch->count,
        .count = batch->count,
        .weight = 1,
    };
    deal_combos(state, deal, rated);
    batch->count = 0;
}

// Adds to the batch every combo made of the `held` cards and `draws` cards of the pool.
static void generate_combos(Enumeration *state, const PartialDeal *deal, ComboBatch *batch,
                            Mask held, Mask pool, int draws) {
    while (pool) {
        Mask combo = held | only_lowest_card(pool);
        pool = without_lowest_card(pool);
        if (draws > 1) {
            generate_combos(state, deal, batch, combo, pool, draws - 1);
            continue;
        }
        batch->combos[batch->count++] = combo;
        if (batch->count == COMBOS_PER_BATCH)
            deal_batch(state, deal, batch);
    }
}

NOINLINE void deal_unknown_cards(Enumeration *state, const PartialDeal *deal, const Range *range) {
    const Rules *rules = &state->spot->rules;
    Mask pool = range->pool & ~deal->used;
    bool is_last = deal->players == rules->shape.players - 1;
    if (is_last && is_holdem(rules->shape) && range->unknown == 2) {
        Comparison any_two = compare_any_two_cards(rules, &state->boards, pool, deal->high.rating);
        count_completed_deals(state, deal, 1, TWO_CARD_COMBOS, any_two);
        return;
    }
    ComboBatch batch;
    batch.count = 0;
    generate_combos(state, deal, &batch, range->combos[0], pool, range->unknown);
    deal_batch(state, deal, &batch);
}

// ---- The whole count

static void deal_next_player(Enumeration *state, const PartialDeal *deal) {
    const Range *range = &state->spot->ranges[deal->players];
    if (range->unknown) {
        deal_unknown_cards(state, deal, range);
        return;
    }
    size_t first = 0;
    while (first < range->count) {
        RatedCombos run = run_of_combos(state, deal->players, first);
        deal_combos(state, deal, run);
        first += run.count;
    }
}

// Counts the deals of one combo of the first player, against a single opponent who has no unknown
// cards. Each result goes straight to its total, as there is nothing to gain by counting in lanes.
INLINE void count_heads_up_combo(Enumeration *state, RatedCombos own) {
    Words rating = own.ratings[0];
    Words board_weights = state->boards.runouts.weights & nonzero(rating);
    size_t first = 0;
    while (first < state->spot->ranges[1].count) {
        RatedCombos run = run_of_combos(state, 1, first);
        first += run.count;
        Comparison opponent = compare_with(run, own.combos[0], rating);
        int ties = dot_product(board_weights, opponent.ties);
        int losses = dot_product(board_weights, opponent.wins);
        int wins = dot_product(board_weights, opponent.dealt) - ties - losses;

        double weight = own.weight * run.weight;
        state->outcomes[0][WIN] += weight * wins;
        state->outcomes[0][TWO_WAY_TIE] += weight * ties;
        state->outcomes[1][LOSS] += weight * wins;
        state->outcomes[1][WIN] += weight * losses;
        state->outcomes[1][TWO_WAY_TIE] += weight * ties;
        state->combo_totals->pots += weight * (wins + ties / 2.0);
        state->combo_totals->deals += weight * (wins + ties + losses);
    }
}

// Does the work of deal_next_player for the first player, but finishes the count of each combo
// before it starts the next, so that the results can be credited to that combo.
NOINLINE void deal_first_player_by_hand(Enumeration *state, const PartialDeal *deal,
                                        ByHand by_hand) {
    const Spot *spot = state->spot;
    const Range *range = &spot->ranges[0];
    bool has_one_listed_opponent = spot->rules.shape.players == 2 && !spot->ranges[1].unknown;
    for (size_t i = 0; i < range->count; i++) {
        Mask combo = range->combos[i];
        state->combo_totals = &by_hand[lowest_card(combo)][lowest_card(without_lowest_card(combo))];
        RatedCombos only_combo = {
            .combos = &range->combos[i],
            .ratings = &state->range_ratings[0][i],
            .count = 1,
            .weight = range->weights[i],
        };
        if (has_one_listed_opponent) {
            count_heads_up_combo(state, only_combo);
        } else {
            deal_combos(state, deal, only_combo);
            flush_counts(state);
        }
    }
}

// Returns false if memory ran out. Otherwise the caller must free range_ratings[0].
INLINE bool start_enumeration(Enumeration *state, const Spot *spot, Outcomes outcomes) {
    int players = spot->rules.shape.players;
    size_t combos = 0;
    for (int player = 0; player < players; player++)
        combos += spot->ranges[player].count;
    Words *ratings = allocate_vectors(2 * combos); // for the high and the low half
    if (!ratings)
        return false;
    for (int player = 0; player < players; player++) {
        state->range_ratings[player] = ratings;
        ratings += 2 * spot->ranges[player].count;
    }
    state->spot = spot;
    state->outcomes = outcomes;
    state->combo_totals = NULL;
    state->counted_weight = 0;
    state->count_bound = 0;
    memset(state->counts, 0, players * sizeof *state->counts);
    return true;
}

INLINE void rate_ranges(Enumeration *state) {
    const Spot *spot = state->spot;
    for (int player = 0; player < spot->rules.shape.players; player++) {
        const Range *range = &spot->ranges[player];
        Words *ratings = state->range_ratings[player];
        if (!range->unknown)
            rate_combos(spot, &state->boards, range->combos, range->count, ratings);
    }
}

// Only the last player's losses were counted. Every player takes part in every deal, so the others
// lost all the deals in which they were not among the winners.
INLINE void fill_in_losses(int players, Outcomes outcomes) {
    int last = players - 1;
    double deals = 0;
    for (int outcome = 0; outcome <= players; outcome++)
        deals += outcomes[last][outcome];
    for (int player = 0; player < last; player++) {
        double losses = deals;
        for (int winners = 1; winners <= players; winners++)
            losses -= outcomes[player][winners];
        outcomes[player][LOSS] = losses;
    }
}

static bool enumerate(const Spot *spot, const Board *boards, size_t count, Outcomes outcomes,
                      ByHand by_hand) {
    Enumeration state; // not zeroed, because that would take longer than counting a small spot
    start_runouts(&state.boards.runouts, spot, boards, count);
    if (all_hands_known(spot)) {
        enumerate_known_hands(spot, &state.boards.runouts, outcomes);
        return true;
    }

    if (!start_enumeration(&state, spot, outcomes))
        return false;
    const PartialDeal empty_deal = {.weight = 1, .possible = ~splat(0)};
    while (next_boards(&state.boards)) {
        rate_ranges(&state);
        if (by_hand)
            deal_first_player_by_hand(&state, &empty_deal, by_hand);
        else
            deal_next_player(&state, &empty_deal);
        flush_counts(&state);
    }
    free_vectors(state.range_ratings[0]);
    if (!spot->rules.qualifying)
        fill_in_losses(spot->rules.shape.players, outcomes);
    return true;
}
