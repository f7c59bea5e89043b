"""The main job, from end to end: tally(), rounds() and table() are views of one scan."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING

from evaluator.batch.archives import is_archive
from evaluator.batch.blocks import BLOCK_SIZE, Source, name_of, path_of, read_blocks
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.results import Columns, Round, Tally
from evaluator.batch.scorer import Scorer
from evaluator.batch.shards import table_in_shards, tally_in_shards
from evaluator.batch.views import GrowingTable, rounds_in, table_of
from evaluator.errors import InputError
from evaluator.parallel import Progress, counting, no_progress, thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from evaluator.batch.views import Table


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
    return (found for batch in Scan(source, options) for found in rounds_in(batch))


def table(
    source: Source,
    *,
    game: str = "five-card",
    players: int = 2,
    strict: bool = False,
    skip_bad: bool = False,
    encoding: str | None = None,
    columns: Sequence[str] | None = None,
    cards: bool = False,
    engine: str = "auto",
    threads: int | None = None,
) -> "Table":
    """A NumPy array for each column, with a row for each round."""
    options = Options(
        game, players, strict, skip_bad, encoding, engine, False, columns, True
    ).checked()
    threads, path = _threads(threads, options), path_of(source)
    if path and (_plain_size(path, options) or 0) > BLOCK_SIZE:
        return table_in_shards(path, options, threads, cards)
    found = GrowingTable()
    for batch in Scan(source, options, overlap=threads > 1):
        found.extend(table_of(batch, cards))
    return found.finished()


class Scan:
    """The pipeline: blocks -> reader -> scorer. Each batch is valid until the next is asked for."""

    def __init__(
        self,
        source: Source,
        options: Options,
        progress: Progress = no_progress,
        overlap: bool = False,
    ) -> None:
        self.source, self.options, self.progress, self.overlap = source, options, progress, overlap
        self.reader, self.scorer = (
            Reader(options, name_of(source)),
            Scorer(options, name_of(source)),
        )

    def __iter__(self) -> Iterator[Columns]:
        advance = counting(self.progress, _plain_size(path_of(self.source), self.options))
        for block in read_blocks(self.source, self.options.encoding, self.overlap):
            for batch in self.reader.read(block):
                yield self.scorer.add(batch)
            advance(len(block))
        if not self.scorer.rounds:
            raise self.reader.no_rounds()

    def tally(self) -> Tally:
        return self.scorer.tally(self.reader)


def tally_source(
    source: Source,
    options: Options,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress = no_progress,
) -> Tally:
    """In shards where the source is a large plain file, and otherwise as a stream."""
    began, path, threads = perf_counter(), path_of(source), _threads(threads, options)
    size = _plain_size(path, options)
    if executor is not None and size is None:
        if path is not None:
            os.stat(path)  # a missing file is the likelier fault
        raise InputError(
            "workers need the path of an uncompressed UTF-8 file", None, name_of(source)
        )
    if path and size and (size > BLOCK_SIZE or executor is not None):
        total = tally_in_shards(path, options, threads, executor, progress)
    else:
        scan = Scan(source, options, progress, overlap=threads > 1)
        for _ in scan:
            pass
        total = scan.tally()
    return replace(total, seconds=perf_counter() - began)


def _threads(asked: int | None, options: Options) -> int:
    threads = thread_count(asked)
    return 1 if options.engine == "python" else threads  # it holds the GIL


def _plain_size(path: str | None, options: Options) -> int | None:
    """The size of a file whose bytes are its text."""
    if path is None or is_archive(path) or options.encoding or not os.path.isfile(path):
        return None
    return os.path.getsize(path)
