"""The rules that Project Euler's exercise leaves open: A-2-3-4-5, and ties.

A program that differs from us only on those meets its exercise's statement, and is told so.
"""

from collections.abc import Sequence
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.errors import Hint
from evaluator.hands import showdown
from evaluator.judge.answers.claims import Reply
from evaluator.rules.explain import is_wheel
from evaluator.rules.games import GAMES

ACE_HIGH_GAME = "no-wheel"
GAMES_WITH_OPEN_RULES = "five-card", ACE_HIGH_GAME
ACE_HIGH_HINT = Hint("To test it with the ace always high, give", game=ACE_HIGH_GAME)


class OpenRules(NamedTuple):
    ace_high: bool  # it does not count A-2-3-4-5 as a straight
    ties: bool  # it gets ties wrong, in any way

    @property
    def condition(self) -> str:
        conditions = []
        if self.ace_high:
            conditions.append("the ace is always high")
        if self.ties:
            conditions.append("there are no ties")
        return "if " + " and ".join(conditions)


def open_rules_behind(answers: Sequence[Reply], failed: Sequence[Round] = ()) -> OpenRules | None:
    """The open rules, if they account for every difference in all of a program's answers."""
    wrong = [answer.round for answer in answers if not answer.is_right] + list(failed)
    if not wrong or wrong[0].game not in GAMES_WITH_OPEN_RULES or not all(map(is_tie, failed)):
        return None
    untied = [answer for answer in answers if not is_tie(answer.round)]
    ace_high = not all(answer.is_right for answer in untied)
    if ace_high and not all(map(_is_right_with_the_ace_high, untied)):
        return None
    return OpenRules(ace_high, ties=any(map(is_tie, wrong)))


def is_open(wrong: Reply) -> bool:
    """Whether a wrong answer could be put down to the open rules."""
    has_open_rules = wrong.round.game in GAMES_WITH_OPEN_RULES
    return has_open_rules and (is_tie(wrong.round) or _is_right_with_the_ace_high(wrong))


def is_open_tie(played: Round) -> bool:
    return played.game in GAMES_WITH_OPEN_RULES and is_tie(played)


def is_tie(played: Round) -> bool:
    return len(played.winners) > 1


def has_wheel(played: Round) -> bool:
    return any(is_wheel(score, GAMES[played.game]) for score in played.scores)


def _is_right_with_the_ace_high(answer: Reply) -> bool:
    if not has_wheel(answer.round):
        return answer.is_right
    return answer.claim.holds(tuple(showdown(answer.round.hands, game=ACE_HIGH_GAME)))
