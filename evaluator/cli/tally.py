"""The default command: count each player's wins in some files, and print the report."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from evaluator.batch.counts import total_of
from evaluator.batch.options import Options
from evaluator.batch.source import Source
from evaluator.batch.tally import count_wins
from evaluator.cli.inputs import print_notes, reading_options, reading_progress, sources_of
from evaluator.cli.output import UsageError
from evaluator.cli.report import report_of
from evaluator.cli.writer import Report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from concurrent.futures import Executor
    from typing import Any


def run(
    files: Sequence[str] = (),
    *,
    quiet: bool = False,
    repeat: int | None = None,
    scheduler: str | None = None,
    threads: int | None = None,
    **reading: Any,
) -> Report:
    options = reading_options(reading)
    sources = sources_of(files)
    if repeat and any(_is_pipe(source) for source in sources):
        raise UsageError("--repeat needs files: a pipe can be read only once")

    times = []
    with reading_progress(reading) as progress, _executor_at(scheduler) as executor:
        for _ in range(repeat or 1):
            parts = [count_wins(source, options, threads, executor, progress) for source in sources]
            counts = total_of(parts)
            times.append(counts.seconds)

    print_notes(counts)
    if quiet:
        return Report([], lambda: print(counts.wins[0]))
    if repeat:
        return report_of(counts, times, warm=None)
    return report_of(counts, None, _warm_time(sources, options))


def _executor_at(scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if not scheduler:
        return nullcontext()
    from evaluator.cli.cluster import connected

    return connected(scheduler)


def _is_pipe(source: Source) -> bool:
    if not isinstance(source, str):
        return True
    return os.path.exists(source) and not os.path.isfile(source) and not os.path.isdir(source)


def _warm_time(sources: list[Source], options: Options) -> float | None:
    """The warm time of a comparison in nanoseconds, if the sources are small files."""
    from evaluator.batch.warm import SMALL, warm_ns_per_round

    paths = [source for source in sources if isinstance(source, str) and os.path.isfile(source)]
    if paths != sources or sum(map(os.path.getsize, paths)) >= SMALL:
        return None
    return warm_ns_per_round(paths, options)
