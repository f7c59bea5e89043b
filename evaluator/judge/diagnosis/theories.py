"""Searches for the set of known mistakes that best fits a program's answers.

A theory is a set of mistakes from the catalogue. A round contradicts a theory if a program with
those mistakes would get it wrong, and the real program did not give that wrong answer. A greedy
search keeps adding the mistake that explains the most wrong answers, and that nothing contradicts.

A misfit is any answer that the theory does not predict: a contradiction, or a wrong answer that
it leaves unexplained.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import Answer, Winners
from evaluator.judge.diagnosis.mistakes import TIE_RULES, Mistake
from evaluator.judge.diagnosis.model import hands_per_round, predicted_winners

Theory = frozenset[Mistake]

_SEARCHED_HANDS = 2000  # the search starts from a sample of the answers with this many hands
_MIN_SEARCHED_ROUNDS = 100
_RANKING_ANSWERS = 80  # the candidates for a step are ranked on at most so many
_MAX_MISTAKES = 12


def best_theory(answers: Sequence[Answer], catalogue: Sequence[Mistake], start: Theory) -> Theory:
    """Search among some of the answers, and add any others that contradict the result."""
    size = max(_SEARCHED_HANDS // hands_per_round(answers[0].round), _MIN_SEARCHED_ROUNDS)
    wrong = [answer for answer in answers if not answer.is_right]
    right = [answer for answer in answers if answer.is_right]
    sample = _spread(wrong, size // 4) + _spread(right, size)
    while True:
        theory = _search(sample, catalogue, start)
        contradictions = list(contradictions_of(theory, answers))
        if not contradictions:
            return theory
        sample = contradictions[:size] + sample


def _spread(answers: list[Answer], count: int) -> list[Answer]:
    """At most `count` of the answers, evenly spaced."""
    step = max(ceil(len(answers) / count), 1)
    return answers[::step]


def _search(answers: Sequence[Answer], catalogue: Sequence[Mistake], start: Theory) -> Theory:
    tie_rules = [each for each in catalogue if each.sentence in TIE_RULES]
    has_ties = any(len(answer.round.winners) > 1 for answer in answers)
    theory = frozenset() if any(contradictions_of(start, answers)) else start
    while len(theory) < _MAX_MISTAKES:
        larger = [with_mistake(theory, mistake) for mistake in catalogue]
        better = _best_of(larger, theory, answers)
        if better is None and not has_ties and theory.isdisjoint(tie_rules):
            # A program that stops comparing too soon sees a tie, and may give it to one player.
            # With no true tie to show the second mistake, neither fits without the other.
            pairs = [each | {tie_rule} for tie_rule in tie_rules for each in larger]
            better = _best_of(pairs, theory, answers)
        if better is None:
            break
        theory = better

    # A later step may have made an earlier one needless.
    explained = [answer for answer in answers if fits(theory, answer)]
    for mistake in sorted(theory):
        smaller = theory - {mistake}
        if not any(misfits_of(smaller, explained)) and not any(contradictions_of(smaller, answers)):
            theory = smaller
    return theory


def _best_of(candidates: list[Theory], theory: Theory, answers: Sequence[Answer]) -> Theory | None:
    """The candidate that explains the most of what the theory does not, and loses nothing."""
    unexplained = list(misfits_of(theory, answers))
    unexplained_ids = set(map(id, unexplained))
    explained = [answer for answer in answers if id(answer) not in unexplained_ids]
    sample = _spread(unexplained, _RANKING_ANSWERS)
    remaining = {each: len(list(misfits_of(each, sample))) for each in candidates}
    for candidate in sorted(remaining, key=remaining.__getitem__):
        if remaining[candidate] == len(sample):
            break
        is_contradicted = any(contradictions_of(candidate, unexplained))
        if not is_contradicted and not any(misfits_of(candidate, explained)):
            return candidate
    return None


def with_mistake(theory: Theory, added: Mistake) -> Theory:
    """The mistake takes the place of any other variant of itself."""
    kept = [mistake for mistake in theory if mistake.sentence != added.sentence]
    return frozenset([*kept, added])


def predictor(theory: Iterable[Mistake]) -> Callable[[Round], Winners]:
    """Gives the winners of a round, according to a program with these mistakes."""
    changes = [mistake.change for mistake in sorted(theory)]
    return lambda played: predicted_winners(played, changes)


def misfits_of(theory: Iterable[Mistake], answers: Iterable[Answer]) -> Iterator[Answer]:
    """The answers that a program with these mistakes would not have given."""
    predict = predictor(theory)
    return (answer for answer in answers if not answer.claim.holds(predict(answer.round)))


def contradictions_of(theory: Theory, answers: Iterable[Answer]) -> Iterator[Answer]:
    predict = predictor(theory)
    misfits = misfits_of(theory, answers if theory else [])
    return (answer for answer in misfits if predict(answer.round) != answer.round.winners)


def fits(theory: Iterable[Mistake], answer: Answer) -> bool:
    return not any(misfits_of(theory, [answer]))
