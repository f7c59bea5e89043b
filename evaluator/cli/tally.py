"""The `tally` command."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any

from evaluator import __version__
from evaluator.batch.blocks import Source
from evaluator.batch.files import tally_source
from evaluator.batch.options import Options
from evaluator.batch.results import Tally, explained
from evaluator.batch.warm import SMALL, warm_ns_per_round
from evaluator.cli import output
from evaluator.cli.arguments import COMMANDS
from evaluator.cli.output import UsageError
from evaluator.cli.progress import progress_bar
from evaluator.errors import counted
from evaluator.games import GAMES, Category, in_words
from evaluator.kernel import pick_engine
from evaluator.system import cpu_name


def run(
    files: Sequence[str] = (),
    *,
    quiet: bool = False,
    each: bool = False,
    repeat: int | None = None,
    scheduler: str | None = None,
    threads: int | None = None,
    format: str = "text",
    **reading: Any,
) -> None:
    pick_engine(reading.get("engine", "auto"))  # one that this machine lacks is not wrong usage
    with output.checking_options():
        options = Options(**reading, each=each).checked()
    if each and (quiet or options.breakdown or repeat or scheduler):
        raise UsageError("--each does not go with -q, --breakdown, --repeat or --scheduler")
    if quiet and (options.breakdown or format != "text"):
        raise UsageError("-q does not go with --breakdown or --format")
    sources = _sources(files, repeated=bool(repeat))

    with ExitStack() as stack:
        progress = stack.enter_context(progress_bar("B", not (each and sys.stdout.isatty())))
        tally = partial(tally_source, options=options, threads=threads, progress=progress)
        if each:
            from evaluator.cli.each import lister

            tally = partial(tally, each=lister(options, format, len(sources) > 1))
        if scheduler:
            from evaluator.cli.cluster import connected

            tally = partial(tally, executor=stack.enter_context(connected(scheduler)))
        times = []
        for _ in range(repeat or 1):
            total = sum(map(tally, sources[1:]), start=tally(sources[0]))
            times.append(total.seconds)
    times.sort()
    total = replace(total, seconds=(times[len(times) // 2] + times[(len(times) - 1) // 2]) / 2)

    for note in total.notes:
        output.say(f"note: {explained(note, total)}")
    if quiet:
        print(total.wins[0])
    elif not each:
        small = all(isinstance(source, str) and os.path.isfile(source) for source in sources)
        small = small and not repeat and sum(map(os.path.getsize, files)) < SMALL
        warm = warm_ns_per_round(sources, options) if small else None
        _report(total, times if repeat else None, warm, format)


def _sources(files: Sequence[str], repeated: bool) -> list[Source]:
    if not files and sys.stdin.isatty():
        raise UsageError("poker-evaluator FILE..., or pipe the rounds in")
    files = files or ["-"]
    for file in files:
        if file in COMMANDS and not os.path.exists(file):
            raise UsageError(f"the command {file} must come before its options")
        is_pipe = file == "-" or (os.path.exists(file) and not os.path.isfile(file))
        if repeated and is_pipe and not os.path.isdir(file):
            raise UsageError("--repeat needs files: a pipe can be read only once")
    return [sys.stdin.buffer if file == "-" else file for file in files]


def _report(total: Tally, times: list[float] | None, warm: float | None, format: str) -> None:
    if format == "text":
        return _print_text(total, times, warm)
    keys = "game rounds wins ties skipped bad shared seconds ns_per_round engine threads"
    fields = {key: getattr(total, key) for key in keys.split()}
    if times:
        fields["best_seconds"] = times[0]
    by_category = zip(Category, zip(*total.breakdown, strict=True), strict=False)
    breakdown = {category.name.lower(): counts for category, counts in by_category}
    citation: dict[str, object] = {"version": __version__, "cpu": cpu_name()}
    citation |= {"warm_ns_per_round": warm} if warm else {}
    if format == "json":
        return output.print_json(
            fields | ({"breakdown": breakdown} if breakdown else {}) | citation
        )
    output.print_csv(
        {"player": player + 1, **fields, "wins": wins}
        | {key: counts[player] for key, counts in breakdown.items()}
        | citation
        for player, wins in enumerate(total.wins)
    )


def _print_text(total: Tally, times: list[float] | None, warm: float | None) -> None:
    counts = {f"Player {player} wins": wins for player, wins in enumerate(total.wins, 1)}
    counts["Ties"] = total.ties
    output.print_table([(name, *_share(count, total)) for name, count in counts.items()], "<>>")
    if total.breakdown:
        print()
        _print_breakdown(total)
    passes = f"; median of {len(times):,}, best {output.duration(times[0])}" if times else ""
    print(
        f"\n{counted(total.rounds, 'comparison')} in {output.duration(total.seconds)}:"
        f" {output.speed(total.rounds, total.seconds)}"
        f" ({total.engine}, {counted(total.threads, 'thread')}{passes})"
    )
    if warm:
        print(f"Warm, without the cold start and the read: {output.duration(warm / 1e9)} each")


def _print_breakdown(total: Tally) -> None:
    players, most = range(len(total.wins)), max(map(max, total.breakdown))
    rows = [["", *(cell for p in players for cell in (f"Player {p + 1}", "", ""))]]
    for category in GAMES[total.game].order:
        rows.append([in_words(category)])
        for counts in total.breakdown:
            bar = output.bar(counts[category] / most, max(24 // len(players), 4))
            rows[-1] += [*_share(counts[category], total), bar]
    output.print_table(rows, "<" + ">><" * len(players))


def _share(count: int, total: Tally) -> tuple[str, str]:
    return f"{count:,}", f"{count / total.rounds:.1%}"
