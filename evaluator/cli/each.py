"""`tally --each`: a line for every round, written from the scorer's columns."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from evaluator.batch.blocks import Source
from evaluator.batch.files import Scan
from evaluator.batch.options import Options
from evaluator.batch.results import Columns, Tally
from evaluator.batch.views import winners_by_outcomes
from evaluator.cli.cells import Cell, fixed, joined, listed, numbers, phrasebook
from evaluator.cli.output import csv_cell
from evaluator.errors import printable
from evaluator.parallel import Progress
from evaluator.rules.cards import DECK, NAMES
from evaluator.rules.explain import verdict
from evaluator.rules.games import GAMES, category_name
from evaluator.rules.pots import payouts
from evaluator.rules.scores import scores_by_rating

Cells = list[Cell]


def list_rounds(
    sources: Sequence[Source], options: Options, format: str, wide: bool, progress: Progress
) -> Iterator[Tally]:
    """Prints each source's rounds, and then gives its tally. A "key" is the bare winners."""
    lines, header = _Lines(options, format, wide, len(sources) > 1), format == "csv"
    for source in sources:
        scan = Scan(source, options, progress)
        for columns in scan:
            if not columns.rounds.size:
                continue
            if header:
                print(*lines.fields(columns), sep=",")
            header = False
            sys.stdout.write(joined(columns.rounds.size, lines.cells(columns), options.engine))
            sys.stdout.flush()
        yield scan.tally()


def _between(gap: str, groups: Iterable[Cells], before: str = "", after: str = "") -> Cells:
    cells = [cell for group in groups for cell in (fixed(gap), *group)][1:]
    return [fixed(before), *cells, fixed(after)] if before or after else cells


class _Lines:
    """Lays lines out. Names of games, cards and hands hold nothing that needs escaping."""

    def __init__(self, options: Options, format: str, wide: bool, several_files: bool) -> None:
        self.format, self.wide, self.several_files = format, wide, several_files
        game = self.game = GAMES[options.game]
        parts = self.parts = payouts(game, options.players)
        high, low = (
            scores_by_rating(game.name),
            scores_by_rating(game.halves[1]) if game.halves else {},
        )

        def ranks(score: Sequence[int] | None) -> str:
            if format == "json":
                return json.dumps(score)
            return " ".join(map(str, score)) if score else "none"

        self.name = phrasebook(high.__getitem__)
        self.low_name = phrasebook(lambda rating: low.get(rating, "no low"))
        self.score = phrasebook(lambda rating: ranks(high[rating]))
        self.low = phrasebook(lambda rating: ranks(low.get(rating)))
        self.category = phrasebook(lambda rating: category_name(high[rating].category))
        self.share = phrasebook(lambda outcome: parts[outcome].share)
        self.rating, self.card = phrasebook(str), phrasebook(lambda card: NAMES[DECK[card]])
        self.winners_of = winners_by_outcomes(game, options.players)
        self.winners_text = lru_cache(4096)(self._winners_text)
        self.winners_of_two = phrasebook(self._winners_of_two)

    def cells(self, columns: Columns) -> Cells:
        if self.format == "key":
            return [self._winners(columns), fixed("\n")]
        if self.format == "text":
            return self._in_words(columns)
        fields = self.fields(columns)
        if self.format == "csv":
            return _between(",", fields.values(), after="\n")
        return _between(", ", ([fixed(f'"{k}": '), *v] for k, v in fields.items()), "{", "}\n")

    def fields(self, columns: Columns) -> dict[str, Cells]:
        escaped = json.dumps if self.format == "json" else csv_cell
        place = {
            "file": [fixed(escaped(columns.file or ""))],
            "line": [numbers(columns.rounds.lines)],
        }
        return place | (self._wide(columns) if self.wide else self._packed(columns))

    def _in_words(self, columns: Columns) -> Cells:
        names = [[self.name(ratings)] for ratings in columns.ratings]
        for name, lows, outcomes in zip(names, columns.lows, columns.outcomes, strict=False):
            name += [fixed("; "), self.low_name(lows), fixed("; share "), self.share(outcomes)]
        file = fixed(f"{printable(columns.file or '')}:" * self.several_files)
        parts = (
            [file, numbers(columns.rounds.lines)],
            [self._winners(columns)],
            _between(" | ", names),
        )
        return _between(": ", parts, after="\n")

    def _packed(self, columns: Columns) -> dict[str, Cells]:
        def of_all(book: Callable[[Any], Cell], values: list[memoryview], quote: str = "") -> Cells:
            cells = ([book(column)] for column in values)
            if self.format == "json":
                return _between(f"{quote}, {quote}", cells, f"[{quote}", f"{quote}]")
            return _between(" | ", cells, quote, quote)

        fields = {
            "winners": [self._winners(columns)],
            "scores": of_all(self.score, columns.ratings),
            "names": of_all(self.name, columns.ratings, '"'),
            "game": self._text([fixed(self.game.name)]),
        }
        if columns.lows:
            fields["lows"] = of_all(self.low, columns.lows)
            fields["shares"] = of_all(self.share, columns.outcomes)
        return fields

    def _wide(self, columns: Columns) -> dict[str, Cells]:
        *hands, board = (
            self._text(_between(" ", ([self.card(ids)] for ids in cards)))
            for cards in columns.rounds.hands_and_board(self.game, len(columns.ratings))
        )
        fields = {"winner": [self._winners(columns)]}
        for p, ratings in enumerate(columns.ratings):
            fields[f"p{p + 1}_share"] = [self.share(columns.outcomes[p])]
            fields[f"p{p + 1}_category"] = self._text([self.category(ratings)])
            fields[f"p{p + 1}_rating"] = [self.rating(ratings)]
            if columns.lows:
                fields[f"p{p + 1}_low_rating"] = [self.rating(columns.lows[p])]
            fields[f"p{p + 1}_cards"] = hands[p]
        return fields | ({"board": board} if self.game.board else {})

    def _text(self, cells: Cells) -> Cells:
        return [fixed('"'), *cells, fixed('"')] if self.format == "json" else cells

    def _winners(self, columns: Columns) -> Cell:
        if len(columns.outcomes) == 2:
            return self.winners_of_two(columns.outcomes[0])
        return listed(map(self.winners_text, zip(*columns.outcomes, strict=True)))

    def _winners_of_two(self, outcome: int) -> str:
        share = self.parts[outcome].share
        return self._spelled([0] * (share > 0) + [1] * (share < 1))

    def _winners_text(self, outcomes: tuple[int, ...]) -> bytes:
        return self._spelled(self.winners_of(outcomes)).encode()

    def _spelled(self, winners: Sequence[int]) -> str:
        if self.format == "text":
            return verdict(winners, self.game)
        from_one = [winner + 1 for winner in winners]
        if self.format == "key" or self.wide:
            return str(from_one[0]) if len(winners) == 1 else "0" if self.wide else "tie"
        return str(from_one) if self.format == "json" else csv_cell(from_one)
