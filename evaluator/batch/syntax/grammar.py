"""Finds the cards of one round, and checks how they are grouped.

The kernel reads the usual lines by the same rules, and leaves all others to this module.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from evaluator.errors import FatalInputError, Hint, InputError, quoted
from evaluator.rules.cards import IDS, PLAYING_CARDS, WORD_PATTERN, Card, cards_in_word
from evaluator.rules.games import Game

MOST_CARDS_IN_A_TITLE = 2  # words such as "as" look like cards

_HAND_DELIMITERS = ",;\t])"
_GROUP_SEPARATORS = ",", ";", "|", "\t", "/", "]", ")", '"', " - ", "  ", " "


def _words_in(text: str) -> list[str]:
    return re.findall(WORD_PATTERN, text.translate(PLAYING_CARDS))


def is_only_cards(text: str) -> bool:
    return all(map(cards_in_word, _words_in(text)))


def cards_in(text: str) -> list[Card]:
    return [card for word in _words_in(text) for card in cards_in_word(word)]


def count_cards(text: str) -> int:
    return len(cards_in(text))


def holds_cards(text: str) -> bool:
    """Whether it has more cards than a title or a remark may seem to have."""
    n_words = len(re.findall(r"\b[^\W\d_]{3,}\b", text))
    return count_cards(text) > min(MOST_CARDS_IN_A_TITLE, n_words)


def read_cards(text: str, game: Game, boundaries: Sequence[int], delimiters: str) -> bytes | None:
    """Returns the card ids from left to right, or None if there are too few or too many.

    It is an error if the words or the `delimiters` group the cards across the boundaries.
    """
    # Beside a whole round, a playing-card character is only an ornament. So try without them first.
    for spelled in text, text.translate(PLAYING_CARDS):
        tokens = re.findall(f"{WORD_PATTERN}|[{re.escape(delimiters)}]", spelled)
        cards = [card for token in tokens for card in cards_in_word(token)]
        if len(cards) == boundaries[-1]:
            _check_grouping(tokens, game, boundaries, delimiters)
            return bytes(IDS[card] for card in cards)
    return None


def check_board_is_last(text: str, game: Game, players: int) -> None:
    """Refuses a round whose groups of cards are the hands and the board, in another order."""
    if not game.board:
        return
    hands = [game.own] * players
    expected = [[*hands, game.board], [*hands, 3, 1, 1], [*hands, 1, 1, 1, 1, 1]]
    found = [group_sizes(text, separator) for separator in _GROUP_SEPARATORS]
    found.append(group_sizes(re.sub("[:;|/-]", ",", text), ","))  # marks of several kinds
    if any(sizes in expected for sizes in found):
        return
    if any(sorted(sizes) in map(sorted, expected) for sizes in found):
        cause = "the board comes last, unless a header says otherwise"
        order = ",".join(["board", *(f"p{player + 1}" for player in range(players))])
        raise FatalInputError(cause, hints=[Hint("if it comes first, use", columns=order)])


def hand_delimiter(text: str, boundaries: Sequence[int], game: Game) -> str:
    """The mark that divides the hands of this round, and stands inside none of them, if any."""
    streets = range(boundaries[-1] - game.board, boundaries[-1])  # of a board that comes last
    for delimiter in _HAND_DELIMITERS:
        cuts = list(accumulate(group_sizes(text, delimiter)))[:-1]
        if cuts and all(cut in boundaries or cut in streets for cut in cuts):
            return delimiter
    return ""


def group_sizes(text: str, separator: str) -> list[int]:
    """How many cards are in each of the parts that have any."""
    return [size for size in map(count_cards, text.split(separator)) if size]


def groups_fit(sizes: Iterable[int], boundaries: Sequence[int]) -> bool:
    """Whether each group of cards lies within one hand, or is made of whole hands."""
    cuts = accumulate(sizes, initial=0)
    return not any(_straddles(start, stop, boundaries) for start, stop in pairwise(cuts))


def _straddles(start: int, stop: int, boundaries: Sequence[int]) -> bool:
    crosses = any(start < boundary < stop for boundary in boundaries)
    return crosses and not (start in boundaries and stop in boundaries)


def _check_grouping(
    tokens: list[str], game: Game, boundaries: Sequence[int], delimiters: str
) -> None:
    cuts: dict[str, set[int]] = {delimiter: set() for delimiter in delimiters}
    labels = set()  # where other words stand
    position = 0  # how many cards have come
    for token in tokens:
        n_cards = len(cards_in_word(token))
        if token in cuts:
            cuts[token].add(position)
        elif n_cards == 0:
            if position not in boundaries:
                raise InputError(f"{quoted(token)} stands inside a hand, after card {position}")
            labels.add(position)
        elif _straddles(position, position + n_cards, boundaries):
            raise InputError(f"{quoted(token)} runs from one hand into the next")
        position += n_cards
    for delimiter, positions in cuts.items():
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
        position in cuts for position in range(1, min(2 * game.own, size)) if position % game.own
    )
    if len(cuts) > players + 2 or after_each_card:
        return
    fields = pairwise(sorted({0, size} | cuts | labels))
    if len(cuts) == 1 or any(_straddles(start, stop, boundaries) for start, stop in fields):
        mark = "a tab" if delimiter == "\t" else quoted(delimiter)
        raise InputError(f"{mark} splits a hand, after card {min(inside_hands)}")
