// The bitmask evaluator of rules/evaluate.py without a branch: a hand in each 16-bit lane.
//
// It gives a Strength, which is a score packed into two words. That is the quickest form to make
// and to compare. rating.h packs it further, into the one word that users store.
#pragma once

#include "../vector.h"

// Strengths compare by `major`, then by `minor`.
//
//     major  ccc AKQJT98765432   the category, and the ranks that make it
//     minor  ... AKQJT98765432   the kickers; all five ranks of a flush or a high card
//
// Nine categories fit three bits because a high card is a pair with no made rank.
typedef struct {
    Words major, minor;
} Strength;

enum { CATEGORY_SHIFT = 13, RANK_BITS = 0x1FFF };

// The ranks that are held at least once, twice, and so on.
typedef struct {
    Words once, twice, thrice, four_times;
} RankCounts;

INLINE Words rank_bit(Words id) { return bit_at(id >> 2); }
INLINE Words without_lowest(Words ranks) { return ranks & (ranks - 1); }
// Drops the lowest rank, unless it is the only one.
INLINE Words trimmed(Words ranks) { return or_else(without_lowest(ranks), ranks); }

INLINE Words highest(Words ranks) {
    UNROLL for (int shift = 1; shift < 16; shift *= 2) ranks |= ranks >> shift;
    return ranks ^ ranks >> 1;
}

// The counts with one more card.
INLINE RankCounts with_rank(RankCounts counts, Words rank) {
    return (RankCounts){counts.once | rank, counts.twice | (counts.once & rank),
                        counts.thrice | (counts.twice & rank),
                        counts.four_times | (counts.thrice & rank)};
}

// Suits are counted in one word, with a nibble for each. Adding 8 - n to a nibble sets its top bit
// if the count is at least n:
//
//     suits         0000 0101 0001 0001      five hearts, a diamond and a club
//     + 3 in each   0011 1000 0100 0100      only hearts have five
enum { ONE_IN_EACH_NIBBLE = 0x1111, TOP_OF_EACH_NIBBLE = 0x8888 };

INLINE Words suit_nibble(Words id) { return bit_at(id << 2 & 12); } // 1 in its suit's nibble

INLINE Words top_bit_if_at_least(Words suits, int count) {
    return suits + splat((8 - count) * ONE_IN_EACH_NIBBLE);
}

// Has the `suit_nibble` bit of each such suit. Its other bits mean nothing.
INLINE Words suits_with_at_least(Words suits, int count) {
    return top_bit_if_at_least(suits, count) >> 3;
}

INLINE Flags has_suit_with_at_least(Words suits, int count) {
    return nonzero(top_bit_if_at_least(suits, count) & TOP_OF_EACH_NIBBLE);
}

INLINE Flags stronger(Strength a, Strength b) {
    return choose(equal(a.major, b.major), above(a.minor, b.minor), above(a.major, b.major));
}

INLINE Flags as_strong(Strength a, Strength b) {
    return ~nonzero((a.major ^ b.major) | (a.minor ^ b.minor));
}

INLINE Strength strongest(Strength a, Strength b) {
    Flags first = stronger(a, b);
    return (Strength){choose(first, a.major, b.major), choose(first, a.minor, b.minor)};
}

// The best hand if straights and flushes are ignored, given `spare` cards more than five.
INLINE Strength best_by_rank_counts(const Rules *rules, RankCounts counts, int spare) {
    Words upper_pairs = without_lowest(counts.twice);
    Flags two_repeated = nonzero(upper_pairs); // two pair, or with trips a full house
    Flags trips = nonzero(counts.thrice);
    Flags quads = nonzero(counts.four_times);

    // The most repeated ranks make the category. The pair of a full house counts as its kicker.
    Words made = or_else(counts.thrice, counts.twice);
    Words candidates = counts.once; // for the kickers
    if (spare) {
        // Of three pairs, the top two play. The third may still supply the kicker.
        Flags three_pairs = nonzero(without_lowest(upper_pairs));
        Words pairs = choose(three_pairs, upper_pairs, counts.twice);
        // Of two trips, the higher plays. The lower supplies the pair of the full house.
        Words best_trips = trimmed(counts.thrice);
        made = or_else(counts.four_times, or_else(best_trips, pairs));
        Flags full_house = trips & two_repeated & ~quads;
        candidates = choose(full_house, counts.twice, counts.once);
    }
    Words kickers = candidates ^ made;
    for (int dropped = 0; dropped < spare; dropped++)
        kickers = trimmed(kickers);

    Words category = two_repeated & rules->category_bits[TWO_PAIR]; // zero for a pair or less
    Words with_trips = choose(two_repeated, splat(rules->category_bits[FULL_HOUSE]),
                              splat(rules->category_bits[TRIPS]));
    category =
        choose(quads, splat(rules->category_bits[QUADS]), choose(trips, with_trips, category));
    return (Strength){category | made, kickers};
}

// The bit of the highest straight's top card, or zero.
INLINE Words straight_top(const Rules *rules, Words ranks, int spare) {
    Words two = ranks & ranks << 1;
    Words tops = two & two << 2 & ranks << 4;
    tops |= equal(ranks & rules->wheel, splat(rules->wheel)) & rules->wheel_top;
    return spare ? tops & ~(tops >> 1) : tops; // in seven cards, all the tops are neighbours
}

INLINE Words without_lowest_where(Flags where, Words ranks) {
    return ranks & minus_one_where_words(where, ranks);
}

// A sixth and a seventh card of the suit each drop the flush's lowest rank.
INLINE Words top_five(Words flush, Flags has_sixth, Flags has_seventh) {
    flush = without_lowest_where(has_sixth, flush);
    return without_lowest_where(has_seventh, flush);
}

// `flush` has the ranks of a suit that is held five times or more, and `best_flush` its top five.
INLINE Strength strength_of(const Rules *rules, RankCounts counts, Words flush, Words best_flush,
                            int spare) {
    Strength by_counts = best_by_rank_counts(rules, counts, spare);
    Flags suited = nonzero(flush);
    Words top = straight_top(rules, spare ? or_else(flush, counts.once) : counts.once, spare);
    Flags straight = nonzero(top);

    Words run = choose(suited, splat(rules->category_bits[STRAIGHT_FLUSH]),
                       splat(rules->category_bits[STRAIGHT]));
    Words major = choose(straight, run | top, suited & rules->category_bits[FLUSH]);
    Flags plays = above(major, by_counts.major); // some games put trips over a straight
    return (Strength){choose(plays, major, by_counts.major),
                      choose(plays, best_flush & ~straight, by_counts.minor)};
}

INLINE Strength five_cards(const Rules *rules, const Words ids[5]) {
    RankCounts counts = {0};
    Words differences = {0};
    UNROLL for (int i = 0; i < 5; i++) {
        counts = with_rank(counts, rank_bit(ids[i]));
        differences |= ids[i] ^ ids[0];
    }
    Words flush = counts.once & ~nonzero(differences & 3);
    return strength_of(rules, counts, flush, flush, 0);
}

INLINE Strength six_or_seven_cards(const Rules *rules, const Words *ids, int size) {
    RankCounts counts = {0};
    Words suits = {0}, flush = {0};
    UNROLL for (int i = 0; i < size; i++) {
        counts = with_rank(counts, rank_bit(ids[i]));
        suits += suit_nibble(ids[i]);
    }
    Words flush_suit = suits_with_at_least(suits, 5);
    UNROLL for (int i = 0; i < size; i++) {
        flush |= nonzero(flush_suit & suit_nibble(ids[i])) & rank_bit(ids[i]);
    }
    Words best_flush =
        top_five(flush, has_suit_with_at_least(suits, 6), has_suit_with_at_least(suits, 7));
    return strength_of(rules, counts, flush, best_flush, size - 5);
}

// The category's index in the game's order, from 0 to 8.
// A high card and a pair share their category bits, so every hand but a high card goes up by one.
INLINE Words category_index(Strength hand) {
    return plus_one_where_words(nonzero(hand.major), hand.major >> CATEGORY_SHIFT);
}
