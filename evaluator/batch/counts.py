"""What a scan counts: a running account of its lines, and in the end a Tally."""

from __future__ import annotations

from collections.abc import Sequence

from evaluator.errors import Hint, InputError, counted, printable
from evaluator.records import Record
from evaluator.rules.pots import CHIPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

_WHAT_WAS_DONE = {
    "skipped": "skipped {}",
    "bad": "left out {} as bad",
    "shared": "scored {} with a shared card",
}

MOST_TITLES = 20  # lines with no round that may stand above the first round, or below the last
SKIP_BAD = Hint("to leave out such lines, use", skip_bad=True)


class Note(Record):
    """A warning about a line of a file.

    Attributes:
        kind: "skipped", "bad", "shared", "reordered" if names change the order of the cards, or
            "names" if names that we do not know were read from left to right.
        file: The file's name, or None if it has none.
        line: The number of the first such line, from 1.
        cause: What is the matter with that line, in words.

    >>> from io import StringIO
    >>> tally(StringIO("My hands\\nAS KS QS JS TS 2C 3D 4H 5S 7C")).notes
    (Note(kind='skipped', file=None, line=1, cause='"My hands" is not a round'),)
    """

    kind: str
    file: str | None
    line: int
    cause: str


class LineCounts:
    """The reader's running account of a file's lines.

    The footer is the lines with no round that have come since the last round. They are skipped if
    they are few and the file ends there, as with a row of totals. Otherwise, they are bad.
    """

    def __init__(self, file: str | None) -> None:
        self.file = file
        self.lines = 0
        self.by_kind = {"skipped": 0, "bad": 0, "shared": 0, "footer": 0}
        self.notes: dict[str, Note] = {}

    def note(self, kind: str, line: int, cause: str) -> None:
        """Keeps the earliest note on each kind of line, and the earliest on who Player 1 is."""
        subject = kind if kind in self.by_kind else "order"
        if subject not in self.notes or line < self.notes[subject].line:
            self.notes[subject] = Note(kind, self.file, line, cause)

    def add(self, kind: str, line: int, cause: str, count: int = 1) -> None:
        self.note(kind, line, cause)
        self.by_kind[kind] += count

    def refuse_footer(self, skip_bad: bool, why: str = "stands between rounds") -> None:
        """What looked like a footer is none, most often because more of the file has come."""
        if first := self.notes.get("footer"):
            cause = f"{first.cause}, and {why}"
            if not skip_bad:
                raise InputError(cause, first.line, self.file, hints=[SKIP_BAD])
            self._count_footer_as("bad", cause)

    def refuse_long_footer(self, skip_bad: bool) -> None:
        if self.by_kind["footer"] > MOST_TITLES:
            self.refuse_footer(skip_bad, f"more than {MOST_TITLES} such lines follow a round")

    def end_footer(self, skip_bad: bool) -> None:
        """The file has ended."""
        self.refuse_long_footer(skip_bad)
        if first := self.notes.get("footer"):
            self._count_footer_as("skipped", first.cause)

    def _count_footer_as(self, kind: str, cause: str) -> None:
        self.add(kind, self.notes.pop("footer").line, cause, self.by_kind["footer"])
        self.by_kind["footer"] = 0

    def extend(self, later: LineCounts) -> None:
        """Adds the account of the next part of the file, whose lines were numbered from 1."""
        for note in later.notes.values():
            self.note(note.kind, self.lines + note.line, note.cause)
        for kind, count in later.by_kind.items():
            self.by_kind[kind] += count
        self.lines += later.lines


class Tally(Record):
    """Who won how often, as `tally` returns it. It is immutable, and tallies add up with `+`.

    Attributes:
        game: The game's name.
        rounds: How many rounds were scored.
        wins: For each player, the rounds in which they took the whole pot.
        skipped: How many lines were not rounds, and stood above the first or below the last.
        bad: How many bad lines `skip_bad` left out.
        shared: How many rounds had a card that two players held.
        lines: How many lines were read.
        notes: A `Note` on the first skipped, bad and shared line, and one on who Player 1 is.
        breakdown: `breakdown[player][category]` is how often the player held that `Category`. It
            is empty unless it was asked for, and in a sum unless every part has one.
        engine: The engine that ran, such as "avx2".
        threads: How many threads took part.
        seconds: The wall time for opening, reading, checking and scoring.

    Raises:
        InputError: Tallies of different games or numbers of players were added.

    >>> total = tally("data/poker.txt")
    >>> total.wins, total.ties
    ((492, 508), 0)
    >>> (total + total).rounds
    2000
    """

    game: str
    rounds: int
    wins: tuple[int, ...]
    skipped: int
    bad: int
    shared: int
    lines: int
    notes: tuple[Note, ...]
    breakdown: tuple[tuple[int, ...], ...]
    engine: str
    threads: int
    seconds: float
    chips: tuple[int, ...] = ()  # what each player took, in whole chips so that sums are exact

    @property
    def ties(self) -> int:
        """How many rounds had more than one winner."""
        return self.rounds - sum(self.wins)

    @property
    def shares(self) -> tuple[float, ...]:
        """The pots that each player took, parts of pots included. They sum to `rounds`."""
        if not self.chips and (len(self.wins) == 2 or not self.ties):  # release 1.0 had no chips
            return tuple(wins + self.ties / 2 for wins in self.wins)
        return tuple(chips / CHIPS for chips in self.chips)

    @property
    def ns_per_round(self) -> float:
        """The time for each comparison, in nanoseconds."""
        return self.seconds * 1e9 / self.rounds

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tally):
            return NotImplemented
        if self.chips and other.chips:
            return self._values() == other._values()
        return self._replace(chips=())._values() == other._replace(chips=())._values()

    def __hash__(self) -> int:
        return hash(self._replace(chips=())._values())

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in self._fields if name != "chips")
        return f"Tally({', '.join(shown)})"

    def __radd__(self, start: Literal[0]) -> Tally:
        """Lets `sum` add tallies."""
        return self if start == 0 else NotImplemented

    def __add__(self, later: Tally) -> Tally:
        if not isinstance(later, Tally):
            return NotImplemented
        if self.game != later.game or len(self.wins) != len(later.wins):
            raise InputError("only tallies of one game and one number of players add up")
        noted = {note.kind for note in self.notes} & _WHAT_WAS_DONE.keys()  # names vary by file
        engines = {*self.engine.split("+"), *later.engine.split("+")}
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
            engine="+".join(sorted(engines)),
            threads=max(self.threads, later.threads),
            seconds=self.seconds + later.seconds,
            chips=_sums(self.chips, later.chips),
        )

    def note_sentences(self) -> list[str]:
        """The notes in words, such as 'skipped 2 lines: first at poker.txt:1: ...'."""
        return [printable(self._sentence(note)) for note in self.notes]

    def _sentence(self, note: Note) -> str:
        where_and_why = f"{note.file}:{note.line}: {note.cause}"
        if note.kind not in _WHAT_WAS_DONE:
            return where_and_why
        count = getattr(self, note.kind)
        what = _WHAT_WAS_DONE[note.kind].format(counted(count, "line"))
        if count == 1:
            return f"{what}: {where_and_why}"
        return f"{what}: first at {where_and_why}"


def total_of(parts: Sequence[Tally]) -> Tally:
    return sum(parts[1:], parts[0])


def warn_of_notes(total: Tally) -> None:
    """Gives the notes as warnings to the user's code, for a function that returns no `Tally`."""
    from warnings import warn

    for sentence in total.note_sentences():
        warn(sentence, stacklevel=3)


def _sums(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
    """Adds item by item. If either side did not keep these counts, the sum has none."""
    return tuple(a + b for a, b in zip(first, second, strict=False))
