"""The Score: a tuple whose plain order is the order of poker, and which can name itself."""

from collections.abc import Iterable
from functools import cache

from evaluator.errors import InputError, whole_number
from evaluator.games import GAMES, USUAL_ORDER, Category, Low, Order, game_named, whole_pot_game
from evaluator.rating import every_score, pack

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
        if not any(values in scores_of(name).values() for name in games):
            raise InputError("no hand has this score: to score cards, call score()")
        return trusted_score(cls._order, values, cls._low)

    def __reduce__(self) -> tuple[object, ...]:
        return trusted_score, (self._order, tuple(self), self._low)

    @classmethod
    def from_rating(cls, n: int, *, game: str | None = None) -> "Score":
        """The score that has this rating. An integer that is no hand raises InputError."""
        found = scores_of(whole_pot_game(game).name).get(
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


def trusted_score(order: Order, values: Iterable[int], low: Low = Low.NO) -> Score:
    """Makes a Score without a check. Pickles name this function."""
    return tuple.__new__(_class_for(order, low), values)


@cache
def _class_for(order: Order, low: Low) -> type[Score]:
    """A tuple has no room for its game's rules, so its class holds them."""
    if order == USUAL_ORDER and not low:
        return Score
    return type("Score", (Score,), {"__slots__": (), "_order": order, "_low": low})


@cache
def scores_of(name: str | None) -> dict[int, Score]:
    """Every score of a game, by its rating."""
    game = game_named(name)
    scores = (trusted_score(game.order, score, game.low) for score in every_score(game))
    return {score.rating: score for score in scores}
