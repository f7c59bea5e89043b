"""Five-card evaluators, each with one mistake that people make. Each gives a key to compare.

They are built on the oracle, and share nothing with the package's catalogue of mistakes.
"""

import oracle

right = oracle.five


def ranks(hand):
    return sorted((oracle.VALUES[card] for card in hand), reverse=True)


def suits(hand):
    return [card[1] for card in hand]


def when(category, change):
    """Wrong in one category only."""
    return lambda hand: change(right(hand), hand) if right(hand)[0] == category else right(hand)


def swapping(one, other):
    return lambda hand: (
        {one: other, other: one}.get(right(hand)[0], right(hand)[0]),
        *right(hand)[1:],
    )


def with_order(order):
    return lambda hand: (
        right(hand)[0],
        *(order.index(oracle.RANKS[r - 2]) for r in right(hand)[1:]),
    )


def wraps_round(hand):
    runs = [{(low + i) % 13 + 2 for i in range(5)} for low in (9, 10, 11)]
    return (4, 14) if set(ranks(hand)) in runs and not right(hand)[0] else right(hand)


def straight_by_its_ends(hand):
    high, *_, low = ranks(hand)
    return max(right(hand), (4, high)) if high - low == 4 else right(hand)


def suited(hand, count):
    return (
        max(right(hand), (5, *ranks(hand)))
        if max(map(suits(hand).count, "cdhs")) >= count
        else right(hand)
    )


FAULTY = {
    "misses the wheel": lambda hand: right(hand, "no-wheel"),
    "wheel is ace high": when(4, lambda score, hand: (4, ranks(hand)[0])),
    "steel wheel is royal": when(8, lambda score, hand: (8, ranks(hand)[0])),
    "straights wrap round": wraps_round,
    "straight by its ends": straight_by_its_ends,
    "four of a suit is a flush": lambda hand: suited(hand, 4),
    "no straight flush": when(8, lambda score, hand: (5, *ranks(hand))),
    "only a royal is a straight flush": when(8, lambda s, hand: s if s[1] == 14 else (4, s[1])),
    "no ace-high straight": when(4, lambda s, hand: (0, *ranks(hand)) if s[1] == 14 else s),
    "straight over flush": swapping(4, 5),
    "flush over full house": swapping(5, 6),
    "trips over straight": swapping(3, 4),
    "two pair over trips": swapping(2, 3),
    "full house is trips": when(6, lambda score, hand: (3, *score[1:])),
    "quads are two pair": when(7, lambda score, hand: (2, score[1], *score[1:])),
    "ignores the second pair": when(2, lambda score, hand: (2, score[1], score[3])),
    "lower pair first": when(2, lambda score, hand: (2, score[2], score[1], score[3])),
    "no kicker with two pair": when(2, lambda score, hand: score[:3]),
    "full house by its highest card": when(6, lambda score, hand: (6, *ranks(hand))),
    "pair by its highest card": when(1, lambda score, hand: (1, *ranks(hand))),
    "trips by the highest card": when(3, lambda score, hand: (3, *ranks(hand))),
    "one kicker only": when(1, lambda score, hand: score[:3]),
    "kickers are summed": when(1, lambda score, hand: (*score[:2], sum(score[2:]))),
    "kickers from the lowest": when(1, lambda score, hand: (*score[:2], *score[:1:-1])),
    "flush by its top card": when(5, lambda score, hand: score[:2]),
    "ignores the fifth card": when(0, lambda score, hand: score[:5]),
    "suits break ties": lambda hand: (
        right(hand),
        sorted(zip(map(oracle.VALUES.get, hand), hand, strict=True)),
    ),
    "ranks compare as letters": with_order(sorted(oracle.RANKS)),
    "ten over jack": with_order("23456789JTQKA"),
    "the ace is low": with_order("A23456789TJQK"),
    "quads need a higher kicker": when(7, lambda s, hand: (3, *s[1:]) if s[2] < s[1] else s),
    "steel wheel is a flush": when(8, lambda s, hand: (5, *ranks(hand)) if s[1] == 5 else s),
    "any ten to ace is royal": when(4, lambda s, hand: (9,) if s[1] == 14 else s),
    "flush by its suit": when(5, lambda score, hand: (5, hand[0][1])),
    "flush by its sum": when(5, lambda score, hand: (5, sum(score[1:]))),
    "trips by their kickers": when(3, lambda score, hand: (3, *score[2:])),
    "two pair by its kicker": when(2, lambda score, hand: (2, score[3])),
    "lower pair, then all five": when(2, lambda score, hand: (2, score[2], *ranks(hand))),
    "ranks are decimal digits": lambda h: (
        right(h)[0],
        sum(r * 10 ** (5 - i) for i, r in enumerate(right(h)[1:])),
    ),
}


# Rare faults, which the catalogue knows nothing of.


def entry(score, taken_for, only=lambda hand: True):
    """One entry of a look-up table holds another's value."""
    return lambda hand: taken_for if right(hand) == score and only(hand) else right(hand)


def misreading(card, taken_for, position=None):
    def evaluate(hand):
        seen = [
            taken_for if each == card and position in (None, at) and taken_for not in hand else each
            for at, each in enumerate(hand)
        ]
        return right(seen)

    return evaluate


def all_of(suit):
    return lambda hand: set(suits(hand)) == {suit}


RARE = {
    # One table entry
    "a pair collides with the next": entry((1, 8, 13, 6, 3), (1, 8, 13, 6, 4)),
    "a high card collides with the one below": entry((0, 12, 10, 7, 5, 3), (0, 12, 10, 7, 5, 2)),
    "a flush collides with the next": entry((5, 13, 9, 8, 4, 2), (5, 13, 9, 8, 4, 3)),
    "two pair collides with the next": entry((2, 9, 4, 12), (2, 9, 4, 13)),
    "one entry is zero": entry((3, 7, 12, 2), (0,)),
    "one flush is missing": entry((5, 11, 9, 6, 4, 3), (0, 11, 9, 6, 4, 3)),
    "one high card is a flush": entry((0, 10, 8, 6, 4, 2), (5, 10, 8, 6, 4, 2)),
    "one hand of quads is a full house": entry((7, 6, 9), (6, 6, 9)),
    "jacks full of threes are trips": entry((6, 11, 3), (3, 11, 3, 3)),
    "one straight is a rank too high": entry((4, 9), (4, 10)),
    "two-pair kickers above ten are equal": when(2, lambda s, hand: (*s[:3], min(s[3], 11))),
    # One suit
    "no flush in diamonds": when(5, lambda s, h: (0, *s[1:]) if all_of("d")(h) else s),
    "no straight flush in hearts": when(8, lambda s, h: (5, *ranks(h)) if all_of("h")(h) else s),
    "no royal flush in clubs": entry((8, 14), (5, 14, 13, 12, 11, 10), all_of("c")),
    "no nine-high straight flush in spades": entry((8, 9), (4, 9), all_of("s")),
    "no steel wheel in diamonds": entry((8, 5), (5, 14, 5, 4, 3, 2), all_of("d")),
    "spade flushes are a little better": when(5, lambda s, hand: (*s, all_of("s")(hand))),
    "the seven of clubs is an eight": misreading("7c", "8c"),
    "the two of hearts is a diamond": misreading("2h", "2d"),
    "one flush is missing in one suit": entry((5, 12, 9, 7, 4, 2), (0, 12), all_of("h")),
    # One position
    "a last king of spades is a queen": misreading("Ks", "Qs", position=4),
    "a first four of diamonds is a heart": misreading("4d", "4h", position=0),
    "quads need their kicker at an end": when(
        7, lambda s, hand: (3, *s[1:]) if oracle.VALUES[hand[2]] == s[2] else s
    ),
    "a wheel that ends in its ace is missed": entry(
        (4, 5), (0, 14, 5, 4, 3, 2), lambda hand: hand[4][0] == "A"
    ),
    "a full house that starts with its pair is trips": when(
        6, lambda s, hand: (3, *s[1:]) if hand[0][0] == hand[1][0] == oracle.RANKS[s[2] - 2] else s
    ),
    "a straight in falling order is missed": when(
        4,
        lambda s, hand: (0, *ranks(hand)) if [*map(oracle.VALUES.get, hand)] == ranks(hand) else s,
    ),
    "one pair is wrong if its pair comes first": entry(
        (1, 5, 14, 9, 7), (1, 5), lambda hand: hand[0][0] == hand[1][0]
    ),
}
