"""From what users pass in bulk, card ids or text, to rows of ids."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NoReturn

from evaluator.errors import InputError, quoted
from evaluator.kernel import arrays as kernel_arrays
from evaluator.kernel.arrays import ArrayKernel
from evaluator.rules.cards import IDS, parse_cards
from evaluator.rules.games import Game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Ids = NDArray[Any]
    Rows = tuple[Ids, Ids | None]  # and for text, how many cards each row has

NO_CARD = 255


def ids_of(name: str, given: Any, dimensions: int = 2) -> "Rows":
    import numpy as np

    if (texts := as_texts(given)) is not None:
        return read_texts(texts)
    try:
        ids = np.asarray(given)
    except ValueError:
        raise InputError(f"expected {name} in rows of one length") from None
    if (ids.dtype.kind not in "iu" and ids.size) or np.ma.is_masked(given):
        found = "masked values" if np.ma.is_masked(given) else ids.dtype
        raise InputError(f"expected {name} as one string each, or integer card ids, found {found}")
    if ids.ndim != dimensions:
        shape = "rows, " + "players, " * (dimensions - 2) + "cards"
        raise InputError(f"expected {name} of shape ({shape}), found {ids.shape}")
    return ids if ids.size else ids.astype(np.uint8), None


def boards_of(given: Any, count: int) -> "Rows":
    """A board for each of `count` rows, from none, one for all, or one each."""
    import numpy as np

    if given is None or isinstance(given, str):
        given = np.array([[IDS[card] for card in parse_cards(given)]], np.uint8)
    elif (
        isinstance(given, Iterable)
        and isinstance(next(iter(given), None), int | np.integer)
        and getattr(given, "ndim", 1) == 1
    ):
        given = np.asanyarray(given)[np.newaxis]
    ids, sizes = ids_of("boards", given)
    if sizes is not None and 1 < len(ids) <= 5 and (sizes == 1).all():  # such as ["Qs", "7s", "2d"]
        if len(ids) == count:
            raise InputError(
                "these cards may be one board, or one each: write a board as one string"
            )
        ids, sizes = ids.T, None
    if len(ids) not in (1, count):
        raise InputError(f"expected 1 board{f' or {count:,}' * (count != 1)}, found {len(ids):,}")
    ids = np.broadcast_to(ids, (count, ids.shape[1]))
    return ids, None if sizes is None else np.broadcast_to(sizes, count)


def sizes_of(ids: "Ids", sizes: "Ids | None") -> "Ids":
    import numpy as np

    whole = np.broadcast_to(np.int16(min(ids.shape[-1], 63)), ids.shape[:-1])
    return whole if sizes is None else sizes


def as_texts(given: Any) -> list[object] | None:
    """The cells of a list, an array or a Series, if they are to be read as text."""
    import numpy as np

    if isinstance(given, str):
        raise InputError(
            'expected a sequence of hands, such as ["As Ks Qs Js Ts"], found one string'
        )
    if not isinstance(given, list | tuple):
        given = np.asarray(given)
        if given.ndim != 1 or (given.dtype.kind not in "OUT" and given.size):
            return None
        return list(given.tolist())
    # Ids come in rows or as integers, so only the first cell that is not missing need be seen.
    first = next((cell for cell in given if not isinstance(cell, float | None)), "")
    return list(given) if isinstance(first, str) else None


def read_texts(texts: list[object], per_row: int = 1) -> "Rows":
    """The kernel reads plain text, and `parse` whatever it declines."""
    import numpy as np

    ids = np.full((len(texts), len(_read_text(texts[0], 0)) if texts else 0), NO_CARD, np.uint8)
    at = 0
    while (at := kernel_arrays.read_texts(texts, at, ids.shape[1], ids.ravel().data)) < len(texts):
        cards = _read_text(texts[at], at // per_row)
        if len(cards) > ids.shape[1]:
            ids = np.pad(ids, [(0, 0), (0, len(cards) - ids.shape[1])], constant_values=NO_CARD)
        ids[at] = cards + [NO_CARD] * (ids.shape[1] - len(cards))
        at += 1
    if ids.size and ids[:, -1].max() != NO_CARD:
        return ids, np.full(len(ids), ids.shape[1], np.int16)
    return ids, (ids != NO_CARD).sum(axis=1, dtype=np.int16)


def _read_text(text: object, row: int) -> list[int]:
    try:
        if not isinstance(text, str):
            raise InputError(f'expected cards such as "As Ks", found {text!r:.60}')
        if "?" in text or text.lower() == "random":
            raise InputError(f"{quoted(text)} has unknown cards: give it to equity, or as against=")
        if len(cards := parse_cards(text)) > 12:
            raise InputError(f"expected one hand or board, found {len(cards):,} cards")
        return [IDS[card] for card in cards]
    except InputError as error:
        raise InputError(f"row {row}: {error}") from None


def as_bytes(ids: "Ids", loops: ArrayKernel) -> "NDArray[np.uint8]":
    """A byte for each id. One that is out of range stays out of range."""
    import numpy as np

    if ids.itemsize == 1:
        return ids.view(np.uint8)
    plain = np.require(ids, ids.dtype.newbyteorder("="), ["C", "A"])
    narrow = np.empty(ids.shape, np.uint8)
    loops.narrow(plain.data, narrow.data)
    return narrow


def refuse_row(row: int, ids: list[int], game: Game, fault: str | None = None) -> NoReturn:
    try:
        game.check_cards(parse_cards(ids))
    except InputError as error:
        fault = str(error)
    raise InputError(f"row {row}: {fault}" if fault else f"row {row} changed while it was in use")
