"""The second step: finds a program's answer to each round, even if it prints only a total.

A total hides which rounds were wrong, and two errors can cancel. So the rounds that are expected to
have one outcome go in one file, whose total then counts the surprises. Halving a file that has some
shows where they are. Once nine rounds or fewer are left, they are repeated 1, 2, 4, ... 256 times,
and the bits of the total give all nine answers at once.

Each surprise takes a few runs to find, so the search stops when it has a few of each kind. Once a
mistake has a name, its answers are the expected ones, and one run settles all of its other rounds.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil
from operator import attrgetter

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import CLAIMS, FIRST_DOES_NOT_WIN, Claim, Reply, Winners
from evaluator.judge.answers.outputs import Counts
from evaluator.judge.diagnosis.findings import Failure, kind_of, shared_traits, traits_of
from evaluator.judge.running.errors import Fault, ProgramError
from evaluator.judge.running.solver import USUAL_ROOM, Solver, in_parts, inconsistency

Expectation = Callable[[Round], Winners]

_ROUNDS_PER_TOTAL = 9  # their 511 copies fit in a file
_EXAMPLES_OF_A_KIND = 3
_MAX_FAILURES = 8
_MAX_RUNAWAYS = 2
_RUNAWAYS = Fault.HANG, Fault.FLOOD  # each such run lasts until a limit
_NO_ONE_OUTCOME = Claim("counts that fit no one outcome", lambda winners: False)


@dataclass
class Evidence:
    """What the searches have found so far."""

    answers: list[Reply] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    unsettled: list[Round] = field(default_factory=list)  # of kinds that have enough examples
    set_aside: list[Round] = field(default_factory=list)  # like rounds that it failed on
    depends_on_other_rounds: bool = False
    error: ProgramError | None = None  # why it cannot be judged to the end

    @property
    def has_differences(self) -> bool:
        is_right = all(answer.is_right for answer in self.answers)
        return bool(self.failures) or self.depends_on_other_rounds or not is_right


def search(
    solver: Solver,
    rounds: Iterable[Round],
    earlier: Evidence,
    expect: Expectation = attrgetter("winners"),
) -> Evidence:
    """Add its answers to these rounds. That is quickest where it gives those that are expected."""
    by_outcome = defaultdict(list)
    for played in rounds:
        by_outcome[expect(played)].append(played)

    searcher = _Searcher(solver, expect, Evidence(*map(copy, vars(earlier).values())))
    for outcome in CLAIMS:  # ties come last, since they are the likeliest to crash a program
        searcher.examine_all(by_outcome[outcome])
    return searcher.found


class _Searcher:
    def __init__(self, solver: Solver, expect: Expectation, found: Evidence) -> None:
        self.solver = self._patient = solver
        self.expect = expect
        self.found = found
        self._surprises: Counter[str] = Counter()  # by kind

    def examine_all(self, rounds: list[Round]) -> None:
        """The rounds should all have one outcome."""
        # One mistake tends to spoil rounds with similar hands. Sorting keeps those together.
        alike = sorted(rounds, key=lambda played: (kind_of(played), played.scores))
        known = [played for played in alike if self._has_enough_like(played)]
        others = [played for played in alike if not self._has_enough_like(played)]
        for group in others, known:
            room = self.solver.room if len(group) > USUAL_ROOM else USUAL_ROOM
            for part in in_parts(group, room):
                self._examine(part)

    def _examine(self, rounds: list[Round]) -> None:
        """Find the answers to the rounds of one file, and narrow down any failure."""
        rounds = self._without_likely_failures(rounds)
        if not rounds or self.found.error:
            return
        surprises = self._surprises.copy()
        try:
            answers = self._answers_to(rounds)
        except ProgramError as error:
            self._surprises = surprises  # those that this file showed may be false
            self._narrow_down(rounds, error)
            return
        settled = {id(answer.round) for answer in answers}
        self.found.answers += answers
        self.found.unsettled += [played for played in rounds if id(played) not in settled]

    # Rounds that it fails on

    def _without_likely_failures(self, rounds: list[Round]) -> list[Round]:
        """After a few failures, whatever they share is set aside, so that the rest is reported."""
        failing = _failing_traits(self.found.failures)
        kept = []
        for played in rounds:
            if any(traits.issubset(traits_of(played)) for traits in failing):
                self.found.set_aside.append(played)
            else:
                kept.append(played)
        return kept

    def _narrow_down(self, rounds: list[Round], error: ProgramError) -> None:
        found = self.found
        if self._has_failed_too_often():
            found.set_aside += rounds
            return
        if len(rounds) == 1:
            found.failures.append(Failure(rounds[0], error))
            return

        failed_before = len(found.failures) + len(found.set_aside)
        for part in _parts_of(rounds, error):
            # Only the full timeout proves a hang, but a short one is enough to track it down.
            is_hasty = error.fault is Fault.HANG and len(part) > 1 and len(rounds) <= USUAL_ROOM
            self.solver = self._patient.hasty() if is_hasty else self._patient
            self._examine(part)
        self.solver = self._patient
        is_explained = len(found.failures) + len(found.set_aside) > failed_before
        if is_explained or found.error or len(rounds) > USUAL_ROOM:  # it may have been too large
            return
        if error.fault in (Fault.INCONSISTENT, Fault.MISCOUNT):
            found.depends_on_other_rounds = True
        else:
            error.cause += " on one file, but not when given the same rounds again"
            found.error = error

    def _has_failed_too_often(self) -> bool:
        failures = self.found.failures
        runaways = sum(1 for failure in failures if failure.error.fault in _RUNAWAYS)
        too_many = len(failures) >= _MAX_FAILURES or runaways >= _MAX_RUNAWAYS
        return too_many or self.found.depends_on_other_rounds

    # Rounds that it answers. A file is filled with copies of them, which must all get one answer.

    def _answers_to(self, rounds: list[Round]) -> list[Reply]:
        copies = _copies_of(rounds)
        claims = self.solver.verdicts(rounds * copies)
        if claims is None:
            return self._answers_from_counts(rounds, self._counts(rounds))
        if claims != claims[: len(rounds)] * copies:
            raise inconsistency()
        return list(map(Reply, rounds, claims))

    def _counts(self, rounds: list[Round]) -> Counts:
        copies = _copies_of(rounds)
        counts = self.solver.counts(rounds * copies)
        if any(count % copies for count in counts.values()):
            raise inconsistency()
        return {outcome: count // copies for outcome, count in counts.items()}

    def _answers_from_counts(self, rounds: list[Round], counts: Counts) -> list[Reply]:
        """The answers that add up to these counts, except among rounds that are not worth it."""
        if not all(0 <= count <= len(rounds) for count in counts.values()):
            raise inconsistency()
        if all(count in (0, len(rounds)) for count in counts.values()):
            return self._noted([Reply(played, _claim_from(counts)) for played in rounds])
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

    def _answers_from_bits(self, rounds: list[Round], counts: Counts) -> list[Reply]:
        copies = [played for bit, played in enumerate(rounds) for _ in range(2**bit)]
        totals = self.solver.counts(copies)
        for outcome, total in totals.items():
            if not 0 <= total <= len(copies) or total.bit_count() != counts[outcome]:
                raise inconsistency()
        weights = [2**bit for bit in range(len(rounds))]
        bits = [{each: total & weight for each, total in totals.items()} for weight in weights]
        return list(map(Reply, rounds, map(_claim_from, bits)))

    def _noted(self, answers: list[Reply]) -> list[Reply]:
        surprises = (each for each in answers if not each.claim.holds(self.expect(each.round)))
        self._surprises.update(kind_of(answer.round) for answer in surprises)
        return answers

    def _has_enough_like(self, played: Round) -> bool:
        return bool(self._surprises) and self._surprises[kind_of(played)] >= _EXAMPLES_OF_A_KIND


def _parts_of(rounds: list[Round], error: ProgramError) -> list[list[Round]]:
    """Split the rounds of a failed run, so that the failure soon shows in a part of its own."""
    if len(rounds) > USUAL_ROOM:
        return in_parts(rounds, USUAL_ROOM)
    # A small part has room for many copies, which are unlikely to agree by chance.
    kinds = [list(alike) for _, alike in groupby(rounds, kind_of)]
    if error.fault is Fault.INCONSISTENT and len(kinds) > 1:
        return kinds
    return in_parts(rounds, ceil(len(rounds) / 2))


def _copies_of(rounds: list[Round]) -> int:
    return max(USUAL_ROOM // len(rounds), 1)


def _failing_traits(failures: list[Failure]) -> list[set[str]]:
    """One runaway is enough to give up on its likeliest trait. Other failures are cheaper."""
    traits = [traits_of(each.round)[:1] for each in failures if each.error.fault in _RUNAWAYS]
    for count in range(_EXAMPLES_OF_A_KIND, len(failures) + 1):
        traits.append(shared_traits([failure.round for failure in failures[:count]]))
    return [set(shared) for shared in traits if shared]


def _claim_from(counts: Counts) -> Claim:
    """What a program says of a round, given which of its counts the round adds to."""
    counted = [outcome for outcome, count in counts.items() if count]
    possible = counted or [outcome for outcome in CLAIMS if outcome not in counts]
    if len(possible) == 1:
        return CLAIMS[possible[0]]
    return FIRST_DOES_NOT_WIN if len(counts) == 1 else _NO_ONE_OUTCOME
