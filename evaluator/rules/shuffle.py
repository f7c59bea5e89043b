"""SplitMix64. Unlike Python's `random`, it is ours, so a seed can mean the same for good."""

import os
from collections.abc import Sequence
from typing import TypeVar

from evaluator.errors import whole_number

Item = TypeVar("Item")

_64_BITS = 2**64 - 1
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15


class Random:
    def __init__(self, seed: int) -> None:
        self._state = _mix(seed)

    def below(self, limit: int) -> int:
        self._state += _GOLDEN_GAMMA
        return _mix(self._state & _64_BITS) * limit >> 64

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        """The first steps of a Fisher-Yates shuffle, with one number for each item."""
        deck = list(items)
        for dealt in range(count):
            pick = dealt + self.below(len(deck) - dealt)
            deck[dealt], deck[pick] = deck[pick], deck[dealt]
        return deck[:count]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.sample(items, len(items))


def seed_or_any(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(4))
    return whole_number("a seed", seed, 0, _64_BITS)


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _64_BITS
    return bits ^ bits >> 31
