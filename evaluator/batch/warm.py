"""Times a comparison once the caches are warm. One pass over a small file is mostly cold start."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from itertools import cycle
from time import perf_counter_ns

from evaluator.batch.options import Options
from evaluator.batch.scan import Scan
from evaluator.batch.source import BLOCK_SIZE, Source, read_blocks
from evaluator.errors import InputError
from evaluator.rules.games import Game

SMALL = 8 << 20  # bytes: a larger input is warm for most of its one pass

_PASSES = 5
_SHORTEST_PASS_NS = 200_000
_MOST_COPIES = 16


def warm_ns_per_round(sources: Sequence[Source], options: Options) -> float | None:
    """Parses, checks and scores the sources' bytes again and again, and gives the median pass.

    It gives None for a small archive that holds a large file, or a file that cannot be repeated.
    """
    options = options._replace(skip_bad=True)  # a file's totals stand between its copies
    try:
        work = cycle([item for source in sources for item in _blocks_in_memory(source, options)])
        if options.engine == "python":
            from evaluator.batch.python_scorer import fill_cache

            fill_cache(options.rules)
        times = sorted(_time_one_pass(work, options, number) for number in range(_PASSES))
    except InputError:
        return None
    return times[_PASSES // 2]


def _time_one_pass(work: Iterator[tuple[Scan, memoryview]], options: Options, number: int) -> float:
    # The Python engine looks scores up, which is quicker for hands that it has just seen. So each
    # pass turns the cards into others. The kernel keeps nothing, and needs no such care.
    other_cards = _rotated_deck(options.rules, 5 * number) if options.engine == "python" else None
    n_rounds = 0
    began = perf_counter_ns()
    while True:
        scan, block = next(work)
        for batch in scan.reader.read(block):
            if other_cards:
                batch = batch._replace(cards=memoryview(bytes(batch.cards).translate(other_cards)))
            scan.scorer.add(batch)
            n_rounds += batch.n_rounds
        elapsed = perf_counter_ns() - began
        if elapsed >= _SHORTEST_PASS_NS and n_rounds:
            return elapsed / n_rounds


def _rotated_deck(game: Game, steps: int) -> bytes:
    """A table for `bytes.translate` that moves each card id so many places round the deck."""
    ids = bytes(game.ids)
    return bytes.maketrans(ids, ids[steps:] + ids[:steps])


def _blocks_in_memory(source: Source, options: Options) -> list[tuple[Scan, memoryview]]:
    """The source's blocks, each with the one scan that reads them all."""
    blocks = []
    for block in read_blocks(source, options.encoding):
        blocks.append(bytes(block).removeprefix(BOM_UTF8))
        if sum(map(len, blocks)) > SMALL:
            raise InputError("the file is not small")
    scan = Scan(options, None)
    if len(blocks) == 1 and options.engine != "python":
        # A short file is repeated, so that the cost of calling the kernel does not show.
        blocks[0] *= min(max(2 * BLOCK_SIZE // len(blocks[0]), 1), _MOST_COPIES)
    return [(scan, memoryview(block)) for block in blocks]
