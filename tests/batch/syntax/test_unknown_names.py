"""Names that we do not know are read from left to right, checked, and noted."""

import io
import json
import warnings

import pytest
from conftest import WIN, outcome

from evaluator import rounds, table, tally
from evaluator.batch import shards

A, B = WIN[:14], WIN[15:]
HERO, VILLAIN, BOARD = "As Ah", "3d 4d", "2c 7d 9h Js Kc"
OMAHA5 = "As Ah Kd Kh 8c", "3d 4d 5s 6s 2h", BOARD


def read(text, **options):
    return outcome(io.StringIO(text), **options)


def deep(good, odd):
    """The odd line stands where the kernel meets it, amid lines of two widths."""
    return f"{good}\n {good}\n" * 100 + f"{odd}\n{good}\n"


def cards(*groups, gap=","):
    return gap.join(" ".join(groups).split())


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("b1,b2,b3,b4,b5,h1,h2,v1,v2", cards(BOARD, HERO, VILLAIN)),
        ("b1 b2 b3 b4 b5 h1 h2 v1 v2", cards(BOARD, HERO, VILLAIN, gap=" ")),
        ("id,t_1,t_2,t_3,t_4,t_5,h_1,h_2,v_1,v_2", "7," + cards(BOARD, HERO, VILLAIN)),
        ("h1,h2,f1,f2,f3,t,r,v1,v2", cards(HERO, BOARD, VILLAIN)),
        ("Table,,,,,Hero,,Villain,", cards(BOARD, HERO, VILLAIN)),
    ],
    ids=range(5),
)
def test_groups_of_columns_must_fit_the_hands(engine, header, row):
    line, cause = read(f"{header}\n{row}", game="holdem", engine=engine, skip_bad=True)
    assert line == 2 and "the names group the cards as" in cause and "--columns" in cause


@pytest.mark.parametrize(
    "header",
    [
        "h1,h2,v1,v2,b1,b2,b3,b4,b5",
        "c1,c2,c3,c4,c5,c6,c7,c8,c9",
        "Ann,Bo,,,,,,,",
        "0,1,2,3,4,5,6,7,8",
    ],
)
def test_groups_that_fit(engine, header):
    assert read(f"{header}\n{cards(HERO, VILLAIN, BOARD)}", game="holdem").wins == (1, 0)


@pytest.mark.parametrize(
    "text",
    [
        "us,them,{0}\n{1},{2},{3}",
        "us: {1} them: {2} {0}: {3}",
        '{{"us":"{1}","them":"{2}","{0}":"{3}"}}',
    ],
)
def test_a_board_as_large_as_a_hand_must_be_named(engine, text):
    options = {"game": "omaha5", "engine": engine}
    assert "which cards are the board" in read(text.format("table", *OMAHA5), **options)[1]
    assert read(text.format("board", *OMAHA5), **options).wins == (1, 0)
    assert read(text.format("table", *OMAHA5), columns="them,us,table", **options).wins == (0, 1)


@pytest.mark.parametrize(
    ("row", "first", "second"),
    [
        ("{}: {} {}: {}", "Black", "White"),
        ("17,{},{},{},{}", "Ann", "Bo"),
        ("{} shows [{}] {} shows [{}]", "Ann", "Bo"),
        ("Hand 1: {} (100): {} vs {} (250): {}", "Zoë", "李"),
        ("{}: {} {}: {}", "Seat 1", "Seat 2"),
        ("{}_cards={} {}_cards={}", "hero", "villain"),
        ("{{'{}': '{}', '{}': '{}'}}", "a", "b"),
        ("{} {} {} {}", "Weiß", "Зоя"),
    ],
)
@pytest.mark.slow
def test_labels_may_not_change_places(engine, row, first, second):
    text = deep(row.format(first, A, second, B), row.format(second.lower(), B, first, A))
    line, cause = read(text, engine=engine)
    assert line == 201 and f"--columns {first},{second};" in cause and "--columns p1,p2" in cause
    assert read(text, engine=engine, skip_bad=True).bad == 1
    assert read(text, engine=engine, columns=[first, second]).wins == (202, 0)
    by_seat = read(text, engine=engine, columns="p1,p2")
    assert (by_seat.wins, by_seat.notes) == ((201, 1), ())


def test_one_label_in_another_place_is_enough(engine):
    good = f"Ann: {A} Bo: {B}"
    assert read(deep(good, f"Cy: {A} Ann: {B}"), engine=engine)[0] == 201
    assert read(deep(good, f"Cy: {A} Annie: {B}"), engine=engine).wins == (202, 0)
    assert read(deep(good, f"p2 Ann: {B} p1 Bo: {A}"), engine=engine).wins == (202, 0)
    assert (
        read("id,x,y\n" + deep(f"1,Ann {A},Bo {B}", f"2,Bo {B},Ann {A}"), engine=engine)[0] == 202
    )


def test_names_in_columns_of_their_own_may_change_places(engine):
    text = "name1,cards1,name2,cards2\n" + deep(f"Ann,{A},Bo,{B}", f"Bo,{A},Ann,{B}")
    assert read(text, engine=engine).wins == (202, 0)


@pytest.mark.parametrize("label", ["", "Board:", "Table:"])
def test_the_ways_out_work_in_a_game_with_a_board(engine, label):
    rows = (
        f"Ann: {HERO} Bo: {VILLAIN} {label} {BOARD}",
        f"Bo: {VILLAIN} Ann: {HERO} {label} {BOARD}",
    )
    options = {"game": "holdem", "engine": engine}
    assert (
        "--columns Ann,Bo; to read by seat, use --columns p1,p2" in read(deep(*rows), **options)[1]
    )
    assert read(deep(*rows), columns="Ann,Bo", **options).wins == (202, 0)
    assert read(deep(*rows), columns="p1,p2", **options).wins == (201, 1)


def test_a_board_with_no_label_is_never_taken_for_a_hand(engine):
    text = "Bo: {1} Ann: {0} {2}".format(*OMAHA5)
    assert isinstance(read(text, game="omaha5", columns="Ann,Bo", engine=engine), tuple)


@pytest.mark.parametrize("header", ["", "table,us,them\n", "board,us,them\n", "board,p1,p2\n"])
@pytest.mark.parametrize("game", ["holdem", "omaha5"])
@pytest.mark.slow
def test_our_own_names_give_the_order(engine, header, game):
    hero, villain, board = OMAHA5 if game == "omaha5" else (HERO, VILLAIN, BOARD)
    for gap in ",", " ":
        text = header + f"{board}{gap}{hero}{gap}{villain}\n" * 150
        found = read(text, game=game, columns="board,p1,p2", engine=engine)
        assert found.wins == (150, 0) and all(note.kind == "skipped" for note in found.notes)


def test_an_order_is_not_taken_against_the_files_own_names(engine):
    assert read(f"{B} {A}\n" * 100, columns="p2,p1", engine=engine).wins == (100, 0)
    assert read(f"p1,p2\n{B},{A}", columns="p2,p1", engine=engine).wins == (1, 0)
    assert 'named "p1"' in read(f"Player 2,Player 1\n{B},{A}", columns="p1,p2", engine=engine)[1]
    assert 'named "p2"' in read(f"x,p1\n{B},{A}", columns="p1,p2", engine=engine)[1]
    assert read(deep(WIN, f"p2: {B} p1: {A}"), columns="p1,p2", engine=engine)[0] == 201


@pytest.mark.parametrize(
    ("first", "odd"),
    [
        (WIN, f"Player 2: {B} Player 3: {A}"),
        (WIN, f"P2: {B} vs {A}"),
        (f"17,{WIN}", f"a long way before the first card, p2: {B} {A}"),
        (f"p1: {WIN}", f"p2: {B} {A}"),
        (f"id,x,y\n1,{A},{B}", f"2,p2: {B},p1: {A}"),
        (f"p1,p2\n{A},{B}", f"Player 2 {B},{A}"),
    ],
    ids=range(6),
)
def test_a_players_name_is_always_a_name(engine, first, odd):
    *header, good = first.split("\n")
    text = "\n".join([*header, deep(good, odd)])
    assert read(text, engine=engine)[0] == 201 + len(header)


def test_players_who_are_not_in_the_game(engine):
    text = deep(f"Player 2: {A} Player 3: {B}", f"Player 5: {A} Player 1: {B}")
    assert read(text, engine=engine)[1].startswith('"Player 2" is out of its place')
    assert read(text, engine=engine, columns="p1,p2").wins == (202, 0)
    text = deep(f"Player 1: {A} Player 3: {B}", WIN)
    assert "not one of the 2 players; to read by seat" in read(text, engine=engine)[1]
    assert read(deep(f"p1: {A}", f"Player 2: {B}"), players=1, engine=engine).rounds == 202


@pytest.mark.parametrize(
    ("text", "kind", "line", "name"),
    [
        (f"My hands\nhero,villain\n{A},{B}", "names", 2, "hero"),
        (f"id,seat1,seat2\n1,{A},{B}", "names", 1, "seat1"),
        (f"\nBlack: {A} White: {B}", "names", 2, "Black"),
        (f'{{"us": {{"cards": "{A}"}}, "them": {{"cards": "{B}"}}}}', "names", 1, "us.cards"),
        (f"Player 2: {B} Player 1: {A}", "reordered", 1, "Player 1"),
        (f'{{"p2": "{B}", "p1": "{A}"}}', "reordered", 1, "p1"),
        (deep(f"p1 {A} p2 {B}", f"p2 {B} p1 {A}") * 2, "reordered", 201, "p1"),
        (deep(f"Ann {A} Bo {B}", f"p2 {B} p1 {A}"), "names", 1, "Ann"),
    ],
    ids=range(8),
)
def test_one_note_says_who_player_one_is(engine, text, kind, line, name):
    (note,) = (note for note in read(text, engine=engine).notes if note.kind != "skipped")
    assert (note.kind, note.line) == (kind, line) and note.cause.endswith(f'Player 1 is "{name}"')


@pytest.mark.parametrize(
    "text",
    [
        f"p1,p2\n{A},{B}",
        f"p1: {A} p2: {B}",
        f"Hand 1: {A} vs {B}",
        f"Club night,\n{A},{B}",
        ",".join(f"c{n}" for n in range(10)) + "\n" + cards(WIN),
    ],
    ids=range(5),
)
def test_no_note_is_needed(text):
    assert read(text).notes == ()


def test_the_note_reaches_every_caller(cli, write, monkeypatch):
    monkeypatch.setattr(shards, "SMALLEST_SHARD", 20_000)
    path = write(f"p1 {A} p2 {B}\n" * 10_000 + f"p2 {B} p1 {A}\n" * 2)
    sentence = 'poker.txt:10001: the labels order the cards, so Player 1 is "p1"'
    assert tally(path, threads=3).note_sentences() == [sentence]
    for options in ["-q"], ["--each"], ["--check", "10002"]:
        assert cli(path, *options)[2].count(f"note: {sentence}\n") == 1
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        table(path), list(rounds(path))
    assert [str(warning.message) for warning in caught] == [sentence] * 2


@pytest.mark.parametrize(
    ("good", "odd", "game"),
    [
        (f"{A}\t{B}", f"{A[:-3]}\t{A[-2:]} {B}", "five-card"),
        (f"[{A}] [{B}]", f"[{A[:-3]}] [{A[-2:]} {B}]", "five-card"),
        (f"({cards(A)}),({cards(B)})", f"({cards(A[:-3])}),({cards(A[-2:], B)})", "five-card"),
        (f"{HERO}\t{VILLAIN}\t{BOARD}", f"{BOARD}\t{HERO}\t{VILLAIN}", "holdem"),
    ],
    ids=range(4),
)
def test_what_divides_the_first_rounds_hands_guards_them(engine, good, odd, game):
    line, cause = read(deep(good, odd), game=game, engine=engine)
    assert line == 201 and "splits a hand" in cause


@pytest.mark.parametrize("stem", ["card", "c_"])
def test_numbered_names_that_were_sorted_as_text_are_refused(engine, stem):
    by_name = {f"{stem}{number}": card for number, card in enumerate(WIN.split(), 1)}
    names = sorted(by_name)
    as_csv = ",".join(names) + "\n" + ",".join(by_name[name] for name in names)
    for text in as_csv, json.dumps(by_name, sort_keys=True):
        assert "the names group the cards as 2 + 8" in read(text, engine=engine)[1]
        assert tally(io.StringIO(text), engine=engine, columns=list(by_name)).wins == (1, 0)


@pytest.mark.parametrize("indent", range(18))
@pytest.mark.parametrize(
    ("first", "second", "moved"),
    [
        ("Black", "White", "WHITE"),
        ("Paul", "Pat", "Pat"),
        ("Ashley", "Hero", "h_ero"),
        ("A", "B", "b"),
        ("Zoë", "Émile", "émile"),
        ("Ann", "Bo", "p2"),
    ],
)
@pytest.mark.slow
def test_a_moved_label_is_found_at_any_column(engine, first, second, moved, indent):
    text = deep(f"{first}: {A} {second}: {B}", " " * indent + f"{moved}: {A} Cy: {B}")
    assert read(text, engine=engine)[0] == 201


@pytest.mark.parametrize("no_value", ["", "NA", '""', "-", "null"])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("seat1,seat2,seat3,board", f"{HERO},{VILLAIN},%s,{BOARD}"),
        ("id,BTN,SB,BB,board", f"7,%s,{HERO},{VILLAIN},{BOARD}"),
    ],
    ids=range(2),
)
def test_a_seat_that_is_empty_in_the_first_round_is_not_ignored(engine, header, row, no_value):
    text = f"{header}\n" + deep(row % no_value, row % "Kd Kh")
    line, message = read(text, game="holdem", engine=engine)
    assert line == 202 and "expected 0 cards under" in message
    # After a first bad line, too, a remark there is no hand.
    text += f"oops\n{deep(row % no_value, row % 'as good as p2')}"
    found = read(text, game="holdem", engine=engine, skip_bad=True)
    assert (found.wins, found.bad) == ((403, 0), 2)


@pytest.mark.parametrize("style", ["{} won: {} {} lost: {}", "{} (SB): {} {} (BB): {}"])
def test_a_capitalised_word_is_the_likeliest_label(engine, style):
    first = style.format("Ann", A, "Bo", B)
    swap = {"won": "lost", "lost": "won", "(SB):": "(BB):", "(BB):": "(SB):"}
    second = " ".join(swap.get(word.strip(":"), swap.get(word, word)) for word in first.split())
    assert read(deep(first, second), engine=engine).wins == (202, 0)
    assert read(deep(first, style.format("Bo", B, "Ann", A)), engine=engine)[0] == 201


@pytest.mark.parametrize("stems", [["X"] * 10, ["a"] * 5 + ["b"] * 5])
def test_repeated_names_as_r_and_pandas_number_them(stems):
    names = [f"{stem}.{stems[:n].count(stem)}".removesuffix(".0") for n, stem in enumerate(stems)]
    assert read(f"{','.join(names)}\n{cards(A, B)}").wins == (1, 0)


@pytest.mark.parametrize("row", ["2c,7d,9h,Js,Kc,AsAh,3d4d", f"{BOARD}: {HERO} - {VILLAIN}"])
def test_a_board_that_comes_first_is_noticed_among_any_marks(row):
    assert "the board comes last" in read(row, game="holdem")[1]
