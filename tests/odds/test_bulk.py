import _thread
import random
import threading
import tracemalloc
from itertools import combinations, permutations

import numpy as np
import oracle
import pandas
import polars
import pyarrow
import pytest
from conftest import needs_kernel, refusal

from evaluator import InputError, deal, equities, equity, kernel
from evaluator.odds.rows import SpotRows

pytestmark = needs_kernel


def shares(hands, board, **options):
    return [player.equity for player in equity(hands, board, **options).players]


@pytest.mark.parametrize("game", oracle.SIZES)
def test_known_hands_row_for_row(native, game):
    source, (own, most) = random.Random(game), oracle.SIZES[game]
    for players in 2, 3:
        dealt = [
            oracle.seated(oracle.rich_cards(source, game, own * players + most), game)
            for _ in range(14)
        ]
        sizes = [3, 4, 5] * 4 + ([2, 0] if own == 2 else [4, 5])
        hands = [["".join(hand) for hand in held] for held, _ in dealt]
        boards = ["".join(board[:size]) for (_, board), size in zip(dealt, sizes, strict=True)]
        found = equities(hands, boards, game=game, engine=native, threads=players - 1)
        assert found.tolist() == [
            shares(*spot, game=game) for spot in zip(hands, boards, strict=True)
        ]


@pytest.mark.parametrize(
    ("against", "game", "sizes"),
    [
        ("random", "holdem", [3, 4, 5]),
        ("random", "shortdeck", [2, 3, 5]),
        ("QQ+:0.5,AK,76s", "holdem", [2, 3, 4, 5]),
        (["TT+", {"AsKs": 0.3, "AhQh": 1, "7c6c": 1, "5d4d": 1}], "holdem", [3, 5]),
        (["random", "random"], "holdem", [5]),
        ("random", "omaha-hilo", [5]),
    ],
)
def test_a_hand_against_ranges_row_for_row(native, against, game, sizes):
    own, rivals = oracle.SIZES[game][0], against if isinstance(against, list) else [against]
    cards = deal(6 if own == 2 else 2, game=game, seed=5)
    for size in sizes:
        hands, boards = cards[:, :own], cards[:, -size:]
        found = equities(hands, boards, against=against, game=game, engine=native)
        spots = zip(hands.tolist(), boards.tolist(), strict=True)
        expected = [shares([hand, *rivals], board, game=game)[0] for hand, board in spots]
        assert found.tolist() == pytest.approx(expected, abs=1e-12)


def test_ways_to_give_rows():
    hands = [["AsKs", "QhQd"], ["2c2d", "7h 8h"]]
    expected = [shares(pair, "Qs7s2h", dead="3c") for pair in hands]
    ids = [[[51, 47], [42, 41]], [[0, 1], [22, 26]]]
    for given in hands, np.array(hands), pandas.DataFrame(hands), ids, np.array(ids, ">i8"):
        for boards in (
            "Qs7s2h",
            ["Qs", "7s", "2h"],
            [43, 23, 2],
            [[43, 23, 2]] * 2,
            pandas.Series(["Qs 7s 2h"] * 2),
        ):
            assert equities(given, boards, dead="3c").tolist() == expected
    assert equities(np.empty((0, 3, 2), int)).shape == (0, 3)
    assert equities([], against="random").shape == (0,)


@pytest.mark.parametrize("options", [{}, {"trials": 500}, {"trials": 500, "slow": True}])
def test_a_row_that_blocks_a_whole_range(native, options, monkeypatch):
    options = dict(options)
    if options.pop("slow", False):  # each row then goes through Python
        monkeypatch.setattr("evaluator.odds.rows.JOB_COST", 1)
    for against in "AsAh,AsAd", "AsQd", "As?", ["AA", "AA"]:
        found = equities(["AsKs", "3c3d"], "2c7d9hJs", against=against, engine=native, **options)
        assert np.isnan(found).tolist() == [True, False]
    assert np.isnan(equities(["AsAh"], against=["AA", "AA"], engine=native, **options)).all()


@pytest.mark.parametrize(
    "against", ["random", ["QQ+,AK", "JJ+:0.5,AK"], ["AsAh,2d2h:0.0001", "AsAd,3d3h:0.0001"]]
)
@pytest.mark.slow
@pytest.mark.kernel
def test_samples_are_independent_with_the_spread_of_theory(against):
    rows, trials, board = 2000, 256, "Tc9c4s"
    rivals = against if isinstance(against, list) else [against]
    truth = equity(["8c7c", *rivals], board, exact=True).players[0].equity
    stderr = equity(["8c7c", *rivals], board, trials=100 * trials, seed=1).players[0].stderr * 10
    spot = {"against": against, "trials": trials, "seed": 9}
    found = equities(["8c7c"] * rows, board, threads=3, **spot)
    errors = (found - truth) / stderr
    assert abs(errors.mean()) < 4 / rows**0.5 and 0.92 < errors.std() < 1.08
    assert max(abs(np.corrcoef(errors[:-lag], errors[lag:])[0, 1]) for lag in (1, 2, 64, 256)) < 0.1
    for engine in kernel.NATIVE_ENGINES:
        again = equities(["8c7c"] * 500, board, engine=engine, threads=1, **spot)
        assert np.array_equal(again, found[:500])


@pytest.mark.parametrize("rows", [1, 2, 3])
def test_a_flat_list_of_dead_cards_is_common_to_all_rows(rows):
    expected = [shares(["AsKs", "QhQd"], "Qs7s2d", dead="2s3s")] * rows
    for dead in ["2s", "3s"], (3, 7), np.array([3, 7]), np.array(["2s", "3s"]), {3, 7}, [[3, 7]]:
        assert equities([["AsKs", "QhQd"]] * rows, "Qs7s2d", dead=dead).tolist() == expected


@pytest.mark.parametrize("make", [pandas.Series, polars.Series, pyarrow.array])
@pytest.mark.parametrize("cards", [[51, 4], ["As", "3c"]])
def test_a_column_of_dead_cards_is_never_pooled(make, cards):
    hands = ["KdKh", "QcJc"]
    for rows in 2, 3:  # with three, the column may have lost a row to `dropna`
        assert 'frame[["dead"]]' in refusal(equities, [hands] * rows, "Tc9c2h", dead=make(cards))
    pooled = equities([hands], "Tc9c2h", dead=make(cards))
    assert pooled.tolist() == [shares(hands, "Tc9c2h", dead=cards)]

    each_row = equities([hands] * 2, "Tc9c2h", dead=pandas.DataFrame({"dead": cards}))
    assert each_row.tolist() == [shares(hands, "Tc9c2h", dead=[card]) for card in cards]


def test_a_column_of_single_cards_is_not_taken_for_one_board():
    for cards in [0, 4, 8], ["2c", "3c", "4c"]:
        assert "or one each" in refusal(equities, [["AsKs", "QhQd"]] * 3, pandas.Series(cards))


def test_one_row_of_hands_serves_many_boards(native):
    boards = ["Qs7s2d", "2c3d9hJs", "", "2c3d9hJsAd"]
    expected = [shares(["AsKs", "QhQd"], board) for board in boards]
    for hands in [["AsKs", "QhQd"]], [[[51, 47], [42, 41]]]:
        assert equities(hands, boards, engine=native).tolist() == expected
    for hand in "AsKs", ["AsKs"], ["As", "Ks"], [51, 47], np.array([[51, 47]]):
        for count in range(len(boards) + 1):
            found = equities(hand, boards[:count], against="QhQd", engine=native)
            assert found.tolist() == [first for first, _ in expected[:count]]

    dead = [["3s"], [], ["Qc"], []]
    expected = [shares(["AsKs", "QQ+"], b, dead=d)[0] for b, d in zip(boards, dead, strict=True)]
    assert equities("AsKs", boards, against="QQ+", dead=dead) == pytest.approx(expected)
    assert "row 1: As appears twice" in refusal(equities, "AsKs", ["", "As2c3c"], against="QQ")
    assert "has unknown cards" in refusal(equities, "As?", boards, against="QQ")


def test_ways_to_give_each_row_its_dead_cards():
    hands = [["KdKh", "QcJc"]] * 2
    expected = [shares(hands[0], "Tc9c2h", dead=dead) for dead in ("2s3s", "AsAh")]
    assert expected[1][0] == pytest.approx(0.487, abs=0.0005)
    for dead in (
        [["2s", "3s"], ["As", "Ah"]],
        [["2s 3s"], [51, 50]],
        np.array([[3, 7], [51, 50]], np.int8),
        pandas.DataFrame({"dead": ["2s3s", "AsAh"]}),
        pandas.Series([[3, 7], [51, 50]]),
    ):
        assert equities(hands, "Tc9c2h", dead=dead).tolist() == expected


@pytest.mark.parametrize("against", [None, "random", "TT+:0.5,AK,76s"])
@pytest.mark.parametrize("trials", [None, 20_000])
def test_dead_cards_row_for_row(native, against, trials):
    source = random.Random(2)
    deals = [source.sample(oracle.DECK, 40) for _ in range(6)]
    hands = [[cards[:2], cards[2:4]] for cards in deals]
    boards = [cards[4 : 4 + size] for cards, size in zip(deals, [0, 2, 3, 3, 4, 5], strict=True)]
    dead = [cards[9 : 9 + size] for cards, size in zip(deals, [25, 14, 0, 2, 5, 9], strict=True)]
    expected = [
        shares([pair[0], against or pair[1]], board, dead=cards)[0]
        for pair, board, cards in zip(hands, boards, dead, strict=True)
    ]
    given = [pair[0] for pair in hands] if against else hands
    found = equities(
        given, boards, against=against, dead=dead, trials=trials, seed=1, engine=native
    )
    first_players = found if against else found[:, 0]
    assert first_players.tolist() == pytest.approx(expected, abs=0.015 if trials else 1e-12)


def test_dead_cards_stay_with_their_rows_in_every_job():
    cards = deal(30_000, game="holdem", seed=1)
    hands, boards, dead = cards[:, :4].reshape(-1, 2, 2), cards[:, 4:7], cards[:, 7:]
    found = equities(hands, boards, dead=dead, threads=2)
    for row in range(0, len(cards), 997):
        assert found[row].tolist() == shares(hands[row], boards[row], dead=dead[row])


@pytest.mark.parametrize("against", [["random", "random"], ["AAxx", "KKxx", "random"]])
def test_the_estimate_allows_for_each_rows_dead_cards(against):
    hand, board, dead = "QsQhJsJh", "Ts9s8d", [*range(24), 26, 27, 28, 29, 30, 32, 33]
    spot = {"against": against, "game": "omaha"}
    expected = shares([hand, *against], board, dead=dead, game="omaha", exact=True)[0]
    assert equities([hand], board, dead=[dead], **spot) == pytest.approx([expected])

    one_row_has_none = [dead] * 9 + [[]]
    assert "would take" in refusal(equities, [hand] * 10, board, dead=one_row_has_none, **spot)


def relabelled(source, groups):
    """The same groups of card ids, with the suits and each group's cards in a random order."""
    suits = source.sample(range(4), 4)
    groups = [[card - card % 4 + suits[card % 4] for card in group] for group in groups]
    return [source.sample(group, len(group)) for group in groups]


def least_relabelling(groups, suit_orders):
    return min(
        tuple(tuple(sorted((card // 4, suits[card % 4]) for card in group)) for group in groups)
        for suits in suit_orders
    )


@pytest.fixture
def counted_rows(monkeypatch):
    """Makes every exact call look for equal rows, and lists how many rows each then counts."""
    monkeypatch.setattr("evaluator.odds.bulk._COSTLY_ROW", 0)
    monkeypatch.setattr("evaluator.odds.bulk.JOB_COST", 0)
    counts, answer_all = [], SpotRows.answer_all

    def counting(spots, *arguments):
        counts.append(len(spots.boards.ids))
        return answer_all(spots, *arguments)

    monkeypatch.setattr(SpotRows, "answer_all", counting)
    return counts


@pytest.mark.parametrize("has_dead", [False, True])
@pytest.mark.parametrize(
    ("against", "alike"),  # the suits that the range treats alike, from clubs as 0
    [
        (None, [{0, 1, 2, 3}]),
        ("random", [{0, 1, 2, 3}]),
        ("22+:0.5,A2s", [{0, 1, 2, 3}]),
        ("33+,8s7s,6s5s", [{0, 1, 2}]),
        ("99,8s7s,8d7d,6h5h,6c5c", [{0, 2}, {1, 3}]),
        ("99,8s7s:0.5,8h7h,8d7d:0.25", []),
        ("As?", [{0, 1, 2}]),
    ],
)
def test_equal_spots_share_the_answer_that_each_has_alone(
    native, counted_rows, against, alike, has_dead
):
    source, rows = random.Random(1), []
    for _ in range(8):
        cards = source.sample(range(16), 12)  # of four ranks, so that many rows are nearly equal
        board, dead = cards[4:9][: source.randint(3, 5)], cards[9:][: source.randint(0, 3)]
        hands = [cards[:2]] if against else [cards[:2], cards[2:4]]
        row = [*hands, board, dead if has_dead else []]
        rows += [relabelled(source, row) for _ in range(12)]
        # The same cards make another spot if they are in other groups.
        rows.append([board[:2], *hands[1:], [*cards[:2], *board[2:]], row[-1]])
        if has_dead:
            rows.append([*hands, board[:3], [*board[3:], *dead]])

    hands = [row[0] if against else row[:2] for row in rows]
    boards, dead = [row[-2] for row in rows], [row[-1] for row in rows]
    found = equities(hands, boards, against=against, dead=dead, engine=native)
    for row, share in zip(rows, found if against else found[:, 0], strict=True):
        alone = shares([row[0], against or row[1]], row[-2], dead=row[-1])[0]
        assert share == pytest.approx(alone, abs=1e-12)

    def is_allowed(suits):
        return all(a == b or any({a, b} <= each for each in alike) for a, b in enumerate(suits))

    suit_orders = list(filter(is_allowed, permutations(range(4))))
    assert counted_rows == [len({least_relabelling(row, suit_orders) for row in rows})]


def test_a_common_dead_card_sets_its_suit_apart(counted_rows):
    hands = ["AsKs", "AhKh", "KdAd", "AcKc"]
    found = equities(hands, against="QQ", dead="2s")
    assert found.tolist() == [shares([hand, "QQ"], None, dead="2s")[0] for hand in hands]
    assert counted_rows == [2]


def test_the_last_players_of_a_full_table_are_told_apart(counted_rows):
    hands = np.arange(46).reshape(23, 2)
    rows = np.array([hands, hands[:, ::-1], hands[[*range(21), 22, 21]]])
    found = equities(rows, [46, 47, 48, 49, 50], dead=[[51]])
    assert found.tolist() == [shares(row, [46, 47, 48, 49, 50]) for row in rows]
    assert counted_rows == [2]


def test_many_preflop_hands_are_169_spots_and_are_not_refused(monkeypatch):
    def row_numbers(spots, *arguments):  # the counts themselves would take many seconds
        return np.arange(len(spots.boards.ids))[:, None]

    monkeypatch.setattr(SpotRows, "answer_all", row_numbers)
    hands = deal(100_000, game="holdem", seed=1)[:, :2]
    assert len(np.unique(equities(hands, against="random", threads=1))) == 169


def test_long_samples_go_row_by_row():
    one, many = (
        equities([["AsKs", "QhQd"]] * 3, trials=3_000_000, seed=1, threads=n) for n in (1, 4)
    )
    assert np.array_equal(one, many) and len({*one[:, 0]}) == 3
    assert one[:, 0] == pytest.approx(0.462144572, abs=0.0012)
    assert equities([["AsKs", "QhQd"]], exact=False)[0, 0] == pytest.approx(0.462, abs=0.03)


GOOD = [["AsKs", "QhQd"]] * 20_000


@pytest.mark.parametrize(
    ("hands", "boards", "options", "message"),
    [
        ([*GOOD, ["AsKs", "AsQd"]], None, {}, "row 20000: As appears twice"),
        (
            [*GOOD, ["AsKs", "Qd"]],
            None,
            {},
            "row 20000: expected 2 cards in a hand of holdem, found 1",
        ),
        ([*GOOD, ["AsKs", "QhQd2c"]], None, {}, "row 20000: expected 2 cards"),
        ([*GOOD, ["AsKs", None]], None, {}, "row 20000: expected cards"),
        (GOOD[:2], ["2c3c4c", "Qh3c4c"], {}, "row 1: Qh appears twice"),
        (
            GOOD[:2],
            ["2c3c4c", "2c3c4c5c6c7c"],
            {},
            "row 1: expected at most 5 board cards, found 6",
        ),
        (GOOD[:2], ["2c3c4c", "5c3c4c"], {"dead": "5c"}, "row 1: 5c appears twice"),
        (
            [[0, 1], [2, 256]],
            None,
            {"against": "AA"},
            "row 1: expected a card id from 0 to 51, found 256",
        ),
        ([[0, 1]], [[2, 3, 255]], {"against": "AA"}, "row 0: expected a card id"),
        (["2c2d"], None, {"against": "AA", "game": "shortdeck"}, "row 0: 2c is not in the"),
        (GOOD[:3], ["2c", "3c", "4c"], {}, "may be one board, or one each"),
        (GOOD[:2], None, {"dead": pandas.Series(["2s3s", "3c4c"])}, 'such as frame[["dead"]]'),
        (GOOD[:2], None, {"dead": [["2s"], ["2c", "Qd"]]}, "row 1: Qd appears twice"),
        (GOOD[:2], None, {"dead": [["2s"], ["2c", "2c"]]}, "row 1: 2c appears twice"),
        (GOOD[:2], None, {"dead": np.array([[0], [255]])}, "row 1: expected a card id"),
        (GOOD[:2], None, {"dead": [["2s"], None]}, "row 1: expected cards"),
        (GOOD[:2], None, {"dead": pandas.DataFrame([[0], [None]])}, "row 1: expected cards"),
        (GOOD[:3], None, {"dead": [[0], [1]]}, "expected 1 row of dead cards or 3, found 2"),
        (GOOD[:2], None, {"dead": [[], [*range(41), 43, 44, 45]]}, "row 1: too few cards"),
        ([["AsKs", "random"]], None, {}, "or to equities as against=..."),
        (["AsKs"], None, {}, "give its opponent as against=..."),
        ([["AsKs"]], None, {}, "players from 2 to 23, found 1"),
        ([["AsKs", "QhQd"], ["2c2d"]], None, {}, "rows of one length"),
        (["AsKs"], None, {"against": []}, "expected a range to play against"),
        (
            list(combinations(range(52), 2)),
            None,
            {"against": ["random", "AsKs,AhKh:0.5,AdKd:0.25"], "threads": 1},
            "sample them with trials=...; or wait with exact=True",
        ),
        (["AsKs"], None, {"against": ["random"] * 5, "exact": True}, "the limit is one day"),
    ],
    ids=range(26),
)
def test_refusals(hands, boards, options, message):
    assert message in refusal(equities, hands, boards, **options)


@pytest.mark.parametrize(
    ("second_row", "dead"),
    [
        (["AsKs", "AsQd"], None),
        (["AsKs", "Qd"], None),
        (["AsKs", "random"], None),
        (["AsKs", np.array([0, np.nan])], None),
        (None, None),
        (["AsKs", "QhQd"], [[], [*range(41), 43, 44, 45]]),
    ],
)
def test_an_error_carries_its_row(second_row, dead):
    with pytest.raises(InputError) as caught:
        equities([["AsKs", "QhQd"], second_row], dead=dead)
    assert caught.value.row == 1
    assert str(caught.value).startswith(f"row 1: {caught.value.cause}")


def test_memory_does_not_grow_beyond_the_result():
    cards = deal(1_000_000, game="holdem", seed=1)
    hands, boards = cards[:, :4].reshape(-1, 2, 2), cards[:, 4:]
    tracemalloc.start()
    found = equities(hands, boards, threads=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < found.nbytes + 2_000_000


@pytest.mark.parametrize("board", ["", "2c7d9h"])
def test_ctrl_c_stops_a_long_call(monkeypatch, board):
    pack = SpotRows._pack  # each job starts with this
    before = set(threading.enumerate())
    once = threading.Lock()

    def interrupting(*arguments):
        if once.acquire(blocking=False):
            threading.Timer(0.1, _thread.interrupt_main).start()
        return pack(*arguments)

    monkeypatch.setattr(SpotRows, "_pack", interrupting)
    with pytest.raises(KeyboardInterrupt):
        hands = list(combinations(range(32, 52), 2))
        equities(hands, board, against=["20%", "30%"], exact=True, threads=2)
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()
