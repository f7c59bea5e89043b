"""Many spots in one call. The kernel takes the quick rows in runs, and slow ones go singly."""

from array import array
from collections.abc import Mapping, Sequence, Sized
from math import nan
from operator import attrgetter, length_hint
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator import kernel
from evaluator.errors import InputError
from evaluator.kernel.equity import EquityKernel
from evaluator.odds.equity import check_cost, checked_method
from evaluator.odds.exact import JOB_COST, count_deals, needs_no_plan, plan_exact
from evaluator.odds.players import Hand, read_player
from evaluator.odds.sampling import chance_of_fitting, sample_deals, trial_cost
from evaluator.odds.spot_rows import SpotRows
from evaluator.odds.spots import Seat, Spot, check_sizes, spot_of
from evaluator.parallel import on_threads, thread_count
from evaluator.rows import NO_CARD
from evaluator.rules.cards import DECK, Cards, parse_cards
from evaluator.rules.games import game_named
from evaluator.rules.pots import payouts, pot_share
from evaluator.rules.shuffle import Random, seed_or_any

_PATIENCE = 60e9  # nanoseconds
_OVERESTIMATE = 3  # the costs of exact.py are those of an older CPU, with no grades shared
_DEFAULT_TRIALS = 10_000
_PREFLOP_COST = 150_000  # for each card of known hands
_ROW_COST = 300  # to set a row up


def equities(
    hands: Any,
    boards: Any = None,
    *,
    against: Hand | Sequence[Hand] | None = None,
    dead: Cards | None = None,
    game: str = "holdem",
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    engine: str = "auto",
    threads: int | None = None,
) -> NDArray[np.float64]:
    """The pot shares of each row's players, or of its one hand `against` the same ranges."""
    engine, threads = kernel.pick_native_engine(engine, "equities"), thread_count(threads)
    exact, trials, seed = checked_method(exact, trials, seed)
    is_column = isinstance(dead, Sized) and not isinstance(dead, str) and len(dead) > 1
    if is_column and length_hint(dead) == length_hint(hands):
        raise InputError("dead cards are the same for every row: write them as one string")
    rules, dead_cards = game_named(game), parse_cards(dead)
    ranges: Any = [against] if isinstance(against, str | Mapping) else against
    if against is None:
        ranges = []
    elif not (isinstance(ranges, Sequence) and ranges):
        raise InputError('expected a range to play against, or a list of them: ["QQ+", "random"]')
    rows = SpotRows(hands, boards, rules, dead_cards, alone=against is not None)
    check_sizes(rules, rows.players + len(ranges), 0, len(dead_cards))
    common = spot_of([read_player(hand, rules) for hand in ranges], [], dead_cards, rules)
    common = common._replace(seats=tuple(sorted(common.seats, key=attrgetter("choices"))))
    trials = trials or (_DEFAULT_TRIALS if exact is False else 0)
    work = _Work(common, rows, engine, trials, seed_or_any(seed), Event())

    costs = {size: work.cost(size) for size in rows.streets}
    total = sum(costs[size] * count for size, count in rows.streets.items())
    if not trials:
        check_cost(total)
        if not exact and (wait := total / min(threads, thread_count(None))) > _PATIENCE:
            raise InputError(
                f"counting these spots would take about {wait / 60e9:,.0f} minutes:"
                " give trials= to sample them, or exact=True to wait"
            )

    shares = np.empty((len(rows), rows.players))
    unplanned = [n for n in costs if trials or needs_no_plan(rules.board - n, not ranges)]
    quick = [size for size in unplanned if costs[size] <= JOB_COST]
    step = int(JOB_COST / 4 / max(costs.values(), default=1)) + 1
    firsts = range(0, len(rows), step)
    threads_each = max(threads // max(len(firsts), 1), 1)

    def run(first: int) -> None:
        work.share(first, quick, threads_each, shares[first : first + step])

    try:
        for _ in on_threads(run, firsts, min(threads, len(firsts) or 1)):
            pass
    finally:
        work.abandoned.set()  # after Ctrl-C, each thread stops at its next `watch`
    return shares if against is None else shares[:, 0]


class _Work(NamedTuple):
    common: Spot  # the dead cards, and the seats that every row plays against
    rows: SpotRows
    engine: str
    trials: int  # zero if exact
    seed: int
    abandoned: Event

    def cost(self, board: int) -> float:
        """Of a row with so many board cards, in nanoseconds. Any cards will do to tell."""
        cards = [card for card in range(len(DECK)) if DECK[card] & self.common.deck]
        spot = self._spot(Random(0).sample(cards, self.rows.held + board), narrowed=False)
        if self.trials:
            return _ROW_COST + self.trials * trial_cost(spot, 1.0)
        if spot.draws == 5 and not self.common.seats:
            return _PREFLOP_COST * len(spot.seats) * spot.game.own
        return _ROW_COST + plan_exact(spot).cost / _OVERESTIMATE

    def share(
        self, first: int, quick: list[int], threads: int, shares: NDArray[np.float64]
    ) -> None:
        game, players = self.common.game, self.rows.players
        cards, seats = self.rows.part(first, len(shares)), players + len(self.common.seats)
        divisors = memoryview(array("d", [part.divisor for part in payouts(game, seats)]))
        sampling = self.trials, self.seed, first
        EquityKernel(self.engine, game, seats).equities(
            self.common, cards.data, players, quick, sampling, divisors, shares.data
        )
        if len(quick) < len(self.rows.streets):
            for at, row in enumerate(cards.tolist()):
                ids = [card for card in row if card != NO_CARD]
                if len(ids) - self.rows.held not in quick:
                    shares[at] = self._slow_row(self._spot(ids), first + at, threads)[:players]

    def watch(self, done: float, total: float | None) -> None:
        if self.abandoned.is_set():
            raise InterruptedError

    def _slow_row(self, spot: Spot, row: int, threads: int) -> list[float]:
        if not all(seat.listed for seat in spot.seats):
            return [nan] * len(spot.seats)
        if not self.trials:
            outcomes = count_deals(plan_exact(spot), self.engine, threads, self.watch)
        elif fitting := chance_of_fitting(spot, self.engine):
            seed = Random(self.seed ^ Random(row).below(2**64)).below(2**64)
            outcomes, _ = sample_deals(
                spot, fitting, self.trials, seed, self.engine, threads, self.watch
            )
        else:
            outcomes = spot.no_outcomes()
        return [pot_share(weights, payouts(spot.game, len(outcomes))) for weights in outcomes]

    def _spot(self, ids: list[int], narrowed: bool = True) -> Spot:
        game, cards, held = self.common.game, [DECK[card] for card in ids], self.rows.held
        taken = sum(cards)
        seats = [Seat.holding(sum(cards[at : at + game.own])) for at in range(0, held, game.own)]
        for seat in self.common.seats:
            combos = {c: w for c, w in seat.combos.items() if not (narrowed and c & taken)}
            seats.append(Seat.of(combos, seat.unknown, seat.pool & ~taken))
        return Spot(game, sum(cards[held:]), self.common.deck & ~taken, tuple(seats))
