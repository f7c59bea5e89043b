"""Stage 3, the scorer: from rounds to a Tally, and to columns of results. It parses nothing."""

from collections.abc import Sequence
from operator import add

from evaluator import kernel
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.results import Columns, Rounds, Tally
from evaluator.cards import DECK, Card
from evaluator.games import GAMES, Category
from evaluator.pots import CHIPS, outcomes_of, parts_of
from evaluator.rating import NO_LOW
from evaluator.score import Score
from evaluator.scoring import score_best, score_five, score_low_half


class Scorer:
    def __init__(self, options: Options, file: str | None = None) -> None:
        self.options, self.file, self.game = options, file, GAMES[options.game]
        self.parts = parts_of(self.game, options.players)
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
        *hands, board = columns.rounds.hands_and_board(self.game, self.options.players)
        cards = [
            [*zip(*([DECK[i] for i in ids] for ids in own + board), strict=True)] for own in hands
        ]
        highs, own = [self._scores(rows) for rows in cards], self.game.own
        lows = [
            [score_low_half(row[:own], row[own:], self.game) for row in rows]
            for rows in cards
            if self.game.halves
        ]
        rivals = [zip(*scores, strict=True) for scores in (highs, lows) if scores]
        for player, outcomes in enumerate(zip(*map(outcomes_of, *rivals), strict=True)):
            for outcome in set(outcomes):
                self.outcomes[player][outcome] += outcomes.count(outcome)
            for score in highs[player] if self.places else ():
                self.places[player][abs(score[0])] += 1
            for row in range(len(columns.outcomes[player])):
                columns.outcomes[player][row] = outcomes[row]
                columns.ratings[player][row] = highs[player][row].rating
                if lows:
                    columns.lows[player][row] = low.rating if (low := lows[player][row]) else NO_LOW

    def _scores(self, rows: Sequence[Sequence[Card]]) -> list[Score]:
        game = self.game
        if game.own + game.board == 5:
            return [score_five(sum(five), game.name) for five in rows]
        return [score_best(row[: game.own], row[game.own :], game) for row in rows]
