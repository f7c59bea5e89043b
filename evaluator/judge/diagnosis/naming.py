"""Names the mistakes behind a program's wrong answers.

theories.py finds the known mistakes that fit the answers best, and this module decides which of
them the evidence is strong enough to name. findings.py groups the wrong answers that remain.
"""

from collections.abc import Sequence
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import Answer
from evaluator.judge.diagnosis.findings import (
    Finding,
    clearest_first,
    group_by_symptom,
    largest_first,
)
from evaluator.judge.diagnosis.mistakes import MISTAKES, Mistake
from evaluator.judge.diagnosis.model import (
    can_model,
    hands_per_round,
    predicted_winners,
    works_against_the_winner,
)
from evaluator.judge.diagnosis.theories import (
    Theory,
    best_theory,
    contradictions_of,
    fits,
    misfits_of,
    with_mistake,
)
from evaluator.rules.explain import is_wheel
from evaluator.rules.games import GAMES

_MAX_HANDS = 400_000  # that the model may be asked to evaluate in one pass over the evidence
_MAX_ALTERNATIVES = 3
_MAX_CHANCE = 0.001  # of a mistake matching the answers by luck, since so many are tried
_MAX_UNEXPLAINED = 0.1  # the fraction of all the answers that may stay wrong for unknown reasons
_MAX_FURTHER_ERRORS = 0.25  # for each wrong answer that a mistake explains


class Diagnosis(NamedTuple):
    mistakes: list[Finding]  # named from the catalogue
    others: list[Finding]  # the remaining wrong answers, grouped by what they show


def max_rounds_to_diagnose(sample: Round) -> int:
    """How many rounds like this one can be held against the catalogue in reasonable time."""
    return min(_MAX_HANDS // hands_per_round(sample), 100_000)


def max_rounds_to_try_each_mistake(sample: Round) -> int:
    """The same for a total, where nothing rules a mistake out before the last round."""
    return max_rounds_to_diagnose(sample) // 10


def diagnose(answers: Sequence[Answer]) -> Diagnosis:
    """Diagnose a program from all of its answers, both the right and the wrong."""
    wrong = [answer for answer in answers if not answer.is_right]
    mistakes = []
    if wrong and can_model(GAMES[wrong[0].round.game]):
        theory = best_theory(answers)
        mistakes = _findings(theory, answers, wrong)
    explained = {id(answer) for finding in mistakes for answer in finding.answers}
    others = group_by_symptom([answer for answer in wrong if id(answer) not in explained])
    return Diagnosis(largest_first(mistakes), others)


def mistakes_giving_total(rounds: Sequence[Round], total: int) -> list[str]:
    """The sentence of each single mistake with which Player 1 wins this many of the rounds."""
    sentences = []
    for mistake in MISTAKES:
        winners = [predicted_winners(played, [mistake.change]) for played in rounds]
        wins = winners.count((0,))
        if wins == total and mistake.sentence not in sentences:
            sentences.append(mistake.sentence)
    return sentences


def note_on_open_rules(wrong: Sequence[Round]) -> str | None:
    """Say so if every wrong round depends on a rule that Project Euler's statement leaves out."""
    if not wrong or wrong[0].game != "five-card":
        return None
    untied = [played for played in wrong if len(played.winners) == 1]
    if not all(map(has_wheel, untied)):
        return None
    if not untied:
        rules = "ties"
    elif len(untied) == len(wrong):
        rules = "A-2-3-4-5"
    else:
        rules = "A-2-3-4-5 and ties"
    return f"It differs only on {rules}, which Project Euler's statement does not mention."


def has_wheel(played: Round) -> bool:
    return any(is_wheel(score, GAMES[played.game]) for score in played.scores)


def _findings(theory: Theory, answers: Sequence[Answer], wrong: list[Answer]) -> list[Finding]:
    explained = []
    unexplained = []
    for answer in wrong:
        if fits(theory, answer):
            explained.append(answer)
        else:
            unexplained.append(answer)
    unexplained_rate = len(unexplained) / len(answers)
    if unexplained_rate > _MAX_UNEXPLAINED:
        return []  # it has a large fault that we do not know, and small ones would fit parts of it
    findings = []
    for mistake in sorted(theory):
        others = theory - {mistake}
        alone = [answer for answer in explained if fits([mistake], answer)]
        with_others = [
            answer
            for answer in explained
            if not fits([mistake], answer) and not fits(others, answer)
        ]
        caused = clearest_first(alone) + with_others
        # A program that is often wrong for unknown reasons matches a rare mistake by luck.
        if unexplained_rate ** len(caused) > _MAX_CHANCE:
            continue
        if _is_only_a_symptom(mistake, caused, unexplained):
            continue
        sentences = _equally_good(mistake, others, explained, answers)
        if len(sentences) <= _MAX_ALTERNATIVES:
            findings.append(Finding(_one_of(sentences), caused))
    return findings


def _is_only_a_symptom(mistake: Mistake, caused: list[Answer], unexplained: list[Answer]) -> bool:
    """Whether the program often errs in the same direction as the mistake, but further.

    If its four of a kind loses to a flush, then it does not merely count that as a full house.
    """
    further = [each for each in unexplained if works_against_the_winner(each.round, mistake.change)]
    return len(further) > _MAX_FURTHER_ERRORS * len(caused)


def _equally_good(
    mistake: Mistake, others: Theory, explained: list[Answer], answers: Sequence[Answer]
) -> list[str]:
    """The sentence of this mistake, and of each that the evidence cannot tell apart from it."""
    sentences = [mistake.sentence]
    for rival in MISTAKES:
        if rival.sentence in sentences or rival in others:
            continue
        theory = with_mistake(others, rival)
        if not any(misfits_of(theory, explained)) and not contradictions_of(theory, answers):
            sentences.append(rival.sentence)
    return sentences


def _one_of(sentences: list[str]) -> str:
    first, *rest = sentences
    alternatives = [f"Or {sentence[0].lower()}{sentence[1:]}" for sentence in rest]
    return " ".join([first, *alternatives])
