"""The 16-bit rating: a score packed into a signed integer that keeps its order.

    ppp mmmm kkkkkkkkk      a pair: its category's place, the made rank, the three kickers

Sets of ranks are stored by their index among all sets of that size. Users keep ratings in
files and databases, so this layout never changes.

A low hand's rating is minus that of the same tuple read as a high hand.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from evaluator.cards import Rank, rank_bit
from evaluator.games import Category, Game, Low, Order


class Layout(NamedTuple):
    made: int  # ranks that make the category
    kickers: int  # ranks that only break ties
    shift: int  # bits below the made ranks


LAYOUTS = {
    Category.HIGH_CARD: Layout(0, 5, 0),
    Category.PAIR: Layout(1, 3, 9),
    Category.TWO_PAIR: Layout(2, 1, 4),
    Category.TRIPS: Layout(1, 2, 8),
    Category.STRAIGHT: Layout(1, 0, 9),
    Category.FLUSH: Layout(0, 5, 0),
    Category.FULL_HOUSE: Layout(1, 1, 4),
    Category.QUADS: Layout(1, 1, 4),
    Category.STRAIGHT_FLUSH: Layout(1, 0, 9),
}


NO_LOW = -0x8000  # below every rating


def pack(score: Sequence[int], order: Order, low: Low = Low.NO) -> int:
    place, *ranks = score
    if low:  # where the ace is 1, every rank moves up to make room for it
        return -pack([-place, *((low is Low.ACE_FIVE) - rank for rank in ranks)], order)
    made, _, shift = LAYOUTS[order[place]]
    # Three bits hold nine places: quads and straight flushes share the last, and never overlap.
    base = (min(place, 7) << 13) - 0x8000
    if not made:
        return base + sum(map(rank_bit, ranks))
    return base + (_set_index(ranks[:made]) << shift) + _set_index(ranks[made:])


def _set_index(falling: Sequence[Rank]) -> int:
    """How many sets of as many ranks are lower: C(high, 3) + C(middle, 2) + low, for three."""
    return sum(comb(rank - 2, size) for size, rank in enumerate(reversed(falling), 1))


def every_score(game: Game) -> Iterator[tuple[int, ...]]:
    sign, down = -1 if game.low else 1, game.low is Low.ACE_FIVE
    for category in game.categories:
        place = sign * game.order.index(category)
        for ranks in _possible_ranks(category, game):
            yield place, *(sign * (rank - down) for rank in ranks)


def _possible_ranks(category: Category, game: Game) -> Iterator[tuple[Rank, ...]]:
    deck = range(14, game.lowest - 1, -1)
    layout = LAYOUTS[category]
    if not layout.kickers:
        yield from ((top,) for top in deck if top >= game.lowest + 4 - game.ace_low)
        return
    for made in combinations(deck, layout.made):
        for kickers in combinations([rank for rank in deck if rank not in made], layout.kickers):
            is_run = not made and (
                kickers[0] - kickers[4] == 4 or sum(map(rank_bit, kickers)) == game.wheel
            )
            if not is_run or game.low is Low.ACE_FIVE:
                yield made + kickers
