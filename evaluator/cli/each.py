"""`tally --each`: a line for every round. Each score is put into words only once."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache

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

    def write(file: str | None, rounds: Iterable[Sequence[int]]) -> None:
        nonlocal header
        start = opening(file or "" if several_files or format != "text" else "")
        lines = []
        for line, *ratings in rounds:
            winners = winners_text(*map(max(ratings).__eq__, ratings))
            scores = between.join(map(score_text, ratings))
            if format == "json":
                scores += f'], "names": [{", ".join(map(name_text, ratings))}'
            lines.append(f"{start}{line}{winners}{scores}{end}")
        if lines:
            sys.stdout.write(header + "".join(lines))
            sys.stdout.flush()
            header = ""

    return write
