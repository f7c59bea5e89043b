"""The `judge` command: tests and times other people's programs."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path, PurePath
from typing import Any

import evaluator
from evaluator.cli import judge_report, output
from evaluator.cli.output import UsageError
from evaluator.cli.writer import Paragraphs, Report
from evaluator.errors import quoted
from evaluator.judge.programs import Entry, judge
from evaluator.judge.running.workspace import Program
from evaluator.judge.suite import make_suite
from evaluator.judge.timing import Spread, Timing
from evaluator.kernel import pick_engine
from evaluator.processes import cleaning_up_if_terminated, split_command, with_interpreter
from evaluator.progress import progress_bar
from evaluator.rules.games import Game, game_named
from evaluator.system import cpu_name


def run(
    commands: list[str],
    game: str = "five-card",
    file: Sequence[str] = (),
    count_line: bool = False,
    seed: int = 54,
    timeout: float = 10,
    no_timing: bool = False,
) -> Report:
    for name in file:
        _check_file_name(name)
    _check_quoting(commands)
    programs = [Program(command, _arguments_of(command), file, count_line) for command in commands]
    rules = game_named(game)
    tally = None if no_timing else _our_tally(rules)

    with cleaning_up_if_terminated(), progress_bar() as progress:
        entries, ours = judge(programs, tally, make_suite(rules, seed), timeout, progress)

    def print_text() -> None:
        if len(entries) == 1:
            judge_report.print_report(entries[0], ours)
        else:
            judge_report.print_ranking(entries, ours)

    records = [_record(entry, ours) for entry in entries]
    rows = [record | {"examples": " | ".join(record["examples"])} for record in records]
    status = judge_report.exit_status([entry.result for entry in entries])
    return Report(records, print_text, rows=rows, status=status)


def _check_file_name(name: str) -> None:
    """The rounds are written at this path, so it must not lead out of the temporary folder."""
    path = PurePath(name)
    if path.anchor or path.name in ("", ".."):
        raise UsageError(f"--file takes the relative path of a file, found {quoted(name)}")


def _check_quoting(commands: list[str]) -> None:
    """Catch `judge python3 solver.py`, which would be two commands."""
    if len(commands) == 2:
        interpreter, script = commands
        is_bare_name = interpreter.replace(".", "").isalnum() and not os.path.exists(interpreter)
        if is_bare_name and os.path.isfile(script) and not os.access(script, os.X_OK):
            raise UsageError(f'put each command in quotes, as in "{interpreter} {script}"')


def _arguments_of(command: str) -> list[str]:
    try:
        arguments = [command] if os.path.isfile(command) else split_command(command)
    except ValueError as error:
        raise UsageError(f"cannot read the command {quoted(command)}: {error}") from None
    if not arguments:
        raise UsageError("a command is empty")
    return with_interpreter(arguments)


def _our_tally(game: Game) -> Program:
    """Our own tally on one thread, from the package that is running now."""
    package_folder = str(Path(evaluator.__file__).parent.parent)
    script = "import sys; sys.path.insert(0, sys.argv.pop(1)); import evaluator.cli as c; c.main()"
    options = ["{}", "-q", "--threads", "1", "--game", game.name]
    return Program("", [sys.executable, "-c", script, package_folder, *options])


def _record(entry: Entry, ours: Timing) -> dict[str, Any]:
    command, result, timing = entry
    with redirect_stdout(StringIO()) as report:
        judge_report.print_report(entry, ours)
    error = [result.error.message(output.as_flag)] if result.error else []
    low, median, high = _figures(timing.per_round, unit=1e-9)
    return {
        "command": command,
        "rounds": result.rounds,
        "differences": result.differences,
        "examples": result.examples,
        "mistakes": result.mistakes,
        "startup_seconds": _figures(timing.startup)[1],
        "ns_per_round": median,
        "error": "\n".join(error + result.complaint.lines) or None,
        "notes": result.remarks + timing.notes,
        "ns_per_round_low": low,
        "ns_per_round_high": high,
        "our_ns_per_round": _figures(ours.per_round, unit=1e-9)[1],
        "our_startup_seconds": _figures(ours.startup)[1],
        "own_file_right": result.own_file_right,
        "report": Paragraphs(report.getvalue()),
        "version": evaluator.__version__,
        "cpu": cpu_name(),
        "engine": pick_engine("auto"),
    }


def _figures(time: Spread | None, unit: float = 1) -> Sequence[float | None]:
    """The low, the median and the high."""
    return [seconds / unit for seconds in time[:3]] if time and time.is_clear else [None] * 3
