"""Names the mistakes behind a program's wrong answers.

A name is tested before it is given. So `diagnose` may want some fresh rounds answered, and the
caller then calls it again with those answers among the evidence.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.dealer.card_search import CardIds
from evaluator.dealer.deal import line_of
from evaluator.dealer.tricky import shuffled_round
from evaluator.judge.answers.claims import FIRST, Reply, Winners
from evaluator.judge.diagnosis.findings import Finding, clearest_first, finding_of, group_by_symptom
from evaluator.judge.diagnosis.mistakes import MISTAKES, Mistake
from evaluator.judge.diagnosis.model import bears_on
from evaluator.judge.diagnosis.theories import (
    Theory,
    examples_of,
    explains,
    fits,
    predict,
    rivals_of,
    theory_of,
    trust_for,
    unexplained_by,
)
from evaluator.judge.suite import scored_lines
from evaluator.rules.arguments import card_ids
from evaluator.rules.games import GAMES, Game
from evaluator.rules.shuffle import Random

_MAX_PASSES = 4
_MAX_ALTERNATIVES = 3
_MAX_CHANCE = 0.001  # of a mistake matching the answers by luck, since so many are tried
_VARIATIONS = 400  # for each mistake that is tested
_DECISIVE_ROUNDS = 30  # of those, so many whose winner the mistake changes
_NEARBY_ROUNDS = 100  # and so many that it bears on, where a wider fault would show
_MAX_CHANGES = 3  # in one variation


class Diagnosis(NamedTuple):
    evidence: Sequence[Reply] = ()  # all of the answers so far, the right as well as the wrong
    theory: Theory = frozenset()
    tested: Theory = frozenset()  # the mistakes for which fresh rounds have been dealt
    dealt: frozenset[Round] = frozenset()  # all of those rounds
    wanted: Sequence[Round] = ()  # those that are still to be answered
    passes: int = 0

    def expect(self, played: Round) -> Winners:
        return predict(self.theory, played)

    def is_counted(self, answer: Reply) -> bool:
        """A round that was dealt to test a name is left out, unless it shows something new."""
        if not self.dealt or answer.round not in self.dealt:
            return True
        return not answer.is_right and not fits(self.theory, answer)

    def findings(self, answers: Sequence[Reply]) -> list[Finding]:
        """Put each wrong answer under one heading: the name of a mistake, or else what it shows."""
        theory = self.theory
        wrong = [answer for answer in answers if not answer.is_right]
        sentences = {}
        groups: dict[int, list[Reply]] = defaultdict(list)
        for mistake in sorted(theory & self.tested):
            examples = examples_of(mistake, theory, wrong)
            if examples and (sentence := _name_of(mistake, theory, self.evidence)):
                sentences[mistake] = sentence
                groups[mistake.id] += clearest_first(examples)
                taken = set(map(id, examples))
                wrong = [answer for answer in wrong if id(answer) not in taken]

        unnamed = []
        for answer in wrong:
            culprits = [each for each in sentences if explains(each, theory, answer)]
            culprits += [each for each in sentences if not fits(theory - {each}, answer)]
            if culprits and fits(theory, answer):
                groups[culprits[0].id].append(answer)
            else:
                unnamed.append(answer)
        named = {each.id: finding_of(sentences[each], groups[each.id]) for each in sentences}
        largest_first = sorted(named.values(), key=lambda finding: -len(finding.rounds))
        return largest_first + group_by_symptom(unnamed)


def diagnose(evidence: Sequence[Reply], seed: int, earlier: Diagnosis | None = None) -> Diagnosis:
    earlier = earlier or Diagnosis()
    theory = theory_of(evidence, earlier.theory)
    random = Random(seed ^ earlier.passes)
    untested = sorted(theory - earlier.tested) if earlier.passes < _MAX_PASSES else []
    wanted = [played for each in untested for played in _tests_of(each, theory, evidence, random)]
    tested = earlier.tested.union(untested)
    return Diagnosis(
        evidence, theory, tested, earlier.dealt.union(wanted), wanted, earlier.passes + 1
    )


def diagnose_once(evidence: Sequence[Reply]) -> Diagnosis:
    """For answers to which no more can be added."""
    theory = theory_of(evidence)
    return Diagnosis(evidence, theory, tested=theory)


def mistakes_giving_total(rounds: Sequence[Round], total: int) -> Iterator[str]:
    """The sentence of each single mistake with which Player 1 wins this many of the rounds."""
    found = set()
    for mistake in MISTAKES:
        if mistake.id not in found:
            winners = [predict(frozenset([mistake]), played) for played in rounds]
            if winners.count(FIRST) == total:
                found.add(mistake.id)
                yield mistake.sentence


def _name_of(mistake: Mistake, theory: Theory, evidence: Sequence[Reply]) -> str | None:
    """Its sentence, with any that fit as well. None if the evidence is too thin to name it."""
    # A program that is often wrong for unknown reasons matches a rare mistake by luck.
    unexplained_rate = len(unexplained_by(theory, evidence)) / len(evidence)
    chance = unexplained_rate ** len(examples_of(mistake, theory, evidence))
    rivals = [mistake, *rivals_of(mistake, theory, MISTAKES, evidence)]
    sentences = {rival.id: rival.sentence for rival in rivals}
    if chance > _MAX_CHANCE or len(sentences) > _MAX_ALTERNATIVES:
        return None
    return " Or: ".join(sentences.values())


# Fresh rounds


def _tests_of(
    mistake: Mistake, theory: Theory, evidence: Sequence[Reply], random: Random
) -> list[Round]:
    examples = [answer.round for answer in examples_of(mistake, theory, evidence)]
    if not examples:
        return []
    decisive = []
    nearby = []
    for played in filter(trust_for(mistake, theory, evidence), _variations(examples, random)):
        if predict(theory, played) != predict(theory - {mistake}, played):
            decisive.append(played)
        elif bears_on(played, mistake.change):
            nearby.append(played)
    return decisive[:_DECISIVE_ROUNDS] + nearby[:_NEARBY_ROUNDS]


def _variations(examples: Sequence[Round], random: Random) -> list[Round]:
    """New rounds, each a few changes away from one of the examples."""
    game = GAMES[examples[0].game]
    lines = []
    for _ in range(_VARIATIONS):
        example = random.choice(examples)
        cards = [card for part in (*example.hands, example.board) for card in card_ids(part)]
        for _ in range(1 + random.below(_MAX_CHANGES)):
            cards = random.choice([_swap_ranks, _replace_card])(cards, game, random)
        if len(set(cards)) == len(cards) == game.cards_in_round(2):
            lines.append(line_of(shuffled_round(cards, game, 2, random)))
    return scored_lines(dict.fromkeys(lines), game)


def _swap_ranks(cards: CardIds, game: Game, random: Random) -> CardIds:
    """Exchange two ranks in one hand or in the whole round, which keeps the pairs and the suits."""
    start, stop = random.choice([(0, game.own), (game.own, 2 * game.own), (0, len(cards))])
    one = random.choice(cards[start:stop]) // 4
    other = random.choice(game.ids) // 4
    swap = {one: other, other: one}
    swapped = [4 * swap.get(card // 4, card // 4) + card % 4 for card in cards[start:stop]]
    return cards[:start] + swapped + cards[stop:]


def _replace_card(cards: CardIds, game: Game, random: Random) -> CardIds:
    changed = list(cards)
    changed[random.below(len(cards))] = random.choice(game.ids)
    return changed
