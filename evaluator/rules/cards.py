"""Cards as text, as ids and as bits.

A set of cards is a 64-bit mask: four 16-bit rows, one for each suit, with a bit per rank.

    spades           hearts           diamonds         clubs
    ...AKQJT98765432 ...AKQJT98765432 ...AKQJT98765432 ...AKQJT98765432

A card's id is 4 * rank + suit, counting the deuce as 0 and the suits as c, d, h, s.
"""

from collections.abc import Iterable

from evaluator.errors import InputError

Card = int  # a mask with one bit set
Mask = int
RankMask = int  # one row
Rank = int  # 2 to 14
Cards = str | Iterable[str | int]  # what users may pass

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤"
ROW = 0xFFFF  # the bits of one suit

DECK: list[Card] = [1 << (16 * suit + rank) for rank in range(13) for suit in range(4)]  # by id
IDS: dict[Card, int] = {card: card_id for card_id, card in enumerate(DECK)}
NAMES: dict[Card, str] = {card: RANKS[IDS[card] // 4] + SUITS[IDS[card] % 4] for card in DECK}


def _every_spelling() -> dict[str, Card]:
    ranks = [[digit, "0" + digit] for digit in "23456789"]
    ranks += [["T", "t", "10"], ["J", "j"], ["Q", "q"], ["K", "k"], ["A", "a"]]
    suits = ["cC♣♧", "dD♦♢", "hH♥♡", "sS♠♤"]
    return {
        rank_text + suit_text: card
        for card, card_id in IDS.items()
        for rank_text in ranks[card_id // 4]
        for suit_text in suits[card_id % 4]
    }


SPELLINGS = _every_spelling()
CARD_PATTERN = f"(?:10|0?[2-9]|[TJQKAtjqka])[cdhsCDHS{SUIT_SYMBOLS}]"
WORD_PATTERN = rf"(?:[^\W_]|[{SUIT_SYMBOLS}])+"
# Marks that stand for nothing: punctuation, dashes, quotes, box drawing, and what is invisible.
SEPARATORS = (
    r"""\s,;:|/\\_=+*~.'"`()\[\]{}<>\-\x1a\xb7\u200b-\u2022\u2500-\u257f\ufe0e\ufe0f\ufeff"""
)

# For `str.translate`, from Unicode's playing-card characters to their names. Each suit has a row of
# 16, with a knight between the jack and the queen.
PLAYING_CARDS = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("shdc")
    for column, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
}


def cards_in_word(word: str) -> list[Card]:
    """The cards of "As" or "AsKs10s". A word is wholly cards, or it holds none."""
    cards = []
    start = 0
    while start < len(word):
        stop = start + (3 if word[start] in "01" else 2)  # as in 10H and 09H
        if word[start:stop] not in SPELLINGS:
            return []
        cards.append(SPELLINGS[word[start:stop]])
        start = stop
    return cards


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
    """The ranks of a row, highest first."""
    return [rank for rank in range(14, 1, -1) if ranks & rank_bit(rank)]
