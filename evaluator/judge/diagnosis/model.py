"""A model of a faulty program: a correct evaluation, followed by a few changes to it.

Each five cards start as a correctly evaluated `Hand`. A change is a function from one Hand to
another, so any number of them can be applied in turn. mistakes.py lists the changes.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import Winners
from evaluator.rules.cards import SPELLINGS, rank_of
from evaluator.rules.evaluate import score_five
from evaluator.rules.games import GAMES, Category, Game, Order

Ranks = tuple[int, ...]
Strength = tuple[int, Ranks, tuple[int, ...]]  # the fields of a Hand that are compared


class Hand(NamedTuple):
    """Five cards as a program sees them. The last three fields are compared, in their order."""

    seat: int  # whose hand it is, counted from 0
    cards: tuple[str, ...]  # in the order of the file
    ranks: Ranks  # of all five cards, highest first
    order: Order  # the game's categories, weakest first
    category: Category
    level: int  # the category's position in the order
    tiebreak: Ranks  # the ranks that decide within the category
    last_resort: tuple[int, ...] = ()  # decides between equal hands, which nothing should

    def counted_as(self, category: Category, tiebreak: Sequence[int]) -> "Hand":
        level = self.order.index(category)
        return self._replace(category=category, level=level, tiebreak=tuple(tiebreak))

    def raised_to(self, category: Category, tiebreak: Sequence[int]) -> "Hand":
        """The hand in that category, unless it is already in that one or a better one."""
        if self.level >= self.order.index(category):
            return self
        return self.counted_as(category, tiebreak)


Change = Callable[[Hand], Hand]


def can_model(game: Game) -> bool:
    """The changes describe games in which the highest hand takes the whole pot."""
    return not game.low and not game.halves


def hands_per_round(played: Round) -> int:
    """How many sets of five cards the model evaluates in a round like this one."""
    game = GAMES[played.game]
    if game.exactly_two:
        return len(played.hands) * comb(game.own, 2) * comb(game.board, 3)
    return len(played.hands) * comb(game.own + game.board, 5)


def predicted_winners(played: Round, changes: Sequence[Change]) -> Winners:
    """Who wins the round, according to a program that makes these changes."""
    strengths = _strengths(played, changes)
    best = max(strengths)
    return tuple([seat for seat, strength in enumerate(strengths) if strength == best])


def bears_on(played: Round, change: Change) -> bool:
    """Whether the change affects what decides the round, even if not by enough to turn it."""
    correct = _strengths(played, [])
    changed = _strengths(played, [change])
    best, second = sorted(correct, reverse=True)[:2]
    if best == second:
        return changed != correct
    if best[0] == second[0]:
        return [each[:2] for each in changed] != [each[:2] for each in correct]
    for seat, (before, after) in enumerate(zip(correct, changed, strict=True)):
        if seat in played.winners and after[0] < before[0]:
            return True
        if seat not in played.winners and after[0] > before[0]:
            return True
    return False


def _strengths(played: Round, changes: Sequence[Change]) -> list[Strength]:
    strengths = []
    for seat, own in enumerate(played.hands):
        hands = _playable_hands(seat, own + played.board, played.game)
        strengths.append(max([_strength(hand, changes) for hand in hands]))
    return strengths


def _strength(hand: Hand, changes: Sequence[Change]) -> Strength:
    for change in changes:
        hand = change(hand)
    return hand.level, hand.tiebreak, hand.last_resort


@lru_cache(maxsize=8192)  # a diagnosis asks about the same rounds many times
def _playable_hands(seat: int, cards: tuple[str, ...], game_name: str) -> list[Hand]:
    """`cards` are the player's own, and then the board."""
    game = GAMES[game_name]
    if game.exactly_two:
        splits = product(combinations(cards[: game.own], 2), combinations(cards[game.own :], 3))
        fives = [two + three for two, three in splits]
    else:
        fives = list(combinations(cards, 5))
    return [_correct_hand(seat, five, game) for five in fives]


def _correct_hand(seat: int, names: tuple[str, ...], game: Game) -> Hand:
    cards = [SPELLINGS[name] for name in names]
    score = score_five(sum(cards), game.name)
    ranks = tuple(sorted(map(rank_of, cards), reverse=True))
    return Hand(seat, names, ranks, game.order, score.category, score[0], score[1:])
