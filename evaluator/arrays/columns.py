"""Turns what users pass in bulk, as card ids or as text, into rows of card ids."""

from collections.abc import Container
from itertools import chain
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from evaluator.arrays.containers import Unwrapped, frame_library, unwrap
from evaluator.errors import Hint, InputError, quoted
from evaluator.kernel.arrays import NO_CARD, read_texts
from evaluator.rules.arguments import is_iterable, parse_cards
from evaluator.rules.cards import DECK, IDS, Card

_MAX_CARDS_IN_CELL = 12  # seven of a hand and five of a board
_MASK_OF_ID = np.array(DECK + [0] * (NO_CARD + 1 - len(DECK)), np.uint64)  # padding is no card


class CardRows(NamedTuple):
    """One group of cards for each row, such as a player's hand or the board."""

    ids: NDArray[Any]  # integers with the shape (rows, width), which have not been checked yet
    sizes: NDArray[Any] | None = None  # if rows may be padded with NO_CARD, the cards in each

    @property
    def width(self) -> int:
        return int(self.ids.shape[1])

    def row_sizes(self) -> NDArray[Any]:
        if self.sizes is None:
            return np.broadcast_to(self.width, len(self.ids))
        return self.sizes

    def count_by_size(self) -> dict[int, int]:
        """For each number of cards that occurs, how many rows have it."""
        if len(self.ids) == 0:
            return {}
        if self.sizes is None or self.sizes.min() == self.width:
            return {self.width: len(self.ids)}
        counts = np.bincount(self.sizes).tolist()
        return {size: count for size, count in enumerate(counts) if count > 0}

    def part(self, rows: slice | NDArray[Any]) -> "CardRows":
        return CardRows(self.ids[rows], None if self.sizes is None else self.sizes[rows])

    def masks(self) -> NDArray[np.uint64]:
        """Each row's cards as one mask. The ids must have been checked."""
        masks: NDArray[np.uint64] = _MASK_OF_ID[self.ids].sum(axis=1)
        return masks

    def row(self, row: int) -> list[int]:
        return list(self.ids[row, : self.row_sizes()[row]].tolist())


def read_hands(given: Any) -> CardRows:
    """Reads one hand for each row."""
    return _read_rows(_unwrap_hands(given), "hands")


def read_hand_or_hands(given: Any, hand_size: int) -> CardRows:
    """Reads a hand for each row, or one hand: a string, or a flat list of its cards."""
    if isinstance(given, str):
        return _one_row(_parse_cell(given))
    if frame_library(given):  # a column always has a hand in each row
        return read_hands(given)
    return _read_row_or_rows(_unwrap_hands(given), "hands", sizes=[hand_size])


def read_players(given: Any) -> list[CardRows]:
    """Reads rows that have a hand for each player, and returns each player's hands."""
    rows = _unwrap_hands(given)
    if len(rows) == 0 and np.ndim(rows) == 1:
        _refuse_one_hand_in_each_row()
    if isinstance(rows, np.ndarray):
        ids = _checked_ids(rows, "hands", ("rows", "players", "cards"))
        return [CardRows(ids[:, player]) for player in range(ids.shape[1])]

    if not set(map(type, rows)) <= {list, tuple}:
        rows = [_hands_in_row(cells, row) for row, cells in enumerate(rows)]
    if len(set(map(len, rows))) > 1:
        raise InputError("expected hands in rows of one length, with a hand for each player")
    players = len(rows[0])
    hands = _read_cells(list(chain.from_iterable(rows)), cells_per_row=players)
    return [hands.part(slice(player, None, players)) for player in range(players)]


def read_boards(given: Any) -> CardRows:
    """Reads a board for each row, or one board: None, a string, or a flat list of its cards."""
    if given is None or isinstance(given, str):
        return _one_row(parse_cards(given))
    return _read_row_or_rows(unwrap(given), "boards", sizes=range(2, 6))


def read_dead(given: Any, row_count: int) -> tuple[list[Card], CardRows]:
    """Returns the dead cards that are common to all the rows, and each row's own.

    A string or a flat list is common to all rows. Two dimensions give the cards of each row.
    """
    no_rows = _one_row([])
    if not isinstance(given, list | tuple) and not hasattr(given, "__array__"):
        return parse_cards(given), no_rows

    rows = unwrap(given)
    if not _is_flat(rows):
        return [], _read_rows(rows, "dead cards", max_cards=len(DECK))
    items = rows if isinstance(rows, list) else rows.tolist()
    if frame_library(given) and len(items) > 1 and row_count > 1:
        raise InputError(
            "a column may be dead cards for each row, or for all: expected a table, such as"
            ' frame[["dead"]], for each row, or a plain list for all'
        )
    return parse_cards(items), no_rows


def _is_flat(rows: Unwrapped) -> bool:
    if isinstance(rows, np.ndarray):
        return rows.ndim < 2
    return all(isinstance(item, str) or not is_iterable(item) for item in rows)


def _one_row(cards: list[Card]) -> CardRows:
    return CardRows(np.array([[IDS[card] for card in cards]], np.uint8))


def _read_row_or_rows(rows: Unwrapped, name: str, sizes: Container[int]) -> CardRows:
    """A flat list of ids is one row. So is a list of card names, if it has one of these sizes."""
    if isinstance(rows, np.ndarray) and rows.ndim == 1 and rows.size > 0:
        return _read_rows(rows[np.newaxis], name)
    if isinstance(rows, list) and rows and isinstance(rows[0], int | np.integer):
        return _read_rows([rows], name)  # which names the item that is not an id
    cards = _read_rows(rows, name)
    is_short_list_of_text = len(rows) in sizes and isinstance(rows[0], str)
    if is_short_list_of_text and cards.width == 1 and cards.row_sizes().all():  # ["Qs", "7s", "2d"]
        return CardRows(cards.ids.T)
    return cards


def _unwrap_hands(given: Any) -> Unwrapped:
    expected = 'expected a sequence of hands, such as ["As Ks Qs Js Ts"]'
    if isinstance(given, str):
        raise InputError(f"{expected}, found one string")
    rows = unwrap(given)
    if isinstance(rows, np.ndarray) and rows.ndim == 0:
        raise InputError(f"{expected}, found {type(given).__name__}")
    return rows


def _refuse_one_hand_in_each_row() -> NoReturn:
    hint = Hint("for one hand in each row, give its opponent as", against=...)
    raise InputError("expected a row of hands for each spot", hints=[hint])


def _hands_in_row(cells: Any, row: int) -> list[Any]:
    if isinstance(cells, str):
        _refuse_one_hand_in_each_row()
    if not is_iterable(cells):
        raise InputError(f"expected a hand for each player, found {cells!r:.60}", row=row)
    return list(unwrap(cells))


def _read_rows(rows: Unwrapped, name: str, max_cards: int = _MAX_CARDS_IN_CELL) -> CardRows:
    if isinstance(rows, list):
        return _read_cells(rows, max_cards=max_cards)
    if rows.shape == (0,):
        return _read_cells([])
    return CardRows(_checked_ids(rows, name, ("rows", "cards")))


def _checked_ids(ids: NDArray[Any], name: str, axes: tuple[str, ...]) -> NDArray[Any]:
    """Checks an array's type and shape, but not yet its values."""
    if ids.size == 0:
        ids = ids.astype(np.uint8)
    if ids.dtype.kind == "f" and ids.ndim > 0:
        # pandas and polars turn a column of integers into floats if a value is missing.
        has_nan = np.isnan(ids).reshape(len(ids), -1).any(axis=1)
        if has_nan.any():
            _refuse_nan(int(has_nan.argmax()))
    if ids.dtype.kind not in "iu":
        expected = f"expected {name} as one string each, or integer card ids"
        raise InputError(f"{expected}, found {ids.dtype}")
    if ids.ndim != len(axes):
        raise InputError(f"expected {name} of shape ({', '.join(axes)}), found {ids.shape}")
    return ids


def _refuse_nan(row: int) -> NoReturn:
    raise InputError("expected cards, found a missing value (NaN)", row=row)


def _is_float_array(cell: Any) -> bool:
    return isinstance(cell, np.ndarray) and cell.dtype.kind == "f" and cell.size > 0


def _refuse_any_nan(cells: list[Any], cells_per_row: int) -> None:
    """One missing id can turn every row of a list column into floats, so this finds its row."""
    for index, cell in enumerate(cells):
        if _is_float_array(cell) and np.isnan(cell).any():
            _refuse_nan(index // cells_per_row)


def _read_cells(
    cells: list[object], cells_per_row: int = 1, max_cards: int = _MAX_CARDS_IN_CELL
) -> CardRows:
    """Reads a group of cards from each cell. The kernel reads plain text, and Python the rest."""
    ids = np.empty((len(cells), 0), np.uint8)
    index = 0
    while index < len(cells):
        if _is_float_array(cells[index]):
            _refuse_any_nan(cells, cells_per_row)
        cards = _read_cell(cells[index], index // cells_per_row, max_cards)
        if len(cards) > ids.shape[1]:
            wider = np.full((len(cells), len(cards)), NO_CARD, np.uint8)
            wider[:index, : ids.shape[1]] = ids[:index]
            ids = wider
        ids[index] = cards + [NO_CARD] * (ids.shape[1] - len(cards))
        index = read_texts(cells, index + 1, ids.shape[1], ids.ravel().data)

    has_no_padding = ids.size > 0 and ids[:, -1].max() != NO_CARD
    if has_no_padding:
        return CardRows(ids, np.full(len(ids), ids.shape[1], np.int16))
    is_card = ids != NO_CARD
    return CardRows(ids, is_card.sum(axis=1, dtype=np.int16))  # `count_nonzero` is slower


def _read_cell(cell: Any, row: int, max_cards: int) -> list[int]:
    try:
        cards = _parse_cell(cell)
        if len(cards) > max_cards:
            raise InputError(f"expected at most {max_cards} cards together, found {len(cards):,}")
    except InputError as error:
        raise error.at_row(row) from None
    return [IDS[card] for card in cards]


def _parse_cell(cell: Any) -> list[Card]:
    """Reads a string of cards, or a list of card names or ids."""
    if isinstance(cell, str):
        if "?" in cell or cell.lower() == "random":
            hint = Hint("give it to equity, or to equities as", against=...)
            raise InputError(f"{quoted(cell)} has unknown cards", hints=[hint])
        return parse_cards(cell)
    if isinstance(cell, bytes) or not is_iterable(cell):
        raise InputError(f'expected cards such as "As Ks", found {cell!r:.60}')
    if hasattr(cell, "__array__"):
        items = unwrap(cell)
        cell = items if isinstance(items, list) else items.tolist()
    return parse_cards(cell)
