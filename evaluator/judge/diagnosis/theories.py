"""Searches for the known mistakes that fit a program's answers.

A theory is a set of mistakes. We keep adding the one that explains the most wrong answers, and that
no answer contradicts. Each must then hold up on its own, or the search goes on without it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import Reply, Winners
from evaluator.judge.diagnosis.mistakes import MISTAKES, Mistake
from evaluator.judge.diagnosis.model import (
    Change,
    bears_on,
    best_hands,
    can_model,
    predicted_winners,
)
from evaluator.rules.games import GAMES, Category

Theory = frozenset[Mistake]

_RANKING_ANSWERS = 80  # the candidates for a step are ranked on about so many
_MAX_FURTHER_ERRORS = 2
_MAX_UNEXPLAINED = 0.1  # of all the answers


def theory_of(answers: Sequence[Reply], start: Theory = frozenset()) -> Theory:
    if all(answer.is_right for answer in answers) or not can_model(GAMES[answers[0].round.game]):
        return frozenset()
    answers = sorted(answers, key=lambda answer: answer.is_right)  # false ideas then fail sooner
    catalogue = list(MISTAKES)
    theory = frozenset(each for each in start if _holds_up(each, start, answers))
    while True:
        while larger := _best_step(theory, catalogue, answers):
            theory = larger
        # Small mistakes would fit parts of a large fault that we do not know.
        if len(unexplained_by(theory, answers)) > _MAX_UNEXPLAINED * len(answers):
            return frozenset()
        for mistake in sorted(theory):
            theory = _with_narrowest(mistake, theory, catalogue, answers)
        false = {mistake for mistake in theory if not _holds_up(mistake, theory, answers)}
        if not false:
            return theory
        catalogue = [mistake for mistake in catalogue if mistake not in false]
        theory -= false


def predict(theory: Theory, played: Round) -> Winners:
    """Who wins the round, according to a program with these mistakes."""
    return predicted_winners(played, _changes_of(theory)) if theory else played.winners


def fits(theory: Theory, answer: Reply) -> bool:
    return answer.claim.holds(predict(theory, answer.round))


def unexplained_by(theory: Theory, answers: Iterable[Reply]) -> list[Reply]:
    return [answer for answer in answers if not answer.is_right and not fits(theory, answer)]


def explains(mistake: Mistake, theory: Theory, answer: Reply) -> bool:
    """Whether the mistake gives this wrong answer with no help, except from a rule for ties."""
    ties = _other_tie_rules(mistake, theory)
    return not answer.is_right and fits(ties | {mistake}, answer) and not fits(ties, answer)


def examples_of(mistake: Mistake, theory: Theory, answers: Iterable[Reply]) -> list[Reply]:
    """The wrong answers that only this mistake explains."""
    explained = (answer for answer in answers if explains(mistake, theory, answer))
    return [each for each in explained if fits(theory, each) and not fits(theory - {mistake}, each)]


def trust_for(
    mistake: Mistake, theory: Theory, answers: Sequence[Reply]
) -> Callable[[Round], bool]:
    """Tells which rounds can speak for or against a mistake.

    A missed A-2-3-4-5 becomes a high card. If the program also misjudges high cards, for a reason
    that we do not know, then what it does with two of them says nothing about its straights.
    """
    if not mistake.is_omission:
        return lambda played: True

    def kind_of(played: Round) -> tuple[Category, bool]:
        best, second = sorted(best_hands(played, _changes_of(theory)), reverse=True)[:2]
        return best.category, best.category is second.category

    unexplained = [answer.round for answer in unexplained_by(theory, answers)]
    doubtful = {kind_of(each) for each in unexplained if not bears_on(each, mistake.change)}
    return lambda played: kind_of(played) not in doubtful


def rivals_of(
    mistake: Mistake, theory: Theory, catalogue: Iterable[Mistake], answers: Sequence[Reply]
) -> list[Mistake]:
    """The mistakes that could take its place, and that need no more rounds to be wrong."""
    others = theory - {mistake}
    explained = [answer for answer in answers if fits(theory, answer)]
    explained.sort(key=lambda answer: fits(others, answer))  # most rivals then fail at once
    candidates = (rival for rival in catalogue if rival not in theory)
    fitting = [each for each in candidates if all(fits(others | {each}, one) for one in explained)]
    rivals = [mistake, *(each for each in fitting if not _is_contradicted({each}, others, answers))]
    reach = {each: sum(explains(each, others, answer) for answer in explained) for each in rivals}
    return [rival for rival in rivals if reach[rival] == min(reach.values())]


def _best_step(theory: Theory, catalogue: list[Mistake], answers: Sequence[Reply]) -> Theory | None:
    unexplained = unexplained_by(theory, answers)
    sample = unexplained[:: len(unexplained) // _RANKING_ANSWERS + 1]
    for steps in _steps(theory, catalogue, answers):
        gains = {step: sum(fits(theory | step, answer) for answer in sample) for step in steps}
        for step in sorted(steps, key=gains.__getitem__, reverse=True):
            if gains[step] and not _is_contradicted(step, theory, answers):
                return theory | step
    return None


def _steps(
    theory: Theory, catalogue: list[Mistake], answers: Sequence[Reply]
) -> Iterator[list[Theory]]:
    """Each mistake alone, and failing that with a rule for ties.

    A program that stops comparing too soon sees a tie, and may give it to one player. With no true
    tie to show the second mistake, neither fits without the other.
    """
    yield [frozenset([mistake]) for mistake in catalogue]
    if all(len(answer.round.winners) == 1 for answer in answers):
        tie_rules = [mistake for mistake in catalogue if mistake.is_tie_rule]
        yield [frozenset([mistake, rule]) for rule in tie_rules for mistake in catalogue]


def _is_contradicted(added: Iterable[Mistake], theory: Theory, answers: Sequence[Reply]) -> bool:
    """Whether the added mistakes would turn a round in a way that the program did not."""
    larger = theory.union(added)
    is_trusted = trust_for(min(added), larger, answers)
    misfits = (answer.round for answer in answers if not fits(larger, answer))
    return any(
        predict(larger, each) != predict(theory, each) and is_trusted(each) for each in misfits
    )


def _with_narrowest(
    mistake: Mistake, theory: Theory, catalogue: list[Mistake], answers: Sequence[Reply]
) -> Theory:
    """Later steps may have taken over all of a mistake's work, or part of it."""
    others = theory - {mistake}
    if all(fits(others, answer) for answer in answers if fits(theory, answer)):
        return others
    return others | {rivals_of(mistake, theory, catalogue, answers)[0]}


def _holds_up(mistake: Mistake, theory: Theory, answers: Sequence[Reply]) -> bool:
    """Whether the sentence is true of the program, and does more than help the others to fit."""
    if _is_contradicted([mistake], theory - {mistake}, answers):
        return False
    if mistake.is_tie_rule and all(len(answer.round.winners) == 1 for answer in answers):
        return True  # it has no example, and so will get no heading
    is_trusted = trust_for(mistake, theory, answers)
    trusted = [answer for answer in answers if is_trusted(answer.round)]
    unexplained = unexplained_by(theory, trusted)
    examples = examples_of(mistake, theory, trusted)
    # If its four of a kind also loses to a flush, then it does not just count it as a full house.
    further_errors = sum(bears_on(answer.round, mistake.change) for answer in unexplained)
    if not examples or further_errors > min(_MAX_FURTHER_ERRORS, len(examples) // 4):
        return False
    # Other mistakes may mask it in some of the rounds that it spoils, but not in most.
    ties = _other_tie_rules(mistake, theory)
    masked = [each for each in trusted if fits(ties, each) and not fits(ties | {mistake}, each)]
    return len(masked) < sum(explains(mistake, theory, answer) for answer in trusted)


def _other_tie_rules(mistake: Mistake, theory: Theory) -> Theory:
    return frozenset(each for each in theory if each.is_tie_rule and each != mistake)


@lru_cache(maxsize=1024)
def _changes_of(theory: Theory) -> list[Change]:
    return [mistake.change for mistake in sorted(theory)]
