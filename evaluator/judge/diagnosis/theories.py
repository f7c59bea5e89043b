"""Searches for the set of known mistakes that best fits a program's answers.

A theory is a set of mistakes from the catalogue. A round contradicts a theory if a program with
those mistakes would get it wrong, and the real program did not give that wrong answer. We look for
the theory that explains the most wrong answers, among those that no round contradicts.

A misfit is any answer that the theory does not predict: a contradiction, or a wrong answer that
it leaves unexplained.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import ceil

from evaluator.judge.answers.claims import Answer
from evaluator.judge.diagnosis.mistakes import MISTAKES, TIES_TO_FIRST, TIES_TO_LAST, Mistake
from evaluator.judge.diagnosis.model import hands_per_round, predicted_winners

Theory = frozenset[Mistake]

_SEARCHED_HANDS = 2000  # the search starts from a sample of the answers with this many hands
_MIN_SEARCHED_ROUNDS = 100
_MAX_STEPS = 10
_MIN_GAIN = 0.03  # the fraction of the misfits that a step must remove, or it is likely to be luck

_TIE_RULES = [each for each in MISTAKES if each.sentence in (TIES_TO_FIRST, TIES_TO_LAST)]


def best_theory(answers: Sequence[Answer]) -> Theory:
    """Search among some of the answers, and add any others that contradict the result."""
    size = max(_SEARCHED_HANDS // hands_per_round(answers[0].round), _MIN_SEARCHED_ROUNDS)
    wrong = [answer for answer in answers if not answer.is_right]
    right = [answer for answer in answers if answer.is_right]
    sample = _spread(wrong, size // 4) + _spread(right, size)
    while True:
        theory = _search(sample)
        contradictions = contradictions_of(theory, answers)
        if not contradictions:
            return theory
        sample += contradictions[:size]


def _spread(answers: list[Answer], count: int) -> list[Answer]:
    """At most `count` of the answers, evenly spaced."""
    step = max(ceil(len(answers) / count), 1)
    return answers[::step]


def _search(answers: Sequence[Answer]) -> Theory:
    """The best theory that we can find which none of these answers contradicts."""
    closest = _climb(MISTAKES, answers)
    theory = _without_contradictions(closest, answers)
    if theory == closest:
        return theory
    # A mistake that only looked right may have led the climb astray, so try once more without it.
    misleading = closest - theory
    others = [mistake for mistake in MISTAKES if mistake not in misleading]
    second_try = _without_contradictions(_climb(others, answers), answers)
    return min(theory, second_try, key=lambda found: len(list(misfits_of(found, answers))))


def _climb(catalogue: list[Mistake], answers: Sequence[Answer]) -> Theory:
    """Change the theory one step at a time, for as long as it then fits more of the answers.

    A theory may be contradicted on the way, because one mistake can hide another's effect.
    """
    theory: Theory = frozenset()
    misfits = list(misfits_of(theory, answers))
    has_ties = any(len(answer.round.winners) > 1 for answer in answers)
    for _ in range(_MAX_STEPS):
        if not misfits:
            break
        step = _best_step(_neighbours(theory, catalogue), misfits, answers)
        if step is None and not has_ties:
            step = _best_step(_neighbours_with_a_tie_rule(theory, catalogue), misfits, answers)
        if step is None:
            break
        theory, misfits = step

    # A later step may have made an earlier one needless.
    for mistake in sorted(theory):
        if _misfits_if_fewer(theory - {mistake}, answers, len(misfits) + 1) is not None:
            theory -= {mistake}
    return theory


def _neighbours(theory: Theory, catalogue: list[Mistake]) -> Iterator[Theory]:
    """The theories with one mistake fewer, one more, or one in another variant."""
    for mistake in sorted(theory):
        yield theory - {mistake}
    for mistake in catalogue:
        if mistake not in theory:
            yield with_mistake(theory, mistake)


def _neighbours_with_a_tie_rule(theory: Theory, catalogue: list[Mistake]) -> Iterator[Theory]:
    """A program that stops comparing too soon sees a tie, and may then give it to one player.

    In a file with no true ties, neither of those mistakes fits the answers without the other.
    """
    if theory.isdisjoint(_TIE_RULES):
        for tie_rule in _TIE_RULES:
            yield from _neighbours(theory | {tie_rule}, catalogue)


def with_mistake(theory: Theory, added: Mistake) -> Theory:
    kept = [mistake for mistake in theory if mistake.sentence != added.sentence]
    return frozenset([*kept, added])


def _best_step(
    candidates: Iterable[Theory], misfits: list[Answer], answers: Sequence[Answer]
) -> tuple[Theory, list[Answer]] | None:
    """The candidate with the fewest misfits, and those misfits, if it has fewer than now."""
    misfit_ids = set(map(id, misfits))
    fitting = [answer for answer in answers if id(answer) not in misfit_ids]
    # Each candidate is first tried on the present misfits alone, which are usually few.
    remaining = {theory: list(misfits_of(theory, misfits)) for theory in candidates}
    best = None
    fewest = len(misfits) - int(_MIN_GAIN * len(misfits))
    for theory in sorted(remaining, key=lambda theory: len(remaining[theory])):
        room = fewest - len(remaining[theory])
        if room <= 0:
            break
        new_misfits = _misfits_if_fewer(theory, fitting, room)
        if new_misfits is not None:
            best = theory, remaining[theory] + new_misfits
            fewest = len(best[1])
    return best


def _without_contradictions(theory: Theory, answers: Sequence[Answer]) -> Theory:
    """Drop mistakes until no answer contradicts the theory."""
    while contradictions_of(theory, answers):
        smaller = [theory - {mistake} for mistake in sorted(theory)]
        theory = min(smaller, key=lambda rest: len(contradictions_of(rest, answers)))
    return theory


def misfits_of(theory: Theory, answers: Iterable[Answer]) -> Iterator[Answer]:
    """The answers that a program with these mistakes would not have given."""
    changes = [mistake.change for mistake in sorted(theory)]
    for answer in answers:
        if not answer.claim.holds(predicted_winners(answer.round, changes)):
            yield answer


def _misfits_if_fewer(theory: Theory, answers: Iterable[Answer], limit: int) -> list[Answer] | None:
    found = list(islice(misfits_of(theory, answers), limit))
    return found if len(found) < limit else None


def contradictions_of(theory: Theory, answers: Iterable[Answer]) -> list[Answer]:
    if not theory:
        return []
    changes = [mistake.change for mistake in sorted(theory)]
    return [
        answer
        for answer in misfits_of(theory, answers)
        if predicted_winners(answer.round, changes) != answer.round.winners
    ]


def fits(theory: Iterable[Mistake], answer: Answer) -> bool:
    return not any(misfits_of(frozenset(theory), [answer]))
