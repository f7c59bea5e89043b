"""Names the mistakes behind a program's wrong answers.

A theory is a set of mistakes from the catalogue. A round contradicts a theory if a program with
those mistakes would get it wrong, and the real program did not give that wrong answer. We look for
the theory that explains the most wrong answers, and name it only if no round contradicts it.

A misfit is any answer that the theory does not predict: a contradiction, or a wrong answer that
it leaves unexplained.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.claims import FIRST_DOES_NOT_WIN, Answer
from evaluator.judge.mistakes import MISTAKES, TIES_TO_FIRST, TIES_TO_LAST, Mistake
from evaluator.judge.model import (
    can_model,
    hands_per_round,
    predicted_winners,
    works_against_the_winner,
)
from evaluator.rules.explain import category_phrase, decided_by, is_wheel, wheel_name
from evaluator.rules.games import GAMES

Theory = frozenset[Mistake]

_MAX_HANDS = 400_000  # that the model may be asked to evaluate in one pass over the evidence
_SEARCHED_HANDS = 2000  # the search starts from a sample of the answers with this many hands
_MIN_SEARCHED_ROUNDS = 100
_MAX_STEPS = 10
_MIN_GAIN = 0.03  # the fraction of the misfits that a step must remove, or it is likely to be luck
_MAX_ALTERNATIVES = 3
_MAX_CHANCE = 0.001  # of a mistake matching the answers by luck, since so many are tried
_MAX_UNEXPLAINED = 0.1  # the fraction of all the answers that may stay wrong for unknown reasons
_MAX_FURTHER_ERRORS = 0.25  # for each wrong answer that a mistake explains

_TIE_RULES = [each for each in MISTAKES if each.sentence in (TIES_TO_FIRST, TIES_TO_LAST)]


class Finding(NamedTuple):
    """Wrong answers that have something in common. The first is the clearest example."""

    sentence: str
    answers: list[Answer]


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
        theory = _best_theory(answers)
        mistakes = _findings(theory, answers, wrong)
    explained = {id(answer) for finding in mistakes for answer in finding.answers}
    others = group_by_symptom([answer for answer in wrong if id(answer) not in explained])
    return Diagnosis(_largest_first(mistakes), others)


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


# The search for a theory


def _best_theory(answers: Sequence[Answer]) -> Theory:
    """Search among some of the answers, and add any others that contradict the result."""
    size = max(_SEARCHED_HANDS // hands_per_round(answers[0].round), _MIN_SEARCHED_ROUNDS)
    wrong = [answer for answer in answers if not answer.is_right]
    right = [answer for answer in answers if answer.is_right]
    sample = _spread(wrong, size // 4) + _spread(right, size)
    while True:
        theory = _search(sample)
        contradictions = _contradictions(theory, answers)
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
    return min(theory, second_try, key=lambda found: len(list(_misfits(found, answers))))


def _climb(catalogue: list[Mistake], answers: Sequence[Answer]) -> Theory:
    """Change the theory one step at a time, for as long as it then fits more of the answers.

    A theory may be contradicted on the way, because one mistake can hide another's effect.
    """
    theory: Theory = frozenset()
    misfits = list(_misfits(theory, answers))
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
            yield _with(theory, mistake)


def _neighbours_with_a_tie_rule(theory: Theory, catalogue: list[Mistake]) -> Iterator[Theory]:
    """A program that stops comparing too soon sees a tie, and may then give it to one player.

    In a file with no true ties, neither of those mistakes fits the answers without the other.
    """
    if theory.isdisjoint(_TIE_RULES):
        for tie_rule in _TIE_RULES:
            yield from _neighbours(theory | {tie_rule}, catalogue)


def _with(theory: Theory, added: Mistake) -> Theory:
    kept = [mistake for mistake in theory if mistake.sentence != added.sentence]
    return frozenset([*kept, added])


def _best_step(
    candidates: Iterable[Theory], misfits: list[Answer], answers: Sequence[Answer]
) -> tuple[Theory, list[Answer]] | None:
    """The candidate with the fewest misfits, and those misfits, if it has fewer than now."""
    misfit_ids = set(map(id, misfits))
    fitting = [answer for answer in answers if id(answer) not in misfit_ids]
    # Each candidate is first tried on the present misfits alone, which are usually few.
    remaining = {theory: list(_misfits(theory, misfits)) for theory in candidates}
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
    while _contradictions(theory, answers):
        smaller = [theory - {mistake} for mistake in sorted(theory)]
        theory = min(smaller, key=lambda rest: len(_contradictions(rest, answers)))
    return theory


def _misfits(theory: Theory, answers: Iterable[Answer]) -> Iterator[Answer]:
    """The answers that a program with these mistakes would not have given."""
    changes = [mistake.change for mistake in sorted(theory)]
    for answer in answers:
        if not answer.claim.holds(predicted_winners(answer.round, changes)):
            yield answer


def _misfits_if_fewer(theory: Theory, answers: Iterable[Answer], limit: int) -> list[Answer] | None:
    found = list(islice(_misfits(theory, answers), limit))
    return found if len(found) < limit else None


def _contradictions(theory: Theory, answers: Iterable[Answer]) -> list[Answer]:
    if not theory:
        return []
    changes = [mistake.change for mistake in sorted(theory)]
    return [
        answer
        for answer in _misfits(theory, answers)
        if predicted_winners(answer.round, changes) != answer.round.winners
    ]


def _fits(theory: Iterable[Mistake], answer: Answer) -> bool:
    return not any(_misfits(frozenset(theory), [answer]))


# From a theory to sentences


def _findings(theory: Theory, answers: Sequence[Answer], wrong: list[Answer]) -> list[Finding]:
    explained = []
    unexplained = []
    for answer in wrong:
        if _fits(theory, answer):
            explained.append(answer)
        else:
            unexplained.append(answer)
    unexplained_rate = len(unexplained) / len(answers)
    if unexplained_rate > _MAX_UNEXPLAINED:
        return []  # it has a large fault that we do not know, and small ones would fit parts of it
    findings = []
    for mistake in sorted(theory):
        others = theory - {mistake}
        alone = [answer for answer in explained if _fits([mistake], answer)]
        with_others = [
            answer
            for answer in explained
            if not _fits([mistake], answer) and not _fits(others, answer)
        ]
        caused = _clearest_first(alone) + with_others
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
        theory = _with(others, rival)
        if not any(_misfits(theory, explained)) and not _contradictions(theory, answers):
            sentences.append(rival.sentence)
    return sentences


def _one_of(sentences: list[str]) -> str:
    first, *rest = sentences
    alternatives = [f"Or {sentence[0].lower()}{sentence[1:]}" for sentence in rest]
    return " ".join([first, *alternatives])


# Wrong answers that the catalogue does not explain


def group_by_symptom(wrong: Iterable[Answer]) -> list[Finding]:
    """Group wrong answers by what they show, such as "A flush lost to a straight"."""
    groups: dict[str, list[Answer]] = defaultdict(list)
    for answer in wrong:
        groups[_symptom(answer)].append(answer)

    # A total shows only that Player 1 did not win. Where the same hands lost outright from the
    # other seat, the two groups are one.
    for sentence in list(groups):
        outright = sentence.replace("did not beat", "lost to")
        if outright != sentence and outright in groups:
            groups[outright] += groups.pop(sentence)
    return _largest_first([Finding(text, _clearest_first(group)) for text, group in groups.items()])


def _symptom(answer: Answer) -> str:
    played = answer.round
    game = GAMES[played.game]
    cause = decided_by(played.scores, played.lows, game)
    if game.halves:
        return f"It misjudged pots that are decided by {cause}."
    if len(played.winners) > 1:
        return "It missed a tie."

    best, second = sorted(played.scores, reverse=True)[:2]
    winning = category_phrase(best.category, game)
    if best.category == second.category or cause == wheel_name(game):
        return f"It misjudged rounds that are decided by {cause}."
    everyone = tuple(range(len(played.scores)))
    verb = "did not beat" if answer.claim.holds(everyone) else "lost to"
    return f"{winning.capitalize()} {verb} {category_phrase(second.category, game)}."


def _clearest_first(answers: list[Answer]) -> list[Answer]:
    """An answer that names the wrong winner is a better example than "Player 1 does not win"."""
    return sorted(answers, key=lambda answer: answer.claim is FIRST_DOES_NOT_WIN)


def _largest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: len(finding.answers), reverse=True)
