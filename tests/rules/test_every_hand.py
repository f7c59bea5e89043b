"""All 2,598,960 hands, against the oracle and the published counts."""

import io
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise

import numpy as np
import oracle
import pytest

from evaluator import Score, kernel, rate, tally
from evaluator.rules.cards import DECK
from evaluator.rules.evaluate import score_five

PUBLISHED = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]
TEXT = np.array([f"{card.upper()} " for card in oracle.DECK], "S3")


@pytest.fixture(scope="module")
def scores():
    return [oracle.five(hand) for hand in combinations(oracle.DECK, 5)]


@pytest.fixture(scope="module")
def hands():
    """In the order of `scores`, with each hand's cards shuffled."""
    ids = np.frombuffer(b"".join(map(bytes, combinations(range(52), 5))), np.uint8)
    return np.random.default_rng(1).permuted(ids.reshape(-1, 5), axis=1)


@pytest.fixture(scope="module")
def places(scores):
    place = {score: number for number, score in enumerate(sorted(set(scores)))}
    return np.array([place[score] for score in scores])


def as_text(first, second):
    text = TEXT[np.hstack([first, second])].view(np.uint8)
    text[:, -1] = ord("\n")
    return text.tobytes()


@pytest.mark.slow
def test_the_definition_gives_the_oracles_score(scores):
    assert [score_five(sum(hand), "five-card") for hand in combinations(DECK, 5)] == scores
    assert len(set(scores)) == 7462
    assert Counter(score[0] for score in scores) == dict(enumerate(PUBLISHED))


@pytest.mark.slow
def test_the_kernel_rates_every_hand(native, hands, scores, places):
    ratings = np.array([Score(score).rating for score in sorted(set(scores))])
    assert np.array_equal(rate(hands, engine=native), ratings[places])


@pytest.mark.parametrize("step", [0, -1, 1], ids=["equal", "weaker", "stronger"])
@pytest.mark.kernel
@pytest.mark.slow
def test_every_hand_against_an_equal_or_a_neighbour(hands, places, step):
    """Every round of a file has one verdict, so mistakes cannot cancel out."""
    order = np.argsort(places, kind="stable")
    hands, places = hands[order], places[order]
    starts, sizes = np.searchsorted(places, range(7462)), np.bincount(places)
    random = np.random.default_rng(2)

    def check(chosen, engines):
        chosen = chosen[np.isin(places[chosen] + step, range(7462))]
        wanted = places[chosen] + step
        text = as_text(hands[chosen], hands[starts[wanted] + random.integers(sizes[wanted])])
        wins = {0: (0, 0), -1: (len(chosen), 0), 1: (0, len(chosen))}[step]
        for engine in engines:
            total = tally(io.BytesIO(text), engine=engine)
            assert (total.rounds, total.wins) == (len(chosen), wins), engine

    check(np.arange(len(hands)), kernel.NATIVE_ENGINES)
    # The Python engine scores by the definition, which the first test runs on every hand.
    check(np.union1d(np.arange(0, len(hands), 400), starts), ["python"])


@pytest.mark.parametrize("game", ["five-card", "no-wheel"])
@pytest.mark.parametrize("breakdown", [False, True])
@pytest.mark.slow
def test_each_score_beats_the_one_below_it(engine, game, breakdown):
    """With hands that share no card where there are any, which is the usual way through."""
    total = tally(io.StringIO(_neighbours(game)), game=game, engine=engine, breakdown=breakdown)
    assert total.wins == (7461, 0)
    if breakdown:  # Player 1 holds every score but the lowest, which is a high card
        held = Counter(score[0] for score in sorted(_examples(game))[1:])
        assert total.breakdown[0] == tuple(held[category] for category in range(9))


@cache
def _examples(game):
    examples = defaultdict(list)
    for hand in _hands_of_every_score():
        examples[oracle.five(hand, game)].append(hand)
    return examples


@cache
def _neighbours(game):
    examples = _examples(game)
    lines = []
    for low, high in pairwise(sorted(examples)):
        pairs = [a + b for a in examples[high] for b in examples[low]]
        lines.append(" ".join(max(pairs, key=lambda cards: len(set(cards)))))
    return "\n".join(lines)


def _hands_of_every_score():
    for ranks in combinations_with_replacement(oracle.RANKS, 5):
        for suits in "cdhsc", "hscdh", "sssss", "ddddd":
            hand = [rank + suit for rank, suit in zip(ranks, suits, strict=True)]
            if len(set(hand)) == 5:
                yield hand
