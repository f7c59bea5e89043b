"""Splits a large plain file into shards, scans them side by side, and adds the parts up.

The head of the file, down to its first round, is scanned first, because it settles the layout. The
rest is cut at arbitrary bytes, and each shard takes the lines that start in it. The file is opened
once, and is read as long as it was then.

A shard is scanned without knowing what came before it. So whenever that may matter, as when a
quoted field runs over its edge or it has an error, the head's scan reads that shard again, in turn.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing

from evaluator.batch.counts import LineCounts, Tally
from evaluator.batch.options import Options
from evaluator.batch.scan import Scan, run_to_end
from evaluator.batch.scorer import ScoredBatch
from evaluator.batch.source import ByteRange, InputFile, lines_starting_in
from evaluator.errors import InputError
from evaluator.kernel.files import Totals
from evaluator.parallel import Advance, Progress, counting, no_progress, on_threads
from evaluator.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from evaluator.batch.reader import Start

Copier = Callable[[ScoredBatch], ScoredBatch]  # lets a batch outlast the reader's buffers

SMALLEST_SHARD = 8 << 20  # less than this is done before a thread has started
LARGEST_SHARD = 64 << 20
HEAD_SIZE = 4096


class Part(Record):
    """What the scan of one shard found. Its lines are numbered from 1."""

    lines: LineCounts
    n_rounds: int
    totals: Totals
    batches: list[ScoredBatch]  # empty unless copies were asked for


class Shard(Record):
    """The lines that start from byte `start` and before byte `stop`, and how to read them."""

    start: int
    stop: int
    file_size: int
    options: Options
    settled: Start | None  # by the start of the file

    def lines_in(self, file: InputFile) -> ByteRange:
        return lines_starting_in(file, self.start, self.stop, self.file_size)

    def scan(self, file: InputFile, advance: Advance, copy: Copier | None = None) -> Part | None:
        """Returns None if the shard has to be read in its turn."""
        scan = Scan(self.options, file.name, self.settled)
        copies = []
        try:
            for batch in scan.run([self.lines_in(file)], advance):
                if copy:
                    copies.append(copy(batch))
        except InputError:
            return None
        if scan.reader.is_inside_row or not scan.scorer.n_rounds:
            return None
        return Part(scan.reader.counts, scan.scorer.n_rounds, scan.scorer.totals, copies)


class ShardedFile:
    """A plain file that is scanned in parts. Call `scan_head`, then `shards`, then `total`."""

    def __init__(self, file: InputFile, options: Options, progress: Progress = no_progress) -> None:
        assert file.size is not None
        self.file = file
        self.size = file.size
        self.options = options
        self.head = Scan(options, file.name)
        self.head_size = 0
        self._advance = counting(progress, file.size)
        self._abandoned = False

    def scan_head(self) -> Iterator[ScoredBatch]:
        """Scans ever larger pieces from the start of the file, until one has held a round."""
        while not self.head.scorer.n_rounds and self.head_size < self.size:
            start = self.head_size
            self.head_size = min(2 * start + HEAD_SIZE, self.size)
            lines = lines_starting_in(self.file, start, self.head_size, self.size)
            yield from self.head.run([lines], self.advance)

    def shards(self, shard_size: int) -> list[Shard]:
        """Cuts up all that follows the head."""
        settled = self.head.reader.start
        return [
            Shard(start, min(start + shard_size, self.size), self.size, self.options, settled)
            for start in range(self.head_size, self.size, shard_size)
        ]

    def advance(self, n_bytes: float) -> None:
        """Reports progress. After an error or Ctrl-C, this is where the other threads stop."""
        if self._abandoned:
            raise InterruptedError
        self._advance(n_bytes)

    def on_threads(
        self, shards: list[Shard], threads: int, copy: Copier | None = None
    ) -> Generator[Part | None, None, None]:
        """Yields each shard's part, in order."""

        def scan(shard: Shard) -> Part | None:
            with self.file.for_thread() as file:
                return shard.scan(file, self.advance, copy)

        try:
            yield from on_threads(scan, shards, threads)
        finally:
            self._abandoned = True

    def add(self, part: Part) -> bool:
        """Adds the next shard's part. Returns False if the shard must be read again instead."""
        reader = self.head.reader
        if reader.is_inside_row:
            return False
        reader.counts.refuse_footer(self.options.skip_bad)
        reader.counts.extend(part.lines)
        self.head.scorer.add_totals(part.n_rounds, part.totals)
        return True

    def read_in_turn(self, shard: Shard) -> Iterator[ScoredBatch]:
        return self.head.run([shard.lines_in(self.file)])

    def total(self, shards: list[Shard], parts: Iterable[Part | None]) -> Tally:
        for shard, part in zip(shards, parts, strict=True):
            if not part or not self.add(part):
                run_to_end(self.read_in_turn(shard))
        return self.finish()

    def finish(self) -> Tally:
        self.head.reader.finish()
        return self.head.counts()


def shard_size_for(file_size: int, threads: int) -> int:
    """Aims at eight shards for each thread, so that a slow thread does not hold the others up."""
    return min(max(file_size // (8 * threads), SMALLEST_SHARD), LARGEST_SHARD)


def count_on_threads(file: InputFile, options: Options, threads: int, progress: Progress) -> Tally:
    sharded = ShardedFile(file, options, progress)
    run_to_end(sharded.scan_head())
    shards = sharded.shards(shard_size_for(sharded.size, threads))
    threads = max(min(threads, len(shards)), 1)
    with closing(sharded.on_threads(shards, threads)) as parts:
        return sharded.total(shards, parts)._replace(threads=threads)
