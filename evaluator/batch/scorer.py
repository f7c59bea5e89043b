"""Stage 3, the scorer: from rounds to a Tally, and to columns of ratings. It parses nothing."""

from operator import add

from evaluator import kernel
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.results import Columns, Rounds, Tally
from evaluator.cards import DECK
from evaluator.games import GAMES, Category
from evaluator.scoring import score_each


class Scorer:
    def __init__(self, options: Options) -> None:
        self.options, self.game = options, GAMES[options.game]
        self.rounds = 0
        self.wins = [0] * options.players
        self.places = [[0] * len(Category) for _ in range(options.players * options.breakdown)]

    def add(self, rounds: Rounds) -> Columns:
        """Counts the rounds in. The columns have ratings only if the options ask for `each`."""
        options, count = self.options, rounds.size * self.options.each
        ratings = memoryview(bytearray(2 * options.players * count)).cast("h")
        by_player = [ratings[p * count : (p + 1) * count] for p in range(options.players)]
        self.rounds += rounds.size
        if options.engine == "python":
            self._add_in_python(rounds, by_player)
        else:
            loops = kernel.Kernel(options.engine, self.game, options.players)
            wins, places = rounds.totals or loops.score(
                rounds.cards, rounds.size, options.breakdown, ratings
            )
            self.wins = list(map(add, self.wins, wins))
            self.places = [list(map(add, *rows)) for rows in zip(self.places, places, strict=True)]
        return Columns(self.game, rounds, by_player)

    def _add_in_python(self, rounds: Rounds, ratings: list[memoryview]) -> None:
        *hands, board = (
            [[DECK[number] for number in column] for column in columns]
            for columns in rounds.hands_and_board(self.game, self.options.players)
        )
        by_player = [score_each(hand, board, self.game) for hand in hands]
        for rivals in zip(*by_player, strict=True):
            best = max(rivals)
            self.wins[rivals.index(best)] += rivals.count(best) == 1
        for player, scores in enumerate(by_player):
            for row, score in enumerate(scores if self.options.each else ()):
                ratings[player][row] = score.rating
            for score in scores if self.places else ():
                self.places[player][score[0]] += 1

    def tally(self, reader: Reader) -> Tally:
        places = [self.game.order.index(category) for category in Category]
        return Tally(
            game=self.game.name,
            rounds=self.rounds,
            wins=tuple(self.wins),
            skipped=reader.counts["skipped"],
            bad=reader.counts["bad"],
            shared=reader.counts["shared"],
            lines=reader.line,
            notes=tuple(reader.notes),
            breakdown=tuple(tuple(counts[place] for place in places) for counts in self.places),
            engine=self.options.engine,
            threads=1,
            seconds=0.0,
        )
