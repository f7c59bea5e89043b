"""A tally as the package passes it around.

The public `Tally` in results.py has the same fields. It is a dataclass, and importing `dataclasses`
takes longer than tallying a million rounds, so it is built only when it is returned to a user.
"""

from collections.abc import Sequence
from typing import NamedTuple

from evaluator.errors import Hint, InputError, counted, printable
from evaluator.rules.pots import CHIPS

_WHAT_WAS_DONE = {
    "skipped": "skipped {}",
    "bad": "left out {} as bad",
    "shared": "scored {} with a shared card",
}


SKIP_BAD = Hint("to leave out such lines, use", skip_bad=True)


class LineNote(NamedTuple):
    """A warning about the first line of its kind. Users get it as a `Note`."""

    kind: str
    file: str | None
    line: int
    cause: str


class LineCounts:
    """The reader's running account of a file's lines.

    The footer is the lines with no round that have come since the last round. They are skipped if
    the file ends there, as with a row of totals. Anywhere else, they are bad.
    """

    def __init__(self, file: str | None) -> None:
        self.file = file
        self.lines = 0
        self.by_kind = {"skipped": 0, "bad": 0, "shared": 0, "footer": 0}
        self.notes: dict[str, LineNote] = {}  # by kind

    def note(self, kind: str, line: int, cause: str) -> None:
        self.notes.setdefault(kind, LineNote(kind, self.file, line, cause))

    def add(self, kind: str, line: int, cause: str, count: int = 1) -> None:
        self.note(kind, line, cause)
        self.by_kind[kind] += count

    def refuse_footer(self, skip_bad: bool) -> None:
        """More of the file has come, so what looked like a footer stands between rounds."""
        if first := self.notes.get("footer"):
            cause = f"{first.cause}, and stands between rounds"
            if not skip_bad:
                raise InputError(cause, first.line, self.file, hints=[SKIP_BAD])
            self._count_footer_as("bad", cause)

    def skip_footer(self) -> None:
        if first := self.notes.get("footer"):
            self._count_footer_as("skipped", first.cause)

    def _count_footer_as(self, kind: str, cause: str) -> None:
        self.add(kind, self.notes.pop("footer").line, cause, self.by_kind["footer"])
        self.by_kind["footer"] = 0

    def extend(self, later: "LineCounts") -> None:
        """Adds the account of the next part of the file, whose lines were numbered from 1."""
        for kind, note in later.notes.items():
            self.add(kind, self.lines + note.line, note.cause, later.by_kind[kind])
        self.lines += later.lines


class Counts(NamedTuple):
    """What a scan found. `Tally` describes the fields."""

    game: str
    rounds: int
    wins: tuple[int, ...]
    skipped: int
    bad: int
    shared: int
    lines: int
    notes: tuple[LineNote, ...]
    breakdown: tuple[tuple[int, ...], ...]
    engine: str
    threads: int
    seconds: float
    chips: tuple[int, ...]

    @property
    def ties(self) -> int:
        return self.rounds - sum(self.wins)

    @property
    def shares(self) -> tuple[float, ...]:
        return tuple(chips / CHIPS for chips in self.chips)

    @property
    def ns_per_round(self) -> float:
        return self.seconds * 1e9 / self.rounds

    def plus(self, later: "Counts") -> "Counts":
        """Adds the counts of a later file, or of a later part of the same file."""
        if self.game != later.game or len(self.wins) != len(later.wins):
            raise InputError("only tallies of one game and one number of players add up")
        noted = {note.kind for note in self.notes} - {"reordered"}  # each file has its own header
        engines = {*self.engine.split("+"), *later.engine.split("+")}
        return Counts(
            game=self.game,
            rounds=self.rounds + later.rounds,
            wins=_sums(self.wins, later.wins),
            skipped=self.skipped + later.skipped,
            bad=self.bad + later.bad,
            shared=self.shared + later.shared,
            lines=self.lines + later.lines,
            notes=self.notes + tuple(note for note in later.notes if note.kind not in noted),
            breakdown=tuple(map(_sums, self.breakdown, later.breakdown)),
            engine="+".join(sorted(engines)),
            threads=max(self.threads, later.threads),
            seconds=self.seconds + later.seconds,
            chips=_sums(self.chips, later.chips),
        )

    def note_sentences(self) -> list[str]:
        """The notes in words, such as 'skipped 2 lines: first at poker.txt:1: ...'."""
        return [printable(self._sentence(note)) for note in self.notes]

    def _sentence(self, note: LineNote) -> str:
        where_and_why = f"{note.file}:{note.line}: {note.cause}"
        if note.kind == "reordered":
            return where_and_why
        count = getattr(self, note.kind)
        what = _WHAT_WAS_DONE[note.kind].format(counted(count, "line"))
        if count == 1:
            return f"{what}: {where_and_why}"
        return f"{what}: first at {where_and_why}"


def total_of(parts: Sequence[Counts]) -> Counts:
    total = parts[0]
    for part in parts[1:]:
        total = total.plus(part)
    return total


def _sums(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
    """Adds item by item. If either side did not keep these counts, the sum has none."""
    return tuple(a + b for a, b in zip(first, second, strict=False))
