"""Headers that say whose cards are whose."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import LOSS, SAMPLE, WIN, outcome, refusal

from evaluator import rounds, tally
from evaluator.batch import shards
from evaluator.batch.counts import Note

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
        ("p2,p1\nPlayer 1 won and player 2 lost", "{b},{a}"),
        ("Hand 2, table 3\np2,p1\n# Player 2 vs Player 1", "{b},{a}"),
        ("best,p2,table,p1", "{a},{b},Table #3,{a} # As"),
        ("p2.cards,p1.cards", "{b},{a}"),
        ('"Player.2" "Player.1" "pot"', '"1" "{b}" "{a}" 20'),
        ("Club night,,\np2,p1,stake\n,,EUR", "{b},{a},5"),
        ('"Player\n2","Player\n1"', "{b},{a}"),
        ("│ p2 ┆ pot ┆ p1 │\n╞═╪═╪═╡", "│ {b} ┆ 5 ┆ {a} │"),
        ("player2,player2_hand,player1,player1_hand", "Bob,{b},Ann,{a}"),
        ("p2,p1,note", '{b},{a},"as in\n{a},{b},x\nlast week"'),
        ("note,p2,p1", '"two\nlines",{b},{a}'),
        ("p2,p1,note", '{b},{a},5" chip'),
        ("p2,p1,note", '{b},{a},he said "nice'),
        ("", '{a} {b}\t#said, "wow'),
        ("", "Player 2: {b} Player 1: {a}"),
        ("Results, May", '{{"p2": "{b}", "p1": "{a}"}}'),
        ("", "Hand 7: p2_hole={b} p1_hole={a} winner=p1"),
        ("Player 2,,,,,Player 1,,,,", SWAPPED),
        # These read left to right.
        ("hero,villain", "{a},{b}"),
        ("player1,cards1,player2,cards2", "Ann,{a},Bob,{b}"),
        ("Player 1,,,,,Player 2,,,,", STRAIGHT),
        ("Player 1,Player 2", "{a} {b}"),
        ("id,p1,p2", "1," + STRAIGHT),
        ("hero,p2", "{a},{b}"),
        ("hero,table,villain", "{a},Table #3,{b}"),
        ("", '{a},{b},"two\nlines"'),
        ("", "Hand 2: {a} {b} Player 1"),
        ("# Player 2 is Bob, and Player 1 is Ann", "{a} {b}"),
        ("Player 2 cheats", "{a} {b}"),
        ("Hand 2, table 3", "{a} {b}"),
        ("# won by player 2, player 1 lost", "{a} {b}"),
        ("# won by player 2, player 1 lost", "{a},{b}"),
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
        ("hero,villain,flop,turn,river", "Qh Qd,As Ks,Qs Js Ts,2c,3d"),
        ("", "Qh,Qd As,Ks Qs,Js,Ts 2c 3d"),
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
        ("id board hero villain", "1 2c 3c 4d 9h Th As Ks Qh Qd", "holdem"),
        ("# board ann bob", "2c 3c 4d 9h Th As Ks Qh Qd", "holdem"),
        ("Cards of player 2,Cards of player 1", "{b},{a}", "five-card"),
        ("p2 stake p1", "{b} 5 {a}", "five-card"),
        ("p2,p1,note", "{b},{a}", "five-card"),
        ("Player 2 vs Player 1 rematch", "{a} {b}", "five-card"),
        ("villain,p1", "{b},{a}", "five-card"),
        ("player2,cards2,player1,cards1", "Bob,{b},Ann,{a}", "five-card"),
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
    fault = 'expected 1 card under "p2_5", found 0' if above else "5 + 5 named cards, found 5 + 4"
    assert line == above + 2 and fault in cause
    assert "the header on line 1" in cause and "--skip-bad" in cause
    total = tally(io.StringIO(text), engine=engine, skip_bad=True)
    assert (total.rounds, total.bad) == (above + 1, 1)


def test_a_board_column_is_never_dropped_for_the_wrong_game():
    text = f"p1,p2,board\n{WIN[:14]},{WIN[15:]},Qs Js Ts 5c 6d"
    assert outcome(io.StringIO(text))[1].endswith("15 cards fit --game omaha5")
    text = "id,p1,p2,p3,board\n1,As Ks,Qh Qd,2c 2d,Qs Js Ts 5c 6d"
    assert outcome(io.StringIO(text), game="holdem")[1].endswith("11 cards fit --players 3")


@pytest.mark.parametrize("first", ["", "p1,p2\n", "hero,villain\n"])
@pytest.mark.parametrize(
    "later", ["p2,p1", "# P 2, P 1", "ptwo,pone", "no p2 p1", "# order: p2 p1"]
)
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


@pytest.mark.parametrize("header", ["p2 stake p1", "Player 2 vs Player 1 rematch"])
def test_given_names_settle_a_header_that_is_in_doubt(engine, header):
    columns = "p1,p2" if "p1" in header else "Player 1,Player 2"
    assert tally(file_of(header, "{b} 5 {a}"), columns=columns, engine=engine).wins == WINS


def test_columns_that_do_not_fit():
    def cause(header, columns, row="{a},{b}"):
        return refusal(tally, file_of(header, row), columns=columns, skip_bad=False)

    assert 'named "x"; the line above is "a,b"; ' in cause("a,b", "a,x")
    assert 'named "x"' in cause("a,b,best", "a,x", "{a},{b},{a}")
    assert 'named "vilain"' in cause("", "hero,vilain", "hero: {a} villain: {b}")
    assert 'named "vilain"' in cause("", "hero,vilain", '{{"hero": "{a}", "villain": "{b}"}}')
    assert 'named "a"; give' in cause("", "a,b")
    assert "between commas" in cause("a,b", "a b")
    assert "expected 5 + 5 named cards, found 5;" in cause("a,b", "a")
    assert "found 5 + 0" in cause("a,b,best", "a,b", "{a},,{b}")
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
    assert out[1].count("Player 1 wins") == WINS[0] and out[2] == ""


def test_given_columns_beside_a_hash(engine):
    file = file_of("them,Hand #,us", "{b},7,{a}")
    assert tally(file, columns=["us", "them"], engine=engine).wins == WINS


A, B = WIN[:14], WIN[15:]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"p1 p2\n# Player 2 vs Player 1\n{A},{B}", 3, "do not lie as line 1"),
        (f"p1 stake p2\n{A} 5 {B}\np2 stake p1\n{B} 5 {A}", 3, "stands between rounds"),
        (f"hero,villain\n{A},{B}\nvillain,hero\n{B},{A}", 3, "this header changes the order"),
        (f"best,p1,p2\n{A},{A},{B}\np1,p2,best\n{A},{B},{A}", 3, "this header changes the order"),
        (f"{WIN}\nid,p2,p1\n1,{B},{A}", 2, "this header changes the order"),
        (f"id,p2,p1\nLee, J, Jr,{B},{A}", 2, "do not lie as line 1"),
        (f"p1,p2,best\n{A},,{B}", 2, "expected 5 + 5 named cards, found 5 + 0"),
        (f"p1,p2,note\n{A},{B},ok\n{A},{B},okp2,p1,note", 3, "expected 3 fields, found 5"),
        (f"name,p1,p2,best\nx,{A},{B},{A}\nLee, J,{A},,{B}", 3, "not fit the header on line 1"),
        (f"id,hero,villain,note\n1,{A},{B},x\n2,{A},{B[:-3]},8s", 3, 'under "villain", found 4'),
        (f'p1,p2,note\n{A},{B},ok\n{A},{B},"open\n{B},{A},ok', 3, "field is not closed"),
        (f'p1,p2,note\n{A},{B},ok\n{A},{B},"open\n{B},{A},"x"\n{A},{B},"', 3, "is not closed"),
        (f"p2 {B} p1 {A}\n{A} {B}", 2, "expected a label before each hand"),
        (f"p1 {A} p2 {B}\np1 {A} p1 {B}", 2, '"p1" is out of its place'),
        (f"{B} (Player 2) {A} (Player 1)", 1, "named in another order"),
        (f"p1 {A} p2 {B}\n{B} (p2) vs {A} (p1)", 2, "named in another order"),
        (f'p1,p2,venue\n{A},{B},ok\n{A},{B},"\n{B},{A},"', 3, "a quoted field is not closed"),
        (f"{A[:-3]},{A[-2:]} {B}", 1, '"," splits a hand, after card 4'),
        (f"{A};{B}\n{A} {B[:2]};{B[3:]}", 2, '";" splits a hand, after card 6'),
    ],
    ids=range(19),
)
@pytest.mark.parametrize("copies", [0, 150])
def test_evidence_that_disagrees_is_an_error(engine, text, line, cause, copies):
    lines = text.split("\n")
    if copies and line > 1 and A in lines[line - 2]:  # so that the kernel meets the fault
        lines[line - 2 : line - 2] = [lines[line - 2]] * copies
        line += copies
    found = outcome(io.StringIO("\n".join(lines)), engine=engine)
    assert found[0] == line and cause in found[1]


@pytest.mark.parametrize(
    "first", [f"{A} {B}", f"Ann {A} Bob {B}", f"p1 {A} p2 {B}", f"p2 {B} p1 {A}"]
)
def test_each_round_is_read_by_its_own_labels(engine, first):
    text = (f"{first}\n" * 100 + f"p2 {B} p1 {A}\nPlayer 1: {A} Player 2: {B}\n") * 2
    assert tally(io.StringIO(text), engine=engine).wins == (204, 0)


@pytest.mark.parametrize("title", ["# my hands", "Poker night", "Friday, Bob"])
def test_a_title_that_happens_to_line_up_costs_no_round(engine, title):
    gap = "," if "," in title else " "
    text = f"{title}\n{A.replace(' ', '')}{gap}{B.replace(' ', '')}\n{A},{B},nice\n{WIN}"
    assert tally(io.StringIO(text), engine=engine).wins == (3, 0)


def test_given_names_in_another_alphabet():
    text = f"Mavi,K\u0131rm\u0131z\u0131\n{B},{A}"
    assert tally(io.StringIO(text), columns="KIRMIZI,MAVI").wins == (1, 0)


def test_cards_in_a_column_that_has_an_unknown_name():
    assert outcome(io.StringIO(f"a,b,note\n{A},{B},pair of 8s"))[1].endswith("use --columns")


def test_a_board_label_before_a_hand(engine):
    text = "Qh Qd As Ks 2c 3c 4d 9h Th\n" * 100 + "Board: Ks Kh 9d 4c 2s 7c 3d As Ah"
    line, cause = outcome(io.StringIO(text), game="holdem", engine=engine)
    assert line == 101 and "the board last" in cause


@pytest.mark.parametrize("first", ["AS " * 10, WIN[:-1] + "X"])
def test_a_bad_line_of_plain_cards_settles_nothing(engine, first):
    text = f"{first.strip()}\np2,p1\n" + f"{B},{A}\n" * 100
    total = tally(io.StringIO(text), engine=engine, skip_bad=True)
    assert (total.wins, total.bad) == ((100, 0), 1)


def test_an_open_quote_cannot_swallow_a_file(engine):
    text = f'p1,p2,note\n{A},{B},"open\n' + f"{A},{B},ok\n" * 3000 + f'{A},{B},5"\n'
    found = outcome(io.StringIO(text), engine=engine, skip_bad=True)
    assert found == (2, "a quoted field is not closed within 64 KiB")


@pytest.mark.parametrize("above", ["", "My hands\n"])
@pytest.mark.parametrize("header", ["p2,p1", "# p2,p1"])
def test_a_reordering_is_always_noted(cli, write, above, header):
    paths = [write(f"{above}{header}\n{B},{A}\n", name) for name in ("a.csv", "b.csv")]
    line = 2 if above else 1
    _, out, err = cli(*paths, "-q")
    total = tally(paths[0]) + tally(paths[1])
    assert out == "2\n"
    for path in paths:
        cause = f'"{header}" orders the cards, so Player 1 is "p1"'
        assert f"note: {path}:{line}: {cause}\n" in err
        assert Note("reordered", path, line, cause) in total.notes
    assert total.skipped == (2 if above else 0)


@pytest.mark.parametrize("start", ["p1 " * 20_000, '"Ann"' + " " * 60_000], ids=["names", "blanks"])
@pytest.mark.slow
def test_a_line_that_is_nearly_as_long_as_the_limit(engine, start):
    assert tally(io.StringIO(f"{start}{WIN}\n" * 2), engine=engine).wins == (2, 0)


@pytest.mark.parametrize("header", ["p1,p2,remark", "hero,villain,remark"])
@pytest.mark.parametrize("above", [0, 100])
@pytest.mark.parametrize(
    "remark", ["a rout, as expected", "well, well, well", '"Dear Bo,\nwell played,"']
)
def test_a_last_remark_may_hold_the_delimiter(engine, header, above, remark):
    text = f"{header}\n" + f"{A},{B},fine\n" * above + f"{A},{B},{remark}\n" * 2
    total = tally(io.StringIO(text), engine=engine)
    assert (total.wins, total.skipped) == ((above + 2, 0), 0)


@pytest.mark.parametrize(
    ("header", "good", "odd"),
    [
        ("name,best,p1,p2,note", f"x,{A},{B},{A},ok", f"Lee, J,{A},{B},{A},ok"),
        ("name,best,p1,p2,note", f"x,{A},{B},{A},ok", f"Lee, J,{A},{B},,ok"),
        ("p1,p2,note", f"{A},{B},ok", f"{A},{B},ok{B},{A},ok"),
        ("p1,p2,note", f"{A},{B},ok", f"{A},{B},{A},ok"),
    ],
    ids=range(4),
)
def test_extra_fields_may_not_move_or_hide_cards(engine, header, good, odd):
    line, cause = outcome(io.StringIO(f"{header}\n" + f"{good}\n" * 100 + odd), engine=engine)
    assert line == 102 and "fields, found" in cause
