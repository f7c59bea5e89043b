"""`tally --check`: compares other people's answers with ours.

The answers may be one file, several files such as a class's, or just a total.
"""

import os
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from evaluator.batch.counts import Tally, total_of
from evaluator.batch.options import Options, checked_encoding
from evaluator.batch.results import Round
from evaluator.batch.rounds import rounds_in
from evaluator.batch.scan import SourceScan
from evaluator.batch.source import Source
from evaluator.cli import output
from evaluator.cli.inputs import print_notes, reading_options, reading_progress, sources_of
from evaluator.cli.judge_report import exit_status, print_judgement
from evaluator.cli.output import UsageError, as_flag
from evaluator.cli.writer import Report
from evaluator.errors import InputError, counted, printable
from evaluator.judge.answers.claims import FIRST
from evaluator.judge.answers.files import AnswerFile
from evaluator.judge.judgement import without_file
from evaluator.judge.open_rules import has_wheel
from evaluator.judge.submissions import Marks, judge_answers, judge_total
from evaluator.parallel import Progress
from evaluator.progress import progress_bar
from evaluator.rules.explain import reason, wheel_name
from evaluator.rules.games import GAMES
from evaluator.system import expanded

_MAX_DIGITS = 18
_JUDGE = "poker-evaluator judge 'YOUR COMMAND'"


def run(
    files: Sequence[str] = (),
    *,
    check: list[str],
    answers_encoding: str | None = None,
    threads: int | None = None,  # accepted, but the rounds are read in order on one thread
    **reading: Any,
) -> Report:
    options = reading_options(reading, each=True)
    with output.checking_options():
        GAMES[options.game].check_players(options.players)
        answers_encoding = checked_encoding(answers_encoding)
    sources = sources_of(files)
    if "-" in check and sys.stdin.buffer in sources:
        raise UsageError("the rounds and the answers cannot both come from standard input")
    is_total = any(map(_is_total, check))
    if is_total and len(check) > 1:
        raise UsageError("--check takes either one total, or files of answers")

    paths = [] if is_total else [path for argument in check for path in _answer_paths(argument)]
    is_class = len(paths) > 1 or os.path.isdir(check[0])
    answer_files = [
        AnswerFile(sys.stdin.buffer if path == "-" else path, options.players, answers_encoding)
        for path in paths
    ]
    hand_files = _HandFiles(sources, options)
    with reading_progress(reading) as progress:
        rounds = hand_files.rounds(progress)
        if is_class:
            marked = _judge_all(answer_files, list(rounds))
        elif is_total:
            marked = [judge_total(int(check[0]), rounds)]
        else:  # one file is checked in constant memory, as the rounds are read
            marked = [judge_answers(answer_files[0], rounds)]
            deque(rounds, maxlen=0)  # after an error, the rest must still be counted

    counts = total_of(hand_files.tallies)
    print_notes(counts)
    rows = [_row(*each, counts.rounds) for each in zip(paths, marked, strict=False)]
    if is_class:
        report = _report_on_class(rows, marked)
    elif marked[0].is_total:
        report = _report_on_total(marked[0])
    else:
        report = _report_on_file(rows, marked[0])
    report.status = report.status or exit_status([each.judgement for each in marked])
    if report.status == output.SUCCESS:
        report.notes = hand_files.warnings()
    return report


def _judge_all(answer_files: list[AnswerFile], rounds: list[Round]) -> list[Marks]:
    marked = []
    with progress_bar() as progress:
        for answers in answer_files:
            marked.append(judge_answers(answers, iter(rounds)))
            progress(len(marked), len(answer_files))
    return marked


class _HandFiles:
    """Reads the rounds of all the hand files, once, and remembers what they held."""

    def __init__(self, sources: list[Source], options: Options) -> None:
        self.sources = sources
        self.options = options
        self.tallies: list[Tally] = []
        self._has_wheel = False

    def rounds(self, progress: Progress) -> Iterator[Round]:
        for source in self.sources:
            scan = SourceScan(source, self.options, progress)
            for batch in scan:
                for played in rounds_in(batch):
                    self._has_wheel = self._has_wheel or has_wheel(played)
                    yield played
            self.tallies.append(scan.counts())

    def warnings(self) -> list[str]:
        """One for a clean pass, if the rounds were too easy to prove much."""
        missing = []
        if not total_of(self.tallies).ties:
            missing.append("no tie")
        if not self._has_wheel:
            missing.append(f"no {wheel_name(GAMES[self.options.game])}")
        if not missing:
            return []
        return [
            f"note: these rounds have {' and '.join(missing)}, so a bug could still hide;"
            f" to test every edge case, run: {_JUDGE}"
        ]


# The arguments of --check


def _is_total(argument: str) -> bool:
    is_number = argument.isdecimal() and len(argument) <= _MAX_DIGITS
    return is_number and not os.path.exists(argument)


def _answer_paths(argument: str) -> list[str]:
    """The files that an argument stands for. A folder stands for all but its hidden files."""
    if not os.path.isdir(argument):
        return expanded(argument)
    paths = sorted(_files_in(argument))
    if not paths:
        raise InputError("the folder has no files of answers", None, argument)
    return paths


def _files_in(folder: str, above: Sequence[str] = ()) -> Iterator[str]:
    """Links are followed, except one that leads back to a folder on the way here."""
    way = [*above, os.path.realpath(folder)]
    for name in os.listdir(folder):
        path = os.path.join(folder, name)
        if not name.startswith(".") and os.path.realpath(path) not in way:
            yield from _files_in(path, way) if os.path.isdir(path) else [path]


# The reports


def _report_on_file(rows: list[dict[str, Any]], marks: Marks) -> Report:
    result = marks.judgement
    if result.error:
        # Answers that do not line up with the rounds would give a report of false differences.
        message = result.error.message(as_flag)
        return Report([], lambda: None, rows=rows, notes=[message], status=output.FAILURE)

    def print_text() -> None:
        print_judgement(result)
        _print_lines("", marks)

    record = {key: rows[0][key] for key in ("rounds", "differences", "mistakes", "notes", "lines")}
    return Report([record | _details(marks)], print_text, rows=rows)


def _report_on_class(rows: list[dict[str, Any]], marked: list[Marks]) -> Report:
    def print_text() -> None:
        table = [["Answers", "Right", "Wrong", "Missing", "Why"]]
        for row, marks in zip(rows, marked, strict=True):
            counts = ["", "", ""]
            if not marks.is_total:
                missing = row["rounds"] - row["answered"]
                counts = [f"{count:,}" for count in (row["right"], marks.causes.total(), missing)]
            why = printable(marks.judgement.summary(as_flag))
            table.append([printable(row["file"]), *counts, why])
        output.print_table(table, "<>>><")
        for row, marks in zip(rows, marked, strict=True):
            _print_lines(f" in {row['file']}", marks)

    records = [row | _details(marks) for row, marks in zip(rows, marked, strict=True)]
    return Report(records, print_text, rows=rows)


def _report_on_total(marks: Marks) -> Report:
    result = marks.judgement
    record = {
        "rounds": result.rounds,
        "total": marks.claimed_wins,
        "expected": marks.outcomes[FIRST],
        "right": not result.differences,
        "mistakes": marks.suspects,
    }

    def print_text() -> None:
        print_judgement(result)
        if result.differences:
            print(f"\nTo find the bug, run: {_JUDGE}")

    return Report([record], print_text)


def _row(path: str, marks: Marks, rounds: int) -> dict[str, Any]:
    """A total answers no one round, so it has no count of those."""
    result = marks.judgement
    answered = None if marks.is_total else result.rounds
    return {
        "file": path,
        "rounds": rounds,
        "answered": answered,
        "right": answered and answered - result.rounds_that_differ,
        "differences": result.differences,
        "mistakes": result.mistakes,
        "notes": result.remarks,
        "error": without_file(result.error, as_flag) if result.error else None,
        "lines": [answer.round.line for answer in marks.first_differences],
    }


def _details(marks: Marks) -> dict[str, object]:
    details = [
        {
            "line": played.line,
            "winners": [winner + 1 for winner in played.winners],
            "reason": reason(played.scores, played.lows, GAMES[played.game]),
            "answer": claim.text,
        }
        for played, claim in marks.first_differences
    ]
    return {"causes": dict(marks.causes.most_common()), "details": details}


def _print_lines(place: str, marks: Marks) -> None:
    for file, wrong in groupby(marks.first_differences, lambda answer: answer.round.file):
        lines = ", ".join(str(answer.round.line) for answer in wrong)
        print()
        output.print_wrapped(f"Wrong{place} for these lines of {file}: {lines}")
    if rest := marks.causes.total() - len(marks.first_differences):
        print(f"The list leaves out the last {counted(rest, 'wrong round')}.")
