import hashlib
import io
import os
from collections import Counter

import numpy as np
import oracle
import pytest
from conftest import SAMPLE, refusal, run_main
from faulty import FAULTY, right

from evaluator import deal, tally


def dealt(count, game="five-card", **options):
    cards = np.array(oracle.DECK)[deal(count, game=game, tricky=True, **options)]
    return [oracle.seated(row, game) for row in cards.tolist()]


def verdicts(evaluate, rounds):
    keys = [[evaluate(hand) for hand in hands] for hands, _ in rounds]
    return ["1" if one > other else "2" if other > one else "tie" for one, other in keys]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.slow
def test_200_rounds_expose_every_fault(seed):
    rounds = dealt(200, seed=seed)
    truth = verdicts(right, rounds)
    assert min(truth.count("1"), truth.count("2")) > 60
    assert [fault for fault in FAULTY if verdicts(FAULTY[fault], rounds) == truth] == []


def edge_cases_in(rounds, game):
    """The pairs of categories that meet, and within a category, the positions that decide."""
    found = set()
    for hands, board in rounds:
        a, b = sorted((oracle.best(hand, board, game) for hand in hands), reverse=True)
        place = next((i for i in range(len(a)) if a[i] != b[i]), "tie")
        found.add((abs(a[0]), abs(b[0])) if place == 0 else (abs(a[0]), f"at {place}"))
    return found


@pytest.mark.parametrize("game", oracle.SIZES)
@pytest.mark.slow
def test_every_edge_case_of_every_game(cli, game):
    high = oracle.HALVES.get(game, [game])[0]
    lengths = {0: 5, 1: 4, 2: 3, 3: 3, 4: 1, 5: 5, 6: 2, 7: 2, 8: 1}
    wanted = {(c, f"at {i}") for c, n in lengths.items() for i in [*range(1, n + 1), "tie"]}
    wanted |= {(c, c + 1) if game == "deuce-seven" else (c + 1, c) for c in range(8)}
    if game in oracle.ACE_FIVE:
        wanted = {case for case in wanted if case[0] < 2 and case[1] != 0} | {(0, 1)}
    elif not oracle.SIZES[game][1]:  # no two players hold three of one rank
        wanted -= {(c, f"at {i}") for c in (3, 6, 7) for i in (2, 3, "tie")}
    elif "omaha" in game:  # two flushes differ by two cards, and two quads by their rank
        wanted -= {(5, "at 5"), (5, "at tie"), (7, "at 2"), (7, "at tie"), (8, "at tie")}
    elif "short" in game:
        wanted = {case for case in wanted if case[0] < 3 or isinstance(case[1], int)}
    rounds = dealt(200, game, seed=1)
    assert wanted - edge_cases_in(rounds, high) == set()
    if game in oracle.HALVES:
        shares = {str(max(oracle.shares(*found, game))) for found in rounds}
        lows = {sum(bool(oracle.low_half(h, b, game)) for h in hands) for hands, b in rounds}
        assert (shares, lows) == ({"1", "1/2", "3/4"}, {0, 1, 2})
    text = cli("deal", 30, "--tricky", "--seed=1", "--game", game, "--players=5")[1]
    assert tally(io.StringIO(text), game=game, players=5, strict=True).rounds == 30


@pytest.mark.slow
def test_edge_cases_that_need_a_board():
    rounds = dealt(200, "holdem", seed=3)
    shapes = {
        tuple(sorted(Counter(card[0] for card in hand + board).values()))
        for hands, board in rounds
        for hand in hands
    }
    assert {(1, 2, 2, 2), (1, 3, 3)} <= shapes
    assert any(
        oracle.best(h[0], b, "holdem") == oracle.five(b) == oracle.best(h[1], b, "holdem")
        for h, b in rounds
    )

    def any_five(hands, board):
        one, other = (oracle.best(hand, board, "holdem") for hand in hands)
        return [one > other, other > one]

    omaha = dealt(200, "omaha", seed=3)
    assert sum(any_five(*r) != [s == 1 for s in oracle.shares(*r, "omaha")] for r in omaha) > 5


@pytest.mark.slow
def test_a_seeds_tricky_rounds_never_change(cli):
    games = "five-card", "shortdeck", "stud-hilo"
    text = "".join(cli("deal", 500, "--tricky", "--seed=7", "--game", game)[1] for game in games)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "d32968a67ff616b9"
    fresh_process = run_main("deal", 50, "--tricky", "--seed=7")
    assert fresh_process.stdout.splitlines() == text.splitlines()[:50]


def test_a_plain_deal_does_not_load_the_tricky_modules():
    done = run_main("deal", 1, "--seed=1", env=os.environ | {"PYTHONVERBOSE": "1"})
    assert "evaluator.dealer.deal" in done.stderr
    assert "evaluator.dealer.tricky" not in done.stderr


def test_deal_gives_the_commands_cards(cli):
    words = np.array([card.upper() for card in oracle.DECK])
    assert words[deal(1000, seed=54)].tolist() == [*map(str.split, SAMPLE.read_text().splitlines())]
    ids = deal(9000, game="shortdeck", players=3, seed=2)
    assert (ids.shape, ids.dtype) == ((9000, 11), np.uint8)
    text = cli("deal", 9000, "--game=shortdeck", "--players=3", "--seed=2")[1]
    assert words[ids].ravel().tolist() == text.split()
    assert deal(0).shape == (0, 10) and not np.array_equal(deal(9), deal(9))
    assert "a number of rounds" in refusal(deal, -1)
