"""Shows judgements: the report on one, its times, and a ranking of several."""

from collections.abc import Sequence
from math import inf

from evaluator.cli import output
from evaluator.errors import printable
from evaluator.judge.judgement import Judgement
from evaluator.judge.running.timing import Timing
from evaluator.judge.running.workspace import FILE_SIZE

_OURS = "poker-evaluator"
_BAR_WIDTH = 16


def exit_status(results: Sequence[Judgement]) -> int:
    if any(result.differences for result in results):
        return output.FOUND_DIFFERENCE
    if any(result.error for result in results):
        return output.FAILURE
    return output.SUCCESS


def print_judgement(result: Judgement) -> None:
    for line in result.report(output.as_flag):
        output.print_wrapped(line)


def print_times(theirs: Timing, ours: Timing) -> None:
    """The time of a whole run divided by its rounds, at each size, and then the two parts of it."""
    points = [point for point in theirs.points if point.rounds >= FILE_SIZE]
    if not points:
        return
    our_seconds = dict(ours.points)
    times = {size: (seconds / size, our_seconds[size] / size) for size, seconds in points}
    longest = max(max(pair) for pair in times.values())

    rows = [["Time per comparison", "Yours", "", _OURS, ""]]
    for size, pair in times.items():
        rows.append([f"in {size:,} rounds"])
        for seconds in pair:
            rows[-1] += [output.duration(seconds), output.bar(seconds / longest, _BAR_WIDTH)]
    rows.append(["without the start-up", _per_round(theirs), "", _per_round(ours), ""])
    rows.append(["Start-up", _startup(theirs), "", _startup(ours), ""])
    for row in rows[1:-1]:
        row[0] = "  " + row[0]
    print()
    output.print_table(rows, "<><><")


def print_ranking(commands: Sequence[str], results: Sequence[Judgement], ours: Timing) -> None:
    """A row for each program: the fewest wrong rounds first, and among equals the fastest."""
    timed = bool(ours.points)
    rows = [["Command", "Result", "Start-up", "Per comparison", "Why"]]
    for command, result in sorted(zip(commands, results, strict=True), key=lambda x: _rank(x[1])):
        times = [_startup(result.times), _per_round(result.times)]
        why = printable(result.summary(output.as_flag))
        rows.append([printable(command), _outcome(result), *times, why])
    if timed:
        rows.append([_OURS, "", _startup(ours), _per_round(ours), ""])
        output.print_table(rows, "<<>><")
    else:
        output.print_table([[command, outcome, why] for command, outcome, _, _, why in rows], "<<<")


def _rank(result: Judgement) -> tuple[bool, int, bool, float]:
    was_tested = result.rounds is not None
    per_round = result.times.seconds_per_round or inf
    return not was_tested, result.differences or 0, bool(result.error), per_round


def _outcome(result: Judgement) -> str:
    if not result.differences:
        return "not judged" if result.error else "right"
    if result.rounds is None:
        return "wrong"
    return f"{result.differences:,} wrong"


def _startup(timing: Timing) -> str:
    return _duration(timing.startup_seconds)


def _per_round(timing: Timing) -> str:
    return _duration(timing.seconds_per_round)


def _duration(seconds: float | None) -> str:
    return "-" if seconds is None else output.duration(seconds)
