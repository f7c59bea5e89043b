"""The Score: a tuple whose plain order is the order of poker, and which can name itself."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from evaluator.errors import InputError, whole_number
from evaluator.rules.cards import Rank, rank_bit
from evaluator.rules.games import (
    GAMES,
    USUAL_ORDER,
    Category,
    Game,
    Low,
    Order,
    game_named,
    unsplit_game_named,
)

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king ace"
_SINGULAR = dict(enumerate(_RANK_WORDS.split(), 1))

# {0} is the first rank in the singular; {many[0]} is the same rank in the plural.
_PHRASES = {
    Category.HIGH_CARD: "high card, {0}-{1}-{2}-{3}-{4}",
    Category.PAIR: "pair of {many[0]}, {1}-{2}-{3} kickers",
    Category.TWO_PAIR: "two pair, {many[0]} and {many[1]}, {2} kicker",
    Category.TRIPS: "three of a kind, {many[0]}, {1}-{2} kickers",
    Category.STRAIGHT: "straight, {0} high",
    Category.FLUSH: "flush, {0}-{1}-{2}-{3}-{4}",
    Category.FULL_HOUSE: "full house, {many[0]} over {many[1]}",
    Category.QUADS: "four of a kind, {many[0]}, {1} kicker",
    Category.STRAIGHT_FLUSH: "straight flush, {0} high",
}


class Score(tuple[int, ...]):
    """`(category, *ranks)`, with ranks from 2 to 14 in falling significance.

    Greater wins and equal splits the pot. In a game that reorders the categories, the first
    element is the category's place in that game. In a low game, every element is negated.
    """

    __slots__ = ()
    _order, _low = USUAL_ORDER, Low.NO

    def __new__(cls, values: Iterable[int]) -> "Score":
        values = tuple(values)
        games = (
            name for name, game in GAMES.items() if (game.order, game.low) == (cls._order, cls._low)
        )
        if not any(values in scores_by_rating(name).values() for name in games):
            raise InputError("no hand has this score: to score cards, call score()")
        return unchecked_score(cls._order, values, cls._low)

    def __reduce__(self) -> tuple[object, ...]:
        return unchecked_score, (self._order, tuple(self), self._low)

    @classmethod
    def from_rating(cls, n: int, *, game: str | None = None) -> "Score":
        """The score that has this rating. An integer that is no hand raises InputError."""
        found = scores_by_rating(unsplit_game_named(game).name).get(
            whole_number("a rating", n, -0x8000, 0x7FFF)
        )
        if found is None:
            raise InputError(f"{n} is not the rating of any {game or 'poker'} hand")
        return found

    @property
    def category(self) -> Category:
        return self._order[abs(self[0])]

    @property
    def rating(self) -> int:
        """A signed 16-bit integer with the same order as the scores of its game."""
        return pack(self, self._order, self._low)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __str__(self) -> str:
        if self.category is Category.STRAIGHT_FLUSH and abs(self[1]) == 14:
            return "royal flush"
        words = [_SINGULAR[abs(rank)] for rank in self[1:]]
        if self._low and self.category is Category.HIGH_CARD:
            return "-".join(words) + " low"
        many = [word + ("es" if word == "six" else "s") for word in words]
        return _PHRASES[self.category].format(*words, many=many)


def unchecked_score(order: Order, values: Iterable[int], low: Low = Low.NO) -> Score:
    """Makes a Score without a check. Pickles name this function."""
    return tuple.__new__(_class_for(order, low), values)


@cache
def _class_for(order: Order, low: Low) -> type[Score]:
    """A tuple has no room for its game's rules, so its class holds them."""
    if order == USUAL_ORDER and not low:
        return Score
    return type("Score", (Score,), {"__slots__": (), "_order": order, "_low": low})


@cache
def scores_by_rating(name: str | None) -> dict[int, Score]:
    """Every score of a game, by its rating."""
    game = game_named(name)
    scores = (unchecked_score(game.order, score, game.low) for score in every_score(game))
    return {score.rating: score for score in scores}


class RatingFormat(NamedTuple):
    made: int  # ranks that make the category
    kickers: int  # ranks that only break ties
    shift: int  # bits below the made ranks


RATING_FORMATS = {
    Category.HIGH_CARD: RatingFormat(0, 5, 0),
    Category.PAIR: RatingFormat(1, 3, 9),
    Category.TWO_PAIR: RatingFormat(2, 1, 4),
    Category.TRIPS: RatingFormat(1, 2, 8),
    Category.STRAIGHT: RatingFormat(1, 0, 9),
    Category.FLUSH: RatingFormat(0, 5, 0),
    Category.FULL_HOUSE: RatingFormat(1, 1, 4),
    Category.QUADS: RatingFormat(1, 1, 4),
    Category.STRAIGHT_FLUSH: RatingFormat(1, 0, 9),
}


NO_LOW = -0x8000  # below every rating


def pack(score: Sequence[int], order: Order, low: Low = Low.NO) -> int:
    place, *ranks = score
    if low:  # where the ace is 1, every rank moves up to make room for it
        return -pack([-place, *((low is Low.ACE_FIVE) - rank for rank in ranks)], order)
    made, _, shift = RATING_FORMATS[order[place]]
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
    layout = RATING_FORMATS[category]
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
