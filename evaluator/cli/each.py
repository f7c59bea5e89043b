"""`tally --each`: prints a line for every round. Each format is a class of printer.

The names of games, cards and hands hold nothing that needs escaping. File names may.
"""

import json
import sys
from abc import ABC, abstractmethod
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
from evaluator.rules.games import category_name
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
    default_format = "csv" if wide else "text"
    printer_class = Printer if quiet else _PRINTERS[format or default_format]
    printer = printer_class(options, wide, names_files=len(sources) > 1)

    parts = []
    with reading_progress(reading, with_bar=not sys.stdout.isatty()) as progress:
        for source in sources:
            scan = SourceScan(source, options, progress)
            for batch in scan:
                if batch.rounds.n_rounds:
                    printer.print(batch)
            parts.append(scan.counts())
    print_notes(total_of(parts))


class Printer:
    """Prints only the winner, or the category of a lone hand. The other formats extend this."""

    def __init__(self, options: Options, wide: bool, names_files: bool) -> None:
        self.engine = options.engine
        self.wide = wide
        self.names_files = names_files
        self.game = options.rules
        self.has_opponents = options.players > 1  # or else there is no winner, and no pot to share
        self.payouts = payouts(self.game, options.players)
        self.winners_of = winners_finder(self.game, options.players)
        self.highs = scores_by_rating(self.game.name)
        self.lows = scores_by_rating(self.game.halves[1]) if self.game.halves else {}

        self.names = TextTable(self.highs.get)
        self.categories = TextTable(lambda rating: category_name(self.highs[rating].category))
        self.low_names = TextTable(lambda rating: self.lows.get(rating, "no low"))
        self.shares = TextTable(lambda outcome: self.payouts[outcome].share)
        self.winners_of_two = TextTable(self._winners_of_two)
        self.winners_of_many = lru_cache(4096)(self._winners_of_many)

    def print(self, batch: ScoredBatch) -> None:
        cells = [*self.line(batch), fixed("\n")]
        sys.stdout.write(joined(batch.rounds.n_rounds, cells, self.engine))
        sys.stdout.flush()

    def line(self, batch: ScoredBatch) -> Cells:
        if self.has_opponents:
            return [self.winners(batch)]
        return [self.categories.cell(batch.ratings[0])]

    def spell_winners(self, winners: Sequence[int]) -> str:
        return str(winners[0] + 1) if len(winners) == 1 else "tie"

    def winners(self, batch: ScoredBatch) -> Cell:
        if len(batch.outcomes) == 2:  # the first player's outcome tells all
            return self.winners_of_two.cell(batch.outcomes[0])
        return listed(map(self.winners_of_many, zip(*batch.outcomes, strict=True)))

    def _winners_of_two(self, first_outcome: int) -> str:
        winners_by_share: dict[float, list[int]] = {1: [0], 0: [1]}
        return self.spell_winners(winners_by_share.get(self.payouts[first_outcome].share, [0, 1]))

    def _winners_of_many(self, outcomes: tuple[int, ...]) -> bytes:
        return self.spell_winners(self.winners_of(outcomes)).encode()


class TextPrinter(Printer):
    def spell_winners(self, winners: Sequence[int]) -> str:
        return verdict(winners, self.game)

    def line(self, batch: ScoredBatch) -> Cells:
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
        verdicts = [[self.winners(batch)]] if self.has_opponents else []
        return separated(": ", [location, *verdicts, separated(" | ", hands)])


class FieldPrinter(Printer, ABC):
    """A round as named fields. A subclass spells their values, and makes a line of them."""

    quote = ""  # around a string that needs no escaping

    def __init__(self, options: Options, wide: bool, names_files: bool) -> None:
        super().__init__(options, wide, names_files)
        self.scores = TextTable(lambda rating: self.spell_score(self.highs[rating]))
        self.low_scores = TextTable(lambda rating: self.spell_score(self.lows.get(rating)))
        self.ratings = TextTable(str)
        self.cards = TextTable(lambda card_id: NAMES[DECK[card_id]])

    @abstractmethod
    def spell(self, value: object) -> str: ...

    @abstractmethod
    def spell_score(self, score: Score | None) -> str: ...

    @abstractmethod
    def list_of(self, table: TextTable, columns: list[memoryview]) -> Cells: ...

    @abstractmethod
    def list_of_strings(self, table: TextTable, columns: list[memoryview]) -> Cells: ...

    def spell_winners(self, winners: Sequence[int]) -> str:
        from_one = [winner + 1 for winner in winners]
        if self.wide:
            return str(from_one[0]) if len(winners) == 1 else "0"
        return self.spell(from_one)

    def fields(self, batch: ScoredBatch) -> dict[str, Cells]:
        fields = {
            "file": [fixed(self.spell(batch.file or ""))],
            "line": [numbers(batch.rounds.line_numbers)],
        }
        fields |= self._wide_fields(batch) if self.wide else self._list_fields(batch)
        if self.has_opponents:
            return fields
        return {key: cells for key, cells in fields.items() if key not in _KEYS_OF_A_CONTEST}

    def _list_fields(self, batch: ScoredBatch) -> dict[str, Cells]:
        """Fields that each hold a list, with an item for every player."""
        fields = {
            "winners": [self.winners(batch)],
            "scores": self.list_of(self.scores, batch.ratings),
            "names": self.list_of_strings(self.names, batch.ratings),
            "game": self._string([fixed(self.game.name)]),
        }
        if batch.lows:
            fields["lows"] = self.list_of(self.low_scores, batch.lows)
            fields["shares"] = self.list_of(self.shares, batch.outcomes)
        return fields

    def _wide_fields(self, batch: ScoredBatch) -> dict[str, Cells]:
        """Fields that each hold one value."""
        *hands, board = batch.rounds.hands_and_board(self.game, len(batch.ratings))
        fields = {"winner": [self.winners(batch)]}
        for player, ratings in enumerate(batch.ratings):
            prefix = f"p{player + 1}"
            fields[f"{prefix}_share"] = [self.shares.cell(batch.outcomes[player])]
            fields[f"{prefix}_category"] = self._string([self.categories.cell(ratings)])
            fields[f"{prefix}_rating"] = [self.ratings.cell(ratings)]
            if batch.lows:
                fields[f"{prefix}_low_rating"] = [self.ratings.cell(batch.lows[player])]
            fields[f"{prefix}_cards"] = self._string(self.cards.cells(hands[player], " "))
        if board:
            fields["board"] = self._string(self.cards.cells(board, " "))
        return fields

    def _string(self, cells: Cells) -> Cells:
        return enclosed(self.quote, cells, self.quote) if self.quote else cells


class JsonPrinter(FieldPrinter):
    quote = '"'

    def spell(self, value: object) -> str:
        return json.dumps(value)

    def spell_score(self, score: Score | None) -> str:
        return json.dumps(score)

    def line(self, batch: ScoredBatch) -> Cells:
        members = ([fixed(f'"{key}": '), *cells] for key, cells in self.fields(batch).items())
        return enclosed("{", separated(", ", members), "}")

    def list_of(self, table: TextTable, columns: list[memoryview]) -> Cells:
        return enclosed("[", table.cells(columns, ", "), "]")

    def list_of_strings(self, table: TextTable, columns: list[memoryview]) -> Cells:
        return enclosed('["', table.cells(columns, '", "'), '"]')


class CsvPrinter(FieldPrinter):
    needs_header = True

    def print(self, batch: ScoredBatch) -> None:
        if self.needs_header:
            print(",".join(self.fields(batch)))
            self.needs_header = False
        super().print(batch)

    def line(self, batch: ScoredBatch) -> Cells:
        return separated(",", self.fields(batch).values())

    def spell(self, value: object) -> str:
        return csv_cell(value)

    def spell_score(self, score: Score | None) -> str:
        return " ".join(map(str, score)) if score else "none"

    def list_of(self, table: TextTable, columns: list[memoryview]) -> Cells:
        _, *others = table.cells(columns, " | ")
        return [_guarded(table).cell(columns[0]), *others]

    def list_of_strings(self, table: TextTable, columns: list[memoryview]) -> Cells:
        return enclosed('"', table.cells(columns, " | "), '"')


@lru_cache(8)
def _guarded(table: TextTable) -> TextTable:
    """A low score may start with a minus sign, which a spreadsheet takes for a formula."""
    return TextTable(lambda value: csv_cell(table.spell(value)))


_PRINTERS: dict[str, type[Printer]] = {"text": TextPrinter, "csv": CsvPrinter, "json": JsonPrinter}
