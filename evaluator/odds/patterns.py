"""Rank patterns, such as "AAxx": every hand that has at least these ranks.

A pattern has one symbol for each card of a hand: first the ranks, and then an x or a * for each
card that may be anything. So AAxx also holds the hands with three or four aces.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from math import comb, prod
from typing import NamedTuple

from evaluator.rules.cards import DECK, NAMES, RANKS, Card, Mask


class Pattern(NamedTuple):
    ranks: str  # the ranks that a hand must have, such as "AA"
    size: int  # the number of cards in a hand

    def combo_count(self) -> int:
        """The length of `combos()`, found without listing them."""
        return sum(
            prod(comb(len(cards), count) for cards, count in choices) for choices in self._cases()
        )

    def combos(self) -> list[Mask]:
        combos: list[Mask] = []
        for choices in self._cases():
            parts = [map(sum, combinations(cards, count)) for cards, count in choices]
            combos += map(sum, product(*parts))
        return combos

    def _cases(self) -> Iterator[list[tuple[list[Card], int]]]:
        """Divides the hands by exactly how many cards of each named rank they have.

        AAxx has three cases: two aces and two other cards, three aces and one other, or four aces.
        Each case is a list of groups of cards, with the number to choose from each group.
        """
        at_least = Counter(self.ranks)
        groups = [[card for card in DECK if NAMES[card][0] == rank] for rank in at_least]
        other_cards = [card for card in DECK if NAMES[card][0] not in at_least]
        wildcards = self.size - len(self.ranks)
        possible_counts = [range(least, least + wildcards + 1) for least in at_least.values()]
        for counts in product(*possible_counts):
            if sum(counts) <= self.size:
                yield [*zip(groups, counts, strict=True), (other_cards, self.size - sum(counts))]


def parse_pattern(word: str) -> Pattern | None:
    """Reads a pattern of any size. Returns None if the word is not one."""
    symbols = normalise_ranks(word)
    match = re.fullmatch(f"([{RANKS}]*)[X*]*", symbols)
    return Pattern(match[1], len(symbols)) if match else None


def normalise_ranks(word: str) -> str:
    return word.upper().replace("10", "T")
