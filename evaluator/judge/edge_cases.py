"""The places where evaluators go wrong.

Most come from the rules alone: put a game's scores in order, and any two neighbours differ first at
some place, while all the later places point the other way. A seed's rounds depend on this list, so
it never changes for a game.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from evaluator.rules.cards import DECK, IDS, parse_cards
from evaluator.rules.evaluate import score_best
from evaluator.rules.explain import first_difference
from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import Score, scores_by_rating

# Hands that fool a rule of thumb, each against one that shows it up, and then any board. They use
# only nine ranks, so that the short deck can have them with 2 to 6 as 6 to T.
_FIVE_CARDS = """
    As2d3c4h5s 2c3d4s5h6c    As2d3c4h5s AcKdQhJs6d    As2d3c4h5s AcAdAhKsQd    As2d3c4h5s Ad2c3h4s5d
    As2d3c4h5s 2c2h3d4s6c    As2d3c4h5s 2h3h4c4d4s    As2s3s4s5s 2d3d4d5d6d    As2s3s4s5s KcKdKhKsAd
    As2s3s4s5s AdKdQdJd6d    As2d3c4h6s 2c2h3d4s5c    As2s3s4s5d KcQcJc6c2c    AsAd2c3h4s 2d3c4h5s6c
    QsKdAc2h3s 2c2d3h4s5c    KsAd2c3h4s 2d2h3c4d5c    JsQdKcAh2s 2c2d3h4s5c    QsKsAs2s3s 4c4d4h4s5c
    AsKsQsJs2d 2c2h3d4c5h    AdKsQs4s2s 2c2h3d4c5h    AsKsQd4s2s 2c2h3d4c5h    2s3s4s5s6d AhKhQhJh2h
    2s3d4c4h6s 5c5d2h3c4d    2s3d3c5h6s 4c4d2h3h5c    2s3d4c5h5s 6c6d2h3h4s    2s2d4c4h6s 5c5d2h2c3d
    2s2d2c3h6s 4c4d4h3c5d    AsAdKcKhQs 2c2d2h3s4c    AsAdAcKhQs 2c2d2h3s3c    AsAdAcKhKs 2c2d2h2s3c
    3s3d2c4h5s 2d2hAcKdQs    4s4d2c2h5s 3c3h2d2sAc    3s3d3c2h2s 2c2dAsAhKd    3s3d3c2h4s KcKdKhAsQc
"""
_STUD = """
    AsAdKsKdQsQd2c AhAcKhKcJs3d4c    AsAdKsKd3s3dQc AhAcKhKc4s4dJc    AsAdAcKsKdKc2h QsQdQcJsJd2c3d
    4s4d4c3s3d3cAh AsAdKsKdQsQdJc    2s3s4s5s6dKsQd AhAdAcAsJc2d3d    AsKsQsJs6s2s3d AhKhQhJh6h3h4h
    As2d3c4h5s6dKc Ad2c3h4s5dKhQd    4s4d4c4hKsKdAc 5s5d5c5h2s2d2c
"""
_BOARDS = """
    AsAd KsKd 2c3d4h5s6c    2s2d 3s4d AcAdKhKsQc    QsQd Js3d AcAdKhKs2c    3s3d 4s4d AcAdKhKsQc
    KsKd Js2d AcAdAhKc3s    4s4d Ks3d QcQdQh4c2s    2s3s 4d4h AsKsQsJs6s    4s2d 3s3d AsKsQs6s2s
    2s3s KdKh 4s5s6dKsQc    6s2d As3d 2c3h4s5dKc    QsQd Ks3d AcAdAhAs2c    2s2d 4s3d AcAdAhAsKc
"""
_OMAHA = """
    AsKdQdJc 2c2d3h4h 2s3s4s6sKs    AsKsQsJs 2c2d3h4h 2s5d6cKhQh    AsKdQh2c 3c3d5h6s 4c4d4h4sJc
    AsAdAhKc 2c3d4h4s 2s3c6dJhQs    6sKdKhQc As2d3d6h 2c3h4s5dJc    QsAd3h2c 4c4d5h6s KcKdKhQdJs
    AsKd2h3c 4c4d5h6s QcQdJhJsAc    KsKdQhQc AsAd2h3c 2c3d4h5s6c    2s3s4s5s KcKdQhJd 6s6dQsAhJc
"""


class Edge(NamedTuple):
    game: str  # that scores it: a split pot has edges in each half
    pairs: list[tuple[Score, Score]]  # any will do, and the cards are to come as near as they can
    firm: bool = False  # their first ranks must be met, as well as their categories
    cards: tuple[list[int], ...] = ()  # if they are given: two hands, and perhaps a board


@cache
def edges_of(game: Game) -> list[Edge]:
    if not game.halves:
        return [
            *_from_rules(game.name, sorted(scores_by_rating(game.name).values())),
            *_named(game),
        ]
    high, low = game.halves
    lows = sorted(
        found for found in scores_by_rating(low).values() if found.category is Category.HIGH_CARD
    )
    worst = next(at for at, found in enumerate(lows) if -found[1] <= game.qualifier)
    qualifier = [
        Edge(low, [(lows[worst], other)], firm=True) for other in (lows[worst - 1], lows[0])
    ]
    in_low = [edge._replace(firm=True) for edge in _from_rules(low, lows[worst:])]
    return edges_of(GAMES[high]) + in_low + qualifier


def _from_rules(game: str, scores: list[Score]) -> Iterator[Edge]:
    by_category, by_place = defaultdict(list), defaultdict(list)
    for found in scores:
        by_category[found.category].append(found)
    for lower, upper in pairwise(by_category.values()):
        # The nearest two may want five aces between them, so the next nearest come too.
        for pair in (upper[0], lower[-1]), (upper[1], lower[-1]), (upper[-1], lower[0]):
            yield Edge(game, [pair])
    for category, members in by_category.items():
        yield Edge(game, [(members[-1], members[0])])
        yield Edge(game, [(found, found) for found in members])
        for lower_score, upper_score in pairwise(members):
            place = first_difference(upper_score, lower_score)
            by_place[category, place].append((upper_score, lower_score))
    for (category, place), pairs in by_place.items():
        if category in (Category.PAIR, Category.STRAIGHT) and place == 1:  # every rank in turn
            yield from (Edge(game, [pair], firm=True) for pair in pairs)
        else:
            least = min(agreeing(*pair) for pair in pairs)
            yield Edge(game, [pair for pair in pairs if agreeing(*pair) == least])


def agreeing(winner: Score, loser: Score) -> int:
    """How many places after the deciding one fail to point the other way."""
    later = first_difference(winner, loser) + 1
    return sum(a >= b for a, b in zip(winner[later:], loser[later:], strict=False))


def _named(game: Game) -> Iterator[Edge]:
    if game.low and game.own + game.board > 5:
        return  # spare cards undo these hands
    own = _OMAHA if game.exactly_two else _BOARDS if game.board else _STUD * (game.own == 7)
    shift = str.maketrans("23456", "23456789T"[game.lowest - 2 :][:5])
    for row in re.split(r"\n|  +", (_FIVE_CARDS + own).translate(shift)):
        if cards := tuple([IDS[card] for card in parse_cards(word)] for word in row.split()):
            goal = _goal_of(cards, game)
            yield Edge(game.name, [goal], len(goal[0]) == 2, cards)  # a wheel stays a wheel


def _goal_of(cards: tuple[list[int], ...], game: Game) -> tuple[Score, Score]:
    first, second, board = ([DECK[card] for card in held] for held in (*cards, [])[:3])
    rules = game if board else game._replace(exactly_two=False)
    return score_best(first, board, rules), score_best(second, board, rules)
