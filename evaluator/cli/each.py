"""`tally --each`: a line for every round. Each score is put into words only once."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, repeat
from operator import eq

from evaluator.batch.scorer import Each
from evaluator.batch.tallies import Options
from evaluator.cli.output import csv_cell
from evaluator.errors import printable
from evaluator.scores import Score


def verdict(winners: Sequence[int]) -> str:
    """Who won, in words, for winners counted from 1."""
    if len(winners) == 1:
        return f"Player {winners[0]} wins"
    return f"Players {', '.join(map(str, winners[:-1]))} and {winners[-1]} tie"


# For each format: how a line starts, the winners, a score, what parts two scores, and the end.
_Style = tuple[
    Callable[[str], str], Callable[[list[int]], str], Callable[[Score], str], str, str
]
_STYLES: dict[str, _Style] = {
    "text": (
        lambda file: file and printable(file) + ":",
        lambda winners: f": {verdict(winners)}: ",
        str,
        " | ",
        "\n",
    ),
    "csv": (
        lambda file: csv_cell(file) + ",",
        lambda winners: f",{csv_cell(winners)},",
        lambda score: f"{csv_cell(score)},{csv_cell(str(score))}",
        ",",
        "\n",
    ),
    "json": (
        lambda file: f'{{"file": {json.dumps(file)}, "line": ',
        lambda winners: f', "winners": {winners}, "scores": [',
        json.dumps,
        ", ",
        "]}\n",
    ),
}


def lister(options: Options, format: str, several_files: bool) -> Each:
    opening, of_winners, of_score, between, end = _STYLES[format]
    players = range(1, options.players + 1)
    columns = ",".join(f"score_{player},name_{player}" for player in players)
    header = f"file,line,winners,{columns}\n" if format == "csv" else ""

    @cache
    def score_text(rating: int) -> str:
        return of_score(Score.from_rating(rating, game=options.game))

    @cache
    def name_text(rating: int) -> str:
        return json.dumps(str(Score.from_rating(rating, game=options.game)))

    @lru_cache(4096)
    def winners_text(*is_best: bool) -> str:
        return of_winners([player for player in players if is_best[player - 1]])

    fields = [(score_text, end)]
    if format == "json":
        fields = [(score_text, '], "names": ['), (name_text, end)]

    def write(file: str | None, rows: list[int]) -> None:
        nonlocal header
        # Column by column, which keeps the loops inside Python's built-ins.
        lines, *ratings = (rows[first :: len(players) + 1] for first in range(len(players) + 1))
        best = list(map(max, *ratings))
        parts: list[Iterable[str]] = [
            repeat(opening(file or "" if several_files or format != "text" else "")),
            map(str, lines),
            map(winners_text, *(map(eq, column, best) for column in ratings)),
        ]
        for text, after in fields:
            for column in ratings:
                parts += map(text, column), repeat(after if column is ratings[-1] else between)
        if lines:
            sys.stdout.write(header + "".join(chain.from_iterable(zip(*parts, strict=False))))
            sys.stdout.flush()
            header = ""

    return write
