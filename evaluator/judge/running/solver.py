"""Puts questions to a program: which of these rounds does Player 1 win, or how many of them?"""

from collections.abc import Sequence
from itertools import cycle, islice

from evaluator.batch.results import Round
from evaluator.errors import Hint, counted
from evaluator.judge.answers import outputs
from evaluator.judge.answers.claims import Claim
from evaluator.judge.running.errors import CrashError, HangError, ProgramError
from evaluator.judge.running.program import Program, Run
from evaluator.judge.suite import Suite, text_of_rounds
from evaluator.processes import describe_exit
from evaluator.rules.shuffle import Random

# Many programs assume the length of Project Euler's file, so every file is padded to that length.
FILE_SIZE = 1000

# The padding is losses, but for a few wins, since a program may print a total of 0 or 1 oddly.
# The first and last lines are losses, so a program that miscounts those still gives a true total.
_PADDING_WINS = 3
MAX_ROUNDS_PER_FILE = FILE_SIZE - _PADDING_WINS - 2

_MIN_TIMEOUT = 1.0  # seconds
_WINS_IN_SAMPLES = 613, 287, _PADDING_WINS
_SIGNS_OF_MISSING_INPUT = "no such file", "filenotfound", "cannot find", "argv", "usage"


class VerdictCountError(ProgramError):
    def __init__(self, verdicts: int) -> None:
        super().__init__(f"printed {counted(verdicts, 'verdict')}")
        self.verdicts = verdicts


class Solver:
    """A program whose way of reporting has been learned.

    Making one runs the program on easy rounds, and raises ProgramError if it cannot be judged.
    """

    def __init__(self, program: Program, suite: Suite, timeout: float) -> None:
        self.program = program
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
            if runs[0].status != 0:
                last_lines = "\n".join(runs[0].stdout.splitlines()[-3:])
                problem = f"failed with {describe_exit(runs[0].status)}"
                raise CrashError(
                    problem,
                    outputs.INPUT_ADVICE,
                    hints=[outputs.FILE_HINT],
                    printed=last_lines[-500:],
                )
            raise outputs.why_unreadable(samples)

        self._expects_status_0 = all(run.status == 0 for run in runs)
        # Its usual time is now known, so a round that makes it hang need not cost the full timeout.
        self.timeout = min(timeout, _MIN_TIMEOUT + 10 * max(run.seconds for run in runs))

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

    def miscounted_lines(self) -> list[str]:
        """A sentence for each end of the file at which its total goes wrong."""
        sentences = []
        for name, position in ("first", 0), ("last", -1):
            rounds = self._padded([])
            rounds[position] = self.suite.easy_win
            times_counted = self.total_in(self._run(rounds), FILE_SIZE) - _PADDING_WINS
            if times_counted < 1:
                sentences.append(f"It skips the {name} line of the file.")
            elif times_counted > 1:
                sentences.append(f"It counts the {name} line of the file twice.")
        return sentences

    def _padded(self, rounds: Sequence[Round]) -> list[Round]:
        padded = [self.suite.easy_loss, *rounds] + [self.suite.easy_win] * _PADDING_WINS
        return padded + [self.suite.easy_loss] * (FILE_SIZE - len(padded))

    def _run(self, rounds: Sequence[Round]) -> Run:
        with self.program.offered([text_of_rounds(rounds)], len(rounds)) as workspace:
            run = workspace.run(self.timeout)
        if self._expects_status_0 and run.status != 0:
            raise CrashError(f"crashed with {describe_exit(run.status)}")
        return run

    def _run_ordinary_rounds(self) -> Run:
        try:
            return self._run(list(islice(cycle(self.suite.ordinary_rounds), FILE_SIZE)))
        except CrashError as error:
            problem = f"{error.problem} on ordinary rounds"
            raise CrashError(
                problem, hints=_hints_on_crash(error.printed), printed=error.printed
            ) from None
        except HangError as error:
            hint = Hint("If it is only slow, give a longer", timeout=...)
            raise HangError(error.problem, hints=[hint]) from None

    def _run_easy_rounds(self, first_wins: Sequence[bool]) -> Run:
        return self._run(
            [self.suite.easy_win if won else self.suite.easy_loss for won in first_wins]
        )


def _scattered(wins: int) -> list[bool]:
    """For each line of a file with so many wins, whether it is one. The first and last are not."""
    middle = [True] * wins + [False] * (FILE_SIZE - 2 - wins)
    return [False, *Random(wins).shuffled(middle), False]


def _hints_on_crash(stderr: str) -> list[Hint]:
    text = stderr.lower()
    if "can't open file" in text:
        return []  # Python says this of the script itself
    if any(sign in text for sign in _SIGNS_OF_MISSING_INPUT):
        return [outputs.FILE_HINT]
    if "int(input(" in text:
        return [outputs.COUNT_LINE_HINT]
    return []
