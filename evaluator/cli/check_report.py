"""The reports of `tally --check`: on one file of answers, on a class, and on a total."""

from collections.abc import Sequence
from typing import NamedTuple

from evaluator.batch.counts import Counts
from evaluator.cli import output
from evaluator.errors import counted, printable
from evaluator.judge.answers.claims import Answer
from evaluator.judge.checker import Checker, Comparison
from evaluator.judge.diagnosis.findings import Finding
from evaluator.judge.diagnosis.naming import note_on_open_rules
from evaluator.rules.explain import explanation, hand_names, reason
from evaluator.rules.games import GAMES

_DIFFERENCES_SHOWN = 10


def notes_on(checker: Checker) -> list[str]:
    result = checker.result
    notes = []
    if result.looks_swapped:
        hint = "the players may be swapped, or counted from 0"
        notes.append(f"nearly every answer is the opposite of ours: {hint}")
    elif result.differences and not result.can_be_diagnosed:
        limit = counted(len(result.evidence), "round")
        notes.append(f"mistakes are named only for files of up to {limit}")
    if checker.closing_total_disagrees():
        wins = counted(result.claimed_wins, "win")
        notes.append(f"the closing total differs from the answers, which give Player 1 {wins}")
    return notes


# One file of answers


def json_fields(result: Comparison, mistakes: Sequence[Finding]) -> dict[str, object]:
    return {
        "rounds": result.answered,
        "differences": result.differences,
        "lines": [answer.round.line for answer in result.first_differences],
        "causes": dict(result.causes.most_common()),
        "mistakes": [finding.sentence for finding in mistakes],
        "details": [_details(answer) for answer in result.first_differences],
    }


def _details(answer: Answer) -> dict[str, object]:
    played = answer.round
    return {
        "line": played.line,
        "winners": [winner + 1 for winner in played.winners],
        "reason": reason(played.scores, played.lows, GAMES[played.game]),
        "answer": answer.claim.text,
    }


def print_differences(result: Comparison, several_files: bool) -> None:
    rounds = counted(result.answered, "round")
    if not result.differences:
        print(f"No difference in {rounds}")
        return

    heading = f"{counted(result.differences, 'difference')} in {rounds}"
    if result.differences > _DIFFERENCES_SHOWN:
        heading += f"; the first {_DIFFERENCES_SHOWN} follow"
    print(heading)
    for answer in result.first_differences[:_DIFFERENCES_SHOWN]:
        _print_difference(answer, several_files)

    print("\nWhat decided those rounds:")
    causes = result.causes.most_common()
    output.print_table([("", f"{count:,}", cause) for cause, count in causes], "<><")

    mistakes = result.mistakes()
    if mistakes:
        print("\nKnown mistakes that give those answers:")
        rows = [("", f"{len(finding.answers):,}", finding.sentence) for finding in mistakes]
        output.print_table(rows, "<><")
    if len(result.first_differences) == result.differences:
        open_rules = note_on_open_rules([answer.round for answer in result.first_differences])
        if open_rules:
            print(f"\n{open_rules}")


def _print_difference(answer: Answer, several_files: bool) -> None:
    played = answer.round
    place = printable(f"{played.file}:{played.line}") if several_files else f"Line {played.line}"
    ours = explanation(played.winners, played.scores, played.lows, GAMES[played.game])
    print()
    output.print_wrapped(f"{place}: {ours}. Your answer: {answer.claim.text}.")

    names = hand_names(played.scores, played.lows)
    rows = []
    for player, hand in enumerate(played.hands):
        rows.append(("", f"Player {player + 1}", " ".join(hand), names[player]))
    if played.board:
        rows.append(("", "Board", " ".join(played.board), ""))
    output.print_table(rows, "<<<<")


# Several files of answers


class Submission(NamedTuple):
    """One row of the report on a class."""

    file: str
    rounds: int
    answered: int
    right: int
    differences: int
    mistakes: list[str]
    notes: list[str]
    error: str | None
    json_only: dict[str, object]  # the lines, causes and details, as for one file


def submission_of(path: str, rounds: int, checker: Checker, error: str | None) -> Submission:
    result = checker.result
    mistakes = result.mistakes()
    fields = json_fields(result, mistakes)
    return Submission(
        file=path,
        rounds=rounds,
        answered=result.answered,
        right=result.answered - result.differences,
        differences=result.differences,
        mistakes=[finding.sentence for finding in mistakes],
        notes=[] if error else notes_on(checker),
        error=error,
        json_only={key: fields[key] for key in ("lines", "causes", "details")},
    )


def print_class(submissions: Sequence[Submission], format: str) -> None:
    if format == "text":
        header = "Answers", "Right", "Wrong", "Missing", "Why"
        output.print_table([header, *map(_text_row, submissions)], "<>>><")
        return

    rows = []
    for submission in submissions:
        row = submission._asdict()
        json_only = row.pop("json_only")
        rows.append(row | json_only if format == "json" else row)
    if format == "csv":
        output.print_csv(rows)
    else:
        for row in rows:
            output.print_json(row)


def _text_row(submission: Submission) -> tuple[str, ...]:
    remarks = [submission.error] if submission.error else []
    remarks += submission.notes
    if submission.mistakes:
        remarks.append(output.first_of(submission.mistakes))
    counts = submission.right, submission.differences, submission.rounds - submission.answered
    cells = [submission.file, *(f"{count:,}" for count in counts), "; ".join(remarks)]
    return tuple(map(printable, cells))


# A total


def print_total(claimed: int, counts: Counts, mistakes: list[str] | None, format: str) -> None:
    """`mistakes` is None if the catalogue could not be tried on these rounds."""
    wins = counts.wins[0]
    if claimed != wins and claimed in counts.wins:
        player = counts.wins.index(claimed) + 1
        mistakes = [f"It counts Player {player}'s wins.", *(mistakes or [])]

    fields = {
        "rounds": counts.rounds,
        "total": claimed,
        "expected": wins,
        "right": claimed == wins,
        "mistakes": mistakes,
    }
    if format == "json":
        output.print_json(fields)
    elif format == "csv":
        output.print_csv([fields])
    else:
        verdict = "right" if claimed == wins else "wrong"
        print(
            f"{claimed:,} is {verdict}: Player 1 wins {wins:,} of {counted(counts.rounds, 'round')}"
        )
        if claimed != wins:
            _print_suspects(claimed, mistakes)


def _print_suspects(claimed: int, mistakes: list[str] | None) -> None:
    if mistakes:
        print(f"\nKnown mistakes that give {claimed:,} on these rounds:")
        for sentence in mistakes:
            print(f"  {sentence}")
    elif mistakes is not None:
        print(f"\nNo single known mistake gives {claimed:,} on these rounds.")
    print("\nTo find the bug, run: poker-evaluator judge 'YOUR COMMAND'")
