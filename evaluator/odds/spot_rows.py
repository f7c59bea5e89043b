"""The hands and boards of many spots, from ids or text, with every row checked."""

from collections import Counter
from itertools import chain
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from evaluator.errors import InputError, counted
from evaluator.rows import NO_CARD, as_texts, boards_of, ids_of, read_texts, refuse_row, sizes_of
from evaluator.rules.cards import IDS, Card
from evaluator.rules.games import Game

_ROWS_AT_ONCE = 1 << 14
_BOARD = 5


class SpotRows:
    def __init__(self, hands: Any, boards: Any, game: Game, dead: list[Card], alone: bool) -> None:
        """If `alone`, a row has one hand."""
        self.game = game
        self.hands, sizes = _one_hand(hands) if alone else _several_hands(hands)
        self.boards, board_sizes = boards_of(boards, len(self.hands))
        self.sizes, self.board_sizes = (
            sizes_of(self.hands, sizes),
            sizes_of(self.boards, board_sizes),
        )
        self.players = self.hands.shape[1]
        self.held = self.players * game.own
        self.streets: Counter[int] = Counter()  # rows, by the size of their boards
        self.dead = [IDS[card] for card in dead]
        # Each card is a bit. One that is not in the deck, or comes twice, adds none to those seen.
        bits = np.zeros(64, np.uint64)
        bits[game.ids] = [(card not in self.dead) << card for card in game.ids]
        for first in range(0, len(self), _ROWS_AT_ONCE):
            self._check(slice(first, first + _ROWS_AT_ONCE), bits)

    def __len__(self) -> int:
        return len(self.hands)

    def part(self, first: int, count: int) -> NDArray[np.uint8]:
        """The rows as the kernel takes them."""
        some = slice(first, first + count)
        cards = np.full((count, self.held + _BOARD), NO_CARD, np.uint8)
        cards[:, : self.held] = self.hands[some].reshape(count, -1)
        cards[:, self.held :][:, : self.boards.shape[1]] = self.boards[some]
        return cards

    def _check(self, some: slice, bits: NDArray[np.uint64]) -> None:
        game, hands, boards = self.game, self.hands[some], self.boards[some]
        sizes, streets = self.sizes[some], self.board_sizes[some]
        seen = np.zeros(len(hands), np.uint64)
        bad = (sizes != game.own).any(axis=1) | (streets > game.board)
        for ids, size in [*zip(hands.swapaxes(0, 1), sizes.T, strict=True), (boards, streets)]:
            for nth, column in enumerate(ids.T):
                card = bits[column.astype(np.uint8) & 63] * ((column >= 0) & (column < 52))
                bad |= (seen | card == seen) & (nth < size)
                seen |= card
        if bad.any():
            self._refuse(some.start + int(bad.argmax()))
        self.streets += Counter(dict(enumerate(np.bincount(streets).tolist())))

    def _refuse(self, row: int) -> NoReturn:
        game, board = self.game, self.boards[row, : self.board_sizes[row]].tolist()
        hands = [
            hand[:size].tolist()
            for hand, size in zip(self.hands[row], self.sizes[row], strict=True)
        ]
        fault = f"expected at most {counted(game.board, 'board card')}, found {len(board)}"
        if wrong := [len(hand) for hand in hands if len(hand) != game.own]:
            fault = f"expected {game.own} cards in a hand of {game.name}, found {wrong[0]}"
        refuse_row(row, [*chain(*hands, board, self.dead)], game, fault)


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
