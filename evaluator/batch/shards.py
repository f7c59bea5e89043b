"""Splits a file at line starts, for threads or for other machines, and adds the parts up."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, TYPE_CHECKING, NamedTuple

from evaluator.batch.options import Options
from evaluator.batch.scorer import Scorer
from evaluator.batch.streams import LINE_LIMIT, whole_lines
from evaluator.batch.tallies import Tally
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
    below_a_round: bool = False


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

    # Lines above the first round have rules of their own, so it is found before the split.
    here = partial(tally_shard, watch=watch)
    total, start = Scorer(options, name).tally(), 0
    while not total.rounds and start < whole.size:
        stop = min(2 * start + HEAD_SIZE, whole.size)
        total = _continued(total, map(here, [whole._replace(start=start, stop=stop)]))
        start = stop

    step = min(max((whole.size - start) // (8 * threads), SMALLEST_SHARD), LARGEST_SHARD)
    starts = range(start, whole.size, step)
    shards = (
        whole._replace(start=at, stop=min(at + step, whole.size), below_a_round=True)
        for at in starts
    )
    if executor is not None:
        workers: set[object] = set()

        def gathered() -> Iterator[Tally]:
            for part, worker in on_executor(_tally_elsewhere, shards, executor, ahead=4096):
                workers.add(worker)
                watch(min(step, whole.size - done))
                yield part

        return _continued(total, gathered())._replace(threads=len(workers) or 1)

    threads = max(min(threads, len(starts)), 1)
    try:
        return _continued(total, on_threads(here, shards, threads))._replace(threads=threads)
    finally:
        abandoned = True  # after an error or Ctrl-C, each thread stops at its next `watch`


def _continued(total: Tally, parts: Iterable[Tally]) -> Tally:
    """Add the parts that follow, whose line numbers each start again from 1."""
    try:
        for part in parts:
            notes = tuple(note._replace(line=total.lines + note.line) for note in part.notes)
            total += part._replace(notes=notes)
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
    scorer = Scorer(shard.options, shard.name, shard.below_a_round, heed=partial(watch, 0))
    with open(shard.path, "rb", buffering=0) as file:
        start, stop = (_line_start(file, at, shard.size) for at in (shard.start, shard.stop))

        def fill(space: memoryview) -> int:
            left = stop - file.tell()
            size = file.readinto(space[:left])
            if left and not size:
                raise InputError("the file shrank while it was being read", None, shard.name)
            return size

        while start < stop:
            reached = scorer.skim(file.fileno(), start, min(start + STRETCH, stop))
            if reached == start:  # a line for the reader: take one block the usual way
                file.seek(start)
                scorer.feed(block := next(whole_lines(fill)))
                reached += len(block)
            watch(reached - start)
            start = reached
    return scorer.tally()


def _line_start(file: IO[bytes], at: int, size: int) -> int:
    """The first line start from `at` on. Within a line that is too long, any place far enough."""
    if at in (0, size):
        return at
    file.seek(at - 1)
    line_end = re.search(rb"\n|\r\n?", file.read(LINE_LIMIT + 3))
    return min(at - 1 + (line_end.end() if line_end else LINE_LIMIT + 3), size)
