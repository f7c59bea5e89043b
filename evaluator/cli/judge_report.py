"""The text reports of the `judge` command."""

from collections.abc import Sequence
from math import inf

from evaluator.batch.results import Round
from evaluator.cli import output
from evaluator.errors import counted, printable
from evaluator.judge.diagnosis.findings import Finding
from evaluator.judge.judgement import Judgement
from evaluator.judge.running.solver import FILE_SIZE
from evaluator.judge.running.timing import Timing
from evaluator.judge.suite import line_of_round
from evaluator.rules.explain import explanation
from evaluator.rules.games import GAMES

_OURS = "poker-evaluator"
_UNNAMED_GROUPS_SHOWN = 3
_INDENT = "    "
_BAR_WIDTH = 16


def print_result(result: Judgement) -> None:
    """Whether one program is right, and each of its mistakes with an example."""
    if result.rounds is None:
        print("Wrong, but the rounds cannot be found." if result.differences else "Not judged.")
    elif result.differences:
        print(f"Wrong on {result.differences:,} of {counted(result.rounds, 'test round')}.")
    else:
        print(f"Right on all {counted(result.rounds, 'test round')}.")

    for finding in result.diagnosis.mistakes:
        _print_finding(finding)
    for group in result.failures:
        _print_example(group.sentence, group.rounds)
        _print_stderr(group.stderr.splitlines())
    for sentence in result.miscounts:
        print(f"\n{sentence}")
    _print_unnamed(result.diagnosis.others)

    for note in result.notes:
        print()
        output.print_wrapped(note)
    if result.error:
        output.print_wrapped(result.error.message(output.as_flag))
        _print_stderr(result.error.printed.splitlines())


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
        rows.append([printable(command), _outcome(result), *times, printable(_summary(result))])
    if timed:
        rows.append([_OURS, "", _startup(ours), _per_round(ours), ""])
        output.print_table(rows, "<<>><")
    else:
        output.print_table([[command, outcome, why] for command, outcome, _, _, why in rows], "<<<")


def _print_finding(finding: Finding) -> None:
    _print_example(finding.sentence, [answer.round for answer in finding.answers])
    print(f"{_INDENT}Its answer: {finding.answers[0].claim.text}.")


def _print_example(sentence: str, rounds: Sequence[Round]) -> None:
    example = rounds[0]
    print()
    output.print_wrapped(f"{sentence} ({counted(len(rounds), 'round')})")
    print(_INDENT + line_of_round(example))
    why = explanation(example.winners, example.scores, example.lows, GAMES[example.game])
    output.print_wrapped(f"{why}.", _INDENT)


def _print_unnamed(groups: Sequence[Finding]) -> None:
    for group in groups[:_UNNAMED_GROUPS_SHOWN]:
        _print_finding(group)
    rest = sum(len(group.answers) for group in groups[_UNNAMED_GROUPS_SHOWN:])
    if rest:
        print(f"\nIt is wrong in other ways on {counted(rest, 'round')}: --format json lists all.")


def _print_stderr(lines: Sequence[str]) -> None:
    for line in lines:
        print(f"{_INDENT}| {printable(line.expandtabs(4))}".rstrip())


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


def _summary(result: Judgement) -> str:
    """The first thing that the full report would say."""
    sentences = result.mistakes + [group.sentence for group in result.diagnosis.others]
    if sentences:
        return output.first_of(sentences)
    if result.error:
        cause = result.error.cause
        printed = result.error.printed.splitlines()
        return f"{cause}: {printed[-1].strip()}" if printed else f"{cause}."
    return " ".join(result.notes)


def _startup(timing: Timing) -> str:
    return _duration(timing.startup_seconds)


def _per_round(timing: Timing) -> str:
    return _duration(timing.seconds_per_round)


def _duration(seconds: float | None) -> str:
    return "-" if seconds is None else output.duration(seconds)
