"""Puts questions to a program: who wins each of these rounds, or how many does each player win?"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle, islice

from evaluator.batch.results import Round
from evaluator.errors import Hint
from evaluator.judge.answers import outputs
from evaluator.judge.answers.claims import FIRST, Claim
from evaluator.judge.answers.counts import Counts, Sample, count_readers
from evaluator.judge.answers.reader import OutputReader
from evaluator.judge.running.errors import (
    CrashError,
    HangError,
    InconsistentError,
    ProgramError,
    UnreadableError,
)
from evaluator.judge.running.process import Run
from evaluator.judge.running.stderr import missing_path
from evaluator.judge.running.workspace import FILE_SIZE, Workspace
from evaluator.judge.suite import Suite, text_of_rounds
from evaluator.processes import describe_exit
from evaluator.rules.shuffle import Random

# Every file is padded to FILE_SIZE.
# The padding is losses, but for a few wins, since a program may print a total of 0 or 1 oddly.
# The first and last lines are losses, so a program that miscounts those still gives a true total.
_PADDING_WINS = 3
MAX_ROUNDS_PER_FILE = FILE_SIZE - _PADDING_WINS - 2

_MIN_TIMEOUT = 1.0  # seconds
_COMPLAINT_LENGTH = 2000  # characters
_WINS_IN_SAMPLES = 613, 287, _PADDING_WINS
_WINS_AND_TIES_IN_SAMPLE = 431, 58
_SIGNS_OF_MISSING_INPUT = "no such file", "filenotfound", "cannot find", "argv", "usage"

TIMEOUT_HINT = Hint("If it is only slow, give a longer", timeout=...)


class Solver:
    """A program whose way of reporting has been learned.

    Making one runs the program on easy rounds, and raises ProgramError if it cannot be judged.
    """

    def __init__(self, workspace: Workspace, suite: Suite, timeout: float) -> None:
        self.workspace = workspace
        self.suite = suite
        self.timeout = timeout
        self._expects_status_0 = False

        ordinary_rounds = list(islice(cycle(suite.ordinary_rounds), FILE_SIZE))
        files = [ordinary_rounds, *map(self._easy_rounds, _WINS_IN_SAMPLES)]
        runs = [self._run_ordinary_rounds(ordinary_rounds), *map(self._run, files[1:])]
        ordinary, *easy = map(_sample, runs, files)
        if not outputs.verdict_readers(easy) and not count_readers(easy, FIRST):
            raise _why_unreadable(runs[0], easy)

        self._expects_status_0 = all(run.status == 0 for run in runs)
        self._usual_seconds = max(run.seconds for run in runs)
        self._usual_lines = min(_count_lines(sample.output) for sample in easy)
        self.reader = OutputReader(easy, ordinary, self._sample_with_ties())

    @property
    def short_timeout(self) -> float:
        """A run that takes this long has probably hung, though only the full timeout proves it."""
        return min(self.timeout, _MIN_TIMEOUT + 10 * self._usual_seconds)

    def run(self, timeout: float | None = None) -> Run:
        """Run it on the rounds that the workspace has on offer."""
        run = self.workspace.run(timeout or self.timeout)
        if self._expects_status_0 and run.status != 0:
            raise CrashError(f"crashed with {describe_exit(run.status)}")
        return run._replace(stdout=outputs.without_colour(run.stdout))

    def seems_to_hang(self, rounds: Sequence[Round]) -> bool:
        try:
            self._run(self._padded(rounds), self.short_timeout)
        except ProgramError as error:
            return isinstance(error, HangError)
        return False

    def verdicts(self, rounds: Sequence[Round]) -> list[Claim] | None:
        """Its verdict on each round, or None if only its counts can tell."""
        if not self.reader.verdict_readers:
            return None
        padded = self._padded(rounds)
        sample = _sample(self._run(padded), padded)
        claims = self.reader.claims_in(sample.output, FILE_SIZE)
        if claims is None:
            if self.reader.count_readers:
                return None
            raise self._error_for_missing("verdict", sample.output)

        right = [claim.holds(won) for claim, won in zip(claims, sample.winners, strict=True)]
        if not all([right[0], *right[1 + len(rounds) :]]):
            raise InconsistentError
        if all(right):
            self.reader.check_counts(sample)
        return claims[1 : 1 + len(rounds)]

    def counts(self, rounds: Sequence[Round]) -> Counts:
        """How many of the rounds it gives each outcome that it counts."""
        padded = self._padded(rounds)
        padding = Counter(played.winners for played in [padded[0], *padded[1 + len(rounds) :]])
        output = self._run(padded).stdout
        counts = self.reader.counts_in(output)
        if not counts:
            raise self._error_for_missing("total", output)
        return {outcome: count - padding[outcome] for outcome, count in counts.items()}

    def first_wins(self, rounds: Sequence[Round]) -> int:
        """Player 1's wins for a file of these rounds, in their order. Only the end is padded."""
        padded = [*rounds] + [self.suite.easy_loss] * (FILE_SIZE - len(rounds))
        return self.reader.tallies_in(self._run(padded).stdout, FILE_SIZE)[-1][FIRST]

    def times_counted(self, position: int) -> int:
        """How much a win on this line of the file adds to its total, which should be 1."""
        rounds = self._padded([])
        rounds[position] = self.suite.easy_win
        return self.first_wins(rounds) - _PADDING_WINS

    def _error_for_missing(self, what: str, output: str) -> ProgramError:
        """Silence is a failure, but words that we do not know may be a right answer."""
        if _count_lines(output) < self._usual_lines:
            return ProgramError(f"printed no {what}")
        return UnreadableError(f"printed something that we cannot read as its {what}")

    def _easy_rounds(self, wins: int, ties: int = 0) -> list[Round]:
        """A file with so many wins and ties, scattered between a first and a last loss."""
        loss = self.suite.easy_loss
        middle = [self.suite.easy_win] * wins + [self.suite.easy_tie] * ties
        middle += [loss] * (FILE_SIZE - 2 - len(middle))
        return [loss, *Random(wins).shuffled(middle), loss]

    def _padded(self, rounds: Sequence[Round]) -> list[Round]:
        padded = [self.suite.easy_loss, *rounds] + [self.suite.easy_win] * _PADDING_WINS
        return padded + [self.suite.easy_loss] * (FILE_SIZE - len(padded))

    def _run(self, rounds: Sequence[Round], timeout: float | None = None) -> Run:
        self.workspace.offer([text_of_rounds(rounds)], len(rounds))
        return self.run(timeout)

    def _run_ordinary_rounds(self, rounds: Sequence[Round]) -> Run:
        try:
            return self._run(rounds)
        except CrashError as error:
            raise _crash_on_ordinary_rounds(error) from None
        except HangError as error:
            raise HangError(error.problem, hints=[TIMEOUT_HINT]) from None

    def _sample_with_ties(self) -> Sample | None:
        rounds = self._easy_rounds(*_WINS_AND_TIES_IN_SAMPLE)
        with suppress(ProgramError):  # the search will report it
            return _sample(self._run(rounds, self.short_timeout), rounds)
        return None


def _sample(run: Run, rounds: Sequence[Round]) -> Sample:
    return Sample(run.stdout, [played.winners for played in rounds])


def _count_lines(output: str) -> int:
    return sum(1 for line in output.splitlines() if line.strip())


def _why_unreadable(first_run: Run, samples: Sequence[Sample]) -> ProgramError:
    error = outputs.why_unreadable(samples)
    if first_run.status != 0:
        problem = f"failed with {describe_exit(first_run.status)}"
        error = CrashError(problem, outputs.INPUT_ADVICE, hints=[outputs.FILE_HINT])
    error.printed = _complaint_in(first_run)
    return error


def _complaint_in(run: Run) -> str:
    """What a program that gave no answer said about it, which may be on either stream."""
    if run.stderr.strip():
        return run.stderr
    last_words = run.stdout[-_COMPLAINT_LENGTH:]
    return last_words if run.status != 0 or missing_path(last_words) else ""


def _crash_on_ordinary_rounds(error: CrashError) -> CrashError:
    problem = f"{error.problem} on ordinary rounds"
    # Python says "can't open file" of the script itself.
    said = error.printed.lower()
    if any(sign in said for sign in _SIGNS_OF_MISSING_INPUT) and "can't open file" not in said:
        hints = [outputs.FILE_HINT]
        return CrashError(problem, outputs.INPUT_ADVICE, hints=hints, printed=error.printed)
    return CrashError(problem, printed=error.printed)
