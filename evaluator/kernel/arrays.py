"""The kernel's calls for reading and rating many hands."""

# mypy: no-warn-return-any

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from evaluator.kernel import native, setup_for
from evaluator.rules.games import Game

if TYPE_CHECKING:
    from numpy.typing import NDArray

NO_CARD = 255  # pads a row of card ids


class ArrayKernel:
    """One engine's loops over arrays of hands, for one game."""

    def __init__(self, engine: str, game: Game) -> None:
        self._setup = setup_for(engine, game, 1)

    def narrow(self, wide: memoryview, ids: memoryview) -> None:
        """Copies integers of 2, 4 or 8 bytes into bytes. One that does not fit becomes NO_CARD."""
        native.narrow(self._setup, wide, ids)

    def rate(self, rows: memoryview, ratings: memoryview) -> int:
        """Rates rows until one has a bad or repeated card, and returns how many it rated."""
        return native.rate(self._setup, rows, ratings)

    def census(self, highest_card: int) -> list[int]:
        """Counts the hands whose highest card has this id, in the game's order of categories."""
        return native.census(self._setup, highest_card)


def read_texts(texts: list[object], first: int, width: int, rows: memoryview) -> int:
    """Reads strings of cards into rows of `width` ids, starting at index `first`.

    It stops at an item that is not a plain string of at most `width` cards, and returns its index.
    """
    return native.read_texts(texts, first, width, rows)


def take(table: NDArray[Any], keys: NDArray[Any], found: NDArray[Any]) -> None:
    """NumPy's `take` for 16-bit keys, without its cost of widening each to 64 bits."""
    if native:
        native.take(table, keys, found)
    else:
        table.take(keys.view("uint16"), mode="clip", out=found)
