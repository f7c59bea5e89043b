"""`tally --check`: compares other people's answers with ours.

The answers may be one file, several files such as a class's, or just a total.
"""

import os
import sys
from collections import deque
from collections.abc import Iterator, Sequence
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
from evaluator.errors import InputError, printable
from evaluator.judge.answers.claims import Reply
from evaluator.judge.answers.files import AnswerFile
from evaluator.judge.judgement import Judgement, without_file
from evaluator.judge.open_rules import has_wheel
from evaluator.judge.submissions import Marks, Total, judge_answers, judge_total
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
    hand_files = _HandFiles(sources, options)

    if any(map(_is_total, check)):
        if len(check) > 1:
            raise UsageError("--check takes either one total, or files of answers")
        with reading_progress(reading) as progress:
            total = judge_total(int(check[0]), hand_files.rounds(progress))
        return _report_on_total(total, hand_files)

    paths = [path for argument in check for path in _answer_paths(argument)]
    answer_files = [
        AnswerFile(sys.stdin.buffer if path == "-" else path, options.players, answers_encoding)
        for path in paths
    ]
    if len(paths) == 1 and not os.path.isdir(check[0]):
        # One file is checked in constant memory, as the rounds are read.
        with reading_progress(reading) as progress:
            rounds = hand_files.rounds(progress)
            marks = judge_answers(answer_files[0], rounds)
            deque(rounds, maxlen=0)  # after an error, the rest must still be counted
        return _report_on_file(paths[0], marks, hand_files)

    with reading_progress(reading) as progress:
        all_rounds = list(hand_files.rounds(progress))
    return _report_on_class(paths, _judge_all(answer_files, all_rounds), hand_files)


def _judge_all(answer_files: list[AnswerFile], rounds: list[Round]) -> list[Marks]:
    results = []
    with progress_bar() as progress:
        for answers in answer_files:
            results.append(judge_answers(answers, rounds))
            progress(len(results), len(answer_files))
    return results


class _HandFiles:
    """Reads the rounds of all the hand files, once, and remembers what they held."""

    def __init__(self, sources: list[Source], options: Options) -> None:
        self.sources = sources
        self.options = options
        self._parts: list[Tally] = []
        self._has_wheel = False

    def rounds(self, progress: Progress) -> Iterator[Round]:
        for source in self.sources:
            scan = SourceScan(source, self.options, progress)
            for batch in scan:
                for played in rounds_in(batch):
                    self._has_wheel = self._has_wheel or has_wheel(played)
                    yield played
            self._parts.append(scan.counts())

    def counts(self) -> Tally:
        return total_of(self._parts)

    def notes_on(self, results: Sequence[Judgement]) -> list[str]:
        """After a clean pass, a warning if the rounds were too easy to prove much."""
        missing = []
        if not self.counts().ties:
            missing.append("no tie")
        if not self._has_wheel:
            missing.append(f"no {wheel_name(GAMES[self.options.game])}")
        if not missing or exit_status(results) != output.SUCCESS:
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
    paths = []
    for folder, subfolders, names in os.walk(argument):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        paths += [os.path.join(folder, name) for name in names if not name.startswith(".")]
    if not paths:
        raise InputError("the folder has no files of answers", None, argument)
    return sorted(paths)


# The reports


def _report_on_file(path: str, marks: Marks, hand_files: _HandFiles) -> Report:
    result = marks.judgement
    print_notes(hand_files.counts())
    rows = [_marks(path, result, hand_files)]
    if result.error:
        # Answers that do not line up with the rounds would give a report of false differences.
        message = result.error.message(as_flag)
        return Report([], lambda: None, rows=rows, notes=[message], status=output.FAILURE)
    record = {
        "rounds": result.rounds,
        "differences": result.differences,
        "mistakes": result.mistakes,
        "notes": result.remarks,
        **_wrong_lines(marks),
    }
    return Report(
        [record],
        lambda: print_judgement(result),
        rows=rows,
        notes=hand_files.notes_on([result]),
        status=exit_status([result]),
    )


def _report_on_class(paths: list[str], marked: list[Marks], hand_files: _HandFiles) -> Report:
    results = [marks.judgement for marks in marked]
    print_notes(hand_files.counts())
    rows = [_marks(path, result, hand_files) for path, result in zip(paths, results, strict=True)]
    return Report(
        [row | _wrong_lines(marks) for row, marks in zip(rows, marked, strict=True)],
        lambda: _print_class(rows, results),
        rows=rows,
        notes=hand_files.notes_on(results),
        status=exit_status(results),
    )


def _report_on_total(total: Total, hand_files: _HandFiles) -> Report:
    print_notes(hand_files.counts())
    result = total.judgement
    record = {
        "rounds": result.rounds,
        "total": total.claimed,
        "expected": total.expected,
        "right": not result.differences,
        "mistakes": total.suspects,
    }

    def print_text() -> None:
        print_judgement(result)
        if result.differences:
            print(f"\nTo find the bug, run: {_JUDGE}")

    notes = hand_files.notes_on([result])
    return Report([record], print_text, notes=notes, status=exit_status([result]))


def _marks(path: str, result: Judgement, hand_files: _HandFiles) -> dict[str, Any]:
    assert result.rounds is not None
    return {
        "file": path,
        "rounds": hand_files.counts().rounds,
        "answered": result.rounds,
        "right": result.rounds - result.rounds_that_differ,
        "differences": result.differences,
        "mistakes": result.mistakes,
        "notes": result.remarks,
        "error": without_file(result.error, as_flag) if result.error else None,
    }


def _wrong_lines(marks: Marks) -> dict[str, object]:
    return {
        "lines": [answer.round.line for answer in marks.first_differences],
        "causes": dict(marks.causes.most_common()),
        "details": list(map(_details, marks.first_differences)),
    }


def _details(answer: Reply) -> dict[str, object]:
    played = answer.round
    return {
        "line": played.line,
        "winners": [winner + 1 for winner in played.winners],
        "reason": reason(played.scores, played.lows, GAMES[played.game]),
        "answer": answer.claim.text,
    }


def _print_class(rows: list[dict[str, Any]], results: list[Judgement]) -> None:
    table = [["Answers", "Right", "Wrong", "Missing", "Why"]]
    for row, result in zip(rows, results, strict=True):
        counts = row["right"], result.rounds_that_differ, row["rounds"] - row["answered"]
        cells = [row["file"], *(f"{count:,}" for count in counts), result.summary(as_flag)]
        table.append([printable(cell) for cell in cells])
    output.print_table(table, "<>>><")
