"""Ranges in games whose hands have more than two cards, and rank patterns in every game."""

import random
from itertools import combinations

import numpy as np
import oracle
import pytest
from conftest import needs_kernel, refusal

from evaluator import combos, equities, equity
from evaluator.odds.patterns import parse_pattern


def cards_of(name):
    return [name[at : at + 2] for at in range(0, len(name), 2)]


@pytest.mark.parametrize(
    ("pattern", "game"),
    [
        ("AAxx", "omaha"),
        ("kq10*", "omaha-hilo"),
        ("AAKK", "omaha"),
        ("AAK2X", "omaha5"),
        ("A23455x", "razz"),
        ("Ax", "holdem"),
        ("A*", "shortdeck"),
    ],
)
@pytest.mark.slow
def test_a_pattern_holds_every_hand_with_at_least_its_ranks(pattern, game):
    ranks = pattern.upper().replace("10", "T").rstrip("X*")
    deck = [card for card in oracle.deck_of(game) if card[0] in "AKQT5432" and card != "Ac"]
    if game == "razz":
        deck = [card for card in deck if card[1] in "sh"]
    dead = [card for card in oracle.deck_of(game) if card not in deck]
    expected = []
    for hand in combinations(reversed(deck), oracle.SIZES[game][0]):
        held = [card[0] for card in hand]
        if all(held.count(rank) >= ranks.count(rank) for rank in ranks):
            expected.append("".join(hand))
    assert list(combos(pattern, game=game, dead=dead)) == expected


# The first two are from xiapl's manual. The third is C(52, 5) - C(48, 5) - 4 * C(48, 4).
@pytest.mark.parametrize(("text", "count"), [("AAxx", 6961), ("AK**", 17316), ("AAxxx", 108336)])
def test_the_size_of_a_pattern(text, count):
    pattern = parse_pattern(text)
    assert pattern.combo_count() == len(set(pattern.combos())) == count


@pytest.mark.parametrize(
    "text",
    [
        "AsKsQdJd,AhKhQcJc:0.5",
        "As Ks Qd Jd, Jc Qc Kh Ah : 50%",
        "AsKsQdJd\n[50]AhKhQcJc[/50]",
        "AKQJ:0;AsKsQdJd;AhKhQcJc:.5",
        {"As Ks Qd Jd": 1, "JcQcKhAh": 0.5, "2222": 0},
    ],
)
def test_ways_to_list_hands(text):
    assert combos(text, game="omaha") == {"AsKsQdJd": 1, "AhKhQcJc": 0.5}


def test_one_hand_is_still_one_hand():
    for text in "As,Ks,Qd,Jd", "AsKs,QdJd", "AsKsQdJd,", "Hero: As Ks Qd Jd":
        assert combos(text, game="omaha") == {"AsKsQdJd": 1}
    assert list(combos("As Ks, Ah Kh")) == ["AsKs", "AhKh"]


def test_wildcards_alone_are_any_hand():
    dead = oracle.DECK[:-6]
    for text in "xxxx", "****", "****,AsAhAdAc", "random,KKAA":
        assert combos(text, game="omaha", dead=dead) == combos("random", game="omaha", dead=dead)


@pytest.mark.parametrize(
    ("text", "game", "message"),
    [
        ("AAx", "omaha", "a pattern of 4 symbols such as AAxx"),
        ("AAxx", "omaha5", "a pattern of 5 symbols such as AAxxx"),
        ("15%", "omaha", "a pattern of 4 symbols"),
        ("AAKKds", "omaha", "a pattern of 4 symbols"),
        ("AxKx", "omaha", "x stands for a suit in other tools"),
        ("AsKsxx", "omaha", "write a ? for each unknown one"),
        ("AAAAA", "omaha5", "only four cards of each rank"),
        ("AsKsQdJd,AhKhQc", "omaha", "it has 3 cards, and a hand of omaha has 4"),
        ("AsKsQdJd AhKhQcJc", "omaha", "or commas between the combos of a range"),
        ("As Ks Qd Jx", "omaha", '"Jx" is not a card'),
        ("AAxx,AsAsKdKh", "omaha", "As appears twice"),
        ("AAxxxx", "omaha6", "at least 1,237,792 combos, and the limit is 500,000"),
        ("Axxxxxx", "stud", "the limit is 500,000"),
        ("random", "omaha5", "at least 2,598,960 combos"),
        ("xxxx," * 5000, "omaha", "the limit is 500,000"),
    ],
    ids=lambda value: value[:20],
)
def test_ranges_that_are_refused(text, game, message):
    assert message in refusal(combos, text, game=game)


def one_matchup_at_a_time(ranges, board, game):
    """The first player's pot share, from an exact count of each pair of known hands."""
    first, second = (combos(text, game=game, dead=board) for text in ranges)
    matchups = [
        (ours, theirs)
        for ours in first
        for theirs in second
        if not set(cards_of(ours)) & set(cards_of(theirs))
    ]
    assert len(matchups) < len(first) * len(second), "the ranges should block each other"
    weights = [first[ours] * second[theirs] for ours, theirs in matchups]
    return np.average(equities(matchups, board, game=game)[:, 0], weights=weights)


@pytest.mark.parametrize(
    ("ranges", "board", "game"),
    [
        (["AsKsQdJd,AhAdTs9s:0.25", "AAxx:0.5,KQJ*"], "Ts7d2h", "omaha"),
        (["AA23,As2s4d5d:0.1", "A234:0.3,KKQQ"], "8s7d3h", "omaha-hilo"),
        (["AsKsQdJd9c,AhAdTs9s8h:0.25", "AAKKx"], "Ts7d2h", "omaha5"),
    ],
)
def test_ranges_on_a_flop_equal_their_matchups(native, ranges, board, game):
    if native == "scalar":
        board += "4c"  # it is many times slower
    result = equity(ranges, board, game=game, engine=native)
    expected = one_matchup_at_a_time(ranges, board, game)
    assert result.exact and result.players[0].equity == pytest.approx(expected, abs=1e-12)


@needs_kernel
@pytest.mark.parametrize(
    "ranges",
    [
        ["AsKsQdJd,AhAdTs9s:0.25", "AAKK:0.5,AAKQ,JJTT:0.1"],
        ["AsKsQdJd,2c2d3c3d:0.001", "AsAhKdKh,AsQsTh9h,7c7d8c8d:0.001"],  # nearly all draws collide
    ],
)
def test_samples_before_the_flop_fall_near_their_matchups(ranges):
    expected = one_matchup_at_a_time(ranges, "", "omaha")
    player = equity(ranges, game="omaha", trials=400_000, seed=1).players[0]
    assert abs(player.equity - expected) < 4 * player.stderr < 0.01


@pytest.mark.parametrize("game", ["omaha", "omaha-hilo"])
@pytest.mark.slow
def test_a_range_too_long_to_count_in_a_lane(native, game):
    dead = oracle.DECK[:3]
    board, hand = "Ts 7d 3h 4c Kd", "AsKsQd5d"
    unknown, listed = (
        equity([hand, any_hand], board, dead=dead, game=game, engine=native)
        for any_hand in ("????", "random,AAAA")
    )
    assert listed.deals == unknown.deals == 91_390
    assert listed.players[0] == unknown.players[0]


def test_long_ranges_that_often_collide_are_sampled_without_bias(native):
    # By symmetry, each of the six players has a sixth of the pot.
    result = equity(["AKQx,JT9x,876x"] * 6, game="omaha", trials=3000, seed=1, engine=native)
    assert all(abs(player.equity - 1 / 6) < 4 * player.stderr for player in result.players)


@needs_kernel
def test_patterns_that_cannot_be_dealt_together():
    assert "cannot be dealt together" in refusal(equity, ["AAAx"] * 2, "2c7d9h", game="omaha")


def test_many_rows_against_a_pattern(native):
    source = random.Random(1)
    deals = [source.sample(oracle.DECK, 9) for _ in range(6)]
    hands = [cards[:4] for cards in deals]
    boards = [cards[4 : 7 + row % 3] for row, cards in enumerate(deals)]
    spot = {"game": "omaha", "engine": native}
    expected = [
        equity([hand, "AAKx:0.5,QQJJ"], board, **spot).players[0].equity
        for hand, board in zip(hands, boards, strict=True)
    ]
    found = equities(hands, boards, against="AAKx:0.5,QQJJ", **spot)
    assert found.tolist() == pytest.approx(expected, abs=1e-12)
    sampled = equities(hands, boards, against="AAKx:0.5,QQJJ", trials=10_000, seed=1, **spot)
    assert sampled.tolist() == pytest.approx(expected, abs=0.02)
