"""Who gets what of a pot.

How a player fares in a deal is one number, the outcome, here as in the kernel. Of a whole pot, it
is how many win if this player is among them, and otherwise zero. A split pot has a digit like that
for each half: high + (players + 1) * low, where low is players + 1 if no low qualifies.
"""

from collections.abc import Sequence
from functools import cache
from math import inf, lcm, nan
from operator import eq, mul
from typing import NamedTuple

from evaluator.rules.games import Game
from evaluator.rules.scores import Score

CHIPS = 2 * lcm(*range(1, 24))  # in a pot, so that every split is of whole chips
_NO_LOW = (-1,)  # below every low that qualifies


class Payout(NamedTuple):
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
    """Of one round."""
    return [column[0] for column in outcome_columns([[s] for s in highs], [[s] for s in lows])]


def outcome_columns(
    highs: Sequence[Sequence[Score]], lows: Sequence[Sequence[Score | None]]
) -> list[list[int]]:
    """Of many rounds, from a column of scores for each player."""
    outcomes, base = _splits(highs), len(highs) + 1
    if not lows:
        return outcomes
    any_low = [*map(any, zip(*lows, strict=True))]
    low_splits = _splits([[low or _NO_LOW for low in column] for column in lows])
    return [
        [
            high + base * (low if some else base)
            for high, low, some in zip(*halves, any_low, strict=True)
        ]
        for halves in zip(outcomes, low_splits, strict=True)
    ]


def _splits(columns: Sequence[Sequence[tuple[int, ...]]]) -> list[list[int]]:
    if len(columns) == 2:
        first = [1 if a > b else 0 if a < b else 2 for a, b in zip(*columns, strict=True)]
        return [first, [(1, 0, 2)[outcome] for outcome in first]]
    best = [*map(max, zip(*columns, strict=True))]
    leading = [[*map(eq, column, best)] for column in columns]
    winners = [*map(sum, zip(*leading, strict=True))]
    return [[*map(mul, column, winners)] for column in leading]


@cache
def payouts(game: Game, players: int) -> list[Payout]:
    """What each outcome is worth."""
    wholes = [0, *(CHIPS // winners for winners in range(1, players + 1))]
    unsplit = [Payout(chips, chips > 0, False) for chips in wholes]
    if not game.halves:
        return unsplit
    return [
        Payout((high + low) // 2, high > 0, low > 0) for low in wholes for high in wholes
    ] + unsplit


def pot_share(outcomes: Sequence[float], parts: Sequence[Payout]) -> float:
    """The mean share, from the weight of each outcome. The kernel's rows.c rounds it the same."""
    pots = deals = 0.0
    for weight, part in zip(outcomes, parts, strict=True):
        pots, deals = pots + weight / part.divisor, deals + weight
    return pots / deals if deals else nan
