"""Tallies a source: in shards where it is a large plain file, and otherwise as a stream."""

import os
from time import perf_counter
from typing import TYPE_CHECKING

from evaluator import kernel
from evaluator.batch.options import Options
from evaluator.batch.reader import no_rounds
from evaluator.batch.scorer import Each, Scorer
from evaluator.batch.streams import BLOCK_SIZE, Source, name_of, path_of, read_blocks, unpacker_of
from evaluator.batch.tallies import Tally
from evaluator.errors import InputError
from evaluator.parallel import Progress, no_progress, thread_count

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
) -> Tally:
    """Count each player's wins in a path or an open file."""
    options = Options(game, players, strict, skip_bad, encoding, engine, bool(breakdown))
    return tally_source(source, options, threads, executor)


def tally_source(
    source: Source,
    options: Options,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress = no_progress,
    each: Each | None = None,
) -> Tally:
    began, name, path = perf_counter(), name_of(source), path_of(source)
    options, threads = options.checked(), thread_count(threads)
    if kernel.pick_engine(options.engine) == "python":
        threads = 1  # it holds the GIL
    size = None
    if path is not None and not (unpacker_of(path) or options.encoding):
        size = os.stat(path).st_size if os.path.isfile(path) else None
    if executor is not None and size is None:
        if path is not None:
            os.stat(path)  # a missing file is the likelier fault
        raise InputError("workers need the path of an uncompressed UTF-8 file", None, name)

    if path and size and not each and (size > BLOCK_SIZE or executor is not None):
        from evaluator.batch.shards import tally_in_shards

        total = tally_in_shards(path, options, threads, executor, progress)
    else:
        scorer, done = Scorer(options, name, each=each), 0
        for block in read_blocks(source, options.encoding):
            scorer.feed(block)
            done += len(block)
            progress(done, size)
        total = scorer.tally()
    if not total.rounds:
        raise no_rounds(name, total.lines, total.notes)
    return total._replace(seconds=perf_counter() - began)
