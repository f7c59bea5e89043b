"""The warnings that reading a file leaves."""

from typing import NamedTuple


class LineNote(NamedTuple):
    """The first line that was counted as `kind`. Users get it as a `Note`."""

    kind: str
    file: str | None
    line: int
    cause: str
