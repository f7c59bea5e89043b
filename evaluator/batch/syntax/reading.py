"""Reads one row by its file's layout."""

from evaluator.batch.options import Options
from evaluator.batch.syntax import messages
from evaluator.batch.syntax.grammar import read_cards
from evaluator.batch.syntax.json_rows import by_named_keys, cards_under_keys, json_fields
from evaluator.batch.syntax.labels import layout_of_line
from evaluator.batch.syntax.layout import Layout
from evaluator.batch.syntax.tables import text_of


def read_round(row: str, layout: Layout, options: Options, is_first: bool) -> tuple[bytes, Layout]:
    """Returns the card ids in the round's order, and the layout after the row's own names."""
    # Any comma or semicolon may divide the first round. Later, only the mark that did so may.
    delimiters = "|,;" if is_first else "|" + layout.delimiter
    if layout.keys and (fields := json_fields(row)):
        layout = by_named_keys(fields, options) or layout
        text = cards_under_keys(fields, layout.keys, options)
    else:
        text = text_of(row, layout, options)
        layout = layout_of_line(text, layout, options)
    card_ids = read_cards(text, options.rules, layout.boundaries, delimiters)
    if card_ids is None:
        raise messages.wrong_count(text, row, options)
    in_order = sorted(zip(layout.order, card_ids, strict=True))
    return bytes(card_id for _, card_id in in_order), layout
