"""Cards as text, as ids and as bits.

A set of cards is a 64-bit mask: four 16-bit lanes, one for each suit, with a bit per rank.

    spades           hearts           diamonds         clubs
    ...AKQJT98765432 ...AKQJT98765432 ...AKQJT98765432 ...AKQJT98765432

A card's id is 4 * rank + suit, counting the deuce as 0 and the suits as c, d, h, s.
"""

import re
from collections.abc import Iterable

from evaluator.errors import InputError, quoted, whole_number

Card = int  # a mask with one bit set
Mask = int
RankMask = int  # one lane
Rank = int  # 2 to 14
Cards = str | Iterable[str | int]  # what users may pass

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤"
LANE = 0xFFFF

DECK: list[Card] = [1 << (16 * suit + rank) for rank in range(13) for suit in range(4)]  # by id
NAMES: dict[Card, str] = dict(zip(DECK, (r + s for r in RANKS for s in SUITS), strict=True))
IDS: dict[Card, int] = {card: number for number, card in enumerate(DECK)}

_RANK_SPELLINGS = ["2 02", "3 03", "4 04", "5 05", "6 06", "7 07", "8 08", "9 09"]
_RANK_SPELLINGS += ["T t 10", "J j", "Q q", "K k", "A a"]
SPELLINGS: dict[str, Card] = {
    rank_text + suit_text: DECK[4 * rank + suit % 4]
    for rank, rank_texts in enumerate(_RANK_SPELLINGS)
    for rank_text in rank_texts.split()
    for suit, suit_text in enumerate(SUITS + SUITS.upper() + SUIT_SYMBOLS)
}
CARD_PATTERN = f"(?:10|0?[2-9]|[TJQKAtjqka])[cdhsCDHS{SUIT_SYMBOLS}]"
_CARD = re.compile(CARD_PATTERN)
WORD_PATTERN = rf"(?:[^\W_]|[{SUIT_SYMBOLS}])+"
# Marks that stand for nothing: punctuation, dashes, quotes, box drawing, and what is invisible.
SEPARATORS = (
    r"""\s,;:|/\\_=+*~.'"`()\[\]{}<>\-\x1a\xb7\u200b-\u2022\u2500-\u257f\ufe0e\ufe0f\ufeff"""
)

# Unicode's playing cards: a row of 16 for each suit, with a knight between the jack and the queen.
FACES = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("shdc")
    for column, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
}


def cards_in_word(word: str) -> list[Card]:
    """The cards of "As" or "AsKs10s". A word is wholly cards, or it holds none."""
    if word in SPELLINGS:
        return [SPELLINGS[word]]
    spellings = _CARD.findall(word)
    return [SPELLINGS[text] for text in spellings] if "".join(spellings) == word else []


def words_of(text: str) -> list[str]:
    """The words of an argument, less a comment, and a label such as "Black:" before them."""
    label, colon, rest = (text := text.partition("#")[0].translate(FACES)).partition(":")
    if colon and rest.strip() and re.fullmatch(r"\s*[^\W\d_]{3,}[ _]?\d*\s*", label):
        text = text if cards_in_word(label.strip()) else rest
    return re.findall(f"[^{SEPARATORS}]+", text)


def parse_cards(cards: Cards | None) -> list[Card]:
    """Read text, or an iterable of card strings or ids."""
    if cards is None:
        return []
    if isinstance(cards, str) and (plain := cards_in_word(cards)):
        return plain
    if not isinstance(cards, Iterable) or isinstance(cards, bytes):
        raise InputError(f'expected cards such as "As Ks", found {type(cards).__name__}')
    found: list[Card] = []
    for item in [cards] if isinstance(cards, str) else cards:
        if not isinstance(item, str):
            found.append(DECK[whole_number("a card id", item, 0, 51)])
            continue
        for word in words_of(item):
            if not (in_word := cards_in_word(word)):
                raise InputError(f"{quoted(word)} is not a card")
            found += in_word
    return found


def mask_of(cards: Iterable[Card]) -> Mask:
    """The cards as one mask. A card that comes twice is an error."""
    mask = 0
    for card in cards:
        if mask & card:
            raise InputError(f"{NAMES[card]} appears twice")
        mask |= card
    return mask


def cards_of(mask: Mask) -> list[Card]:
    """The cards of a mask, lowest rank first."""
    return [card for card in DECK if card & mask]


def rank_of(card: Card) -> Rank:
    return (card.bit_length() - 1) % 16 + 2


def rank_bit(rank: Rank) -> RankMask:
    return 1 << (rank - 2)


def ranks_in(ranks: RankMask) -> list[Rank]:
    """The ranks of a lane, highest first."""
    return [rank for rank in range(14, 1, -1) if ranks >> (rank - 2) & 1]
