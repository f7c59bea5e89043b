"""What the stages hand on, and what users get: Rounds, Columns, Round, Note and Tally."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add
from typing import Literal, NamedTuple

from evaluator.errors import InputError, counted, printable
from evaluator.games import Game
from evaluator.kernel import Totals
from evaluator.score import Score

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
    """The scorer's batch: the rounds, and a column of ratings for each player."""

    game: Game
    rounds: Rounds
    ratings: list[memoryview]


@dataclass(frozen=True)
class Round:
    """One line of a file, scored. Players count from 0 and lines from 1."""

    game: str
    file: str | None
    line: int
    winners: tuple[int, ...]
    scores: tuple[Score, ...]
    hands: tuple[tuple[str, ...], ...]
    board: tuple[str, ...]


@dataclass(frozen=True)
class Note:
    """The first line that was counted as `kind`: "skipped", "bad" or "shared"."""

    kind: str
    file: str | None
    line: int
    cause: str


@dataclass(frozen=True)
class Tally:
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
