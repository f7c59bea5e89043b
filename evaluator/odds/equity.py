"""Each player's chances: counted exactly where that is quick, and otherwise sampled."""

from collections.abc import Iterable
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from evaluator.errors import Hint, InputError, whole_number
from evaluator.kernel import MAX_TRIALS, pick_native_engine
from evaluator.kernel.equity import Player, Spot, count_if_small
from evaluator.odds.collisions import collision_error
from evaluator.odds.exact import Plan, count_deals, plan_exact
from evaluator.odds.results import Equity as Equity  # released pickles name these two here
from evaluator.odds.results import PlayerEquity as PlayerEquity
from evaluator.odds.results import player_results, sample_results
from evaluator.odds.sampling import acceptance_rate, default_trials, sample_deals
from evaluator.odds.spots import HandOrRange, build_spot, read_spot
from evaluator.parallel import Progress, no_progress, thread_count
from evaluator.rules.cards import Cards
from evaluator.rules.games import game_named
from evaluator.rules.shuffle import seed_or_any

if TYPE_CHECKING:
    from evaluator.odds.by_hand import ByHand, ComboTables

# The result, and if they were asked for, each player's results by hand.
EquityAndByHand = tuple[Equity, list["ByHand"]]

# Costs, in nanoseconds.
_QUICK = 2e9  # the most that is spent on a spot by default
_DAY = 86_400e9  # the most that is spent on an exact count at all


def equity(
    hands: Iterable[HandOrRange],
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
    result, _ = equity_with_progress(
        hands, board, dead, game, exact, trials, seed, engine, threads, by_hand
    )
    return result


def equity_with_progress(
    hands: Iterable[HandOrRange],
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
) -> EquityAndByHand:
    """Like `equity`, but calls `progress` after each job, which may raise to stop the work."""
    began = perf_counter()
    engine = pick_native_engine(engine, "equity")
    threads = thread_count(threads)
    exact, trials, seed = read_method(exact, trials, seed)
    rules = game_named(game)
    players, board_cards, deck = read_spot(hands, board, dead, rules)
    if by_hand and rules.own != 2:
        raise InputError(f"equity by hand needs a game of two-card hands, not {rules.name}")

    if exact is not False and not by_hand:
        outcomes = count_if_small(engine, rules, players, board_cards, deck)
        if outcomes and (deals := sum(outcomes[0])):  # if there is no deal, the plan says why
            results = player_results(players, outcomes, rules)
            seconds = perf_counter() - began
            return Equity(rules.name, True, deals, results, None, engine, seconds), []

    spot = build_spot(players, board_cards, deck, rules)
    task = _Task(spot, players, by_hand, engine, threads, progress, began)
    if exact is not False:
        plan = plan_exact(spot)
        if exact or plan.cost <= _QUICK:
            return _count(task, plan)
    return _sample(task, trials, seed)


def read_method(
    exact: bool | None, trials: int | None, seed: int | None
) -> tuple[bool | None, int | None, int | None]:
    """Checks these arguments. `exact` comes back as None only if the choice is left to us."""
    if trials is not None:
        if exact:
            raise InputError("an exact equity takes no number of trials: give one or the other")
        exact = False
        trials = whole_number("a number of trials", trials, 1, MAX_TRIALS)
    if seed is not None:
        seed = seed_or_any(seed)
    return None if exact is None else bool(exact), trials, seed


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
        self,
        deals: float,
        results: tuple[PlayerEquity, ...],
        totals: "ComboTables | None" = None,
        seed: int | None = None,
    ) -> EquityAndByHand:
        """Only a sample has a seed."""
        by_hand = []
        if totals is not None:
            from evaluator.odds.by_hand import results_by_hand

            by_hand = results_by_hand(self.spot, totals)
            pairs = zip(results, by_hand, strict=True)
            results = tuple(replace(result, by_hand=found.shares) for result, found in pairs)
        game = self.spot.game.name
        seconds = perf_counter() - self.began
        exact = seed is None
        return Equity(game, exact, deals, results, seed, self.engine, seconds), by_hand


def _count(task: _Task, plan: Plan) -> EquityAndByHand:
    if plan.cost > _QUICK:
        _checked_acceptance_rate(task)  # or a long count might end by finding no deal at all
        check_cost(plan.cost)
    totals = None
    if task.by_hand:
        from evaluator.odds import by_hand  # only here, because NumPy is slow to import

        outcomes, totals = by_hand.count_by_hand(plan, task.engine, task.threads, task.progress)
    else:
        outcomes = count_deals(plan, task.engine, task.threads, task.progress)
    deals = sum(outcomes[0])
    if not deals:
        raise collision_error(task.spot, task.players, task.engine, is_certain=True)
    return task.finish(deals, player_results(task.players, outcomes, task.spot.game), totals)


def _sample(task: _Task, trials: int | None, seed: int | None) -> EquityAndByHand:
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
    results = sample_results(task.players, sums, squares, trials, task.spot.game)
    return task.finish(trials, results, totals, seed)


def _checked_acceptance_rate(task: _Task) -> float:
    acceptance = acceptance_rate(task.spot, task.engine)
    if acceptance == 0:
        raise collision_error(task.spot, task.players, task.engine, is_certain=False)
    return acceptance
