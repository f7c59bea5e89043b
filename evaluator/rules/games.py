"""The rules of each game, as data."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

from evaluator.errors import Hint, InputError, counted, quoted, whole_number
from evaluator.records import Record
from evaluator.rules.cards import NAMES, Card, Mask, Rank, RankMask, mask_of, rank_bit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Item = TypeVar("Item")


class Category(IntEnum):
    """The nine kinds of hand. They are integers, in the usual order from the weakest.

    >>> score("Tc Td 6c 6h Ks").category
    <Category.TWO_PAIR: 2>
    >>> Category.FLUSH > Category.STRAIGHT
    True
    """

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


class RatingFormat(Record):
    """How the ranks of one category are packed into a rating. scores.py has the rest."""

    made: int  # how many ranks make the category
    kickers: int  # how many ranks only break ties
    shift: int  # how many bits lie below the made ranks


RATING_FORMATS = {
    Category.HIGH_CARD: RatingFormat(made=0, kickers=5, shift=0),
    Category.PAIR: RatingFormat(made=1, kickers=3, shift=9),
    Category.TWO_PAIR: RatingFormat(made=2, kickers=1, shift=4),
    Category.TRIPS: RatingFormat(made=1, kickers=2, shift=8),
    Category.STRAIGHT: RatingFormat(made=1, kickers=0, shift=9),
    Category.FLUSH: RatingFormat(made=0, kickers=5, shift=0),
    Category.FULL_HOUSE: RatingFormat(made=1, kickers=1, shift=4),
    Category.QUADS: RatingFormat(made=1, kickers=1, shift=4),
    Category.STRAIGHT_FLUSH: RatingFormat(made=1, kickers=0, shift=9),
}


class Low(IntEnum):
    """Whether the weakest hand wins, and how hands then rank."""

    NO = 0
    DEUCE_SEVEN = 1  # as high hands do
    ACE_FIVE = 2  # the ace is 1, and straights and flushes do not count


Order = tuple[Category, ...]  # weakest first


def category_name(category: Category) -> str:
    return category.name.lower().replace("_", " ")


def _swapped(order: Order, one: Category, other: Category) -> Order:
    swap = {one: other, other: one}
    return tuple(swap.get(category, category) for category in order)


USUAL_ORDER = tuple(Category)
FLUSH_OVER_FULL_HOUSE = _swapped(USUAL_ORDER, Category.FLUSH, Category.FULL_HOUSE)
TRIPS_OVER_STRAIGHT_TOO = _swapped(FLUSH_OVER_FULL_HOUSE, Category.TRIPS, Category.STRAIGHT)


class Game(Record):
    """The rules of one game."""

    name: str
    own: int  # cards that each player holds
    board: int  # cards that all players share
    exactly_two: bool = False  # a hand is two own cards and three of the board
    lowest: Rank = 2  # the lowest rank in the deck
    ace_low: bool = True  # the ace may also start the lowest straight
    order: Order = USUAL_ORDER
    low: Low = Low.NO
    halves: tuple[str, ...] = ()  # of a split pot: the high game and the low game
    qualifier: Rank = 0  # a low takes its half only if it is unpaired, and no higher than this

    def __hash__(self) -> int:
        return hash(self.name)  # a game is the key of several caches, so this must be quick

    @cached_property
    def ids(self) -> range:
        """The ids of the cards in the deck."""
        return range(4 * (self.lowest - 2), 52)

    @cached_property
    def deck_mask(self) -> Mask:
        ranks = rank_bit(15) - rank_bit(self.lowest)  # every bit from the lowest rank to the ace
        return ranks | ranks << 16 | ranks << 32 | ranks << 48

    @property
    def wheel(self) -> RankMask:
        """The ace and the four lowest ranks, where they make a straight."""
        if not self.ace_low:
            return 0
        return rank_bit(14) | 0b1111 << (self.lowest - 2)

    @cached_property
    def max_players(self) -> int:
        return (len(self.ids) - self.board) // self.own

    @property
    def categories(self) -> Order:
        """The categories that a hand can be in, from the one that loses to the one that wins."""
        possible = self.order
        if self.low is Low.ACE_FIVE:
            ignored = (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)
            possible = tuple(category for category in possible if category not in ignored)
        return possible[::-1] if self.low else possible

    def cards_in_round(self, players: int) -> int:
        return self.own * players + self.board

    def boundaries(self, players: int) -> tuple[int, ...]:
        """After how many of a round's cards a hand, or the board, may start or end."""
        return (*range(0, self.own * players + 1, self.own), self.cards_in_round(players))

    def split_round(self, cards: list[Item], players: int) -> tuple[list[list[Item]], list[Item]]:
        """Splits the cards of a round into each player's hand, and the board."""
        board_start = self.own * players
        hands = [cards[start : start + self.own] for start in range(0, board_start, self.own)]
        return hands, cards[board_start:]

    def check_players(self, players: int, fewest: int = 2) -> int:
        return whole_number(f"a number of {self.name} players", players, fewest, self.max_players)

    def check_cards(self, cards: Sequence[Card]) -> Mask:
        """The cards' mask, if each is in this game's deck and none comes twice."""
        for card in cards:
            if not card & self.deck_mask:
                cause = f"{NAMES[card]} is not in the {self.name} deck"
                hint = Hint("for the full deck, use", game="holdem")
                raise InputError(f"{cause}: expected {self.lowest} to ace", hints=[hint])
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
        Game("deuce-seven", own=5, board=0, ace_low=False, low=Low.DEUCE_SEVEN),
        Game("ace-five", own=5, board=0, low=Low.ACE_FIVE),
        Game("razz", own=7, board=0, low=Low.ACE_FIVE),
        Game("omaha-low", own=4, board=5, exactly_two=True, low=Low.ACE_FIVE),
        Game("omaha5-low", own=5, board=5, exactly_two=True, low=Low.ACE_FIVE),
    )
}
GAMES |= {
    f"{high}-hilo": GAMES[high]._replace(name=f"{high}-hilo", halves=(high, low), qualifier=8)
    for high, low in [("stud", "razz"), ("omaha", "omaha-low"), ("omaha5", "omaha5-low")]
}


def game_named(name: str | None) -> Game:
    """Looks a game up. No name means the usual deck and order, and the best five cards held."""
    if name is None:
        return GAMES["holdem"]
    if not isinstance(name, str) or name not in GAMES:
        raise InputError(f"unknown game {quoted(str(name))}: expected one of {', '.join(GAMES)}")
    return GAMES[name]


def unsplit_game_named(name: str | None) -> Game:
    """Looks a game up for a task that gives each hand one score, and so refuses a split game."""
    game = game_named(name)
    if game.halves:
        high, low = game.halves
        raise InputError(f"{name} splits the pot, so a hand has two scores: use {high} and {low}")
    return game


def size_error(name: str | None, own: int, board: int) -> str | None:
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
