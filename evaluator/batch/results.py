"""What users get from a file: a Tally with its Notes, or a Round for each line."""

import warnings
from dataclasses import dataclass, field
from typing import Literal

from evaluator.batch.counts import Counts, LineNote
from evaluator.rules.games import GAMES
from evaluator.rules.pots import outcomes_of, payouts
from evaluator.rules.scores import Score


@dataclass(frozen=True)
class Note:
    """A warning about a line of a file.

    Attributes:
        kind: "skipped", "bad", "shared", or "reordered" for a header that reorders the cards.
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


@dataclass(frozen=True)
class Tally:
    """Who won how often, as `tally` returns it. It is immutable, and tallies add up with `+`.

    Attributes:
        game: The game's name.
        rounds: How many rounds were scored.
        wins: For each player, the rounds in which they took the whole pot.
        skipped: How many lines were not rounds, and stood above the first or below the last.
        bad: How many bad lines `skip_bad` left out.
        shared: How many rounds had a card that two players held.
        lines: How many lines were read.
        notes: A `Note` on the first skipped, bad and shared line, and on a header that reorders.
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
    # What each player took, in whole chips so that sums are exact. `__eq__` compares them.
    chips: tuple[int, ...] = field(default=(), compare=False, repr=False)

    @property
    def ties(self) -> int:
        """How many rounds had more than one winner."""
        return _as_counts(self).ties

    @property
    def shares(self) -> tuple[float, ...]:
        """The pots that each player took, parts of pots included. They sum to `rounds`."""
        if not self.chips and (len(self.wins) == 2 or not self.ties):
            return tuple(wins + self.ties / 2 for wins in self.wins)
        return _as_counts(self).shares

    @property
    def ns_per_round(self) -> float:
        """The time for each comparison, in nanoseconds."""
        return _as_counts(self).ns_per_round

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tally):
            return NotImplemented
        # A pickle from 1.0 has no chips, and equals a tally that has the same wins.
        if self.chips and other.chips and self.chips != other.chips:
            return False
        names = [name for name in Counts._fields if name != "chips"]
        return all(getattr(self, name) == getattr(other, name) for name in names)

    def __add__(self, later: "Tally") -> "Tally":
        if not isinstance(later, Tally):
            return NotImplemented
        return as_tally(_as_counts(self).plus(_as_counts(later)))

    def __radd__(self, start: Literal[0]) -> "Tally":
        """Lets `sum` add tallies."""
        return self if start == 0 else NotImplemented


def as_tally(counts: Counts) -> Tally:
    fields = counts._asdict()
    fields["notes"] = tuple(Note(*note) for note in counts.notes)
    return Tally(**fields)


def warn_of_notes(counts: Counts) -> None:
    """Gives the notes as warnings to the user's code, for a function that returns no `Tally`."""
    for sentence in counts.note_sentences():
        warnings.warn(sentence, stacklevel=3)


def _as_counts(tally: Tally) -> Counts:
    fields = {name: getattr(tally, name) for name in Counts._fields}
    fields["notes"] = tuple(
        LineNote(note.kind, note.file, note.line, note.cause) for note in tally.notes
    )
    return Counts(**fields)


@dataclass(frozen=True)
class Round:
    """One line of a file, scored, as `rounds` yields it. It is immutable.

    Attributes:
        game: The game's name.
        file: The file's name, or None if it has none.
        line: The line's number, from 1.
        winners: All the players who get part of the pot, counted from 0.
        scores: Each player's `Score`; in a split game, that of the high half.
        hands: Each player's own cards.
        board: The cards that all players share, if the game has any.
        lows: In a split game, each player's low `Score`, or None if it does not qualify.

    >>> first = next(rounds("data/poker.txt"))
    >>> first.line, first.winners, first.hands[1]
    (1, (1,), ('As', '2c', 'Jd', '3c', 'Js'))
    """

    game: str
    file: str | None
    line: int
    winners: tuple[int, ...]
    scores: tuple[Score, ...]
    hands: tuple[tuple[str, ...], ...]
    board: tuple[str, ...]
    lows: tuple[Score | None, ...] = ()

    @property
    def shares(self) -> tuple[float, ...]:
        """Each player's share of the pot. They sum to 1."""
        payout_of = payouts(GAMES[self.game], len(self.scores))
        return tuple(payout_of[outcome].share for outcome in outcomes_of(self.scores, self.lows))
