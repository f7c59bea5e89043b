"""The result of `equity`, and how it is summed up from the kernel's counts."""

from dataclasses import dataclass, field, replace
from math import sqrt

from evaluator.kernel.equity import Outcomes, Player
from evaluator.rules.games import Game
from evaluator.rules.pots import CHIPS, payouts


@dataclass(frozen=True)
class PlayerEquity:
    """One player's part of an `Equity`.

    Attributes:
        hand: The hand or range, as it was given.
        wins: The number of deals in which the player takes the whole pot. If ranges have weights,
            this and the other counts are sums of weights, and need not be whole numbers.
        ties: The number of deals in which the player takes part of the pot.
        equity: The player's mean share of the pot, from 0 to 1. A tie of k players pays 1/k.
        stderr: The standard error of `equity`, which is 0 if the result is exact.
        high_wins: In a split game, the number of deals in which the player takes or shares the
            high half. It is None in other games.
        low_wins: The same for the low half.
        by_hand: The pot share of each combo, if `by_hand=True` was given, and otherwise None.

    >>> player = equity(["As Ks", "Qh Qd"], "Qs 7s 2d").players[0]
    >>> player.wins, player.ties, round(player.equity, 3)
    (253, 0, 0.256)
    """

    hand: str
    wins: float
    ties: float
    equity: float
    stderr: float
    high_wins: float | None = None
    low_wins: float | None = None
    by_hand: dict[str, float] | None = field(default=None, hash=False)


@dataclass(frozen=True)
class Equity:
    """The result of `equity`.

    Attributes:
        game: The name of the game.
        exact: True if every deal was counted, and False if deals were sampled.
        deals: The number of deals, or the sum of their weights. In a sample, the number of trials.
        players: A `PlayerEquity` for each player, in the order in which they were given.
        seed: The seed that repeats a sample. It is None if the result is exact.
        engine: The name of the engine that did the work.
        seconds: How long the call took.

    >>> result = equity(["As Ks", "Qh Qd"], "Qs 7s 2d")
    >>> result.exact, result.deals, len(result.players)
    (True, 990, 2)
    """

    game: str
    exact: bool
    deals: float
    players: tuple[PlayerEquity, ...]
    seed: int | None
    engine: str
    seconds: float


def player_results(
    players: list[Player], outcomes: Outcomes, game: Game
) -> tuple[PlayerEquity, ...]:
    """Sums up the weight of each outcome into each player's wins, ties and pot share."""
    payout_of_outcome = payouts(game, len(players))
    results = []
    for seat, weights in enumerate(outcomes):
        deals: float = 0
        pots: float = 0
        wins: float = 0
        ties: float = 0
        high_wins: float = 0
        low_wins: float = 0
        for outcome, weight in enumerate(weights):
            if not weight:
                continue
            payout = payout_of_outcome[outcome]
            deals += weight
            pots += weight / payout.divisor
            if payout.chips == CHIPS:
                wins += weight
            elif payout.chips:
                ties += weight
            if payout.high:
                high_wins += weight
            if payout.low:
                low_wins += weight
        hand = players[seat].label
        result = _player_equity(hand=hand, wins=wins, ties=ties, equity=pots / deals, stderr=0.0)
        if game.halves:
            result = replace(result, high_wins=high_wins, low_wins=low_wins)
        results.append(result)
    return tuple(results)


def _player_equity(**fields: object) -> PlayerEquity:
    """Twice as quick as the constructor, which has to get past `frozen` once for each field."""
    result = object.__new__(PlayerEquity)
    result.__dict__.update(fields)
    return result


def sample_results(
    players: list[Player], sums: Outcomes, squares: Outcomes, trials: int, game: Game
) -> tuple[PlayerEquity, ...]:
    """Like `player_results`, but with standard errors, and counts that are out of `trials`."""
    results = []
    for seat, result in enumerate(player_results(players, sums, game)):
        weight = sum(sums[seat])
        if weight != trials:  # importance sampling gives trials weights other than 1
            names = ["wins", "ties", "high_wins", "low_wins"] if game.halves else ["wins", "ties"]
            counts = {name: getattr(result, name) * trials / weight for name in names}
            result = replace(result, **counts)

        squared_deviations = 0.0  # this is a loop because `sum` rounds differently from Python 3.12
        for payout, square in zip(payouts(game, len(players)), squares[seat], strict=True):
            squared_deviations += square * (payout.share - result.equity) ** 2
        stderr = standard_error(squared_deviations, weight, sum(squares[seat]))
        results.append(replace(result, stderr=stderr))
    return tuple(results)


def standard_error(squared_deviations: float, weight: float, squared_weights: float) -> float:
    """The standard error of a weighted mean, from three sums over its trials."""
    # Trials that all agree do not prove a certainty, so the error is at least one trial's worth.
    one_trial = squared_weights / weight
    return max(sqrt(squared_deviations), one_trial) / weight
