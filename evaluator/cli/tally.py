"""The `tally` command."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from evaluator import kernel
from evaluator.batch.blocks import Source
from evaluator.batch.files import tally_source
from evaluator.batch.options import Options
from evaluator.batch.results import Tally, explained
from evaluator.batch.warm import SMALL, warm_ns_per_round
from evaluator.cli import output
from evaluator.cli.arguments import COMMANDS
from evaluator.cli.output import UsageError
from evaluator.cli.progress import progress_bar
from evaluator.cli.report import print_tally
from evaluator.parallel import Progress
from evaluator.system import expanded

_SLOW_IN_PYTHON = 1 << 20  # bytes


def run(
    files: Sequence[str] = (),
    *,
    quiet: bool = False,
    each: bool = False,
    wide: bool = False,
    check: str | None = None,
    repeat: int | None = None,
    scheduler: str | None = None,
    threads: int | None = None,
    format: str | None = None,
    **reading: Any,
) -> int | None:
    engine = reading.get("engine", "auto")
    kernel.pick_engine(engine)  # one that this machine lacks is not wrong usage
    with output.checking_options():
        options = Options(**reading, each=each or check is not None).checked()
    format = format or ("csv" if wide else "text")
    if options.each and (options.breakdown or repeat or scheduler):
        raise UsageError("--each and --check do not go with --breakdown, --repeat or --scheduler")
    if quiet and (options.breakdown or format != "text"):
        raise UsageError("-q does not go with --breakdown, --wide or --format")
    if wide and (not each or format == "text"):
        raise UsageError("--wide needs --each, and writes csv or json")
    if check is not None and (each or quiet or format == "csv"):
        raise UsageError("--check writes text or json, and does not go with --each or -q")
    sources = _sources(files, repeated=bool(repeat))
    if check == "-" and sys.stdin.buffer in sources:
        raise UsageError("the rounds and the answers cannot both come from standard input")

    with progress_bar("B", not (each and sys.stdout.isatty())) as progress:
        if engine == "auto" and options.engine == "python":
            progress = _noting_slowness(progress)
        if check is not None:
            from evaluator.cli.check import marked, report

            answers = sys.stdin.buffer if check == "-" else check
            marks, tallies = marked(sources, answers, options, progress)
        elif each:
            from evaluator.cli.each import list_rounds

            tallies = [*list_rounds(sources, options, "key" if quiet else format, wide, progress)]
        else:
            tallies, times = _timed(sources, options, threads, scheduler, repeat or 1, progress)
    total = sum(tallies[1:], start=tallies[0])
    for note in total.notes:
        output.say(f"note: {explained(note, total)}")

    if check is not None:
        return report(marks, format, len(sources) > 1)
    if quiet and not each:
        print(total.wins[0])
    elif not each:
        paths = [path for path in sources if isinstance(path, str) and os.path.isfile(path)]
        small = paths == sources and not repeat and sum(map(os.path.getsize, paths)) < SMALL
        warm = warm_ns_per_round(sources, options) if small else None
        median = (times[len(times) // 2] + times[(len(times) - 1) // 2]) / 2
        print_tally(replace(total, seconds=median), times if repeat else None, warm, format)
    return None


def _timed(
    sources: list[Source],
    options: Options,
    threads: int | None,
    scheduler: str | None,
    passes: int,
    progress: Progress,
) -> tuple[list[Tally], list[float]]:
    """Each source's tally, and the times of all the passes, shortest first."""
    with ExitStack() as stack:
        executor, times = None, []
        if scheduler:
            from evaluator.cli.cluster import connected

            executor = stack.enter_context(connected(scheduler))
        for _ in range(passes):
            tallies = [tally_source(s, options, threads, executor, progress) for s in sources]
            times.append(sum(tally.seconds for tally in tallies))
    return tallies, sorted(times)


def _noting_slowness(progress: Progress) -> Progress:
    noted = False

    def watch(done: float, total: float | None) -> None:
        nonlocal noted
        if not noted and (noted := (total or done) >= _SLOW_IN_PYTHON):
            cause = f"the C kernel {kernel.WHY_MISSING}, so this runs hundreds of times slower"
            output.say(f"note: {cause}: {kernel.HOW_TO_BUILD}")
        progress(done, total)

    return watch


def _sources(files: Sequence[str], repeated: bool) -> list[Source]:
    if not files and sys.stdin.isatty():
        raise UsageError("poker-evaluator FILE..., or pipe the rounds in")
    files = [file for pattern in files for file in expanded(pattern)] or ["-"]
    for file in files:
        if file in COMMANDS and not os.path.exists(file):
            raise UsageError(f"the command {file} must come before its options")
        is_pipe = file == "-" or (os.path.exists(file) and not os.path.isfile(file))
        if repeated and is_pipe and not os.path.isdir(file):
            raise UsageError("--repeat needs files: a pipe can be read only once")
    return [sys.stdin.buffer if file == "-" else file for file in files]
