// The best high hand of exactly two own cards and three of the board, without trying all 60.
//
// Each category can be made in only a few ways. For example, a pair is either in the hand, or on
// the board, or has one card in each. Which ways are possible shows in the ranks that the hand and
// the board hold once, twice or more. Each way is considered, and the strongest is kept. A way may
// compute wrong kickers when a better hand exists, which is harmless, because the better one wins.
#pragma once

#include "strength.h"

INLINE Words top_two(Words ranks) { return highest(ranks) | highest(ranks ^ highest(ranks)); }
INLINE Words top_three(Words ranks) { return highest(ranks) | top_two(ranks ^ highest(ranks)); }

// Keeps the hand (major, minor) in the lanes where it is possible and beats the best so far.
INLINE void consider(Strength *best, Flags possible, Words major, Words minor) {
    *best = strongest(*best, (Strength){major & possible, minor & possible});
}

// Trips of `rank`, which are a full house if there is a `pair`.
INLINE void consider_trips(Strength *best, const Rules *rules, Words rank, Words pair,
                           Words kickers) {
    Words category = choose(nonzero(pair), splat(rules->category_bits[FULL_HOUSE]),
                            splat(rules->category_bits[TRIPS]));
    consider(best, nonzero(rank), category | rank, or_else(pair, kickers));
}

INLINE Strength omaha_by_rank_counts(const Rules *rules, RankCounts own, RankCounts board) {
    Words both = own.once & board.once, match = highest(both);
    Words own_pair = highest(own.twice), board_pair = highest(board.twice);
    Words own_kickers = top_two(own.once), board_kickers = top_three(board.once);
    Words own_kicker = highest(own.once ^ match), board_kicker = highest(board.once ^ board_pair);

    // A high card, or a pair: in the hand, on the board, or one card in each.
    Strength best = {own_pair, board_kickers | (own_kickers & ~nonzero(own_pair))};
    consider(&best, nonzero(board_pair), board_pair, own_kickers | board_kicker);
    consider(&best, nonzero(match), match, own_kicker | top_two(board.once ^ match));

    // Two pair: one in each; one on the board and one matched; or both matched.
    uint16_t two_pair = rules->category_bits[TWO_PAIR];
    Words matches = top_two(both);
    consider(&best, nonzero(own_pair) & nonzero(board_pair), two_pair | own_pair | board_pair,
             board_kicker);
    consider(&best, nonzero(match) & nonzero(board_pair), two_pair | match | board_pair,
             own_kicker);
    consider(&best, nonzero(matches ^ match), two_pair | matches, highest(board.once ^ matches));

    // Trips, with three, one or two of them on the board.
    Words set = highest(own.twice & board.once), trips = highest(own.once & board.twice);
    consider_trips(&best, rules, board.thrice, own_pair, own_kickers);
    consider_trips(&best, rules, set, board_pair, top_two(board.once ^ set));
    consider_trips(&best, rules, trips, highest(both ^ trips),
                   highest(own.once ^ trips) | highest(board.once ^ trips));

    Words quads = highest((own.twice & board.twice) | (own.once & board.thrice));
    Words others = choose(nonzero(quads & own.twice), board.once, own.once) ^ quads;
    consider(&best, nonzero(quads), rules->category_bits[QUADS] | quads, highest(others));
    return best;
}

// Moves the ranks up by one bit, and copies an ace to the bit below the deck's lowest rank.
INLINE Words with_low_ace(const Rules *rules, Words ranks) {
    uint16_t low_ace = rules->wheel_top >> 3; // zero if the ace is high only
    return ranks << 1 | (nonzero(ranks >> 12) & low_ace);
}

// The top of the highest five ranks in a row, of which two are in the hand and three on the board.
INLINE Words omaha_straight(const Rules *rules, Words own, Words board) {
    own = with_low_ace(rules, own);
    board = with_low_ace(rules, board);
    RankCounts in_hand = {0}, on_board = {0};
    Words runs = own | board;
    UNROLL for (int below = 0; below < 5; below++) {
        in_hand = with_rank(in_hand, own << below);
        on_board = with_rank(on_board, board << below);
        runs &= (own | board) << below;
    }
    return highest(runs & in_hand.twice & on_board.thrice) >> 1;
}

NOINLINE Strength omaha_high(const Rules *rules, Shape shape, const Words *own,
                             const Words *board) {
    RankCounts in_hand = {0}, on_board = {0};
    Words suits = {0}, own_suited = {0}, board_suited = {0};
    for (int i = 0; i < shape.board; i++) {
        on_board = with_rank(on_board, rank_bit(board[i]));
        suits += suit_nibble(board[i]);
    }
    Words flush_suit = suits_with_at_least(suits, 3);
    for (int i = 0; i < shape.board; i++)
        board_suited |= nonzero(flush_suit & suit_nibble(board[i])) & rank_bit(board[i]);
    for (int i = 0; i < shape.own; i++) {
        in_hand = with_rank(in_hand, rank_bit(own[i]));
        own_suited |= nonzero(flush_suit & suit_nibble(own[i])) & rank_bit(own[i]);
    }

    Strength best = omaha_by_rank_counts(rules, in_hand, on_board);
    Words top = omaha_straight(rules, in_hand.once, on_board.once);
    consider(&best, nonzero(top), rules->category_bits[STRAIGHT] | top, splat(0));
    consider(&best, nonzero(without_lowest(own_suited)), splat(rules->category_bits[FLUSH]),
             top_two(own_suited) | top_three(board_suited));
    top = omaha_straight(rules, own_suited, board_suited);
    consider(&best, nonzero(top), rules->category_bits[STRAIGHT_FLUSH] | top, splat(0));
    return best;
}
