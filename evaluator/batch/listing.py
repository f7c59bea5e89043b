"""A file's rounds, one by one."""

from collections.abc import Iterator

from evaluator.batch.options import Options
from evaluator.batch.reader import Reader, no_rounds
from evaluator.batch.streams import Source, name_of, read_blocks
from evaluator.cards import NAMES
from evaluator.records import Record
from evaluator.scores import Score
from evaluator.scoring import winners_among


class Round(Record):
    """One line of a file, scored. Players count from 0 and lines from 1."""

    game: str
    file: str | None
    line: int
    winners: tuple[int, ...]
    scores: tuple[Score, ...]
    hands: tuple[tuple[str, ...], ...]
    board: tuple[str, ...]


def rounds(
    source: Source,
    *,
    game: str = "five-card",
    players: int = 2,
    strict: bool = False,
    skip_bad: bool = False,
    encoding: str | None = None,
) -> Iterator[Round]:
    """The rounds of a path or an open file, read and scored as they are asked for."""
    return _rounds(source, Options(game, players, strict, skip_bad, encoding).checked())


def _rounds(source: Source, options: Options) -> Iterator[Round]:
    reader, number, none_yet = Reader(options, name_of(source)), 0, True
    for block in read_blocks(source, options.encoding):
        for line in bytes(block).splitlines():
            number += 1
            if deal := reader.read(line, number, none_yet):
                none_yet = False
                scores = reader.scores(deal)
                *hands, board = (tuple(NAMES[c] for c in cards) for cards in [*deal[0], deal[1]])
                yield Round(
                    game=options.game,
                    file=reader.file,
                    line=number,
                    winners=tuple(winners_among(scores)),
                    scores=scores,
                    hands=tuple(hands),
                    board=board,
                )
    if none_yet:
        raise no_rounds(reader.file, number, reader.notes)
