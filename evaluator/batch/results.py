"""What the stages hand on, and what users get: Rounds, Columns, Round, Note and Tally."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import add
from typing import Literal, NamedTuple

from evaluator.errors import InputError, counted, printable
from evaluator.kernel import Totals
from evaluator.rules.games import GAMES, Game
from evaluator.rules.pots import CHIPS, outcomes_of, payouts
from evaluator.rules.scores import Score

_NOTED = {
    "skipped": "skipped {}",
    "bad": "left out {} as bad",
    "shared": "scored {} with a shared card",
}


class Rounds(NamedTuple):
    """The reader's batch. `cards` is columns of one length, with a card id for each round."""

    size: int  # in rounds
    cards: memoryview
    lines: Sequence[int]
    totals: Totals | None = None  # in place of the cards, if the kernel scored them as it read

    @classmethod
    def of_rows(cls, ids: bytearray, lines: list[int], width: int) -> "Rounds":
        return cls(len(lines), memoryview(b"".join(ids[i::width] for i in range(width))), lines)

    def hands_and_board(self, game: Game, players: int) -> list[list[memoryview]]:
        """The columns of each player, and last those of the board."""
        held = game.own * players
        length = len(self.cards) // (held + game.board)
        columns = [self.cards[i * length :][: self.size] for i in range(held + game.board)]
        return [columns[i : i + game.own] for i in range(0, held, game.own)] + [columns[held:]]


class Columns(NamedTuple):
    """The scorer's batch: the rounds, and for each player columns of 16-bit integers."""

    game: Game
    file: str | None
    rounds: Rounds
    outcomes: list[memoryview]  # as pots.py numbers them
    ratings: list[memoryview]
    lows: list[memoryview]  # the ratings of the low half, in a split game


@dataclass(frozen=True)
class Round:
    """One line of a file, scored. Players count from 0 and lines from 1."""

    game: str
    file: str | None
    line: int
    winners: tuple[int, ...]  # all who get part of the pot
    scores: tuple[Score, ...]
    hands: tuple[tuple[str, ...], ...]
    board: tuple[str, ...]
    lows: tuple[Score | None, ...] = ()  # in a split game: each player's, if it qualifies

    @property
    def shares(self) -> tuple[float, ...]:
        parts = payouts(GAMES[self.game], len(self.scores))
        return tuple(parts[outcome].share for outcome in outcomes_of(self.scores, self.lows))


@dataclass(frozen=True)
class Note:
    """The first line that was counted as `kind`: "skipped", "bad" or "shared"."""

    kind: str
    file: str | None
    line: int
    cause: str


@dataclass(frozen=True)
class Tally:
    """Who won how often. A win is the whole pot, and a tie a round that shares it. They add up."""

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
    # What each player took. A pickle from version 1.0 has none, and still equals a new tally.
    chips: tuple[int, ...] = field(default=(), compare=False, repr=False)

    @property
    def shares(self) -> tuple[float, ...]:
        """The pots that each player took, parts included. They sum to `rounds`."""
        if not self.chips and (len(self.wins) == 2 or not self.ties):
            return tuple(wins + self.ties / 2 for wins in self.wins)
        return tuple(chips / CHIPS for chips in self.chips)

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
            wins=sums(self.wins, later.wins),
            skipped=self.skipped + later.skipped,
            bad=self.bad + later.bad,
            shared=self.shared + later.shared,
            lines=self.lines + later.lines,
            notes=self.notes + tuple(note for note in later.notes if note.kind not in noted),
            breakdown=tuple(map(sums, self.breakdown, later.breakdown)),
            engine="+".join(sorted({*self.engine.split("+"), *later.engine.split("+")})),
            threads=max(self.threads, later.threads),
            seconds=self.seconds + later.seconds,
            chips=sums(self.chips, later.chips),
        )

    def __radd__(self, start: Literal[0]) -> "Tally":
        """Lets `sum` add tallies."""
        return self if start == 0 else NotImplemented


def explained(note: Note, total: Tally) -> str:
    count = getattr(total, note.kind)
    what, first = _NOTED[note.kind].format(counted(count, "line")), "first at " * (count > 1)
    return printable(f"{what}: {first}{note.file}:{note.line}: {note.cause}")


def sums(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
    return tuple(map(add, first, second))
