"""Reads the cards in an argument of a function or a command: text, or card strings or ids."""

import re
from collections.abc import Iterable

from evaluator.errors import InputError, quoted, whole_number
from evaluator.rules.cards import DECK, PLAYING_CARDS, SEPARATORS, Card, Cards, cards_in_word

_LABEL = r"\s*[^\W\d_]{3,}[ _]?\d*\s*"  # such as "Black" or "Player 1"


def words_of(text: str) -> list[str]:
    """The words of an argument, without a comment after them or a label ("Black:") before them."""
    text = text.partition("#")[0].translate(PLAYING_CARDS)
    label, _, rest = text.partition(":")
    if rest.strip() and re.fullmatch(_LABEL, label) and not cards_in_word(label.strip()):
        text = rest
    return re.findall(f"[^{SEPARATORS}]+", text)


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
