"""The scorer: it counts how each player fares in the reader's rounds.

A batch takes one of three routes:

- The kernel scored it while reading it (see reader.py), so its totals are only added up here.
- Otherwise the kernel scores its cards now, and can keep each round's result.
- On the Python engine, python_scorer.py scores it with the evaluator in rules/evaluate.py. The
  tests hold the other two routes equal to this one.
"""

from __future__ import annotations

from evaluator.batch.options import Options
from evaluator.batch.reader import RoundBatch
from evaluator.kernel.files import FileKernel, RoundResults, Totals
from evaluator.records import Record
from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.pots import CHIPS, payouts

_NO_RESULTS = RoundResults([], [], [])


class ScoredBatch(Record):
    """A batch of rounds with their results. Each list has a column for each player.

    The lists are empty unless the options ask for `each`.
    """

    game: Game
    file: str | None
    rounds: RoundBatch
    outcomes: list[memoryview]  # as rules/pots.py numbers them
    ratings: list[memoryview]
    lows: list[memoryview]  # the ratings of the low half, in a split game


class Scorer:
    """Keeps the running totals of one file, or one part of a file."""

    def __init__(self, options: Options, file: str | None) -> None:
        self.options = options
        self.file = file
        self.game = GAMES[options.game]
        self.n_rounds = 0
        self._payouts = payouts(self.game, options.players)
        # For each player: how many rounds had each outcome, and how many had each category.
        self.totals = Totals(
            outcomes=[[0] * len(self._payouts) for _ in range(options.players)],
            categories=[[0] * len(Category) for _ in range(options.players)],
        )

    def add(self, batch: RoundBatch) -> ScoredBatch:
        """Scores a batch, unless the kernel already has, and adds it to the totals."""
        options = self.options
        if batch.totals:
            totals = batch.totals
            results = _NO_RESULTS
        elif options.engine == "python":
            from evaluator.batch.python_scorer import score_in_python

            totals, results = score_in_python(batch, self.game, options)
        else:
            kernel = FileKernel(options.engine, self.game, options.players)
            totals, results = kernel.score(
                batch.cards, batch.n_rounds, options.breakdown, options.each
            )
        self.add_totals(batch.n_rounds, totals)
        return ScoredBatch(
            self.game, self.file, batch, results.outcomes, results.ratings, results.lows
        )

    def add_totals(self, n_rounds: int, totals: Totals) -> None:
        self.n_rounds += n_rounds
        _add_rows(self.totals.outcomes, totals.outcomes)
        if self.options.breakdown:
            _add_rows(self.totals.categories, totals.categories)

    def wins(self) -> tuple[int, ...]:
        """For each player, the rounds in which they took the whole pot."""
        winning = [outcome for outcome, payout in enumerate(self._payouts) if payout.chips == CHIPS]
        return tuple(sum(row[outcome] for outcome in winning) for row in self.totals.outcomes)

    def chips(self) -> tuple[int, ...]:
        """For each player, the chips that they took, where a pot holds CHIPS."""
        return tuple(
            sum(payout.chips * count for payout, count in zip(self._payouts, row, strict=True))
            for row in self.totals.outcomes
        )

    def breakdown(self) -> tuple[tuple[int, ...], ...]:
        """For each player, the rounds in each Category. It is empty unless it was asked for."""
        if not self.options.breakdown:
            return ()
        indexes = [self.game.order.index(category) for category in Category]
        return tuple(tuple(row[index] for index in indexes) for row in self.totals.categories)


def _add_rows(totals: list[list[int]], more: list[list[int]]) -> None:
    for total_row, row in zip(totals, more, strict=True):
        for index, count in enumerate(row):
            total_row[index] += count
