"""Shows judgements: the report on one, its times, and a ranking of several."""

from collections.abc import Sequence
from math import inf

from evaluator.cli import output
from evaluator.errors import printable
from evaluator.judge.judgement import Judgement
from evaluator.judge.running.formats import FILE_SIZE
from evaluator.judge.timing import TURNS, Timing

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
    sizes = sorted(size for size in theirs.runs if size >= FILE_SIZE and size in ours.runs)
    if not sizes:
        return
    times = {size: [each.seconds_for(size) / size for each in (theirs, ours)] for size in sizes}
    longest = max(max(pair) for pair in times.values())

    rows = [["Time per comparison", "Yours", "", _OURS, ""]]
    for size, pair in times.items():
        rows.append([f"in {size:,} rounds"])
        for seconds in pair:
            rows[-1] += [output.duration(seconds), output.bar(seconds / longest, _BAR_WIDTH)]
    rows.append(["without the start-up", _per_round(theirs), "", _per_round(ours), ""])
    rows.append([f"range of {TURNS} runs", _range(theirs), "", _range(ours), ""])
    rows.append(["Start-up", _startup(theirs), "", _startup(ours), ""])
    for row in rows[1:-1]:
        row[0] = "  " + row[0]
    print()
    output.print_table(rows, "<><><")


def print_ranking(
    commands: Sequence[str], results: Sequence[Judgement], timings: Sequence[Timing], ours: Timing
) -> None:
    """A row for each program: the fewest wrong rounds first, and among equals the fastest."""
    ranked = sorted(zip(commands, results, timings, strict=True), key=lambda each: _rank(*each[1:]))
    timings = [timing for _, _, timing in ranked]
    rows = [["", "Command", "Result", "Start-up", "Per comparison", "Range", "Level with", "Why"]]
    for place, (command, result, timing) in enumerate(ranked, 1):
        times = [_startup(timing), _per_round(timing), _range(timing)]
        level = _level_with(timing, timings)
        why = printable(result.summary(output.as_flag))
        rows.append([str(place), printable(command), _outcome(result), *times, level, why])
    if ours.runs:
        times = [_startup(ours), _per_round(ours), _range(ours)]
        rows.append(["", _OURS, "", *times, _level_with(ours, timings), ""])
        output.print_table(rows, "><<>>><<")
    else:
        output.print_table([[row[1], row[2], row[-1]] for row in rows], "<<<")


def _level_with(timing: Timing, ranked: Sequence[Timing]) -> str:
    """The places of the other programs whose range of times overlaps this one's."""
    spread = timing.seconds_per_round
    places = []
    for place, other in enumerate(ranked, 1):
        other_spread = other.seconds_per_round
        if other is not timing and spread and other_spread and spread.overlaps(other_spread):
            places.append(str(place))
    return ", ".join(places)


def _rank(result: Judgement, timing: Timing) -> tuple[bool, bool, int, float]:
    is_judged = bool(result.differences) or not result.error
    has_real_mistakes = bool(result.differences) and not result.open_rules
    spread = timing.seconds_per_round
    per_round = spread.median if spread else inf
    return not is_judged, has_real_mistakes, result.differences or 0, per_round


def _outcome(result: Judgement) -> str:
    if result.open_rules:
        return f"right, {result.open_rules.condition}"
    if not result.differences:
        return "not judged" if result.error else "right"
    return f"{result.rounds_that_differ:,} wrong" if result.rounds_that_differ else "wrong"


def _startup(timing: Timing) -> str:
    return _duration(timing.startup_seconds)


def _per_round(timing: Timing) -> str:
    spread = timing.seconds_per_round
    return _duration(spread.median if spread else None)


def _range(timing: Timing) -> str:
    spread = timing.seconds_per_round
    return f"{_duration(spread.low)} to {_duration(spread.high)}" if spread else "-"


def _duration(seconds: float | None) -> str:
    return "-" if seconds is None else output.duration(seconds)
