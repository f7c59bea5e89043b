"""Pairs each hand with its board and its dead cards, and refuses a pairing that is in doubt.

Rows are paired by position. An argument that has only one row serves every row of the others.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from evaluator.arrays.columns import CardRows
from evaluator.arrays.containers import frame_library
from evaluator.errors import InputError


def count_rows(hands: CardRows, boards: CardRows) -> int:
    """The number of rows in the result."""
    return len(boards.ids) if len(hands.ids) == 1 else len(hands.ids)


def for_every_row(cards: CardRows, row_count: int, noun: str) -> CardRows:
    """Repeats a single row, without copying it."""
    if len(cards.ids) == row_count:
        return cards
    if len(cards.ids) != 1:
        expected = f"1 {noun}" if row_count == 1 else f"1 {noun} or {row_count:,}"
        raise InputError(f"expected {expected}, found {len(cards.ids):,}")
    ids = np.broadcast_to(cards.ids, (row_count, cards.width))
    if cards.sizes is None:
        return CardRows(ids)
    return CardRows(ids, np.broadcast_to(cards.sizes, row_count))


def check_indexes(row_count: int, **arguments: Any) -> None:
    """Refuses pandas arguments whose rows would pair differently by label and by position."""
    indexes = {
        name: given.index
        for name, given in arguments.items()
        if frame_library(given) == "pandas" and hasattr(given, "iloc") and len(given) == row_count
    }
    for first, second in pairwise(indexes):
        if not indexes[first].equals(indexes[second]):
            raise InputError(
                f"{first} and {second} have different pandas indexes: use .loc to put their rows in"
                " the same order, or .to_numpy() to pair them by position"
            )


def refuse_one_card_each(given: Any, cards: CardRows, noun: str) -> None:
    """Refuses card names, or a column, that were read as one row but would also fit one card each.

    A plain list of ids is never in doubt, because rows of ids have two dimensions.
    """
    is_flat = len(cards.ids) == 1 and cards.width > 1 and not isinstance(given, str)
    if is_flat and len(given) > 1 and (frame_library(given) or isinstance(given[0], str)):
        raise InputError(
            f"these cards may be one {noun}, or one each: write a {noun} as one string,"
            " or put each row's cards in a list of their own"
        )
