"""Finds a program's answer to each round, even if it prints only a total or sometimes crashes.

A total hides which rounds were wrong, and two errors can cancel. So the rounds that are expected to
have one outcome go in one file, whose total then counts the surprises. Halving a file that has some
shows where they are. Once nine rounds or fewer are left, they are repeated 1, 2, 4, ... 256 times,
and the bits of the total give all nine answers at once.

Each surprise takes a few runs to find, so the search stops when it has a few of each kind. Once a
mistake has a name, its answers are the expected ones, and one run settles all of its other rounds.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby
from math import ceil
from operator import attrgetter

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import (
    FIRST,
    FIRST_DOES_NOT_WIN,
    FIRST_WINS,
    SECOND,
    TIE,
    TIED,
    Answer,
    Claim,
    Winners,
    won_by,
)
from evaluator.judge.answers.counts import Counts
from evaluator.judge.diagnosis.findings import Failure, kind_of, shared_traits, traits_of
from evaluator.judge.running.errors import (
    HangError,
    InconsistentError,
    ProgramError,
    RunawayError,
)
from evaluator.judge.running.solver import MAX_ROUNDS_PER_FILE, TIMEOUT_HINT, Solver

Expectation = Callable[[Round], Winners]

_ROUNDS_PER_TOTAL = 9  # their 511 copies fit in a file
_EXAMPLES_OF_A_KIND = 3
_MAX_FAILURES = 8
_MAX_RUNAWAYS = 2  # each of these runs lasts until the timeout

_CLAIMS = {FIRST: FIRST_WINS, SECOND: won_by(SECOND), TIED: TIE}
_NO_ONE_OUTCOME = Claim("counts that fit no one outcome", lambda winners: False)


class FlakyError(ProgramError):
    """The program failed on a file, and then passed every part of it."""


class Search:
    """Collects a program's answers and failures, over any number of calls to `examine`."""

    def __init__(self, solver: Solver, on_progress: Callable[[int], None]) -> None:
        self.solver = solver
        self.on_progress = on_progress  # is given the number of rounds that were just dealt with
        self.answers: list[Answer] = []
        self.failures: list[Failure] = []
        self.unsettled: list[Round] = []  # some are wrong, of kinds that have enough examples
        self.set_aside: list[Round] = []  # these are like rounds that it failed on
        self.depends_on_other_rounds = False
        self._surprises: Counter[str] = Counter()  # by kind
        self._failing_traits: list[set[str]] = []
        self._expect: Expectation = attrgetter("winners")

    def examine(self, rounds: Iterable[Round], expect: Expectation = attrgetter("winners")) -> None:
        """Find its answers. That is quickest where it gives those that are expected."""
        self._expect = expect
        self._surprises.clear()
        by_outcome = defaultdict(list)
        for played in rounds:
            by_outcome[expect(played)].append(played)

        # Ties come last, since they are the likeliest rounds to crash a program.
        for outcome in FIRST, SECOND, TIED:
            # One mistake tends to spoil rounds with similar hands. Sorting keeps those together.
            alike = sorted(by_outcome[outcome], key=lambda played: (kind_of(played), played.scores))
            known = [played for played in alike if self._has_enough_like(played)]
            others = [played for played in alike if not self._has_enough_like(played)]
            for group in others, known:
                for start in range(0, len(group), MAX_ROUNDS_PER_FILE):
                    self._examine_alike(group[start : start + MAX_ROUNDS_PER_FILE])

    def settle(self, expect: Expectation) -> None:
        """Examine the unsettled rounds again, with a better idea of what to expect."""
        rounds = self.unsettled
        self.unsettled = []
        self.examine(rounds, expect)

    def ask(self, rounds: Iterable[Round], expect: Expectation) -> list[Answer]:
        """The answers to rounds that are no part of the suite. Only failures on them are kept."""
        kept = self.answers, self.unsettled, self.set_aside
        self.answers, self.unsettled, self.set_aside = [], [], []
        try:
            self.examine(rounds, expect)
            return self.answers
        finally:
            self.answers, self.unsettled, self.set_aside = kept

    def _examine_alike(self, rounds: list[Round]) -> None:
        """Find the answers to rounds that should have one outcome, and narrow down any failure."""
        rounds = self._without_likely_failures(rounds)
        if not rounds:
            return
        surprises = self._surprises.copy()
        try:
            answers = self._answers_to(rounds)
        except ProgramError as error:
            self._surprises = surprises  # those that this file showed may be false
            self._narrow_down(rounds, error)
            return
        settled = {id(answer.round) for answer in answers}
        self.answers += answers
        self.unsettled += [played for played in rounds if id(played) not in settled]
        self.on_progress(len(rounds))

    # Rounds that it fails on

    def _without_likely_failures(self, rounds: list[Round]) -> list[Round]:
        if not self._failing_traits:
            return rounds
        kept = []
        for played in rounds:
            traits = set(traits_of(played))
            if any(failing <= traits for failing in self._failing_traits):
                self.set_aside.append(played)
            else:
                kept.append(played)
        return kept

    def _narrow_down(self, rounds: list[Round], error: ProgramError) -> None:
        if self._has_failed_too_often():
            self.set_aside += rounds
            return
        if len(rounds) == 1:
            self._add_failure(Failure(rounds[0], error))
            return

        found_before = len(self.failures) + len(self.set_aside)
        for part in self._parts_of(rounds, error):
            self._examine_alike(part)
        if len(self.failures) + len(self.set_aside) > found_before:
            return
        if isinstance(error, InconsistentError):
            self.depends_on_other_rounds = True
        else:
            problem = f"{error.problem} on one file, but not when given the same rounds again"
            hints = [TIMEOUT_HINT] if isinstance(error, HangError) else []
            raise FlakyError(problem, hints=hints, printed=error.printed)

    def _add_failure(self, failure: Failure) -> None:
        """After a few failures, whatever they share is set aside, so that the rest is reported."""
        self.failures.append(failure)
        if isinstance(failure.error, RunawayError):
            shared = traits_of(failure.round)[:1]
        elif len(self.failures) >= _EXAMPLES_OF_A_KIND:
            shared = shared_traits([each.round for each in self.failures])
        else:
            return
        if shared:
            self._failing_traits.append(set(shared))

    def _has_failed_too_often(self) -> bool:
        runaways = sum(1 for failure in self.failures if isinstance(failure.error, RunawayError))
        too_many = len(self.failures) >= _MAX_FAILURES or runaways >= _MAX_RUNAWAYS
        return too_many or self.depends_on_other_rounds

    def _parts_of(self, rounds: list[Round], error: ProgramError) -> list[list[Round]]:
        """Split the rounds of a failed run, so that the failure soon shows in a part of its own."""
        if isinstance(error, HangError):
            index = self._likely_hang(rounds)
            suspect = [rounds[index]]
            if self.solver.seems_to_hang(suspect):
                return [rounds[:index], suspect, rounds[index + 1 :]]
        if isinstance(error, InconsistentError):
            # A small part has room for many copies, which are unlikely to agree by chance.
            kinds = [list(alike) for _, alike in groupby(rounds, kind_of)]
            if len(kinds) > 1:
                return kinds
        middle = len(rounds) // 2
        return [rounds[:middle], rounds[middle:]]

    def _likely_hang(self, rounds: list[Round]) -> int:
        """The index of the first round that seems to hang, found without the full timeout."""
        if all(played.winners == TIED for played in rounds):
            return 0  # if one tie hangs, they usually all do
        start = 0
        end = len(rounds)
        while end - start > 1:
            middle = (start + end) // 2
            if self.solver.seems_to_hang(rounds[start:middle]):
                end = middle
            else:
                start = middle
        return start

    # Rounds that it answers. A file is filled with copies of them, which must all get one answer.

    def _answers_to(self, rounds: list[Round]) -> list[Answer]:
        claims = self.solver.verdicts(rounds * (MAX_ROUNDS_PER_FILE // len(rounds)))
        if claims is None:
            return self._answers_from_counts(rounds, self._counts(rounds))
        first_claims = claims[: len(rounds)]
        if claims != first_claims * (len(claims) // len(rounds)):
            raise InconsistentError
        return list(map(Answer, rounds, first_claims))

    def _counts(self, rounds: list[Round]) -> Counts:
        copies = MAX_ROUNDS_PER_FILE // len(rounds)
        counts = self.solver.counts(rounds * copies)
        if any(count % copies for count in counts.values()):
            raise InconsistentError
        return {outcome: count // copies for outcome, count in counts.items()}

    def _answers_from_counts(self, rounds: list[Round], counts: Counts) -> list[Answer]:
        """The answers that add up to these counts, except among rounds that are not worth it."""
        if not all(0 <= count <= len(rounds) for count in counts.values()):
            raise InconsistentError
        if all(count in (0, len(rounds)) for count in counts.values()):
            return self._noted([Answer(played, _claim_from(counts)) for played in rounds])
        if all(map(self._has_enough_like, rounds)):
            return []
        if len(rounds) <= _ROUNDS_PER_TOTAL:
            return self._noted(self._answers_from_bits(rounds, counts))

        # Split between groups of nine, so that each last step settles as many rounds as it can.
        groups = ceil(len(rounds) / _ROUNDS_PER_TOTAL)
        middle = groups // 2 * _ROUNDS_PER_TOTAL
        in_first = self._counts(rounds[:middle])
        in_second = {outcome: counts[outcome] - in_first[outcome] for outcome in counts}
        answers = self._answers_from_counts(rounds[:middle], in_first)
        return answers + self._answers_from_counts(rounds[middle:], in_second)

    def _answers_from_bits(self, rounds: list[Round], counts: Counts) -> list[Answer]:
        copies = [played for bit, played in enumerate(rounds) for _ in range(2**bit)]
        totals = self.solver.counts(copies)
        for outcome, total in totals.items():
            if not 0 <= total <= len(copies) or total.bit_count() != counts[outcome]:
                raise InconsistentError
        return [
            Answer(played, _claim_from({each: total & 2**bit for each, total in totals.items()}))
            for bit, played in enumerate(rounds)
        ]

    def _noted(self, answers: list[Answer]) -> list[Answer]:
        surprises = (each for each in answers if not each.claim.holds(self._expect(each.round)))
        self._surprises.update(kind_of(answer.round) for answer in surprises)
        return answers

    def _has_enough_like(self, played: Round) -> bool:
        return bool(self._surprises) and self._surprises[kind_of(played)] >= _EXAMPLES_OF_A_KIND


def _claim_from(counts: Counts) -> Claim:
    """What a program says of a round, given which of its counts the round adds to."""
    counted = [outcome for outcome, count in counts.items() if count]
    possible = counted or [outcome for outcome in _CLAIMS if outcome not in counts]
    if len(possible) == 1:
        return _CLAIMS[possible[0]]
    return FIRST_DOES_NOT_WIN if len(counts) == 1 else _NO_ONE_OUTCOME
