"""`rate` and `equities` read every usual container alike, and never overlook a missing value."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import needs_kernel, refusal

from evaluator import equities, equity, rate, score

pytestmark = needs_kernel

HANDS = ["As Ks", "2c 2d", "7h 8h"]
HAND_IDS = [[51, 47], [0, 1], [22, 26]]
BOARDS = ["Qs Js Ts", "2h 9c 9d", "6h 5h Kd"]
BOARD_IDS = [[43, 39, 35], [2, 28, 29], [18, 14, 45]]
RATINGS = [score(hand, board).rating for hand, board in zip(HANDS, BOARDS, strict=True)]


def masked(values, filler):
    """The hidden value is a valid one, so only the mask shows that it is missing."""
    cells = np.array(values, object)
    is_missing = np.equal(cells, None)
    return np.ma.array(np.where(is_missing, filler, cells).tolist(), mask=is_missing)


def arrow_dictionary(values):
    return pa.chunked_array([pa.array(values).dictionary_encode()])


def columns_of(rows, make_column=list):
    return {f"c{n}": make_column(list(cells)) for n, cells in enumerate(zip(*rows, strict=True))}


TEXT_COLUMNS = {
    "list": list,
    "masked": partial(masked, filler="3c 3d"),
    "pandas": pd.Series,
    "pandas category": partial(pd.Series, dtype="category"),
    "pandas dictionary": lambda texts: pd.Series(
        pd.arrays.ArrowExtensionArray(arrow_dictionary(texts))
    ),
    "polars": pl.Series,
    "polars categorical": lambda texts: pl.Series(texts, dtype=pl.Categorical),
    "arrow": pa.array,
    "arrow dictionary": arrow_dictionary,
    "arrow null in dictionary": lambda texts: pa.array(texts).dictionary_encode("encode"),
}
ID_TABLES = {
    "list": list,
    "masked": partial(masked, filler=4),
    "list of masked": lambda rows: list(masked(rows, filler=4)),
    "pandas": pd.DataFrame,
    "pandas Int64": partial(pd.DataFrame, dtype="Int64"),
    "polars": lambda rows: pl.DataFrame(columns_of(rows)),
    "arrow": lambda rows: pa.table(columns_of(rows)),
    "arrow dictionaries": lambda rows: pa.table(columns_of(rows, arrow_dictionary)),
}
LIST_COLUMNS = {
    "list": list,
    "pandas": pd.Series,
    "pandas from arrow": lambda rows: pa.array(rows).to_pandas(),
    "polars": pl.Series,
    "arrow": pa.array,
    "arrow chunks": lambda rows: pa.chunked_array([pa.array(rows)[:1], pa.array(rows)[1:]]),
    "arrow slice": lambda rows: pa.array([rows[-1], *rows])[1:],
}
FIXED_SIZE_LISTS = {
    "polars array": lambda rows: pl.Series(rows, dtype=pl.Array(pl.UInt8, len(rows[0]))),
    "arrow fixed": lambda rows: pa.array(rows, pa.list_(pa.int8(), len(rows[0]))),
}


def each(containers):
    return pytest.mark.parametrize("make", containers.values(), ids=containers)


def check_read(hands, boards):
    assert rate(hands, boards).tolist() == RATINGS
    expected = [
        equity([hand, "AhAd"], board).players[0].equity
        for hand, board in zip(HANDS, BOARDS, strict=True)
    ]
    assert equities(hands, boards, against="AhAd").tolist() == expected


def check_row_1_is_refused(hands, boards):
    for function in rate, partial(equities, against="AhAd"):
        assert refusal(function, hands, BOARDS).startswith("row 1: expected ")
        assert refusal(function, HANDS, boards).startswith("row 1: expected ")


def without_row_1(rows):
    return [rows[0], None, rows[2]]


def without_a_card_in_row_1(rows):
    return [rows[0], [*rows[1][:-1], None], rows[2]]


@each(TEXT_COLUMNS)
def test_text_columns(make):
    check_read(make(HANDS), make(BOARDS))
    check_row_1_is_refused(make(without_row_1(HANDS)), make(without_row_1(BOARDS)))


@each(ID_TABLES)
def test_tables_of_ids(make):
    check_read(make(HAND_IDS), make(BOARD_IDS))
    check_row_1_is_refused(*(make(without_a_card_in_row_1(ids)) for ids in (HAND_IDS, BOARD_IDS)))


@each(LIST_COLUMNS | FIXED_SIZE_LISTS)
def test_columns_of_lists(make):
    check_read(make(HAND_IDS), make(BOARD_IDS))
    for spoil in without_row_1, without_a_card_in_row_1:
        check_row_1_is_refused(make(spoil(HAND_IDS)), make(spoil(BOARD_IDS)))


@each(LIST_COLUMNS)
def test_lists_of_names_and_of_different_lengths(make):
    check_read(make([hand.split() for hand in HANDS]), make([board.split() for board in BOARDS]))
    boards = [BOARD_IDS[0], [*BOARD_IDS[1], 3], BOARD_IDS[2]]
    assert rate(HANDS, make(boards))[1] == score("2c 2d", "2h 9c 9d 2s").rating
    assert refusal(rate, HANDS, make(without_a_card_in_row_1(boards))).startswith("row 1: ")


TEXT_PAIRS = [[hand, "Ah Ad"] for hand in HANDS]
ID_PAIRS = [[hand, [50, 49]] for hand in HAND_IDS]


@pytest.mark.parametrize(
    ("make", "rows"),
    [
        (partial(masked, filler="3c 3d"), TEXT_PAIRS),
        (pd.DataFrame, TEXT_PAIRS),
        (ID_TABLES["polars"], TEXT_PAIRS),
        (ID_TABLES["arrow dictionaries"], TEXT_PAIRS),
        (pa.array, TEXT_PAIRS),
        (pl.Series, TEXT_PAIRS),
        (list, ID_PAIRS),
        (pa.array, ID_PAIRS),
        (pl.Series, ID_PAIRS),
        (ID_TABLES["arrow"], ID_PAIRS),
        (ID_TABLES["polars"], ID_PAIRS),
    ],
)
def test_a_hand_for_each_player(make, rows):
    assert equities(make(rows), BOARDS).tolist() == equities(TEXT_PAIRS, BOARDS).tolist()
    missing = make(without_a_card_in_row_1(rows))
    assert refusal(equities, missing, BOARDS).startswith("row 1: expected ")


def test_a_missing_row_or_card_among_several_players():
    assert refusal(equities, pa.array(without_row_1(ID_PAIRS))).startswith("row 1: ")
    hidden = masked([ID_PAIRS[0], [[0, None], [50, 49]]], filler=4)
    for rows in hidden, list(hidden), [list(row) for row in hidden]:
        assert refusal(equities, rows).startswith("row 1: ")


@pytest.mark.parametrize(
    "make", [list, partial(masked, filler=4), arrow_dictionary, partial(pd.Series, dtype="Int64")]
)
def test_one_board_or_one_set_of_dead_cards(make):
    assert rate(HANDS[:2], make([43, 39, 35]))[0] == RATINGS[0]
    assert "expected " in refusal(rate, HANDS[:1], make([43, None, 35]))
    assert "expected " in refusal(equities, TEXT_PAIRS, BOARDS, dead=make([8, None]))


def polars_without_row_1(rows, dtype):
    """Unlike a None in a list, `when` and `then` leave the row's cards stored behind its null."""
    frame = pl.DataFrame({"cards": pl.Series(rows, dtype=dtype), "keep": [True, False, True]})
    return frame.select(pl.when("keep").then("cards")).to_series()


@each({"array": partial(pl.Array, pl.UInt8), "list": lambda size: pl.List(pl.UInt8)})
def test_a_polars_null_that_hides_real_cards(make):
    hands = polars_without_row_1(HAND_IDS, make(2))
    check_row_1_is_refused(hands, polars_without_row_1(BOARD_IDS, make(3)))
    dead = polars_without_row_1([[8], [9], [10]], make(1))
    assert refusal(equities, TEXT_PAIRS, BOARDS, dead=dead).startswith("row 1: expected ")

    table = pl.DataFrame({"p1": hands, "p2": pl.Series([[50, 49]] * 3, dtype=make(2))})
    assert refusal(equities, table, BOARDS).startswith("row 1: expected ")


def test_a_polars_null_inside_a_row():
    hands = polars_without_row_1(HAND_IDS, pl.Array(pl.UInt8, 2))
    others = pl.Series([[50, 49]], dtype=hands.dtype)
    one_row_of_four_players = pl.concat([hands, others]).implode().list.to_array(4)
    assert refusal(equities, one_row_of_four_players).startswith("row 0: expected ")


def test_a_polars_struct_has_a_field_for_each_card():
    hands, boards = (ID_TABLES["polars"](ids).to_struct() for ids in (HAND_IDS, BOARD_IDS))
    check_read(hands, boards)
    check_row_1_is_refused(*(polars_without_row_1(ids, None) for ids in (hands, boards)))


def test_a_dask_array_keeps_its_mask():
    dask_array = pytest.importorskip("dask.array", reason="Dask is not installed")

    def make(rows):
        return dask_array.from_array(masked(rows, filler=4), chunks=1, asarray=False)

    check_read(make(HAND_IDS), make(BOARD_IDS))
    check_row_1_is_refused(*(make(without_a_card_in_row_1(ids)) for ids in (HAND_IDS, BOARD_IDS)))


def test_pandas_arguments_must_have_the_same_index():
    frame = pd.DataFrame({"hand": HANDS, "board": BOARDS, "dead": ["3c", "3d", "3h"]})
    by_hand = frame.sort_values("hand")
    for function in rate, partial(equities, against="AhAd"):
        message = refusal(function, by_hand.hand, frame.board)
        assert message.startswith("hands and boards have different pandas indexes")
        in_order = function(frame.hand, frame.board)[by_hand.index].tolist()
        assert function(by_hand.hand, frame.board.loc[by_hand.index]).tolist() == in_order
        assert function(by_hand.hand, by_hand.board.to_numpy()).tolist() == in_order
        assert len(function(frame.hand, pd.Series(BOARDS[:1], index=[9]))) == 3

    dead = by_hand[["dead"]]
    assert "hands and dead" in refusal(equities, frame.hand, BOARDS, against="AhAd", dead=dead)
    assert "boards and dead" in refusal(equities, HANDS, frame.board, against="AhAd", dead=dead)
    assert "indexes" in refusal(rate, pd.DataFrame(HAND_IDS)[::-1], pd.DataFrame(BOARD_IDS))


WITH_A_WON_COLUMN = [[47, 40, 33, 26, 3, True], [47, 40, 33, 26, 3, False]]  # K-Q-T-8-2
TABLES_WITH_TYPED_COLUMNS = {
    "list": list,
    "tuples": lambda rows: tuple(map(tuple, rows)),
    "numpy scalars": lambda rows: [[np.array(cell)[()] for cell in row] for row in rows],
    "objects": partial(np.array, dtype=object),
    "pandas": pd.DataFrame,
    "pandas nullable": lambda rows: pd.DataFrame(rows).convert_dtypes(),
    "pandas arrow": lambda rows: pd.DataFrame(rows).convert_dtypes(dtype_backend="pyarrow"),
    "pandas lists": pd.Series,
    "polars": ID_TABLES["polars"],
    "polars struct": lambda rows: ID_TABLES["polars"](rows).to_struct(),
    "arrow": ID_TABLES["arrow"],
}


@each(TABLES_WITH_TYPED_COLUMNS)
def test_a_boolean_is_not_a_card(make):
    error = refusal(rate, make(WITH_A_WON_COLUMN))
    assert error.startswith("row 0: expected a card id") and "True" in error
    boards = make([row[2:] for row in WITH_A_WON_COLUMN])
    assert "True" in refusal(rate, "As Ah", boards)
    assert "True" in refusal(equities, ["As Ah"] * 2, boards, against="9c 9d")
    assert "True" in refusal(equities, ["As Ah"] * 2, against="9c 9d", dead=boards)


class OldBoolean:
    """A boolean as NumPy 1 and PyTorch have it."""

    def item(self):
        return True

    def __index__(self):
        return 1


@pytest.mark.parametrize("won", [True, np.True_, np.array(True), OldBoolean()])
def test_a_boolean_is_not_a_card_of_one_hand(won):
    hand = [47, 40, 33, 26, 3, won]
    assert "expected a card id" in refusal(score, hand)
    assert "expected a card id" in refusal(equity, [[51, 50], [28, 29]], hand[2:])
    assert "expected a card id" in refusal(rate, "As Ah", hand[2:])


def test_a_row_of_booleans_among_rows_of_ids():
    hands = [np.array([51, 47]), np.array([True, False])]
    assert refusal(rate, hands, BOARDS[0]).startswith("row 1: expected a card id")
    table = pl.DataFrame({"p1": [[51, 47]], "p2": [[True, False]]})
    assert refusal(equities, table).startswith("row 0: expected a card id")
