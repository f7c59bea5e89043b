"""Puts a file's layout into the kernel's form."""

import re
from collections.abc import Iterable
from functools import cache

from evaluator.batch.options import Options, plain_name
from evaluator.batch.syntax.layout import Layout
from evaluator.batch.syntax.rows import is_comment
from evaluator.kernel.files import MAX_FIELDS, KernelLayout


def kernel_layout(layout: Layout, options: Options) -> KernelLayout | None:
    """Returns None for a table whose fields the kernel cannot count."""
    labels = dict(layout.labels)
    given = (re.split(r"[^a-z0-9]", plain_name(name))[0] for name in options.columns or ())
    header = layout.header.text if layout.header else ""
    titles = (text for text in layout.above if text == header or not is_comment(text))
    handed = KernelLayout(
        order=layout.order,
        boundaries=bytes(layout.boundaries),
        delimiter=ord(layout.delimiter or "\0"),
        labels=_as_lines(labels.get(card, "") for card in range(len(layout.order))),
        given_names=_as_lines(given),
        above=_as_lines(text for text in titles if "\n" not in text),
        header=header.encode(),
    )
    table = layout.table
    if table is None:
        return handed
    if len(table.names) > MAX_FIELDS or not table.delimiter.isascii():
        return None
    kept = [index for index in range(len(table.names)) if index not in table.ignored]
    return handed._replace(
        field_count=len(table.names),
        delimiter=ord(table.delimiter),
        fields=bytes(index + 1 for index in kept for _ in range(table.sizes[index])),
        ignored=bytes(index + 1 for index in table.ignored),
    )


def _as_lines(texts: Iterable[str]) -> bytes:
    return "".join(f"{text}\n" for text in texts).encode()


@cache
def letter_table() -> bytes:
    """Whether each code point is part of a word. It reaches far enough for emoji."""
    return bytes(map(str.isalnum, map(chr, range(0x20000))))
