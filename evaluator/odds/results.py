"""The result of `equity`, and how it is summed up from the kernel's counts."""

from dataclasses import dataclass, field, replace
from math import sqrt

from evaluator.kernel.equity import Outcomes, Player, Spot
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


def player_results(players: list[Player], outcomes: Outcomes, game: Game) -> list[PlayerEquity]:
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
            deals += weight
            payout = payout_of_outcome[outcome]
            if weight == 0 or payout.chips == 0:
                continue
            pots += weight / payout.divisor
            if payout.chips == CHIPS:
                wins += weight
            else:
                ties += weight
            if payout.high:
                high_wins += weight
            if payout.low:
                low_wins += weight
        halves = (high_wins, low_wins) if game.halves else (None, None)
        results.append(PlayerEquity(players[seat].label, wins, ties, pots / deals, 0.0, *halves))
    return results


def as_sample(
    result: PlayerEquity, sums: list[float], squares: list[float], trials: int, spot: Spot
) -> PlayerEquity:
    """Adds the standard error to a result, and scales its counts to the number of trials."""
    total_weight = sum(sums)
    if total_weight != trials:  # importance sampling gives trials weights other than 1
        result = _scaled_to_trials(result, total_weight, trials)

    # This is a loop because `sum` rounds differently from Python 3.12 on.
    squared_deviations = 0.0
    for payout, square in zip(payouts(spot.game, len(spot.ranges)), squares, strict=True):
        squared_deviations += square * (payout.share - result.equity) ** 2
    return replace(result, stderr=standard_error(squared_deviations, total_weight, sum(squares)))


def standard_error(squared_deviations: float, weight: float, squared_weights: float) -> float:
    """The standard error of a weighted mean, from three sums over its trials."""
    # Trials that all agree do not prove a certainty, so the error is at least one trial's worth.
    one_trial = squared_weights / weight
    return max(sqrt(squared_deviations), one_trial) / weight


def _scaled_to_trials(result: PlayerEquity, total_weight: float, trials: int) -> PlayerEquity:
    """Scales every count. The pot shares are ratios of weights, so they stay as they are."""

    def scaled(count: float) -> float:
        return count * trials / total_weight

    result = replace(result, wins=scaled(result.wins), ties=scaled(result.ties))
    if result.high_wins is None or result.low_wins is None:
        return result
    return replace(result, high_wins=scaled(result.high_wins), low_wins=scaled(result.low_wins))
