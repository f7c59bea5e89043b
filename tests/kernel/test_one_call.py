"""The kernel's calls for one hand and one showdown: what they read, and what they leave alone."""

import ctypes
import random
from array import array
from unittest.mock import patch

import numpy as np
import oracle
import pytest
from conftest import needs_kernel, refusal

from evaluator import compare, hands, score, shares, showdown
from evaluator.kernel.hands import add_table

pytestmark = [pytest.mark.kernel, needs_kernel]

IDS = [51, 47, 43, 23, 1]
ACE_HIGH = (0, 14, 13, 12, 7, 2)
INTEGER_TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]


class Id:
    def __init__(self, value, side_effect=lambda: None):
        self.value, self.side_effect = value, side_effect

    def __index__(self):
        self.side_effect()
        return self.value


@pytest.fixture(autouse=True)
def default_table():
    add_table(None)


@pytest.fixture
def only_the_kernel(monkeypatch):
    monkeypatch.delattr(hands, "_score_in_python")
    monkeypatch.delattr(hands, "_shares_in_python")


@pytest.mark.parametrize(
    "cards",
    [
        "As Ks Qs 7s 2d",
        ("As", "Ks", "Qs", 23, 1),
        IDS,
        list(np.array(IDS)),
        [*map(Id, IDS[:-1]), IDS[-1]],
        *(np.array(IDS, dtype) for dtype in INTEGER_TYPES),
        np.array([IDS, IDS]).T[::-1, 0],
        array("h", IDS),
        bytearray(IDS),
        memoryview(bytes(1) + array("q", IDS).tobytes())[1:].cast("q"),  # not aligned
    ],
    ids=lambda cards: type(cards).__name__,
)
def test_usual_forms_need_no_python(only_the_kernel, cards):
    assert score(cards) == ACE_HIGH
    assert showdown(["3c 4d", "Kh Kd", "Kc 3d"], cards) == [1]
    assert shares([cards, IDS]) == (0.5, 0.5)
    assert compare("2c 3c 4c 5c 7d", cards) == -1


@pytest.mark.parametrize(
    "cards",
    [
        np.array(IDS, ">i4"),
        np.array(IDS, object),
        (ctypes.c_int * 5)(*IDS),
        np.array(["As", "Ks", "Qs", "7s", "2d"]),
        memoryview(np.array(IDS[::-1], ">i8")[::-1]),
        memoryview((ctypes.c_long * 5)(*IDS)),
        [Id(card) for card in IDS],  # the id 1 might be a boolean
    ],
    ids=["big-endian", "objects", "ctypes", "names", "big-endian view", "ctypes view", "index"],
)
def test_other_forms_are_left_to_python(cards):
    with patch.object(hands, "_score_in_python", wraps=hands._score_in_python) as in_python:
        assert score(cards) == ACE_HIGH
    in_python.assert_called_once()


def test_other_showdowns_are_left_to_python():
    with patch.object(hands, "_shares_in_python", wraps=hands._shares_in_python) as in_python:
        assert showdown(np.array([[0, 2], [48, 49]]), iter(IDS)) == [1]
        assert in_python.call_count == 1
        assert showdown(["2c 3c"] * 30 + ["Ah Ad"], IDS) == [30]  # more than a deck can deal
        assert in_python.call_count == 2


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_a_bad_id_does_not_wrap_round_to_a_card(dtype):
    limits = np.iinfo(dtype)
    for bad in 52, -1, 256, 2**16, 2**32, limits.min, limits.max:
        if bad != 0 and limits.min <= bad <= limits.max:
            row = np.array([*IDS, bad], dtype)
            assert "a card id" in refusal(score, row)
            assert "a card id" in refusal(score, list(row))


@pytest.mark.parametrize(
    "cards",
    [
        np.ma.array(IDS, mask=[0, 0, 0, 0, 1]),
        np.array(IDS, float),
        np.array(IDS).reshape(5, 1),
        np.array(IDS, "m8[s]"),
        np.array(7),
        np.arange(13),
        np.bytes_(bytes(IDS)),
        memoryview(np.array([IDS])),
        memoryview(np.array(7)),
        memoryview(np.array(IDS, ">f8")),
        [*IDS, False],
        [*IDS, Id(2**70)],
        [*IDS, None],
    ],
    ids=lambda cards: type(cards).__name__,
)
def test_what_only_resembles_ids_is_refused(cards):
    assert "expected" in refusal(score, cards)
    assert "expected" in refusal(showdown, [IDS, cards])


def test_lists_that_are_emptied_while_they_are_read():
    cards = IDS.copy()
    cards[1] = Id(47, cards.clear)
    assert "found 0" in refusal(score, cards)
    players = [None, IDS]
    players[0] = [Id(51, players.clear), *IDS[1:]]
    assert "list of hands" in refusal(showdown, players)


def test_an_interrupt_is_not_lost():
    interrupts = [KeyboardInterrupt]

    def interrupt_once():
        if interrupts:
            raise interrupts.pop()

    with pytest.raises(KeyboardInterrupt):
        score([Id(51, interrupt_once), *IDS[1:]])


@pytest.mark.parametrize("game", oracle.WHOLE_POT)
def test_random_showdowns_against_the_oracle(only_the_kernel, game):
    add_table(game)
    source = random.Random(1)
    own, full_board = oracle.SIZES[game]
    for _ in range(30):
        deck = source.sample(oracle.deck_of(game), 4 * own + full_board)
        players = [deck[own * player :][:own] for player in range(4)]
        board = deck[4 * own :][: source.randint(3, 5)]
        scores = [oracle.best(hand, board, game) for hand in players]
        assert [score(hand, board, game=game) for hand in players] == scores
        winners = [player for player in range(4) if scores[player] == max(scores)]
        assert showdown(players, board, game=game) == winners
