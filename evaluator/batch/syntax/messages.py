"""Why a line is not a round, in words that say what to mend."""

import re

from evaluator.errors import quoted
from evaluator.rules.cards import CARD_PATTERN, SUIT_SYMBOLS, WORD_PATTERN
from evaluator.rules.games import Game

_SUIT_FIRST = rf"(?i)(?:[cdhs{SUIT_SYMBOLS}](?:10|[2-9tjqka]))+"
_SUIT_IN_WORDS = rf"(?i)club|diamond|heart|spade|(?<!\w)[{SUIT_SYMBOLS}]"


def wrong_count(
    text: str, game: Game, size: int, found: int, others: list[str], damaged: list[str]
) -> str:
    cause = f"expected {size} cards, found {found}"
    if form := other_form(text):
        return f"{cause}; {form}"
    slips = damaged or sorted(others, key=lambda word: (word.isdigit(), abs(len(word) - 2)))
    if found in (game.own, game.own + game.board) and not damaged and len(others) < size - found:
        return f"{cause}; this looks like one hand, and a line must hold every hand of a round"
    return f"{cause}; {quoted(slips[0])} is not a card" if slips and found < size else cause


def not_a_round(line: str) -> str:
    cause = quoted(line.strip("\ufeff \t")) + " is not a round"
    if re.search(rf"{CARD_PATTERN}\b", line.partition("#")[2]):
        return cause + ", since # starts a comment"
    return cause


def other_form(text: str) -> str | None:
    """Names a common way to write cards that we do not read, if the text is in one."""
    words = re.findall(WORD_PATTERN, text)
    suit_first = "".join(word for word in words if re.fullmatch(_SUIT_FIRST, word))
    if len(suit_first) >= 10 and not re.search(r"(?i)\b[cdhs]1\b", text):  # S1,C1 is a header
        return "the suits come first: write the rank first, as in AS or 10H"
    if len(re.findall(_SUIT_IN_WORDS, text)) >= 5:
        return "the suits are in words, or stand apart: write each card as one word, such as AS"
    if sum(word.isdigit() and len(word) < 4 for word in words) >= max(5, len(words) - 2):
        return "the cards are numbers: write each as a rank and a suit, such as AS"
    return None


def zeroed(line: str) -> str:
    return (
        f"{line.count(chr(0)):,} NUL bytes, as a crash or a broken download leaves, may hide lines"
    )


def why_not_text(line: str) -> str:
    if re.search(r"(?:[ -~]\x00){4}", line):
        return "this looks like UTF-16 text: save it as UTF-8, or give --encoding utf-16"
    if re.fullmatch(r"[^\x00-\x08]*\x00{2,}[^\x00-\x08]*", line):
        return zeroed(line)
    return "this is not text: save a spreadsheet as CSV, and unpack an archive"
