"""What a tally is asked to do, and what it finds."""

import codecs
from operator import add
from typing import NamedTuple

from evaluator.errors import InputError, counted, printable, quoted
from evaluator.games import GAMES, game_named

_NOTED = {
    "skipped": "skipped {}",
    "bad": "left out {} as bad",
    "shared": "scored {} with a shared card",
}


class Options(NamedTuple):
    game: str = "five-card"
    players: int = 2
    strict: bool = False
    skip_bad: bool = False
    encoding: str | None = None
    engine: str = "auto"
    breakdown: bool = False

    def checked(self) -> "Options":
        """The same options, with UTF-8 as no encoding, since it needs no decoding."""
        game = GAMES["five-card"] if self.game is None else game_named(self.game)
        encoding = self.encoding
        if encoding is not None:
            try:
                "A".encode(encoding)  # unlike a look-up, this refuses codecs such as "hex"
            except (LookupError, ValueError):
                raise InputError(f"unknown encoding {quoted(encoding)}") from None
            if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
                encoding = None
        players = game.check_players(self.players)
        return self._replace(game=game.name, players=players, encoding=encoding)


class Note(NamedTuple):
    """The first line that was counted as `kind`: "skipped", "bad" or "shared"."""

    kind: str
    file: str | None
    line: int
    cause: str


class Tally(NamedTuple):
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
    threads: int = 1
    seconds: float = 0.0

    @property
    def ties(self) -> int:
        return self.rounds - sum(self.wins)

    @property
    def ns_per_round(self) -> float:
        return self.seconds * 1e9 / self.rounds

    def __add__(self, later: "Tally") -> "Tally":  # type: ignore[override]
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


def explained(note: Note, total: Tally) -> str:
    count = getattr(total, note.kind)
    what, first = _NOTED[note.kind].format(counted(count, "line")), "first at " * (count > 1)
    return printable(f"{what}: {first}{note.file}:{note.line}: {note.cause}")


def _sums(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(add, first, second))
