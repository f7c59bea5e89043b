"""Puts a file's layout into the kernel's form."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate

from evaluator.batch.options import Options
from evaluator.batch.syntax.layout import Key, Layout
from evaluator.batch.syntax.rows import is_comment
from evaluator.kernel.files import MAX_FIELDS, KernelLayout


def kernel_layout(layout: Layout, options: Options) -> KernelLayout | None:
    """Returns None for a table whose fields the kernel cannot count."""
    labels = dict(layout.labels)
    labelled = bytes(labels)
    starts = options.rules.boundaries(options.players)
    labels = dict(zip(starts, layout.unknown_labels, strict=False)) | labels
    if layout.keys:
        starts = tuple(accumulate((key.size for key in layout.keys[:-1]), initial=0))
        labels = dict(zip(starts, (_path_of(key) for key in layout.keys), strict=True))
        labelled = bytes(starts)
    header = layout.header.text if layout.header else ""
    titles = (text for text in layout.above if text == header or not is_comment(text))
    handed = KernelLayout(
        order=layout.order,
        boundaries=bytes(layout.boundaries),
        delimiter=ord(layout.delimiter or "\0"),
        labels=_as_lines(labels.get(card, "") for card in range(len(layout.order))),
        labelled=labelled,
        other_names=_as_lines(_spellings_of(options.columns or layout.unknown_labels)),
        only_other_names=bool(options.columns),
        is_json=bool(layout.keys),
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


def _path_of(key: Key) -> str:
    return "".join(json.dumps(part, ensure_ascii=False) for part in key.path)


def _spellings_of(names: Sequence[str]) -> set[str]:
    """Without their separators, and in the usual cases, as the kernel folds only ASCII."""
    cased = (case(name) for name in names for case in (str, str.lower, str.upper, str.title))
    joined = (re.sub(r"[\s_.#-]", "", name) for name in cased)
    return {name.lower() if name.isascii() else name for name in joined}


def _as_lines(texts: Iterable[str]) -> bytes:
    return "".join(f"{text}\n" for text in texts).encode(errors="replace")


@cache
def letter_table() -> bytes:
    """Whether each code point is part of a word. It reaches far enough for emoji."""
    return bytes(map(str.isalnum, map(chr, range(0x20000))))
