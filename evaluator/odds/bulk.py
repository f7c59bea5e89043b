"""Answers many spots in one call.

The rows are cut into jobs, which run on threads. Within a job, the kernel answers all the quick
rows in one call. A slow row is answered as `equity` would answer it, so that Ctrl-C can stop it.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from math import nan
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.arrays.checks import check_rows
from evaluator.arrays.columns import CardRows, read_boards, read_dead, read_hands, read_players
from evaluator.errors import Hint, InputError, counted
from evaluator.kernel import NOTHING, pick_native_engine
from evaluator.kernel.arrays import NO_CARD
from evaluator.kernel.equity import EquityKernel, Range, Spot
from evaluator.odds.equity import Mode, check_cost, read_mode
from evaluator.odds.exact import JOB_COST, count_deals, needs_no_plan, plan_exact
from evaluator.odds.sampling import acceptance_rate, sample_deals, trial_cost
from evaluator.odds.spots import Hand, build_spot, check_sizes, read_player
from evaluator.parallel import on_threads, thread_count
from evaluator.rules.cards import DECK, IDS, Card, Mask, cards_of
from evaluator.rules.games import Game, game_named
from evaluator.rules.pots import payouts, pot_share
from evaluator.rules.shuffle import Random, seed_or_any

_DEFAULT_TRIALS = 10_000
_MAX_BOARD = 5

# Costs, in nanoseconds, as in exact.py.
_MINUTE = 60e9  # a longer count is refused, unless it is asked for with exact=True
_ROW_COST = 300  # setting up one row
_COMBO_COST = 1  # checking whether a row blocks one combo of a range
_PREFLOP_COST_PER_CARD = 150_000  # counting known hands before the flop
_PLAN_OVERESTIMATE = 3  # a plan's cost is cautious, and about this many times too high

# A job of rows gets this much of JOB_COST, so that even a small call is shared among the threads.
_JOB_FRACTION = 0.25


def equities(
    hands: Any,
    boards: Any = None,
    *,
    against: Hand | Sequence[Hand] | None = None,
    dead: Any = None,
    game: str = "holdem",
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    engine: str = "auto",
    threads: int | None = None,
) -> NDArray[np.float64]:
    """Finds the pot shares in many spots, one for each row.

    Args:
        hands: Known hands, as strings or card ids. Each row has a hand for each player, or if
            `against` is given, just one hand.
        boards: A board for each row, or one board for all of them.
        against: The range that every row's hand plays against, or a list of ranges with one for
            each opponent.
        dead: Cards that are out of the deck. A string or a flat list of cards applies to every
            row. A list of lists or a two-dimensional array gives each row its own.
        game: The name of the game.
        exact: By default every deal is counted, unless that would take over a minute. True waits
            for a longer count, and False samples 10,000 deals for each row.
        trials: The number of deals to sample for each row.
        seed: Makes a sample repeatable, on any engine and any number of threads.
        engine: The kernel's engine. "auto" is the fastest that this CPU has.
        threads: The number of threads. The default is one for each core.

    Returns:
        An array of pot shares with the shape (rows, players), or (rows,) if `against` is given. A
        share is NaN if the row's cards leave the ranges no possible deal.

    Raises:
        InputError: If an argument cannot be read, a row has a bad, missing or repeated card, the
            count would take too long, or the C kernel is missing. A bad row is named, from 0.

    >>> equities([["AsKs", "QhQd"], ["7c7d", "AhKh"]], ["Qs7s2d", "2c3d9hJs"]).round(3).tolist()
    [[0.256, 0.744], [0.864, 0.136]]
    >>> equities(["AsKs", "7c2c"], "Qs7s2d", against="random").round(3).tolist()
    [0.727, 0.863]
    >>> equities([["KdKh", "QcJc"]] * 2, "Tc9c2h", dead=[[], ["As", "Ah"]])[:, 0].round(3).tolist()
    [0.506, 0.487]
    """
    engine = pick_native_engine(engine, "equities")
    threads = thread_count(threads)
    mode, trials, seed = read_mode(exact, trials, seed)
    if trials is None:
        trials = _DEFAULT_TRIALS if mode is Mode.SAMPLE else 0
    rules = game_named(game)

    opponents = _list_of_opponents(against)
    players = [read_hands(hands)] if opponents else read_players(hands)
    player_count = rules.check_players(len(players) + len(opponents))
    board_rows = read_boards(boards, len(players[0].ids))
    common_dead, dead_rows = read_dead(dead, len(players[0].ids))
    check_sizes(rules, player_count, 0, len(common_dead))
    common = _common_spot(opponents, common_dead, rules)
    dead_ids = [IDS[card] for card in common_dead]
    check_rows(players, board_rows, rules, partial(_size_error, rules), dead_ids, dead_rows)
    _check_cards_left(rules, player_count, dead_rows)

    seed = seed_or_any(seed)
    spots = _Spots(common, players, board_rows, dead_rows, engine, trials, seed, Event())
    rows_by_board_size = board_rows.count_by_size()
    costs = {size: spots.row_cost(size) for size in rows_by_board_size}
    if mode is not Mode.SAMPLE:
        total = sum(costs[size] * count for size, count in rows_by_board_size.items())
        check_cost(total)
        if mode is Mode.COUNT_IF_QUICK:
            _check_wait(total, threads)
    shares = spots.answer_all(costs, threads)
    return shares[:, 0] if opponents else shares


def _list_of_opponents(against: Any) -> Sequence[Hand]:
    if against is None:
        return []
    if isinstance(against, str | Mapping):
        return [against]
    if isinstance(against, Sequence) and against:
        return against
    raise InputError('expected a range to play against, or a list of them: ["QQ+", "random"]')


def _common_spot(opponents: Sequence[Hand], dead: list[Card], game: Game) -> Spot:
    """What all the rows share: the deck, and the opponents, with the widest range last."""
    spot = build_spot([read_player(hand, game) for hand in opponents], [], dead, game)
    return spot.with_ranges(
        sorted(spot.ranges, key=lambda player_range: player_range.expanded_count)
    )


def _size_error(game: Game, own: int, board: int) -> str | None:
    if own != game.own:
        return f"expected {game.own} cards in a hand of {game.name}, found {own}"
    if board > game.board:
        return f"expected at most {counted(game.board, 'board card')}, found {board}"
    return None


def _check_cards_left(game: Game, players: int, dead: CardRows) -> None:
    """Refuses the first row whose dead cards leave too few for a deal."""
    spare_cards = len(game.ids) - game.cards_in_round(players)
    if dead.width <= spare_cards:
        return
    for row in np.flatnonzero(dead.row_sizes() > spare_cards).tolist():
        try:
            check_sizes(game, players, 0, len(dead.row(row)))
        except InputError as error:
            raise error.at_row(row) from None


def _check_wait(cost: float, threads: int) -> None:
    cores = min(threads, thread_count(None))
    minutes = cost / cores / _MINUTE
    if minutes > 1:
        raise InputError(
            f"counting these spots would take about {minutes:,.0f} minutes",
            hints=[Hint("sample them with", trials=...), Hint("or wait with", exact=True)],
        )


class _Spots(NamedTuple):
    """The checked rows of one call, and how to answer them."""

    common: Spot
    players: list[CardRows]  # the known hands, with one item for each player
    boards: CardRows
    dead: CardRows
    engine: str
    trials: int  # zero for an exact count
    seed: int
    abandoned: Event  # set when nobody is waiting for the result any longer

    @property
    def hand_cards(self) -> int:
        """The number of cards in a row's known hands."""
        return len(self.players) * self.common.game.own

    def row_cost(self, board_size: int) -> float:
        """Estimates the cost of any row with this many board cards, from one made-up row."""
        cards = Random(0).sample(cards_of(self.common.deck), self.hand_cards + board_size)
        spot = self._spot_of_row(cards)
        if self.trials and spot.game.own == 2:
            return _ROW_COST + self.trials * trial_cost(spot, acceptance=1.0)
        if self.trials:
            # Ranges of larger hands may be long, and they collide much more often.
            combos = sum(player_range.combo_count for player_range in self.common.ranges)
            acceptance = acceptance_rate(self.common, self.engine)
            return _ROW_COST + combos * _COMBO_COST + self.trials * trial_cost(spot, acceptance)
        if spot.draws == 5 and not self.common.ranges:
            return _PREFLOP_COST_PER_CARD * self.hand_cards
        return _ROW_COST + plan_exact(spot).cost / _PLAN_OVERESTIMATE

    def answer_all(self, costs: dict[int, float], threads: int) -> NDArray[np.float64]:
        """Returns every row's pot shares. `costs` has the cost of a row for each board size."""
        shares = np.empty((len(self.boards.ids), len(self.players)))
        if len(shares) == 0:
            return shares
        quick_sizes = {size for size, cost in costs.items() if self._is_quick(size, cost)}
        slow_sizes = costs.keys() - quick_sizes
        rows_per_job = int(_JOB_FRACTION * JOB_COST / max(costs.values())) + 1
        starts = range(0, len(shares), rows_per_job)
        threads_per_job = max(threads // len(starts), 1)

        def run(start: int) -> None:
            rows = slice(start, start + rows_per_job)
            cards = self._pack(rows)
            self._answer_quick_rows(cards, start, quick_sizes, shares[rows])
            if slow_sizes:
                self._answer_slow_rows(cards, start, slow_sizes, shares[rows], threads_per_job)

        try:
            for _ in on_threads(run, starts, min(threads, len(starts))):
                pass
        finally:
            self.abandoned.set()  # after Ctrl-C, this stops the threads that are still running
        return shares

    def _is_quick(self, board_size: int, cost: float) -> bool:
        """Whether the kernel can answer such a row in one short call."""
        draws = self.common.game.board - board_size
        is_one_call = self.trials > 0 or needs_no_plan(draws, all_known=not self.common.ranges)
        return is_one_call and cost <= JOB_COST

    def _pack(self, rows: slice) -> NDArray[np.uint8]:
        """The rows as the kernel takes them: the hands, and then the board padded to five cards."""
        own = self.common.game.own
        boards = self.boards.ids[rows]
        cards = np.full((len(boards), self.hand_cards + _MAX_BOARD), NO_CARD, np.uint8)
        for player, hands in enumerate(self.players):
            cards[:, player * own : (player + 1) * own] = hands.ids[rows]
        cards[:, self.hand_cards : self.hand_cards + boards.shape[1]] = boards
        return cards

    def _answer_quick_rows(
        self, cards: NDArray[np.uint8], start: int, sizes: set[int], shares: NDArray[np.float64]
    ) -> None:
        all_players = len(self.players) + len(self.common.ranges)
        dead = self.dead.part(slice(start, start + len(cards)))
        EquityKernel(self.engine, self.common.game, all_players).answer_rows(
            self.common,
            cards.data,
            dead.masks().data if dead.width > 0 else NOTHING,
            shares.data,
            players=len(self.players),
            board_sizes=sizes,
            trials=self.trials,
            seed=self.seed,
            first_row=start,
        )

    def _answer_slow_rows(
        self,
        cards: NDArray[np.uint8],
        start: int,
        sizes: set[int],
        shares: NDArray[np.float64],
        threads: int,
    ) -> None:
        for offset, ids in enumerate(cards.tolist()):
            row_cards = [DECK[card] for card in ids if card != NO_CARD]
            if len(row_cards) - self.hand_cards in sizes:
                dead = sum(DECK[card] for card in self.dead.row(start + offset))
                spot = self._spot_of_row(row_cards, dead)
                spot = self._without_blocked_combos(spot, blockers=sum(row_cards) | dead)
                all_shares = self._answer_slow_row(spot, start + offset, threads)
                shares[offset] = all_shares[: len(self.players)]

    def _answer_slow_row(self, spot: Spot, row: int, threads: int) -> list[float]:
        no_deal = [nan] * len(spot.ranges)
        if any(player_range.combo_count == 0 for player_range in spot.ranges):
            return no_deal
        if self.trials:
            acceptance = acceptance_rate(spot, self.engine)
            if acceptance == 0:
                return no_deal
            seed = _seed_for_row(self.seed, row)
            outcomes, _ = sample_deals(
                spot, acceptance, self.trials, seed, self.engine, threads, self._stop_if_abandoned
            )
        else:
            outcomes = count_deals(plan_exact(spot), self.engine, threads, self._stop_if_abandoned)
        return [pot_share(weights, payouts(spot.game, len(outcomes))) for weights in outcomes]

    def _stop_if_abandoned(self, done: float, total: float | None) -> None:
        if self.abandoned.is_set():
            raise InterruptedError

    def _spot_of_row(self, cards: list[Card], dead: Mask = 0) -> Spot:
        """The spot with these hands and board. The opponents' ranges are still complete."""
        game = self.common.game
        taken = sum(cards) | dead
        known = [
            Range.of_hand(sum(cards[first : first + game.own]))
            for first in range(0, self.hand_cards, game.own)
        ]
        opponents = [
            opponent._replace(pool=opponent.pool & ~taken) for opponent in self.common.ranges
        ]
        board = sum(cards[self.hand_cards :])
        return Spot(game, board, self.common.deck & ~taken, (*known, *opponents))

    def _without_blocked_combos(self, spot: Spot, blockers: Mask) -> Spot:
        ranges = list(spot.ranges[: len(self.players)])
        for player_range in spot.ranges[len(self.players) :]:
            weights = player_range.weight_by_combo().items()
            available = {combo: weight for combo, weight in weights if not combo & blockers}
            ranges.append(Range.of_weights(available, player_range.unknown, player_range.pool))
        return spot.with_ranges(ranges)


def _seed_for_row(seed: int, row: int) -> int:
    """Scrambles the two together, so that the samples of neighbouring rows are unrelated."""
    scrambled_row = Random(row).below(2**64)
    return Random(seed ^ scrambled_row).below(2**64)
