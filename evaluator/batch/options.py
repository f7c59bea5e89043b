"""How a file is to be read and scored."""

from __future__ import annotations

import codecs
from collections.abc import Sequence

from evaluator.errors import InputError, quoted
from evaluator.kernel import pick_engine
from evaluator.parallel import thread_count
from evaluator.records import Record
from evaluator.rules.games import GAMES, Game, game_named


class Options(Record):
    """The arguments of `tally`, which describes them, as they travel through the stages."""

    game: str = "five-card"
    players: int = 2
    strict: bool = False
    skip_bad: bool = False
    encoding: str | None = None
    engine: str = "auto"
    breakdown: bool = False
    columns: Sequence[str] | None = None
    comments: bool = True
    each: bool = False  # the caller wants each round's line and ratings, and not only the tally
    engine_is_auto: bool = False  # `checked` picked the engine, so a worker may pick its own

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def round_size(self) -> int:
        return self.rules.cards_in_round(self.players)

    def checked(self) -> Options:
        """Refuses bad options, and returns the rest in the form that the stages expect."""
        game = game_named("five-card" if self.game is None else self.game)
        return self._replace(
            game=game.name,
            encoding=checked_encoding(self.encoding),
            players=game.check_players(self.players, fewest=1),
            engine=pick_engine(self.engine),
            engine_is_auto=self.engine == "auto",
            # With one hand on each line, the categories are all that there is to count.
            breakdown=bool(self.breakdown) or (self.players == 1 and not self.each),
            comments=bool(self.comments),
            columns=_checked_columns(self.columns),
        )

    def usable_threads(self, asked: int | None) -> int:
        threads = thread_count(asked)
        return 1 if self.engine == "python" else threads  # the Python engine holds the GIL


def plain_name(name: str) -> str:
    """A column's name without what does not matter: letter case, spaces, `_` and `-`."""
    return "".join(name.split()).replace("_", "").replace("-", "").casefold()


def checked_encoding(encoding: str | None) -> str | None:
    """Returns None for UTF-8, which needs no conversion."""
    if encoding is None:
        return None
    try:
        "A".encode(encoding)  # unlike a look-up, this refuses codecs such as "hex"
    except (LookupError, TypeError, ValueError):
        raise InputError(f"unknown encoding {quoted(str(encoding))}") from None
    if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
        return None
    return encoding


def _checked_columns(columns: Sequence[str] | None) -> tuple[str, ...] | None:
    if columns is None:
        return None
    if isinstance(columns, str):
        columns = columns.split(",")
    names = tuple(str(name) for name in columns)
    distinct = {plain_name(name) for name in names}
    if not names or "" in distinct or len(distinct) < len(names):
        raise InputError(f"expected columns with different names, found {quoted(','.join(names))}")
    return names
