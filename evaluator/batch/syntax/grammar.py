"""Finds the cards of one line, which has had its comment removed.

The kernel reads the usual lines by the same rules, and leaves all others to this module.
"""

import re
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise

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
from evaluator.rules.notations import COLOUR_CODE

# "Jacks" has two cards inside it, but no ordinary word starts with two, or holds four in a row.
_DAMAGED_CARDS = rf"^(?:{CARD_PATTERN}){{2}}|(?:{CARD_PATTERN}){{4}}"
_CONTROL_CHARACTERS = r"[\x00-\x08\x0e-\x19\x1c-\x1f]"


class NoRound(Enum):
    BLANK = "only separators"
    MARKS = "no words, but marks that may stand for cards"
    TITLE = "words but no cards"


def hand_boundaries(game: Game, players: int) -> tuple[int, ...]:
    """After how many cards a hand, or the board, may start or end."""
    return (*range(0, game.own * players + 1, game.own), game.cards_in_round(players))


def count_cards(text: str) -> int:
    words = re.findall(WORD_PATTERN, text.translate(PLAYING_CARDS))
    return sum(len(cards_in_word(word)) for word in words)


def read_cards(
    text: str,
    game: Game,
    boundaries: Sequence[int],
    delimiters: str = "|",
    may_be_title: bool = False,
) -> bytes | NoRound:
    """Returns a round's card ids from left to right, or what the line is if it is no round.

    Anything in between is an InputError. So is a round whose words or `delimiters` group the cards
    in a way that contradicts the boundaries.
    """
    # Beside a whole round, a playing-card character is only an ornament. So try without them first.
    for spelled in text, text.translate(PLAYING_CARDS):
        tokens = re.findall(rf"{WORD_PATTERN}|[|,;]", spelled)
        cards = [card for token in tokens for card in cards_in_word(token)]
        if len(cards) == boundaries[-1]:
            _check_grouping(tokens, game, boundaries, delimiters)
            return bytes(IDS[card] for card in cards)
    other_words = [token for token in tokens if token not in "|,;" and not cards_in_word(token)]
    return _classify(text, cards, other_words, game, boundaries[-1], may_be_title)


def _classify(
    text: str, cards: list[Card], words: list[str], game: Game, size: int, may_be_title: bool
) -> NoRound:
    """Decides whether a line with the wrong number of cards is harmless, or a damaged round."""
    if not cards and not words:
        return NoRound.MARKS if re.search(f"[^{SEPARATORS}#]", text) else NoRound.BLANK
    if re.search(_CONTROL_CHARACTERS, text):
        raise InputError(messages.why_not_text(text))
    damaged = [word for word in words if re.search(_DAMAGED_CARDS, word)]
    hidden_by_colours = "\x1b" in text and count_cards(re.sub(COLOUR_CODE, "", text)) > 2
    if not damaged and not hidden_by_colours:
        # A title may contain up to two words that look like cards, such as "as".
        real_words = [word for word in words if len(word) > 2 and word.isalpha()]
        if not cards or (may_be_title and len(cards) <= min(2, len(real_words))):
            return NoRound.TITLE
    raise InputError(messages.wrong_count(text, game, size, len(cards), words, damaged))


def _check_grouping(
    tokens: list[str], game: Game, boundaries: Sequence[int], delimiters: str
) -> None:
    cuts: dict[str, set[int]] = {delimiter: set() for delimiter in "|,;"}
    labels = set()  # where other words stand
    position = 0  # how many cards have come
    for token in tokens:
        n_cards = len(cards_in_word(token))
        if token in cuts:
            cuts[token].add(position)
        elif n_cards == 0:
            if position not in boundaries:
                cause = f"is not a card, and stands inside a hand, after card {position}"
                raise InputError(f"{quoted(token)} {cause}")
            labels.add(position)
        elif straddles(position, position + n_cards, boundaries):
            raise InputError(f"{quoted(token)} runs from one hand into the next")
        position += n_cards
    for delimiter, positions in cuts.items():
        if delimiter in delimiters:
            _check_cuts(delimiter, positions - {0, position}, labels, game, boundaries)


def _check_cuts(
    delimiter: str, cuts: set[int], labels: set[int], game: Game, boundaries: Sequence[int]
) -> None:
    """Refuses a delimiter that divides the cards into hands, but in the wrong places."""
    size = boundaries[-1]
    inside_hands = cuts.difference(boundaries)
    if not inside_hands:
        return
    # More cuts than the hands and three streets need, or one after each card, only separate cards.
    players = (size - game.board) // game.own
    after_each_card = all(
        position in cuts for position in range(1, 2 * game.own) if position % game.own
    )
    if len(cuts) > players + 2 or after_each_card:
        return
    fields = pairwise(sorted({0, size} | cuts | labels))
    if len(cuts) == 1 or any(straddles(start, stop, boundaries) for start, stop in fields):
        if game.board and cuts == set(range(game.board, size, game.own)):
            raise InputError(f'"{delimiter}" puts the board first: expected it after the hands')
        raise InputError(f'"{delimiter}" splits a hand, after card {min(inside_hands)}')


def straddles(start: int, stop: int, boundaries: Sequence[int]) -> bool:
    """Whether a group of cards crosses a boundary without being made of whole hands."""
    crosses = any(start < boundary < stop for boundary in boundaries)
    return crosses and not (start in boundaries and stop in boundaries)
