"""Splits a file at line starts, for threads or for other machines, and adds the parts up."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from evaluator.batch.blocks import line_start, whole_lines
from evaluator.batch.layout import Layout
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.results import Rounds, Tally
from evaluator.batch.scorer import Scorer
from evaluator.errors import InputError
from evaluator.parallel import Progress, on_executor, on_threads

if TYPE_CHECKING:
    from concurrent.futures import Executor

SMALLEST_SHARD = 8 << 20  # less is done before a thread has started
LARGEST_SHARD = 64 << 20
HEAD_SIZE = 4096
STRETCH = 16 << 20  # read between looks at progress and Ctrl-C


class Shard(NamedTuple):
    """The lines that start from byte `start` and before byte `stop`, in a file of `size`."""

    path: str
    name: str
    size: int
    options: Options
    start: int = 0
    stop: int = 0
    layout: Layout | None = None


def tally_in_shards(
    name: str, options: Options, threads: int, executor: "Executor | None", progress: Progress
) -> Tally:
    """Tally a plain file, as long as it was when this began."""
    whole = Shard(os.path.join(os.getcwd(), name), name, os.path.getsize(name), options)
    done, abandoned = 0, False

    def watch(size: int) -> None:
        nonlocal done
        if abandoned:
            raise InterruptedError
        done += size
        progress(done, whole.size)

    # The lines down to the first round settle the layout, so they are read before the split.
    reader, scorer, start = Reader(options, name), Scorer(options), 0
    while not scorer.rounds and start < whole.size:
        stop = min(2 * start + HEAD_SIZE, whole.size)
        for rounds in _read_shard(whole._replace(start=start, stop=stop), reader, watch):
            scorer.add(rounds)
        start = stop
    if not scorer.rounds:
        raise reader.no_rounds()
    total, here = scorer.tally(reader), partial(tally_shard, watch=watch)

    step = min(max((whole.size - start) // (8 * threads), SMALLEST_SHARD), LARGEST_SHARD)
    starts = range(start, whole.size, step)
    whole = whole._replace(layout=reader.layout)
    shards = (whole._replace(start=at, stop=min(at + step, whole.size)) for at in starts)
    if executor is not None:
        workers: set[object] = set()

        def gathered() -> Iterator[Tally]:
            for part, worker in on_executor(_tally_elsewhere, shards, executor, ahead=4096):
                workers.add(worker)
                watch(min(step, whole.size - done))
                yield part

        return replace(_continued(total, gathered()), threads=len(workers) or 1)

    threads = max(min(threads, len(starts)), 1)
    try:
        return replace(_continued(total, on_threads(here, shards, threads)), threads=threads)
    finally:
        abandoned = True  # after an error or Ctrl-C, each thread stops at its next `watch`


def _continued(total: Tally, parts: Iterable[Tally]) -> Tally:
    """Add the parts that follow, whose line numbers each start again from 1."""
    try:
        for part in parts:
            notes = tuple(replace(note, line=total.lines + note.line) for note in part.notes)
            total += replace(part, notes=notes)
    except InputError as error:
        raise InputError(error.cause, error.line and total.lines + error.line, error.file) from None
    return total


def _tally_elsewhere(shard: Shard) -> tuple[Tally, object]:
    """A worker's task: the shard's tally, and who made it."""
    from socket import gethostname
    from threading import get_ident

    try:
        return tally_shard(shard, lambda size: None), (gethostname(), os.getpid(), get_ident())
    except OSError as error:
        cause = f"a worker on {gethostname()} cannot read {shard.path}: {error.strerror}"
        raise InputError(f"{cause}; it must be on shared storage", None, shard.name) from None


def tally_shard(shard: Shard, watch: Callable[[int], None]) -> Tally:
    reader, scorer = Reader(shard.options, shard.name, shard.layout), Scorer(shard.options)
    for rounds in _read_shard(shard, reader, watch):
        scorer.add(rounds)
    return scorer.tally(reader)


def _read_shard(shard: Shard, reader: Reader, watch: Callable[[int], None]) -> Iterator[Rounds]:
    """The kernel reads the file by itself. Where it stops, one block goes the usual way."""
    with open(shard.path, "rb", buffering=0) as file:
        start, stop = (line_start(file, at, shard.size) for at in (shard.start, shard.stop))

        def fill(space: memoryview) -> int:
            left = stop - file.tell()
            size = file.readinto(space[:left])
            if left and not size:
                raise InputError("the file shrank while it was being read", None, shard.name)
            return size

        while start < stop:
            size = 0
            if shard.options.engine != "python":
                size, rounds = reader.read_in_kernel(
                    (file.fileno(), start, min(start + STRETCH, stop))
                )
                yield rounds
            if not size:
                file.seek(start)
                size = len(block := next(whole_lines(fill)))
                for rounds in reader.read(block):
                    yield rounds
                    watch(0)
            watch(size)
            start += size
