"""Names the mistakes behind a program's wrong answers.

theories.py finds the known mistakes that fit the answers best. This module tests them on fresh
rounds, and decides which the evidence is strong enough to name. findings.py groups the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import FIRST, Answer, Winners
from evaluator.judge.diagnosis.findings import (
    Finding,
    clearest_first,
    group_by_symptom,
    largest_first,
)
from evaluator.judge.diagnosis.mistakes import MISTAKES, TIE_RULES, Mistake
from evaluator.judge.diagnosis.model import bears_on, can_model, hands_per_round, predicted_winners
from evaluator.judge.diagnosis.theories import (
    Theory,
    best_theory,
    contradictions_of,
    fits,
    misfits_of,
    predictor,
    with_mistake,
)
from evaluator.judge.diagnosis.variations import variations
from evaluator.rules.games import GAMES
from evaluator.rules.shuffle import Random

# Gets a program's answers to some rounds, given which answers to expect. It may leave some out.
Ask = Callable[[Sequence[Round], Callable[[Round], Winners]], list[Answer]]

_MAX_HANDS = 400_000  # that the model may be asked to evaluate in one pass over the evidence
_MAX_ALTERNATIVES = 3
_MAX_CHANCE = 0.001  # of a mistake matching the answers by luck, since so many are tried
_MAX_UNEXPLAINED = 0.1  # the fraction of all the answers that may stay wrong for unknown reasons
_MAX_FURTHER_ERRORS = 2
_MAX_TRIALS = 4
_VARIATIONS = 400  # for each mistake in a trial
_DECISIVE_ROUNDS = 30  # of those, so many whose winner the mistake changes
_NEARBY_ROUNDS = 100  # and so many that it bears on, where a wider fault would show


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
    """Diagnose answers, both the right and the wrong, where no more can be asked for."""
    return diagnosis_from(theory_of(answers), answers, answers)


def theory_of(answers: Sequence[Answer], start: Theory = frozenset()) -> Theory:
    """The known mistakes that fit, without any that is only a symptom of a wider fault."""
    wrong = [answer for answer in answers if not answer.is_right]
    if not wrong or not can_model(GAMES[wrong[0].round.game]):
        return frozenset()
    catalogue = MISTAKES
    while True:
        theory = best_theory(answers, catalogue, start)
        unexplained = list(misfits_of(theory, wrong))
        if len(unexplained) > _MAX_UNEXPLAINED * len(answers):
            return (
                frozenset()
            )  # small mistakes would fit parts of a large fault that we do not know
        symptoms = {each.sentence for each in theory if _is_a_symptom(each, theory, wrong)}
        if not symptoms:
            return theory
        catalogue = [mistake for mistake in catalogue if mistake.sentence not in symptoms]
        start = theory.intersection(catalogue)


class Trials:
    """Tests each name on fresh rounds, which are evidence for the names alone."""

    def __init__(self, ask: Ask, seed: int) -> None:
        self.ask = ask
        self.answers: list[Answer] = []  # to the fresh rounds
        self.theory: Theory = frozenset()
        self._confirmed: set[Mistake] = set()
        self._random = Random(seed)

    def run(self, answers: Callable[[Theory], Sequence[Answer]]) -> None:
        """Find a theory that passes. `answers` gives the suite's, and may use one to find more."""
        known = answers(frozenset())
        theory = theory_of([*known, *self.answers])
        for _ in range(_MAX_TRIALS):
            if theory <= self._confirmed:
                break
            unexplained = len(list(misfits_of(theory, [*known, *self.answers])))
            known = answers(theory)
            self._test(theory, known)
            evidence = [*known, *self.answers]
            if len(list(misfits_of(theory, evidence))) > unexplained:
                theory = theory_of(evidence, theory)
        self.theory = theory

    def unexplained(self) -> list[Answer]:
        """The wrong answers to fresh rounds that the names do not account for."""
        wrong = [answer for answer in self.answers if not answer.is_right]
        return list(misfits_of(self.theory & self._confirmed, wrong))

    def diagnosis(self, answers: Sequence[Answer]) -> Diagnosis:
        return diagnosis_from(self.theory, answers, [*answers, *self.answers], self._confirmed)

    def _test(self, theory: Theory, known: Sequence[Answer]) -> None:
        wrong = [answer for answer in [*known, *self.answers] if not answer.is_right]
        predict = predictor(theory)
        decisive = {}
        nearby: list[Round] = []
        for mistake in sorted(theory - self._confirmed):
            examples = [answer.round for answer in _caused_by(mistake, theory, wrong)]
            fresh = variations(examples, _VARIATIONS, self._random) if examples else []
            without = predictor(theory - {mistake})
            decided = (played for played in fresh if predict(played) != without(played))
            decisive[mistake] = list(islice(decided, _DECISIVE_ROUNDS))
            others = (played for played in fresh if predict(played) == without(played))
            close = (played for played in others if bears_on(played, mistake.change))
            nearby += islice(close, _NEARBY_ROUNDS)

        answers = self.ask([played for each in decisive.values() for played in each], predict)
        for mistake, rounds in decisive.items():
            own = [answer for answer in answers if answer.round in rounds]
            if 2 * len(own) > len(rounds) and not any(misfits_of(theory, own)):
                self._confirmed.add(mistake)
        self.answers += answers + self.ask(nearby, predict)


def diagnosis_from(
    theory: Theory,
    answers: Sequence[Answer],
    evidence: Sequence[Answer],
    confirmed: set[Mistake] | None = None,
) -> Diagnosis:
    """Sort the wrong answers under the theory's mistakes. `evidence` has them, and any others."""
    wrong = [answer for answer in answers if not answer.is_right]
    all_wrong = [answer for answer in evidence if not answer.is_right]
    mistakes = []
    for mistake in sorted(theory if confirmed is None else theory & confirmed):
        caused = _caused_by(mistake, theory, wrong)
        # A program that is often wrong for unknown reasons matches a rare mistake by luck.
        unexplained_rate = len(list(misfits_of(theory, all_wrong))) / len(evidence)
        chance = unexplained_rate ** len(_caused_by(mistake, theory, all_wrong))
        sentences = _equally_good(mistake, theory, all_wrong, evidence)
        if caused and chance <= _MAX_CHANCE and len(sentences) <= _MAX_ALTERNATIVES:
            mistakes.append(Finding(" Or: ".join(sentences), caused))
    explained = {id(answer) for finding in mistakes for answer in finding.answers}
    others = group_by_symptom([answer for answer in wrong if id(answer) not in explained])
    return Diagnosis(largest_first(mistakes), others)


def mistakes_giving_total(rounds: Sequence[Round], total: int) -> Iterator[str]:
    """The sentence of each single mistake with which Player 1 wins this many of the rounds."""
    found = set()
    for mistake in MISTAKES:
        if mistake.sentence not in found:
            winners = [predicted_winners(played, [mistake.change]) for played in rounds]
            if winners.count(FIRST) == total:
                found.add(mistake.sentence)
                yield mistake.sentence


def _caused_by(mistake: Mistake, theory: Theory, wrong: Sequence[Answer]) -> list[Answer]:
    """The wrong answers that it gives alone, and then those that it gives with the others."""
    alone = []
    with_others = []
    for answer in wrong:
        if not fits(theory, answer):
            continue
        if fits([mistake], answer):
            alone.append(answer)
        elif not fits(theory - {mistake}, answer):
            with_others.append(answer)
    if alone and mistake.sentence in TIE_RULES:
        return clearest_first(alone)  # a false tie is the fault of whatever made it one
    return clearest_first(alone) + with_others


def _is_a_symptom(mistake: Mistake, theory: Theory, wrong: Sequence[Answer]) -> bool:
    """Whether the program also errs on the same hands in ways that the mistake does not explain.

    If its four of a kind loses to a flush, then it does not merely count that as a full house.
    """
    unexplained = misfits_of(theory, wrong)
    further = sum(1 for answer in unexplained if bears_on(answer.round, mistake.change))
    return further > min(_MAX_FURTHER_ERRORS, len(_caused_by(mistake, theory, wrong)) // 4)


def _equally_good(
    mistake: Mistake, theory: Theory, wrong: Sequence[Answer], evidence: Sequence[Answer]
) -> list[str]:
    """The sentence of this mistake, and of each that the evidence cannot tell apart from it."""
    others = theory - {mistake}
    explained = [answer for answer in wrong if fits(theory, answer)]
    explained.sort(key=lambda answer: fits(others, answer))  # most rivals then fail at once
    sentences = [mistake.sentence]
    for rival in MISTAKES:
        if rival.sentence in sentences or rival in others:
            continue
        changed = with_mistake(others, rival)
        if not any(misfits_of(changed, explained)) and not any(
            contradictions_of(changed, evidence)
        ):
            sentences.append(rival.sentence)
    return sentences
