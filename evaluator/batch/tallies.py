"""What a tally finds."""

from operator import add
from typing import Literal

from evaluator.errors import InputError, counted, printable
from evaluator.records import Record

_NOTED = {
    "skipped": "skipped {}",
    "bad": "left out {} as bad",
    "shared": "scored {} with a shared card",
}


class Note(Record):
    """The first line that was counted as `kind`: "skipped", "bad" or "shared"."""

    kind: str
    file: str | None
    line: int
    cause: str


class Tally(Record):
    """Who won how often. A tie is a round with more than one winner. Tallies add up."""

    game: str
    rounds: int
    wins: tuple[int, ...]
    skipped: int
    bad: int
    shared: int
    lines: int
    notes: tuple[Note, ...]
    breakdown: tuple[tuple[int, ...], ...]  # [player][category], or empty unless asked for
    engine: str
    threads: int
    seconds: float

    @property
    def ties(self) -> int:
        return self.rounds - sum(self.wins)

    @property
    def ns_per_round(self) -> float:
        return self.seconds * 1e9 / self.rounds

    def __add__(self, later: "Tally") -> "Tally":
        if not isinstance(later, Tally):
            return NotImplemented
        if (self.game, len(self.wins)) != (later.game, len(later.wins)):
            raise InputError("only tallies of one game and one number of players add up")
        noted = {note.kind for note in self.notes}
        return Tally(
            game=self.game,
            rounds=self.rounds + later.rounds,
            wins=_sums(self.wins, later.wins),
            skipped=self.skipped + later.skipped,
            bad=self.bad + later.bad,
            shared=self.shared + later.shared,
            lines=self.lines + later.lines,
            notes=self.notes + tuple(note for note in later.notes if note.kind not in noted),
            breakdown=tuple(map(_sums, self.breakdown, later.breakdown)),
            engine="+".join(sorted({*self.engine.split("+"), *later.engine.split("+")})),
            threads=max(self.threads, later.threads),
            seconds=self.seconds + later.seconds,
        )

    def __radd__(self, start: Literal[0]) -> "Tally":
        """Lets `sum` add tallies."""
        return self if start == 0 else NotImplemented


def explained(note: Note, total: Tally) -> str:
    count = getattr(total, note.kind)
    what, first = _NOTED[note.kind].format(counted(count, "line")), "first at " * (count > 1)
    return printable(f"{what}: {first}{note.file}:{note.line}: {note.cause}")


def _sums(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(add, first, second))
