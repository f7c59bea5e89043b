"""A tally as the package passes it around.

The public `Tally` in results.py has the same fields. It is a dataclass, and importing `dataclasses`
takes longer than tallying a million rounds, so it is built only when it is returned to a user.
"""

from collections.abc import Sequence
from typing import NamedTuple

from evaluator.batch.syntax.notes import COUNTED_AS, LineNote
from evaluator.errors import InputError, counted, printable
from evaluator.rules.pots import CHIPS

_WHAT_WAS_DONE = {
    "skipped": "skipped {}",
    "commented": "skipped {}",
    "bad": "left out {} as bad",
    "shared": "scored {} with a shared card",
}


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
        noted = {note.topic for note in self.notes} - {"reordered"}  # each file has its own header
        engines = {*self.engine.split("+"), *later.engine.split("+")}
        return Counts(
            game=self.game,
            rounds=self.rounds + later.rounds,
            wins=_sums(self.wins, later.wins),
            skipped=self.skipped + later.skipped,
            bad=self.bad + later.bad,
            shared=self.shared + later.shared,
            lines=self.lines + later.lines,
            notes=self.notes + tuple(note for note in later.notes if note.topic not in noted),
            breakdown=tuple(map(_sums, self.breakdown, later.breakdown)),
            engine="+".join(sorted(engines)),
            threads=max(self.threads, later.threads),
            seconds=self.seconds + later.seconds,
            chips=_sums(self.chips, later.chips),
        )

    def shown_notes(self) -> list[LineNote]:
        """The notes. If the only skipped line is a header that reorders, one note is enough."""
        headers = [(note.file, note.line) for note in self.notes if note.topic == "reordered"]
        return [
            note
            for note in self.notes
            if note.topic != "skipped" or self.skipped > 1 or (note.file, note.line) not in headers
        ]

    def note_sentences(self) -> list[str]:
        """The notes in words, such as 'skipped 2 lines: first at poker.txt:1: ...'."""
        return [printable(self._sentence(note)) for note in self.shown_notes()]

    def _sentence(self, note: LineNote) -> str:
        where_and_why = f"{note.file}:{note.line}: {note.cause}"
        if note.topic == "reordered":
            return where_and_why
        count = getattr(self, COUNTED_AS[note.topic])
        what = _WHAT_WAS_DONE[note.topic].format(counted(count, "line"))
        if count == 1:
            return f"{what}: {where_and_why}"
        which = "among them" if note.topic == "commented" else "first at"
        return f"{what}: {which} {where_and_why}"


def total_of(parts: Sequence[Counts]) -> Counts:
    total = parts[0]
    for part in parts[1:]:
        total = total.plus(part)
    return total


def _sums(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
    """Adds item by item. If either side did not keep these counts, the sum has none."""
    return tuple(a + b for a, b in zip(first, second, strict=False))
