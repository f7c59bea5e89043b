"""Finds names: the words that say whose cards follow, such as `p2`, `Player.2` or `flop`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from evaluator.batch.options import Options, plain_name
from evaluator.rules.cards import SUIT_SYMBOLS

BOARD = 1000  # as an owner of cards, it sorts after every player

# The kernel's names.h has these words too.
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_STREETS = {"board": 0, "community": 0, "flop": 0, "turn": 1, "river": 2}
_NUMBER = rf"(?:[0-9]{{1,2}}|{'|'.join(_NUMBERS)})"
_LETTER = rf"(?:[^\W_]|[{SUIT_SYMBOLS}])"
_KNOWN_NAME = rf"""
    (?: (?:player|hand|p) [ _.#-]* (?P<player>{_NUMBER}) | (?P<street>{"|".join(_STREETS)}) )
    (?: (?: [ _.-]*(?:card|c)[ _.#-]* | [_.-]+ | [ ]? ) (?P<card>[0-9])    # p1_card3, p1_3, flop2
      | [ _.-]* (?P<vague> cards? | hand | hole(?:[ _.-]*cards)? ) (?![ _.#-]*{_NUMBER})  # p1_hand
    )?
"""


class Name(NamedTuple):
    """A name in a line. Names sort into the order of a round."""

    owner: int  # a player from 0, or BOARD; or the name's index among the columns that were given
    street: int
    card: int
    start: int
    text: str
    is_vague: bool = False  # as p1_hand is, which may head the hand's cards or its description

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def owners_in(options: Options) -> list[int]:
    """Everyone who holds cards, in the round's order."""
    if options.columns:
        return list(range(len(options.columns)))
    players = list(range(options.players))
    return [*players, BOARD] if options.rules.board else players


def names_in(text: str, options: Options) -> list[Name]:
    """The names in a text that stand for someone in this game, from left to right."""
    owners = owners_in(options)
    names = (_name_of(match, options) for match in _pattern(options.columns).finditer(text))
    return [name for name in names if name.owner in owners]


def name_of_field(field: str, options: Options) -> Name | None:
    """The name that fills a header's field, even if this game has no such player or no board."""
    match = _pattern(options.columns).fullmatch(field)
    return _name_of(match, options) if match else None


def other_words(text: str, options: Options) -> list[str]:
    """The words that are no names, and that are not "vs" between names."""
    words = re.findall(r"[^\W_]+", _pattern(options.columns).sub(" ", text))
    return [word for word in words if word.lower() not in ("v", "vs", "versus")]


@cache
def _pattern(columns: Sequence[str] | None) -> re.Pattern[str]:
    name = f"(?ax:{_KNOWN_NAME})"
    if columns:
        spellings = [r"[\s_-]*".join(map(re.escape, plain_name(given))) for given in columns]
        longest_first = sorted(enumerate(spellings), key=lambda item: len(item[1]), reverse=True)
        name = "|".join(f"(?P<column{index}>{spelling})" for index, spelling in longest_first)
    return re.compile(rf"(?i)(?<!{_LETTER})(?:{name})(?!{_LETTER})")


def _name_of(match: re.Match[str], options: Options) -> Name:
    if options.columns:
        index = int(str(match.lastgroup).removeprefix("column"))
        return Name(index, 0, 0, match.start(), match[0])
    street = 0
    card = int(match["card"] or 0)
    if match["street"]:
        owner, street = BOARD, _STREETS[match["street"].lower()]
    else:
        word = match["player"].lower()
        number = _NUMBERS.index(word) + 1 if word in _NUMBERS else int(word)
        if number > max(options.players, 10) and not card:  # p21 is Player 2's first card
            number, card = divmod(number, 10)
        owner = number - 1
    return Name(owner, street, card, match.start(), match[0], bool(match["vague"]))
