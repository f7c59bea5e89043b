// Low hands: the strength of the weakest five cards, and the low half of a split pot.
#pragma once

#include "strength.h"

// Reverses the order of strengths, so that `strongest` finds the weakest.
INLINE Strength inverse(Strength hand) { return (Strength){~hand.major, ~hand.minor}; }

INLINE Strength weakest(Strength a, Strength b) {
    return inverse(strongest(inverse(a), inverse(b)));
}

// The ace goes from the top bit to the bottom, and the others up by one.
INLINE Words ace_low(Words ranks) { return (ranks << 1 | ranks >> 12) & RANK_BITS; }

// Straights and flushes do not count. Each spare card comes off the most repeated ranks, highest
// first.
INLINE Strength ace_to_five(const Rules *rules, const Words *ids, int size) {
    RankCounts counts = {0};
    for (int i = 0; i < size; i++)
        counts = with_rank(counts, ace_low(rank_bit(ids[i])));
    for (; size > 5; size--) {
        Words worst = highest(
            or_else(or_else(counts.four_times, counts.thrice), or_else(counts.twice, counts.once)));
        counts = (RankCounts){
            counts.once & ~(worst & ~counts.twice), counts.twice & ~(worst & ~counts.thrice),
            counts.thrice & ~(worst & ~counts.four_times), counts.four_times & ~worst};
    }
    return best_by_rank_counts(rules, counts, 0);
}

// The best low hand. In all but the simplest case, it tries every choice of five cards.
NOINLINE Strength weakest_five(const Rules *rules, Shape shape, const Words *own,
                               const Words *board) {
    int size = shape.own + shape.board;
    Words ids[MAX_OWN + MAX_BOARD];
    for (int i = 0; i < size; i++)
        ids[i] = i < shape.own ? own[i] : board[i - shape.own];
    if (rules->low == ACE_FIVE && !shape.exactly_two)
        return ace_to_five(rules, ids, size);
    Strength best = {0};
    for (unsigned chosen = 0x1F; chosen < 1u << size; chosen++) { // a bit for each card
        int from_board = count_ones(chosen >> shape.own);
        if (count_ones(chosen) != 5 || (shape.exactly_two && from_board != 3))
            continue;
        Words five[5];
        for (unsigned i = 0, left = chosen; i < 5; i++, left &= left - 1)
            five[i] = ids[lowest_bit(left)];
        Strength hand =
            rules->low == ACE_FIVE ? ace_to_five(rules, five, 5) : five_cards(rules, five);
        best = strongest(best, inverse(hand));
    }
    return inverse(best);
}

// The lowest `count` of the ranks, or zero if there are fewer.
INLINE Words lowest_few(Words ranks, int count) {
    Words rest = ranks;
    UNROLL for (int i = 1; i < count; i++) rest = without_lowest(rest);
    return (ranks ^ without_lowest(rest)) & nonzero(rest);
}

// The unsigned rating of the best low that qualifies, or zero. It is the mask of the five ranks
// negated, so that a lower hand has a greater rating.
NOINLINE Words low_half(const Rules *rules, Shape shape, const Words *own, const Words *board) {
    Words held[MAX_OWN], ranks = {0}, best = {0};
    for (int i = 0; i < shape.board; i++)
        ranks |= ace_low(rank_bit(board[i])) & rules->qualifying;
    for (int i = 0; i < shape.own; i++) {
        held[i] = ace_low(rank_bit(own[i])) & rules->qualifying;
        if (!shape.exactly_two)
            ranks |= held[i];
    }
    if (!shape.exactly_two)
        return -lowest_few(ranks, 5);
    // Each two own cards play with the board's three lowest other ranks.
    for (int i = 1; i < shape.own; i++)
        for (int j = 0; j < i; j++) {
            Words two = held[i] | held[j], three = lowest_few(ranks & ~two, 3);
            Flags five_ranks = nonzero(without_lowest(two)) & nonzero(three);
            best = max_words(best, -(two | three) & five_ranks);
        }
    return best;
}
