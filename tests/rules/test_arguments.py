"""An argument in another program's notation is refused with its cause."""

import numpy as np
import pandas as pd
import pytest
from conftest import needs_kernel, refusal

from evaluator import combos, equities, equity, rate, score, showdown

TREYS = [268442665, 134224677, 67115551, 33560861, 16783383]  # As Ks Qs Js Ts, from treys 0.1.8
BOARD = "2c 7d 9h"
HANDS = {  # each of two cards
    "As 0r": "it is a joker",
    "As0r": "it is a joker",
    "As 🃏": "it is a joker",
    "🂡🃏": "it is a joker",
    "C7 SA": "the suit comes first",
    "C7SA": "the suit comes first",
    "14s 13s": "the rank is a number",
    "Ks14s": "the rank is a number",
    "268442665 134224677": "an integer from treys",
    "[268442665, 134224677]": "an integer from treys",
    "Dealt to Hero [As Ks]": "looks like a hand history",
    "PokerStars Hand #12: Hold'em No Limit\nHero: shows [As Ks]": "looks like a hand history",
    "d dh p1 AsKs": "looks like a hand history",
    "\x1b[31mAh\x1b[0m \x1b[31mKh\x1b[0m": "terminal colour codes",
    "[A\x1b[31m♥\x1b[0m],[K♠]": "terminal colour codes",
}
each_hand = pytest.mark.parametrize(("hand", "cause"), HANDS.items(), ids=ascii)


@each_hand
def test_one_hand(hand, cause):
    assert cause in refusal(score, hand, BOARD)
    assert cause in refusal(score, "Qh Qd", [BOARD, hand])
    assert cause in refusal(showdown, ["Qh Qd", hand], BOARD)


@each_hand
def test_a_range(hand, cause):
    assert cause in refusal(combos, hand)
    assert cause in refusal(combos, hand, game="omaha")
    assert cause in refusal(combos, "QQ", dead=hand)


@needs_kernel
@each_hand
def test_odds_and_many_hands(hand, cause):
    assert cause in refusal(equity, ["Qh Qd", hand])
    assert cause in refusal(equities, ["Qh Qd"], against=hand)
    for message in refusal(rate, ["Qh Qd", hand], BOARD), refusal(equities, [["Qh Qd", hand]] * 2):
        assert message.startswith("row ") and cause in message


@needs_kernel
@each_hand
def test_the_command_line(cli, hand, cause):
    for command in "show", "equity":
        status, out, err = cli(command, "QhQd", hand, "--board", BOARD)
        assert (status, out) == (1, "") and cause in err and "\x1b" not in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("As Ks Qs Js 0r 2c 3c 4c 5c 7d", "it is a joker"),
        ("SA SK SQ SJ ST C2 C3 C4 C5 D7", "the suit comes first"),
        ("14s 13s 12s 11s 10s 2c 3c 4c 5c 7d", "the rank is a number"),
    ],
)
def test_a_whole_round_given_to_show(cli, line, cause):
    assert cause in cli("show", line)[2]


@needs_kernel
def test_the_integers_of_treys_as_ids():
    cause = "a card id from 0 to 51, found 268442665: it is an integer from treys"
    assert cause in refusal(score, TREYS)
    assert cause in refusal(equity, [TREYS[:2], "QhQd"])
    assert f"row 1: expected {cause}" in refusal(rate, [[0, 1, 2, 3, 4], TREYS])
    assert cause in refusal(rate, np.array([TREYS], np.int32))
    assert cause in refusal(rate, ["2c 2d"], TREYS)
    assert cause in refusal(equities, np.array([TREYS[:4]]).reshape(1, 2, 2))
    assert "it is an integer from treys" in refusal(score, np.array(TREYS))
    assert "treys" not in refusal(score, [TREYS[0] + 1, 0, 1, 2, 3])


def test_a_term_of_a_range_or_a_mapping():
    assert "the suit comes first" in refusal(combos, "QQ+, SASK")
    assert "it is a joker" in refusal(combos, {"As0r": 1})
    assert "terminal colour codes" in refusal(combos, {"\x1b[31mAhKh": 1})


def test_what_only_resembles_another_notation_is_read():
    assert len(combos("JK")) == 16
    assert score("As Ks Qs Js Ts # PokerStars Hand #12") == (8, 14)


@needs_kernel
def test_a_memoryview_with_a_byte_order():
    hand = memoryview(np.array([51, 47], ">i2"))
    assert rate([hand], BOARD)[0] == score("AsKs", BOARD).rating
    assert equity([hand, "QQ"], BOARD).players == equity(["AsKs", "QQ"], BOARD).players
    for function in showdown, equity:
        assert "a list of hands" in refusal(function, memoryview(np.array([[0, 1], [2, 3]])))


@needs_kernel
@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan"), pd.NA, np.ma.masked])
def test_a_missing_value_among_card_names(missing):
    cause = "expected a card, found a missing value"
    assert cause in refusal(score, ["As", missing], BOARD)
    assert cause in refusal(equity, [["As", missing], "QQ"])
    assert f"row 1: {cause}" in refusal(rate, [["As", "Ks"], ["As", missing]], BOARD)
    table = pd.DataFrame([["As", "Ks"], ["As", None]])
    assert f"row 1: {cause}" in refusal(rate, table, BOARD)
