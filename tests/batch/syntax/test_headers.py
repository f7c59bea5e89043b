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
        (numbered(2, 1, name="p{}__{}"), SWAPPED),
        ("p2 stake p1", "{b} 5 {a}"),
        ("# id p2 p1", "17 {b} {a}"),
        ("id,p2,p1", "1," + SWAPPED),
        ("p2,p1,note", "{b},{a}"),
        ("p2,p1\nPlayer 1 won and player 2 lost", "{b},{a}"),
        ("Hand 2, table 3\np2,p1\n# Player 2 vs Player 1", "{b},{a}"),
        ("best,p2,table,p1", "{a},{b},Table #3,{a} # As"),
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
        ("# won by player 2, player 1 lost", "{a} {b}"),
        ("# won by player 2, player 1 lost", "{a},{b}"),
        ("# see hand 2, hand 1 above", "17 {a} {b} win"),
        ("# Hand 2, continued", "{a},{b}"),
        ("Results, Player 2, Player 1", "{a} {b}"),
        ("Player 2 beats Player 1", "{a} vs {b}"),
        ("Player 2 won most of these hands", "{a} {b}"),
    ],
)
@pytest.mark.slow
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
        ("id board hero villain", "1 2c 3c 4d 9h Th As Ks Qh Qd", "holdem"),
        ("# board ann bob", "2c 3c 4d 9h Th As Ks Qh Qd", "holdem"),
        ("hero,table,villain", "As Ks,2c 3c 4d 9h Th,Qh Qd", "holdem"),
        ("", "As Ks\t2c 3c 4d 9h Th\tQh Qd", "holdem"),
        ("p2.cards,p1.cards", "{b},{a}", "five-card"),
        ("Cards of player 2,Cards of player 1", "{b},{a}", "five-card"),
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
    line, cause = outcome(io.StringIO(text), engine=engine)
    assert line == above + 2 and cause.startswith('expected 1 card under "p2_5", found 0; ')
    assert "the header on line 1" in cause and "--skip-bad" in cause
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


@pytest.mark.slow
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


A, B = WIN[:14], WIN[15:]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (
            f"p1,p2\n# Player 2 vs Player 1\n{A},{B}",
            3,
            "the headers on lines 1 and 2 give different",
        ),
        (f"p1 stake p2\n{A} 5 {B}\np2 stake p1\n{B} 5 {A}", 3, "that line 1 gave: split the file"),
        (f"hero,villain\n{A},{B}\nvillain,hero\n{B},{A}", 3, "this header changes the order"),
        (f"best,p1,p2\n{A},{A},{B}\np1,p2,best\n{A},{B},{A}", 3, "this header changes the order"),
        (f"{WIN}\nid,p2,p1\n1,{B},{A}", 2, "this header changes the order"),
        (f"id,p2,p1\nLee, J,{B},{A}", 2, "does not fit line 1, which looks like a header"),
        (f"name p2 p1\nAnn Lee {B} {A}", 2, "does not fit line 1, which looks like a header"),
        (f"best p1 id p2\n{B.replace(' ', '')} {A} #2 {B}", 2, "which looks like a header"),
        (f"name,p1,p2,best\nx,{A},{B},{A}\nLee, J,{A},,{B}", 3, "not fit the header on line 1"),
        (f"id,hero,villain,note\n1,{A},{B},x\n2,{A},{B[:-3]},8s", 3, 'under "villain", found 4'),
        (f'p1,p2,note\n{A},{B},"a rematch of\n{LOSS}"', 3, "not fit the header on line 1"),
        (f'p1,p2,note\n{A},{B},"a rematch of\n{B},{A}"', 3, "a quote is not closed"),
        (f"{A[:-3]},{A[-2:]} {B}", 1, '"," splits a hand, after card 4'),
        (f"{A};{B}\n{A} {B[:2]};{B[3:]}", 2, '";" splits a hand, after card 6'),
    ],
    ids=range(14),
)
@pytest.mark.parametrize("copies", [0, 150])
def test_evidence_that_disagrees_is_an_error(engine, text, line, cause, copies):
    lines = text.split("\n")
    if copies and line > 1 and A in lines[line - 2]:  # so that the kernel meets the fault
        lines[line - 2 : line - 2] = [lines[line - 2]] * copies
        line += copies
    found = outcome(io.StringIO("\n".join(lines)), engine=engine)
    assert found[0] == line and cause in found[1]


def test_a_field_that_spans_lines_and_holds_no_cards(engine):
    text = "p1,p2,note\n" + f'{A},{B},"first line\nsecond line"\n' * 100
    assert outcome(io.StringIO(text), engine=engine).wins == (100, 0)


@pytest.mark.parametrize("above", ["", "My hands\n"])
@pytest.mark.parametrize("header", ["p2,p1", "# p2,p1"])
def test_a_reordering_is_always_noted(cli, write, above, header):
    paths = [write(f"{above}{header}\n{B},{A}\n", name) for name in ("a.csv", "b.csv")]
    line = 2 if above else 1
    _, out, err = cli(*paths, "-q")
    total = tally(paths[0]) + tally(paths[1])
    assert out == "2\n"
    for path in paths:
        assert f'note: {path}:{line}: "{header}" orders the cards\n' in err
        assert (path, line, f'"{header}" orders the cards') in [
            (note.file, note.line, note.cause) for note in total.notes
        ]


@pytest.mark.slow
def test_endless_would_be_headers_are_refused(engine):
    titles = "".join(
        f"{'x,' * left}p1{',x' * right}\n" for left in range(25) for right in range(25)
    )
    assert "over 1,000 different lines" in refusal(tally, io.StringIO(titles + WIN), engine=engine)


@pytest.mark.parametrize("gap", [" ", ""])
def test_a_spaced_headers_last_column_may_be_empty_in_the_first_row(engine, gap):
    row = f"{WIN[:14].replace(' ', gap)} {WIN[15:].replace(' ', gap)}"

    def result(header):
        return outcome(io.StringIO(f"{header}\n{row}\n{row} good\n"), engine=engine)

    assert result("p2 p1 note").wins == (0, 2)
    assert result("p2 p1 note").notes[0].cause == '"p2 p1 note" orders the cards'
    for title in "Player 2 vs Player 1 rematch", "# p2 p1 note", "P2 beats P1":
        assert result(title).wins == (2, 0)
    for doubtful in "id p2 p1", "p2 p1 note result":
        assert "which looks like a header" in result(doubtful)[1]
