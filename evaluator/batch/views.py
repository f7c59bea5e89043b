"""Views of the scorer's columns: as Round objects, and as a table of NumPy arrays."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Any

from evaluator.batch.results import Columns, Round
from evaluator.rules.cards import NAMES
from evaluator.rules.games import Game
from evaluator.rules.pots import payouts
from evaluator.rules.scores import scores_by_rating

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Table = dict[str, NDArray[Any]]

_NAME_OF_ID = list(NAMES.values()).__getitem__


def rounds_in(columns: Columns) -> Iterator[Round]:
    game, players = columns.game, len(columns.ratings)
    *hands, board = (
        _rows(map(_NAME_OF_ID, c) for c in cards)
        for cards in columns.rounds.hands_and_board(game, players)
    )
    low = scores_by_rating(game.halves[1]).get if game.halves else None
    return map(
        Round,
        repeat(game.name),
        repeat(columns.file),
        columns.rounds.lines,
        map(winners_by_outcomes(game, players), _rows(columns.outcomes)),
        _rows(map(scores_by_rating(game.name).__getitem__, column) for column in columns.ratings),
        _rows(hands),
        board,
        _rows(map(low, column) for column in columns.lows if low),
    )


def _rows(columns: Iterable[Iterable[Any]]) -> Iterator[tuple[Any, ...]]:
    return zip(*listed, strict=True) if (listed := list(columns)) else repeat(())


@cache
def winners_by_outcomes(game: Game, players: int) -> Any:
    parts = payouts(game, players)
    return lru_cache(4096)(
        lambda outcomes: tuple(p for p, n in enumerate(outcomes) if parts[n].chips)
    )


def table_of(columns: Columns, cards: bool) -> "Table":
    import numpy as np

    game, players = columns.game, len(columns.ratings)
    shares = np.array([part.share for part in payouts(game, players)], np.float32)
    winner = np.zeros(columns.rounds.size, np.int8)
    table: Table = {"line": np.array(columns.rounds.lines, np.int64), "winner": winner}
    for p in range(players):
        ratings = np.asarray(columns.ratings[p])
        share = table[f"p{p + 1}_share"] = shares.take(np.asarray(columns.outcomes[p]), mode="wrap")
        winner += (share == 1).view(np.int8) * np.int8(p + 1)
        table[f"p{p + 1}_category"] = _categories(game.name).take(
            ratings.view(np.uint16), mode="wrap"
        )
        table[f"p{p + 1}_rating"] = ratings
        if game.halves:
            table[f"p{p + 1}_low_rating"] = np.asarray(columns.lows[p])
    if cards:
        owners = [*(f"p{p + 1}_card" for p in range(players)), "board"]
        for owner, held in zip(owners, columns.rounds.hands_and_board(game, players), strict=True):
            table |= {f"{owner}{nth}": np.array(ids) for nth, ids in enumerate(held, 1)}
    return table


@cache
def _categories(name: str) -> "NDArray[Any]":
    import numpy as np

    categories = np.zeros(1 << 16, np.int8)
    categories[list(scores_by_rating(name))] = [
        score.category for score in scores_by_rating(name).values()
    ]
    return categories


class GrowingTable:
    """Takes tables in order. Its arrays grow in place, so no second copy is ever held."""

    def __init__(self) -> None:
        self.columns: Table = {}
        self.size = 0

    def reserve(self, rows: int) -> None:
        """Memory that is never written costs nothing."""
        import numpy as np

        for name, column in self.columns.items():
            self.columns[name] = np.empty(max(rows, self.size), column.dtype)
            self.columns[name][: self.size] = column[: self.size]

    def extend(self, part: "Table", lines_before: int = 0) -> None:
        start, self.size = self.size, self.size + len(part["line"])
        for name, values in part.items():
            column = self.columns.setdefault(name, values[:0].copy())
            if len(column) < self.size:
                column.resize(self.size + min(self.size, 1 << 19), refcheck=False)
            column[start : self.size] = values
        if lines_before:
            self.columns["line"][start : self.size] += lines_before

    def finished(self) -> "Table":
        for column in self.columns.values():
            column.resize(self.size, refcheck=False)
        return self.columns
