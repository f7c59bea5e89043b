"""Puts questions to a program: who wins each of these rounds, or how many does each player win?"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import FIRST, SECOND, Claim, RoundAnswer
from evaluator.judge.answers.outputs import Counts, OutputReader
from evaluator.judge.running.errors import Fault, ProgramError
from evaluator.judge.running.formats import FILE_SIZE
from evaluator.judge.running.process import Run
from evaluator.judge.suite import Suite, text_of_rounds
from evaluator.processes import describe_exit

# Runs the program on the text of a plain hand file, within so many seconds.
Runner = Callable[[bytes, float], Run]

# Every file is padded to a multiple of FILE_SIZE.
# The padding is losses, but for a few wins, since a program may print a total of 0 or 1 oddly.
# The first and last lines are losses, so a program that miscounts those still gives a true total.
PADDING_WINS = 3
_PADDING = PADDING_WINS + 2
USUAL_ROOM = FILE_SIZE - _PADDING

_LARGE_FILE = 20 * FILE_SIZE
_MIN_TIMEOUT = 1.0  # seconds


@dataclass(frozen=True)
class Solver:
    """A program whose way of reporting has been learned. Its methods raise ProgramError."""

    runner: Runner
    suite: Suite
    timeout: float
    reader: OutputReader
    samples: Sequence[Run]  # on rounds that any program can answer

    @cached_property
    def room(self) -> int:
        """How many rounds one file can ask about. Finding that out takes a run."""
        wins = _LARGE_FILE - _PADDING
        try:
            return wins if self.reads_all_of(_LARGE_FILE, wins) else USUAL_ROOM
        except ProgramError:
            return USUAL_ROOM

    @property
    def short_timeout(self) -> float:
        return short_timeout(self.samples, self.timeout)

    def run(self, text: bytes, timeout: float | None = None) -> Run:
        run = self.runner(text, timeout or self.timeout)
        check_status(run, is_strict=all(sample.status == 0 for sample in self.samples))
        return run

    def reads_all_of(self, size: int, wins: int = PADDING_WINS) -> bool:
        """Whether it counts the easy wins that come at the end of a file of this size."""
        win = text_of_rounds([self.suite.easy_win])
        loss = text_of_rounds([self.suite.easy_loss])
        output = self.run(loss * (size - wins - 1) + win * wins + loss).stdout
        return self.reader.totals_in(output, size).get(FIRST) == wins

    def verdicts(self, rounds: Sequence[Round], timeout: float) -> list[Claim] | None:
        """Its verdict on each round, or None if only its counts can tell."""
        if not self.reader.verdict_readers:
            return None
        padded = self._padded(rounds)
        output = self.run(text_of_rounds(padded), timeout).stdout
        claims = self.reader.claims_in(output, len(padded))
        if claims is None:
            if self.reader.gauges:
                return None
            raise self._error_for_missing("verdict", output)

        asked = slice(1, 1 + len(rounds))
        answers = list(map(RoundAnswer, padded, claims))
        if not all(answer.is_right for answer in [answers[0], *answers[asked.stop :]]):
            raise inconsistency()
        wins = sum(1 for claim in claims if claim.holds(FIRST))
        if self.reader.counts_in(output).get(FIRST, wins) != wins:
            raise ProgramError(Fault.MISCOUNT, "printed a total that its own verdicts do not give,")
        return claims[asked]

    def counts(self, rounds: Sequence[Round], timeout: float) -> Counts:
        """How many of the rounds it gives each outcome that it counts."""
        padded = self._padded(rounds)
        padding = Counter({FIRST: PADDING_WINS, SECOND: len(padded) - len(rounds) - PADDING_WINS})
        output = self.run(text_of_rounds(padded), timeout).stdout
        counts = self.reader.counts_in(output)
        if not counts:
            raise self._error_for_missing("total", output)
        return {outcome: count - padding[outcome] for outcome, count in counts.items()}

    def first_wins(self, rounds: Sequence[Round]) -> int | None:
        """Player 1's wins for these rounds, in their order, or None if it fails to say."""
        size = FILE_SIZE if len(rounds) <= FILE_SIZE else self.room + _PADDING
        wins = 0
        for start in range(0, len(rounds), size):
            filled = self._filled(rounds[start : start + size])
            try:
                output = self.run(text_of_rounds(filled)).stdout
                wins += self.reader.totals_in(output, len(filled))[FIRST]
            except (ProgramError, KeyError):
                return None
        return wins

    def _error_for_missing(self, what: str, output: str) -> ProgramError:
        """Silence is a failure, but words that we do not know may be a right answer."""
        if _count_lines(output) < min(_count_lines(sample.stdout) for sample in self.samples):
            return ProgramError(Fault.SILENCE, f"printed no {what}")
        problem = f"printed something that we cannot read as its {what}"
        return ProgramError(Fault.UNREADABLE, problem)

    def _padded(self, rounds: Sequence[Round]) -> list[Round]:
        loss = self.suite.easy_loss
        return self._filled([loss, *rounds, *[self.suite.easy_win] * PADDING_WINS, loss])

    def _filled(self, rounds: Sequence[Round]) -> list[Round]:
        return [*rounds] + [self.suite.easy_loss] * (-len(rounds) % FILE_SIZE)


def short_timeout(samples: Sequence[Run], timeout: float) -> float:
    """A run that takes this long has probably hung, though only the full timeout proves it."""
    return min(timeout, _MIN_TIMEOUT + 10 * max(sample.seconds for sample in samples))


def check_status(run: Run, is_strict: bool = False) -> None:
    """Raise ProgramError if the run was a crash.

    Some programs return their answer, or nothing in particular, from `main`. So unless we know
    better, a status above 0 is a crash only with an error message, or with no output.
    """
    if run.status < 0 or (run.status and (is_strict or run.stderr.strip() or not run.stdout)):
        problem = f"crashed with {describe_exit(run.status)}"
        raise ProgramError(Fault.CRASH, problem, printed=run.stderr, code=run.status)


def inconsistency() -> ProgramError:
    problem = "gave answers that change, or that depend on other rounds,"
    return ProgramError(Fault.INCONSISTENT, problem)


def _count_lines(output: str) -> int:
    return sum(1 for line in output.splitlines() if line.strip())
