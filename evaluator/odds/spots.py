"""A spot: who holds what, as far as that is known, checked and ready for the kernel."""

from array import array
from collections.abc import Iterable, Mapping
from math import comb
from typing import NamedTuple

from evaluator.cards import NAMES, Card, Cards, Mask, cards_in_word, parse, words_of
from evaluator.errors import InputError, counted, quoted
from evaluator.games import Game, game_named
from evaluator.kernel import Outcomes
from evaluator.odds.ranges import parse_range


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
        return [[0] * (len(self.seats) + 1) for _ in self.seats]


class _Player(NamedTuple):
    label: str
    known: list[Card]
    unknown: int = 0
    combos: dict[Mask, float] | None = None


def read_spot(
    hands: Iterable[Cards], board: Cards | None, dead: Cards | None, name: str
) -> tuple[Spot, list[str]]:
    """The spot, and each player's hand as text."""
    game, board_cards, dead_cards = game_named(name), parse(board), parse(dead)
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise InputError('expected a list of hands, such as ["As Ks", "QQ+"]')
    hands = list(hands)
    game.check_players(len(hands))
    if len(board_cards) > game.board:
        expected = f"at most {game.board} board cards" if game.board else "no board"
        raise InputError(f"expected {expected} in {game.name}, found {len(board_cards)}")
    needed, left = len(hands) * game.own + game.board, len(game.deck) - len(dead_cards)
    if needed > left:
        raise InputError(f"too few cards in the deck: this deal needs {needed}, and has {left}")

    players = [_read_player(hand, game) for hand in hands]
    held = [card for player in players for card in player.known]
    deck = sum(game.deck) ^ game.check_cards(held + board_cards + dead_cards)
    seats = tuple(_seat(player, deck) for player in players)
    return Spot(game, sum(board_cards), deck, seats), [player.label for player in players]


def _read_player(hand: Cards, game: Game) -> _Player:
    if not isinstance(hand, str):
        items = list(hand) if isinstance(hand, Iterable) else [hand]
        hand = "".join("?" if i == "?" else "".join(NAMES[c] for c in parse([i])) for i in items)
    label = " ".join(hand.replace("\ufe0f", "").split())
    if label.lower() == "random":
        return _Player(label, [], game.own)

    words = words_of(label.replace("?", " "))
    all_cards = all(map(cards_in_word, words)) and "+" not in label
    # "As,Ks" is one hand, but "AsKs,AhKh" is a range of two.
    listed = ("," in label or ";" in label) and any(len(cards_in_word(word)) > 1 for word in words)
    if game.own == 2 and "?" not in label and (listed or not all_cards):
        return _Player(label, [], 0, parse_range(label))

    if game.own != 2 and not all_cards:
        raise InputError(f"{quoted(label)} is not cards, and {game.name} takes no ranges")
    known, unknown = parse(words), label.count("?")
    if len(known) + unknown != game.own:
        raise InputError(
            f"{quoted(label)} has {counted(len(known) + unknown, 'card')}: expected {game.own} in"
            f" a hand of {game.name}, written together, with a ? for each unknown one"
        )
    return _Player(label, known, unknown)


def _seat(player: _Player, deck: Mask) -> Seat:
    if player.combos is None:
        return Seat.of({sum(player.known): 1.0}, player.unknown, deck)
    combos = {combo: weight for combo, weight in player.combos.items() if combo & deck == combo}
    if not combos:
        raise InputError(
            f"the range {quoted(player.label)} is empty: none of its combos is left in the deck"
        )
    return Seat.of(combos)


def add_outcomes(total: Outcomes, part: Outcomes) -> None:
    for row, weights in zip(total, part, strict=True):
        for winners, weight in enumerate(weights):
            # Whole counts stay exact past 2**53. Rounding may leave a weight just below zero.
            row[winners] += int(weight) if weight.is_integer() else max(weight, 0)
