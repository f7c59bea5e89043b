"""Who gets what of a pot.

A player's result in one round is a small integer, the outcome, so that results can be counted in an
array. The kernel numbers them in the same way.

    0   the player loses
    1   the player wins alone
    n   the player is one of n winners

A split pot has an outcome like that for each half, and the two are the digits of one number:
`high + (players + 1) * low`. If no low qualifies, `low` is `players + 1`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

from evaluator.records import Record
from evaluator.rules.games import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from evaluator.rules.scores import Score

LOSS = 0
WIN = 1
TWO_WAY_TIE = 2

# The chips in a pot. Either half divides exactly among any number of players, so sums never round.
CHIPS = 2 * 5_354_228_880  # twice the least common multiple of 1 to 23

_NO_LOW = (-1,)  # compares below every low that qualifies
_OPPONENTS_OUTCOME = (WIN, LOSS, TWO_WAY_TIE)  # with two players, by the first player's outcome


class Payout(Record):
    """What one outcome is worth."""

    chips: int
    high: bool  # the player takes or shares the high half, or the whole pot
    low: bool  # the player takes or shares the low half

    @property
    def share(self) -> float:
        return self.chips / CHIPS

    @cached_property
    def divisor(self) -> float:
        """One over the share. Dividing by 3 rounds once; multiplying by a third rounds twice."""
        return CHIPS / self.chips if self.chips else float("inf")


@cache
def payouts(game: Game, players: int) -> list[Payout]:
    """What each outcome is worth, indexed by outcome."""
    chips_by_outcome = [0] + [CHIPS // winners for winners in range(1, players + 1)]
    whole_pot = [Payout(chips, high=chips > 0, low=False) for chips in chips_by_outcome]
    if not game.halves:
        return whole_pot
    split_pot = [
        Payout((high + low) // 2, high=high > 0, low=low > 0)
        for low in chips_by_outcome
        for high in chips_by_outcome
    ]
    return split_pot + whole_pot  # with no low, the high hand takes all


def outcomes_of(highs: Sequence[Score], lows: Sequence[Score | None] = ()) -> list[int]:
    """Each player's outcome in one round."""
    columns = outcome_columns([[high] for high in highs], [[low] for low in lows])
    return [column[0] for column in columns]


def outcome_columns(
    highs: Sequence[Sequence[Score]], lows: Sequence[Sequence[Score | None]]
) -> list[list[int]]:
    """Each player's outcomes in many rounds, from a column of scores for each player."""
    high_columns = _whole_pot_outcomes(highs)
    if not lows:
        return high_columns
    low_columns = _whole_pot_outcomes([[low or _NO_LOW for low in column] for column in lows])
    has_low = [any(round_lows) for round_lows in zip(*lows, strict=True)]
    base = len(highs) + 1
    columns = []
    for high_column, low_column in zip(high_columns, low_columns, strict=True):
        rows = zip(high_column, low_column, has_low, strict=True)
        columns.append([high + base * (low if any_low else base) for high, low, any_low in rows])
    return columns


def _whole_pot_outcomes(columns: Sequence[Sequence[tuple[int, ...]]]) -> list[list[int]]:
    if len(columns) == 2:  # the usual case, which is worth a shorter way
        return _heads_up_outcomes(*columns)
    outcomes: list[list[int]] = [[] for _ in columns]
    for scores in zip(*columns, strict=True):
        best = max(scores)
        winners = scores.count(best)
        for column, score in zip(outcomes, scores, strict=True):
            column.append(winners if score == best else LOSS)
    return outcomes


def _heads_up_outcomes(
    first_scores: Sequence[tuple[int, ...]], second_scores: Sequence[tuple[int, ...]]
) -> list[list[int]]:
    outcomes = []
    for first, second in zip(first_scores, second_scores, strict=True):
        if first > second:
            outcomes.append(WIN)
        elif first == second:
            outcomes.append(TWO_WAY_TIE)
        else:
            outcomes.append(LOSS)
    return [outcomes, [_OPPONENTS_OUTCOME[outcome] for outcome in outcomes]]


@cache
def winners_finder(game: Game, players: int) -> Callable[[tuple[int, ...]], tuple[int, ...]]:
    """Makes a function from a round's outcomes to the players who get part of the pot."""
    payout_of = payouts(game, players)

    @lru_cache(4096)
    def winners(outcomes: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(player for player, outcome in enumerate(outcomes) if payout_of[outcome].chips)

    return winners
