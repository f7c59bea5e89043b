"""Many hands in one call.

containers.py unwraps the lists, arrays and DataFrames that users pass, columns.py reads those into
rows of card ids, pairing.py gives each hand its board, and checks.py finds the first bad row.
`rate`, here, and `equities`, in odds/bulk.py, both use them. ratings.py finds the categories of
many ratings.
"""

from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evaluator.arrays.checks import check_rows
from evaluator.arrays.columns import CardRows, read_boards, read_hand_or_hands, read_hands
from evaluator.arrays.containers import computed
from evaluator.arrays.pairing import check_indexes, count_rows, for_every_row, refuse_one_card_each
from evaluator.errors import InputError
from evaluator.kernel import pick_native_engine
from evaluator.kernel.arrays import ArrayKernel
from evaluator.rules.games import Game, size_error, unsplit_game_named

_ROWS_PER_CALL = 1 << 15  # few enough to stay in the CPU's cache between narrowing and rating


def rate(
    hands: ArrayLike,
    boards: ArrayLike | None = None,
    *,
    game: str | None = None,
    engine: str = "auto",
) -> NDArray[np.int16]:
    """Rates many hands at once. Of two hands in one game, the better has the higher rating.

    Args:
        hands: A list, array or DataFrame column with a string for each hand, or card ids with the
            shape (rows, cards), or a column with a list of ids for each hand. If there are boards,
            it may be one hand for all of them.
        boards: A board for each hand, in the same forms, or one board for all of them.
        game: The name of the game. By default a hand is the best five of its five to seven cards,
            including the board.
        engine: The kernel's engine. "auto" is the fastest that this CPU has.

    Returns:
        An int16 array with the rating of each hand, which equals `score(...).rating`.

    Raises:
        InputError: If a row has a bad, missing or repeated card or the wrong number of cards, the
            arguments' pandas indexes differ, the game splits the pot, or the C kernel is missing.
            A bad row is named, counting from 0.

    >>> rate(["As Ks Qs Js Ts", "7c 5d 4h 3s 2c"]).tolist()
    [30720, -32721]
    >>> aces, kings = rate(["As Ah", "Ks Kh"], "Kd 7c 2h")
    >>> bool(kings > aces)
    True
    >>> rate("As Ks", ["Qs Js Ts", "Qs Js 2d"]).tolist()
    [30720, -25087]
    """
    engine = pick_native_engine(engine, "rate")
    rules = unsplit_game_named(game)
    hand_rows, board_rows = _read_hands_and_boards(computed(hands), computed(boards), game)
    ratings = np.empty(len(hand_rows.ids), np.int16)

    # The kernel notices bad cards as it rates them, so rows are checked here only if it stops.
    def refuse(first_row: int = 0) -> NoReturn:
        check_rows([hand_rows], board_rows, rules, partial(size_error, game), first_row=first_row)
        raise InputError("a row changed while it was in use")

    if hand_rows.sizes is None and board_rows.sizes is None:
        error = size_error(game, hand_rows.width, board_rows.width)
        if error:
            raise InputError(error)
        rated = _rate_ids(hand_rows.ids, board_rows.ids, ratings, rules, engine)
        if rated < len(ratings):
            refuse(first_row=rated)
        return ratings

    # Text may mix sizes, such as flops and turns, but the kernel takes one size at a time.
    for own, board, rows in _group_by_size(hand_rows, board_rows):
        if size_error(game, own, board):
            refuse()
        hand_ids = hand_rows.ids[rows, :own]
        board_ids = board_rows.ids[rows, :board]
        group_ratings = np.empty(len(hand_ids), np.int16)
        if _rate_ids(hand_ids, board_ids, group_ratings, rules, engine) < len(hand_ids):
            refuse()
        ratings[rows] = group_ratings
    return ratings


def _read_hands_and_boards(hands: Any, boards: Any, game: str | None) -> tuple[CardRows, CardRows]:
    hand_size = unsplit_game_named(game).own
    hand_rows = read_hands(hands) if boards is None else read_hand_or_hands(hands, hand_size)
    board_rows = read_boards(boards)
    allows_one_card = size_error(game, 1, board_rows.width) is None
    if allows_one_card and len(board_rows.ids) in (1, hand_rows.width):
        refuse_one_card_each(hands, hand_rows, "hand")

    row_count = count_rows(hand_rows, board_rows)
    board_rows = for_every_row(board_rows, row_count, "board")
    check_indexes(row_count, hands=hands, boards=boards)
    return for_every_row(hand_rows, row_count, "hand"), board_rows


def _group_by_size(
    hands: CardRows, boards: CardRows
) -> list[tuple[int, int, slice | NDArray[np.bool_]]]:
    """For each size of hand and board that occurs: the two sizes, and an index of their rows."""
    pairs = [(own, board) for own in hands.count_by_size() for board in boards.count_by_size()]
    if len(pairs) == 1:
        own, board = pairs[0]
        return [(own, board, slice(None))]  # a slice saves copying the rows
    groups: list[tuple[int, int, slice | NDArray[np.bool_]]] = []
    for own, board in pairs:
        rows = (hands.row_sizes() == own) & (boards.row_sizes() == board)
        if rows.any():
            groups.append((own, board, rows))
    return groups


def _rate_ids(
    hands: NDArray[Any], boards: NDArray[Any], ratings: NDArray[np.int16], game: Game, engine: str
) -> int:
    """Fills in `ratings` until it meets a bad row, and returns how many rows it rated."""
    kernel = ArrayKernel(engine, game._replace(own=hands.shape[1], board=boards.shape[1]))
    for start in range(0, len(hands), _ROWS_PER_CALL):
        rows = slice(start, start + _ROWS_PER_CALL)
        cards = _as_bytes(hands[rows], kernel)
        if boards.shape[1] > 0:
            cards = np.hstack([cards, _as_bytes(boards[rows], kernel)])
        rated = kernel.rate(cards.ravel().data, ratings[rows].data)
        if rated < len(cards):
            return start + rated
    return len(hands)


def _as_bytes(ids: NDArray[Any], kernel: ArrayKernel) -> NDArray[np.uint8]:
    """Narrows each id to a byte. Unlike a cast, it never wraps a bad id round to a good one."""
    if ids.itemsize == 1:
        return ids.view(np.uint8)
    native_order = ids.dtype.newbyteorder("=")
    wide = np.require(ids, native_order, ["C_CONTIGUOUS", "ALIGNED"])
    narrow = np.empty(ids.shape, np.uint8)
    kernel.narrow(wide.data, narrow.data)
    return narrow
