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
    """One piece of every line. It has one of four forms, which its fields tell apart:

    made by          keys            texts                    spell
    fixed            empty           bytes                    None
    listed           empty           a list, by row           None
    numbers          64-bit values   None                     None
    TextTable.cell   8 or 16 bits    a list, by key           makes a text that the list lacks
    """

    keys: bytes | memoryview
    texts: bytes | list[Any] | None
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
        self.spell = spell
        # By value, and filled in as each is first met. A negative rating indexes from the end.
        # The kernel finds the same entry by reading the rating as unsigned.
        self._texts: list[bytes | None] = [None] * (1 << 16)

    def cell(self, values: memoryview) -> Cell:
        return Cell(values, self._texts, lambda value: str(self.spell(value)).encode())

    def cells(self, columns: list[memoryview], gap: str) -> list[Cell]:
        return separated(gap, ([self.cell(column)] for column in columns))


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
    if texts is None:  # numbers
        return (b"%d" % key for key in keys)
    if isinstance(texts, bytes):  # fixed
        return repeat(texts, n_rows)
    if spell is None:  # listed
        return list(texts)
    for key in set(keys):
        if texts[key] is None:
            texts[key] = spell(key)
    return map(texts.__getitem__, keys)
