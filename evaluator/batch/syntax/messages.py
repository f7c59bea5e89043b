"""Says why a line is not a round, in words that tell the user what to change."""

import re
from collections.abc import Sequence

from evaluator.errors import quoted
from evaluator.rules.cards import SUIT_SYMBOLS, WORD_PATTERN
from evaluator.rules.games import Game
from evaluator.rules.notations import JOKERS, SUIT_FIRST, why_not_card, why_not_cards

_SUIT_IN_WORDS = rf"(?i)club|diamond|heart|spade|(?<!\w)[{SUIT_SYMBOLS}]"
NO_COMMENTS = "if # is ordinary text here, give --no-comments"


def wrong_count(
    text: str, game: Game, size: int, found: int, other_words: list[str], damaged: list[str]
) -> str:
    cause = f"expected {size} cards, found {found}"
    if form := other_form(text):
        return f"{cause}; {form}"
    if found > size:
        return cause
    for word in damaged or other_words + re.findall(f"[{JOKERS}]", text):
        if reason := why_not_card(word):
            return f"{cause}; {quoted(word)} is not a card: {reason}"
    is_one_hand = found in (game.own, game.own + game.board)
    if is_one_hand and not damaged and len(other_words) < size - found:
        return f"{cause}; this looks like one hand, and a line must hold every hand of a round"
    if not other_words:
        return cause
    # The likeliest typo is the word that is nearest to a card's length, and is not a number.
    typo = min(damaged or other_words, key=lambda word: (word.isdigit(), abs(len(word) - 2)))
    return f"{cause}; {quoted(typo)} is not a card"


def other_form(text: str) -> str | None:
    """Names a common way to write hands that we do not read, if the whole line is in one."""
    if form := why_not_cards(text):
        return form
    words = re.findall(WORD_PATTERN, text)
    suit_first = "".join(word for word in words if re.fullmatch(SUIT_FIRST, word))
    if len(suit_first) >= 10 and not re.search(r"(?i)\b[cdhs]1\b", text):  # S1,C1 is a header
        return "the suits come first: write the rank first, as in AS or 10H"
    if len(re.findall(_SUIT_IN_WORDS, text)) >= 5:
        return "the suits are in words, or stand apart: write each card as one word, such as AS"
    small_numbers = [word for word in words if word.isdigit() and len(word) < 4]
    if len(small_numbers) >= max(5, len(words) - 2):
        return "the cards are numbers: write each as a rank and a suit, such as AS"
    reasons = [reason for word in words if (reason := why_not_card(word))]
    return reasons[0] if len(reasons) >= 5 and len(reasons) >= len(words) - 2 else None


def not_a_round(line: str) -> str:
    return quoted(line.strip("\ufeff \t")) + " is not a round"


def commented_row(line: str) -> str:
    cause = quoted(line.strip("\ufeff \t")) + " fits the header as a row, but # makes it a comment"
    return f"{cause}: {NO_COMMENTS}"


def zeroed(line: str) -> str:
    n_zeros = line.count("\0")
    return f"{n_zeros:,} NUL bytes, as a crash or a broken download leaves, may hide lines"


def too_long(line: bytes) -> str:
    if b"\0" * 99 in line:
        return f"the line is over 64 KiB: {zeroed(line.decode(errors='replace'))}"
    return "the line is over 64 KiB: expected a text file with one round a line"


def why_not_text(line: str) -> str:
    if re.search(r"(?:[\t -~]\x00){3}", line):
        return "this looks like UTF-16 text: save it as UTF-8, or give --encoding utf-16"
    if re.fullmatch(r"[^\x00-\x08]*\x00{2,}[^\x00-\x08]*", line):
        return zeroed(line)
    return "this is not text: save a spreadsheet as CSV, and unpack an archive"


def no_rounds(n_lines: int, clues: Sequence[tuple[int, str]]) -> str:
    """`clues` has line numbers with what was wrong there, the most telling first."""
    if not clues:
        what = "it has only blank lines and # comments"
        return f"no rounds: {what}; {NO_COMMENTS}" if n_lines else "no rounds: the file is empty"
    line, cause = clues[0]
    if "\ufffd" in cause:
        cause += "; if the text is not UTF-8, give --encoding"
    return f"no rounds; on line {line}, {cause}"
