"""The kernel's calls for counting and sampling deals."""

# mypy: no-warn-return-any

from typing import Any

from evaluator.kernel import NOTHING, native, setup_for
from evaluator.rules.games import Game

Spot = Any  # of odds/spots.py
# [player][outcome]: the weight of the deals with that outcome, as pots.py numbers them.
Outcomes = list[list[float]]


class EquityKernel:
    """One engine's equity loops, for one game."""

    def __init__(self, engine: str, game: Game, players: int = 1) -> None:
        self._setup = setup_for(engine, game, players)

    def boards(self, spot: Spot, twins: bytes) -> memoryview:
        listed, size = native.boards(spot.board, spot.deck, spot.draws, twins)
        return memoryview(listed)[:size]

    def count_known(self, spot: Spot) -> Outcomes:
        return native.count_known(self._setup, spot)

    def count_deals(
        self, spot: Spot, boards: memoryview, sweep: bool, by_hand: memoryview = NOTHING
    ) -> Outcomes:
        """Only a sweep fills in `by_hand`, and only for the first seat."""
        return native.enumerate(self._setup, spot, boards, sweep, by_hand)

    def sample(
        self, spot: Spot, seed: int, trials: range, steered: bool, by_hand: memoryview = NOTHING
    ) -> list[Outcomes]:
        """`by_hand` is doubles: [seat][card][card] has the pots taken, and the weight of deals."""
        stream, count = trials.start, len(trials)
        return native.sample(self._setup, spot, seed, stream, count, steered, by_hand)

    def equities(
        self,
        common: Spot,
        rows: memoryview,
        players: int,
        streets: list[int],
        sampling: tuple[int, int, int],
        divisors: memoryview,
        shares: memoryview,
    ) -> None:
        """Takes the rows whose boards have these sizes. `sampling` is trials, seed, first row."""
        wanted = sum(1 << size for size in streets)
        native.equities(self._setup, common, rows, players, wanted, sampling, divisors, shares)
