"""Which card of a line is whose."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from evaluator.batch.options import Options
from evaluator.batch.syntax.grammar import groups_fit
from evaluator.batch.syntax.names import BOARD, Name, owners_in
from evaluator.batch.syntax.rows import split_fields


class Line(NamedTuple):
    number: int
    text: str


class Table(NamedTuple):
    """Names that line up with the first round, field by field."""

    header: Line | None  # None for the keys of a JSON object
    delimiter: str
    names: tuple[str, ...]
    sizes: tuple[int, ...]  # the cards in each field
    ignored: frozenset[int] = frozenset()  # the fields that may hold anything
    vacant: frozenset[int] = frozenset()  # those with no value in the first round, nor a known name


class Key(NamedTuple):
    """A key of a JSON object that holds cards."""

    path: tuple[str, ...]  # from the outermost key
    size: int


class Layout(NamedTuple):
    """How the rounds of one file are laid out. The first round, and the lines above, settle it."""

    order: bytes  # for each card of a line, its position in the round
    owners: tuple[int, ...]  # of each card of a line
    boundaries: tuple[int, ...]  # after how many cards a hand or a column may end
    player_one: str = ""  # the name of Player 1's column or label, if the user should be told
    by_seat: bool = False  # the user gave the order, and no label changes it
    delimiter: str = ""  # the mark that divides the hands, if one does
    header: Line | None = None
    table: Table | None = None
    keys: tuple[Key, ...] = ()  # if the rounds are JSON
    labels: tuple[tuple[int, str], ...] = ()  # the first round's, each after so many cards
    needs_labels: bool = False  # a round without them is an error
    unknown_labels: tuple[str, ...] = ()  # the first round's, if it has one before every hand
    above: frozenset[str] = frozenset()  # the lines above the first round, which may come again

    @property
    def reorders(self) -> bool:
        return self.order != bytes(range(len(self.order)))

    def is_like_a_row(self, line: str) -> bool:
        """Whether there is a header, and the line has its fields."""
        if self.table:
            return len(split_fields(line, self.table.delimiter)) >= len(self.table.names)
        header = self.header.text if self.header else ""
        return any(0 < header.count(mark) <= line.count(mark) for mark in ",;\t|")

    def is_contradicted_by(self, names: list[Name]) -> bool:
        """Whether they name everyone, in another order."""
        theirs = list(dict.fromkeys(name.owner for name in names))
        ours = list(dict.fromkeys(self.owners))
        return theirs != ours and set(theirs) == set(ours)


def left_to_right(options: Options) -> Layout:
    game = options.rules
    owners = [player for player in range(options.players) for _ in range(game.own)]
    owners += [BOARD] * game.board
    return Layout(bytes(range(len(owners))), tuple(owners), game.boundaries(options.players))


def arranged(names: Sequence[Name], sizes: Sequence[int], options: Options) -> Layout | None:
    """The layout in which each name has so many cards, or None if they do not make a round."""
    plain = left_to_right(options)
    cards = [name for name, size in zip(names, sizes, strict=True) for _ in range(size)]
    owners = tuple(name.owner for name in cards)
    if options.columns:  # each may be part of a hand, or several whole hands
        held = [owners.count(owner) for owner in owners_in(options)]
        fits = all(held) and sum(held) == options.round_size and groups_fit(held, plain.boundaries)
    else:
        fits = tuple(sorted(owners)) == plain.owners
    if not fits:
        return None
    by_position = sorted(range(len(cards)), key=cards.__getitem__)
    order = bytes(by_position.index(card) for card in range(len(cards)))
    hand_starts = [card for card, position in enumerate(order) if position in plain.boundaries]
    layout = Layout(order, owners, tuple(sorted({*hand_starts, *accumulate(sizes, initial=0)})))
    return layout._replace(player_one=min(cards).text) if layout.reorders else layout
