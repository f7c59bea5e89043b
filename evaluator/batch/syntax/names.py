"""Reads a line as column names, and says whose cards each name stands for.

Whether the line really is a header depends on the first round. headers.py decides that.
"""

import re

from evaluator.batch.options import plain_name
from evaluator.batch.syntax.comments import BLANKS
from evaluator.batch.syntax.mapping import Dialect, Header, NamedColumn, split_fields

BOARD = 1000  # as an owner of cards, it sorts after every player
VERSUS = ("v", "vs", "versus")

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_STREETS = {"board": 0, "community": 0, "flop": 0, "turn": 1, "river": 2}
_PLAYER = rf"(?:player|hand|p)[ _#-]*(?P<player>\d{{1,2}}|{'|'.join(_NUMBERS)})"
_NAME = rf"""(?ix)
    (?: {_PLAYER} | (?P<street> {"|".join(_STREETS)} ) )
    (?: (?: [ _-]*(?:card|c)[ _#-]* | [_-]+ | [ ]? ) (?P<card>\d) (?!\d)     # p1_card3, p1_3, flop2
      | [ _-]* (?P<vague> cards? | hand | hole(?:[ _-]*cards)? ) (?![ _-]*\d)  # p1_hand
    )?
"""


# Every name that we know has a word that starts with one of these, or is the word "p".
NAME_PREFIXES = ["p", "player", "hand", *_STREETS, *(f"p{number}" for number in _NUMBERS)]


def read_names(text: str, line: int, dialect: Dialect) -> list[Header]:
    """Reads a line in up to two ways: as delimited fields, and as words."""
    commented = dialect.comments and re.match(r"\W*#", text) is not None
    body = text.lstrip("\ufeff# ")  # NumPy writes its header as a comment

    def reading(delimiter: str) -> Header:
        names = _names(body, delimiter, dialect)
        columns = _card_columns(names, dialect)
        if dialect.comments and "#" in body:
            # The # starts a comment if the names before it are enough. It may be of "Hand #".
            names_before = _names(body.partition("#")[0], delimiter, dialect)
            columns_before = _card_columns(names_before, dialect)
            if {column.owner for column in columns_before} >= set(owners_of(dialect)):
                names, columns = names_before, columns_before
        return Header(line, text.strip(BLANKS), commented, delimiter, names, columns)

    delimited = [reading(delimiter) for delimiter in ",;\t|" if delimiter in body]
    delimited = [header for header in delimited if len(header.names) > 1]
    delimited.sort(key=lambda header: (-len(header.columns), -len(header.names)))
    return [*delimited[:1], reading(" ")]


def _names(text: str, delimiter: str, dialect: Dialect) -> tuple[str, ...]:
    if delimiter == " " and not dialect.columns:  # "Player 1" is one name, despite its space
        words = [match[0] for match in re.finditer(rf"{_NAME}(?![\w-])|[\w-]+", text)]
        return tuple(word for word in words if word.strip("-_") and word.lower() not in VERSUS)
    return tuple(field.strip().strip("\"'").strip() for field in split_fields(text, delimiter))


def _card_columns(names: tuple[str, ...], dialect: Dialect) -> tuple[NamedColumn, ...]:
    if dialect.columns:
        wanted = [plain_name(name) for name in dialect.columns]
        return tuple(
            NamedColumn(wanted.index(name), 0, 0, field)
            for field, name in enumerate(map(plain_name, names))
            if name in wanted
        )
    definite = []
    vague = []
    for field, name in enumerate(names):
        if match := re.fullmatch(_NAME, name):
            column = _column_of(match, field, dialect.players)
            if match["vague"]:
                vague.append(column)
            else:
                definite.append(column)
    # p1_hand may describe the hand in words, so it is the player's cards only if nothing else is.
    owners = {column.owner for column in definite}
    columns = definite + [column for column in vague if column.owner not in owners]
    return tuple(sorted(columns, key=lambda column: column.field))


def _column_of(match: re.Match[str], field: int, players: int) -> NamedColumn:
    card = int(match["card"] or 0)
    if match["street"]:
        return NamedColumn(BOARD, _STREETS[match["street"].casefold()], card, field)
    number = _player_number(match)
    if number > max(players, 10) and not card:  # p21 is Player 2's first card
        number, card = divmod(number, 10)
    return NamedColumn(number - 1, 0, card, field)


def _player_number(match: re.Match[str]) -> int:
    number = match["player"].casefold()
    return _NUMBERS.index(number) + 1 if number in _NUMBERS else int(number)


def players_mentioned(names: list[str]) -> list[int]:
    """The players' numbers in names that are alike but for them, such as p2_str and p1_str."""
    mention = rf"(?i)(?<![a-z]){_PLAYER}(?![a-z])"
    patterns = [re.sub(mention, "", name) for name in names]
    return [
        _player_number(match)
        for name, pattern in zip(names, patterns, strict=True)
        if patterns.count(pattern) > 1 and (match := re.search(mention, name))
    ]


def owners_of(dialect: Dialect) -> list[int]:
    """Everyone whom a complete header names."""
    if dialect.columns:
        return list(range(len(dialect.columns)))
    players = list(range(dialect.players))
    return [*players, BOARD] if dialect.game.board else players


def implied_sizes(header: Header, dialect: Dialect) -> dict[NamedColumn, int]:
    """How many cards each name stands for, where the names alone say.

    One column for a player holds the whole hand, and as many columns as cards hold one each. Three
    columns for the board are the flop, the turn and the river.
    """
    game = dialect.game
    hand_layouts = [[game.own], [1] * game.own]
    board_layouts = [[game.board], [1] * game.board, [3, 1, 1]] if game.board else [[]]
    columns = sorted(header.columns)
    if dialect.columns:
        layouts = [
            hand * dialect.players + board for hand in hand_layouts for board in board_layouts
        ]
        return _sizes_that_fit(columns, layouts)
    sizes: dict[NamedColumn, int] = {}
    for owner in owners_of(dialect):
        owned = [column for column in columns if column.owner == owner]
        sizes |= _sizes_that_fit(owned, board_layouts if owner == BOARD else hand_layouts)
    return sizes


def _sizes_that_fit(columns: list[NamedColumn], layouts: list[list[int]]) -> dict[NamedColumn, int]:
    for layout in layouts:
        if len(layout) == len(columns):
            return dict(zip(columns, layout, strict=True))
    return {}
