"""Puts questions to a program: who wins each of these rounds, or how many does each player win?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import FIRST, FIRST_WINS, SECOND, TIED, Claim, Reply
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
    note: str = ""  # what it needed, if the usual files did not suit it

    @cached_property
    def room(self) -> int:
        """How many rounds one file can ask about. Finding that out takes a run."""
        room = _LARGE_FILE - _PADDING
        return room if self.reads_all_of(_LARGE_FILE, wins=room) else USUAL_ROOM

    def hasty(self) -> "Solver":
        return replace(self, timeout=short_timeout(self.samples, self.timeout))

    def run(self, text: bytes) -> Run:
        run = self.runner(text, self.timeout)
        check_status(run, is_strict=all(sample.status == 0 for sample in self.samples))
        return run

    def reads_all_of(self, size: int, wins: int = PADDING_WINS) -> bool:
        """Whether it counts the wins at the end of a file of this size. It raises no error."""
        win = text_of_rounds([self.suite.easy_win])
        loss = text_of_rounds([self.suite.easy_loss])
        return self._first_wins_in(loss * (size - wins - 1) + win * wins + loss) == wins

    def first_wins(self, rounds: Sequence[Round]) -> int | None:
        """Player 1's wins for these rounds, in their order, or None if it fails to say."""
        size = FILE_SIZE if len(rounds) <= FILE_SIZE else self.room + _PADDING
        files = (self._filled(part) for part in in_parts(rounds, size))
        wins = [self._first_wins_in(text_of_rounds(file)) for file in files]
        return None if None in wins else sum(filter(None, wins))

    def verdicts(self, rounds: Sequence[Round]) -> list[Claim] | None:
        """Its verdict on each round, or None if only its counts can tell."""
        if not self.reader.verdicts:
            return None
        padded = self._padded(rounds)
        output = self.run(text_of_rounds(padded)).stdout
        claims = self.reader.verdicts.read(output)
        if len(claims) != len(padded):
            if self.reader.gauges:
                return None
            raise self._error_for_missing("verdict", output)

        first, *answers = map(Reply, padded, claims)
        if not all(answer.is_right for answer in [first, *answers[len(rounds) :]]):
            raise inconsistency()
        wins = claims.count(FIRST_WINS)
        if self.reader.counts_in(output).get(FIRST, wins) != wins:
            raise ProgramError(Fault.MISCOUNT, "printed a total that its own verdicts do not give,")
        return claims[1 : 1 + len(rounds)]

    def counts(self, rounds: Sequence[Round]) -> Counts:
        """How many of the rounds it gives each outcome that it counts."""
        padded = self._padded(rounds)
        padding = {FIRST: PADDING_WINS, SECOND: len(padded) - len(rounds) - PADDING_WINS, TIED: 0}
        output = self.run(text_of_rounds(padded)).stdout
        counts = self.reader.counts_in(output)
        if not counts:
            raise self._error_for_missing("total", output)
        return {outcome: count - padding[outcome] for outcome, count in counts.items()}

    def _first_wins_in(self, text: bytes) -> int | None:
        try:
            return self.reader.first_wins_in(self.run(text).stdout)
        except ProgramError:
            return None

    def _error_for_missing(self, what: str, output: str) -> ProgramError:
        """Silence is a failure, but words that we do not know may be a right answer."""
        usual = min(len(sample.stdout.strip().splitlines()) for sample in self.samples)
        if len(output.strip().splitlines()) < usual:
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
    return min(timeout, _MIN_TIMEOUT + 10 * max((sample.seconds for sample in samples), default=0))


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


def in_parts(rounds: Sequence[Round], size: int) -> list[list[Round]]:
    return [list(rounds[start : start + size]) for start in range(0, len(rounds), size)]
