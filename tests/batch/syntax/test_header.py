"""Headers that say whose cards are whose."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import LOSS, SAMPLE, WIN, outcome, refusal

from evaluator import rounds, tally
from evaluator.batch import shards

DEALS = [line.split() for line in SAMPLE.read_text().splitlines()[:150]]
WINS = tally(io.StringIO("\n".join(map(" ".join, DEALS)))).wins


def file_of(header, row, deals=DEALS):
    """In a row, {a} and {b} are the hands, and {0} to {9} the cards."""
    lines = (row.format(*cards, a=" ".join(cards[:5]), b=" ".join(cards[5:])) for cards in deals)
    return io.StringIO(header + "\n" + "\n".join(lines))


def numbered(*players, name="p{}_{}", gap=","):
    return gap.join(name.format(player, card) for player in players for card in range(1, 6))


SWAPPED = "{5},{6},{7},{8},{9},{0},{1},{2},{3},{4}"
STRAIGHT = "{0},{1},{2},{3},{4},{5},{6},{7},{8},{9}"
ALTERNATE = "{0},{5},{1},{6},{2},{7},{3},{8},{4},{9}"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (numbered(2, 1), SWAPPED),
        (numbered(2, 1, name="P{}C{}", gap=";"), SWAPPED.replace(",", ";")),
        (numbered(2, 1, name="Player {} card {}"), SWAPPED),
        (numbered(2, 1, name="p{}{}", gap=" "), SWAPPED.replace(",", "  ")),
        (numbered(2, 1), "{b} {a}"),
        (",".join(f"p{p}_card{c}" for c in range(1, 6) for p in (1, 2)), ALTERNATE),
        (",".join(["p1,p2"] * 5), ALTERNATE),
        ('\ufeff"Player Two","Player One"', '"{b}","{a}"'),
        ("hand-2\thand-1", "{b}\t{a}"),
        ("Player 2       Player 1", "{b} {a}"),
        ("Player 2 vs Player 1", "{b} vs {a}"),
        ("| P2 | P1 |\n|---|---|", "| {b} | {a} |"),
        ("p2,p1", SWAPPED),
        ("p2,p1", "17,{b},{a}"),
        ("# p2,p1", "{b},{a}"),
        ("#,p2,p1", "1,{b},{a}"),
        ("Hand #,p2,p1", "1,{b},{a}"),
        ('"#",p2,"Table #",p1', "1,{b},7,{a}"),
        ("Hand #2,Hand #1", "{b},{a}"),
        ("p2,p1  # was p1,p2", "{b},{a}"),
        ("p2_cards,p1_cards", "{b},{a}"),
        ("My hands\n\np2,p1", "{b},{a}"),
        ("best_card,p1,note,p2", '{0},{a},"As, or 2c",{b}'),
        (numbered(1, 2) + ",p1_hand", STRAIGHT + ",pair of 8s"),
        ("turn,p2,p1", "3,{b},{a}"),
        # These read left to right.
        ("hero,villain", "{a},{b}"),
        ("player1,cards1,player2,cards2", "Ann,{a},Bob,{b}"),
        ("Player 1,,,,,Player 2,,,,", STRAIGHT),
        ("Player 1,Player 2", "{a} {b}"),
        ("id,p1,p2", "1," + STRAIGHT),
        ("hero,p2", "{a},{b}"),
        ("Hands where Player 2 beats Player 1", "{a} {b}"),
        ("# Player 2 is Bob, and Player 1 is Ann", "{a} {b}"),
        ("Player 2 cheats", "{a} {b}"),
        ("Hand 2, table 3", "{a} {b}"),
    ],
)
def test_the_header_decides(engine, header, row):
    assert tally(file_of(header, row), engine=engine, strict=True).wins == WINS
    first = next(rounds(file_of(header, row)))
    assert [card.upper() for hand in first.hands for card in hand] == DEALS[0]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("board,p1,p2", "Qs Js Ts 2c 3d,Qh Qd,As Ks"),
        ("board p1 p2", "Qs Js Ts 2c 3d Qh Qd As Ks"),
        ("river,turn,flop,p2,p1", "3d,2c,QsJsTs,AsKs,QhQd"),
        ("flop1,flop2,flop3,turn,river,p1,p2", "Qs,Js,Ts,2c,3d,Qh Qd,As Ks"),
        ("Community cards;Hand 1;Hand 2", "Qs Js Ts 2c 3d;Qh Qd;As Ks"),
        ("board,p1,p2", "Qs Js Ts 2c 3d | Qh Qd | As Ks"),
        ("hero,villain,board", "Qh Qd,As Ks,Qs Js Ts 2c 3d"),
        ("hands,board", "Qh Qd As Ks,Qs Js Ts 2c 3d"),
    ],
)
def test_a_board_in_any_place(engine, header, row):
    assert tally(file_of(header, row), game="holdem", engine=engine).wins == (0, 150)
    assert next(rounds(file_of(header, row), game="holdem")).board == ("Qs", "Js", "Ts", "2c", "3d")


@pytest.mark.parametrize(
    ("header", "row", "game"),
    [
        ("board,hero,villain", "Qs Js Ts 2c 3d,Qh Qd,As Ks", "holdem"),
        ("board,hero,villain", "Qs,Js,Ts,2c,3d,Qh,Qd,As,Ks", "holdem"),
        ("board hero villain", "Qs Js Ts 2c 3d Qh Qd As Ks", "holdem"),
        ("hero,board,villain", "Qh Qd,Qs Js Ts 2c 3d,As Ks", "holdem"),
        ("Hand #,board,hero,villain", "1,Qs Js Ts 2c 3d,Qh Qd,As Ks", "holdem"),
        ("board_str;p1_str;p2_str", "Qs Js Ts 2c 3d;Qh Qd;As Ks", "holdem"),
        ("", "Qs Js Ts,2c,3d,Qh Qd,As Ks", "holdem"),
        ("villain,p1", "{b},{a}", "five-card"),
        ("player2,cards2,player1,cards1", "Bob,{b},Ann,{a}", "five-card"),
        ("Player 2,,,,,Player 1,,,,", SWAPPED, "five-card"),
    ],
)
def test_names_that_contradict_left_to_right(engine, header, row, game):
    line, cause = outcome(file_of(header, row), game=game, engine=engine, skip_bad=True)
    assert line == 2 and "--columns" in cause


@pytest.mark.parametrize("above", [0, 100])
def test_another_column_never_stands_in_for_a_missing_card(engine, above):
    text = file_of(numbered(1, 2) + ",best", STRAIGHT + ",{0}", DEALS[:above]).read().rstrip()
    text += f"\n{WIN[:-3].replace(' ', ',')},,2D\n{WIN.replace(' ', ',')},AS"
    assert outcome(io.StringIO(text), engine=engine) == (
        above + 2,
        'expected 1 card under "p2_5", found 0',
    )
    total = tally(io.StringIO(text), engine=engine, skip_bad=True)
    assert (total.rounds, total.bad) == (above + 1, 1)


def test_a_board_column_is_never_dropped_for_the_wrong_game():
    text = f"p1,p2,board\n{WIN[:14]},{WIN[15:]},Qs Js Ts 5c 6d"
    assert "found 15" in refusal(tally, io.StringIO(text))


@pytest.mark.parametrize("first", ["", "p1,p2\n", "hero,villain\n"])
@pytest.mark.parametrize("later", ["p2,p1", "# P 2, P 1", "ptwo,pone"])
def test_a_later_header_that_changes_the_order_is_refused(engine, first, later):
    rows = f"{WIN[:14]},{WIN[15:]}\n" * 100
    text = f"{first}{rows}part two\n{rows}p1,p2\n{rows}{later}\n{rows}"
    line, cause = outcome(io.StringIO(text), engine=engine, skip_bad=True)
    assert (line, cause[:29]) == (303 + bool(first), "this header changes the order")


@pytest.mark.parametrize("columns", ["Hero,villain", ["hero", "VILLAIN"]])
def test_columns_by_name(engine, columns):
    for row in "{b},As,{a}", "{b} {a}":
        found = tally(file_of("villain,best,hero", row), columns=columns, engine=engine)
        assert found.wins == WINS


def test_columns_that_do_not_fit():
    def cause(header, columns, row="{a},{b}"):
        return refusal(tally, file_of(header, row), columns=columns, skip_bad=False)

    assert cause("a,b", "a,x") == '2: the header has no column "x": it has "a", "b"'
    assert cause("a,b", "x,y") == '2: the header has no column "x": it has "a", "b"'
    assert cause("", "a,b").endswith("there is none")
    assert "more than one" in cause("a,a,b", "a,b")
    assert "hold 5 cards: expected 5 for each of 2 players" in cause("a,b", "a")
    assert "different names" in cause("a,b", "a,A")
    assert "changes the order" in refusal(
        tally, io.StringIO(f"a,b\n{WIN}\nb,a\n{LOSS}"), columns="a,b"
    )


def test_every_path_follows_the_header(cli, write, monkeypatch, engine):
    monkeypatch.setattr(shards, "SMALLEST_SHARD", 20_000)
    text = file_of("villain,hero", "{b},{a}").read() + "\n"
    path, wins = write(text * 70), tuple(70 * count for count in WINS)
    with ThreadPoolExecutor(2) as pool:
        for way in {"threads": 3}, {"executor": pool}:
            assert tally(path, columns="hero,villain", engine=engine, **way).wins == wins
    out = cli(write(text), "--each", "--columns", "hero,villain", "--engine", engine)
    assert out[1].count("Player 1 wins") == WINS[0] and "orders the cards" in out[2]


def test_given_columns_beside_a_hash(engine):
    file = file_of("them,Hand #,us", "{b},7,{a}")
    assert tally(file, columns=["us", "them"], engine=engine).wins == WINS
