"""What one line of a hand file means. docs/input.md gives the rules in words.

The kernel reads the usual lines by the same rules, and leaves all others to this module.
"""

import re
from collections.abc import Sequence
from enum import Enum
from itertools import accumulate

from evaluator.batch.syntax import messages
from evaluator.errors import InputError, quoted
from evaluator.rules.cards import (
    CARD_PATTERN,
    IDS,
    PLAYING_CARDS,
    SEPARATORS,
    WORD_PATTERN,
    Card,
    cards_in_word,
)
from evaluator.rules.games import Game

ZEROS = r"\x00{2,}"  # where a crash or a broken download has wiped out some of a file

# "Jacks" has two cards inside it, but no honest word starts with two or holds four in a row.
_DAMAGED_CARDS = rf"^(?:{CARD_PATTERN}){{2}}|(?:{CARD_PATTERN}){{4}}"
_NOT_IN_TEXT = r"[\x00-\x08\x0e-\x19\x1c-\x1f]"


class NoRound(Enum):
    BLANK = "only separators"
    MARKS = "no words, but marks that may stand for cards"
    TITLE = "words but no cards"


def hand_edges(game: Game, players: int) -> tuple[int, ...]:
    """After how many cards a hand, or the board, may start or end."""
    return (*range(0, game.own * players + 1, game.own), game.cards_in_round(players))


def cards_in(text: str) -> list[Card]:
    words = re.findall(WORD_PATTERN, text.translate(PLAYING_CARDS))
    return [card for word in words for card in cards_in_word(word)]


def read_line(line: str, game: Game, edges: Sequence[int], may_be_title: bool) -> bytes | NoRound:
    """A round's card ids, left to right, or no round at all. Anything between is an InputError."""
    text = line.partition("#")[0]
    for spelled in (
        text,
        text.translate(PLAYING_CARDS),
    ):  # beside a whole round, a face is an ornament
        tokens = re.findall(rf"{WORD_PATTERN}|\|", spelled)
        held = [cards_in_word(token) for token in tokens]
        cards = [card for in_word in held for card in in_word]
        if len(cards) == edges[-1]:
            _check_grouping(tokens, held, edges, game)
            return bytes(IDS[card] for card in cards)

    others = [
        word for word, in_word in zip(tokens, held, strict=True) if not in_word and word != "|"
    ]
    if not cards and not others:
        return NoRound.MARKS if re.search(f"[^{SEPARATORS}]", text) else NoRound.BLANK
    if re.search(_NOT_IN_TEXT, line):
        raise InputError(messages.why_not_text(line))
    damaged = [word for word in others if re.search(_DAMAGED_CARDS, word)]
    if not damaged and (not cards or (may_be_title and _is_title(others, len(cards)))):
        return NoRound.TITLE
    raise InputError(messages.wrong_count(text, game, edges[-1], len(cards), others, damaged))


def _check_grouping(
    tokens: list[str], held: list[list[Card]], edges: Sequence[int], game: Game
) -> None:
    """The line must not suggest any other split than at the edges."""
    cuts = set()
    for token, in_word, stop in zip(tokens, held, accumulate(map(len, held)), strict=True):
        start = stop - len(in_word)
        if token == "|":
            cuts.add(start)
        elif not in_word and start not in edges:
            cause = f"is not a card, and stands inside a hand, after card {start}"
            raise InputError(f"{quoted(token)} {cause}")
        whole_hands = start in edges and stop in edges
        if len(in_word) > 1 and not whole_hands and any(start < edge < stop for edge in edges):
            raise InputError(f"{quoted(token)} runs from one hand into the next")

    cuts -= {0, edges[-1]}
    if not cuts.issubset(edges):
        if len(cuts) == 1:
            raise InputError(f'"|" splits a hand, after card {min(cuts)}')
        if cuts == set(range(game.board, edges[-1], game.own)):
            raise InputError("the bars put the board first: expected it after the hands")


def _is_title(others: list[str], cards: int) -> bool:
    """Whether the cards are there by chance, as the ace of spades is in "Hands as dealt"."""
    return cards <= min(2, sum(len(word) > 2 and word.isalpha() for word in others))
