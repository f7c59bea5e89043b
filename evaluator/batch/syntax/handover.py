"""Tells the kernel what Python has learned about a file, and which lines it may deal with alone."""

import re

from evaluator.batch.syntax.headers import can_be_rearranged
from evaluator.batch.syntax.lines import LineReader
from evaluator.batch.syntax.mapping import left_to_right
from evaluator.batch.syntax.names import NAME_PREFIXES
from evaluator.kernel.files import MAX_FIELDS, KernelMapping, ReaderFlags


def kernel_mapping(lines: LineReader) -> KernelMapping | None:
    """Returns None if the header has more fields than the kernel can count."""
    mapping = lines.mapping or left_to_right(lines.dialect)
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


def reader_flags(lines: LineReader) -> ReaderFlags:
    """Python must see the first round, which settles the column mapping.

    It must also see the first skipped, bad or shared-card line, to write its note. The kernel
    counts the later ones.
    """
    strict = lines.options.strict
    if lines.mapping:
        has_header = lines.mapping.header is not None
        counts_skipped = lines.has_note("skipped") and not strict
        counts_bad = lines.has_note("bad")
    else:
        has_header = bool(lines.candidates or lines.dialect.columns)
        counts_skipped = lines.has_note("skipped")  # even --strict allows titles here
        counts_bad = lines.has_note("bad") and not has_header
    return ReaderFlags(
        reads_rounds=lines.mapping is not None,
        counts_skipped=counts_skipped,
        counts_commented=lines.has_note("commented"),
        counts_bad=counts_bad,
        counts_shared=lines.has_note("shared"),
        strict=strict,
        comments=lines.dialect.comments,
        has_header=has_header,
        known_title=lines.last_title,
        header_prefixes=_header_prefixes(lines),
    )


def _header_prefixes(lines: LineReader) -> bytes:
    """A line with no word that starts like one of these is no header. With none, any may be."""
    if lines.dialect.columns:
        return b""
    names = list(NAME_PREFIXES)
    header = lines.mapping.header if lines.mapping else None
    if header and can_be_rearranged(header):
        own_words = re.findall("[A-Za-z]+", " ".join(header.names))
        if len(own_words) < 2:
            return b""
        names += own_words
    return "".join(f"{name[:3].lower():3}" for name in names).encode()
