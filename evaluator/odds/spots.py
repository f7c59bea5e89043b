"""A spot: who holds what, as far as that is known, checked and ready for the kernel."""

import sys
from array import array
from collections.abc import Iterable, Mapping
from itertools import combinations
from math import comb
from typing import NamedTuple

from evaluator.errors import InputError, quoted
from evaluator.kernel.equity import Outcomes
from evaluator.odds.players import Hand, Player, read_player
from evaluator.odds.ranges import by_name
from evaluator.rules.cards import Card, Cards, Mask, cards_of, parse_cards
from evaluator.rules.games import Game, game_named
from evaluator.rules.pots import payouts

_CERTAIN = array("d", [1.0]).tobytes()


class Seat(NamedTuple):
    """A player has one of the holdings, and `unknown` more cards from the `pool`.

    Holdings and weights are packed as the kernel's arrays, in order of weight.
    """

    holdings: bytes
    weights: bytes
    unknown: int = 0
    pool: Mask = 0

    @classmethod
    def of(cls, combos: Mapping[Mask, float], unknown: int = 0, pool: Mask = 0) -> "Seat":
        holdings = sorted(combos, key=combos.__getitem__)
        weights = array("d", map(combos.__getitem__, holdings))
        return cls(array("Q", holdings).tobytes(), weights.tobytes(), unknown, pool)

    @classmethod
    def holding(cls, cards: Mask, unknown: int = 0, pool: Mask = 0) -> "Seat":
        return cls(cards.to_bytes(8, sys.byteorder), _CERTAIN, unknown, pool)

    def spelled_out(self) -> "Seat":
        """The same seat, with every draw of its unknown cards as a holding."""
        if not self.unknown:
            return self
        known, draws = max(self.combos), combinations(cards_of(self.pool), self.unknown)
        hands = array("Q", [known + sum(drawn) for drawn in draws])
        return Seat(hands.tobytes(), _CERTAIN * len(hands))

    @property
    def combos(self) -> dict[Mask, float]:
        return dict(zip(array("Q", self.holdings), array("d", self.weights), strict=True))

    @property
    def listed(self) -> int:
        return len(self.holdings) // 8

    @property
    def choices(self) -> int:
        return self.listed * comb(self.pool.bit_count(), self.unknown)


class Spot(NamedTuple):
    game: Game
    board: Mask
    deck: Mask  # the cards that are not known to be anywhere
    seats: tuple[Seat, ...]

    @property
    def draws(self) -> int:
        """Board cards still to come."""
        return self.game.board - self.board.bit_count()

    def no_outcomes(self) -> Outcomes:
        return [[0] * len(payouts(self.game, len(self.seats))) for _ in self.seats]


def read_spot(
    hands: Iterable[Hand], board: Cards | None, dead: Cards | None, name: str
) -> tuple[Spot, list[Player]]:
    game, board_cards, dead_cards = game_named(name), parse_cards(board), parse_cards(dead)
    if isinstance(hands, str | Mapping) or not isinstance(hands, Iterable):
        raise InputError('expected a list of hands, such as ["As Ks", "QQ+"]')
    hands = list(hands)
    check_sizes(game, len(hands), len(board_cards), len(dead_cards))
    players = [read_player(hand, game) for hand in hands]
    return spot_of(players, board_cards, dead_cards, game), players


def check_sizes(game: Game, players: int, board: int, dead: int) -> None:
    game.check_players(players)
    if board > game.board:
        expected = f"at most {game.board} board cards" if game.board else "no board"
        raise InputError(f"expected {expected} in {game.name}, found {board}")
    if (needed := game.cards_in_round(players)) > (left := len(game.ids) - dead):
        raise InputError(f"too few cards in the deck: this deal needs {needed}, and has {left}")


def spot_of(players: list[Player], board: list[Card], dead: list[Card], game: Game) -> Spot:
    held = [card for player in players for card in player.known]
    deck = game.deck_mask ^ game.check_cards(held + board + dead)
    return Spot(game, sum(board), deck, tuple([_seat(player, deck) for player in players]))


def _seat(player: Player, deck: Mask) -> Seat:
    if player.combos is None:
        return Seat.holding(sum(player.known), player.unknown, deck)
    combos = {combo: weight for combo, weight in player.combos.items() if combo & deck == combo}
    if not combos:
        raise InputError(
            f"the range {quoted(player.label)} is empty: none of its combos is left in the deck"
        )
    return Seat.of(combos)


def combos(
    text: str | Mapping[str, float], *, game: str = "holdem", dead: Cards | None = None
) -> dict[str, float]:
    """A range, spelled out: each combo that can be dealt, with its weight."""
    rules = game_named(game)
    if rules.own != 2:
        raise InputError(f"{rules.name} takes no ranges: expected a game of two-card hands")
    spot = spot_of([read_player(text, rules)], [], parse_cards(dead), rules)
    return by_name(spot.seats[0].spelled_out().combos)


def add_outcomes(total: Outcomes, part: Outcomes) -> None:
    for row, weights in zip(total, part, strict=True):
        for outcome, weight in enumerate(weights):
            # Whole counts stay exact past 2**53. Rounding may leave a weight just below zero.
            row[outcome] += int(weight) if weight.is_integer() else max(weight, 0)
