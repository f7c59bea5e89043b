"""Builds many lines of text at once, for --each.

A line is described once, as a list of cells. The kernel then fills the cells in for every row of a
batch, so no Python code runs for each round.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

from evaluator.kernel.files import join_cells


class Cell(NamedTuple):
    """One piece of every line. Make it with the functions below."""

    keys: bytes | memoryview
    texts: Any
    spell: Callable[[int], bytes] | None = None


def fixed(text: str) -> Cell:
    """The same text in every line."""
    return Cell(b"", text.encode())


def listed(texts: Iterable[bytes]) -> Cell:
    """A text of its own in each line."""
    return Cell(b"", list(texts))


def numbers(values: Sequence[int]) -> Cell:
    """A positive number in each line."""
    if not isinstance(values, memoryview):
        values = memoryview(array("q", values))
    return Cell(values, None)


class TextTable:
    """Turns columns of 8-bit or 16-bit values into cells. Each value is spelled only once."""

    def __init__(self, spell: Callable[[int], object]) -> None:
        self._spell = spell
        self._texts = [None] * (1 << 16)  # by value; filled in as each is first met

    def cell(self, values: memoryview) -> Cell:
        return Cell(values, self._texts, lambda value: str(self._spell(value)).encode())


def separated(gap: str, groups: Iterable[list[Cell]]) -> list[Cell]:
    """The groups of cells, with the gap between each and the next."""
    cells: list[Cell] = []
    for group in groups:
        if cells:
            cells.append(fixed(gap))
        cells += group
    return cells


def enclosed(before: str, cells: list[Cell], after: str) -> list[Cell]:
    return [fixed(before), *cells, fixed(after)]


def joined(n_rows: int, cells: list[Cell], engine: str) -> str:
    """The text of all the lines."""
    if engine != "python":
        return join_cells(n_rows, cells)
    lines = zip(*(_column(cell, n_rows) for cell in cells), strict=True)
    return b"".join(chain.from_iterable(lines)).decode()


def _column(cell: Cell, n_rows: int) -> Iterable[bytes]:
    keys, texts, spell = cell
    if texts is None:
        return (b"%d" % key for key in keys)
    if isinstance(texts, bytes):
        return repeat(texts, n_rows)
    if spell is None:
        return list(texts)
    for key in set(keys):
        if texts[key] is None:
            texts[key] = spell(key)
    return map(texts.__getitem__, keys)
