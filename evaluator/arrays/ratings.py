"""From many ratings back to their categories."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evaluator.arrays.containers import unwrap
from evaluator.errors import InputError
from evaluator.kernel.arrays import take
from evaluator.rules.arguments import is_missing
from evaluator.rules.games import unsplit_game_named
from evaluator.rules.scores import scores_by_rating

_NO_CATEGORY = -1


def categories(ratings: ArrayLike, *, game: str | None = None) -> NDArray[np.int8]:
    """Finds the category of each rating.

    Args:
        ratings: A list, array or DataFrame column of ratings, such as the result of `rate`.
        game: The game that they came from. The default has the usual deck and order.

    Returns:
        An int8 array of the same shape, with the value of each rating's `Category`.

    Raises:
        InputError: If a value is missing or is not the rating of any hand of the game, or the game
            splits the pot. A bad row is named, counting from 0.

    >>> found = categories(rate(["As Ks Qs Js Ts", "7c 7d 4h 3s 2c"]))
    >>> found.tolist(), Category(found[1]).name
    ([8, 1], 'PAIR')
    """
    table = category_by_rating(unsplit_game_named(game).name)
    values = _read_integers(ratings)
    flat = values.ravel()
    narrow = np.require(flat, np.int16, ["ALIGNED"])
    found = np.empty(len(flat), np.int8)
    take(table, narrow, found)
    if flat.dtype != np.int16:
        found[narrow != flat] = _NO_CATEGORY  # these did not fit in 16 bits
    if found.min(initial=0) == _NO_CATEGORY:
        first = int(found.argmin())
        cause = f"{flat[first]} is not the rating of any {game or 'poker'} hand"
        raise InputError(cause, row=_row_of(first, values))
    return found.reshape(values.shape)


@cache
def category_by_rating(game: str) -> NDArray[np.int8]:
    """A look-up table, indexed by a rating's 16 bits. It has -1 where no hand has the rating."""
    scores = scores_by_rating(game)
    table = np.full(1 << 16, _NO_CATEGORY, np.int8)
    table[list(scores)] = [score.category for score in scores.values()]
    return table


def _read_integers(given: Any) -> NDArray[Any]:
    unwrapped = unwrap(given)
    values = np.array(unwrapped, object) if isinstance(unwrapped, list) else unwrapped
    if values.dtype.kind in "iu":
        return values
    if values.size == 0:
        return values.astype(np.int16)

    # One missing value can turn a whole column into floats, so that value is the one to blame.
    for position, value in enumerate(values.flat):
        if is_missing(value):
            cause = "expected a rating, found a missing value"
            raise InputError(cause, row=_row_of(position, values))
    raise InputError(f"expected ratings as integers, found {values.dtype}")


def _row_of(position: int, values: NDArray[Any]) -> int | None:
    """The row that holds this position of the flattened array."""
    return int(np.unravel_index(position, values.shape)[0]) if values.ndim > 0 else None
