"""Turns what users pass in bulk, as card ids or as text, into rows of card ids."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.errors import InputError, quoted
from evaluator.kernel.arrays import NO_CARD, read_texts
from evaluator.rules.cards import IDS, parse_cards

_MAX_CARDS_IN_CELL = 12  # seven of a hand and five of a board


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

    def part(self, rows: slice) -> "CardRows":
        return CardRows(self.ids[rows], None if self.sizes is None else self.sizes[rows])

    def row(self, row: int) -> list[int]:
        return list(self.ids[row, : self.row_sizes()[row]].tolist())


def read_hands(given: Any, name: str = "hands") -> CardRows:
    """Reads one hand for each row."""
    texts = _as_texts(given)
    if texts is not None:
        return _read_cells(texts)
    return CardRows(_as_ids(given, name, ("rows", "cards")))


def read_players(given: Any) -> list[CardRows]:
    """Reads rows that have a hand for each player, and returns each player's hands."""
    if _as_texts(given) is not None:
        raise InputError("expected a row of hands for each spot, or one hand and against=")
    if isinstance(given, list | tuple):
        is_text = _as_texts(given[0]) is not None
    else:
        is_text = np.asarray(given).dtype.kind in "OUT"
    if not is_text:
        ids = _as_ids(given, "hands", ("rows", "players", "cards"))
        return [CardRows(ids[:, player]) for player in range(ids.shape[1])]

    cells = np.asarray(given, object)
    if cells.ndim != 2:
        raise InputError("expected hands in rows of one length, with a string for each player")
    players = cells.shape[1]
    hands = _read_cells(cells.ravel().tolist(), cells_per_row=players)
    return [hands.part(slice(player, None, players)) for player in range(players)]


def read_boards(given: Any, row_count: int) -> CardRows:
    """Reads no board, one board for all the rows, or a board for each."""
    if given is None or isinstance(given, str):
        given = np.array([[IDS[card] for card in parse_cards(given)]], np.uint8)
    elif _is_flat_list_of_ids(given):
        given = np.asanyarray(given)[np.newaxis]
    boards = read_hands(given, "boards")

    count = len(boards.ids)
    if boards.sizes is not None and 1 < count <= 5 and (boards.sizes == 1).all():
        # This is a list of single cards, such as ["Qs", "7s", "2d"].
        if count == row_count:
            raise InputError(
                "these cards may be one board, or one each: write a board as one string"
            )
        boards = CardRows(boards.ids.T)
    return _for_every_row(boards, row_count, "board")


def _for_every_row(cards: CardRows, row_count: int, noun: str) -> CardRows:
    """Repeats a single row, without copying it."""
    if len(cards.ids) not in (1, row_count):
        expected = f"1 {noun}" if row_count == 1 else f"1 {noun} or {row_count:,}"
        raise InputError(f"expected {expected}, found {len(cards.ids):,}")
    ids = np.broadcast_to(cards.ids, (row_count, cards.width))
    if cards.sizes is None:
        return CardRows(ids)
    return CardRows(ids, np.broadcast_to(cards.sizes, row_count))


def _is_flat_list_of_ids(given: Any) -> bool:
    if not isinstance(given, Iterable) or getattr(given, "ndim", 1) != 1:
        return False
    return isinstance(next(iter(given), None), int | np.integer)


def _as_ids(given: Any, name: str, axes: tuple[str, ...]) -> NDArray[Any]:
    try:
        ids = np.asarray(given)
    except ValueError:
        raise InputError(f"expected {name} in rows of one length") from None
    if (ids.dtype.kind not in "iu" and ids.size) or np.ma.is_masked(given):
        found = "masked values" if np.ma.is_masked(given) else ids.dtype
        raise InputError(f"expected {name} as one string each, or integer card ids, found {found}")
    if ids.ndim != len(axes):
        raise InputError(f"expected {name} of shape ({', '.join(axes)}), found {ids.shape}")
    return ids if ids.size else ids.astype(np.uint8)


def _as_texts(given: Any) -> list[object] | None:
    """The cells of a list, an array or a Series, if they are to be read as text."""
    if isinstance(given, str):
        raise InputError(
            'expected a sequence of hands, such as ["As Ks Qs Js Ts"], found one string'
        )
    if not isinstance(given, list | tuple):
        given = np.asarray(given)
        if given.ndim != 1 or (given.dtype.kind not in "OUT" and given.size):
            return None
        return list(given.tolist())
    first_present = next((cell for cell in given if not isinstance(cell, float | None)), "")
    return list(given) if isinstance(first_present, str) else None


def _read_cells(cells: list[object], cells_per_row: int = 1) -> CardRows:
    """Reads a group of cards from each cell. The kernel reads plain text, and Python the rest."""
    ids = np.empty((len(cells), 0), np.uint8)
    index = 0
    while index < len(cells):
        cards = _read_cell(cells[index], row=index // cells_per_row)
        if len(cards) > ids.shape[1]:
            wider = np.full((len(cells), len(cards)), NO_CARD, np.uint8)
            wider[:index, : ids.shape[1]] = ids[:index]
            ids = wider
        ids[index] = cards + [NO_CARD] * (ids.shape[1] - len(cards))
        index = read_texts(cells, index + 1, ids.shape[1], ids.ravel().data)

    has_no_padding = ids.size > 0 and ids[:, -1].max() != NO_CARD
    if has_no_padding:
        return CardRows(ids, np.full(len(ids), ids.shape[1], np.int16))
    return CardRows(ids, (ids != NO_CARD).sum(axis=1, dtype=np.int16))


def _read_cell(cell: object, row: int) -> list[int]:
    try:
        if not isinstance(cell, str):
            raise InputError(f'expected cards such as "As Ks", found {cell!r:.60}')
        if "?" in cell or cell.lower() == "random":
            raise InputError(f"{quoted(cell)} has unknown cards: give it to equity, or as against=")
        cards = parse_cards(cell)
        if len(cards) > _MAX_CARDS_IN_CELL:
            raise InputError(f"expected one hand or board, found {len(cards):,} cards")
    except InputError as error:
        raise InputError(f"row {row}: {error.cause}") from None
    return [IDS[card] for card in cards]
