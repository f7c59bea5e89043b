"""The warm cost of a round. One pass over a small file times little but the cold start."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from itertools import cycle
from time import perf_counter_ns

from evaluator.batch.blocks import BLOCK_SIZE, Source, first_line_and_rest, read_blocks
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.scorer import Scorer

SMALL = 8 << 20  # bytes: a larger input is warm for most of its one pass
_PASSES, _PASS_NS = 5, 400_000


def warm_ns_per_round(sources: Sequence[Source], options: Options) -> float:
    """Parses, checks and scores the sources' bytes again and again, and gives the median pass."""
    blocks = cycle([work for source in sources for work in _work(source, options)])
    scorer, times = Scorer(options), list[float]()
    while len(times) < _PASSES:
        began, before = perf_counter_ns(), scorer.rounds
        while (spent := perf_counter_ns() - began) < _PASS_NS or scorer.rounds == before:
            reader, block = next(blocks)
            for rounds in reader.read(block):
                scorer.add(rounds)
        times.append(spent / (scorer.rounds - before))
    return sorted(times)[_PASSES // 2]


def _work(source: Source, options: Options) -> Iterator[tuple[Reader, memoryview]]:
    """The blocks from the first round on. A short one is repeated, to be as in a large file."""
    reader, kept = Reader(options, None), 0
    for block in read_blocks(source, options.encoding):
        while block and not reader.layout:
            line, rest = first_line_and_rest(block)
            if not any(rounds.size for rounds in reader.read(memoryview(line + b"\n"))):
                block = rest
        if text := bytes(block).removeprefix(BOM_UTF8):
            copies = BLOCK_SIZE // len(text) if options.engine != "python" else 1
            yield reader, memoryview(text * min(max(copies, 1), 16))
        if (kept := kept + len(text)) >= SMALL:
            return
