"""The 169 classes of two-card hands, and the terms of a range that name them.

A class is all the combos that have the same ranks and are suited or offsuit alike, such as AKs.
"""

import re
from functools import cache
from itertools import accumulate, combinations, product
from typing import NamedTuple

from evaluator.errors import InputError, quoted
from evaluator.odds.patterns import normalise_ranks
from evaluator.odds.strongest import STRONGEST_FIRST
from evaluator.rules.cards import DECK, RANKS, Mask
from evaluator.rules.games import Game

_ACE = RANKS.index("A")


class _HandClass(NamedTuple):
    high: int  # ranks count from 0 for a deuce
    low: int
    suits: str = ""  # "s" for suited, "o" for offsuit, or "" for both


def combos_of_classes(word: str) -> list[Mask]:
    """The combos of a term such as "AKs", "QQ+", "22-55" or "random". Returns [] for any other."""
    if word.lower() == "random":
        classes = [_HandClass(high, low) for high in range(13) for low in range(high + 1)]
    else:
        classes = _parse_classes(normalise_ranks(word))
    return [combo for hand_class in classes for combo in _combos_of_class(hand_class)]


def strongest_combos(start: float, stop: float, game: Game) -> list[Mask]:
    """The classes, strongest first, that come nearest to lying between these two percentages."""
    if game.lowest != 2:
        raise InputError(
            f"a percentage ranks hands of the full deck: name the hands in {game.name}"
        )
    if stop > 100:
        raise InputError(f"expected at most 100% of hands, found {stop:g}%")
    classes = _classes_by_strength()
    combos_before = [0, *accumulate(map(len, classes))]

    def nearest_boundary(percent: float) -> int:
        distances = [abs(100 * count / combos_before[-1] - percent) for count in combos_before]
        return distances.index(min(distances))

    chosen = classes[nearest_boundary(start) : nearest_boundary(stop)]
    return [combo for combos in chosen for combo in combos]


@cache
def _classes_by_strength() -> list[list[Mask]]:
    return [combos_of_classes(name) for name in STRONGEST_FIRST]


def _parse_classes(word: str) -> list[_HandClass]:
    """Reads a class ("AKS"), a class and a plus ("QQ+"), or a span ("22-55"). Returns [] if bad."""
    if word.endswith("+"):
        first = _parse_class(word.removesuffix("+"))
        if first is None:
            return []
        if first.high == first.low:
            return _classes_between(first, _HandClass(_ACE, _ACE))
        _refuse_connectors(first)
        return _classes_between(first, first._replace(low=first.high - 1))

    first_text, dash, last_text = word.partition("-")
    first = _parse_class(first_text)
    last = _parse_class(last_text) if dash else first
    if first is None or last is None:
        return []
    return _classes_between(first, last)


def _refuse_connectors(first: _HandClass) -> None:
    """Tools disagree on whether the plus in 76s+ raises only the kicker, or both ranks."""
    if first.high == first.low + 1 and first.high != _ACE:
        name = RANKS[first.high] + RANKS[first.low] + first.suits
        top = "AK" + first.suits
        raise InputError(
            f"{quoted(name + '+')} is ambiguous: write {name} for that class alone,"
            f" or {top}-{name} for {name} up to {top}"
        )


def _classes_between(first: _HandClass, last: _HandClass) -> list[_HandClass]:
    """Both classes and all those between them. Returns [] if they do not make a span."""
    if first.suits != last.suits:
        return []
    lows = range(min(first.low, last.low), max(first.low, last.low) + 1)
    gap = first.high - first.low
    if gap == last.high - last.low:  # both ranks move, as in 22-55 and T9s-54s
        return [_HandClass(low + gap, low, first.suits) for low in lows]
    if first.high == last.high and first.high not in lows:  # only the kicker moves: A5s-A2s
        return [first._replace(low=low) for low in lows]
    return []


def _parse_class(word: str) -> _HandClass | None:
    match = re.fullmatch(f"([{RANKS}])([{RANKS}])([SO]?)", word.strip())
    if not match:
        return None
    low, high = sorted([RANKS.index(match[1]), RANKS.index(match[2])])
    suits = match[3].lower()
    if high == low and suits:
        return None  # a pair is never suited, so it takes no letter
    return _HandClass(high, low, suits)


@cache
def _combos_of_class(hand_class: _HandClass) -> list[Mask]:
    high, low, suits = hand_class
    suit_pairs: list[tuple[int, ...]] = list(product(range(4), repeat=2))
    if high == low:
        suit_pairs = list(combinations(range(4), 2))
    elif suits == "s":
        suit_pairs = [(first, second) for first, second in suit_pairs if first == second]
    elif suits == "o":
        suit_pairs = [(first, second) for first, second in suit_pairs if first != second]
    return [DECK[4 * high + first] | DECK[4 * low + second] for first, second in suit_pairs]
