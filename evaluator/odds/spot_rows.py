"""The hands and boards of many spots, from ids or text, with every row checked."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evaluator.cards import IDS, Card
from evaluator.errors import InputError, counted
from evaluator.games import Game
from evaluator.rows import NO_CARD, as_texts, boards_of, ids_of, read_texts, refuse_row

_ROWS_AT_ONCE = 1 << 14
_BOARD = 5


class SpotRows:
    def __init__(self, hands: Any, boards: Any, game: Game, dead: list[Card], alone: bool) -> None:
        """If `alone`, a row has one hand."""
        self.game = game
        self.hands, self.sizes = _one_hand(hands) if alone else _several_hands(hands)
        self.boards, self.board_sizes = boards_of(boards, len(self.hands))
        self.players = self.hands.shape[1]
        self.held = self.players * game.own
        self.streets: Counter[int] = Counter()  # rows, by the size of their boards
        for first in range(0, len(self), _ROWS_AT_ONCE):
            self._check(slice(first, first + _ROWS_AT_ONCE), [IDS[card] for card in dead])

    def __len__(self) -> int:
        return len(self.hands)

    def part(self, first: int, count: int) -> NDArray[np.uint8]:
        """The rows as the kernel takes them."""
        some, cards = (
            slice(first, first + count),
            np.full((count, self.held + _BOARD), NO_CARD, np.uint8),
        )
        cards[:, : self.held] = self.hands[some].reshape(count, -1)
        cards[:, self.held :][:, : self.boards.shape[1]] = self.boards[some]
        return cards

    def _check(self, some: slice, dead: list[int]) -> None:
        game, hands, boards = self.game, self.hands[some], self.boards[some]
        sizes = np.full(hands.shape[:2], hands.shape[2]) if self.sizes is None else self.sizes[some]
        streets = (
            np.full(len(hands), boards.shape[1])
            if self.board_sizes is None
            else self.board_sizes[some]
        )
        # Each card is a bit. One that is not in the deck, or comes twice, adds none to those seen.
        bits = np.zeros(64, np.uint64)
        bits[game.ids] = [(card not in dead) << card for card in game.ids]
        seen, clashes = np.zeros(len(hands), np.uint64), np.zeros(len(hands), bool)
        for at, column in enumerate([*hands.reshape(len(hands), -1).T, *boards.T], -hands[0].size):
            card = bits[column.astype(np.uint8) & 63] * ((column >= 0) & (column < 52))
            clashes |= (seen | card == seen) & (at < streets)
            seen |= card
        bad = clashes | (sizes != game.own).any(axis=1) | (streets > game.board)
        if bad.any():
            row = int(bad.argmax())
            held = [hand[:size].tolist() for hand, size in zip(hands[row], sizes[row], strict=True)]
            cards = [card for hand in held for card in hand] + boards[row, : streets[row]].tolist()
            wrong = [len(hand) for hand in held if len(hand) != game.own]
            fault = f"expected at most {counted(game.board, 'board card')}, found {streets[row]}"
            if wrong:
                fault = f"expected {game.own} cards in a hand of {game.name}, found {wrong[0]}"
            refuse_row(some.start + row, cards + dead, game, fault)
        self.streets += Counter(dict(enumerate(np.bincount(streets).tolist())))


def _one_hand(hands: Any) -> tuple[NDArray[Any], NDArray[Any] | None]:
    ids, sizes = ids_of("hands", hands)
    return ids[:, np.newaxis], None if sizes is None else sizes[:, np.newaxis]


def _several_hands(hands: Any) -> tuple[NDArray[Any], NDArray[Any] | None]:
    if as_texts(hands) is not None:
        raise InputError("expected a row of hands for each spot, or one hand and against=")
    if isinstance(hands, list | tuple):
        is_text = as_texts(hands[0]) is not None
    else:
        is_text = np.asarray(hands).dtype.kind in "OUT"
    if not is_text:
        return ids_of("hands", hands, 3)
    cells = np.asarray(hands, object)
    if cells.ndim != 2:
        raise InputError("expected hands in rows of one length, with a string for each player")
    ids, sizes = read_texts(cells.ravel().tolist(), cells.shape[1])
    assert sizes is not None
    return ids.reshape(*cells.shape, ids.shape[1]), sizes.reshape(cells.shape)
