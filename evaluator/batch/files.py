"""The main job, from end to end: tally() and rounds()."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING

from evaluator.batch.archives import is_archive
from evaluator.batch.blocks import BLOCK_SIZE, Source, name_of, path_of, read_blocks
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.results import Columns, Round, Tally
from evaluator.batch.scorer import Scorer
from evaluator.batch.shards import tally_in_shards
from evaluator.cards import DECK, NAMES
from evaluator.errors import InputError
from evaluator.parallel import Progress, counting, no_progress, thread_count
from evaluator.score import scores_of
from evaluator.scoring import winners_among

if TYPE_CHECKING:
    from concurrent.futures import Executor


def tally(
    source: Source,
    *,
    game: str = "five-card",
    players: int = 2,
    strict: bool = False,
    skip_bad: bool = False,
    encoding: str | None = None,
    engine: str = "auto",
    threads: int | None = None,
    executor: "Executor | None" = None,
    breakdown: bool = False,
    columns: Sequence[str] | None = None,
) -> Tally:
    """Count each player's wins in a path or an open file."""
    options = Options(game, players, strict, skip_bad, encoding, engine, bool(breakdown), columns)
    return tally_source(source, options.checked(), threads, executor)


def rounds(
    source: Source,
    *,
    game: str = "five-card",
    players: int = 2,
    strict: bool = False,
    skip_bad: bool = False,
    encoding: str | None = None,
    columns: Sequence[str] | None = None,
) -> Iterator[Round]:
    """The rounds of a path or an open file, read and scored as they are asked for."""
    options = Options(
        game, players, strict, skip_bad, encoding, columns=columns, each=True
    ).checked()
    batches = scan(source, Reader(options, name_of(source)), Scorer(options), lambda size: None)
    return (found for columns in batches for found in _rounds_in(columns, name_of(source)))


def scan(
    source: Source,
    reader: Reader,
    scorer: Scorer,
    advance: Callable[[int], None],
    overlap: bool = False,
) -> Iterator[Columns]:
    """The pipeline: blocks -> reader -> scorer. `advance` is told the size of each block."""
    for block in read_blocks(source, reader.options.encoding, overlap):
        for batch in reader.read(block):
            yield scorer.add(batch)
        advance(len(block))
    if not scorer.rounds:
        raise reader.no_rounds()


def tally_source(
    source: Source,
    options: Options,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress = no_progress,
    each: Callable[[str | None, Columns], None] = lambda file, columns: None,
) -> Tally:
    """In shards where the source is a large plain file, and otherwise as a stream."""
    began, name, path = perf_counter(), name_of(source), path_of(source)
    threads = thread_count(threads)
    if options.engine == "python":
        threads = 1  # it holds the GIL
    size = None
    if path is not None and not (is_archive(path) or options.encoding):
        size = os.stat(path).st_size if os.path.isfile(path) else None
    if executor is not None and size is None:
        if path is not None:
            os.stat(path)  # a missing file is the likelier fault
        raise InputError("workers need the path of an uncompressed UTF-8 file", None, name)

    if path and size and not options.each and (size > BLOCK_SIZE or executor is not None):
        total = tally_in_shards(path, options, threads, executor, progress)
    else:
        reader, scorer = Reader(options, name), Scorer(options)
        for columns in scan(source, reader, scorer, counting(progress, size), threads > 1):
            each(name, columns)
        total = scorer.tally(reader)
    return replace(total, seconds=perf_counter() - began)


def _rounds_in(columns: Columns, file: str | None) -> Iterator[Round]:
    game, names, score = columns.game, [NAMES[card] for card in DECK], scores_of(columns.game.name)
    held = columns.rounds.hands_and_board(game, len(columns.ratings))
    for row, line in enumerate(columns.rounds.lines):
        *hands, board = (tuple(names[column[row]] for column in cards) for cards in held)
        scores = tuple(score[ratings[row]] for ratings in columns.ratings)
        yield Round(
            game.name, file, line, tuple(winners_among(scores)), scores, tuple(hands), board
        )
