"""The ladder, as the oracle scores it."""

from collections import defaultdict
from itertools import pairwise

import oracle
import pytest
from conftest import needs_kernel

from evaluator.dealer.ladder import ladder
from evaluator.dealer.shapes import Shape
from evaluator.rules.games import GAMES

pytestmark = needs_kernel


def rivals_in(rounds, game):
    """For each score of Player 1, the scores that it meets."""
    rivals = defaultdict(set)
    for hands, board in rounds:
        assert len({*hands[0], *hands[1], *board}) == GAMES[game].cards_in_round(2)
        first, second = (oracle.best(hand, board, game) for hand in hands)
        rivals[first].add(second)
    return rivals


@pytest.mark.slow
def test_every_score_meets_its_neighbours_in_both_seats():
    dealt = [[oracle.DECK[card] for card in cards] for cards in ladder(GAMES["five-card"], 54)]
    rivals = rivals_in([oracle.seated(cards, "five-card") for cards in dealt], "five-card")
    assert len(rivals) == 7462
    for lower, upper in pairwise(sorted(rivals)):
        assert max(rivals[lower]) > lower and min(rivals[upper]) < upper
        if upper[0] == lower[0] and upper[0] not in (3, 6, 7):  # one deck can deal these
            assert upper in rivals[lower] and lower in rivals[upper]
        assert (upper in rivals[upper]) == (upper[0] not in (3, 6, 7))


def test_the_nearest_scores_that_one_deck_can_deal(monkeypatch):
    fives = [(0, 0, 0, 1, 2), (0, 0, 0, 1, 3), (4, 4, 4, 1, 2), (5, 5, 6, 6, 1)]
    monkeypatch.setattr("evaluator.dealer.ladder._MIN_DEALS_PER_CATEGORY", 1)
    monkeypatch.setattr("evaluator.dealer.shapes._shapes", lambda *_: [Shape((), f) for f in fives])
    dealt = [[oracle.DECK[card] for card in cards] for cards in ladder(GAMES["five-card"], 1)]
    rivals = rivals_in([oracle.seated(cards, "five-card") for cards in dealt], "five-card")
    assert rivals[3, 2, 5, 3] == {(2, 8, 7, 3), (3, 6, 4, 3)}  # and not the other three twos


@pytest.mark.slow
def test_a_game_with_a_board():
    dealt = [[oracle.DECK[card] for card in cards] for cards in ladder(GAMES["shortdeck"], 1)]
    rivals = rivals_in([oracle.seated(cards, "shortdeck") for cards in dealt[::10]], "shortdeck")
    assert len(rivals) > 400 and {score[0] for score in rivals} == set(range(9))


def test_both_halves_of_omaha(monkeypatch):
    monkeypatch.setattr("evaluator.dealer.ladder._MIN_DEALS_PER_CATEGORY", 1)
    monkeypatch.setattr("evaluator.dealer.shapes.combinations_with_replacement", lambda *_: FIVES)
    monkeypatch.setattr("evaluator.dealer.shapes.combinations", lambda *_: [])
    dealt = [[oracle.DECK[card] for card in cards] for cards in ladder(GAMES["omaha-hilo"], 1)]
    rounds = [oracle.seated(cards, "omaha") for cards in dealt]
    assert (6, 13, 12) in rivals_in(rounds, "omaha")
    assert (0, -6, -4, -3, -2, -1) in rivals_in(rounds, "omaha-low")


FIVES = [(10, 10, 11, 11, 11), (0, 1, 2, 4, 12)]  # kings full of queens, and 6-4-3-2-A
