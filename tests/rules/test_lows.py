"""Low and split games."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb

import numpy as np
import oracle
import pytest
from conftest import all_hands, needs_kernel, refusal

from evaluator import (
    Category,
    Score,
    best_five,
    census,
    compare,
    kernel,
    rate,
    score,
    shares,
    showdown,
    table,
    tally,
)
from evaluator.rules.cards import DECK
from evaluator.rules.evaluate import score_five

SHOWDOWNS = [  # game, board, hands and shares, as PokerKit 0.7.7 has them
    ("deuce-seven", "", "7c5d4h3s2c 7d6h4s3c2d", "1 0"),
    ("deuce-seven", "", "Ac2d3h4s5c 2c2h7h8s9c", "1 0"),
    ("deuce-seven", "", "Ac2d3h4s5c KcQd9h8s7c", "0 1"),
    ("deuce-seven", "", "2c3d4h5s6c AdAhKsKcQd", "0 1"),
    ("deuce-seven", "", "7c5c4c3c2c 9d9h9s2d3h", "0 1"),
    ("ace-five", "", "Ac2c3c4c5c 6d4h3s2dAh", "1 0"),
    ("ace-five", "", "8c4d3h2sAc 7d6h5s4c3d", "0 1"),
    ("ace-five", "", "AcAd2h3s4c 2c2d3h4s5d", "1 0"),
    ("ace-five", "", "AcAd2h3s4c KcQdJhTs9c", "0 1"),
    ("razz", "", "AcAd2h2s3c3d4h 5c5d6h6s7c7d8h", "1 0"),
    ("razz", "", "AcAdAh2s2c2d3h KcKdQhQsJcJdTh", "0 1"),
    ("razz", "", "Ac2d3h4s6cKdKh As2c3d4h6d7s8s", "1/2 1/2"),
    ("razz", "", "2c2d2h2s3c3d3h 4c4d4h5s5c5d5h", "1 0"),
    ("omaha-low", "2c3d4hKsQd", "As5cJhJd Ad6c7h8d", "1 0"),
    ("omaha-low", "Ac2d7hKsQd", "As2c3h9d 4c5dJhJs", "0 1"),
    ("omaha5-low", "2c3d4hKsQd", "JhJdTcAs5c Ad6c7h8d9s", "1 0"),
    ("omaha-hilo", "2c3dKhQs9d", "As4cJhJd KsKd7c8h", "0 1"),
    ("omaha-hilo", "2c3d7hKsQd", "As4cJhJd KcKd9c9h", "1/2 1/2"),
    ("omaha-hilo", "2c3d7hKsQd", "As4cJhJd Ad4dKcKd", "1/4 3/4"),
    ("omaha-hilo", "2c3d7hKsQd", "As4cKhKd 5c6dJcJs", "1 0"),
    ("omaha-hilo", "2c3d4h5s6d", "AsTcJhQd 9c9dKcKs", "0 1"),
    ("omaha-hilo", "2c3d9hKsQd", "As4c5h6d KcKdTcTh", "0 1"),
    ("omaha-hilo", "3c4d5hKsQd", "As2cJhJd Ad2d9c9h 6c7dTcTh", "1/4 1/4 1/2"),
    ("omaha-hilo", "2c3d8hKsQd", "As4cJhJd Ad4d9c9h Ah4hKcKd", "1/6 1/6 2/3"),
    ("omaha5-hilo", "2c3d7hKsQd", "JhJd9sAs4c KcKd9c9hTs", "1/2 1/2"),
    ("stud-hilo", "", "Ac2d3h4s5cKdQh 9c9d9hTsJcKh2s", "1 0"),
    ("stud-hilo", "", "8c7d5h4s2cKdQh 9c9d9hTsJcKh2s", "1/2 1/2"),
    ("stud-hilo", "", "9s7d5h4s2cKdQh 9c9d9hTsJcKh2s", "0 1"),
]


@pytest.mark.parametrize(("game", "board", "hands", "parts"), SHOWDOWNS)
def test_showdowns(engine, write, game, board, hands, parts):
    expected, held = [float(Fraction(part)) for part in parts.split()], hands.split()
    assert list(shares(held, board, game=game)) == expected
    assert showdown(held, board, game=game) == [p for p, share in enumerate(expected) if share]
    if len(held) == 2:
        assert compare(*held, board, game=game) == np.sign(expected[0] - expected[1])
    # 64 lines, as the first is always read in Python.
    path, options = write(f"{hands} {board}\n" * 64), {"game": game, "players": len(held)}
    total, columns = tally(path, engine=engine, **options), table(path, engine=engine, **options)
    assert [pots / 64 for pots in total.shares] == expected
    assert total.wins == tuple(64 * (share == 1) for share in expected)
    assert [columns[f"p{p + 1}_share"][-1] for p in range(len(held))] == pytest.approx(expected)


@pytest.mark.parametrize(("game", "distinct"), [("deuce-seven", 7462), ("ace-five", 6175)])
@pytest.mark.slow
def test_every_five_card_hand(game, distinct):
    ids = np.vstack([*all_hands(52, 5)])
    # The oracle looks only at the ranks, and at whether the suits are all one.
    kinds = 2 * (ids // 4) @ 13 ** np.arange(5) + (ids % 4 == ids[:, :1] % 4).all(axis=1)
    _, examples, kind = np.unique(kinds, return_index=True, return_inverse=True)
    expected = [oracle.five([oracle.DECK[card] for card in hand], game) for hand in ids[examples]]
    places = {found: place for place, found in enumerate(sorted(set(expected)))}
    assert len(places) == distinct
    wanted = np.array([places[found] for found in expected])[kind]
    masks = np.array(DECK)[ids].sum(axis=1).tolist()
    assert [places[score_five(mask, game)] for mask in masks] == wanted.tolist()
    counts = Counter(np.array([-found[0] for found in expected])[kind].tolist())
    for engine in kernel.NATIVE_ENGINES:
        ratings, order = np.unique(rate(ids, game=game, engine=engine), return_inverse=True)
        assert np.array_equal(order, wanted)
        assert [Score.from_rating(n, game=game) for n in ratings.tolist()] == list(places)
        assert +Counter(census(game=game, engine=engine)) == counts


@needs_kernel
@pytest.mark.slow
def test_every_hand_of_razz():
    """Razz has no suits, so the oracle need only score each set of ranks."""
    by_ranks = {}
    for ranks in combinations_with_replacement(range(13), 7):
        if max(Counter(ranks).values()) <= 4:
            by_ranks[ranks] = [4 * rank + at % 4 for at, rank in enumerate(ranks)]
    examples = list(by_ranks.values())
    ratings = rate(examples, game="razz").tolist()
    for cards, rating in zip(examples[::7], ratings[::7], strict=True):
        expected = oracle.best([oracle.DECK[card] for card in cards], [], "razz")
        assert Score.from_rating(rating, game="razz") == expected
    ways = [np.prod([comb(4, n) for n in Counter(ranks).values()]) for ranks in by_ranks]
    expected = np.bincount(np.array(ratings) + 0x8000, ways, 0x10000)
    seen = np.zeros(0x10000, np.int64)
    for hands in all_hands(52, 7):
        first = rate(hands, game="razz")
        for engine in kernel.NATIVE_ENGINES[1:]:
            step = 17 if engine == "scalar" else 1  # it is thirty times slower than the others
            assert np.array_equal(rate(hands[::step], game="razz", engine=engine), first[::step])
        seen += np.bincount(first.view(np.uint16) ^ 0x8000, minlength=0x10000)
    assert np.array_equal(seen, expected) and seen.sum() == 133_784_560


@pytest.mark.parametrize("game", oracle.HALVES)
@pytest.mark.slow
def test_shares_sum_to_one(game):
    source, (own, board) = random.Random(game), oracle.SIZES[game]
    for players in [*range(2, (52 - board) // own + 1)] * 8:
        hands, shared = oracle.seated(oracle.rich_cards(source, game, own * players + board), game)
        found = shares(hands, shared, game=game)
        assert list(found) == list(map(float, oracle.shares(hands, shared, game)))
        assert sum(found) == pytest.approx(1)


def test_low_scores():
    wheel = score("5c4d3h2sAc", game="ace-five")
    assert (wheel, str(wheel)) == ((0, -5, -4, -3, -2, -1), "five-four-three-two-ace low")
    assert wheel.category is Category.HIGH_CARD and type(wheel)(wheel) == wheel
    assert best_five("AcAd2h2s3c3d4h", game="razz") == ("Ad", "Ac", "4h", "3c", "2h")
    assert score("5c4d3h2sAc", game="deuce-seven") == (0, -14, -5, -4, -3, -2)


@needs_kernel
def test_a_split_game_has_no_one_score():
    hand = "Ac2d3h4s5cKdQh"
    for function, argument in (score, hand), (best_five, hand), (rate, [hand]), (census, 7):
        assert "use stud and razz" in refusal(function, argument, game="stud-hilo")
