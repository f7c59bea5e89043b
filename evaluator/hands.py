"""Scoring and comparing single hands, with their input checked."""

from collections.abc import Iterable
from itertools import starmap

from evaluator import kernel
from evaluator.errors import InputError
from evaluator.rules.cards import NAMES, Card, Cards, cards_of, parse_cards, rank_of
from evaluator.rules.evaluate import playable_hands, score_best, score_five, score_low_half
from evaluator.rules.games import Category, Game, game_named, size_error, unsplit_game_named
from evaluator.rules.pots import outcomes_of, payouts
from evaluator.rules.scores import Score, scores_by_rating


def parse_hand(
    cards: Cards, board: Cards | None, name: str | None
) -> tuple[list[Card], list[Card], Game]:
    game, own, shared = game_named(name), parse_cards(cards), parse_cards(board)
    if fault := size_error(name, len(own), len(shared)):
        raise InputError(fault)
    game.check_cards(own + shared)
    return own, shared, game


def score(cards: Cards, board: Cards | None = None, *, game: str | None = None) -> Score:
    """The Score of the best five cards that this hand can play."""
    rating = kernel.rate_one(cards, board, game)
    if rating is not None:
        return scores_by_rating(game)[rating]
    unsplit_game_named(game)
    return score_best(*parse_hand(cards, board, game))


def best_five(
    cards: Cards, board: Cards | None = None, *, game: str | None = None
) -> tuple[str, ...]:
    """The five cards that play, in order of significance."""
    unsplit_game_named(game)
    own, shared, rules = parse_hand(cards, board, game)
    five = max(playable_hands(own, shared, rules), key=lambda hand: score_five(hand, rules.name))
    best = score_five(five, rules.name)
    ranks = [14 if rank == -1 else abs(rank) for rank in best[1:]]
    if best.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        ranks = [*range(ranks[0], rules.lowest - 1, -1), 14]  # a wheel's ace comes last
    playing = sorted(cards_of(five), key=lambda card: (ranks.index(rank_of(card)), -card))
    return tuple(NAMES[card] for card in playing)


def shares(
    hands: Iterable[Cards], board: Cards | None = None, *, game: str | None = None
) -> tuple[float, ...]:
    """Each player's share of the pot."""
    if isinstance(hands, str) or not isinstance(hands, Iterable) or not (hands := list(hands)):
        raise InputError('expected a list of hands, such as ["As Ks", "Qh Qd"]')
    rules, shared = game_named(game), [NAMES[card] for card in parse_cards(board)]  # read only once
    if not rules.halves:
        scores = [score(hand, shared, game=game) for hand in hands]
        best = max(scores)
        return tuple((found == best) / scores.count(best) for found in scores)
    held = [parse_hand(hand, shared, game) for hand in hands]
    outcomes = outcomes_of([*starmap(score_best, held)], [*starmap(score_low_half, held)])
    return tuple(payouts(rules, len(hands))[outcome].share for outcome in outcomes)


def showdown(
    hands: Iterable[Cards], board: Cards | None = None, *, game: str | None = None
) -> list[int]:
    """All who get part of the pot, counted from 0."""
    return [player for player, share in enumerate(shares(hands, board, game=game)) if share]


def compare(
    first: Cards, second: Cards, board: Cards | None = None, *, game: str | None = None
) -> int:
    """1 if the first hand gets more of the pot, -1 if the second does, and otherwise 0."""
    one: float | None = kernel.rate_one(first, board, game)
    other: float | None = kernel.rate_one(second, board, game)
    if one is None or other is None:
        one, other = shares([first, second], board, game=game)
    return (one > other) - (one < other)
