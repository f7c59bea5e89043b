"""How a file is to be read and scored."""

import codecs
from typing import NamedTuple

from evaluator.errors import InputError, quoted
from evaluator.games import GAMES, game_named
from evaluator.kernel import pick_engine


class Options(NamedTuple):
    game: str = "five-card"
    players: int = 2
    strict: bool = False
    skip_bad: bool = False
    encoding: str | None = None
    engine: str = "auto"
    breakdown: bool = False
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
        return self._replace(game=game.name, players=players, encoding=encoding, engine=engine)
