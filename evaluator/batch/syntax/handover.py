"""Tells the kernel what Python has learned about a file, and which lines it may deal with alone."""

import re
from functools import cache

from evaluator.batch.syntax.headers import can_be_rearranged
from evaluator.batch.syntax.lines import LineReader
from evaluator.batch.syntax.mapping import left_to_right
from evaluator.batch.syntax.names import NAME_PREFIXES
from evaluator.kernel.files import MAX_FIELDS, KernelMapping, ReaderFlags


def kernel_mapping(line_reader: LineReader) -> KernelMapping | None:
    """Returns None if the header has more fields than the kernel can count."""
    mapping = line_reader.mapping or left_to_right(line_reader.dialect)
    if len(mapping.sizes) > MAX_FIELDS:
        return None
    return KernelMapping(
        order=mapping.order,
        boundaries=sum(1 << boundary for boundary in set(mapping.boundaries)),
        field_count=len(mapping.sizes),
        delimiter=ord(mapping.delimiter or "\0"),
        fields=bytes(field for field, size in enumerate(mapping.sizes, 1) for _ in range(size)),
        ignored=bytes(field + 1 for field in mapping.ignored),
    )


def reader_flags(line_reader: LineReader) -> ReaderFlags:
    """Python must see the first round, which settles the column mapping.

    It must also see the first skipped, bad or shared-card line, to write its note. The kernel
    counts the later ones.
    """
    if line_reader.mapping:
        has_header = line_reader.mapping.header is not None
    else:
        has_header = bool(line_reader.candidates or line_reader.dialect.columns)
    fewest_undecided, most_undecided = _undecided_sizes(line_reader)
    return ReaderFlags(
        reads_rounds=line_reader.mapping is not None,
        counts_skipped=line_reader.has_note("skipped"),
        counts_commented=line_reader.has_note("commented"),
        counts_bad=line_reader.has_note("bad"),
        counts_shared=line_reader.has_note("shared"),
        strict=line_reader.options.strict,
        comments=line_reader.dialect.comments,
        has_header=has_header,
        known_title=line_reader.last_title,
        header_prefixes=_header_prefixes(line_reader),
        is_letter=_letter_table() if line_reader.has_other_alphabet else b"",
        fewest_undecided=fewest_undecided,
        most_undecided=most_undecided,
    )


def _undecided_sizes(line_reader: LineReader) -> tuple[int, int]:
    """The fewest and most cards in a line that looks bad, but may be the header's first row."""
    headers = line_reader.candidates.values()
    may_be_reordered = headers or line_reader.dialect.columns or line_reader.dialect.game.board
    if line_reader.mapping or not may_be_reordered:
        return 0, 0
    size = line_reader.dialect.round_size
    may_ignore_cards = any(0 < len(header.columns) < len(header.names) for header in headers)
    return size, (255 if may_ignore_cards else size)


@cache
def _letter_table() -> bytes:
    """Whether each code point is part of a word. It reaches far enough for emoji."""
    return bytes(map(str.isalnum, map(chr, range(0x20000))))


def _header_prefixes(line_reader: LineReader) -> bytes:
    """A line with no word that starts like one of these is no header. With none, any may be."""
    if line_reader.dialect.columns:
        return b""
    names = list(NAME_PREFIXES)
    header = line_reader.mapping.header if line_reader.mapping else None
    if header and can_be_rearranged(header):
        own_words = re.findall("[A-Za-z]+", " ".join(header.names))
        if len(own_words) < 2:
            return b""
        names += own_words
    return "".join(f"{name[:3].lower():3}" for name in names).encode()
