"""The kernel's calls for counting and sampling deals, and the types that they take.

A combo is one particular set of cards that a player may hold, such as AsKs. A deal is a combo for
each player and a complete board. Its weight is the product of its combos' weights.
"""

# mypy: no-warn-return-any

import sys
from array import array
from collections.abc import Iterable, Mapping
from itertools import combinations
from math import comb
from typing import NamedTuple

from evaluator.kernel import NOTHING, native, setup_for
from evaluator.rules.cards import Mask, cards_of
from evaluator.rules.games import Game
from evaluator.rules.pots import payouts

# For each player, the total weight of the deals with each outcome. pots.py numbers the outcomes.
Outcomes = list[list[float]]

_ITEM_BYTES = 8  # of a packed combo, and of a packed weight
_WEIGHT_OF_ONE = array("d", [1.0]).tobytes()


class Range(NamedTuple):
    """What one player may hold: one of the combos, and `unknown` more cards from the `pool`.

    A known hand is a range of one combo. A player with unknown cards has one combo too, of the
    cards that are known. The combos and their weights are packed as C arrays, lightest first.
    """

    packed_combos: bytes
    packed_weights: bytes
    unknown: int = 0
    pool: Mask = 0

    @classmethod
    def of_weights(cls, weights: Mapping[Mask, float], unknown: int = 0, pool: Mask = 0) -> "Range":
        combos = array("Q", sorted(weights, key=weights.__getitem__))
        sorted_weights = array("d", map(weights.__getitem__, combos))
        return cls(combos.tobytes(), sorted_weights.tobytes(), unknown, pool)

    @classmethod
    def of_hand(cls, known: Mask, unknown: int = 0, pool: Mask = 0) -> "Range":
        return cls(known.to_bytes(_ITEM_BYTES, sys.byteorder), _WEIGHT_OF_ONE, unknown, pool)

    @property
    def combos(self) -> "array[int]":
        return array("Q", self.packed_combos)

    @property
    def weights(self) -> "array[float]":
        return array("d", self.packed_weights)

    @property
    def combo_count(self) -> int:
        """The number of combos that are listed, which is 1 for a player with unknown cards."""
        return len(self.packed_combos) // _ITEM_BYTES

    @property
    def expanded_count(self) -> int:
        """The number of combos in `expanded()`, which has one for each way to draw the cards."""
        return self.combo_count * comb(self.pool.bit_count(), self.unknown)

    def weight_by_combo(self) -> dict[Mask, float]:
        return dict(zip(self.combos, self.weights, strict=True))

    def within(self, deck: Mask) -> "Range":
        """The same range, without the combos and the pool's cards that are not in the deck."""
        weights = self.weight_by_combo().items()
        available = {combo: weight for combo, weight in weights if combo & deck == combo}
        return Range.of_weights(available, self.unknown, self.pool & deck)

    def expanded(self) -> "Range":
        """The same range with no unknown cards: each way to draw them becomes a combo."""
        if not self.unknown:
            return self
        known = self.combos[0]
        draws = combinations(cards_of(self.pool), self.unknown)
        combos = array("Q", [known + sum(drawn) for drawn in draws])
        return Range(combos.tobytes(), _WEIGHT_OF_ONE * len(combos))

    def halves(self) -> tuple["Range", "Range"]:
        """Two smaller ranges that together hold the same hands."""
        if self.unknown:
            card = self.pool & -self.pool  # the lowest bit
            other_cards = self.pool ^ card
            with_card = Range.of_hand(self.combos[0] | card, self.unknown - 1, other_cards)
            return with_card, self._replace(pool=other_cards)
        middle = self.combo_count // 2 * _ITEM_BYTES
        return (
            Range(self.packed_combos[:middle], self.packed_weights[:middle]),
            Range(self.packed_combos[middle:], self.packed_weights[middle:]),
        )


class Player(NamedTuple):
    """One player as given: either some known and some unknown cards, or a range."""

    label: str
    known: Mask = 0
    unknown: int = 0
    range: Range | None = None  # with all its combos, even those that other cards block


class Spot(NamedTuple):
    """A situation in a hand of poker: what is known of the board and of each player's cards."""

    game: Game
    board: Mask
    deck: Mask  # the cards that are not dead, and not known to be in a hand or on the board
    ranges: tuple[Range, ...]  # one for each player

    @property
    def draws(self) -> int:
        """The number of board cards still to come."""
        return self.game.board - self.board.bit_count()

    def with_ranges(self, ranges: Iterable[Range]) -> "Spot":
        return self._replace(ranges=tuple(ranges))

    def empty_outcomes(self) -> Outcomes:
        outcome_count = len(payouts(self.game, len(self.ranges)))
        return [[0] * outcome_count for _ in self.ranges]


class ComboTotals(NamedTuple):
    """Sums over the deals of some combos. Only a sample has the last three."""

    pots: float  # the pots that they won, each times its deal's weight
    deals: float  # the weight of their deals
    pots_squared: float = 0
    pots_by_deals: float = 0
    deals_squared: float = 0


def add_outcomes(total: Outcomes, part: Outcomes, order: list[int]) -> None:
    """Adds a result of the kernel's to a total. `order` has each player's index in the total."""
    for player, weights in zip(order, part, strict=True):
        for outcome, weight in enumerate(weights):
            total[player][outcome] += weight


def usual_cards(given: object) -> Mask | None:
    """Reads cards in the forms that the kernel reads for `score`, or else returns None."""
    return native.usual_cards(given) if native else None


def count_if_small(
    engine: str, game: Game, players: list[Player], board: Mask, deck: Mask
) -> Outcomes | None:
    """Counts every deal, unless a range is empty or the spot is large enough to need a plan."""
    return native.count_small(setup_for(engine, game, len(players)), players, board, deck)


def _nearest_lower(isomorphic: bytes) -> bytes:
    """The kernel takes each suit's nearest lower isomorphic suit, in place of its lowest."""
    nearest = [isomorphic.rfind(lowest, 0, suit) for suit, lowest in enumerate(isomorphic)]
    return bytes(suit if lower < 0 else lower for suit, lower in enumerate(nearest))


def number_spots(
    cards: memoryview, groups: bytes, isomorphic: bytes, spots: memoryview, first_rows: memoryview
) -> int:
    """Writes the number of each row's spot, and each spot's first row. Returns how many there are.

    `groups` numbers the columns of `cards`. Rows are the same spot if they differ only in the order
    of the cards within a group, or by isomorphic suits.
    """
    return native.equal_rows(cards, groups, _nearest_lower(isomorphic), spots, first_rows)


class EquityKernel:
    """One engine's equity loops, for one game and number of players.

    A `by_hand` buffer is an array of doubles with the shape (52, 52, 5). For a combo's two cards,
    in either order, it receives the fields of `ComboTotals`.
    """

    def __init__(self, engine: str, game: Game, players: int) -> None:
        self._setup = setup_for(engine, game, players)

    def list_boards(self, spot: Spot, isomorphic: bytes) -> memoryview:
        """Every complete board, with those that differ only by isomorphic suits merged into one."""
        boards, size = native.boards(spot.board, spot.deck, spot.draws, _nearest_lower(isomorphic))
        return memoryview(boards)[:size]

    def count_deals(
        self, spot: Spot, boards: memoryview, sweep: bool, by_hand: memoryview = NOTHING
    ) -> Outcomes:
        """Counts every deal on these boards.

        If `by_hand` is given, it is for the first player, who must have no unknown cards. It is
        left untouched if every hand is known.
        """
        return native.enumerate(self._setup, spot, boards, sweep, by_hand)

    def sample(
        self,
        spot: Spot,
        seed: int,
        trials: range,
        by_importance: bool,
        by_hand: memoryview = NOTHING,
    ) -> tuple[Outcomes, Outcomes]:
        """Returns the sums of the trials' weights, and the sums of their squares.

        The number of the first trial selects the random stream. If `by_hand` is given, it has one
        table for each player.
        """
        stream = trials.start
        return native.sample(self._setup, spot, seed, stream, len(trials), by_importance, by_hand)

    def answer_rows(
        self,
        common: Spot,
        rows: memoryview,
        dead: memoryview,
        shares: memoryview,
        *,
        players: int,
        board_sizes: Iterable[int],
        trials: int,
        seed: int,
        first_row: int,
    ) -> None:
        """Writes the pot shares of the rows whose boards have one of these sizes.

        Each row has the card ids of `players` known hands, and then a board padded to five cards.
        `dead` has a 64-bit mask for each row, or is empty. The players of the `common` spot are
        every row's opponents. With no trials, the shares are exact.
        """
        size_bits = sum(1 << size for size in board_sizes)
        sampling = (trials, seed, first_row)
        all_payouts = payouts(common.game, players + len(common.ranges))
        divisors = array("d", [payout.divisor for payout in all_payouts])
        native.equities(
            self._setup, common, rows, dead, players, size_bits, sampling, divisors, shares
        )
