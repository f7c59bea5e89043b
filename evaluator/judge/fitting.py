"""The first step: finds how a program wants its rounds and how it reports, or says what failed."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import PurePath

from evaluator.batch.results import Round
from evaluator.errors import Hint, quoted
from evaluator.judge.answers.claims import FIRST, SECOND
from evaluator.judge.answers.gauges import Sample, numbers_for
from evaluator.judge.answers.outputs import Samples, has_players_swapped, reader_for
from evaluator.judge.running import project
from evaluator.judge.running.clues import DATA_SUFFIXES, Clues, follow_clues
from evaluator.judge.running.errors import Fault, ProgramError, missing_path
from evaluator.judge.running.formats import FILE_SIZE, FileFormat
from evaluator.judge.running.process import Run
from evaluator.judge.running.solver import PADDING_WINS, Runner, Solver, check_status, short_timeout
from evaluator.judge.running.workspace import Workspace
from evaluator.judge.suite import Suite, text_of_rounds
from evaluator.processes import describe_exit
from evaluator.rules.shuffle import Random

_WINS_IN_SAMPLES = 613, PADDING_WINS
_WINS_AND_TIES_IN_SAMPLE = 431, 58
_MAX_PATHS_TRIED = 3
_COMPLAINT_LENGTH = 2000  # characters
_FORMATS = {
    FileFormat(): "an LF after each round",
    FileFormat(after=b""): "no line end after the last round",
    FileFormat(separator=b"\r\n", after=b"\r\n"): "a CRLF after each round",
    FileFormat(separator=b"\r\n", after=b""): "a CRLF after each round but the last",
    FileFormat(count_line=True): "the number of rounds on the first line",
}
_WANTS_A_PATH = re.compile(r"argv|usage|args\b", re.IGNORECASE)
_WANTS_A_FILE = re.compile(r"no such file|file.*not ?found|(?:not|to|error) open", re.IGNORECASE)
_FILE_HINT = Hint("If it opens a file by another name, give that name with", file=...)
_TIME = re.compile(r"\d+\.\d+(?:e-?\d+)?|\d+ ?(?:[mnuµ]?s|(?:milli|micro|nano)?sec\w*)\b")


def fit(workspace: Workspace, suite: Suite, timeout: float) -> Solver:
    """Try the usual ways of giving it the rounds. Raise InputError if it cannot be judged."""
    clues = follow_clues(workspace)

    def watched_run(text: bytes, timeout: float) -> Run:
        try:
            return workspace.run(text, timeout)
        finally:
            workspace.copy.check_originals()

    def attempt(limit: float = timeout) -> Solver | ProgramError:
        try:
            return replace(learn(watched_run, suite, limit), runner=workspace.run, timeout=timeout)
        except ProgramError as error:
            return error

    # Give it each file that it says it misses: the user's own, or else our rounds.
    supplied: list[str] = []
    while isinstance(found := attempt(), ProgramError):
        name = missing_path(found.printed)
        if not name or os.path.isabs(name) or name in supplied or len(supplied) == _MAX_PATHS_TRIED:
            break
        if os.path.isfile(name):
            workspace.add_original(project.real_path(name))
        elif PurePath(name).suffix.lower() in ("", *DATA_SUFFIXES):
            workspace.add_place(name)
        else:
            break
        supplied.append(name)
    else:
        return found

    if found.fault is Fault.NO_START:
        raise found

    # An error from here on may be our own doing, so it is not the one to report.
    faults: set[Fault] = {found.fault}
    for note in _guesses(workspace, clues):
        guessed = attempt(short_timeout([], timeout) if Fault.HANG in faults else timeout)
        if isinstance(guessed, Solver):
            return replace(guessed, note=note)
        faults.add(guessed.fault)
    _add_advice(found, workspace, clues, supplied)
    raise found


def learn(runner: Runner, suite: Suite, timeout: float) -> Solver:
    """Learn how it reports, from easy rounds. Raise ProgramError if it fails."""

    def run_on(rounds: Sequence[Round], timeout: float) -> Run:
        run = runner(text_of_rounds(rounds), timeout)
        check_status(run)
        return run

    # With a win on the first line, a program that takes that line for a count does not fit.
    ordinary_rounds = [suite.easy_win, *islice(cycle(suite.ordinary_rounds), FILE_SIZE - 1)]
    files = [ordinary_rounds, *(_easy_rounds(suite, wins) for wins in _WINS_IN_SAMPLES)]
    runs = [run_on(rounds, timeout) for rounds in files]
    ordinary, *easy = map(Sample, (run.stdout for run in runs), files)
    tied = []
    with suppress(ProgramError):  # the search will report it
        rounds = _easy_rounds(suite, *_WINS_AND_TIES_IN_SAMPLE)
        tied.append(Sample(run_on(rounds, short_timeout(runs, timeout)).stdout, rounds))
    reader = reader_for(Samples(easy, ordinary, tied))
    if not reader:
        raise _why_unreadable(runs[0], easy)
    return Solver(runner, suite, timeout, reader, runs)


def _easy_rounds(suite: Suite, wins: int, ties: int = 0) -> list[Round]:
    """A file with so many wins and ties, scattered between a first and a last loss."""
    middle = [suite.easy_win] * wins + [suite.easy_tie] * ties
    middle += [suite.easy_loss] * (FILE_SIZE - 2 - len(middle))
    return [suite.easy_loss, *Random(wins).shuffled(middle), suite.easy_loss]


def _guesses(workspace: Workspace, clues: Clues) -> Iterator[str]:
    """Arrange the workspace in each of the other ways in turn, and yield a note on it."""
    absent = [name for name in clues.relative_names if not os.path.exists(workspace.folder / name)]
    for name in absent[:_MAX_PATHS_TRIED]:
        workspace.add_place(name)
        yield f'We put our rounds at "{name}".'
        workspace.remove_place(name)

    for format, words in _FORMATS.items():
        count_line = format.count_line or workspace.program.count_line
        workspace.format = format._replace(count_line=count_line)
        yield f"It failed until we gave it {words}."


def _why_unreadable(first_run: Run, easy: Sequence[Sample]) -> ProgramError:
    output = easy[0].output.strip()
    ending = "its last line was " + quoted(output.rpartition("\n")[2].strip())
    fault = Fault.UNREADABLE
    advice = ""
    if first_run.status != 0:
        fault = Fault.SAME_ANSWER
        problem = f"failed with {describe_exit(first_run.status)}"
    elif not output:
        problem = "printed nothing on standard output"
        advice = "Have it print Player 1's wins, or test a Python function with evaluator.verify."
    elif len({_TIME.sub("", each) for each in (first_run.stdout, easy[0].output)}) == 1:
        fault = Fault.SAME_ANSWER
        problem = f"printed the same for different files of easy rounds: {ending}"
    elif numbers_for(SECOND, easy) or has_players_swapped(easy):
        problem = "reports Player 2's wins, where Player 1's were expected"
        advice = "It may have the players swapped, or count them from 0."
    else:
        problem = "printed neither the right total nor a verdict for each of some easy rounds"
        advice = f"Player 1 won {easy[0].count_of(FIRST)} of {FILE_SIZE:,}, and {ending}."

    # Its complaint may be on either stream.
    last_words = first_run.stdout[-_COMPLAINT_LENGTH:]
    has_complained = first_run.status != 0 or missing_path(last_words)
    complaint = first_run.stderr.strip() or (last_words if has_complained else "")
    return ProgramError(fault, problem, advice, printed=complaint)


def _add_advice(error: ProgramError, workspace: Workspace, clues: Clues, tried: list[str]) -> None:
    """What else we know, and the ways out that could help."""
    invented = [name for name in tried if not os.path.exists(name)]
    advice = [f'We put our rounds at "{name}", which it could not find.' for name in invented]
    missing = missing_path(error.printed)
    is_lost = error.fault is Fault.SAME_ANSWER
    if absolute := [*filter(os.path.isabs, [missing or ""]), *clues.absolute_names]:
        advice.append(f'If it opens the absolute path "{absolute[0]}", make that relative.')
    elif is_lost and clues.has_rounds_compiled_in:
        advice.append("It has its rounds compiled in, so give a command that compiles it too.")
    elif not missing:  # we have already tried a file that it names
        is_given_a_path = any("{}" in word for word in workspace.program.arguments)
        if not is_given_a_path and (is_lost or _WANTS_A_PATH.search(error.printed)):
            advice.append("If it takes a path, write {} in the command where the path goes.")
        if is_lost or _WANTS_A_FILE.search(error.printed):
            error.hints += (_FILE_HINT,)
    if workspace.copy.is_partial:
        limit = f"{project.MAX_FILES:,} files and {project.MAX_BYTES // 1024**2} MiB"
        advice.append(f"We copy up to {limit} of a project, so it may need a folder of its own.")
    error.advice = " ".join([*advice, error.advice]).strip()
