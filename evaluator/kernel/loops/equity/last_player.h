// The innermost loop of enumerate.h. Once all the other players have a combo, the last player's
// combos need only be counted: how many lose to the best hand so far, tie with it, or beat it.
// Those three counts decide every player's outcome.
#pragma once

#include "../hand/showdown.h"
#include "combos.h"

// A count in a lane must stay below 2^15: see dot_product.
enum { MAX_LANE_COUNT = INT16_MAX };

// The state of one exact count.
typedef struct {
    const Spot *spot;
    Boards boards;
    Words *range_ratings[MAX_PLAYERS]; // from rate_combos, for each player with no unknown cards
    Words dealt_ratings[MAX_PLAYERS];  // of the combo that each player holds at the moment
    Words dealt_lows[MAX_PLAYERS];     // the same for the low half, if the pot is split
    double (*outcomes)[MAX_OUTCOMES];  // the result
    ComboTotals *combo_totals; // unless it is null, the results of the first player's current combo

    // Deals of equal weight are first counted in the lanes, which is quicker than adding doubles.
    Words counts[MAX_PLAYERS][MAX_PLAYERS + 1]; // by player and outcome
    double counted_weight;                      // the weight of each of those deals
    size_t count_bound;                         // no lane's count is greater than this
} Enumeration;

// On each board, the best rating so far and the number of players who have it.
typedef struct {
    Words rating, players;
} BestHand;

// A deal in which only the first players have their combos.
typedef struct {
    int players; // how many have one, which is also the index of the next player
    Mask used;   // their cards
    double weight;
    BestHand high, low;
    Flags possible; // the boards that have none of the used cards
} PartialDeal;

// At most MAX_LANE_COUNT combos of equal weight, with their ratings.
typedef struct {
    const Mask *combos;
    const Words *ratings, *lows;
    size_t count;
    double weight;
} RatedCombos;

INLINE BestHand best_hand_with(BestHand best, Words rating) {
    Flags is_better = above(rating, best.rating);
    Words players_if_not_better = plus_one_where_words(equal(rating, best.rating), best.players);
    return (BestHand){
        .rating = choose(is_better, rating, best.rating),
        .players = choose(is_better, splat(1), players_if_not_better),
    };
}

// Credits deals that give a player this outcome to the first player's current combo. The number of
// deals comes from the last player, because only that player's losses are counted.
INLINE void credit_current_combo(Enumeration *state, int player, int outcome, double weight) {
    if (player == 0 && outcome != LOSS)
        state->combo_totals->pots += weight / outcome;
    if (player == state->spot->rules.shape.players - 1)
        state->combo_totals->deals += weight;
}

// Moves the counts from the lanes into the result.
static void flush_counts(Enumeration *state) {
    if (state->count_bound == 0)
        return;
    int players = state->spot->rules.shape.players;
    Words board_weights = state->boards.runouts.weights;
    for (int player = 0; player < players; player++) {
        for (int outcome = 0; outcome <= players; outcome++) {
            Words counts = state->counts[player][outcome];
            if (!flag_bits((Bytes)nonzero(counts)))
                continue;
            double weight = state->counted_weight * dot_product(board_weights, counts);
            state->outcomes[player][outcome] += weight;
            if (state->combo_totals)
                credit_current_combo(state, player, outcome, weight);
            state->counts[player][outcome] = splat(0);
        }
    }
    state->count_bound = 0;
}

// Counts the deals that the last player's combos complete. There are at most `combo_count` of them
// on a board, each of weight `combo_weight`. The losses of the other players are not counted, as
// they are simply the deals that are left over at the end.
INLINE void count_completed_deals(Enumeration *state, const PartialDeal *deal, double combo_weight,
                                  size_t combo_count, Comparison last) {
    double weight = deal->weight * combo_weight;
    bool may_overflow = state->count_bound + combo_count > MAX_LANE_COUNT;
    if (RARELY(weight != state->counted_weight || may_overflow))
        flush_counts(state);
    state->counted_weight = weight;
    state->count_bound += combo_count;

    Words last_loses = last.dealt - last.ties - last.wins;
    Words *last_counts = state->counts[deal->players];
    last_counts[LOSS] += last_loses & deal->possible;
    last_counts[WIN] += last.wins & deal->possible;

    // A winner's outcome is the number of winners. Where `leaders` players share the best hand so
    // far, that is `leaders` if the last player loses, and one more if the last player ties.
    for (int leaders = 1; leaders <= deal->players; leaders++) {
        Flags boards = deal->possible & equal(deal->high.players, splat(leaders));
        if (leaders > 1 && !flag_bits((Bytes)boards))
            continue;
        last_counts[leaders + 1] += last.ties & boards;
        for (int player = 0; player < deal->players; player++) {
            Flags is_leader = boards & equal(state->dealt_ratings[player], deal->high.rating);
            state->counts[player][leaders] += last_loses & is_leader;
            state->counts[player][leaders + 1] += last.ties & is_leader;
        }
    }
}

// Compares the combos that have no `used` card with the rating `rival`.
INLINE Comparison compare_with(RatedCombos combos, Mask used, Words rival) {
    Comparison comparison = {0};
    for (size_t i = 0; i < combos.count; i++) {
        if (combos.combos[i] & used)
            continue;
        Words rating = combos.ratings[i];
        comparison.dealt = plus_one_where_words(nonzero(rating), comparison.dealt);
        comparison.ties = plus_one_where_words(equal(rating, rival), comparison.ties);
        comparison.wins = plus_one_where_words(above(rating, rival), comparison.wins);
    }
    return comparison;
}

INLINE void count_last_player(Enumeration *state, const PartialDeal *deal, RatedCombos last) {
    Comparison comparison = compare_with(last, deal->used, deal->high.rating);
    count_completed_deals(state, deal, last.weight, last.count, comparison);
}

// ---- Split pots
//
// The last player loses, ties or wins in each half of the pot, which makes nine cases to count.

typedef enum { LAST_LOSES, LAST_TIES, LAST_WINS } LastResult;

// The last player's outcome in one half: the number of winners, or zero for a loss.
INLINE Words last_outcome_in_half(BestHand best, LastResult result) {
    if (result == LAST_LOSES)
        return splat(0);
    return result == LAST_WINS ? splat(1) : best.players + 1;
}

// The same for an earlier player, whose hand has this rating.
INLINE Words earlier_outcome_in_half(BestHand best, LastResult result, Words rating) {
    if (result == LAST_WINS)
        return splat(0);
    Words winners = result == LAST_TIES ? best.players + 1 : best.players;
    return winners & equal(rating, best.rating);
}

// Adds one of the nine cases to the result. It came up `counts` times on each board.
static void add_split_deals(Enumeration *state, const PartialDeal *deal, double weight,
                            LastResult high_result, LastResult low_result, Words counts) {
    int last = deal->players;
    Flags has_low = low_result == LAST_WINS ? ~splat(0) : nonzero(deal->low.rating);
    Words board_weights = state->boards.runouts.weights & deal->possible & nonzero(counts);
    for (int player = 0; player <= last; player++) {
        Words high, low;
        if (player == last) {
            high = last_outcome_in_half(deal->high, high_result);
            low = last_outcome_in_half(deal->low, low_result);
        } else {
            high = earlier_outcome_in_half(deal->high, high_result, state->dealt_ratings[player]);
            low = earlier_outcome_in_half(deal->low, low_result, state->dealt_lows[player]);
        }
        Words outcomes = split_outcome(last + 1, high, low, has_low);
        add_by_outcome(state->outcomes[player], outcomes, board_weights, counts, weight);
    }
}

static void count_last_player_split(Enumeration *state, const PartialDeal *deal, RatedCombos last) {
    Words counts[3][3] = {0}; // by the result in the high half, then in the low half
    for (size_t i = 0; i < last.count; i++) {
        if (last.combos[i] & deal->used)
            continue;
        Words high = last.ratings[i];
        Words low = last.lows[i];
        Flags high_results[3] = {
            [LAST_LOSES] = above(deal->high.rating, high) & nonzero(high), // and is not blocked
            [LAST_TIES] = equal(high, deal->high.rating),
            [LAST_WINS] = above(high, deal->high.rating),
        };
        Flags low_results[3] = {
            [LAST_LOSES] = above(deal->low.rating, low),
            [LAST_TIES] = equal(low, deal->low.rating),
            [LAST_WINS] = above(low, deal->low.rating),
        };
        UNROLL for (int in_high = 0; in_high < 3; in_high++) {
            UNROLL for (int in_low = 0; in_low < 3; in_low++) {
                Flags is_this_case = high_results[in_high] & low_results[in_low];
                counts[in_high][in_low] =
                    plus_one_where_words(is_this_case, counts[in_high][in_low]);
            }
        }
    }

    double weight = deal->weight * last.weight;
    for (int in_high = 0; in_high < 3; in_high++)
        for (int in_low = 0; in_low < 3; in_low++)
            if (count_flags(nonzero(counts[in_high][in_low])))
                add_split_deals(state, deal, weight, in_high, in_low, counts[in_high][in_low]);
}
