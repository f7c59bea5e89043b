"""Answers the checked rows of a call of `equities`.

The rows are cut into jobs, which run on threads. Within a job, the kernel answers all the quick
rows in one call. A slow row is answered as `equity` would answer it, so that Ctrl-C can stop it.
"""

from math import nan
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.arrays.columns import CardRows
from evaluator.kernel import NOTHING
from evaluator.kernel.arrays import NO_CARD
from evaluator.kernel.equity import EquityKernel, Player, Range, Spot, number_spots
from evaluator.odds.exact import JOB_COST, count_deals, isomorphic_suits, plan_exact
from evaluator.odds.results import player_results
from evaluator.odds.sampling import acceptance_rate, sample_deals, trial_cost
from evaluator.parallel import on_threads
from evaluator.rules.cards import DECK, Card, Mask, cards_of
from evaluator.rules.shuffle import Random

_MAX_BOARD = 5

# Costs, in nanoseconds, as in exact.py.
_ROW_COST = 300  # setting up one row
_COMBO_COST = 1  # checking whether a row blocks one combo of a range
_PREFLOP_COST_PER_CARD = 150_000  # counting known hands before the flop
_PLAN_OVERESTIMATE = 3  # a plan's cost is cautious, and about this many times too high
_ANY_TWO_OVERESTIMATE = 6  # the same against "random" in hold'em, which is counted by its ranks

_ROWS_TO_PLAN = 5  # of those that have the same numbers of board cards and dead cards

# A job of rows gets this much of JOB_COST, so that even a small call is shared among the threads.
_JOB_FRACTION = 0.25


class SpotRows(NamedTuple):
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
        """Estimates the cost of a row with this many board cards and no dead cards of its own."""
        cards = Random(0).sample(cards_of(self.common.deck), self.hand_cards + board_size)
        return self._cost_of(self._spot_of_row(cards))

    def total_cost(self, costs: dict[int, float]) -> float:
        """`costs` has the cost of a row for each board size."""
        return sum(costs[size] * count for size, count in self.boards.count_by_size().items())

    def cost_with_dead_cards(self) -> float:
        """Estimates the cost of all the rows, by planning a few for each number of known cards."""
        sizes = np.column_stack([self.boards.row_sizes(), self.dead.row_sizes()])
        total = 0.0
        for size in np.unique(sizes, axis=0):
            rows = np.flatnonzero((sizes == size).all(axis=1))
            spots = [self._spot_at(row) for row in rows[:_ROWS_TO_PLAN].tolist()]
            costs = [self._cost_of(spot) for spot in spots if not _has_empty_range(spot)]
            total += len(rows) * sum(costs) / len(spots)
        return total

    def _cost_of(self, spot: Spot) -> float:
        if self.trials and spot.game.own == 2:
            return _ROW_COST + self.trials * trial_cost(spot, acceptance=1.0)
        if self.trials:
            # Ranges of larger hands may be long, and they collide much more often.
            combos = sum(player_range.combo_count for player_range in self.common.ranges)
            acceptance = acceptance_rate(self.common, self.engine)
            return _ROW_COST + combos * _COMBO_COST + self.trials * trial_cost(spot, acceptance)
        if spot.draws == 5 and not self.common.ranges:
            return _PREFLOP_COST_PER_CARD * self.hand_cards
        is_any_two = spot.game.own == 2 and spot.ranges[-1].unknown == 2
        overestimate = _ANY_TWO_OVERESTIMATE if is_any_two else _PLAN_OVERESTIMATE
        return _ROW_COST + plan_exact(spot).cost / overestimate

    def without_repeats(self) -> tuple["SpotRows", NDArray[np.int64]]:
        """One row for each different spot, and the index among them of every original row."""
        groups = [*self.players, self.boards, self.dead]
        cards = np.empty((len(self.boards.ids), sum(group.width for group in groups)), np.uint8)
        np.concatenate([group.ids for group in groups], axis=1, out=cards, casting="unsafe")
        columns = bytes(number for number, group in enumerate(groups) for _ in range(group.width))
        spot_of_row = np.empty(len(cards), np.int64)
        first_rows = np.empty(len(cards), np.int64)
        isomorphic = isomorphic_suits(self.common)
        count = number_spots(cards.data, columns, isomorphic, spot_of_row.data, first_rows.data)
        *players, boards, dead = (group.part(first_rows[:count]) for group in groups)
        return self._replace(players=players, boards=boards, dead=dead), spot_of_row

    def answer_all(self, costs: dict[int, float], threads: int) -> NDArray[np.float64]:
        """Returns every row's pot shares."""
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
            self._answer_quick_rows(self._pack(rows), start, quick_sizes, shares[rows])
            if slow_sizes:
                self._answer_slow_rows(start, slow_sizes, shares[rows], threads_per_job)

        try:
            for _ in on_threads(run, starts, min(threads, len(starts))):
                pass
        finally:
            self.abandoned.set()  # after Ctrl-C, this stops the threads that are still running
        return shares

    def _is_quick(self, board_size: int, cost: float) -> bool:
        """Whether the kernel can answer such a row in one short call."""
        draws = self.common.game.board - board_size
        needs_no_plan = self.trials > 0 or draws <= 2 or (draws == 5 and not self.common.ranges)
        return needs_no_plan and cost <= JOB_COST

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
        self, start: int, sizes: set[int], shares: NDArray[np.float64], threads: int
    ) -> None:
        board_sizes = self.boards.row_sizes()[start : start + len(shares)].tolist()
        for offset, board_size in enumerate(board_sizes):
            if board_size in sizes:
                row = start + offset
                all_shares = self._answer_slow_row(self._spot_at(row), row, threads)
                shares[offset] = all_shares[: len(self.players)]

    def _answer_slow_row(self, spot: Spot, row: int, threads: int) -> list[float]:
        no_deal = [nan] * len(spot.ranges)
        if _has_empty_range(spot):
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
        if not any(outcomes[0]):
            return no_deal
        players = [Player(label="")] * len(outcomes)
        return [result.equity for result in player_results(players, outcomes, spot.game)]

    def _stop_if_abandoned(self, done: float, total: float | None) -> None:
        if self.abandoned.is_set():
            raise InterruptedError

    def _spot_at(self, row: int) -> Spot:
        """One row's spot, without the combos that its cards block."""
        cards = [DECK[card] for group in (*self.players, self.boards) for card in group.row(row)]
        dead = sum(DECK[card] for card in self.dead.row(row))
        spot = self._spot_of_row(cards, dead)
        known = spot.ranges[: len(self.players)]
        unblocked = ~(sum(cards) | dead)
        return spot.with_ranges([*known, *(each.within(unblocked) for each in self.common.ranges)])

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


def _has_empty_range(spot: Spot) -> bool:
    return any(player_range.combo_count == 0 for player_range in spot.ranges)


def _seed_for_row(seed: int, row: int) -> int:
    """Scrambles the two together, so that the samples of neighbouring rows are unrelated."""
    scrambled_row = Random(row).below(2**64)
    return Random(seed ^ scrambled_row).below(2**64)
