"""Each player's chances: counted exactly where that is quick, and otherwise sampled."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import sqrt
from time import perf_counter
from typing import NamedTuple

from evaluator.errors import Hint, InputError, quoted, whole_number
from evaluator.kernel import MAX_TRIALS, pick_native_engine
from evaluator.kernel.equity import Outcomes, Spot
from evaluator.odds.exact import Plan, count_deals, count_known, needs_no_plan, plan_exact
from evaluator.odds.sampling import acceptance_rate, default_trials, sample_deals
from evaluator.odds.spots import Hand, Player, read_spot
from evaluator.parallel import Progress, no_progress, thread_count
from evaluator.rules.cards import Cards
from evaluator.rules.pots import CHIPS, payouts, pot_share
from evaluator.rules.shuffle import seed_or_any

# Costs, in nanoseconds.
_QUICK = 2e9  # the most that is spent on a spot by default
_DAY = 86_400e9  # the most that is spent on an exact count at all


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


def equity(
    hands: Iterable[Hand],
    board: Cards | None = None,
    *,
    dead: Cards | None = None,
    game: str = "holdem",
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    engine: str = "auto",
    threads: int | None = None,
    by_hand: bool = False,
) -> Equity:
    """Finds how often each player wins and ties, and their mean share of the pot.

    Args:
        hands: One item for each player: cards ("As Ks", or a list of names or ids), cards with a
            "?" for each unknown one, "random", a range ("QQ+, AKs" or "AAxx"), or a mapping of
            hand to weight.
        board: The board cards that have been dealt so far.
        dead: Cards that are out of the deck.
        game: The name of the game.
        exact: True counts every deal, and False samples. By default, a spot is counted if that
            would take about two seconds or less on one core.
        trials: The number of deals to sample. The default is a million, or fewer if they are slow.
        seed: Makes a sample repeatable, on any engine and any number of threads.
        engine: The kernel's engine. "auto" is the fastest that this CPU has.
        threads: The number of threads. The default is one for each core.
        by_hand: Also finds the pot share of each combo. The game must have two-card hands.

    Returns:
        An `Equity`, with a `PlayerEquity` for each player.

    Raises:
        InputError: If an argument cannot be read, a card is in two places, the ranges cannot be
            dealt together, an exact count would take over a day, or the C kernel is missing.

    >>> result = equity(["As Ks", "QQ+"], "Js Ts 2d")
    >>> [round(player.equity, 3) for player in result.players]
    [0.531, 0.469]
    >>> equity(["KsKhQdJd", "AAxx"], "Td 9c 2s", game="omaha").exact
    True
    """
    return equity_with_progress(
        hands, board, dead, game, exact, trials, seed, engine, threads, by_hand
    )


def equity_with_progress(
    hands: Iterable[Hand],
    board: Cards | None,
    dead: Cards | None,
    game: str,
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    engine: str = "auto",
    threads: int | None = None,
    by_hand: bool = False,
    progress: Progress = no_progress,
) -> Equity:
    """Like `equity`, but calls `progress` after each job. That may raise to stop the work."""
    began = perf_counter()
    engine = pick_native_engine(engine, "equity")
    threads = thread_count(threads)
    mode, trials, seed = read_mode(exact, trials, seed)
    spot, players = read_spot(hands, board, dead, game)
    if by_hand and spot.game.own != 2:
        raise InputError(f"equity by hand needs a game of two-card hands, not {spot.game.name}")

    task = _Task(spot, players, by_hand, engine, threads, progress, began)
    return _count_or_sample(task, mode, trials, seed)


class Mode(Enum):
    """Whether the caller asked for an exact count, asked for a sample, or left it to us."""

    COUNT = auto()
    SAMPLE = auto()
    COUNT_IF_QUICK = auto()


def read_mode(
    exact: bool | None, trials: int | None, seed: int | None
) -> tuple[Mode, int | None, int | None]:
    """Returns the mode that these arguments ask for, with the trials and the seed checked."""
    if trials is not None:
        if exact:
            raise InputError("an exact equity takes no number of trials: give one or the other")
        trials = whole_number("a number of trials", trials, 1, MAX_TRIALS)
    if seed is not None:
        seed = seed_or_any(seed)

    if exact is None and trials is None:
        mode = Mode.COUNT_IF_QUICK
    elif exact:
        mode = Mode.COUNT
    else:
        mode = Mode.SAMPLE
    return mode, trials, seed


def check_cost(nanoseconds: float) -> None:
    if nanoseconds > _DAY:
        raise InputError(
            f"an exact count would take about {nanoseconds / _DAY:,.3g} days on one core, and the"
            " limit is one day",
            hints=[Hint("sample it instead, with", trials=...)],
        )


class _Task(NamedTuple):
    spot: Spot
    players: list[Player]
    by_hand: bool
    engine: str
    threads: int
    progress: Progress
    began: float  # by `perf_counter`

    def finish(
        self, deals: float, results: list[PlayerEquity], *, exact: bool, seed: int | None = None
    ) -> Equity:
        seconds = perf_counter() - self.began
        return Equity(self.spot.game.name, exact, deals, tuple(results), seed, self.engine, seconds)


def _count_or_sample(task: _Task, mode: Mode, trials: int | None, seed: int | None) -> Equity:
    spot = task.spot
    if mode is Mode.SAMPLE:
        return _sample(task, trials, seed)

    all_known = all(len(player.known) == spot.game.own for player in task.players)
    if all_known and needs_no_plan(spot.draws, all_known) and not task.by_hand:
        outcomes = count_known(spot, task.engine)
        return task.finish(sum(outcomes[0]), _results(task, outcomes), exact=True)

    plan = plan_exact(spot)
    if plan.cost <= _QUICK:
        return _count(task, plan)
    if mode is Mode.COUNT_IF_QUICK:
        return _sample(task, trials, seed)
    _checked_acceptance_rate(task)  # or a long count might end by finding no deal at all
    check_cost(plan.cost)
    return _count(task, plan)


def _count(task: _Task, plan: Plan) -> Equity:
    totals = None
    if task.by_hand:
        from evaluator.odds import by_hand  # only here, because NumPy is slow to import

        outcomes, totals = by_hand.count_by_hand(plan, task.engine, task.threads, task.progress)
    else:
        outcomes = count_deals(plan, task.engine, task.threads, task.progress)
    deals = sum(outcomes[0])
    if not deals:
        raise InputError(_cannot_be_dealt(task.players))
    results = _results(task, outcomes)
    if totals is not None:
        results = _with_shares(results, by_hand.shares_by_hand(task.spot, totals))
    return task.finish(deals, results, exact=True)


def _sample(task: _Task, trials: int | None, seed: int | None) -> Equity:
    acceptance = _checked_acceptance_rate(task)
    trials = trials or default_trials(task.spot, acceptance, _QUICK)
    seed = seed_or_any(seed)
    totals = None
    if task.by_hand:
        from evaluator.odds import by_hand  # only here, because NumPy is slow to import

        totals = by_hand.empty_totals(len(task.players))

    sums, squares = sample_deals(
        task.spot, acceptance, trials, seed, task.engine, task.threads, task.progress, totals
    )
    if not any(squares[0]):
        raise InputError(f"these ranges collided in all {trials:,} trials: ask for more")
    results = [
        _as_sample(result, sums[player], squares[player], trials, task.spot)
        for player, result in enumerate(_results(task, sums))
    ]
    if totals is not None:
        results = _with_shares(results, by_hand.shares_by_hand(task.spot, totals))
    return task.finish(trials, results, exact=False, seed=seed)


def _checked_acceptance_rate(task: _Task) -> float:
    acceptance = acceptance_rate(task.spot, task.engine)
    if acceptance == 0:
        raise InputError(f"{_cannot_be_dealt(task.players)} (a long search found no deal)")
    return acceptance


def _cannot_be_dealt(players: list[Player]) -> str:
    labels = ", ".join(quoted(player.label) for player in players)
    return f"these ranges cannot be dealt together: {labels}"


def _results(task: _Task, outcomes: Outcomes) -> list[PlayerEquity]:
    """Sums up the weight of each outcome into each player's wins, ties and pot share."""
    game = task.spot.game
    payout_of_outcome = payouts(game, len(task.players))
    results = []
    for player, weights in zip(task.players, outcomes, strict=True):
        wins: float = 0
        ties: float = 0
        high_wins: float = 0
        low_wins: float = 0
        for payout, weight in zip(payout_of_outcome, weights, strict=True):
            if payout.chips == CHIPS:
                wins += weight
            elif payout.chips > 0:
                ties += weight
            if payout.high:
                high_wins += weight
            if payout.low:
                low_wins += weight
        share = pot_share(weights, payout_of_outcome)
        halves = (high_wins, low_wins) if game.halves else (None, None)
        results.append(PlayerEquity(player.label, wins, ties, share, 0.0, *halves))
    return results


def _as_sample(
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
    # Trials that all agree do not prove a certainty, so the error is at least one trial's worth.
    one_trial = sum(squares) / total_weight
    return replace(result, stderr=max(sqrt(squared_deviations), one_trial) / total_weight)


def _scaled_to_trials(result: PlayerEquity, total_weight: float, trials: int) -> PlayerEquity:
    """Scales every count. The pot shares are ratios of weights, so they stay as they are."""

    def scaled(count: float) -> float:
        return count * trials / total_weight

    result = replace(result, wins=scaled(result.wins), ties=scaled(result.ties))
    if result.high_wins is None or result.low_wins is None:
        return result
    return replace(result, high_wins=scaled(result.high_wins), low_wins=scaled(result.low_wins))


def _with_shares(results: list[PlayerEquity], shares: list[dict[str, float]]) -> list[PlayerEquity]:
    pairs = zip(results, shares, strict=True)
    return [replace(result, by_hand=by_hand) for result, by_hand in pairs]
