"""The rules of each game, as data."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from evaluator.cards import DECK, NAMES, Card, Mask, Rank, RankMask, mask_of, rank_bit, rank_of
from evaluator.errors import InputError, counted, quoted, whole_number


class Category(IntEnum):
    """The kinds of hand, in their usual order."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


Order = tuple[Category, ...]  # weakest first


def in_words(category: Category) -> str:
    return category.name.lower().replace("_", " ")


USUAL_ORDER = tuple(Category)
FLUSH_OVER_FULL_HOUSE = tuple(map(Category, [0, 1, 2, 3, 4, 6, 5, 7, 8]))
TRIPS_OVER_STRAIGHT_TOO = tuple(map(Category, [0, 1, 2, 4, 3, 6, 5, 7, 8]))


class Game(NamedTuple):
    name: str
    own: int  # cards that each player holds
    board: int  # cards that all players share
    exactly_two: bool = False  # a hand is two own cards and three of the board
    lowest: Rank = 2
    ace_low: bool = True  # the ace may also start the lowest straight
    order: Order = USUAL_ORDER

    @property
    def deck(self) -> list[Card]:
        return DECK[4 * (self.lowest - 2) :]

    @property
    def wheel(self) -> RankMask:
        """The ace and the four lowest ranks, where they make a straight."""
        return rank_bit(14) | rank_bit(self.lowest) * 0b1111 if self.ace_low else 0

    @property
    def max_players(self) -> int:
        return (len(self.deck) - self.board) // self.own

    def cards_in_round(self, players: int) -> int:
        return self.own * players + self.board

    def check_players(self, players: int) -> int:
        return whole_number(f"a number of {self.name} players", players, 2, self.max_players)

    def check_cards(self, cards: Sequence[Card]) -> Mask:
        """The cards' mask, if each is in this game's deck and none comes twice."""
        for card in cards:
            if rank_of(card) < self.lowest:
                raise InputError(
                    f"{NAMES[card]} is not in the {self.name} deck: expected {self.lowest} to ace"
                )
        return mask_of(cards)


GAMES = {
    game.name: game
    for game in (
        Game("five-card", own=5, board=0),
        Game("no-wheel", own=5, board=0, ace_low=False),
        Game("holdem", own=2, board=5),
        Game("stud", own=7, board=0),
        Game("omaha", own=4, board=5, exactly_two=True),
        Game("omaha5", own=5, board=5, exactly_two=True),
        Game("omaha6", own=6, board=5, exactly_two=True),
        Game("shortdeck", own=2, board=5, lowest=6, order=FLUSH_OVER_FULL_HOUSE),
        Game("shortdeck-trips", own=2, board=5, lowest=6, order=TRIPS_OVER_STRAIGHT_TOO),
    )
}


def game_named(name: str | None) -> Game:
    """With no name: the usual deck and order, and the best five of whatever is held."""
    if name is None:
        return GAMES["holdem"]
    if not isinstance(name, str) or name not in GAMES:
        raise InputError(f"unknown game {quoted(str(name))}: expected one of {', '.join(GAMES)}")
    return GAMES[name]


def size_fault(name: str | None, own: int, board: int) -> str | None:
    """Why so many own and board cards cannot be scored in the named game, if they cannot."""
    game = game_named(name)
    if board and not game.board:
        return f"{name} has no board, found one of {counted(board, 'card')}"
    if (board or game.exactly_two) and not 3 <= board <= 5:
        return f"expected a board of 3 to 5 cards, found {board or 'none'}"
    if name is None and board and own > 2:
        return f"{own} cards with a board may be Omaha: name the game, or give 2 cards"
    if name is not None and (board or not game.board) and own != game.own:
        return f"expected {game.own} cards in a hand of {name}, found {own}"
    if not game.exactly_two and not 5 <= own + board <= 7:
        return f"expected 5 to 7 cards, board included, found {own + board}"
    return None
