"""Deals a hand of every shape: each combination of ranks, and each set of ranks in a flush.

Hands of one shape have one score, so these hands reach every score, and every entry of a look-up
table that is indexed by ranks. Cards are ids here, and ranks count from 0 for the two.
"""

from collections.abc import Collection, Iterator
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from evaluator.dealer.card_search import CardIds
from evaluator.hands import score
from evaluator.rules.cards import DECK
from evaluator.rules.evaluate import score_best
from evaluator.rules.games import Game
from evaluator.rules.scores import Score
from evaluator.rules.shuffle import Random

_OMAHA_ATTEMPTS = 4


class Shape(NamedTuple):
    suited: tuple[int, ...]  # the ranks of its flush, if it has one
    others: tuple[int, ...]

    @property
    def ranks(self) -> tuple[int, ...]:
        return self.suited + self.others


def hands_of_every_shape(game: Game, random: Random) -> Iterator[tuple[Shape, CardIds]]:
    """Each hand is a player's own cards, and then the board.

    Omaha has too many shapes, so there they are those of the five cards that play. A shape is left
    out if no other cards are found that would leave those five the best.
    """
    size = 5 if game.exactly_two else game.own + game.board
    for shape in _shapes(game, size, random):
        cards = _omaha_hand(shape, game, random) if game.exactly_two else _hand(shape, random)
        if cards:
            yield shape, cards


def score_of(cards: CardIds, game: Game) -> Score:
    return score(cards[: game.own], cards[game.own :], game=game.name)


def try_to_deal(shape: Shape, random: Random, taken: Collection[int] = ()) -> CardIds | None:
    """Give the shape random suits and a random order. None if those suits do not work out."""
    cards = []
    suits = [0, 1, 2, 3]
    if shape.suited:
        flush_suit = suits.pop(random.below(4))
        cards = [4 * rank + flush_suit for rank in shape.suited]
        if any(card in taken for card in cards):
            return None
    for rank in shape.others:
        of_rank = [4 * rank + suit for suit in suits]
        free = [card for card in of_rank if card not in taken and card not in cards]
        if not free:
            return None
        cards.append(random.choice(free))
    dealt_suits = [card % 4 for card in cards]
    if not shape.suited and max(map(dealt_suits.count, suits)) >= 5:
        return None
    return random.shuffled(cards)


def _shapes(game: Game, size: int, random: Random) -> Iterator[Shape]:
    ranks = range(game.lowest - 2, 13)
    for others in combinations_with_replacement(ranks, size):
        if max(map(others.count, others)) <= 4:
            yield Shape((), others)
    for flush_size in range(5, size + 1):
        for suited in combinations(ranks, flush_size):
            yield Shape(suited, tuple(random.choice(ranks) for _ in range(size - flush_size)))


def _hand(shape: Shape, random: Random) -> CardIds:
    while True:
        cards = try_to_deal(shape, random)
        if cards:
            return cards


def _omaha_hand(shape: Shape, game: Game, random: Random) -> CardIds | None:
    """The two own cards that play come first."""
    for _ in range(_OMAHA_ATTEMPTS):
        five = _hand(shape, random)
        own = five[:2]
        board = five[2:]
        target = _score_so_far(own, board, game)
        deck = (card for card in random.shuffled(game.ids) if card not in five)
        for card in deck:
            if len(own) < game.own:
                if _score_so_far([*own, card], board, game) == target:
                    own.append(card)
            elif score(own, [*board, card], game=game.name) == target:
                board.append(card)
                if len(board) == game.board:
                    return own + random.shuffled(board)
    return None


def _score_so_far(own: CardIds, board: CardIds, game: Game) -> Score:
    """Unlike `score`, this takes a hand that does not have all of its own cards yet."""
    return score_best([DECK[card] for card in own], [DECK[card] for card in board], game)
