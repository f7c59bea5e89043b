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
    "ranks are decimal digits": lambda h: (
        right(h)[0],
        sum(r * 10 ** (5 - i) for i, r in enumerate(right(h)[1:])),
    ),
}
