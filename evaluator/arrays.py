"""Rates NumPy arrays of hands on the kernel."""

from typing import TYPE_CHECKING, Any, NoReturn

from evaluator import kernel
from evaluator.cards import parse
from evaluator.errors import InputError
from evaluator.games import Game, game_named, size_fault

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
    """The rating of each row of card ids. `boards` has a row for each hand, or one for all."""
    import numpy as np

    engine, rules = kernel.pick_native_engine(engine, "rate"), game_named(game)
    own = _table("hands", hands)
    board = own[:, :0] if boards is None else _table("boards", boards, one_for_all=True)
    if len(board) not in (1, len(own)):
        raise InputError(f"expected 1 board or {len(own):,}, found {len(board):,}")
    board = np.broadcast_to(board, (len(own), board.shape[1]))
    if fault := size_fault(game, own.shape[1], board.shape[1]):
        raise InputError(fault)

    loops = kernel.Kernel(engine, rules._replace(own=own.shape[1], board=board.shape[1]))
    ratings = np.empty(len(own), np.int16)
    for start in range(0, len(own), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        rows = _as_bytes(own[part], loops)
        if board.shape[1]:
            rows = np.hstack([rows, _as_bytes(board[part], loops)])
        rated = loops.rate(rows.ravel().data, ratings[part].data)
        if rated < len(rows):
            row = start + rated
            _refuse(row, own[row].tolist() + board[row].tolist(), rules)
    return ratings


def _table(name: str, ids: "ArrayLike", one_for_all: bool = False) -> "NDArray[Any]":
    import numpy as np

    try:
        table = np.asarray(ids)
    except ValueError:
        raise InputError(f"expected {name} in rows of one length") from None
    if table.dtype.kind not in "iu" or np.ma.is_masked(ids):
        found = "masked values" if np.ma.is_masked(ids) else table.dtype
        raise InputError(f"expected {name} as integer card ids, found {found}")
    if one_for_all and table.ndim == 1:
        return table[np.newaxis]
    if table.ndim != 2:
        raise InputError(f"expected {name} of shape (rows, cards), found {table.shape}")
    return table


def _as_bytes(ids: "NDArray[Any]", loops: kernel.Kernel) -> "NDArray[np.uint8]":
    """A byte for each id. One that is out of range stays out of range."""
    import numpy as np

    if ids.itemsize == 1:
        return ids.view(np.uint8)
    plain = np.require(ids, ids.dtype.newbyteorder("="), ["C", "A"])
    narrow = np.empty(ids.shape, np.uint8)
    loops.narrow(plain.data, narrow.data)
    return narrow


def _refuse(row: int, ids: list[int], game: Game) -> NoReturn:
    try:
        game.check_cards(parse(ids))
    except InputError as error:
        raise InputError(f"row {row}: {error}") from None
    raise InputError(f"row {row} changed while it was being rated")
