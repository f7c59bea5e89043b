"""Joins columns into lines of text. Each value is put into words only once."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

from evaluator import kernel


class Cell(NamedTuple):
    """One piece of every line. Make it with the functions below."""

    keys: bytes | memoryview
    texts: Any
    spell: Callable[[int], bytes] | None = None


def fixed(text: str) -> Cell:
    return Cell(b"", text.encode())


def listed(texts: Iterable[bytes]) -> Cell:
    return Cell(b"", list(texts))


def numbers(values: Sequence[int]) -> Cell:
    return Cell(values if isinstance(values, memoryview) else memoryview(array("q", values)), None)


def phrasebook(spell: Callable[[int], object]) -> Callable[[memoryview], Cell]:
    """Makes cells of columns of 8 or 16 bits, and remembers how it spelled each value."""
    texts = [None] * (1 << 16)
    return lambda keys: Cell(keys, texts, lambda key: str(spell(key)).encode())


def joined(rows: int, cells: list[Cell], engine: str) -> str:
    if engine != "python":
        return kernel.join(rows, cells)
    lines = zip(*(_column(cell, rows) for cell in cells), strict=True)
    return b"".join(chain.from_iterable(lines)).decode()


def _column(cell: Cell, rows: int) -> Iterable[bytes]:
    keys, texts, spell = cell
    if texts is None:
        return (b"%d" % key for key in keys)
    if not spell:
        return repeat(texts, rows) if isinstance(texts, bytes) else iter(texts)
    for key in set(keys):
        texts[key] = texts[key] or spell(key)
    return map(texts.__getitem__, keys)
