"""`tally --each`: a line for every round. Each score is put into words only once."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import compress
from operator import eq

from evaluator.batch.options import Options
from evaluator.batch.results import Columns
from evaluator.cli.output import csv_cell
from evaluator.errors import printable
from evaluator.score import Score

Field = tuple[int, Callable[[Score], str], str]  # a player, their score as text, and what follows

_LINES_AT_ONCE = 256  # more would outgrow the memory that the allocator keeps at hand


def verdict(winners: Sequence[int]) -> str:
    """Who won, in words, for winners counted from 1."""
    if len(winners) == 1:
        return f"Player {winners[0]} wins"
    return f"Players {', '.join(map(str, winners[:-1]))} and {winners[-1]} tie"


def _score_fields(format: str, options: Options) -> list[Field]:
    """What follows the winners on a line. Names and games hold nothing that needs escaping."""
    players, game = range(options.players), options.game

    def for_each(text: Callable[[Score], str], between: str, end: str) -> list[Field]:
        return [(p, text, end if p == players[-1] else between) for p in players]

    if format == "json":
        names = for_each(str, '", "', f'"], "game": "{game}"}}\n')
        return for_each(lambda score: str(list(score)), ", ", '], "names": ["') + names
    if format == "csv":
        names = for_each(str, " | ", f'",{game}\n')
        return for_each(lambda score: " ".join(map(str, score)), " | ", ',"') + names
    return for_each(str, " | ", "\n")


def lister(
    options: Options, format: str, several_files: bool
) -> Callable[[str | None, Columns], None]:
    players = range(1, options.players + 1)
    header = "file,line,winners,scores,names,game\n" if format == "csv" else ""

    def opening(file: str) -> str:
        if format == "text":
            return f"{printable(file)}:" * several_files
        as_json = f'{{"file": {json.dumps(file)}, "line": '
        return f"{csv_cell(file)}," if format == "csv" else as_json

    @lru_cache(4096)
    def winners_text(*is_best: bool) -> str:
        winners = list(compress(players, is_best))
        if format == "text":
            return f": {verdict(winners)}: "
        as_json = f', "winners": {winners}, "scores": ['
        return f",{csv_cell(winners)}," if format == "csv" else as_json

    def winners_column(ratings: list[list[int]]) -> Iterable[str]:
        if len(ratings) > 2:
            best = list(map(max, *ratings))
            return map(winners_text, *(map(eq, column, best) for column in ratings))
        first, second, tie = map(winners_text, (True, False, True), (False, True, True))
        return [first if a > b else second if b > a else tie for a, b in zip(*ratings, strict=True)]

    score_of = cache(partial(Score.from_rating, game=options.game))

    @cache
    def by_rating(text: Callable[[Score], str], after: str) -> Callable[[int], str]:
        return cache(lambda rating: text(score_of(rating)) + after)

    fields = [(p, by_rating(text, after)) for p, text, after in _score_fields(format, options)]
    width = 3 + len(fields)

    def write(file: str | None, columns: Columns) -> None:
        """Works column by column, which keeps the loops inside Python's built-ins."""
        nonlocal header
        for first in range(0, columns.rounds.size, _LINES_AT_ONCE):
            some = slice(first, first + _LINES_AT_ONCE)
            lines, ratings = (
                columns.rounds.lines[some],
                [column[some].tolist() for column in columns.ratings],
            )
            parts = [opening(file or "")] * (width * len(lines))
            parts[1::width] = map(repr, lines)
            parts[2::width] = winners_column(ratings)
            for place, (player, text) in enumerate(fields, 3):
                parts[place::width] = map(text, ratings[player])
            sys.stdout.write(header + "".join(parts))
            header = ""
        sys.stdout.flush()

    return write
