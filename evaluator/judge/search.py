"""Finds a program's answer to every round, even if it prints only a total or sometimes crashes.

A total hides which rounds were wrong, and two errors can cancel. So the rounds that Player 1 should
win go in one file, and those that it should not in another. Each total then counts the errors in
its file. Halving a file that has errors shows where they are. Once nine rounds or fewer are left,
they are repeated 1, 2, 4, ... 256 times, and the bits of the total give all nine answers at once.
"""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import FIRST_DOES_NOT_WIN, FIRST_WINS, Answer
from evaluator.judge.running.errors import HangError, ProgramError, RunawayError
from evaluator.judge.running.solver import MAX_ROUNDS_PER_FILE, TIMEOUT_HINT, Solver

_ROUNDS_PER_TOTAL = 9  # their 511 copies fit in a file

# Each failing round takes a few runs to find, so the search stops when it has enough of them.
_MAX_FAILURES = 60
_MAX_RUNAWAYS = 1  # each of these runs lasts until the timeout

_TOTALS_DISAGREE = "gives totals that do not add up"
_DEPENDS_ON_OTHERS = (
    "Its answer to a round depends on the other rounds in the file, or changes from run to run."
    " A variable may be left over from the round before."
)


class InconsistentError(ProgramError):
    """What the program does with a file fits no one set of answers to its rounds."""


class Failure(NamedTuple):
    """A round on which the program gives no answer."""

    round: Round
    error: ProgramError


class Search:
    """Collects a program's answers and failures, over any number of calls to `examine`."""

    def __init__(self, solver: Solver, on_progress: Callable[[int], None]) -> None:
        self.solver = solver
        self.on_progress = on_progress  # is given the number of rounds that were just settled
        self.answers: list[Answer] = []
        self.failures: list[Failure] = []
        self.untested = 0  # rounds that were given up on, after too many failures
        self.saw_wrong_total = False

    def examine(self, rounds: Sequence[Round]) -> None:
        wins = [played for played in rounds if played.winners == (0,)]
        losses = [played for played in rounds if played.winners == (1,)]
        # Ties go in a file of their own, since they are the likeliest rounds to crash a program.
        ties = [played for played in rounds if len(played.winners) > 1]
        for alike in wins, losses, ties:
            # One mistake tends to spoil rounds with similar hands. Sorting keeps those together.
            alike.sort(key=lambda played: sorted(played.scores, reverse=True))
            for start in range(0, len(alike), MAX_ROUNDS_PER_FILE):
                self._examine_alike(alike[start : start + MAX_ROUNDS_PER_FILE])

    def _examine_alike(self, rounds: list[Round]) -> None:
        """Find the answers to rounds that have one winner, and narrow down any failure."""
        try:
            answers = self._answers_to(rounds)
        except InconsistentError:
            raise
        except ProgramError as error:
            self._narrow_down(rounds, error)
        else:
            self.answers += answers

    def _narrow_down(self, rounds: list[Round], error: ProgramError) -> None:
        if len(rounds) == 1:
            self.failures.append(Failure(rounds[0], error))
            self.on_progress(1)
            return

        found_before = len(self.failures) + self.untested
        for part in self._parts_of(rounds, error):
            if self._has_enough_failures():
                self.untested += len(part)
                self.on_progress(len(part))
            else:
                self._examine_alike(part)
        if len(self.failures) + self.untested == found_before:
            problem = f"{error.problem} on one file, but not when given the same rounds again"
            hints = [TIMEOUT_HINT] if isinstance(error, HangError) else []
            raise InconsistentError(problem, hints=hints, printed=error.printed)

    def _parts_of(self, rounds: list[Round], error: ProgramError) -> list[list[Round]]:
        """Split the rounds of a failed run, so that the failure soon shows in a part of its own."""
        # If one tie fails, they usually all do, so halving would only repeat the failure.
        if len(rounds[0].winners) > 1:
            return [rounds[:1], rounds[1:]]
        if isinstance(error, HangError) and not self._has_enough_failures():
            index = self._likely_hang(rounds)
            suspect = [rounds[index]]
            if self.solver.seems_to_hang(suspect):
                return list(filter(None, [rounds[:index], suspect, rounds[index + 1 :]]))
        middle = len(rounds) // 2
        return [rounds[:middle], rounds[middle:]]

    def _likely_hang(self, rounds: list[Round]) -> int:
        """The index of the first round that seems to hang, found without the full timeout."""
        start = 0
        end = len(rounds)
        while end - start > 1:
            middle = (start + end) // 2
            if self.solver.seems_to_hang(rounds[start:middle]):
                end = middle
            else:
                start = middle
        return start

    def _has_enough_failures(self) -> bool:
        runaways = sum(1 for failure in self.failures if isinstance(failure.error, RunawayError))
        return len(self.failures) >= _MAX_FAILURES or runaways >= _MAX_RUNAWAYS

    def _answers_to(self, rounds: list[Round]) -> list[Answer]:
        claims = self.solver.verdicts(rounds)
        if claims is None:
            won = self._which_are_won(rounds, self._wins(rounds))
            claims = [FIRST_WINS if each else FIRST_DOES_NOT_WIN for each in won]
        else:
            self.on_progress(len(rounds))
        return [Answer(played, claim) for played, claim in zip(rounds, claims, strict=True)]

    def _wins(self, rounds: list[Round]) -> int:
        wins = self.solver.wins(rounds)
        if wins != sum(1 for played in rounds if played.winners == (0,)):
            self.saw_wrong_total = True
        return wins

    def _which_are_won(self, rounds: list[Round], wins: int) -> list[bool]:
        """Whether the program gives each round to Player 1, given that it gives `wins` of them."""
        if not 0 <= wins <= len(rounds):
            raise InconsistentError(_TOTALS_DISAGREE, _DEPENDS_ON_OTHERS)
        if wins in (0, len(rounds)):
            self.on_progress(len(rounds))
            return [wins > 0] * len(rounds)

        if len(rounds) <= _ROUNDS_PER_TOTAL:
            copies = [played for bit, played in enumerate(rounds) for _ in range(2**bit)]
            bits = self._wins(copies)
            if not 0 <= bits <= len(copies) or bits.bit_count() != wins:
                raise InconsistentError(_TOTALS_DISAGREE, _DEPENDS_ON_OTHERS)
            self.on_progress(len(rounds))
            return [bits & 2**bit != 0 for bit in range(len(rounds))]

        # Split between groups of nine, so that each last step settles as many rounds as it can.
        groups = ceil(len(rounds) / _ROUNDS_PER_TOTAL)
        middle = groups // 2 * _ROUNDS_PER_TOTAL
        first_half = rounds[:middle]
        second_half = rounds[middle:]
        wins_in_first = self._wins(first_half)
        won = self._which_are_won(first_half, wins_in_first)
        return won + self._which_are_won(second_half, wins - wins_in_first)
