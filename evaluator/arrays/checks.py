"""Finds the first bad row among many, and says what is wrong with it."""

from collections.abc import Callable, Sequence
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from evaluator.arrays.columns import CardRows
from evaluator.errors import InputError
from evaluator.rules.arguments import parse_cards
from evaluator.rules.cards import DECK
from evaluator.rules.games import Game

# Given the sizes of a hand and a board, it says why they are not allowed, or returns None.
SizeError = Callable[[int, int], str | None]

_ROWS_AT_ONCE = 1 << 14  # keeps the temporary arrays small


def check_rows(
    players: Sequence[CardRows],
    boards: CardRows,
    game: Game,
    size_error: SizeError,
    common_dead: Sequence[int] = (),
    dead: CardRows | None = None,
    first_row: int = 0,
) -> None:
    """Raises InputError for the first row with a wrong size, or a bad, repeated or dead card.

    `common_dead` has the ids that are dead in every row, and `dead` has each row's own.
    """
    groups = [*players, boards] if dead is None else [*players, boards, dead]
    for start in range(first_row, len(boards.ids), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        is_bad = _has_bad_card([group.part(rows) for group in groups], game, common_dead)
        for hands in players:
            is_bad |= _has_wrong_size(hands.part(rows), boards.part(rows), size_error)
        if is_bad.any():
            row = start + int(is_bad.argmax())
            ids = [card for group in groups for card in group.row(row)]
            size_errors = [size_error(len(p.row(row)), len(boards.row(row))) for p in players]
            _refuse_row(row, [*ids, *common_dead], size_errors, game)


def _has_bad_card(groups: list[CardRows], game: Game, dead: Sequence[int]) -> NDArray[np.bool_]:
    # Each card that may be dealt has its own bit, and any other id has none. So a card is bad, or
    # is a repeat, exactly if it adds no bit to those that its row has already used.
    bit_of_id = np.zeros(256, np.uint64)
    allowed = [card for card in game.ids if card not in dead]
    bit_of_id[allowed] = [1 << card for card in allowed]

    row_count = len(groups[0].ids)
    used = np.zeros(row_count, np.uint64)
    is_bad = np.zeros(row_count, bool)
    for group in groups:
        sizes = group.row_sizes()
        for position, ids in enumerate(group.ids.T):
            with_card = used | bit_of_id[ids.astype(np.uint8)]
            is_out_of_range = (ids < 0) | (ids >= len(DECK))
            is_padding = position >= sizes
            is_bad |= (is_out_of_range | (with_card == used)) & ~is_padding
            used = with_card
    return is_bad


def _has_wrong_size(hands: CardRows, boards: CardRows, size_error: SizeError) -> NDArray[np.bool_]:
    is_wrong = np.zeros(len(hands.ids), bool)
    for own in hands.count_by_size():
        for board in boards.count_by_size():
            if size_error(own, board):
                is_wrong |= (hands.row_sizes() == own) & (boards.row_sizes() == board)
    return is_wrong


def _refuse_row(row: int, ids: list[int], size_errors: list[str | None], game: Game) -> NoReturn:
    """Checks one row's cards again in plain Python, to get the same message as for one hand."""
    try:
        game.check_cards(parse_cards(ids))
    except InputError as error:
        raise error.at_row(row) from None
    for cause in size_errors:
        if cause:
            raise InputError(cause, row=row)
    raise InputError("it changed while it was in use", row=row)
