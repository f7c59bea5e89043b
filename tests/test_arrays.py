import random
from functools import partial

import numpy as np
import oracle
import pandas
import polars
import pytest
from conftest import all_hands, needs_kernel, refusal

from evaluator import Category, categories, census, rate, score

pytestmark = needs_kernel
HANDS = np.random.default_rng(1).permuted(np.tile(np.arange(52), (200, 1)), axis=1)[:, :7]

CENSUS = [  # game, cards, distinct scores, and hands by category: from OMPEval and PokerKit
    (None, 5, 7462, [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]),
    (None, 6, 6075, [6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1844]),
    (
        None,
        7,
        4824,
        [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584],
    ),
    ("shortdeck", 5, 1404, [122400, 193536, 36288, 16128, 6120, 480, 1728, 288, 24]),
]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8"])
def test_any_integers_and_strides(native, dtype):
    expected = [score(hand).rating for hand in HANDS.tolist()]
    hands = HANDS.astype(dtype)
    unaligned = np.frombuffer(b"x" + hands.tobytes(), dtype, offset=1).reshape(hands.shape)
    for layout in hands, np.asfortranarray(hands), hands[:, ::-1], unaligned:
        assert rate(layout, engine=native).tolist() == expected
    assert rate(hands[::-3], engine=native).tolist() == expected[::-3]
    assert rate(hands[:, :2], HANDS[:, 2:], engine=native).tolist() == expected
    empty = rate(hands[:0], engine=native)
    assert (empty.shape, empty.dtype) == ((0,), np.int16)


def test_text_in_any_container(native):
    names = np.array(oracle.DECK)[HANDS]
    texts = [" ".join(hand[: 5 + row % 3]) for row, hand in enumerate(names)]
    texts[3], texts[7] = texts[3].replace("s", "♠"), f"[{texts[7]}]".replace("T", "10")
    expected = [score(text).rating for text in texts]
    containers = [
        list,
        tuple,
        np.array,
        partial(np.array, dtype=object),
        pandas.Series,
        polars.Series,
    ]
    for container in containers:
        assert rate(container(texts), engine=native).tolist() == expected
    own = ["".join(hand[:2]) for hand in names]
    boards = [" ".join(hand[2 : 5 + row % 3]) for row, hand in enumerate(names)]
    assert rate(pandas.Series(own)[::-1], boards[::-1], engine=native).tolist() == expected[::-1]
    assert rate(["AsKs", "2c2d"], "QsJsTs").tolist() == [30720, score("2c2dQsJsTs").rating]
    assert rate([]).tolist() == []


@pytest.mark.parametrize("cell", [None, float("nan"), "", "AsKs", "As As Kd Qh 2c", "AsKsQsJs1s"])
@pytest.mark.parametrize("row", [0, 70])
def test_a_bad_cell_names_its_row(cell, row):
    texts = ["AsKsQsJsTs"] * 99
    texts[row] = cell
    for container in list, pandas.Series:
        assert refusal(rate, container(texts)).startswith(f"row {row}: ")


def test_one_board_for_all():
    assert rate([[51, 47], [0, 1]], [43, 39, 35]).tolist() == [30720, score("2c2dQsJsTs").rating]


@pytest.mark.parametrize(
    "hand", ["As Ks", ["AsKs"], ["As", "Ks"], [51, 47], np.array([51, 47]), pandas.Series(["AsKs"])]
)
def test_one_hand_for_all(native, hand):
    boards = np.array([row[:5] for row in HANDS.tolist() if not {51, 47} & set(row)])
    expected = [score("AsKs", board).rating for board in boards]
    assert rate(hand, boards, engine=native).tolist() == expected
    assert rate(hand, boards[:0], engine=native).tolist() == []
    streets = ["QsJsTs", "2c2d7h9s", "2c2d7h9sKd"]
    expected = [score("AsKs", board).rating for board in streets]
    assert rate(hand, pandas.Series(streets), engine=native).tolist() == expected
    assert rate(hand, streets[0], engine=native).tolist() == expected[:1]
    assert refusal(rate, hand, ["QsJsTs", "As2c3c"]) == "row 1: As appears twice"


def test_two_card_names_that_may_be_one_hand_or_two():
    turns = ["2c2d7h9s", "QsJsTs2c"]
    for boards in turns, turns[0]:
        assert "may be one hand, or one each" in refusal(rate, ["As", "Ks"], boards)
    assert rate(["As", "Ks"], turns, game="holdem").tolist() == rate("AsKs", turns).tolist()
    assert rate([["As"], ["Ks"]], turns[0])[1] == score("Ks", turns[0]).rating
    assert "shape (rows, cards)" in refusal(rate, pandas.Series([51, 47]), turns)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_a_repeated_card_is_found_in_any_row_and_columns(native, size):
    for row in range(130):
        first, second = np.argwhere(~np.eye(size, dtype=bool))[row % (size * (size - 1))]
        hands = HANDS[:130, :size].copy()
        hands[row, first] = hands[row, second]
        assert refusal(rate, hands, engine=native).startswith(f"row {row}: ")


@pytest.mark.parametrize(
    ("dtype", "card"),
    [("u1", 52), ("u1", 255), ("i1", -1), ("i2", 256), ("i4", -256), ("i8", 2**32), ("u8", 2**63)],
)
def test_an_id_out_of_range_is_never_wrapped(native, dtype, card):
    hands = np.tile(np.arange(10, 15, dtype=dtype), (40_000, 1))
    hands[39_001, 4] = card
    message = f"row 39001: expected a card id from 0 to 51, found {card}"
    assert refusal(rate, hands, engine=native) == message


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ([HANDS * 1.0], {}, "integer card ids, found float64"),
        ([[[0, 1, 2, 3, 4], [0]]], {}, "row 1: expected 5 to 7 cards"),
        ([None], {}, "expected a sequence of hands"),
        ([[[0, 1]], 5], {}, "expected boards of shape (rows, cards)"),
        ([HANDS[0]], {}, "shape (rows, cards)"),
        ([HANDS[:, :4]], {}, "found 4"),
        ([HANDS[:, :2], HANDS[:7, 2:]], {}, "expected 1 board or 200, found 7"),
        ([[[0, 20, 21, 22, 23]]], {"game": "shortdeck"}, "row 0: 2c is not in"),
        ([HANDS], {"engine": "python"}, "has no python engine"),
    ],
)
def test_bad_arrays(arguments, options, message):
    assert message in refusal(rate, *arguments, **options)


@pytest.mark.parametrize(("game", "cards", "distinct", "counts"), CENSUS)
def test_census(native, game, cards, distinct, counts):
    found = census(cards, game=game, engine=native)
    assert [found[category] for category in sorted(found)] == counts


@pytest.mark.parametrize(("game", "cards", "distinct", "counts"), CENSUS)
@pytest.mark.slow
def test_rating_every_hand_gives_the_distinct_scores(game, cards, distinct, counts):
    lowest, seen = 16 if game else 0, np.zeros(0x10000, np.int64)
    for hands in all_hands(52 - lowest, cards):
        seen += np.bincount(rate(hands + lowest, game=game).view(np.uint16), minlength=0x10000)
    assert (np.count_nonzero(seen), seen.sum()) == (distinct, sum(counts))


@pytest.mark.parametrize("game", oracle.WHOLE_POT)
def test_the_category_of_each_rating(game):
    own, board = oracle.SIZES[game]
    source = random.Random(game)
    rows = [oracle.rich_cards(source, game, own + board) for _ in range(200)]
    hands, boards = [row[:own] for row in rows], [row[own:] for row in rows]
    expected = [score(row[:own], row[own:], game=game).category for row in rows]
    found = categories(rate(hands, boards, game=game), game=game)
    assert (found.tolist(), found.dtype) == (expected, np.int8)


@pytest.mark.parametrize(("game", "cards", "distinct", "counts"), [CENSUS[0], CENSUS[3]])
def test_the_categories_of_every_hand_are_the_published_counts(game, cards, distinct, counts):
    lowest = 16 if game else 0
    ratings = rate(np.vstack(list(all_hands(52 - lowest, cards))) + lowest, game=game)
    assert np.bincount(categories(ratings, game=game)).tolist() == counts


def test_categories_keep_the_shape_of_any_container():
    ratings = rate(HANDS)
    expected = np.array([score(hand).category for hand in HANDS])
    for given in ratings.tolist(), ratings.astype(">i2"), ratings.astype("i8"):
        assert np.array_equal(categories(given), expected)
    for container in pandas.Series, polars.Series, partial(pandas.Series, dtype="Int16"):
        assert np.array_equal(categories(container(ratings)), expected)
    for container in np.asarray, pandas.DataFrame:
        table = container(ratings.reshape(4, 50).T)
        assert np.array_equal(categories(table), expected.reshape(4, 50).T)
    assert categories(30720) == Category.STRAIGHT_FLUSH
    assert categories([]).shape == (0,)


@pytest.mark.parametrize(
    ("ratings", "game", "message"),
    [
        ([30720, -32768], None, "row 1: -32768 is not the rating of any poker hand"),
        ([30720, 30720 + 2**16], None, "row 1: 96256 is not the rating"),
        (np.array([-32721]).astype("u2"), None, "row 0: 32815 is not the rating"),
        ([[30720, 30720], [30720, 7]], None, "row 1: 7 is not the rating"),
        ([-32721], "shortdeck", "row 0: -32721 is not the rating of any shortdeck hand"),
        ([30720, None], None, "row 1: expected a rating, found a missing value"),
        (polars.Series([30720, None]), None, "row 1: expected a rating, found a missing"),
        (pandas.Series([30720, None]), None, "row 1: expected a rating, found a missing"),
        (np.ma.array([30720] * 2, mask=[0, 1]), None, "row 1: expected a rating, found a missing"),
        ([30720.0], None, "expected ratings as integers"),
        (["As Ks Qs Js Ts"], None, "expected ratings as integers"),
        ([score("As Ks Qs Js Ts")], None, "expected ratings as integers"),
        ([30720], "omaha-hilo", "splits the pot"),
    ],
)
def test_what_is_not_a_rating(ratings, game, message):
    assert message in refusal(categories, ratings, game=game)


def test_what_has_no_census():
    assert "no census for omaha" in refusal(census, game="omaha")
    assert "from 5 to 7, found 8" in refusal(census, 8)
