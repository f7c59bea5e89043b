"""Rule 2: how a header lines up with the first round, and how a row is held to it."""

import re
from collections.abc import Iterator

from evaluator.batch.counts import SKIP_BAD
from evaluator.batch.options import Options
from evaluator.batch.syntax import messages
from evaluator.batch.syntax.grammar import count_cards, groups_fit, holds_cards, is_only_cards
from evaluator.batch.syntax.layout import Layout, Line, Table, arranged, left_to_right
from evaluator.batch.syntax.names import BOARD, name_of_field, owners_in
from evaluator.batch.syntax.rows import split_fields, without_comment
from evaluator.errors import FatalInputError, InputError

_DELIMITERS = ",", ";", "\t", "|", "│┆", " "  # polars and DuckDB print tables with box lines
_NO_VALUE = r"(?i)\W*+(?:n/?a|nan|none|null)?\W*"


def tables_under(header: Line, row: str, options: Options) -> Iterator[Table]:
    """A header has the row's delimiter, and as many fields or one fewer."""
    for delimiter in _DELIMITERS:
        names = _fields_of_header(header.text, delimiter)
        if len(names) < 2 or (delimiter == " " and re.search("[,;|│]", header.text)):
            continue
        for text in [without_comment(row), row] if options.comments else [row]:
            fields = split_fields(text, delimiter)
            n_extra = len(fields) - len(names)
            last_fields = fields[len(names) - 1 :]
            if n_extra == 0:
                yield _table(header, delimiter, names, fields)
            elif n_extra == 1 and not _size_of(fields[0]):  # as with R's row names
                yield _table(header, delimiter, ("", *names), fields)
            elif n_extra == 1 and not _size_of(fields[-1]):
                yield _table(header, delimiter, (*names, ""), fields)
            if n_extra > 0 and delimiter != " " and not any(map(holds_cards, last_fields)):
                yield _table(header, delimiter, names, [*fields[: len(names) - 1], "a remark"])


def _table(header: Line, delimiter: str, names: tuple[str, ...], fields: list[str]) -> Table:
    vacant = (index for index, field in enumerate(fields) if re.fullmatch(_NO_VALUE, field))
    return Table(header, delimiter, names, tuple(map(_size_of, fields)), vacant=frozenset(vacant))


def _size_of(field: str) -> int:
    return count_cards(without_comment(field))


def _fields_of_header(line: str, delimiter: str) -> tuple[str, ...]:
    """NumPy writes its header as a comment, and a header may end in a comment."""
    return tuple(map(_tidied, split_fields(line.lstrip("# ").partition(" # ")[0], delimiter)))


def _tidied(field: str) -> str:
    return " ".join(field.split()).strip("\"' ")


def by_named_fields(table: Table, options: Options) -> Layout | None:
    """The layout in which the named fields hold a round, and the others are ignored."""
    named = {
        index: name
        for index, field in enumerate(table.names)
        if (name := name_of_field(field, options))
    }
    plain = left_to_right(options)
    for index, name in list(named.items()):
        others = [other for other in named if other != index and named[other].owner == name.owner]
        held = sum(table.sizes[other] for other in others)
        if name.is_vague and held and held == plain.owners.count(name.owner):
            del named[index]  # other columns hold the hand, so this one describes it
    layout = arranged(list(named.values()), [table.sizes[index] for index in named], options)
    if layout is None:
        return None
    ignored = frozenset(range(len(table.names))).difference(named)
    table = table._replace(ignored=ignored, vacant=frozenset())
    return layout._replace(header=table.header, table=table)


def refuse_faulty_row(table: Table, options: Options) -> None:
    """If one player's columns hold a hand, no other column may stand in for a missing card."""
    held: dict[int, int] = {}
    for field, size in zip(table.names, table.sizes, strict=True):
        if name := name_of_field(field, options):
            held[name.owner] = held.get(name.owner, 0) + size
    has_a_hand = any(size == options.rules.own for owner, size in held.items() if owner != BOARD)
    if held.keys() >= set(owners_in(options)) and (has_a_hand or options.columns):
        found = " + ".join(str(held[owner]) for owner in sorted(held))
        error = _misfit(f"expected {messages.sizes_of(options)} named cards, found {found}", table)
        if len(held) > len(owners_in(options)):  # the header is for another game
            error.hints = tuple(messages.what_would_fit(sum(held.values()), set(held), options))
        raise error


def holds_round(table: Table, layout: Layout) -> bool:
    """Whether its fields have a round's cards, and no field runs from one hand into another."""
    return sum(table.sizes) == len(layout.order) and groups_fit(table.sizes, layout.boundaries)


def by_unknown_names(table: Table, layout: Layout, options: Options) -> Layout:
    """The fields keep the layout's order, if their groups fit it."""
    columns = [(name, size) for name, size in zip(table.names, table.sizes, strict=True) if size]
    while columns and not columns[-1][0]:  # a spreadsheet pads a short line with blanks
        columns.pop()
    groups = _groups_of(columns)
    if not groups_fit(groups, layout.boundaries):
        cause = f"the names group the cards as {' + '.join(map(str, groups))}"
        cause += f", and a round has {messages.sizes_of(options)}: {messages.USUAL_ORDER}"
        raise FatalInputError(cause, hints=[messages.COLUMNS])
    if len(groups) > 1 and not layout.by_seat:
        messages.check_board_is_named(" ".join(name for name, _ in columns), options)
    divides_hands = len(groups) > 1 or (len(columns) > 1 and columns[0][1] == options.rules.own)
    if divides_hands and options.players > 1:
        layout = layout._replace(player_one=columns[0][0])
    return layout


def under_header(table: Table, layout: Layout) -> Layout:
    """Of fields with unknown names, those that have some other value than cards are ignored.

    A vacant field is not, because it may be the seat of a player who missed the first round.
    """
    cardless = frozenset(index for index, size in enumerate(table.sizes) if not size)
    if not cardless:  # then rows need not be cut into fields
        return layout._replace(header=table.header)
    table = table._replace(ignored=cardless - table.vacant)
    return layout._replace(header=table.header, table=table)


def _groups_of(columns: list[tuple[str, int]]) -> list[int]:
    """The cards under each group of names, such as b1 to b5, or a merged cell and its blanks.

    The numbers in a group never fall, as they do in names that were sorted as text: c1, c10, c2.
    """
    groups: list[int] = []
    last_stem = ""
    last_number = 0.0
    for name, size in columns:
        letters = name.rstrip("0123456789")
        stem = letters.rstrip("._") or last_stem  # R and pandas name repeats X, X.1, X.2
        number = float(name.removeprefix(letters) or (last_number if stem == last_stem else 0))
        if groups and stem == last_stem and number >= last_number:
            groups[-1] += size
        else:
            groups.append(size)
        last_stem, last_number = stem, number
    return groups


def text_of(row: str, layout: Layout, options: Options) -> str:
    """The part of a row that holds its round."""
    if layout.table:
        return _card_fields(row, layout.table, options)
    return without_comment(row, options.round_size) if options.comments else row


def _card_fields(row: str, table: Table, options: Options) -> str:
    """Checks a row against its header, and returns the fields that are not ignored."""
    fields = split_fields(row, table.delimiter)
    n_columns = len(table.names)
    others = [field for index, field in enumerate(fields) if index in table.ignored]
    for index in table.ignored:
        if index < min(len(fields), n_columns - 1):  # the last column may end in a comment
            fields[index] = "_"
    if options.comments:
        fields = split_fields(without_comment(table.delimiter[0].join(fields)), table.delimiter)
    extra = [field for field in fields[n_columns:] if field.strip()]
    if extra and not _is_remark(extra, others, table):
        raise _misfit(f"expected {n_columns} fields, found {len(fields)}", table)

    fields += [""] * n_columns
    remarks = {index for index in table.vacant if not is_only_cards(fields[index])}
    kept = sorted(set(range(n_columns)) - table.ignored - remarks)
    for index in kept:
        if cause := messages.wrong_field(fields[index], table.names[index], table.sizes[index]):
            raise _misfit(cause, table)
    return " ".join(fields[index] for index in kept).replace(table.delimiter[0], " ")


def _is_remark(extra: list[str], ignored: list[str], table: Table) -> bool:
    """Whether a row's extra fields are only words, and cannot have moved other cards into place."""
    last_card_field = max(set(range(len(table.names))) - table.ignored)
    if any(table.sizes[index] for index in table.ignored if index < last_card_field):
        return False
    is_header = any(_tidied(field) in table.names for field in extra)
    return not is_header and not any(map(holds_cards, ignored + extra))


def _misfit(cause: str, table: Table) -> InputError:
    if table.header:
        cause += f"; the row does not fit the header on line {table.header.number}"
    return InputError(cause, hints=[SKIP_BAD])
