"""The scorer: it counts how each player fares in the reader's rounds.

A batch takes one of three routes:

- The kernel scored it while reading it (see reader.py), so its totals are only added up here.
- Otherwise the kernel scores its cards now, and can keep each round's result.
- On the Python engine, the evaluator in rules/evaluate.py scores it. The tests hold the other two
  routes equal to this one.
"""

from array import array
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from evaluator.batch.options import Options
from evaluator.batch.reader import RoundBatch
from evaluator.kernel.files import FileKernel, RoundResults, Totals
from evaluator.rules.cards import DECK, Card
from evaluator.rules.evaluate import score_best, score_five, score_low_half
from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.pots import CHIPS, outcome_columns, payouts
from evaluator.rules.scores import NO_LOW, Score


class ScoredBatch(NamedTuple):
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
            results = RoundResults([], [], [])
        elif options.engine == "python":
            totals, results = _score_in_python(batch, self.game, options)
        else:
            kernel = FileKernel(options.engine, self.game, options.players)
            totals, results = kernel.score(
                batch.cards, batch.n_rounds, options.breakdown, options.each
            )
        self.add_totals(batch.n_rounds, totals)
        return ScoredBatch(self.game, self.file, batch, *results)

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


def _score_in_python(
    batch: RoundBatch, game: Game, options: Options
) -> tuple[Totals, RoundResults]:
    *hands, board = batch.hands_and_board(game, options.players)
    highs = []
    lows = []
    for hand in hands:
        rows = _rows_of_cards(hand + board)
        highs.append(_best_scores(rows, game))
        if game.halves:
            lows.append([score_low_half(row[: game.own], row[game.own :], game) for row in rows])
    outcomes = outcome_columns(highs, lows)

    n_outcomes = len(payouts(game, options.players))
    totals = Totals([_histogram(column, n_outcomes) for column in outcomes], [])
    if options.breakdown:
        for scores in highs:
            category_indexes = [abs(score[0]) for score in scores]
            totals.categories.append(_histogram(category_indexes, len(Category)))
    if not options.each:
        return totals, RoundResults([], [], [])
    return totals, RoundResults(
        outcomes=[memoryview(array("h", column)) for column in outcomes],
        ratings=[_ratings(scores) for scores in highs],
        lows=[_ratings(scores) for scores in lows],
    )


def _rows_of_cards(id_columns: list[memoryview]) -> list[tuple[Card, ...]]:
    card_columns = ([DECK[card_id] for card_id in bytes(column)] for column in id_columns)
    return list(zip(*card_columns, strict=True))


def _best_scores(rows: list[tuple[Card, ...]], game: Game) -> list[Score]:
    """Scores rows that each hold a player's own cards, then the board."""
    if game.own + game.board == 5:  # there is no choice of cards to make
        return list(map(score_five, map(sum, rows), repeat(game.name)))
    return [score_best(row[: game.own], row[game.own :], game) for row in rows]


def _histogram(values: list[int], size: int) -> list[int]:
    counts = [0] * size
    for value in set(values):
        counts[value] = values.count(value)
    return counts


def _ratings(scores: Sequence[Score | None]) -> memoryview:
    return memoryview(array("h", [score.rating if score else NO_LOW for score in scores]))
