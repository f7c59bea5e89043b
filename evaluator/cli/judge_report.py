"""Shows judgements: a table with a line for each program, and the report on one."""

from collections.abc import Sequence
from math import inf

from evaluator.cli import output
from evaluator.errors import printable
from evaluator.judge.judgement import HIDES_TIES, Judgement
from evaluator.judge.programs import Entry
from evaluator.judge.running.formats import FILE_SIZE
from evaluator.judge.timing import Spread, Timing

_ON_SMALL_FILES = f"To be fair to all, the ratios compare whole runs on {FILE_SIZE:,} rounds."


def exit_status(results: Sequence[Judgement]) -> int:
    if any(result.differences for result in results):
        return output.FOUND_DIFFERENCE
    if any(result.error for result in results):
        return output.FAILURE
    return output.SUCCESS


def print_judgement(result: Judgement) -> None:
    for line in result.report(output.as_flag):
        output.print_wrapped(line)


def print_report(entry: Entry, ours: Timing) -> None:
    if entry.timing.small:
        rivals = [entry.timing.per_round, ours.per_round]
        _print_rows([_row(entry, rivals[0], rivals), _our_row(ours, rivals)])
        print()
    print_judgement(entry.result)
    for note in entry.timing.notes:
        print()
        output.print_wrapped(note)


def print_ranking(entries: Sequence[Entry], ours: Timing) -> None:
    """The fewest wrong rounds come first, and among equals the fastest."""
    is_limited = any(entry.timing.small and not entry.timing.large for entry in entries)
    times = [each.timing.small_run if is_limited else each.timing.per_round for each in entries]
    ranked = sorted(zip(entries, times, strict=True), key=lambda each: _rank(*each))
    footnotes = list(dict.fromkeys(note for entry, _ in ranked for note in _footnotes(entry)))
    marks = {note: f"[{number}]" for number, note in enumerate(footnotes, 1)}
    rows = []
    for entry, time in ranked:
        row = _row(entry, time, times, is_limited)
        row["Notes"] = " ".join(marks[note] for note in _footnotes(entry))
        rows.append(row | {"Why": entry.result.summary(output.as_flag)})
    _print_rows([*rows, _our_row(ours, [])] if ours.small else rows)

    if footnotes:
        print()
    if is_limited:
        output.print_wrapped(_ON_SMALL_FILES)
    for note in footnotes:
        output.print_wrapped(f"{marks[note]} {note}")


def _footnotes(entry: Entry) -> list[str]:
    return [note for note in entry.result.remarks if note == HIDES_TIES] + entry.timing.notes


def _rank(entry: Entry, time: Spread | None) -> tuple[bool, bool, float, float]:
    result = entry.result
    is_judged = bool(result.differences) or not result.error
    has_real_mistakes = bool(result.differences) and not result.open_rules
    return not is_judged, has_real_mistakes, result.differences or 0, time.median if time else inf


def _row(
    entry: Entry, time: Spread | None, rivals: Sequence[Spread | None], is_limited: bool = False
) -> dict[str, str]:
    timing = entry.timing
    per_round = timing.per_round
    ends = (per_round.low, per_round.high) if per_round and per_round.is_clear else ()
    has_small_run = is_limited or not timing.large
    return {
        "Command": entry.command,
        "Result": _outcome(entry.result),
        "Own file": {True: "right", False: "wrong", None: ""}[entry.result.own_file_right],
        "Per comparison": _duration(per_round),
        "Range": " to ".join(map(output.duration, ends)),
        "Start-up": _duration(timing.startup),
        f"{FILE_SIZE:,} rounds": _duration(timing.small_run) if has_small_run else "",
        "Ratio": _ratio(time, rivals),
    }


def _our_row(ours: Timing, rivals: Sequence[Spread | None]) -> dict[str, str]:
    entry = Entry("poker-evaluator", Judgement(), ours)
    return _row(entry, ours.per_round, rivals) | {"Result": ""}


def _print_rows(rows: list[dict[str, str]]) -> None:
    """A column with nothing in it is left out."""
    names = [name for name in rows[0] if any(row.get(name) for row in rows)]
    table = [names, *([printable(row.get(name, "")) for name in names] for row in rows)]
    output.print_table(table, "<" * len(names))


def _outcome(result: Judgement) -> str:
    if result.open_rules:
        return f"right, {result.open_rules.condition}"
    if result.rounds_that_differ:
        return f"{result.rounds_that_differ:,} of {result.rounds:,} wrong"
    if result.differences:
        return "wrong"
    return "not judged" if result.error else "right"


def _duration(time: Spread | None) -> str:
    if not time:
        return ""
    return output.duration(time.median) if time.is_clear else "lost in the noise"


def _ratio(time: Spread | None, rivals: Sequence[Spread | None]) -> str:
    """To the fastest of the rivals. A difference that is within their ranges is not claimed."""
    clear = [rival for rival in rivals if rival and rival.is_clear]
    if not time or time not in clear or len(clear) < 2:
        return ""
    fastest = min(clear, key=lambda rival: rival.median)
    if time != fastest and time.low <= fastest.high:
        return "level"
    ratio = time.median / fastest.median
    return f"{ratio:.2f}" if ratio < 10 else f"{ratio:,.0f}"
