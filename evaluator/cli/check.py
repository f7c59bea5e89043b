"""`tally --check`: compares other people's answers with ours.

The answers may be one file, several files such as a class's, or just a total.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from evaluator.batch.counts import Counts, total_of
from evaluator.batch.options import Options, checked_encoding
from evaluator.batch.results import Round
from evaluator.batch.rounds import rounds_in
from evaluator.batch.scan import SourceScan
from evaluator.batch.source import Source
from evaluator.cli import check_report, output
from evaluator.cli.check_report import Submission
from evaluator.cli.inputs import print_notes, reading_options, reading_progress, sources_of
from evaluator.cli.output import UsageError
from evaluator.cli.progress import progress_bar
from evaluator.errors import InputError
from evaluator.judge.answers.files import AnswerFile
from evaluator.judge.checker import Checker
from evaluator.judge.diagnosis.model import can_model
from evaluator.judge.diagnosis.naming import (
    has_wheel,
    max_rounds_to_try_each_mistake,
    mistakes_giving_total,
)
from evaluator.parallel import Progress
from evaluator.rules.explain import wheel_name
from evaluator.rules.games import GAMES
from evaluator.system import expanded

_MAX_DIGITS = 18


def run(
    files: Sequence[str] = (),
    *,
    check: list[str],
    answers_encoding: str | None = None,
    threads: int | None = None,  # accepted, but the rounds are read in order on one thread
    format: str = "text",
    **reading: Any,
) -> int:
    options = reading_options(reading, each=True)
    with output.checking_options():
        answers_encoding = checked_encoding(answers_encoding)
    sources = sources_of(files)
    if "-" in check and sys.stdin.buffer in sources:
        raise UsageError("the rounds and the answers cannot both come from standard input")
    hand_files = _HandFiles(sources, options)

    if any(map(_is_total, check)):
        if len(check) > 1:
            raise UsageError("--check takes either one total, or files of answers")
        with reading_progress(reading) as progress:
            rounds = _rounds_if_few(hand_files.rounds(progress))
        return _report_total(int(check[0]), hand_files, rounds, format)

    paths = [path for argument in check for path in _answer_paths(argument)]
    answer_files = [
        AnswerFile(sys.stdin.buffer if path == "-" else path, options.players, answers_encoding)
        for path in paths
    ]
    if len(paths) == 1 and not os.path.isdir(check[0]) and format != "csv":
        checker = Checker(answer_files[0])
        with reading_progress(reading) as progress:
            checker.check(hand_files.rounds(progress))
        return _report_one(checker, hand_files, format)

    with reading_progress(reading) as progress:
        all_rounds = list(hand_files.rounds(progress))
    return _report_class(_check_all(paths, answer_files, all_rounds), hand_files, format)


class _HandFiles:
    """Reads the rounds of all the hand files, once, and remembers what they held."""

    def __init__(self, sources: list[Source], options: Options) -> None:
        self.sources = sources
        self.options = options
        self._parts: list[Counts] = []
        self._has_wheel = False

    def rounds(self, progress: Progress) -> Iterator[Round]:
        for source in self.sources:
            scan = SourceScan(source, self.options, progress)
            for batch in scan:
                for played in rounds_in(batch):
                    self._has_wheel = self._has_wheel or has_wheel(played)
                    yield played
            self._parts.append(scan.counts())

    def counts(self) -> Counts:
        return total_of(self._parts)

    def note_missing_edge_cases(self) -> None:
        """After a clean pass, warn if the rounds were too easy to prove much."""
        game = GAMES[self.options.game]
        missing = []
        if not self.counts().ties:
            missing.append("no tie")
        if not self._has_wheel:
            missing.append(f"no {wheel_name(game)}")
        if missing:
            output.say(
                f"note: these rounds have {' and '.join(missing)}, so a bug could still hide;"
                " to test every edge case, run: poker-evaluator judge 'YOUR COMMAND'"
            )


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


# One file of answers


def _report_one(checker: Checker, hand_files: _HandFiles, format: str) -> int:
    result = checker.result
    print_notes(hand_files.counts())
    for note in check_report.notes_on(checker):
        output.say(f"note: {note}")
    if format == "json":
        output.print_json(check_report.json_fields(result, result.mistakes()))
    else:
        check_report.print_differences(result, several_files=len(hand_files.sources) > 1)
    if result.differences:
        return output.FOUND_DIFFERENCE
    hand_files.note_missing_edge_cases()
    return output.SUCCESS


# Several files of answers


def _check_all(
    paths: list[str], answer_files: list[AnswerFile], rounds: list[Round]
) -> list[Submission]:
    submissions: list[Submission] = []
    with progress_bar() as progress:
        for path, answers in zip(paths, answer_files, strict=True):
            submissions.append(_check_submission(path, answers, rounds))
            progress(len(submissions), len(paths))
    return submissions


def _check_submission(path: str, answers: AnswerFile, rounds: list[Round]) -> Submission:
    """A file that cannot be read to its end keeps its right answers up to there."""
    checker = Checker(answers)
    error = None
    try:
        checker.check(rounds)
    except InputError as fault:
        message = fault.at_line(None, None).message(output.as_flag)
        error = f"line {fault.line}: {message}" if fault.line else message
    except OSError as fault:
        error = fault.strerror or str(fault)
    return check_report.submission_of(path, len(rounds), checker, error)


def _report_class(submissions: list[Submission], hand_files: _HandFiles, format: str) -> int:
    print_notes(hand_files.counts())
    check_report.print_class(submissions, format)
    if any(submission.differences for submission in submissions):
        return output.FOUND_DIFFERENCE
    if any(submission.error for submission in submissions):
        return output.FAILURE
    hand_files.note_missing_edge_cases()
    return output.SUCCESS


# A total


def _rounds_if_few(rounds: Iterator[Round]) -> list[Round] | None:
    """Read all the rounds, and return them if each known mistake can be tried on so many."""
    first = next(rounds)
    limit = max_rounds_to_try_each_mistake(first)
    kept = [first, *islice(rounds, limit - 1)]
    surplus = sum(1 for _ in rounds)
    return None if surplus or not can_model(GAMES[first.game]) else kept


def _report_total(
    claimed: int, hand_files: _HandFiles, rounds: list[Round] | None, format: str
) -> int:
    counts = hand_files.counts()
    print_notes(counts)
    is_right = claimed == counts.wins[0]
    mistakes = None
    if is_right:
        mistakes = []
    elif rounds:
        mistakes = mistakes_giving_total(rounds, claimed)
    check_report.print_total(claimed, counts, mistakes, format)
    if not is_right:
        return output.FOUND_DIFFERENCE
    hand_files.note_missing_edge_cases()
    return output.SUCCESS
