"""Each player's chances: counted exactly where that is quick, and otherwise sampled."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from time import perf_counter

from evaluator import kernel
from evaluator.cards import Cards
from evaluator.errors import InputError, quoted, whole_number
from evaluator.odds.exact import count_deals, plan_exact
from evaluator.odds.sampling import chance_of_fitting, default_trials, sample_deals
from evaluator.odds.spots import read_spot
from evaluator.parallel import Progress, no_progress, thread_count

_QUICK, _DAY = 2e9, 86_400e9  # nanoseconds


@dataclass(frozen=True)
class PlayerEquity:
    hand: str
    wins: float  # deals won alone; an int unless ranges have weights
    ties: float  # deals in which the player splits the pot
    equity: float  # the share of the pot: a k-way tie pays 1/k
    stderr: float  # of `equity`; 0 when exact


@dataclass(frozen=True)
class Equity:
    game: str
    exact: bool
    deals: float  # the number of trials, when sampled
    players: tuple[PlayerEquity, ...]
    seed: int | None  # repeats a sampled result
    engine: str
    seconds: float


def equity(
    hands: Iterable[Cards],
    board: Cards | None = None,
    *,
    dead: Cards | None = None,
    game: str = "holdem",
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    engine: str = "auto",
    threads: int | None = None,
) -> Equity:
    """Win, tie and pot share for players given as cards, "As?", "random" or a range."""
    return watched_equity(hands, board, dead, game, exact, trials, seed, engine, threads)


def watched_equity(
    hands: Iterable[Cards],
    board: Cards | None,
    dead: Cards | None,
    game: str,
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    engine: str = "auto",
    threads: int | None = None,
    progress: Progress = no_progress,
) -> Equity:
    began = perf_counter()
    engine, threads = kernel.pick_native_engine(engine, "equity"), thread_count(threads)
    if trials is not None:
        if exact:
            raise InputError("an exact equity takes no number of trials: give one or the other")
        exact, trials = False, whole_number("a number of trials", trials, 1, kernel.MAX_TRIALS)
    if seed is not None:
        seed = whole_number("a seed", seed, 0, kernel.MAX_SEED)
    spot, labels = read_spot(hands, board, dead, game)
    collision = "these ranges cannot be dealt together: " + ", ".join(map(quoted, labels))

    plan = plan_exact(spot) if exact or exact is None else None
    quick = plan is not None and plan.cost <= _QUICK
    exact = bool(exact) or quick
    fitting = 1.0 if quick else chance_of_fitting(spot, engine)
    if not fitting:
        raise InputError(f"{collision} (a long search found no deal)")
    if plan and exact and plan.cost > _DAY:
        raise InputError(
            f"an exact count would take about {plan.cost / _DAY:,.3g} days on one core, and the"
            " limit is one day: sample this spot instead"
        )

    if plan and exact:
        outcomes = count_deals(plan, engine, threads, progress)
        deals, seed = sum(outcomes[0]), None
        if not deals:
            raise InputError(collision)
        players = tuple(map(_counted, labels, outcomes))
    else:
        deals = trials = trials or default_trials(spot, fitting, _QUICK)
        seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        sums, squares = sample_deals(spot, fitting, trials, seed, engine, threads, progress)
        if not any(squares[0]):
            raise InputError(f"these ranges collided in all {trials:,} trials: ask for more")
        players = tuple(map(partial(_sampled, trials=trials), labels, sums, squares))
    return Equity(spot.game.name, exact, deals, players, seed, engine, perf_counter() - began)


def _counted(hand: str, outcomes: list[float]) -> PlayerEquity:
    share = sum(weight / winners for winners, weight in enumerate(outcomes) if winners)
    return PlayerEquity(hand, outcomes[1], sum(outcomes[2:]), share / sum(outcomes), stderr=0.0)


def _sampled(hand: str, sums: list[float], squares: list[float], trials: int) -> PlayerEquity:
    player, total = _counted(hand, sums), sum(sums)
    spread = sum(
        square * ((winners and 1 / winners) - player.equity) ** 2
        for winners, square in enumerate(squares)
    )
    if total != trials:  # steered trials each weigh less than 1
        wins, ties = (count * trials / total for count in (player.wins, player.ties))
        player = replace(player, wins=wins, ties=ties)
    # Trials that all agree prove no certainty, so the error is never less than one trial's share.
    return replace(player, stderr=max(sqrt(spread), sum(squares) / total) / total)
