"""The one loop that every file goes through: blocks -> reader -> scorer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from evaluator.batch.counts import Tally
from evaluator.batch.options import Options
from evaluator.batch.reader import Block, Reader
from evaluator.batch.scorer import ScoredBatch, Scorer
from evaluator.batch.source import InputFile, Source, name_of, open_source
from evaluator.parallel import Advance, Progress, counting, no_advance, no_progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from evaluator.batch.reader import Start


class Scan:
    """A reader and a scorer, at work on one file or on one part of it."""

    def __init__(self, options: Options, file: str | None, start: Start | None = None) -> None:
        self.options = options
        self.reader = Reader(options, file, start)
        self.scorer = Scorer(options, file)

    def run(self, blocks: Iterable[Block], advance: Advance = no_advance) -> Iterator[ScoredBatch]:
        """Reads and scores the blocks. Each batch is valid until the next is asked for."""
        for block in blocks:
            for batch in self.reader.read(block):
                yield self.scorer.add(batch)
                advance(batch.n_bytes)

    def run_whole(
        self, file: InputFile, progress: Progress = no_progress, threads: int = 1
    ) -> Iterator[ScoredBatch]:
        """Runs over a file from its start to its end. A file with no rounds is an error."""
        yield from self.run(file.blocks(threads), counting(progress, file.size))
        self.reader.finish()

    def counts(self) -> Tally:
        """What has been found so far."""
        lines = self.reader.counts
        return Tally(
            game=self.options.game,
            rounds=self.scorer.n_rounds,
            wins=self.scorer.wins(),
            skipped=lines.by_kind["skipped"],
            bad=lines.by_kind["bad"],
            shared=lines.by_kind["shared"],
            lines=lines.lines,
            notes=tuple(sorted(lines.notes.values(), key=lambda note: note.line)),
            breakdown=self.scorer.breakdown(),
            engine=self.options.engine,
            threads=1,
            seconds=0.0,
            chips=self.scorer.chips(),
        )


class SourceScan(Scan):
    """A scan that opens its own source. Iterate over it, and then ask for its counts."""

    def __init__(self, source: Source, options: Options, progress: Progress = no_progress) -> None:
        super().__init__(options, name_of(source))
        self._source = source
        self._progress = progress

    def __iter__(self) -> Iterator[ScoredBatch]:
        with open_source(self._source, self.options.encoding) as file:
            yield from self.run_whole(file, self._progress)


def run_to_end(batches: Iterable[ScoredBatch]) -> None:
    """Drives a scan of which only the counts are wanted."""
    for _ in batches:
        pass
