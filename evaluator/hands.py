"""Scoring and comparing single hands, with their input checked."""

from collections.abc import Iterable

from evaluator import kernel
from evaluator.cards import NAMES, Card, Cards, cards_of, parse, rank_of
from evaluator.errors import InputError
from evaluator.games import Category, Game, game_named, size_fault
from evaluator.score import Score, scores_of
from evaluator.scoring import choices, score_best, score_five, winners_among


def _checked(
    cards: Cards, board: Cards | None, name: str | None
) -> tuple[list[Card], list[Card], Game]:
    game, own, shared = game_named(name), parse(cards), parse(board)
    if fault := size_fault(name, len(own), len(shared)):
        raise InputError(fault)
    game.check_cards(own + shared)
    return own, shared, game


def score(cards: Cards, board: Cards | None = None, *, game: str | None = None) -> Score:
    """The Score of the best five cards that this hand can play."""
    rating = kernel.rate_one(cards, board, game)
    return score_best(*_checked(cards, board, game)) if rating is None else scores_of(game)[rating]


def best_five(
    cards: Cards, board: Cards | None = None, *, game: str | None = None
) -> tuple[str, ...]:
    """The five cards that play, in order of significance."""
    own, shared, rules = _checked(cards, board, game)
    five = max(choices(own, shared, rules), key=lambda hand: score_five(hand, rules.name))
    best = score_five(five, rules.name)
    ranks = list(best[1:])
    if best.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        ranks = [*range(best[1], rules.lowest - 1, -1), 14]  # a wheel's ace comes last
    playing = sorted(cards_of(five), key=lambda card: (ranks.index(rank_of(card)), -card))
    return tuple(NAMES[card] for card in playing)


def showdown(
    hands: Iterable[Cards], board: Cards | None = None, *, game: str | None = None
) -> list[int]:
    """The winners, counted from 0. More than one split the pot."""
    if isinstance(hands, str) or not isinstance(hands, Iterable) or not (hands := list(hands)):
        raise InputError('expected a list of hands, such as ["As Ks", "Qh Qd"]')
    shared = [NAMES[card] for card in parse(board)]  # an iterator can be read only once
    return winners_among([score(hand, shared, game=game) for hand in hands])


def compare(
    first: Cards, second: Cards, board: Cards | None = None, *, game: str | None = None
) -> int:
    """1 if the first hand wins, -1 if the second does, and 0 for a split pot."""
    winners = showdown([first, second], board, game=game)
    return (0 in winners) - (1 in winners)
