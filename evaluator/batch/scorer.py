"""From blocks of lines to a Tally. An engine takes the lines it can; the reader gets the rest."""

import re
from collections.abc import Callable

from evaluator import kernel
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.streams import LINE_LIMIT
from evaluator.batch.tallies import Tally
from evaluator.cards import SPELLINGS
from evaluator.games import Category
from evaluator.scoring import score_five, winners_among

# Gets a file's name and some of its rounds, end to end: a line number, then each player's rating.
Each = Callable[[str | None, list[int]], None]

# Indexes into the `Totals` of kernel.h.
_LINES, _ROUNDS, _SHARED, _WINS = range(4)
_PLACES = _WINS + kernel.MAX_PLAYERS
_TOTALS = _PLACES + kernel.MAX_PLAYERS * len(Category)


class Scorer:
    """Scores a file, or a part of one that may lie `below_a_round`.

    `heed` is called before each line that the kernel declines, and may raise to stop a thread.
    """

    def __init__(
        self,
        options: Options,
        file: str | None,
        below_a_round: bool = False,
        each: Each | None = None,
        heed: Callable[[], None] = lambda: None,
    ) -> None:
        self.options, self.below_a_round, self.each = options, below_a_round, each
        self.heed = heed
        self.engine = kernel.pick_engine(options.engine)
        self.reader = Reader(options, file)
        self.game = self.reader.game
        self.rules = kernel.rules_of(self.game, self.game.own, self.game.board, options.players)
        self.totals = _integers(_TOTALS)
        self.rows = _integers(0)

    def feed(self, block: memoryview) -> None:
        if self.engine != "python":
            self._feed_kernel(block)
        elif (self.game.own, self.game.board, self.options.players) == (5, 0, 2) and not (
            self.each or self.options.breakdown
        ):
            self._feed_plain(bytes(block).splitlines())
        else:
            for line in bytes(block).splitlines():
                self._take(line)

    def skim(self, file: int, start: int, stop: int) -> int:
        """Let the kernel read by itself for as long as it can, and return where it got to."""
        if self.engine == "python":
            return start
        return kernel.native.scan_range(self.engine, self._scan(), file, start, stop)

    def _scan(self) -> tuple[bytes, bool, bool, object]:
        # The kernel counts shared cards only once the reader has noted the first.
        allow_shared = self.reader.counts["shared"] > 0
        return self.rules, allow_shared, self.options.breakdown, self.totals.obj

    def _feed_kernel(self, block: memoryview) -> None:
        width = self.options.players + 1
        if self.each and len(self.rows) < len(block):
            self.rows = _integers(len(block))  # a round has more bytes than its row has numbers
        while block:
            before = self.totals[_ROUNDS]
            taken = kernel.native.scan_block(self.engine, self._scan(), block, self.rows)
            if self.each:
                rows = self.rows[: (self.totals[_ROUNDS] - before) * width].tolist()
                self.each(self.reader.file, rows)
            if taken == len(block):
                return
            self.heed()
            block = block[taken:]
            declined = re.match(rb"([^\r\n]*)\r?\n?", block)
            assert declined
            self._take(declined[1])
            block = block[declined.end() :]

    def _feed_plain(self, lines: list[bytes]) -> None:
        """The Python engine's short way with ten different cards between spaces."""
        card = {spelling.encode(): card for spelling, card in SPELLINGS.items()}
        game, outcomes = self.game.name, [0, 0, 0]
        for line in lines:
            try:
                a, b, c, d, e, f, g, h, i, j = line.split()
                first = card[a] + card[b] + card[c] + card[d] + card[e]
                second = card[f] + card[g] + card[h] + card[i] + card[j]
            except (ValueError, KeyError):
                first = second = 0
            # A repeated card carries, which leaves fewer bits.
            if (first + second).bit_count() == 10 and len(line) <= LINE_LIMIT:
                one, other = score_five(first, game), score_five(second, game)
                outcomes[0 if one > other else 1 if other > one else 2] += 1
            else:
                self._add_plain(outcomes)
                self._take(line)
        self._add_plain(outcomes)

    def _add_plain(self, outcomes: list[int]) -> None:
        self.totals[_LINES] += sum(outcomes)
        self.totals[_ROUNDS] += sum(outcomes)
        self.totals[_WINS] += outcomes[0]
        self.totals[_WINS + 1] += outcomes[1]
        outcomes[:] = 0, 0, 0

    def _take(self, line: bytes) -> None:
        totals = self.totals
        totals[_LINES] += 1
        deal = self.reader.read(line, totals[_LINES], not (self.below_a_round or totals[_ROUNDS]))
        if deal is None:
            return
        scores = self.reader.scores(deal)
        winners = winners_among(scores)
        totals[_ROUNDS] += 1
        totals[_WINS + winners[0]] += len(winners) == 1
        for player, score in enumerate(scores):
            totals[_PLACES + player * len(Category) + score[0]] += 1
        if self.each:
            self.each(self.reader.file, [totals[_LINES], *(score.rating for score in scores)])

    def tally(self) -> Tally:
        totals, counts, players = self.totals, self.reader.counts, self.options.players
        places = [self.game.order.index(category) for category in Category]
        return Tally(
            game=self.game.name,
            rounds=totals[_ROUNDS],
            wins=tuple(totals[_WINS : _WINS + players]),
            skipped=counts["skipped"],
            bad=counts["bad"],
            shared=counts["shared"] + totals[_SHARED],
            lines=totals[_LINES],
            notes=tuple(self.reader.notes),
            breakdown=tuple(
                tuple(totals[_PLACES + player * len(Category) + place] for place in places)
                for player in range(players * self.options.breakdown)
            ),
            engine=self.engine,
            threads=1,
            seconds=0.0,
        )


def _integers(count: int) -> memoryview:
    return memoryview(bytearray(8 * count)).cast("q")
