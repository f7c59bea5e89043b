"""Which card of a line is whose, and how a row is read by that."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from evaluator.batch.counts import SKIP_BAD
from evaluator.batch.options import Options
from evaluator.batch.syntax import messages
from evaluator.batch.syntax.grammar import count_cards, groups_fit, read_cards
from evaluator.batch.syntax.names import BOARD, Name, names_in, owners_in
from evaluator.batch.syntax.rows import split_fields, without_comment
from evaluator.errors import InputError, counted, quoted


class Line(NamedTuple):
    number: int
    text: str


class Table(NamedTuple):
    """A header that lines up with the first round, field by field."""

    header: Line
    delimiter: str
    names: tuple[str, ...]
    sizes: tuple[int, ...]  # the cards in each field
    ignored: frozenset[int] = frozenset()  # the fields that may hold anything


class Layout(NamedTuple):
    """How the rounds of one file are laid out. The first round, and the lines above, settle it."""

    order: bytes  # for each card of a line, its position in the round
    owners: tuple[int, ...]  # of each card of a line
    boundaries: tuple[int, ...]  # after how many cards a hand or a column may end
    delimiter: str = ""  # the comma or semicolon that divides the hands, if one does
    header: Line | None = None
    table: Table | None = None
    labels: tuple[tuple[int, str], ...] = ()  # the first round's, each after so many cards
    needs_labels: bool = False  # a round without them is an error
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
    return Layout(order, owners, tuple(sorted({*hand_starts, *accumulate(sizes, initial=0)})))


def labels_of(text: str, options: Options) -> dict[int, Name]:
    """The last name before each card that has one, by the number of cards before it."""
    names = names_in(text, options)
    stretches = pairwise([0, *(name.start for name in names)])
    positions = accumulate(count_cards(text[start:stop]) for start, stop in stretches)
    labels = dict(zip(positions, names, strict=True))
    labels.pop(options.round_size, None)
    return labels


def by_labels(labels: dict[int, Name], options: Options) -> Layout | None:
    """Rule 3: the layout of a round that labels every hand."""
    sizes = [stop - start for start, stop in pairwise([*labels, options.round_size])]
    return arranged(list(labels.values()), sizes, options)


def read_round(row: str, layout: Layout, options: Options, is_first: bool) -> bytes:
    """Returns the row's card ids in the round's order."""
    if layout.table:
        text = _card_fields(row, layout.table, options)
    else:
        text = without_comment(row, options.round_size) if options.comments else row
        layout = _layout_of_line(text, layout, options)
    # Any comma or semicolon may divide the first round. Later, only the one that did so may.
    delimiters = "|,;" if is_first else "|" + layout.delimiter
    card_ids = read_cards(text, options.rules, layout.boundaries, delimiters)
    if card_ids is None:
        hides_cards = not layout.table and count_cards(text) < count_cards(row)
        raise messages.wrong_count(text, options, is_first, hides_cards)
    return bytes(card_id for _, card_id in sorted(zip(layout.order, card_ids, strict=True)))


def _layout_of_line(text: str, layout: Layout, options: Options) -> Layout:
    """A line's own labels decide. If they are not complete, they must agree with the layout."""
    labels = labels_of(text, options)
    if not (labels or layout.needs_labels) or count_cards(text) != options.round_size:
        return layout
    if labelled := by_labels(labels, options):
        return labelled._replace(delimiter=layout.delimiter)
    if layout.needs_labels:
        raise InputError("expected a label before each hand, as the first round has")
    for position, name in labels.items():
        may_number_the_round = position == 0 and name.owner != BOARD  # as "Hand 2:" does
        if name.owner != layout.owners[position] and not may_number_the_round:
            cause = f"{quoted(name.text)} is out of its place, and not every hand has a label"
            raise InputError(f"{cause}: {messages.USUAL_ORDER}", hints=[messages.COLUMNS])
    if has_player_between_hands(labels) and contradict(names_in(text, options), layout):
        raise InputError("the players are named in another order: put each name before its hand")
    return layout


def has_player_between_hands(labels: dict[int, Name]) -> bool:
    return any(position > 0 and name.owner != BOARD for position, name in labels.items())


def contradict(names: list[Name], layout: Layout) -> bool:
    """Whether they name everyone, in another order than the layout has."""
    theirs = list(dict.fromkeys(name.owner for name in names))
    ours = list(dict.fromkeys(layout.owners))
    return theirs != ours and set(theirs) == set(ours)


def _card_fields(row: str, table: Table, options: Options) -> str:
    """Checks a row against its header, and returns the fields that are not ignored."""
    fields = split_fields(row, table.delimiter)
    n_columns = len(table.names)
    for index in table.ignored:
        if index < min(len(fields), n_columns - 1):  # the last column may end in a comment
            fields[index] = "_"
    if options.comments:
        fields = split_fields(without_comment(table.delimiter[0].join(fields)), table.delimiter)
    if any(field.strip() for field in fields[n_columns:]):
        raise misfit(f"expected {n_columns} fields, found {len(fields)}", table)

    fields += [""] * n_columns
    kept = [index for index in range(n_columns) if index not in table.ignored]
    for index in kept:
        found = count_cards(fields[index])
        if found != table.sizes[index]:
            wanted = f"{counted(table.sizes[index], 'card')} under {quoted(table.names[index])}"
            typo = messages.typo_in(fields[index], table.sizes[index] - found)
            raise misfit(f"expected {wanted}, found {found}{typo}", table)
    return " ".join(fields[index] for index in kept).replace(table.delimiter[0], " ")


def misfit(cause: str, table: Table) -> InputError:
    cause += f"; the row does not fit the header on line {table.header.number}"
    return InputError(cause, hints=[SKIP_BAD])
