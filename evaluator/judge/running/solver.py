"""Puts questions to a program: which of these rounds does Player 1 win, or how many of them?"""

from collections.abc import Sequence
from itertools import cycle, islice

from evaluator.batch.results import Round
from evaluator.errors import Hint, counted
from evaluator.judge.answers import outputs
from evaluator.judge.answers.claims import Claim
from evaluator.judge.running.errors import CrashError, HangError, ProgramError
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
_SIGNS_OF_MISSING_INPUT = "no such file", "filenotfound", "cannot find", "argv", "usage"

TIMEOUT_HINT = Hint("If it is only slow, give a longer", timeout=...)


class VerdictCountError(ProgramError):
    def __init__(self, verdicts: int) -> None:
        super().__init__(f"printed {counted(verdicts, 'verdict')}")
        self.verdicts = verdicts


class Solver:
    """A program whose way of reporting has been learned.

    Making one runs the program on easy rounds, and raises ProgramError if it cannot be judged.
    """

    def __init__(self, workspace: Workspace, suite: Suite, timeout: float) -> None:
        self.workspace = workspace
        self.suite = suite
        self.timeout = timeout
        self._expects_status_0 = False

        runs = [self._run_ordinary_rounds()]
        samples = []
        for wins in _WINS_IN_SAMPLES:
            first_wins = _scattered(wins)
            runs.append(self._run_easy_rounds(first_wins))
            samples.append(outputs.Sample(runs[-1].stdout, first_wins))
        self.verdict_reader = outputs.find_verdict_reader(samples)
        self.total_reader = outputs.find_total_reader(samples)
        if not self.verdict_reader and not self.total_reader:
            raise _why_unreadable(runs[0], samples)

        self._expects_status_0 = all(run.status == 0 for run in runs)
        self._usual_seconds = max(run.seconds for run in runs)

    @property
    def short_timeout(self) -> float:
        """A run that takes this long has probably hung, though only the full timeout proves it."""
        return min(self.timeout, _MIN_TIMEOUT + 10 * self._usual_seconds)

    def seems_to_hang(self, rounds: Sequence[Round]) -> bool:
        try:
            self._run(self._padded(rounds), self.short_timeout)
        except ProgramError as error:
            return isinstance(error, HangError)
        return False

    def verdicts(self, rounds: Sequence[Round]) -> list[Claim] | None:
        """Its verdict on each round, or None if only its total can tell."""
        if not self.verdict_reader:
            return None
        claims = self.verdict_reader.read(self._run(self._padded(rounds)).stdout)
        if len(claims) == FILE_SIZE:
            return claims[1 : 1 + len(rounds)]
        if self.total_reader:
            return None
        if len(claims) < FILE_SIZE:
            raise ProgramError("printed no verdict")
        raise ProgramError("printed more than one verdict")

    def wins(self, rounds: Sequence[Round]) -> int:
        """How many of the rounds it gives to Player 1."""
        run = self._run(self._padded(rounds))
        return self.total_in(run, FILE_SIZE) - _PADDING_WINS

    def total_in(self, run: Run, rounds: int) -> int:
        """Player 1's wins, from the output for a file of so many rounds."""
        if self.total_reader:
            total = self.total_reader.read(run.stdout)
            if total is None:
                raise ProgramError("printed no total")
            return total
        assert self.verdict_reader
        claims = self.verdict_reader.read(run.stdout)
        if len(claims) != rounds:
            raise VerdictCountError(len(claims))
        return sum(1 for claim in claims if claim.holds((0,)))

    def times_counted(self, position: int) -> int:
        """How much a win on this line of the file adds to its total, which should be 1."""
        rounds = self._padded([])
        rounds[position] = self.suite.easy_win
        return self.total_in(self._run(rounds), FILE_SIZE) - _PADDING_WINS

    def _padded(self, rounds: Sequence[Round]) -> list[Round]:
        padded = [self.suite.easy_loss, *rounds] + [self.suite.easy_win] * _PADDING_WINS
        return padded + [self.suite.easy_loss] * (FILE_SIZE - len(padded))

    def _run(self, rounds: Sequence[Round], timeout: float | None = None) -> Run:
        self.workspace.offer([text_of_rounds(rounds)], len(rounds))
        run = self.workspace.run(timeout or self.timeout)
        if self._expects_status_0 and run.status != 0:
            raise CrashError(f"crashed with {describe_exit(run.status)}")
        return run

    def _run_ordinary_rounds(self) -> Run:
        try:
            return self._run(list(islice(cycle(self.suite.ordinary_rounds), FILE_SIZE)))
        except CrashError as error:
            raise _crash_on_ordinary_rounds(error) from None
        except HangError as error:
            raise HangError(error.problem, hints=[TIMEOUT_HINT]) from None

    def _run_easy_rounds(self, first_wins: Sequence[bool]) -> Run:
        return self._run(
            [self.suite.easy_win if won else self.suite.easy_loss for won in first_wins]
        )


def _scattered(wins: int) -> list[bool]:
    """For each line of a file with so many wins, whether it is one. The first and last are not."""
    middle = [True] * wins + [False] * (FILE_SIZE - 2 - wins)
    return [False, *Random(wins).shuffled(middle), False]


def _why_unreadable(first_run: Run, samples: Sequence[outputs.Sample]) -> ProgramError:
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
