"""From a header's text to the owner of each column. layout.py puts that to use."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from evaluator.rules.games import Game

BOARD = 1000  # as an owner: after every player

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_BOARD_NAMES = ["board", "community", "flop", "turn", "river"]
_NAME = (
    rf"(?i)(?:(?:player|hand|p)[ _#-]*(?P<player>\d{{1,2}}|{'|'.join(_NUMBERS)})"
    rf"|(?P<street>{'|'.join(_BOARD_NAMES)}))"
    r"(?:[ _-]*(?:card|c)[ _#-]*(?P<card>\d)|[_-](?P<nth>\d)| ?(?P<bare>\d)(?!\d)"
    r"|[ _-]*(?P<loose>cards?|hand|hole(?:[ _-]*cards)?)(?![ _-]*\d))?"
)
# The kernel passes over a line in which no word starts like one of these names.
HEADER_PREFIXES = "".join(
    f"{name[:3]:3}" for name in ["p", "player", "hand", *_BOARD_NAMES, *(f"p{n}" for n in _NUMBERS)]
).encode()


class Column(NamedTuple):
    """Columns sort into the order of a round."""

    owner: int  # a player from 0, or BOARD
    street: int
    card: int
    field: int


class Header(NamedTuple):
    delimiter: str  # a space stands for any run of blanks
    names: tuple[str, ...]
    columns: tuple[Column, ...]  # those that are named, left to right

    def split(self, line: str) -> list[str]:
        return _split(line.partition("#")[0], self.delimiter)

    @property
    def is_prose(self) -> bool:
        """Whether it may be a mere title, such as "Player 2 beats Player 1"."""
        fields = [column.field for column in self.columns]
        return self.delimiter == " " and fields[-1] - fields[0] >= len(fields)


def read_header(line: str, game: Game, players: int, given: tuple[str, ...]) -> Header | None:
    """The line as a header, if it names any card column. `given` names them outright."""
    text = line.lstrip("\ufeff# ")  # NumPy writes its header as a comment
    header = _best_reading(text.partition("#")[0], players, given)
    owners = len(given) or players + bool(game.board)
    if len({column.owner for column in header.columns}) < owners:  # the # may be of "Hand #"
        header = max(header, _best_reading(text, players, given), key=lambda h: len(h.columns))
    several = len(header.names) > 1 and len(re.findall("[A-Za-z]+", " ".join(header.names))) > 1
    if not header.columns or not (several or given):
        return None
    if header.delimiter == " " and len(header.columns) == 1 and not given:
        only_board = header.columns[0].owner == BOARD and game.board
        return header if only_board and len(header.names) == players + 1 else None
    return header


def _best_reading(text: str, players: int, given: tuple[str, ...]) -> Header:
    found = []
    for delimiter in ",;\t| ":
        names = _split(text, delimiter) if delimiter != " " else _names_in_prose(text, given)
        names = [name.strip().strip("\"'").strip() for name in names]
        columns = _given(names, given) if given else _known(names, players)
        found.append(Header(delimiter, tuple(names), tuple(columns)))
    return max(found, key=lambda header: len(header.columns))


def names_in(line: str) -> list[str]:
    """The names of any header, for a message."""
    splits = (_split(line.lstrip("\ufeff# "), delimiter) for delimiter in ",;\t| ")
    return [name.strip(" \"'") for name in next((s for s in splits if len(s) > 1), [line])]


def plain_name(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _split(text: str, delimiter: str) -> list[str]:
    """As in the kernel, each quote opens or closes a stretch in which delimiters do not count."""
    if delimiter == " ":
        return re.findall(r'(?:[^\x00- "]|"[^"]*"?)+', text)
    return re.findall(rf'[{delimiter}]((?:[^{delimiter}"]|"[^"]*"?)*)', delimiter + text)


def _names_in_prose(text: str, given: tuple[str, ...]) -> list[str]:
    if given:
        return _split(text, " ")
    names = (match[0] for match in re.finditer(rf"{_NAME}(?![\w-])|[\w-]+", text))
    return [name for name in names if name.lower() not in ("v", "vs", "versus")]


def _given(names: list[str], given: tuple[str, ...]) -> Iterator[Column]:
    wanted = [plain_name(name) for name in given]
    for field, name in enumerate(map(plain_name, names)):
        if name in wanted:
            yield Column(wanted.index(name), 0, 0, field)


def _known(names: list[str], players: int) -> list[Column]:
    columns: list[Column] = []
    loose: list[Column] = []
    for field, name in enumerate(names):
        if not (match := re.fullmatch(_NAME, name)):
            continue
        card = int(match["card"] or match["nth"] or match["bare"] or 0)
        if street := match["street"]:
            column = Column(BOARD, max(_BOARD_NAMES.index(street.lower()), 2), card, field)
        else:
            player = match["player"].lower()
            number = _NUMBERS.index(player) + 1 if player in _NUMBERS else int(player)
            if number > max(players, 10) and not card:  # p21 is Player 2's first card
                number, card = divmod(number, 10)
            column = Column(number - 1, 0, card, field)
        (loose if match["loose"] else columns).append(column)
    # p1_hand is the player's cards only if no other column is.
    owners = {column.owner for column in columns}
    columns += [column for column in loose if column.owner not in owners]
    return sorted(columns, key=lambda column: column.field)
