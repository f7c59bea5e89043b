"""Deals tricky rounds: one for each edge case of a game, over and over.

edge_cases.py lists the edge cases, and card_search.py finds cards for each. This module adds any
further players and shuffles the result.

A seed's rounds never change, so neither may the order in which random numbers are drawn.
"""

from collections.abc import Iterator
from functools import cache

from evaluator.dealer.card_search import CardIds, find_cards, with_suit
from evaluator.dealer.edge_cases import EdgeCase, edge_cases_of
from evaluator.hands import showdown
from evaluator.rules.games import Game
from evaluator.rules.shuffle import Random

_SEARCHING_PASSES = 3  # a search is slow, so later passes reuse the cards that these found
_TRIES_FOR_A_LOSING_HAND = 20


def tricky_rounds(game: Game, players: int, seed: int) -> Iterator[CardIds]:
    """Yield rounds without end. Each pass covers every edge case once, in random order."""
    random = Random(seed)
    cases = [(case, [example]) for case, example in _possible_cases(game)]
    for _ in range(_SEARCHING_PASSES):
        for case, examples in random.shuffled(cases):
            cards = find_cards(case, random, attempts=2)
            if cards:
                examples.append(cards)
            yield shuffled_round(examples[-1], game, players, random)
    while True:
        for _, examples in random.shuffled(cases):
            yield shuffled_round(random.choice(examples), game, players, random)


@cache
def _possible_cases(game: Game) -> list[tuple[EdgeCase, CardIds]]:
    """The edge cases that the deck allows, each with cards to use if a seed's own search fails."""
    # With only five cards to a player, the first guess is nearly always right.
    attempts = 5 if game.own + game.board == 5 else 40
    possible = []
    for case in edge_cases_of(game):
        cards = find_cards(case, Random(0), attempts)
        if cards:
            possible.append((case, cards))
    return possible


def shuffled_round(cards: CardIds, game: Game, players: int, random: Random) -> CardIds:
    """Make a whole round from two hands and a board, and shuffle its suits, seats and cards."""
    new_suits = random.shuffled(range(4))
    cards = [with_suit(card, new_suits[card % 4]) for card in cards]
    hands = [cards[: game.own], cards[game.own : 2 * game.own]]
    board = cards[2 * game.own :]
    while len(hands) < players:
        hands.append(_losing_hand(hands, board, game, random))

    seated = random.shuffled(hands)[:players]  # a lone player gets either of the two hands
    shuffled = []
    for part in [*seated, board]:
        shuffled += random.shuffled(part)
    return shuffled


def _losing_hand(hands: list[CardIds], board: CardIds, game: Game, random: Random) -> CardIds:
    """A further player's hand. If possible, it loses to the two hands that hold the edge case."""
    dealt = set(board).union(*hands)
    deck = [card for card in game.ids if card not in dealt]
    for _ in range(_TRIES_FOR_A_LOSING_HAND):
        hand = random.sample(deck, game.own)
        winners = showdown([hands[0], hands[1], hand], board, game=game.name)
        if 2 not in winners:
            break
    return hand
