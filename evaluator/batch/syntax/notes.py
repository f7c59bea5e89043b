"""The warnings that reading a file leaves."""

from typing import NamedTuple

from evaluator.batch.syntax.mapping import ColumnMapping
from evaluator.errors import quoted

# The count that a line adds to, by the topic of its note.
COUNTED_AS = {"skipped": "skipped", "commented": "skipped", "bad": "bad", "shared": "shared"}


class LineNote(NamedTuple):
    """A warning about the first line of its topic. Users get it as a `Note`."""

    topic: str  # a key of COUNTED_AS, or "reordered"
    file: str | None
    line: int
    cause: str


def note_reordering(mapping: ColumnMapping, file: str | None) -> list[LineNote]:
    """Rule 3: a header that changes the order of the cards is always noted, and quoted."""
    if not mapping.header or not mapping.reorders:
        return []
    cause = f"{quoted(mapping.header.text)} orders the cards"
    return [LineNote("reordered", file, mapping.header.line, cause)]
