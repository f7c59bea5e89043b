"""Finds names: the words that say whose cards follow, such as `p2`, `Player.2` or `flop`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from evaluator.batch.options import Options
from evaluator.rules.cards import SUIT_SYMBOLS

BOARD = 1000  # as an owner of cards, it sorts after every player
VERSUS = "v", "vs", "versus"

# The kernel's names.h has these words too.
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_STREETS = {"board": 0, "community": 0, "flop": 0, "turn": 1, "river": 2}
_NUMBER = rf"(?:[0-9]{{1,2}}|{'|'.join(_NUMBERS)})"
_LETTER = rf"(?:[^\W_]|[{SUIT_SYMBOLS}])"
_KNOWN_NAME = rf"""
    (?: (?:player|(?P<hand>hand)|p) [ _.#-]* (?P<player>{_NUMBER})
      | (?P<street>{"|".join(_STREETS)}) )
    (?: (?: [ _.-]*(?:card|c)[ _.#-]* | [_.-]+ | [ ]? ) (?P<card>[0-9])    # p1_card3, p1_3, flop2
      | [ _.-]* (?P<vague> cards? | hand | hole(?:[ _.-]*cards)? ) (?![ _.#-]*{_NUMBER})  # p1_hand
    )?
"""


class Name(NamedTuple):
    """A name in a line. Names sort into the order of a round."""

    owner: int  # a player from 0, or BOARD; a given name that is no board is an owner of its own
    street: int  # or the index of a given name
    card: int
    start: int
    text: str
    is_vague: bool = False  # as p1_hand is, which may head the hand's cards or its description
    may_number_the_round: bool = False  # as "Hand 2" may

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def owners_in(options: Options) -> list[int]:
    """Everyone who holds cards, in the round's order."""
    if options.columns:
        return sorted({_owner_of_column(index, options) for index in range(len(options.columns))})
    players = list(range(options.players))
    return [*players, BOARD] if options.rules.board else players


def every_name_in(text: str, options: Options) -> list[Name]:
    """The names in a text, from left to right, even if this game has no such player or no board."""
    return [_name_of(match, options) for match in _pattern(options.columns).finditer(text)]


def names_in(text: str, options: Options) -> list[Name]:
    """The names in a text that stand for someone in this game."""
    owners = owners_in(options)
    return [name for name in every_name_in(text, options) if name.owner in owners]


def labels_in(text: str, options: Options) -> list[Name]:
    """The names in a round. "Player 7" is always one, whereas "Hand 7" and "turn" may be words."""
    owners = owners_in(options)
    return [
        name
        for name in every_name_in(text, options)
        if name.owner in owners or not (name.owner == BOARD or name.may_number_the_round)
    ]


def name_of_field(field: str, options: Options) -> Name | None:
    """The name that fills a header's field, even if this game has no such player or no board."""
    match = _pattern(options.columns).fullmatch(field)
    return _name_of(match, options) if match else None


def other_words(text: str, options: Options) -> list[str]:
    """The words that are no names, and that are not "vs" between names."""
    words = re.findall(r"[^\W_]+", _pattern(options.columns).sub(" ", text))
    return [word for word in words if word.lower() not in VERSUS]


@cache
def _pattern(columns: Sequence[str] | None) -> re.Pattern[str]:
    name = f"(?ax:{_KNOWN_NAME})"
    if columns:
        letters = (re.sub(r"[\s_-]", "", given) for given in columns)
        spellings = [r"[\s_-]*".join(map(re.escape, given)) for given in letters]
        longest_first = sorted(enumerate(spellings), key=lambda item: len(item[1]), reverse=True)
        name = "|".join(f"(?P<column{index}>{spelling})" for index, spelling in longest_first)
    return re.compile(rf"(?i)(?<!{_LETTER})(?:{name})(?!{_LETTER})")


def _owner_of_column(index: int, options: Options) -> int:
    assert options.columns
    known = _pattern(None).fullmatch(options.columns[index])
    return BOARD if options.rules.board and known and known["street"] else index


def _name_of(match: re.Match[str], options: Options) -> Name:
    if options.columns:
        index = int(str(match.lastgroup).removeprefix("column"))
        return Name(_owner_of_column(index, options), index, 0, match.start(), match[0])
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
    # With one hand on each line, there are no players to mix up.
    may_number = owner != BOARD and (bool(match["hand"]) or options.players == 1)
    return Name(owner, street, card, match.start(), match[0], bool(match["vague"]), may_number)
