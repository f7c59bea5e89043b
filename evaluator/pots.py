"""Who gets what of a pot.

How a player fares in a deal is one number, the outcome, here as in the kernel. Of a whole pot, it
is how many win if this player is among them, and otherwise zero. A split pot has a digit like that
for each half: high + (players + 1) * low, where low is players + 1 if no low qualifies.
"""

from collections.abc import Sequence
from functools import cache
from math import inf, lcm, nan
from typing import NamedTuple

from evaluator.games import Game
from evaluator.score import Score

CHIPS = 2 * lcm(*range(1, 24))  # in a pot, so that every split is of whole chips
_NO_LOW = (-1,)  # below every low that qualifies


class Part(NamedTuple):
    chips: int
    high: bool  # takes or shares the high half, or the whole pot
    low: bool

    @property
    def share(self) -> float:
        return self.chips / CHIPS

    @property
    def divisor(self) -> float:
        """Dividing by 3 rounds once, where multiplying by a third rounds twice."""
        return CHIPS / self.chips if self.chips else inf


def outcomes_of(highs: Sequence[Score], lows: Sequence[Score | None] = ()) -> list[int]:
    outcomes = _splits(highs)
    if not lows:
        return outcomes
    base = len(highs) + 1
    splits = _splits([low or _NO_LOW for low in lows]) if any(lows) else [base] * len(lows)
    return [high + base * low for high, low in zip(outcomes, splits, strict=True)]


def _splits(scores: Sequence[tuple[int, ...]]) -> list[int]:
    best = max(scores)
    winners = scores.count(best)
    return [winners if score == best else 0 for score in scores]


@cache
def parts_of(game: Game, players: int) -> list[Part]:
    """What each outcome is worth."""
    wholes = [0, *(CHIPS // winners for winners in range(1, players + 1))]
    unsplit = [Part(chips, chips > 0, False) for chips in wholes]
    if not game.halves:
        return unsplit
    return [
        Part((high + low) // 2, high > 0, low > 0) for low in wholes for high in wholes
    ] + unsplit


def pot_share(outcomes: Sequence[float], parts: Sequence[Part]) -> float:
    """The mean share, from the weight of each outcome. The kernel's rows.c rounds it the same."""
    pots = deals = 0.0
    for weight, part in zip(outcomes, parts, strict=True):
        pots, deals = pots + weight / part.divisor, deals + weight
    return pots / deals if deals else nan
