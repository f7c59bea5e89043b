"""Which card of a line is whose, and how a row is held to its header."""

import re
from collections.abc import Collection
from typing import NamedTuple

from evaluator.batch.syntax.comments import without_comment
from evaluator.batch.syntax.grammar import count_cards, hand_boundaries
from evaluator.errors import InputError, counted, quoted
from evaluator.rules.games import Game


class Dialect(NamedTuple):
    """What the options say about a file's lines."""

    game: Game
    players: int
    comments: bool = True
    columns: tuple[str, ...] = ()  # the names that --columns gives

    @property
    def round_size(self) -> int:
        return self.game.cards_in_round(self.players)

    def without_comment(self, line: str) -> str:
        return without_comment(line, self.round_size) if self.comments else line


class NamedColumn(NamedTuple):
    """A column of cards. Columns sort into the order of a round."""

    owner: int  # a player from 0, or the board; under --columns, the name's index in that list
    street: int
    card: int
    field: int


class Header(NamedTuple):
    """A line that may be a header, cut into names at one delimiter."""

    line: int
    text: str
    is_comment: bool  # no word comes before its #
    delimiter: str  # a space stands for any run of blanks
    names: tuple[str, ...]
    columns: tuple[NamedColumn, ...]  # those whose names are known, from left to right


class ColumnMapping(NamedTuple):
    """How the rounds of one file are laid out. The header and the first round settle it."""

    order: bytes  # for each card of a line, its position in the round
    boundaries: tuple[int, ...]  # after how many cards a hand or a column may end
    delimiter: str = ""  # between fields; a space stands for any run of blanks
    # If rows are cut into the header's fields: the cards in each, and which to ignore.
    sizes: tuple[int, ...] = ()
    ignored: frozenset[int] = frozenset()
    header: Header | None = None
    first_round: str = ""  # a later header is lined up with this

    @property
    def reorders(self) -> bool:
        return self.order != bytes(range(len(self.order)))

    def in_round_order(self, card_ids: bytes) -> bytes:
        return bytes(card_id for _, card_id in sorted(zip(self.order, card_ids, strict=True)))

    def card_text(self, line: str, dialect: Dialect) -> str:
        """The line without its comment and its ignored fields. It must fit the header."""
        plain = dialect.without_comment(line)
        if not self.sizes:
            return plain
        fields = row_fields(line, self.delimiter, self.ignored, len(self.sizes), dialect)
        found = [count_cards(field) for field in fields]
        if not any(found) and not count_cards(plain):
            return plain  # it is no row at all
        # A header of nothing but card columns also allows rows that are divided in another way.
        if not self.ignored and len(fields) != len(self.sizes) and not _has_open_quote(plain):
            return plain
        if sum(found) <= len(self.order):  # too many cards have a clearer message of their own
            self._check_sizes(found)
        if _has_open_quote(fields[-1]) and _has_open_quote(line):
            # This may be the last line of a quoted field that spans several.
            raise self._misfit("a quote is not closed")
        return " ".join(fields).replace(self.delimiter, " ")

    def _check_sizes(self, found: list[int]) -> None:
        assert self.header
        for field, expected in enumerate(self.sizes):
            n_cards = found[field] if field < len(found) else 0
            if n_cards != expected:
                wanted = f"{counted(expected, 'card')} under {quoted(self.header.names[field])}"
                raise self._misfit(f"expected {wanted}, found {n_cards}")

    def _misfit(self, cause: str) -> InputError:
        assert self.header
        misfit = f"the row does not fit the header on line {self.header.line}"
        return InputError(f"{cause}; {misfit}: correct it, or leave it out with --skip-bad")


def left_to_right(dialect: Dialect) -> ColumnMapping:
    boundaries = hand_boundaries(dialect.game, dialect.players)
    return ColumnMapping(bytes(range(dialect.round_size)), boundaries)


def hand_delimiter(first_round: str) -> str:
    """The comma or semicolon that separates the hands of this line, if one does."""
    for delimiter in ",;":
        sizes = field_sizes(first_round, delimiter)
        if len(sizes) > 1 and sizes[0] > 1:
            return delimiter
    return ""


def field_sizes(text: str, delimiter: str) -> list[int]:
    """How many cards are in each of the fields that have any."""
    sizes = [count_cards(field) for field in text.split(delimiter)]
    return [size for size in sizes if size]


def split_fields(text: str, delimiter: str) -> list[str]:
    return [text[start:stop] for start, stop in _field_spans(text, delimiter)]


def _field_spans(text: str, delimiter: str) -> list[tuple[int, int]]:
    """Where each field starts and stops. Delimiters do not count between a pair of quotes.

    This has to cut exactly as the kernel does, so the `csv` module cannot serve. That honours a
    quote only at the start of a field, and does not say where a field lies.
    """
    if delimiter == " ":
        return [match.span() for match in re.finditer(r'(?:[^\x00- "]|"[^"]*"?)+', text)]
    field = rf'[{delimiter}]((?:[^{delimiter}"]|"[^"]*"?)*)'
    return [(match.start(), match.end() - 1) for match in re.finditer(field, delimiter + text)]


def row_fields(
    line: str, delimiter: str, ignored: Collection[int], n_columns: int, dialect: Dialect
) -> list[str]:
    """A row's fields up to its comment. The ignored ones come back blank.

    A `#` in an ignored field is text, unless no card column follows it.
    """
    spans = _field_spans(line, delimiter)
    card_fields = [field for field in range(n_columns) if field not in ignored]
    masked = list(line)
    for field, (start, stop) in enumerate(spans[: max(card_fields, default=0)]):
        if field in ignored:
            masked[start:stop] = " " * (stop - start)
    end = len(dialect.without_comment("".join(masked)))
    return [
        "" if field in ignored else line[start : min(stop, end)]
        for field, (start, stop) in enumerate(spans)
        if start <= end
    ]


def _has_open_quote(text: str) -> bool:
    return text.count('"') % 2 == 1
