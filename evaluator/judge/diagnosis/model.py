"""A model of a faulty program: a correct evaluation, followed by a few changes to it.

A change is a function from one `Evaluation` to another, so any number of them can be applied in
turn. mistakes.py lists the changes.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import Winners
from evaluator.rules.cards import SPELLINGS, rank_of
from evaluator.rules.evaluate import score_five
from evaluator.rules.games import GAMES, Category, Game, Order

Ranks = tuple[int, ...]

_MAX_EVALUATIONS = 400_000  # in one pass over the evidence


class Evaluation(NamedTuple):
    """Five cards as a program sees them. The first three fields decide between two players."""

    level: int  # the category's position in the order
    tiebreak: Ranks  # the ranks that decide within the category
    last_resort: tuple[int, ...]  # decides between equal hands, which nothing should
    category: Category
    seat: int  # whose hand it is, counted from 0
    cards: tuple[str, ...]  # in the order of the file
    ranks: Ranks  # of all five cards, highest first
    order: Order  # the game's categories, weakest first

    def counted_as(self, category: Category, tiebreak: Sequence[int]) -> "Evaluation":
        level = self.order.index(category)
        return self._replace(category=category, level=level, tiebreak=tuple(tiebreak))

    def raised_to(self, category: Category, tiebreak: Sequence[int]) -> "Evaluation":
        """The hand in that category, unless it is already in that one or a better one."""
        if self.level >= self.order.index(category):
            return self
        return self.counted_as(category, tiebreak)


Change = Callable[[Evaluation], Evaluation]


def can_model(game: Game) -> bool:
    """The changes describe games in which the highest hand takes the whole pot."""
    return not game.low and not game.halves


def most_rounds_like(played: Round) -> int:
    """How many can be held against the catalogue in reasonable time."""
    fives = _fives(played.hands[0] + played.board, GAMES[played.game])
    return min(_MAX_EVALUATIONS // (len(played.hands) * len(fives)), 100_000)


def best_hands(played: Round, changes: Sequence[Change]) -> list[Evaluation]:
    """Each player's, according to a program that makes these changes."""
    best = []
    for seat, own in enumerate(played.hands):
        hands = _correct_evaluations(seat, own + played.board, played.game)
        for change in changes:
            hands = [change(hand) for hand in hands]
        best.append(max(hands))
    return best


def winners_with(played: Round, changes: Sequence[Change]) -> Winners:
    hands = best_hands(played, changes)
    best = max(hands)
    return tuple([hand.seat for hand in hands if hand[:3] == best[:3]])


def bears_on(played: Round, change: Change) -> bool:
    """Whether the change affects what decides the round, even if not by enough to turn it."""
    correct = best_hands(played, [])
    pairs = list(zip(correct, best_hands(played, [change]), strict=True))
    best, second = sorted(correct, reverse=True)[:2]
    if best.level == second.level:
        fields = 3 if best.tiebreak == second.tiebreak else 2
        return any(before[:fields] != after[:fields] for before, after in pairs)
    return any(
        after.level < before.level if before is best else after.level > before.level
        for before, after in pairs
    )


@lru_cache(maxsize=8192)  # a diagnosis asks about the same rounds many times
def _correct_evaluations(seat: int, cards: tuple[str, ...], game_name: str) -> list[Evaluation]:
    game = GAMES[game_name]
    evaluations = []
    for names in _fives(cards, game):
        five = [SPELLINGS[name] for name in names]
        score = score_five(sum(five), game.name)
        ranks = tuple(sorted(map(rank_of, five), reverse=True))
        evaluations.append(
            Evaluation(score[0], score[1:], (), score.category, seat, names, ranks, game.order)
        )
    return evaluations


def _fives(cards: tuple[str, ...], game: Game) -> list[tuple[str, ...]]:
    """The hands that a player may make. `cards` are the player's own, and then the board."""
    if not game.exactly_two:
        return list(combinations(cards, 5))
    splits = product(combinations(cards[: game.own], 2), combinations(cards[game.own :], 3))
    return [two + three for two, three in splits]
