"""Splits a file at line starts, for threads or for other machines, and adds the parts up."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from evaluator.batch.blocks import line_start, whole_lines
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.results import Columns, Rounds, Tally
from evaluator.batch.scorer import Scorer
from evaluator.batch.syntax.layout import Layout
from evaluator.batch.views import GrowingTable, table_of
from evaluator.errors import InputError
from evaluator.parallel import Progress, counting, no_progress, on_executor, on_threads

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from evaluator.batch.views import Table

SMALLEST_SHARD = 8 << 20  # less is done before a thread has started
LARGEST_SHARD = 64 << 20
TABLE_SHARD = 1 << 20  # its columns stay in the cache until they are copied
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


class Split:
    """A plain file, as long as it was when this began, and the progress of its reading."""

    def __init__(self, name: str, options: Options, progress: Progress = no_progress) -> None:
        self.whole = Shard(os.path.join(os.getcwd(), name), name, os.path.getsize(name), options)
        self.reader, self.scorer = Reader(options, name), Scorer(options, name)
        self.advance = counting(progress, self.whole.size)
        self.start, self.abandoned = 0, False

    def head(self) -> Iterator[Columns]:
        """The lines down to the first round settle the layout, so they come before the split."""
        while not self.scorer.rounds:
            if self.start == self.whole.size:
                raise self.reader.no_rounds()
            stop = min(2 * self.start + HEAD_SIZE, self.whole.size)
            part, self.start = self.whole._replace(start=self.start, stop=stop), stop
            yield from map(self.scorer.add, _read_shard(part, self.reader, self.watch))

    def rest(self, step: int) -> list[Shard]:
        whole = self.whole._replace(layout=self.reader.layout)
        starts = range(self.start, whole.size, step)
        return [whole._replace(start=at, stop=min(at + step, whole.size)) for at in starts]

    def watch(self, size: int) -> None:
        if self.abandoned:
            raise InterruptedError
        self.advance(size)

    def total(self, parts: Iterable[Tally]) -> Tally:
        """The head and the parts that follow it, whose line numbers each start again from 1."""
        total = self.scorer.tally(self.reader)
        try:
            for part in parts:
                notes = tuple(replace(note, line=total.lines + note.line) for note in part.notes)
                total += replace(part, notes=notes)
        except InputError as error:
            line = error.line and total.lines + error.line
            raise InputError(error.cause, line, error.file) from None
        finally:
            self.abandoned = True  # after an error or Ctrl-C, each thread stops at its next `watch`
        return total


def tally_in_shards(
    name: str, options: Options, threads: int, executor: "Executor | None", progress: Progress
) -> Tally:
    split = Split(name, options, progress)
    for _ in split.head():
        pass
    shards = split.rest(min(max(split.whole.size // (8 * threads), SMALLEST_SHARD), LARGEST_SHARD))
    if executor is None:
        threads = max(min(threads, len(shards)), 1)
        parts = on_threads(partial(tally_shard, watch=split.watch), shards, threads)
        return replace(split.total(parts), threads=threads)

    workers: set[object] = set()

    def gathered() -> Iterator[Tally]:
        results = on_executor(_tally_elsewhere, shards, executor, ahead=4096)
        for shard, (part, worker) in zip(shards, results, strict=True):
            workers.add(worker)
            split.watch(shard.stop - shard.start)
            yield part

    return replace(split.total(gathered()), threads=len(workers) or 1)


def table_in_shards(name: str, options: Options, threads: int, cards: bool) -> "Table":
    split, found = Split(name, options), GrowingTable()
    for columns in split.head():
        found.extend(table_of(columns, cards))
    # Growing an array clears it, which is slow, so make room for the rows that the head suggests.
    found.reserve(found.size * split.whole.size // split.start * 9 // 8)

    def work(shard: Shard) -> tuple[Tally, list["Table"]]:
        reader, scorer, tables = Reader(options, name, shard.layout), Scorer(options), []
        for rounds in _read_shard(shard, reader, split.watch):
            tables.append(table_of(scorer.add(rounds), cards))
        return scorer.tally(reader), tables

    def gathered() -> Iterator[Tally]:
        lines = split.reader.line
        for part, tables in on_threads(work, split.rest(TABLE_SHARD), threads):
            for table in tables:
                found.extend(table, lines)
            lines += part.lines
            yield part

    split.total(gathered())
    return found.finished()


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
