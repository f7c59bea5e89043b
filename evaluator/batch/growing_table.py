"""Writes scored batches into the NumPy arrays of a table."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evaluator.arrays.ratings import category_by_rating
from evaluator.batch.options import Options
from evaluator.batch.scorer import ScoredBatch
from evaluator.kernel.arrays import take
from evaluator.rules.pots import payouts

_MOST_SPARE_ROWS = 1 << 19


class GrowingTable:
    """Its arrays grow in place, so no second copy is ever held."""

    def __init__(self, options: Options, with_cards: bool) -> None:
        game = options.rules
        self.n_rows = 0
        self._players = [f"p{number}" for number in range(1, options.players + 1)]
        self._shares = np.array([p.share for p in payouts(game, options.players)], np.float32)
        self._categories = category_by_rating(game.name)
        self._card_names = []
        if with_cards:
            own = range(1, game.own + 1)
            self._card_names = [f"{player}_card{n}" for player in self._players for n in own]
            self._card_names += [f"board{n}" for n in range(1, game.board + 1)]

        types = {"line": "int64", "winner": "int8"}
        for player in self._players:
            types[f"{player}_share"] = "float32"
            types[f"{player}_category"] = "int8"
            types[f"{player}_rating"] = "int16"
            if game.halves:
                types[f"{player}_low_rating"] = "int16"
        types |= dict.fromkeys(self._card_names, "uint8")
        self._columns = {name: np.empty(0, dtype) for name, dtype in types.items()}

    def reserve(self, capacity: int) -> None:
        """Makes room for so many rows. Memory that is never written costs nothing."""
        for name, column in self._columns.items():
            larger = np.empty(max(capacity, self.n_rows), column.dtype)
            larger[: self.n_rows] = column[: self.n_rows]
            self._columns[name] = larger

    def lasting_copy(self, batch: ScoredBatch) -> ScoredBatch:
        """Copies what the table needs from the buffers that the reader will overwrite."""
        cards = bytes(batch.rounds.cards) if self._card_names else b""
        line_numbers: Any = np.array(batch.rounds.line_numbers, np.int64)
        rounds = batch.rounds._replace(cards=memoryview(cards), line_numbers=line_numbers)
        return batch._replace(rounds=rounds)

    def extend(self, batches: Iterable[ScoredBatch], lines_before: int = 0) -> None:
        for batch in batches:
            rows = self._new_rows(batch.rounds.n_rounds)
            np.add(np.asarray(batch.rounds.line_numbers, np.int64), lines_before, out=rows["line"])
            self._write_results(batch, rows)
            if self._card_names:
                groups = batch.rounds.hands_and_board(batch.game, len(self._players))
                id_columns = [ids for group in groups for ids in group]
                for name, ids in zip(self._card_names, id_columns, strict=True):
                    rows[name][:] = ids

    def finished(self) -> dict[str, NDArray[Any]]:
        if len(self._players) == 1:
            del self._columns["winner"], self._columns["p1_share"]
        for column in self._columns.values():
            column.resize(self.n_rows, refcheck=False)
        return self._columns

    def _new_rows(self, count: int) -> dict[str, NDArray[Any]]:
        start = self.n_rows
        self.n_rows += count
        for column in self._columns.values():
            if len(column) < self.n_rows:
                column.resize(self.n_rows + min(self.n_rows, _MOST_SPARE_ROWS), refcheck=False)
        return {name: column[start : self.n_rows] for name, column in self._columns.items()}

    def _write_results(self, batch: ScoredBatch, rows: dict[str, NDArray[Any]]) -> None:
        rows["winner"][:] = 0
        number_if_winner = np.empty_like(rows["winner"])
        for index, player in enumerate(self._players):
            outcomes = np.asarray(batch.outcomes[index])
            ratings = np.asarray(batch.ratings[index])
            winners = np.where(self._shares == 1, index + 1, 0).astype(np.int8)
            take(winners, outcomes, number_if_winner)
            rows["winner"] += number_if_winner
            take(self._shares, outcomes, rows[f"{player}_share"])
            take(self._categories, ratings, rows[f"{player}_category"])
            rows[f"{player}_rating"][:] = ratings
            if batch.lows:
                rows[f"{player}_low_rating"][:] = batch.lows[index]
