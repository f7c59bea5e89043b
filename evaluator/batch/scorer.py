"""Stage 3, the scorer: from rounds to a Tally, and to columns of results. It parses nothing."""

from collections.abc import Callable
from itertools import repeat
from operator import add
from typing import Any

from evaluator import kernel
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.results import Columns, Rounds, Tally
from evaluator.rules.cards import DECK, Card
from evaluator.rules.evaluate import score_best, score_five, score_low_half
from evaluator.rules.games import GAMES, Category
from evaluator.rules.pots import CHIPS, outcome_columns, payouts
from evaluator.rules.scores import NO_LOW


class Scorer:
    def __init__(self, options: Options, file: str | None = None) -> None:
        self.options, self.file, self.game = options, file, GAMES[options.game]
        self.parts = payouts(self.game, options.players)
        self.rounds = 0
        # Each player's rounds, by outcome and by the place of the hand's category.
        self.outcomes = [[0] * len(self.parts) for _ in range(options.players)]
        self.places = [[0] * len(Category) for _ in range(options.players * options.breakdown)]

    def add(self, rounds: Rounds) -> Columns:
        """Counts the rounds in. The columns are empty unless the options ask for `each`."""
        options, size = self.options, rounds.size * self.options.each
        whole = memoryview(bytearray(6 * options.players * size)).cast("h")
        each = [whole[i * size : (i + 1) * size] for i in range(3 * options.players)]
        columns = Columns(
            self.game,
            self.file,
            rounds,
            each[::3],
            each[1::3],
            each[2::3] if self.game.halves else [],
        )
        self.rounds += rounds.size
        if options.engine == "python":
            self._add_in_python(columns)
        elif rounds.size:
            loops = kernel.Kernel(options.engine, self.game, options.players)
            totals = rounds.totals or loops.score(
                rounds.cards, rounds.size, options.breakdown, whole
            )
            for counts, more in zip(
                self.outcomes + self.places, totals[0] + totals[1], strict=True
            ):
                counts[:] = map(add, counts, more)
        return columns

    def tally(self, reader: Reader) -> Tally:
        places = [self.game.order.index(category) for category in Category]
        taken = [
            [(part.chips, n) for part, n in zip(self.parts, row, strict=True)]
            for row in self.outcomes
        ]
        return Tally(
            game=self.game.name,
            rounds=self.rounds,
            wins=tuple(sum(n for chips, n in row if chips == CHIPS) for row in taken),
            skipped=reader.counts["skipped"],
            bad=reader.counts["bad"],
            shared=reader.counts["shared"],
            lines=reader.line,
            notes=tuple(reader.notes),
            breakdown=tuple(tuple(counts[place] for place in places) for counts in self.places),
            engine=self.options.engine,
            threads=1,
            seconds=0.0,
            chips=tuple(sum(chips * n for chips, n in row) for row in taken),
        )

    def _add_in_python(self, columns: Columns) -> None:
        game = self.game
        *hands, board = (
            [[DECK[card] for card in bytes(ids)] for ids in cards]
            for cards in columns.rounds.hands_and_board(game, self.options.players)
        )
        highs = [self._scores(score_best, own, board) for own in hands]
        lows = [self._scores(score_low_half, own, board) for own in hands if game.halves]
        for player, outcomes in enumerate(outcome_columns(highs, lows)):
            for outcome in set(outcomes):
                self.outcomes[player][outcome] += outcomes.count(outcome)
            for score in highs[player] if self.places else ():
                self.places[player][abs(score[0])] += 1
            for row in range(len(columns.outcomes[player])):
                columns.outcomes[player][row] = outcomes[row]
                columns.ratings[player][row] = highs[player][row].rating
                if lows:
                    columns.lows[player][row] = low.rating if (low := lows[player][row]) else NO_LOW

    def _scores(
        self, score: Callable[..., Any], own: list[list[Card]], board: list[list[Card]]
    ) -> list[Any]:
        game, rows = self.game, zip(*own, *board, strict=True)
        if game.own + game.board == 5:
            return [*map(score_five, map(sum, rows), repeat(game.name))]
        return [score(row[: game.own], row[game.own :], game) for row in rows]
