// Rates combos on a vector of boards, one board in each lane.
//
// Ratings here are unsigned, and no hand rates zero. A combo gets the rating BLOCKED on the boards
// that use one of its cards.
#pragma once

#include "../hand/rules.h"
#include "runouts.h"

enum { TWO_CARD_COMBOS = 52 * 51 / 2 };
enum { BLOCKED = 0 };

// ---- A cache for hold'em
//
// Only a suit with three or more cards on the board can make a flush. Call it the flush suit. Two
// hole cards then matter only by their ranks and by which of them are in the flush suit, so the
// 1,326 combos share fewer than 200 ratings. A combo's rating is the greater of two cached values:
// the best hand that its ranks make, and the best flush that its cards of the flush suit make.

typedef struct {
    Words without_flush; // the best hand of these two ranks and the board, ignoring suits
    Words flush;         // the best flush if both cards are in the flush suit, or zero
} RankPairRatings;

typedef struct {
    RankCounts board_ranks;
    Words flush_ranks, flush_size; // of the board's cards in the flush suit
    Flags is_flush_suit[4];
    Flags on_board[4][13];     // by suit and rank
    Words board_flush;         // the flush of a player with no card in the flush suit, or zero
    Words one_card_flush[13];  // by rank, the flush of a player with one such card, or zero
    uint16_t cached_pairs[13]; // bit `low` of entry `high` is set once pairs[high][low] is filled
    RankPairRatings pairs[13][13];
} RatingCache;

// The current vector of boards. Its cache is filled only if it is needed.
typedef struct {
    Runouts runouts;
    bool has_cache;
    RatingCache cache;
} Boards;

INLINE int next_boards(Boards *boards) {
    boards->has_cache = false;
    return next_runouts(&boards->runouts);
}

// Rates the flush or straight flush of a player who has `count` cards of the flush suit, with these
// ranks. The result is zero where there is none.
INLINE Words rate_flush(const Rules *rules, const RatingCache *cache, uint16_t ranks, int count) {
    Words size = cache->flush_size + splat(count);
    Words suited = cache->flush_ranks | ranks;

    // A flush's rating is its five ranks below its category's position, which is one more than the
    // value in `category_bits`.
    uint16_t flush_category = rules->category_bits[FLUSH] + (1 << CATEGORY_SHIFT);
    Words ranks_that_play = top_five(suited, at_least(size, splat(6)), at_least(size, splat(7)));
    Words flush = flush_category + ranks_that_play;

    Words top = straight_top(rules, suited, 2);
    Strength straight_flush = {rules->category_bits[STRAIGHT_FLUSH] | top, {0}};
    Words best = choose(nonzero(top), unsigned_rating(rules, straight_flush), flush);
    return best & at_least(size, splat(5));
}

static void fill_cache(const Rules *rules, RatingCache *restrict cache, const Words *board) {
    memset(cache->cached_pairs, 0, sizeof cache->cached_pairs);
    cache->board_ranks = (RankCounts){0};
    for (int i = 0; i < MAX_BOARD; i++)
        cache->board_ranks = with_rank(cache->board_ranks, rank_bit(board[i]));

    cache->flush_ranks = splat(0);
    cache->flush_size = splat(0);
    for (int suit = 0; suit < 4; suit++) {
        Words ranks = {0};
        Words size = {0};
        for (int i = 0; i < MAX_BOARD; i++) {
            Flags in_suit = equal(board[i] & 3, splat(suit));
            ranks |= rank_bit(board[i]) & in_suit;
            size = plus_one_where_words(in_suit, size);
        }
        Flags is_flush_suit = at_least(size, splat(3));
        cache->is_flush_suit[suit] = is_flush_suit;
        cache->flush_ranks |= ranks & is_flush_suit;
        cache->flush_size |= size & is_flush_suit;
        for (int rank = 0; rank < 13; rank++)
            cache->on_board[suit][rank] = nonzero(ranks & splat(1 << rank));
    }

    cache->board_flush = rate_flush(rules, cache, 0, 0);
    for (int rank = 0; rank < 13; rank++)
        cache->one_card_flush[rank] = rate_flush(rules, cache, 1 << rank, 1);
}

INLINE RatingCache *cache_for(const Rules *rules, Boards *boards) {
    if (!boards->has_cache)
        fill_cache(rules, &boards->cache, boards->runouts.cards);
    boards->has_cache = true;
    return &boards->cache;
}

// The ranks count from 0 for a deuce, and `high` is at least `low`.
INLINE RankPairRatings rate_rank_pair(const Rules *rules, RatingCache *cache, int high, int low) {
    uint16_t high_bit = 1 << high;
    uint16_t low_bit = 1 << low;
    if (!(cache->cached_pairs[high] & low_bit)) {
        RankCounts ranks = with_rank(cache->board_ranks, splat(high_bit));
        ranks = with_rank(ranks, splat(low_bit));
        Strength without_flush = strength_of(rules, ranks, splat(0), splat(0), 2);
        cache->pairs[high][low] = (RankPairRatings){
            .without_flush = unsigned_rating(rules, without_flush),
            .flush = rate_flush(rules, cache, high_bit | low_bit, 2),
        };
        cache->cached_pairs[high] |= low_bit;
    }
    return cache->pairs[high][low];
}

INLINE Words rate_holdem_combo(const Rules *rules, RatingCache *cache, Mask combo) {
    // A card's bit in a mask is 16 * suit + rank.
    unsigned bit_a = lowest_bit(combo);
    unsigned bit_b = lowest_bit(without_lowest_card(combo));
    int rank_a = bit_a % 16, suit_a = bit_a / 16;
    int rank_b = bit_b % 16, suit_b = bit_b / 16;
    int high = rank_a > rank_b ? rank_a : rank_b;
    int low = rank_a > rank_b ? rank_b : rank_a;
    RankPairRatings pair = rate_rank_pair(rules, cache, high, low);

    Flags a_is_suited = cache->is_flush_suit[suit_a];
    Flags b_is_suited = cache->is_flush_suit[suit_b];
    Words flush_with_a = choose(b_is_suited, pair.flush, cache->one_card_flush[rank_a]);
    Words flush_without_a = choose(b_is_suited, cache->one_card_flush[rank_b], cache->board_flush);
    Words flush = choose(a_is_suited, flush_with_a, flush_without_a);

    Flags blocked = cache->on_board[suit_a][rank_a] | cache->on_board[suit_b][rank_b];
    return max_words(pair.without_flush, flush) & ~blocked;
}

// ---- Any two cards against one rating

// On each board: how many of a player's combos can be dealt, and how many of those tie with and
// beat the best of the other players.
typedef struct {
    Words dealt, ties, wins;
} Comparison;

INLINE void compare_combos(Comparison *comparison, Words count, Words rating, Words rival) {
    comparison->dealt += count;
    comparison->ties += count & equal(rating, rival);
    comparison->wins += count & above(rating, rival);
}

// Compares every two cards of the pool with the rating `rival`. Combos that have the same ranks,
// and the same cards in the flush suit, are counted together instead of one at a time.
NOINLINE Comparison compare_any_two_cards(const Rules *shared_rules, Boards *boards, Mask pool,
                                          Words rival) {
    const Rules rules = *shared_rules;
    RatingCache *cache = cache_for(&rules, boards);
    Words suited[13];  // by rank, 1 if the card of the flush suit is available
    Words offsuit[13]; // by rank, how many other cards are available
    Comparison result = {0};
    for (int high = 0; high < 13; high++) {
        suited[high] = splat(0);
        offsuit[high] = splat(0);
        UNROLL for (int suit = 0; suit < 4; suit++) {
            uint16_t in_pool = (pool >> (16 * suit + high)) & 1;
            Words available = splat(in_pool) & ~cache->on_board[suit][high];
            suited[high] += available & cache->is_flush_suit[suit];
            offsuit[high] += available & ~cache->is_flush_suit[suit];
        }

        for (int low = 0; low <= high; low++) {
            RankPairRatings pair = rate_rank_pair(&rules, cache, high, low);
            Words neither_suited = max_words(pair.without_flush, cache->board_flush);
            Words high_suited = max_words(pair.without_flush, cache->one_card_flush[high]);
            compare_combos(&result, suited[high] * offsuit[low], high_suited, rival);
            if (low == high) {
                Words offsuit_pairs = offsuit[high] * (offsuit[high] - 1) / 2;
                compare_combos(&result, offsuit_pairs, neither_suited, rival);
                continue;
            }
            Words low_suited = max_words(pair.without_flush, cache->one_card_flush[low]);
            Words both_suited = max_words(pair.without_flush, pair.flush);
            compare_combos(&result, offsuit[high] * offsuit[low], neither_suited, rival);
            compare_combos(&result, offsuit[high] * suited[low], low_suited, rival);
            compare_combos(&result, suited[high] * suited[low], both_suited, rival);
        }
    }
    return result;
}

// ---- Any game

// Returns the combo's rating. If the pot is split, it also sets `low` to the rating of its low.
INLINE Words rate_combo(const Spot *spot, const Boards *boards, Mask combo, Words *low) {
    const Rules *rules = &spot->rules;
    Shape shape = rules->shape;
    const Words *board = boards->runouts.cards;
    Words own[MAX_OWN];
    Flags blocked = {0};
    for (int i = 0; i < shape.own; i++) {
        own[i] = splat(lowest_card(combo));
        // A known card has left the deck, so no board can block it.
        if (only_lowest_card(combo) & spot->deck)
            for (int j = 0; j < shape.board; j++)
                blocked |= equal(own[i], board[j]);
        combo = without_lowest_card(combo);
    }
    if (rules->qualifying)
        *low = low_half(rules, shape, own, board) & ~blocked;
    return any_unsigned_rating(rules, any_strength(rules, shape, own, board)) & ~blocked;
}

// Writes `count` ratings. If the pot is split, the `count` ratings of the lows follow them.
NOINLINE void rate_combos(const Spot *spot, Boards *boards, const Mask *combos, size_t count,
                          Words *restrict ratings) {
    bool is_worth_caching = is_holdem(spot->rules.shape) && count >= 4;
    if (!is_worth_caching) {
        for (size_t i = 0; i < count; i++)
            ratings[i] = rate_combo(spot, boards, combos[i], &ratings[count + i]);
        return;
    }
    const Rules rules = spot->rules;
    RatingCache *cache = cache_for(&rules, boards);
    for (size_t i = 0; i < count; i++)
        ratings[i] = rate_holdem_combo(&rules, cache, combos[i]);
}
