"""`tally --each`: prints a line for every round."""

import json
import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from evaluator.batch.counts import total_of
from evaluator.batch.options import Options
from evaluator.batch.scan import SourceScan
from evaluator.batch.scorer import ScoredBatch
from evaluator.cli.cells import Cell, TextTable, enclosed, fixed, joined, listed, numbers, separated
from evaluator.cli.inputs import print_notes, reading_options, reading_progress, sources_of
from evaluator.cli.writer import csv_cell
from evaluator.errors import printable
from evaluator.rules.cards import DECK, NAMES
from evaluator.rules.explain import verdict
from evaluator.rules.games import GAMES, category_name
from evaluator.rules.pots import payouts, winners_finder
from evaluator.rules.scores import Score, scores_by_rating

Cells = list[Cell]

_KEYS_OF_A_CONTEST = "winner", "winners", "shares", "p1_share"


def run(
    files: Sequence[str] = (),
    *,
    quiet: bool = False,
    wide: bool = False,
    threads: int | None = None,  # accepted, but the rounds are printed in order from one thread
    format: str | None = None,
    **reading: Any,
) -> None:
    options = reading_options(reading, each=True)
    sources = sources_of(files)
    if quiet:
        format = "winner"
    elif format is None:
        format = "csv" if wide else "text"
    printer = _RoundPrinter(options, format, wide, names_files=len(sources) > 1)

    parts = []
    with reading_progress(reading, with_bar=not sys.stdout.isatty()) as progress:
        for source in sources:
            scan = SourceScan(source, options, progress)
            for batch in scan:
                printer.print(batch)
            parts.append(scan.counts())
    print_notes(total_of(parts))


class _RoundPrinter:
    """Prints batches as "text", "csv" or "json", or as only the "winner" of each round.

    The names of games, cards and hands hold nothing that needs escaping. File names may.
    """

    def __init__(self, options: Options, format: str, wide: bool, names_files: bool) -> None:
        self.engine = options.engine
        self.format = format
        self.wide = wide
        self.names_files = names_files
        self.needs_header = format == "csv"
        self.game = GAMES[options.game]
        self.has_opponents = options.players > 1  # or else there is no winner, and no pot to share
        self.payouts = payouts(self.game, options.players)
        self.winners_of = winners_finder(self.game, options.players)

        highs = scores_by_rating(self.game.name)
        lows = scores_by_rating(self.game.halves[1]) if self.game.halves else {}
        self.names = TextTable(lambda rating: highs[rating])
        self.low_names = TextTable(lambda rating: lows.get(rating, "no low"))
        self.scores = TextTable(lambda rating: self._score_text(highs[rating]))
        self.low_scores = TextTable(lambda rating: self._score_text(lows.get(rating)))
        # A low score may start with a minus sign, which a spreadsheet takes for a formula.
        self.first_scores = TextTable(lambda rating: csv_cell(self._score_text(highs[rating])))
        self.first_low_scores = TextTable(
            lambda rating: csv_cell(self._score_text(lows.get(rating)))
        )
        self.categories = TextTable(lambda rating: category_name(highs[rating].category))
        self.ratings = TextTable(str)
        self.shares = TextTable(lambda outcome: self.payouts[outcome].share)
        self.cards = TextTable(lambda card_id: NAMES[DECK[card_id]])
        self.winners_of_two = TextTable(self._winners_of_two)
        self.winners_of_many = lru_cache(4096)(self._winners_of_many)

    def print(self, batch: ScoredBatch) -> None:
        if not batch.rounds.n_rounds:
            return
        if self.needs_header:
            print(",".join(self._fields(batch)))
            self.needs_header = False
        cells = [*self._line(batch), fixed("\n")]
        sys.stdout.write(joined(batch.rounds.n_rounds, cells, self.engine))
        sys.stdout.flush()

    def _line(self, batch: ScoredBatch) -> Cells:
        if self.format == "winner":
            if self.has_opponents:
                return [self._winners(batch)]
            return [self.categories.cell(batch.ratings[0])]
        if self.format == "text":
            return self._sentence(batch)
        fields = self._fields(batch)
        if self.format == "csv":
            return separated(",", fields.values())
        members = ([fixed(f'"{key}": '), *cells] for key, cells in fields.items())
        return enclosed("{", separated(", ", members), "}")

    def _sentence(self, batch: ScoredBatch) -> Cells:
        location = [numbers(batch.rounds.line_numbers)]
        if self.names_files:
            location.insert(0, fixed(f"{printable(batch.file or '')}:"))
        hands = []
        for player, ratings in enumerate(batch.ratings):
            hand = [self.names.cell(ratings)]
            if batch.lows:
                hand += [fixed("; "), self.low_names.cell(batch.lows[player])]
            if batch.lows and self.has_opponents:
                hand += [fixed("; share "), self.shares.cell(batch.outcomes[player])]
            hands.append(hand)
        verdicts = [[self._winners(batch)]] if self.has_opponents else []
        return separated(": ", [location, *verdicts, separated(" | ", hands)])

    def _fields(self, batch: ScoredBatch) -> dict[str, Cells]:
        escape = json.dumps if self.format == "json" else csv_cell
        fields = {
            "file": [fixed(escape(batch.file or ""))],
            "line": [numbers(batch.rounds.line_numbers)],
        }
        fields |= self._wide_fields(batch) if self.wide else self._list_fields(batch)
        if self.has_opponents:
            return fields
        return {key: cells for key, cells in fields.items() if key not in _KEYS_OF_A_CONTEST}

    def _list_fields(self, batch: ScoredBatch) -> dict[str, Cells]:
        """Fields that each hold a list, with an item for every player."""
        fields = {
            "winners": [self._winners(batch)],
            "scores": self._score_list(self.first_scores, self.scores, batch.ratings),
            "names": self._list(self.names, batch.ratings, quote='"'),
            "game": self._string([fixed(self.game.name)]),
        }
        if batch.lows:
            fields["lows"] = self._score_list(self.first_low_scores, self.low_scores, batch.lows)
            fields["shares"] = self._list(self.shares, batch.outcomes)
        return fields

    def _wide_fields(self, batch: ScoredBatch) -> dict[str, Cells]:
        """Fields that each hold one value."""
        *hands, board = batch.rounds.hands_and_board(self.game, len(batch.ratings))
        fields = {"winner": [self._winners(batch)]}
        for player, ratings in enumerate(batch.ratings):
            prefix = f"p{player + 1}"
            fields[f"{prefix}_share"] = [self.shares.cell(batch.outcomes[player])]
            fields[f"{prefix}_category"] = self._string([self.categories.cell(ratings)])
            fields[f"{prefix}_rating"] = [self.ratings.cell(ratings)]
            if batch.lows:
                fields[f"{prefix}_low_rating"] = [self.ratings.cell(batch.lows[player])]
            fields[f"{prefix}_cards"] = self._card_names(hands[player])
        if board:
            fields["board"] = self._card_names(board)
        return fields

    def _list(self, table: TextTable, columns: list[memoryview], quote: str = "") -> Cells:
        """JSON quotes each item of a list, and CSV quotes the whole field."""
        items = [[table.cell(column)] for column in columns]
        if self.format == "json":
            return enclosed(f"[{quote}", separated(f"{quote}, {quote}", items), f"{quote}]")
        return enclosed(quote, separated(" | ", items), quote)

    def _score_list(self, first: TextTable, others: TextTable, columns: list[memoryview]) -> Cells:
        if self.format == "json":
            return self._list(others, columns)
        return separated(" | ", [[first.cell(columns[0])], self._list(others, columns[1:])])

    def _card_names(self, id_columns: list[memoryview]) -> Cells:
        return self._string(separated(" ", ([self.cards.cell(ids)] for ids in id_columns)))

    def _string(self, cells: Cells) -> Cells:
        return enclosed('"', cells, '"') if self.format == "json" else cells

    def _score_text(self, score: Score | None) -> str:
        if self.format == "json":
            return json.dumps(score)
        return " ".join(map(str, score)) if score else "none"

    def _winners(self, batch: ScoredBatch) -> Cell:
        if len(batch.outcomes) == 2:  # the first player's outcome tells all
            return self.winners_of_two.cell(batch.outcomes[0])
        return listed(map(self.winners_of_many, zip(*batch.outcomes, strict=True)))

    def _winners_of_two(self, first_outcome: int) -> str:
        share = self.payouts[first_outcome].share
        if share == 1:
            return self._winners_text([0])
        if share == 0:
            return self._winners_text([1])
        return self._winners_text([0, 1])

    def _winners_of_many(self, outcomes: tuple[int, ...]) -> bytes:
        return self._winners_text(self.winners_of(outcomes)).encode()

    def _winners_text(self, winners: Sequence[int]) -> str:
        if self.format == "text":
            return verdict(winners, self.game)
        from_one = [winner + 1 for winner in winners]
        if self.format == "winner":
            return str(from_one[0]) if len(winners) == 1 else "tie"
        if self.wide:
            return str(from_one[0]) if len(winners) == 1 else "0"
        return json.dumps(from_one) if self.format == "json" else csv_cell(from_one)
