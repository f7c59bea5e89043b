// The best high hand of exactly two own cards and three of the board, without trying all 60.
//
// Each category can be made in a few ways, which show in the ranks that the hand and the board each
// hold once, twice or more. A way may get its kickers wrong where a better hand exists, as that
// wins.
#pragma once

#include "strength.h"

INLINE Words top_two(Words ranks) { return highest(ranks) | highest(ranks ^ highest(ranks)); }
INLINE Words top_three(Words ranks) { return highest(ranks) | top_two(ranks ^ highest(ranks)); }

INLINE void consider(Strength *best, Flags possible, Words major, Words minor) {
    *best = strongest(*best, (Strength){major & possible, minor & possible});
}

// Trips of `rank`, which are a full house if there is a `pair`.
INLINE void consider_trips(Strength *best, const Rules *rules, Words rank, Words pair,
                           Words kickers) {
    Words tier = choose(nonzero(pair), splat(rules->category_bits[FULL_HOUSE]),
                        splat(rules->category_bits[TRIPS]));
    consider(best, nonzero(rank), tier | rank, or_else(pair, kickers));
}

INLINE Strength best_omaha_set(const Rules *rules, Counts own, Counts board) {
    Words both = own.once & board.once, match = highest(both);
    Words own_pair = highest(own.twice), board_pair = highest(board.twice);
    Words own_kickers = top_two(own.once), board_kickers = top_three(board.once);
    Words own_kicker = highest(own.once ^ match), board_kicker = highest(board.once ^ board_pair);
    Strength best = {own_pair, board_kickers | (own_kickers & ~nonzero(own_pair))};
    consider(&best, nonzero(board_pair), board_pair, own_kickers | board_kicker);
    consider(&best, nonzero(match), match, own_kicker | top_two(board.once ^ match));

    uint16_t two_pair = rules->category_bits[TWO_PAIR];
    Words matches = top_two(both);
    consider(&best, nonzero(own_pair) & nonzero(board_pair), two_pair | own_pair | board_pair,
             board_kicker);
    consider(&best, nonzero(match) & nonzero(board_pair), two_pair | match | board_pair,
             own_kicker);
    consider(&best, nonzero(matches ^ match), two_pair | matches, highest(board.once ^ matches));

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

// The top of the highest five ranks in a row, of which two are in the hand and three on the board.
INLINE Words omaha_straight(const Rules *rules, Words own, Words board) {
    // One place up, to make room for a low ace.
    own = own << 1 | (own >> 12) * (uint16_t)(rules->wheel_top >> 3);
    board = board << 1 | (board >> 12) * (uint16_t)(rules->wheel_top >> 3);
    Counts in_hand = {0}, on_board = {0};
    Words runs = own | board;
    UNROLL for (int below = 0; below < 5; below++) {
        in_hand = counting(in_hand, own << below);
        on_board = counting(on_board, board << below);
        runs &= (own | board) << below;
    }
    return highest(runs & in_hand.twice & on_board.thrice) >> 1;
}

NOINLINE Strength omaha_high(const Rules *rules, Shape shape, const Words *own,
                             const Words *board) {
    Counts in_hand = {0}, on_board = {0};
    Words suits = {0}, own_suited = {0}, board_suited = {0};
    for (int i = 0; i < shape.board; i++) {
        on_board = counting(on_board, rank_bit(board[i]));
        suits += suit_nibble(board[i]);
    }
    Words flush_suit = (suits + 0x5555) >> 3; // a nibble's top bit is set by a count of three
    for (int i = 0; i < shape.board; i++)
        board_suited |= nonzero(flush_suit & suit_nibble(board[i])) & rank_bit(board[i]);
    for (int i = 0; i < shape.own; i++) {
        in_hand = counting(in_hand, rank_bit(own[i]));
        own_suited |= nonzero(flush_suit & suit_nibble(own[i])) & rank_bit(own[i]);
    }

    Strength best = best_omaha_set(rules, in_hand, on_board);
    Words top = omaha_straight(rules, in_hand.once, on_board.once);
    consider(&best, nonzero(top), rules->category_bits[STRAIGHT] | top, splat(0));
    consider(&best, nonzero(without_lowest(own_suited)), splat(rules->category_bits[FLUSH]),
             top_two(own_suited) | top_three(board_suited));
    top = omaha_straight(rules, own_suited, board_suited);
    consider(&best, nonzero(top), rules->category_bits[STRAIGHT_FLUSH] | top, splat(0));
    return best;
}
