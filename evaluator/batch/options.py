"""How a file is to be read and scored."""

import codecs
from collections.abc import Sequence
from typing import NamedTuple

from evaluator.batch.syntax.header import plain_name
from evaluator.errors import InputError, quoted
from evaluator.kernel import pick_engine
from evaluator.rules.games import GAMES, game_named


class Options(NamedTuple):
    game: str = "five-card"
    players: int = 2
    strict: bool = False
    skip_bad: bool = False
    encoding: str | None = None
    engine: str = "auto"
    breakdown: bool = False
    columns: Sequence[str] | None = None
    each: bool = False  # every round's line and ratings are wanted, and not only the tally

    def checked(self) -> "Options":
        """The same options, with a real engine, and with UTF-8 as no encoding."""
        game = GAMES["five-card"] if self.game is None else game_named(self.game)
        encoding = self.encoding
        if encoding is not None:
            try:
                "A".encode(encoding)  # unlike a look-up, this refuses codecs such as "hex"
            except (LookupError, TypeError, ValueError):
                raise InputError(f"unknown encoding {quoted(str(encoding))}") from None
            if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
                encoding = None
        players, engine = game.check_players(self.players), pick_engine(self.engine)
        columns = None if self.columns is None else _names(self.columns)
        return self._replace(
            columns=columns, game=game.name, players=players, encoding=encoding, engine=engine
        )


def _names(columns: Sequence[str]) -> tuple[str, ...]:
    names = tuple(columns.split(",") if isinstance(columns, str) else map(str, columns))
    if not all(map(plain_name, names)) or len({*map(plain_name, names)}) < max(len(names), 1):
        raise InputError(f"expected columns with different names, found {quoted(','.join(names))}")
    return names
