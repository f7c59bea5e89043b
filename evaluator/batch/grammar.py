"""What one line of a hand file means. docs/input.md gives the rules in words.

The kernel reads the usual lines by the same rules, and leaves all others to this module.
"""

import re
from enum import Enum
from itertools import accumulate

from evaluator.cards import CARD_PATTERN, IDS, SPELLINGS, SUIT_SYMBOLS, Card, cards_in_word
from evaluator.errors import InputError, quoted
from evaluator.games import Game

_ID_OF_WORD = {word: IDS[card] for word, card in SPELLINGS.items()}
_WORD_OR_BAR = rf"(?:[^\W_]|[{SUIT_SYMBOLS}])+|\|"
# "Jacks" has two cards inside it, but no honest word starts with two or holds four in a row.
_DAMAGED_CARDS = rf"^(?:{CARD_PATTERN}){{2}}|(?:{CARD_PATTERN}){{4}}"
_NOT_IN_TEXT = r"[\x00-\x08\x0e-\x19\x1c-\x1f]"


class NoRound(Enum):
    BLANK = "no words"
    HEADER = "words but no cards"


def read_line(line: str, game: Game, players: int, above_first_round: bool) -> bytes | NoRound:
    """A round's card ids, or no round at all. Anything between is an InputError."""
    if ids := _plain_round(line, game, players):
        return ids
    tokens = re.findall(_WORD_OR_BAR, line.partition("#")[0])
    held = [cards_in_word(token) for token in tokens]
    cards = [card for in_word in held for card in in_word]
    edges = [*range(0, game.own * players + 1, game.own), game.cards_in_round(players)]

    if len(cards) == edges[-1]:
        _check_grouping(tokens, held, edges, game.board)
        for start in edges[:players]:
            game.check_cards(cards[start : start + game.own] + cards[edges[players] :])
        return bytes(IDS[card] for card in cards)

    others = [token for token, in_word in zip(tokens, held, strict=True) if not in_word]
    others = [word for word in others if word != "|"]
    if not cards and not others:
        return NoRound.BLANK
    if re.search(_NOT_IN_TEXT, line):
        raise InputError(_why_not_text(line))
    damaged = [word for word in others if re.search(_DAMAGED_CARDS, word)]
    if not damaged and (not cards or (above_first_round and _is_title(others, len(cards)))):
        return NoRound.HEADER
    cause = f"expected {edges[-1]} cards, found {len(cards)}"
    if others and len(cards) < edges[-1]:
        cause += f"; {quoted((damaged or _likeliest_first(others))[0])} is not a card"
    raise InputError(cause)


def _plain_round(line: str, game: Game, players: int) -> bytes | None:
    """The short way, for different cards of the deck with only spaces between them."""
    try:
        ids = bytes([_ID_OF_WORD[word] for word in line.split()])
    except KeyError:
        return None
    fits = len(ids) == len(set(ids)) == game.cards_in_round(players)
    return ids if fits and min(ids) >= 4 * (game.lowest - 2) else None


def _check_grouping(
    tokens: list[str], held: list[list[Card]], edges: list[int], board: int
) -> None:
    """Cards are dealt left to right, so the line must not suggest any other split."""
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
        if cuts == {board + edge for edge in edges[:-2]}:
            raise InputError("the bars put the board first: expected it after the hands")


def _is_title(others: list[str], cards: int) -> bool:
    """Whether the cards are there by chance, as the ace of spades is in "Hands as dealt"."""
    return cards <= min(2, sum(len(word) > 2 and word.isalpha() for word in others))


def _likeliest_first(words: list[str]) -> list[str]:
    """The words, with those most like a mistyped card ahead of labels and row numbers."""
    return sorted(words, key=lambda word: (word.isdigit(), abs(len(word) - 2)))


def _why_not_text(line: str) -> str:
    if re.search(r"(?:[ -~]\x00){4}", line):
        return "this looks like UTF-16 text: save it as UTF-8, or give --encoding utf-16"
    return "this is not text: save a spreadsheet as CSV, and unpack an archive"
