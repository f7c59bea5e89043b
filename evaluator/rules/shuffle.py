"""Random numbers and shuffles that are the same for a seed on every machine and in every release.

Python's `random` does not promise that, so this module has its own generator, SplitMix64.
"""

import os
from collections.abc import Sequence
from typing import TypeVar

from evaluator.errors import whole_number

Item = TypeVar("Item")

_LOW_64_BITS = 2**64 - 1
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15  # the step between two states of SplitMix64


class Random:
    """A stream of random numbers. The kernel's random.h gives the same stream."""

    def __init__(self, seed: int) -> None:
        self._state = _mix(seed)

    def below(self, limit: int) -> int:
        """A number from 0 up to, but not including, the limit."""
        self._state = (self._state + _GOLDEN_GAMMA) & _LOW_64_BITS
        # Read the 64 random bits as a fraction of 2**64, and take that fraction of the limit.
        return (_mix(self._state) * limit) >> 64

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        """Draw `count` different items, by the first `count` steps of a Fisher-Yates shuffle."""
        deck = list(items)
        for dealt in range(count):
            pick = dealt + self.below(len(deck) - dealt)
            deck[dealt], deck[pick] = deck[pick], deck[dealt]
        return deck[:count]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.sample(items, len(items))


def seed_or_any(seed: int | None) -> int:
    """Check the user's seed, or pick one at random if there is none."""
    if seed is None:
        return int.from_bytes(os.urandom(4))
    return whole_number("a seed", seed, 0, _LOW_64_BITS)


def _mix(bits: int) -> int:
    """SplitMix64's hash of a 64-bit state."""
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _LOW_64_BITS
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _LOW_64_BITS
    return bits ^ (bits >> 31)
