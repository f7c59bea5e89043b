"""A hand's score, which is a tuple, and its rating, which is that tuple packed into 16 bits.

Both have the order of poker: greater wins. The rating of a pair looks like this:

    ccc mmmm kkkkkkkkk      the category, the rank that makes it, and the three kickers

A set of ranks is stored as its index among all sets of that size. Users keep ratings in files and
databases, so this format never changes. docs/rating.md has it in full.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from math import comb
from operator import index

from evaluator.errors import InputError, whole_number
from evaluator.rules.cards import Rank, rank_bit, ranks_in
from evaluator.rules.games import (
    GAMES,
    RATING_FORMATS,
    Category,
    Game,
    Low,
    Order,
    game_named,
    unsplit_game_named,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

NO_LOW = -0x8000  # stands for a low that does not qualify, and is below every rating

_NOT_A_SCORE = "no hand has this score: to score cards, call score()"

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(enumerate(_RANK_WORDS.split(), 1))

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
    """The value of a hand, as `score` returns it: the tuple `(category, *ranks)`.

    The ranks run from 2 to 14, most significant first. The greater score wins, and equal scores
    split the pot. In a game that reorders the categories, the first element is the category's index
    in that game's order. In a low game, every element is negated. `str()` names the hand.

    Args:
        values: The elements of a score.

    Raises:
        InputError: No hand has this score.

    >>> two_pair = score("Tc Td 6c 6h Ks")
    >>> two_pair, str(two_pair)
    ((2, 10, 6, 13), 'two pair, tens and sixes, king kicker')
    >>> Score((3, 2, 4, 3)) > two_pair
    True
    """

    # Each way of ranking hands has a subclass, which sets this to the first game that uses it.
    _game = GAMES["five-card"]

    def __new__(cls, values: Iterable[int]) -> Score:
        try:
            values = tuple(map(index, values))  # 2.0 equals 2, but is not a rank
        except TypeError:
            raise InputError(_NOT_A_SCORE) from None
        # Only no-wheel has the score of A-5-4-3-2 as a high card, and `Score` takes that too.
        for game in [cls._game, *_games_with(cls._game.order, cls._game.low)]:
            if values in _rank_by_score(game.name):
                return unchecked_score(game.name, values)
        raise InputError(_NOT_A_SCORE)

    def __reduce__(self) -> tuple[object, ...]:
        return unchecked_score, (self._game.name, tuple(self))

    # All equal hands share one Score, and its `__dict__` is only for the cached properties.
    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name!r}: a Score is immutable")

    @classmethod
    def from_rating(cls, n: int, *, game: str | None = None) -> Score:
        """Turn a stored rating back into its score.

        Args:
            n: The rating.
            game: The game that it came from. The default has the usual deck and order.

        Returns:
            The score whose `rating` is `n`.

        Raises:
            InputError: No hand of the game has this rating, or the game splits the pot.

        >>> print(Score.from_rating(16524))
        full house, tens over aces
        """
        scores = scores_by_rating(unsplit_game_named(game).name)
        rating = whole_number("a rating", n, -0x8000, 0x7FFF)
        if rating not in scores:
            raise InputError(f"{n} is not the rating of any {game or 'poker'} hand")
        return scores[rating]

    @property
    def category(self) -> Category:
        """The kind of hand, such as `Category.FLUSH`."""
        return self._game.order[abs(self[0])]

    @cached_property
    def rating(self) -> int:
        """A signed 16-bit integer with the same order as the scores of its game."""
        return _pack(self, self._game.order, self._game.low)

    @cached_property
    def rank(self) -> int:
        """The place of this score among all the scores of its game, where 1 is the best.

        Unlike a score or a rating, the lower rank wins. With the full deck and the usual order it
        runs from 1 to 7,462, and equals the result of treys and phevaluator.

        >>> score("As Ks Qs Js Ts").rank, score("7c 5d 4h 3s 2c").rank
        (1, 7462)
        """
        return _rank_by_score(self._game.name)[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __str__(self) -> str:
        if self.category is Category.STRAIGHT_FLUSH and abs(self[1]) == 14:
            return "royal flush"
        words = [RANK_NAMES[abs(rank)] for rank in self[1:]]
        if self._game.low and self.category is Category.HIGH_CARD:
            return "-".join(words) + " low"
        many = [plural(word) for word in words]
        return _PHRASES[self.category].format(*words, many=many)


def plural(rank_name: str) -> str:
    return "sixes" if rank_name == "six" else rank_name + "s"


def make_score(category: Category, ranks: Sequence[Rank], game: Game) -> Score:
    """The score of a hand, from its category and its ranks as their bits number them, 2 to 14."""
    if game.low is Low.ACE_FIVE:  # the bottom bit is the ace, which counts as 1
        ranks = [rank - 1 for rank in ranks]
    values = [game.order.index(category), *ranks]
    if game.low:
        values = [-value for value in values]
    return unchecked_score(game.name, values)


def unchecked_score(game: str, values: Iterable[int]) -> Score:
    """Makes a Score of values that are known to be right. Pickles name this function."""
    return tuple.__new__(_class_for(game), values)


def released_score(order: Order, values: Iterable[int], low: Low = Low.NO) -> Score:
    """Loads a Score from a pickle of release 1.0 or 1.1, which did not record its game."""
    score_class = _class_for(_games_with(order, low)[0].name)
    return score_class(values)


def _games_with(order: Order, low: Low) -> list[Game]:
    return [game for game in GAMES.values() if game.order == order and game.low == low]


def _first_game_ranked_like(game: Game) -> Game:
    """Games that differ only in how the cards are dealt have the same scores, and share them."""
    return next(
        other
        for other in _games_with(game.order, game.low)
        if other.lowest == game.lowest and other.ace_low == game.ace_low
    )


@cache
def _class_for(name: str) -> type[Score]:
    game = _first_game_ranked_like(GAMES[name])
    if game.name != name:
        return _class_for(game.name)
    if game == Score._game:
        return Score
    return type("Score", (Score,), {"_game": game})


def _pack(score: Sequence[int], order: Order, low: Low) -> int:
    if not low:
        return _pack_high(score[0], score[1:], order)
    # A low hand's rating is minus that of the same ranks read as a high hand.
    ranks = [-rank for rank in score[1:]]
    if low is Low.ACE_FIVE:  # every rank moves up by one, to make room for the ace
        ranks = [rank + 1 for rank in ranks]
    return -_pack_high(-score[0], ranks, order)


def _pack_high(category_index: int, ranks: Sequence[Rank], order: Order) -> int:
    format = RATING_FORMATS[order[category_index]]
    made = format.made
    # Three bits hold nine categories: quads and straight flushes share the last, and never overlap.
    base = (min(category_index, 7) << 13) - 0x8000
    if not made:
        return base + sum(map(rank_bit, ranks))
    return base + (_set_index(ranks[:made]) << format.shift) + _set_index(ranks[made:])


def _set_index(falling: Sequence[Rank]) -> int:
    """How many sets of as many ranks are lower: C(high, 3) + C(middle, 2) + low, for three."""
    return sum(comb(rank - 2, size) for size, rank in enumerate(reversed(falling), 1))


def score_of_rating(game: Game, rating: int) -> Score:
    """Unpacks a rating that a hand of the game is known to have."""
    category_index, rest = divmod((-rating if game.low else rating) + 0x8000, 1 << 13)
    if category_index == 7 and rest >> RATING_FORMATS[Category.STRAIGHT_FLUSH].shift:
        category_index = 8
    category = game.order[category_index]
    format = RATING_FORMATS[category]
    if not format.made:
        return make_score(category, ranks_in(rest), game)
    made, kickers = divmod(rest, 1 << format.shift)
    ranks = _set_at(made, format.made) + _set_at(kickers, format.kickers)
    return make_score(category, ranks, game)


def _set_at(index: int, size: int) -> list[Rank]:
    """The inverse of `_set_index`."""
    falling = []
    rank = 14
    for left in range(size, 0, -1):
        while comb(rank - 2, left) > index:
            rank -= 1
        index -= comb(rank - 2, left)
        falling.append(rank)
    return falling


@cache
def scores_by_rating(name: str | None) -> dict[int, Score]:
    """Every score of a game, by its rating."""
    game = _first_game_ranked_like(game_named(name))
    if game.name != name:
        return scores_by_rating(game.name)
    scores = (
        make_score(category, ranks, game)
        for category in game.categories
        for ranks in _possible_ranks(category, game)
    )
    return {_pack(score, game.order, game.low): score for score in scores}


@cache
def _rank_by_score(name: str) -> dict[tuple[int, ...], int]:
    best_first = sorted(scores_by_rating(name).values(), reverse=True)
    return {score: rank for rank, score in enumerate(best_first, 1)}


def _possible_ranks(category: Category, game: Game) -> Iterator[tuple[Rank, ...]]:
    """Every tuple of ranks that can follow this category in a score."""
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        lowest_top = game.lowest + 3 if game.ace_low else game.lowest + 4
        yield from ((top,) for top in range(14, lowest_top - 1, -1))
        return
    deck = range(14, game.lowest - 1, -1)
    format = RATING_FORMATS[category]
    for made in combinations(deck, format.made):
        others = [rank for rank in deck if rank not in made]
        for kickers in combinations(others, format.kickers):
            if made or not _is_straight(kickers, game):
                yield made + kickers


def _is_straight(falling: Sequence[Rank], game: Game) -> bool:
    if game.low is Low.ACE_FIVE:
        return False
    return falling[0] - falling[4] == 4 or sum(map(rank_bit, falling)) == game.wheel
