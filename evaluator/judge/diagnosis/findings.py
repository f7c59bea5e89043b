"""Groups wrong answers by what they show, and orders the groups for a report."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from evaluator.judge.answers.claims import FIRST_DOES_NOT_WIN, Answer
from evaluator.rules.explain import category_phrase, decided_by, wheel_name
from evaluator.rules.games import GAMES


class Finding(NamedTuple):
    """Wrong answers that have something in common. The first is the clearest example."""

    sentence: str
    answers: list[Answer]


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
    return largest_first([Finding(text, clearest_first(group)) for text, group in groups.items()])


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


def clearest_first(answers: list[Answer]) -> list[Answer]:
    """An answer that names the wrong winner is a better example than "Player 1 does not win"."""
    return sorted(answers, key=lambda answer: answer.claim is FIRST_DOES_NOT_WIN)


def largest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: len(finding.answers), reverse=True)
