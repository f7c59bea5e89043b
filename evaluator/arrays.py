"""Rates many hands at once, on the kernel."""

from typing import TYPE_CHECKING, Any

from evaluator import kernel
from evaluator.errors import InputError
from evaluator.kernel.arrays import ArrayKernel
from evaluator.rows import as_bytes, boards_of, ids_of, refuse_row, sizes_of
from evaluator.rules.games import Game, size_error, unsplit_game_named

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_ROWS_AT_ONCE = 1 << 15  # few enough to stay in the cache between narrowing and rating


def rate(
    hands: "ArrayLike",
    boards: "ArrayLike | None" = None,
    *,
    game: str | None = None,
    engine: str = "auto",
) -> "NDArray[np.int16]":
    """The rating of each row of card ids, or each string. `boards` has one for each, or for all."""
    import numpy as np

    engine, rules = kernel.pick_native_engine(engine, "rate"), unsplit_game_named(game)
    own, own_sizes = ids_of("hands", hands)
    board, board_sizes = boards_of(boards, len(own))
    ratings = np.empty(len(own), np.int16)
    if own_sizes is None and board_sizes is None:
        if fault := size_error(game, own.shape[1], board.shape[1]):
            raise InputError(fault)
        if (row := _rate_rows(own, board, ratings, rules, engine)) < len(own):
            refuse_row(row, own[row].tolist() + board[row].tolist(), rules)
        return ratings

    # Text may mix sizes, such as flops and turns, and the kernel takes one shape at a time.
    shapes = 64 * sizes_of(own, own_sizes) + sizes_of(board, board_sizes)
    faults = []
    for shape in np.flatnonzero(np.bincount(shapes)).tolist():
        rows, (held, shared) = np.flatnonzero(shapes == shape), divmod(shape, 64)
        some = slice(None) if len(rows) == len(own) else rows
        rated, fault = ratings[some], size_error(game, held, shared)
        done = (
            0 if fault else _rate_rows(own[some, :held], board[some, :shared], rated, rules, engine)
        )
        ratings[some] = rated
        if done < len(rows):
            faults.append((int(rows[done]), held, shared, fault))
    if faults:
        row, held, shared, fault = min(faults)
        refuse_row(row, own[row, :held].tolist() + board[row, :shared].tolist(), rules, fault)
    return ratings


def _rate_rows(
    own: "NDArray[Any]",
    board: "NDArray[Any]",
    ratings: "NDArray[np.int16]",
    game: Game,
    engine: str,
) -> int:
    """Returns how many rows were rated before a bad one."""
    import numpy as np

    loops = ArrayKernel(engine, game._replace(own=own.shape[1], board=board.shape[1]))
    for start in range(0, len(own), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        rows = as_bytes(own[part], loops)
        if board.shape[1]:
            rows = np.hstack([rows, as_bytes(board[part], loops)])
        if (rated := loops.rate(rows.ravel().data, ratings[part].data)) < len(rows):
            return start + rated
    return len(own)
