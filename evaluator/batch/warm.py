"""Times a comparison once the caches are warm. One pass over a small file is mostly cold start."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from itertools import cycle
from time import perf_counter_ns

from evaluator.batch.options import Options
from evaluator.batch.scan import Scan, run_to_end
from evaluator.batch.source import BLOCK_SIZE, Source, first_line_and_rest, read_blocks

SMALL = 8 << 20  # bytes: a larger input is warm for most of its one pass

_PASSES = 5
_SHORTEST_PASS_NS = 200_000
_MOST_COPIES = 16


def warm_ns_per_round(sources: Sequence[Source], options: Options) -> float:
    """Parses, checks and scores the sources' bytes again and again, and gives the median pass."""
    work = cycle([item for source in sources for item in _blocks_in_memory(source, options)])
    times = sorted(_time_one_pass(work) for _ in range(_PASSES))
    return times[_PASSES // 2]


def _time_one_pass(work: Iterator[tuple[Scan, memoryview]]) -> float:
    n_rounds = 0
    began = perf_counter_ns()
    while True:
        scan, block = next(work)
        n_rounds += sum(batch.rounds.n_rounds for batch in scan.run([block]))
        elapsed = perf_counter_ns() - began
        if elapsed >= _SHORTEST_PASS_NS and n_rounds:
            return elapsed / n_rounds


def _blocks_in_memory(source: Source, options: Options) -> Iterator[tuple[Scan, memoryview]]:
    """Yields the blocks from the first round on, each with a scan that has read the header."""
    scan = Scan(options, None)
    n_bytes = 0
    for block in read_blocks(source, options.encoding):
        text = bytes(_from_first_round(block, scan)).removeprefix(BOM_UTF8)
        if not text:
            continue
        # A short block is repeated, so that each kernel call does as much as in a large file.
        copies = 1 if options.engine == "python" else BLOCK_SIZE // len(text)
        yield scan, memoryview(text * min(max(copies, 1), _MOST_COPIES))
        n_bytes += len(text)
        if n_bytes >= SMALL:
            return


def _from_first_round(block: memoryview, scan: Scan) -> memoryview:
    """Feeds the scan one line at a time until it has a round, and drops the lines above that."""
    while block and not scan.scorer.n_rounds:
        line, rest = first_line_and_rest(block)
        run_to_end(scan.run([memoryview(line + b"\n")]))
        if not scan.scorer.n_rounds:
            block = rest
    return block
