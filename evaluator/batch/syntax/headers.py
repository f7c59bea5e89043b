"""Settles a file's layout, from its first round and the lines above that."""

import re
from collections.abc import Iterator, Sequence

from evaluator.batch.options import Options
from evaluator.batch.syntax import messages
from evaluator.batch.syntax.grammar import check_board_is_last, count_cards, group_sizes, groups_fit
from evaluator.batch.syntax.layout import (
    Layout,
    Line,
    Table,
    arranged,
    by_labels,
    has_player_between_hands,
    labels_of,
    left_to_right,
    misfit,
)
from evaluator.batch.syntax.names import (
    BOARD,
    name_of_field,
    owners_in,
)
from evaluator.batch.syntax.rows import split_fields, without_comment
from evaluator.batch.syntax.titles import by_names_alone, check_names, is_remark
from evaluator.errors import InputError

_DELIMITERS = ",", ";", "\t", "|", "│┆", " "  # polars and DuckDB print tables with box lines


def find_layout(above: Sequence[Line], row: str, options: Options) -> Layout:
    """A header's names decide, or else the row's labels, or else a line of nothing but names."""
    tables = [table for line in above[::-1] for table in _tables_under(line, row, options)]
    for table in tables:
        if layout := _by_named_fields(table, options):
            return layout
    text = without_comment(row, options.round_size) if options.comments else row
    labels = labels_of(text, options)
    if labelled := by_labels(labels, options):
        layout = labelled._replace(needs_labels=labelled.reorders or bool(options.columns))
    else:
        for table in tables:
            _refuse_faulty_row(table, options)
        lines = [line for line in above if not is_remark(line.text, text, options)]
        layout = _by_lines_above(lines, tables, text, options)
    if layout.table:
        return layout
    # The kernel takes the rounds that have these labels, and leaves any others to Python.
    if not has_player_between_hands(labels) and not layout.needs_labels:
        labels.pop(0, None)  # it may only number the round
    elif not labelled:
        labels = {}
    texts = tuple((position, name.text) for position, name in labels.items())
    return layout._replace(delimiter=_hand_delimiter(text), labels=texts)


def _tables_under(header: Line, row: str, options: Options) -> Iterator[Table]:
    """Rule 2: a header has the row's delimiter, and as many fields or one fewer."""
    for delimiter in _DELIMITERS:
        names = _fields_of_header(header.text, delimiter)
        if len(names) < 2 or (delimiter == " " and re.search("[,;|│]", header.text)):
            continue
        for text in [without_comment(row), row] if options.comments else [row]:
            fields = split_fields(text, delimiter)
            if len(fields) - len(names) not in (0, 1):
                continue
            sizes = tuple(count_cards(without_comment(field)) for field in fields)
            if len(fields) == len(names):
                yield Table(header, delimiter, names, sizes)
            elif not sizes[0]:  # as with R's row names
                yield Table(header, delimiter, ("", *names), sizes)
            elif not sizes[-1]:
                yield Table(header, delimiter, (*names, ""), sizes)


def _fields_of_header(line: str, delimiter: str) -> tuple[str, ...]:
    """NumPy writes its header as a comment, and a header may end in a comment."""
    fields = split_fields(line.lstrip("# ").partition(" # ")[0], delimiter)
    return tuple(" ".join(field.split()).strip("\"' ") for field in fields)


def _by_named_fields(table: Table, options: Options) -> Layout | None:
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
    return layout._replace(header=table.header, table=table._replace(ignored=ignored))


def _refuse_faulty_row(table: Table, options: Options) -> None:
    """If one player's columns hold a hand, no other column may stand in for a missing card."""
    held: dict[int, int] = {}
    for field, size in zip(table.names, table.sizes, strict=True):
        if name := name_of_field(field, options):
            held[name.owner] = held.get(name.owner, 0) + size
    has_a_hand = any(size == options.rules.own for owner, size in held.items() if owner != BOARD)
    if held.keys() >= set(owners_in(options)) and (has_a_hand or options.columns):
        found = " + ".join(str(held[owner]) for owner in sorted(held))
        error = misfit(f"expected {messages.sizes_of(options)} named cards, found {found}", table)
        if len(held) > len(owners_in(options)):  # the header is for another game
            error.hints = tuple(messages.what_would_fit(sum(held.values()), options))
        raise error


def _by_lines_above(lines: list[Line], tables: list[Table], text: str, options: Options) -> Layout:
    """The layout of a round whose cards no header and no labels place one by one."""
    layout = left_to_right(options)
    has_header = bool(tables)
    tables = [table for table in tables if table.header in lines and _holds_hands(table, layout)]
    if not tables and count_cards(text) != options.round_size:
        if has_header and count_cards(text) > options.round_size and not options.columns:
            error = messages.wrong_count(text, options, is_first=True, hides_cards=False)
            raise InputError(error.cause, hints=[*error.hints, messages.COLUMNS])
        return layout  # which this row then fails
    orders = [order for line in lines if (order := by_names_alone(line, options))]
    if orders:
        layout = orders[-1]
    elif options.columns:
        raise messages.missing_column([line.text for line in lines], options.columns)
    elif tables:
        table = max(tables, key=_count_names)  # the last, unless it is such as a row of units
        ignored = frozenset(index for index, size in enumerate(table.sizes) if not size)
        layout = layout._replace(header=table.header)
        if ignored:  # with nothing to ignore, rows need not be cut into fields
            layout = layout._replace(table=table._replace(ignored=ignored))
    for line in lines:
        check_names(line, [table for table in tables if table.header == line], layout, options)
    if not layout.reorders:
        check_board_is_last(text, options.rules, options.players)
    return layout


def _holds_hands(table: Table, plain: Layout) -> bool:
    if table.delimiter == " " and 1 in table.sizes:  # the hands are not quoted or packed
        return False
    return sum(table.sizes) == len(plain.order) and groups_fit(table.sizes, plain.boundaries)


def _count_names(table: Table) -> int:
    return len({name for name in table.names if name and not name.isdigit()})


def _hand_delimiter(first_round: str) -> str:
    """The comma or semicolon that separates the hands of this line, if one does."""
    for delimiter in ",;":
        sizes = group_sizes(first_round, delimiter)
        if len(sizes) > 1 and sizes[0] > 1:
            return delimiter
    return ""
