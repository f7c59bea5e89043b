"""Reads closing totals by their words, such as "Player 2: 149" or "3 ties", and checks them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from evaluator.errors import counted, quoted
from evaluator.judge.answers.claims import FIRST, Winners
from evaluator.judge.answers.verdicts import NUMBER_WORDS

_COUNT = r"(?P<count>\d{1,3}(?:,\d{3}){1,4}|\d{1,15})"
# What may follow a count. Anything else, such as "ms" or "flushes", makes it some other number.
_END = (
    r"(?:\s+(?:wins?|times?|hands?|games?|rounds?))?"
    r"(?=\s*(?:$|[,;|](?!\d)|[(!]|\.(?!\d)|(?:out )?of\b|and\b|player|p\d|ties|draws))"
)
_START = r"[\s,;|.!]*(?:and )?(?:(?:total|final|results?|score)[\s:]+)*"
_PLAYER = r"(?:player|p)[\s_]*(?P<player>\d{1,2}|one|two)\b(?:'s)?(?: (?:has won|wins|won|total))?"
_OF_A_PLAYER = re.compile(rf"{_START}{_PLAYER}[\s:=]+{_COUNT}{_END}")
_OF_TIES = (
    re.compile(rf"{_START}(?:ties|draws|tied)[\s:=]+{_COUNT}{_END}"),
    re.compile(rf"{_START}{_COUNT} (?:ties?|draws?){_END}"),
)
_OF_NO_ONE = re.compile(rf"(?:(?:total|answer|wins)[\s:=]+)*{_COUNT}{_END}")
_LINES_SEARCHED = 200

MAX_CLOSING_LINES = 10
TIES = "ties"
UNSAID = "unsaid"


class Statement(NamedTuple):
    """A count that a line states."""

    line: str
    subject: int | str  # a player's number from 1, or TIES, or UNSAID
    number: int


def statements_in(lines: Iterable[str]) -> list[Statement]:
    return [statement for line in lines for statement in _statements_on(line.strip())]


def closing_statements(lines: Sequence[str]) -> list[Statement]:
    """Those at the end of a program's output that can only be totals."""
    lines = [line.strip() for line in lines[-_LINES_SEARCHED:] if line.strip()]
    # A subject that comes up again is in a running count or a table. A bare number may be a time.
    subjects = Counter(each.subject for each in statements_in(lines))
    closing = statements_in(line for line in lines[-MAX_CLOSING_LINES:] if not line.isdecimal())
    if 0 in subjects:  # it counts the players from 0
        return []
    return [each for each in closing if subjects[each.subject] == 1]


def _statements_on(line: str) -> Iterator[Statement]:
    text = line.lower()
    position = 0
    patterns = _OF_A_PLAYER, *_OF_TIES, _OF_NO_ONE
    while found := next(filter(None, (each.match(text, position) for each in patterns)), None):
        subject: int | str = TIES if found.re in _OF_TIES else UNSAID
        if found.re is _OF_A_PLAYER:
            subject = int(NUMBER_WORDS.get(found["player"], found["player"]))
        yield Statement(line, subject, int(found["count"].replace(",", "")))
        position = found.end()


def false_statements(
    statements: Sequence[Statement], outcomes: Counter[Winners]
) -> dict[int | str, str]:
    """A sentence for each subject that is miscounted, given how many rounds had each outcome."""
    # A number with no subject may count the rounds, or stand beside Player 1's wins.
    has_first_wins = any(each.number == outcomes[FIRST] for each in statements)
    sentences = {}
    for line, subject, count in statements:
        if subject == TIES:
            expected = sum(times for winners, times in outcomes.items() if len(winners) > 1)
            truth = counted(expected, "tie")
        else:
            player = subject if isinstance(subject, int) else 1
            expected = outcomes[(player - 1,)]
            truth = f"Player {player} {counted(expected, 'win')}"
        is_excused = subject == UNSAID and (count == outcomes.total() or has_first_wins)
        if count != expected and not is_excused:
            facts = f"it says {quoted(line)}, but its answers give {truth}"
            sentences[subject] = f"Its total is wrong: {facts}."
    return sentences
