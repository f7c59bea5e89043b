"""Recognises other ways to write cards, so that a refusal can name its cause."""

import re

from evaluator.rules.cards import CARD_PATTERN, SUIT_SYMBOLS, WORD_PATTERN, cards_in_word

JOKERS = "\U0001f0bf\U0001f0cf\U0001f0df"  # Unicode's three
SUIT_FIRST = r"(?i)(?:[cdhs♣♦♥♠♧♢♡♤](?:10|[2-9tjqka]))+"
COLOUR_CODE = r"\x1b\[[0-9;]*[mK]"
TREYS_CARD = "it is an integer from treys or deuces; convert it with Card.int_to_str"
HAND_HISTORY = "this looks like a hand history, which is not read"

_IN_WORDS = "the suits are in words, or stand apart: write each card as one word, such as AS"
_PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41]
_JOKER = rf"(?i)0[rb]|jk|jokers?|[{JOKERS}]"
_NUMBERED_RANK = r"(?i)1[1-4][cdhs♣♦♥♠♧♢♡♤]"
_SUIT_APART = rf"(?i)club|diamond|heart|spade|(?<!\w)[{SUIT_SYMBOLS}]"
_POKERSTARS = r"PokerStars .{0,80}#\d|\*\*\* [A-Z ]+ \*\*\*|^Dealt to |^Seat \d+: .*in chips"
_PHH = r"^\s*(?:variant|actions|starting_stacks)\s*= |\bd d[hb] "


def why_not_card(word: str) -> str | None:
    """What the word is, if it is a card in a notation that we do not read."""
    if re.fullmatch(_JOKER, word):
        return "it is a joker, and there are no wild cards"
    if re.fullmatch(SUIT_FIRST, word):
        return "the suit comes first; write the rank first, as in AS or 10H"
    if re.search(_NUMBERED_RANK, word) and re.fullmatch(r"(?i)(?:\d\d?\D)+", word):
        return "the rank is a number; write J, Q, K or A for 11 to 14"
    if re.fullmatch(r"[0-9]{5,9}", word) and is_treys_card(int(word)):
        return TREYS_CARD
    return None


def why_not_cards(text: str) -> str | None:
    """What the text is, if it is in a format that we do not read."""
    if re.search(COLOUR_CODE, text):
        return "the text has terminal colour codes: print the cards without colour"
    if is_hand_history(text):
        return f"{HAND_HISTORY}: write each round on one line"
    return None


def why_not_round(line: str, n_cards: int) -> str | None:
    """What the line is, if it holds a round of so many cards in a form that we do not read."""
    words = re.findall(WORD_PATTERN, line)
    uncoloured = re.findall(WORD_PATTERN, re.sub(COLOUR_CODE, " ", line))
    if is_hand_history(line) or (words != uncoloured and any(map(cards_in_word, uncoloured))):
        return why_not_cards(line)
    suit_first = "".join(word for word in words if re.fullmatch(SUIT_FIRST, word))
    is_header = re.search(r"(?i)\b[cdhs]1\b", line)  # such as S1,C1,S2,C2
    if len(suit_first) >= 2 * n_cards and not is_header:
        return "the suits come first: write the rank first, as in AS or 10H"
    if len(re.findall(_SUIT_APART, line)) >= n_cards:
        return _IN_WORDS
    reasons = [reason for word in words if (reason := why_not_card(word))]
    return reasons[0] if len(reasons) >= n_cards and not is_header else None


def why_not_title(line: str) -> str | None:
    """What the line may be, in a file with no rounds. Anywhere else, it may well be a title."""
    if len(re.findall(_SUIT_APART, line)) > 1 or re.search(
        r"(?i)\bof\W(club|diamond|heart|spade)", line
    ):
        return _IN_WORDS
    words = re.findall(WORD_PATTERN, line)
    small_numbers = [word for word in words if word.isdigit() and len(word) < 4]
    if len(small_numbers) >= max(5, len(words) - 2):
        advice = (
            "write each as a rank and a suit, such as AS, or see the UCI recipe in docs/recipes.md"
        )
        return f"the cards are numbers: {advice}"
    return None


def is_like_a_card(word: str) -> bool:
    """Whether it is a card with one character wrong or added, and is not a number."""
    pattern = rf"(?i:(?:10|[2-9tjqka])\D|.[cdhs{SUIT_SYMBOLS}])|{CARD_PATTERN}[^a-z]"
    return re.fullmatch(pattern, word) is not None


def is_hand_history(text: str) -> bool:
    """Whether it has a line that only a PokerStars or PHH hand history would have."""
    return bool(re.search(_POKERSTARS, text) or re.search(_PHH, text))


def is_treys_card(number: int) -> bool:
    """Whether it is one of the 52 integers that treys, after Cactus Kev, uses for cards.

    xxxbbbbb bbbbbbbb ssssrrrr xxpppppp     a bit for the rank, the suit, the rank, a prime
    """
    return any(
        number == 1 << (16 + rank) | 1 << (12 + suit) | rank << 8 | prime
        for rank, prime in enumerate(_PRIMES)
        for suit in range(4)
    )
