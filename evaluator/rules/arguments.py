"""Reads the cards in an argument of a function or a command: text, or card strings or ids."""

import re
from collections.abc import Iterable

from evaluator.errors import InputError, quoted, whole_number
from evaluator.rules.cards import (
    CARD_PATTERN,
    DECK,
    PLAYING_CARDS,
    RANKS,
    SEPARATORS,
    Card,
    Cards,
    cards_in_word,
)

_LABEL = r"\s*(?P<name>[^\W\d_]{3,})[ _]?\d*\s*"  # such as "Black" or "Player 1"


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
    if not isinstance(cards, Iterable) or isinstance(cards, bytes):
        raise InputError(f'expected cards such as "As Ks", found {type(cards).__name__}')
    parsed: list[Card] = []
    for item in cards:
        if isinstance(item, str):
            parsed += _parse_text(item)
        else:
            parsed.append(DECK[whole_number("a card id", item, 0, 51)])
    return parsed


def _parse_text(text: str) -> list[Card]:
    if one_word := cards_in_word(text):
        return one_word
    parsed = []
    for word in words_of(text):
        cards = cards_in_word(word)
        if not cards:
            raise InputError(f"{quoted(word)} is not a card")
        parsed += cards
    return parsed
