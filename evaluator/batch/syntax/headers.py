"""Settles a file's layout, from its first round and the lines above that."""

from collections.abc import Sequence
from itertools import accumulate

from evaluator.batch.options import Options
from evaluator.batch.syntax import messages
from evaluator.batch.syntax.grammar import check_board_is_last, count_cards, hand_delimiter
from evaluator.batch.syntax.json_rows import (
    Field,
    by_named_keys,
    cards_under_keys,
    json_fields,
    keys_of,
    table_of,
)
from evaluator.batch.syntax.labels import (
    by_labels,
    labels_of,
    layout_of_line,
    with_first_labels,
    with_unknown_labels,
)
from evaluator.batch.syntax.layout import Layout, Line, Table, left_to_right
from evaluator.batch.syntax.names import names_in
from evaluator.batch.syntax.tables import (
    by_named_fields,
    by_unknown_names,
    holds_round,
    refuse_faulty_row,
    tables_under,
    text_of,
    under_header,
)
from evaluator.batch.syntax.titles import by_names_alone, check_names, given_order, is_remark


def find_layout(above: Sequence[Line], row: str, options: Options) -> Layout:
    """Named keys or columns decide, or else the row's labels, or else the lines above."""
    fields = json_fields(row)
    if layout := _by_keys(fields, row, options):
        text = cards_under_keys(fields, layout.keys, options)
    else:
        layout = _by_text(above, row, options)
        text = text_of(row, layout, options)
    layout = with_first_labels(layout, text, options)
    if layout.table:
        return layout
    return layout._replace(delimiter=hand_delimiter(text, layout.boundaries, options.rules))


def _by_keys(fields: list[Field], row: str, options: Options) -> Layout | None:
    """The layout of a JSON object, or None if the row is none, or its keys do not divide it."""
    if layout := by_named_keys(fields, options):
        return layout
    table = table_of(fields, options)
    refuse_faulty_row(table, options)
    plain = left_to_right(options)
    if options.columns or sum(table.sizes) != options.round_size:
        return None
    keys = keys_of(table, fields)
    text = cards_under_keys(fields, keys, options)
    if labelled := by_labels(labels_of(text, options), options):  # by such keys as "p2_str"
        return labelled._replace(keys=keys)
    named = {name.owner for name in names_in(row, options)}
    if named.issuperset(range(options.players)) or not holds_round(table, plain):
        return None  # its values name the players, or its text will show what is wrong
    layout = with_unknown_labels(by_unknown_names(table, plain, options), text, options)
    boundaries = tuple(sorted({*plain.boundaries, *accumulate(table.sizes)}))
    return layout_of_line(text, layout._replace(boundaries=boundaries, keys=keys), options)


def _by_text(above: Sequence[Line], row: str, options: Options) -> Layout:
    tables = [table for line in above[::-1] for table in tables_under(line, row, options)]
    for table in tables:
        if layout := by_named_fields(table, options):
            return layout
    text = text_of(row, left_to_right(options), options)
    if layout := by_labels(labels_of(text, options), options):
        return layout
    for table in tables:
        refuse_faulty_row(table, options)
    lines = [line for line in above if not is_remark(line.text, text, options)]
    headers = set(lines)
    return _by_lines_above(lines, [t for t in tables if t.header in headers], row, options)


def _by_lines_above(lines: list[Line], tables: list[Table], row: str, options: Options) -> Layout:
    """The layout of a round whose cards no header and no labels place one by one."""
    layout = left_to_right(options)
    text = text_of(row, layout, options)
    n_cards = count_cards(text)
    if options.columns and n_cards >= options.round_size:
        layout = given_order(lines, text, options) or layout
    fitting = [table for table in tables if holds_round(table, layout)]
    # Words line up with single cards between spaces too easily to be taken for their header.
    headers = [table for table in fitting if table.delimiter != " " or 1 not in table.sizes]
    if not headers and n_cards != options.round_size:
        has_names = bool(tables or json_fields(row))
        raise messages.wrong_first_round(text, row, [x.text for x in lines], has_names, options)

    orders = [order for line in lines if (order := by_names_alone(line, options))]
    if orders:
        layout = orders[-1]
    elif options.columns and not layout.by_seat:
        raise messages.columns_do_not_fit(options)
    elif fitting:
        table = max(headers or fitting, key=_count_names)  # the last, unless it is a row of units
        layout = by_unknown_names(table, layout, options)
        if headers:
            layout = under_header(table, layout)
    for line in lines:
        check_names(line, [table for table in headers if table.header == line], layout, options)
    if not layout.reorders:
        check_board_is_last(text, options.rules, options.players)
    if orders or options.columns:
        return layout
    return with_unknown_labels(layout, text_of(row, layout, options), options)


def _count_names(table: Table) -> int:
    return len({name for name in table.names if name and not name.isdigit()})
