"""Splits a large plain file into shards, scans them side by side, and adds the parts up.

The head of the file, down to its first round, is scanned first, because it settles which column
holds whose cards. The rest is cut at arbitrary bytes, and each shard takes the lines that start in
it. The file is opened once, and is read as long as it was then.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from evaluator.batch.counts import Counts
from evaluator.batch.options import Options
from evaluator.batch.scan import Scan, run_to_end
from evaluator.batch.scorer import ScoredBatch
from evaluator.batch.source import InputFile, lines_starting_in
from evaluator.batch.syntax.mapping import ColumnMapping
from evaluator.errors import InputError
from evaluator.parallel import Advance, Progress, counting, no_progress, on_threads

Result = TypeVar("Result")

SMALLEST_SHARD = 8 << 20  # less than this is done before a thread has started
LARGEST_SHARD = 64 << 20
HEAD_SIZE = 4096


class Shard(NamedTuple):
    """The lines that start from byte `start` and before byte `stop`, and how to read them."""

    start: int
    stop: int
    file_size: int
    options: Options
    mapping: ColumnMapping | None

    def scan(self, file: InputFile, advance: Advance) -> tuple[Scan, Iterator[ScoredBatch]]:
        """Returns a scan of this shard, whose line numbers start from 1, and its batches."""
        scan = Scan(self.options, file.name, self.mapping)
        lines = lines_starting_in(file, self.start, self.stop, self.file_size)
        return scan, scan.run([lines], advance)

    def tally(self, file: InputFile, advance: Advance) -> Counts:
        scan, batches = self.scan(file, advance)
        run_to_end(batches)
        return scan.counts()


class ShardedFile:
    """A plain file that is scanned in parts: call `scan_head`, then `shards`, then `total`."""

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
        while not self.head.scorer.n_rounds:
            if self.head_size == self.size:
                raise self.head.reader.line_reader.no_rounds()
            start = self.head_size
            self.head_size = min(2 * start + HEAD_SIZE, self.size)
            lines = lines_starting_in(self.file, start, self.head_size, self.size)
            yield from self.head.run([lines], self.advance)

    def shards(self, shard_size: int) -> list[Shard]:
        """Cuts up all that follows the head."""
        mapping = self.head.reader.line_reader.mapping
        return [
            Shard(start, min(start + shard_size, self.size), self.size, self.options, mapping)
            for start in range(self.head_size, self.size, shard_size)
        ]

    def advance(self, n_bytes: float) -> None:
        """Reports progress. After an error or Ctrl-C, this is where the other threads stop."""
        if self._abandoned:
            raise InterruptedError
        self._advance(n_bytes)

    def on_threads(
        self, work: Callable[[InputFile, Shard], Result], shards: list[Shard], threads: int
    ) -> Iterator[Result]:
        """Yields the result of `work` for each shard, in order."""

        def work_on(shard: Shard) -> Result:
            with self.file.for_thread() as file:
                return work(file, shard)

        return on_threads(work_on, shards, threads)

    def total(self, parts: Iterable[Counts]) -> Counts:
        """Adds the shards' counts to the head's, and corrects their line numbers."""
        total = self.head.counts()
        try:
            for part in parts:
                notes = tuple(note._replace(line=total.lines + note.line) for note in part.notes)
                total = total.plus(part._replace(notes=notes))
        except InputError as error:
            line = None if error.line is None else total.lines + error.line
            raise InputError(error.cause, line, error.file) from None
        finally:
            self._abandoned = True
        return total


def shard_size_for(file_size: int, threads: int) -> int:
    """Aims at eight shards for each thread, so that a slow thread does not hold the others up."""
    return min(max(file_size // (8 * threads), SMALLEST_SHARD), LARGEST_SHARD)


def count_on_threads(file: InputFile, options: Options, threads: int, progress: Progress) -> Counts:
    sharded = ShardedFile(file, options, progress)
    run_to_end(sharded.scan_head())
    shards = sharded.shards(shard_size_for(sharded.size, threads))
    threads = max(min(threads, len(shards)), 1)

    def count(file: InputFile, shard: Shard) -> Counts:
        return shard.tally(file, sharded.advance)

    parts = sharded.on_threads(count, shards, threads)
    return sharded.total(parts)._replace(threads=threads)
