"""The kernel's calls for rating many hands."""

# mypy: no-warn-return-any

from evaluator.kernel import native, setup_for
from evaluator.rules.games import Game


class ArrayKernel:
    """One engine's loops over arrays of hands, for one game."""

    def __init__(self, engine: str, game: Game, players: int = 1) -> None:
        self._setup = setup_for(engine, game, players)

    def narrow(self, wide: memoryview, ids: memoryview) -> None:
        native.narrow(self._setup, wide, ids)

    def rate(self, rows: memoryview, ratings: memoryview) -> int:
        """Rates rows until one is bad, and returns how many."""
        return native.rate(self._setup, rows, ratings)

    def census(self, top: int) -> list[int]:
        """Counts, by place, the hands whose highest card has the id `top`."""
        return native.census(self._setup, top)


def read_texts(texts: list[object], first: int, width: int, rows: memoryview) -> int:
    """Reads strings into rows of ids, padded with 255, and gives the first that it declines."""
    return native.read_texts(texts, first, width, rows)
