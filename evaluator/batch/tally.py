"""The tally: count each player's wins in a file."""

from __future__ import annotations

from collections.abc import Sequence
from time import perf_counter

from evaluator.batch.counts import Tally
from evaluator.batch.options import Options
from evaluator.batch.scan import Scan, run_to_end
from evaluator.batch.source import Source, open_source
from evaluator.parallel import Progress, no_progress

TYPE_CHECKING = False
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
    executor: Executor | None = None,
    breakdown: bool = False,
    columns: Sequence[str] | None = None,
    comments: bool = True,
) -> Tally:
    """Count each player's wins in a hand file.

    Args:
        source: A path, or a file that is open in text or binary mode. Each line is a round: each
            player's cards, then the board. A path that ends in .gz, .bz2 or .xz is unpacked.
        game: The game's name, such as "holdem" or "omaha".
        players: How many hands a round has. With 1, the result always has a `breakdown`.
        strict: Refuse a card that two players hold, instead of noting it.
        skip_bad: Count a bad line in `Tally.bad` and go on, instead of raising an error.
        encoding: The file's encoding, if it is not UTF-8.
        engine: "avx512", "avx2", "neon", "scalar" or "python". All give the same answers, and
            "auto" picks the fastest that this CPU has.
        threads: The most threads to use on a large file. The default is one for each core.
        executor: A `concurrent.futures.Executor` that tallies the parts of the file, in place of
            threads. Its workers must be able to read the same path.
        breakdown: Also count how often each player held each category.
        columns: The file's names for the hands and the board, in the round's order. If it has none,
            ours in the order of its cards, such as `["board", "p1", "p2"]`.
        comments: Whether `#` starts a comment. If it is false, `#` is ordinary text everywhere.

    Returns:
        A `Tally`, with the wins, the time taken, and notes on lines that were not plain rounds.

    Raises:
        InputError: An argument or a line is wrong, or the file has no rounds. The error's `line`
            is the number of the bad line.
        OSError: The file cannot be opened or read.

    >>> total = tally("data/poker.txt")
    >>> total.rounds, total.wins
    (1000, (492, 508))
    """
    options = Options(
        game=game,
        players=players,
        strict=strict,
        skip_bad=skip_bad,
        encoding=encoding,
        engine=engine,
        breakdown=breakdown,
        columns=columns,
        comments=comments,
    )
    return count_wins(source, options.checked(), threads, executor)


def count_wins(
    source: Source,
    options: Options,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress = no_progress,
) -> Tally:
    """Does the work of `tally`, and times it. The command line and the page call this directly."""
    began = perf_counter()
    threads = options.usable_threads(threads)
    with open_source(source, options.encoding) as file:
        if executor is not None:
            from evaluator.batch.workers import count_on_workers

            counts = count_on_workers(file, options, threads, executor, progress)
        elif file.is_large:
            from evaluator.batch.shards import count_on_threads

            counts = count_on_threads(file, options, threads, progress)
        else:
            scan = Scan(options, file.name)
            run_to_end(scan.run_whole(file, progress, threads))
            counts = scan.counts()
    return counts._replace(seconds=perf_counter() - began)
