"""Reads the cards in an argument of a function or a command: text, or card strings or ids."""

from __future__ import annotations

import re
from collections.abc import Iterable
from numbers import Integral, Real

from evaluator.errors import InputError, quoted, whole_number
from evaluator.rules import notations
from evaluator.rules.cards import (
    CARD_PATTERN,
    DECK,
    IDS,
    NAMES,
    PLAYING_CARDS,
    RANKS,
    SEPARATORS,
    Card,
    Cards,
    cards_in_word,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LABEL = r"\s*(?P<name>[^\W\d_]{3,})[ _]?\d*\s*"  # such as "Black" or "Player 1"


def card_ids(cards: Cards) -> tuple[int, ...]:
    """Turn cards into their ids.

    Args:
        cards: Any number of cards, as text ("As Ks" or "AsKs"), or as card strings or ids. A card
            may come more than once.

    Returns:
        The ids in the same order. An id is 4 * rank + suit, from 0 for 2c to 51 for As.

    Raises:
        InputError: A card is unknown.

    >>> card_ids("As Ks")
    (51, 47)
    """
    return tuple(IDS[card] for card in parse_cards(cards))


def card_names(cards: Cards) -> tuple[str, ...]:
    """Turn card ids into their names.

    Args:
        cards: Any number of ids, such as a row from `deal`, or cards in any other form that
            `card_ids` takes.

    Returns:
        The names in the same order, each with a capital rank and a small suit.

    Raises:
        InputError: A card is unknown, or an id is not from 0 to 51.

    >>> card_names([51, 47])
    ('As', 'Ks')
    >>> card_names("10♥ AS")
    ('Th', 'As')
    """
    return tuple(NAMES[card] for card in parse_cards(cards))


def words_of(text: str) -> list[str]:
    """The words of an argument, without a comment after them or a label ("Black:") before them."""
    text = text.partition("#")[0].translate(PLAYING_CARDS)
    label, _, rest = text.partition(":")
    if rest.strip() and _is_label(label):
        text = rest
    return re.findall(f"[^{SEPARATORS}]+", text)


def _is_label(text: str) -> bool:
    match = re.fullmatch(_LABEL, text)
    if not match or cards_in_word(text.strip()):
        return False
    return not _is_mistyped_cards(match["name"])


def _is_mistyped_cards(name: str) -> bool:
    """Tells "AsKx" from "Adam": cards make up at least half of it, and it is not like a word."""
    letters_in_cards = len("".join(re.findall(CARD_PATTERN, name)))
    if 2 * letters_in_cards < len(name):
        return False
    is_suited_class = re.fullmatch(f"[{RANKS}]{{2}}s", name)  # such as "AKs"
    return not is_suited_class and not _is_like_a_word(name)


def _is_like_a_word(name: str) -> bool:
    is_mixed_case = not (name.istitle() or name.islower() or name.isupper())
    if is_mixed_case:  # "LastHand" has runs of small letters, and "AsKx" has none
        return bool(re.search("[a-z]{3}", name))
    may_be_initials = len(name) == 3
    has_vowel = re.search("[aeiouy]", name.lower().removeprefix("a"))  # a first A may be an ace
    return may_be_initials or bool(has_vowel)


def parse_cards(cards: Cards | None) -> list[Card]:
    """Reads text, or an iterable of card strings or ids."""
    if cards is None:
        return []
    if isinstance(cards, str):
        return _parse_text(cards)
    parsed: list[Card] = []
    for item in items_of(cards):
        if isinstance(item, str):
            parsed += _parse_text(item)
        else:
            parsed.append(_card_of_id(item))
    return parsed


def items_of(cards: Iterable[str | int]) -> Iterable[str | int]:
    """The card strings or ids in an argument that is not text."""
    if isinstance(cards, memoryview):
        return _unpacked(cards)
    if not is_iterable(cards) or isinstance(cards, bytes):
        raise InputError(f'expected cards such as "As Ks", found {type(cards).__name__}')
    return cards


def _unpacked(view: memoryview) -> list[int]:
    """A view cannot iterate over a format that names a byte order, as those of ctypes do."""
    import struct

    if view.ndim != 1 or view.format.lstrip("@=<>!") not in set("bBhHiIlLqQnN"):
        raise InputError(
            f"expected one row of card ids, found a memoryview of shape {view.shape}"
            f" and format {quoted(view.format)}"
        )
    return [card_id for (card_id,) in struct.iter_unpack(view.format, view.tobytes())]


def is_iterable(given: Any) -> bool:
    """`isinstance` would say yes to an array with no dimensions, and no to a ctypes array."""
    try:
        iter(given)
    except TypeError:
        return False
    except NotImplementedError:  # a memoryview, which `items_of` reads in another way
        return True
    return True


def _card_of_id(card_id: int) -> Card:
    try:
        return DECK[whole_number("a card id", card_id, 0, 51)]
    except InputError as error:
        if is_missing(card_id):
            raise InputError(f"expected a card, found a missing value ({card_id})") from None
        if isinstance(card_id, Integral) and notations.is_treys_card(card_id):
            raise InputError(f"{error.cause}: {notations.TREYS_CARD}") from None
        raise


def is_missing(item: object) -> bool:
    """Whether it is None, NaN, pandas's NA or NumPy's masked value."""
    is_nan = isinstance(item, Real) and item != item
    return is_nan or item is None or type(item).__name__ in ("NAType", "MaskedConstant")


def _parse_text(text: str) -> list[Card]:
    if one_word := cards_in_word(text):
        return one_word
    parsed = []
    for word in words_of(text):
        cards = cards_in_word(word)
        if not cards:
            refuse_other_formats(text)
            cause = f"{quoted(word)} is not a card"
            notation = other_notation(word)
            raise InputError(f"{cause}: {notation}" if notation else cause)
        parsed += cards
    return parsed


def refuse_other_formats(text: str) -> None:
    """For text that could not be read, raises an error that names its format, if that is known."""
    if notations.is_hand_history(text):
        raise InputError(f'{notations.HAND_HISTORY}: give only the cards, as in "As Ks"') from None
    if cause := notations.why_not_cards(text):
        raise InputError(cause) from None


def other_notation(word: str) -> str | None:
    """Names the notation of a word that could not be read, even after good cards, as in "As0r"."""
    after_good_cards = re.sub(f"^(?:{CARD_PATTERN})+", "", word)
    return notations.why_not_card(word) or notations.why_not_card(after_good_cards)
