"""Names the mistakes behind a program's wrong answers.

A theory is a set of known mistakes. We keep adding the one that explains the most wrong answers,
and that no answer contradicts. Each must then hold up on its own, or we go on without it.

A name is tested before it is given. So `diagnose` may want some fresh rounds answered, and the
caller then calls it again with those answers among the evidence.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import FIRST, Reply, Winners
from evaluator.judge.diagnosis.findings import Finding, clearest_first, finding_of, group_by_symptom
from evaluator.judge.diagnosis.mistakes import MISTAKES, Mistake
from evaluator.judge.diagnosis.model import Change, bears_on, best_hands, can_model, winners_with
from evaluator.judge.open_rules import is_tie
from evaluator.judge.suite import variations
from evaluator.rules.games import GAMES, Category
from evaluator.rules.shuffle import Random

Theory = frozenset[Mistake]
Catalogue = list[Mistake]
Answers = Sequence[Reply]

_MAX_PASSES = 4
_RANKING_ANSWERS = 80  # the candidates for a step are ranked on about so many
_MAX_UNEXPLAINED = 0.1  # of all the answers
_MAX_FURTHER_ERRORS = 2
_MAX_ALTERNATIVES = 3
_MAX_CHANCE = 0.001  # of a mistake matching the answers by luck, since so many are tried
_VARIATIONS = 400  # for each mistake that is tested
_DECISIVE_ROUNDS = 30  # of those, so many that tell it from a rival
_NEARBY_ROUNDS = 100  # and so many that it bears on, where a wider fault would show


class Diagnosis(NamedTuple):
    evidence: Answers = ()  # all of the answers so far, the right as well as the wrong
    theory: Theory = frozenset()
    tested: Theory = frozenset()  # the mistakes for which fresh rounds have been dealt
    dealt: frozenset[Round] = frozenset()  # all of those rounds
    wanted: Sequence[Round] = ()  # those that are still to be answered
    passes: int = 0

    def expect(self, played: Round) -> Winners:
        return _predict(self.theory, played)

    def is_counted(self, answer: Reply) -> bool:
        """A round that was dealt to test a name is left out, unless it shows something new."""
        return answer.round not in self.dealt or bool(_unexplained(self.theory, [answer]))

    def findings(self, answers: Answers) -> list[Finding]:
        """Put each wrong answer under one heading: the name of a mistake, or else what it shows."""
        theory = self.theory
        wrong = [answer for answer in answers if not answer.is_right]
        named: dict[str, list[Reply]] = {}
        for mistake in sorted(theory & self.tested):
            examples = [answer for answer in wrong if _is_example(mistake, theory, answer)]
            if examples and (sentence := _name_of(mistake, theory, self.evidence)):
                group = named.setdefault(sentence, clearest_first(examples)[:1])
                others = [answer for answer in wrong if answer is not group[0]]
                group += [answer for answer in others if _has_part_in(mistake, theory, answer)]
                wrong = [answer for answer in others if not _has_part_in(mistake, theory, answer)]
        largest_first = sorted(named, key=lambda sentence: -len(named[sentence]))
        return [finding_of(each, named[each]) for each in largest_first] + group_by_symptom(wrong)


def diagnose(evidence: Answers, seed: int, earlier: Diagnosis | None = None) -> Diagnosis:
    _, start, tested, dealt, _, passes = earlier or Diagnosis()
    theory = _theory_of(evidence, start)
    random = Random(seed ^ passes)
    untested = sorted(theory - tested) if passes < _MAX_PASSES else []
    wanted = [played for each in untested for played in _tests_of(each, theory, evidence, random)]
    tested = tested.union(untested)
    return Diagnosis(evidence, theory, tested, dealt.union(wanted), wanted, passes + 1)


def diagnose_once(evidence: Answers) -> Diagnosis:
    """For answers to which no more can be added."""
    theory = _theory_of(evidence, frozenset())
    return Diagnosis(evidence, theory, tested=theory)


def mistakes_giving_total(rounds: Sequence[Round], total: int) -> Iterator[str]:
    """The sentence of each single mistake with which Player 1 wins this many of the rounds."""
    found = set()
    for mistake in MISTAKES:
        winners = (winners_with(played, [mistake.change]) for played in rounds)
        if mistake.id not in found and list(winners).count(FIRST) == total:
            found.add(mistake.id)
            yield mistake.sentence


# What a theory says


@lru_cache(maxsize=2**16)  # the search asks the same questions many times
def _predict(theory: Theory, played: Round) -> Winners:
    return winners_with(played, _changes_of(theory)) if theory else played.winners


def _changes_of(theory: Theory) -> list[Change]:
    return [mistake.change for mistake in sorted(theory)]


def _fits(theory: Theory, answer: Reply) -> bool:
    return answer.claim.holds(_predict(theory, answer.round))


def _unexplained(theory: Theory, answers: Answers) -> list[Reply]:
    return [answer for answer in answers if not answer.is_right and not _fits(theory, answer)]


def _turns(mistake: Mistake, theory: Theory, answer: Reply) -> bool:
    """Whether it decides if the answer fits, with no help except from a rule for ties."""
    ties = frozenset(each for each in theory - {mistake} if each.is_tie_rule)
    return _fits(ties | {mistake}, answer) != _fits(ties, answer)


def _is_example(mistake: Mistake, theory: Theory, answer: Reply) -> bool:
    """Whether it is a wrong answer that only this mistake explains."""
    if answer.is_right or not _turns(mistake, theory, answer):
        return False
    return _fits(theory, answer) and not _fits(theory - {mistake}, answer)


def _has_part_in(mistake: Mistake, theory: Theory, wrong: Reply) -> bool:
    is_needed = not _fits(theory - {mistake}, wrong)
    return _fits(theory, wrong) and (is_needed or _turns(mistake, theory, wrong))


def _examples_of(mistake: Mistake, theory: Theory, answers: Answers) -> list[Round]:
    return [answer.round for answer in answers if _is_example(mistake, theory, answer)]


def _trust_for(mistake: Mistake, theory: Theory, answers: Answers) -> Callable[[Round], bool]:
    """Tells which rounds can speak for or against a mistake.

    A missed A-2-3-4-5 becomes a high card. If the program also misjudges high cards, for a reason
    that we do not know, then what it does with two of them says nothing about its straights.
    """

    def kind_of(played: Round) -> tuple[Category, bool]:
        best, second = sorted(best_hands(played, _changes_of(theory)), reverse=True)[:2]
        return best.category, best.category is second.category

    unexplained = _unexplained(theory, answers) if mistake.is_omission else []
    doubtful = {kind_of(each) for each, _ in unexplained if not bears_on(each, mistake.change)}
    return lambda played: not doubtful or kind_of(played) not in doubtful


# The search for a theory


def _theory_of(answers: Answers, start: Theory) -> Theory:
    if all(each.is_right for each in answers) or not can_model(GAMES[answers[0].round.game]):
        return frozenset()
    answers = sorted(answers, key=lambda answer: answer.is_right)  # false ideas then fail sooner
    catalogue = list(MISTAKES)
    theory = frozenset(each for each in start if _holds_up(each, start, answers))
    while True:
        while step := _best_step(theory, catalogue, answers):
            theory |= step
        # Small mistakes would fit parts of a large fault that we do not know.
        if len(_unexplained(theory, answers)) > _MAX_UNEXPLAINED * len(answers):
            return frozenset()
        for mistake in sorted(theory):  # later steps may have taken over some or all of its work
            theory = theory - {mistake} | set(_rivals_of(mistake, theory, catalogue, answers)[:1])
        false = {mistake for mistake in theory if not _holds_up(mistake, theory, answers)}
        if not false:
            return theory
        catalogue = [mistake for mistake in catalogue if mistake not in false]
        theory -= false


def _best_step(theory: Theory, catalogue: Catalogue, answers: Answers) -> Theory | None:
    steps = [frozenset([mistake]) for mistake in catalogue]
    # A program that stops comparing too soon sees a tie, and may give it to one player. With no
    # true tie to show the second mistake, neither fits without the other.
    if not any(is_tie(answer.round) for answer in answers):
        steps += [step | {rule} for step in steps for rule in catalogue if rule.is_tie_rule]
    unexplained = _unexplained(theory, answers)
    sample = unexplained[:: len(unexplained) // _RANKING_ANSWERS + 1]
    gains = {step: sum(_fits(theory | step, answer) for answer in sample) for step in steps}
    useful = sorted(filter(gains.get, steps), key=gains.__getitem__, reverse=True)
    return next((step for step in useful if not _is_contradicted(step, theory, answers)), None)


def _is_contradicted(step: Theory, theory: Theory, answers: Answers) -> bool:
    """Whether the step's mistakes would turn a round in a way that the program did not."""
    larger = theory | step
    misfits = (answer.round for answer in answers if not _fits(larger, answer))
    turned = (each for each in misfits if _predict(larger, each) != _predict(theory, each))
    return any(map(_trust_for(min(step), larger, answers), turned))


def _rivals_of(mistake: Mistake, theory: Theory, among: Catalogue, answers: Answers) -> Catalogue:
    """The narrowest of the mistakes that could take its place, or none if it is needless."""
    others = theory - {mistake}
    explained = [answer for answer in answers if _fits(theory, answer)]
    explained.sort(key=lambda answer: _fits(others, answer))  # most rivals then fail at once
    if _fits(others, explained[0]):
        return []
    rivals = [mistake]
    for rival in among:
        is_fit = rival not in theory and all(_fits(others | {rival}, each) for each in explained)
        if is_fit and not _is_contradicted(frozenset([rival]), others, answers):
            rivals.append(rival)
    reach = {each: sum(_turns(each, others, answer) for answer in explained) for each in rivals}
    return [rival for rival in rivals if reach[rival] == min(reach.values())]


def _holds_up(mistake: Mistake, theory: Theory, answers: Answers) -> bool:
    """Whether the sentence is true of the program, and does more than help the others to fit."""
    if _is_contradicted(frozenset([mistake]), theory - {mistake}, answers):
        return False
    if mistake.is_tie_rule and not any(is_tie(answer.round) for answer in answers):
        return True  # it has no example, and so will get no heading
    is_trusted = _trust_for(mistake, theory, answers)
    trusted = [answer for answer in answers if is_trusted(answer.round)]
    examples = len(_examples_of(mistake, theory, trusted))
    # If its four of a kind also loses to a flush, then it does not just count it as a full house.
    further = sum(bears_on(each.round, mistake.change) for each in _unexplained(theory, trusted))
    # Other mistakes may mask it in some of the rounds that it spoils, but not in most.
    turned = [answer.is_right for answer in trusted if _turns(mistake, theory, answer)]
    is_masked = turned.count(True) >= turned.count(False)
    return examples > 0 and further <= min(_MAX_FURTHER_ERRORS, examples // 4) and not is_masked


# Testing a name


def _tests_of(mistake: Mistake, theory: Theory, evidence: Answers, random: Random) -> list[Round]:
    """Rounds that it bears on, and that tell it from each of its rivals and from no mistake."""
    examples = _examples_of(mistake, theory, evidence)
    # One change to a tie gives a round in which a single rank decides.
    ties = [each for each, _ in evidence if is_tie(each) and bears_on(each, mistake.change)]
    dealt = variations(examples + ties, _VARIATIONS, random) if examples else []
    fresh = list(filter(_trust_for(mistake, theory, evidence), dealt))
    others = theory - {mistake}
    rivals = [others | {rival} for rival in _rivals_of(mistake, theory, MISTAKES, evidence)]
    tests = [played for played in fresh if bears_on(played, mistake.change)][:_NEARBY_ROUNDS]
    for rival in others, *rivals:
        decisive = [each for each in fresh if _predict(theory, each) != _predict(rival, each)]
        tests += decisive[:_DECISIVE_ROUNDS]
    return list(dict.fromkeys(tests))


def _name_of(mistake: Mistake, theory: Theory, evidence: Answers) -> str | None:
    """Its sentence, with any that fit as well. None if the evidence is too thin to name it."""
    # A program that is often wrong for unknown reasons matches a rare mistake by luck.
    unexplained_rate = len(_unexplained(theory, evidence)) / len(evidence)
    chance = unexplained_rate ** len(_examples_of(mistake, theory, evidence))
    rivals = [mistake, *_rivals_of(mistake, theory, MISTAKES, evidence)]
    sentences = {rival.id: rival.sentence for rival in rivals}
    if chance > _MAX_CHANCE or len(sentences) > _MAX_ALTERNATIVES:
        return None
    return " Or: ".join(sentences.values())
