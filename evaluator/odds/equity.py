"""Each player's chances: counted exactly where that is quick, and otherwise sampled."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import sqrt
from time import perf_counter

from evaluator import kernel
from evaluator.errors import InputError, quoted, whole_number
from evaluator.odds.exact import count_deals, count_known, needs_no_plan, plan_exact
from evaluator.odds.players import Hand, Player
from evaluator.odds.sampling import chance_of_fitting, default_trials, sample_deals
from evaluator.odds.spots import read_spot
from evaluator.parallel import Progress, no_progress, thread_count
from evaluator.rules.cards import Cards
from evaluator.rules.games import Game
from evaluator.rules.pots import CHIPS, Payout, payouts, pot_share
from evaluator.rules.shuffle import seed_or_any

_QUICK, _DAY = 2e9, 86_400e9  # nanoseconds


@dataclass(frozen=True)
class PlayerEquity:
    hand: str
    wins: float  # deals in which the player takes the whole pot; an int unless ranges have weights
    ties: float  # deals in which the player takes part of it
    equity: float  # the share of the pot: a k-way tie pays 1/k
    stderr: float  # of `equity`; 0 when exact
    high_wins: float | None = None  # in a split game: deals in which the player has or shares...
    low_wins: float | None = None  # ...the best hand of each half
    by_hand: dict[str, float] | None = field(default=None, hash=False)  # each combo's `equity`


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
    """Win, tie and pot share for players given as cards, "As?", "random" or a range."""
    return watched_equity(hands, board, dead, game, exact, trials, seed, engine, threads, by_hand)


def watched_equity(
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
    began = perf_counter()
    engine, threads = kernel.pick_native_engine(engine, "equity"), thread_count(threads)
    exact, trials, seed = checked_method(exact, trials, seed)
    spot, players = read_spot(hands, board, dead, game)
    if by_hand and spot.game.own != 2:
        raise InputError(f"equity by hand needs a game of two-card hands, not {spot.game.name}")
    parts, name = payouts(spot.game, len(players)), spot.game.name

    known = all(len(player.known) == spot.game.own for player in players)
    if known and needs_no_plan(spot.draws, known) and exact is not False and not by_hand:
        outcomes = count_known(spot, engine)
        found = [_counted(*pair, spot.game, parts) for pair in zip(players, outcomes, strict=True)]
        return Equity(name, True, sum(outcomes[0]), (*found,), None, engine, perf_counter() - began)

    plan = plan_exact(spot) if exact or exact is None else None
    quick = plan is not None and plan.cost <= _QUICK
    fitting = 1.0 if quick else chance_of_fitting(spot, engine)
    if not fitting:
        raise InputError(f"{_collision(players)} (a long search found no deal)")
    if by_hand:
        from evaluator.odds.by_hand import count_takings, no_takings, shares_by_hand

    if plan and (exact or quick):
        check_cost(plan.cost)
        outcomes = count_deals(plan, engine, threads, progress)
        deals, seed = sum(outcomes[0]), None
        if not deals:
            raise InputError(_collision(players))
        found = [_counted(*pair, spot.game, parts) for pair in zip(players, outcomes, strict=True)]
        takings = count_takings(plan, engine, threads, progress) if by_hand else None
    else:
        deals = trials = trials or default_trials(spot, fitting, _QUICK)
        seed, takings = seed_or_any(seed), no_takings(len(players)) if by_hand else None
        sums, squares = sample_deals(
            spot, fitting, trials, seed, engine, threads, progress, takings
        )
        if not any(squares[0]):
            raise InputError(f"these ranges collided in all {trials:,} trials: ask for more")
        found = [
            _sampled(*row, spot.game, parts, trials)
            for row in zip(players, sums, squares, strict=True)
        ]
    if takings is not None:
        shares = shares_by_hand(spot, takings)
        found = [replace(player, by_hand=s) for player, s in zip(found, shares, strict=True)]
    return Equity(name, seed is None, deals, (*found,), seed, engine, perf_counter() - began)


def checked_method(
    exact: bool | None, trials: int | None, seed: int | None
) -> tuple[bool | None, int | None, int | None]:
    if trials is not None:
        if exact:
            raise InputError("an exact equity takes no number of trials: give one or the other")
        exact, trials = False, whole_number("a number of trials", trials, 1, kernel.MAX_TRIALS)
    return (
        None if exact is None else bool(exact),
        trials,
        None if seed is None else seed_or_any(seed),
    )


def check_cost(nanoseconds: float) -> None:
    if nanoseconds > _DAY:
        raise InputError(
            f"an exact count would take about {nanoseconds / _DAY:,.3g} days on one core, and the"
            " limit is one day: sample it, with --trials or trials="
        )


def _collision(players: list[Player]) -> str:
    return "these ranges cannot be dealt together: " + ", ".join(quoted(p.label) for p in players)


def _counted(
    player: Player, outcomes: list[float], game: Game, parts: list[Payout]
) -> PlayerEquity:
    wins: float = 0
    ties = high = low = wins
    for part, weight in zip(parts, outcomes, strict=True):
        if part.chips:
            wins, ties = (wins + weight, ties) if part.chips == CHIPS else (wins, ties + weight)
            high, low = high + weight * part.high, low + weight * part.low
    share = pot_share(outcomes, parts)
    if game.halves:
        return PlayerEquity(player.label, wins, ties, share, 0.0, high, low)
    return PlayerEquity(player.label, wins, ties, share, 0.0)


def _sampled(
    player: Player,
    sums: list[float],
    squares: list[float],
    game: Game,
    parts: list[Payout],
    trials: int,
) -> PlayerEquity:
    found, total = _counted(player, sums, game, parts), sum(sums)
    spread = 0.0  # not by `sum`, which rounds another way from Python 3.12 on
    for part, square in zip(parts, squares, strict=True):
        spread += square * (part.share - found.equity) ** 2
    if total != trials:  # steered trials each weigh less than 1
        found = replace(found, wins=found.wins * trials / total, ties=found.ties * trials / total)
    # Trials that all agree prove no certainty, so the error is never less than one trial's share.
    return replace(found, stderr=max(sqrt(spread), sum(squares) / total) / total)
