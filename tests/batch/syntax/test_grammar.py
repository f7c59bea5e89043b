"""Lines as people type them. Each is tried alone and amid plain lines, on every engine."""

import io
import json
import re
import tarfile

import pytest
from conftest import LOSS, WIN, outcome, refusal

from evaluator import rounds, score, tally


@pytest.mark.parametrize(
    "line",
    [
        "8C TS KC 9H 4S 7D 2S 5D 3S AC",
        "8c ts kc 9h 4s 7d 2s 5d 3s ac",
        "8C 10S KC 9H 04S 7D 02S 5D 3S AC",
        "8♣ T♠ K♣\ufe0f 9♡ 4♠ 7♦ 2♠ 5♦ 3♠ A♣",
        "8C,TS,KC,9H,4S|7D,2S,5D,3S,AC",
        "|8C|TS|KC|9H|4S|7D|2S|5D|3S|AC|",
        '"8C";"TS";"KC";"9H";"4S";"7D";"2S";"5D";"3S";"AC"',
        "\t8C  TS\u00a0KC 9H 4S \t 7D 2S 5D 3S AC  ",
        "8CTSKC9H4S 7D2S5D3SAC",
        "8CTSKC9H4S7D2S5D3SAC",
        "8CTS KC9H4S 7D2S 5D3SAC",
        "['8C', 'TS', 'KC', '9H', '4S'] vs ['7D', '2S', '5D', '3S', 'AC']",
        "17,Black: 8C TS KC 9H 4S  White: 7D 2S 5D 3S AC,loss",
        "8C TS KC 9H 4S 7D 2S 5D 3S AC # not As or 2c",
        "\ufeff8C TS KC 9H 4S 7D 2S 5D 3S AC",
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.slow
def test_spellings_of_one_round(engine, line, end):
    total = tally(io.BytesIO(end.join([line] * 150).encode()), engine=engine)
    assert (total.wins, total.lines) == ((0, 150), 150)
    assert [note.kind for note in total.notes] == (["names"] if "Black" in line else [])
    (found,) = rounds(io.StringIO(line))
    assert found.hands == (("8c", "Ts", "Kc", "9h", "4s"), ("7d", "2s", "5d", "3s", "Ac"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("8C TS KC 9H 1S 7D 2S 5D 3S AC", 'expected 10 cards, found 9; "1S" is not a card'),
        ("5,Black 8C TS KC 9H 4X 7D 2S 5D 3S AC", 'expected 10 cards, found 9; "4X" is not'),
        ("8C TS KC 9H 4S 7D 2S 5D 3S", "expected 10 cards, found 9"),
        ("8C TS KC 9H 4S 7D 2S 5D 3S AC AD", "expected 10 cards, found 11"),
        ("8C TS KC 9H | 4S 7D 2S 5D 3S AC", '"|" splits a hand, after card 4'),
        ("| 8C TS KC 9H | 4S 7D 2S 5D 3S AC |", '"|" splits a hand, after card 4'),
        ("8CTSKC9H4S7D2S5D3SAX", '"8CTSKC9H4S7D2S5D3SAX" is not a card'),
        ("XCTSKC9H4S7D2S5D3SAC", "is not a card"),
        ("8C 8H KC 9H 1S 7D 2S 5D 3S AC,pair of 8s", '"1S" stands inside a hand'),
        ("8CTSKC9H 4S7D2S5D3SAC", "runs from one hand into the next"),
        ("8C 8c KC 9H 4S 7D 2S 5D 3S AC", "8c appears twice"),
        ("8C TS KC 9H 4S 7D 2S 5D 3S ACé", '"ACé" is not a card'),
        ("8C TS KC 9H 4S 7D 2S 5D 3S \x12C", "not text"),
        ("8C TS KC 9H 4S # 7D 2S 5D 3S AC", "found 5"),
    ],
)
@pytest.mark.parametrize("above", [0, 100])
@pytest.mark.slow
def test_damage(engine, line, cause, above):
    text = f"{WIN}\n" * above + f"{line}\n" + f"{LOSS}\n" * 100
    number, found = outcome(io.StringIO(text), engine=engine)
    assert number == above + 1 and cause in found
    total = tally(io.StringIO(text), skip_bad=True, engine=engine)
    assert (total.wins, total.bad, total.notes[0].line) == ((above, 100), 1, above + 1)


def test_bars_around_a_board(engine):
    def winner(line):
        found = outcome(io.StringIO(f"{line}\n" * 100), game="holdem", engine=engine)
        return getattr(found, "wins", found)

    assert winner("Qh Qd | As Ks | Qs Js Ts 2c 3d") == (0, 100)
    assert winner("Qh Qd | As Ks | Qs Js Ts | 2c | 3d") == (0, 100)
    assert winner("Qh Qd As Ks | Qs Js Ts | 2c 3d") == (0, 100)
    for line in (
        "Qs Js Ts 2c 3d | Qh Qd | As Ks",
        "KdKsJcJhJs AdAc KhTc",
        "[Kd Ks Jc Jh Js] [Ad Ac] [Kh Tc]",
        "Qs Js Ts,2c,3d,Qh Qd,As Ks",
        "As Ks\t2c 3c 4d 9h Th\tQh Qd",
        "Kd Ks Jc Jh Js  Ad Ac  Kh Tc",
    ):
        assert winner(line)[1].endswith("if it comes first, use --columns board,p1,p2")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (
            "As Ks Qh Qd 2c 7d 9h Js Kc",
            "9 cards fit --game holdem; or --game omaha with --players 1",
        ),
        (
            "17,Bob,As Ks,Qh Qd,2c 7d 9h Js Kc,Loss",
            "9 cards fit --game holdem; or --game omaha with --players 1",
        ),
        ("Ann, 3H, 4H, 5H, 6H, 8H", "found 5; 5 cards fit --players 1"),
        (WIN[:20], "7 cards fit --game holdem with --players 1; or --game stud with --players 1"),
        (
            f"{WIN} 2c 3d 5s 6s Qs",
            "15 cards fit --game holdem with --players 5; or --players 3; or --game omaha5",
        ),
        ("Al: As Ks Qh Ed: Qd", "found 4"),
    ],
)
def test_only_the_first_round_is_told_what_would_fit(engine, line, cause):
    assert outcome(io.StringIO(line), engine=engine)[1].endswith(cause)
    assert outcome(io.StringIO(line), engine=engine, skip_bad=True)[1].endswith(cause)
    assert re.fullmatch(
        r"expected 10 cards, found \d+(; the first extra is .2c.)?",
        outcome(io.StringIO(f"{WIN}\n{line}"))[1],
    )


def test_lines_that_are_no_rounds(engine):
    text = f"Hands as dealt\n\n1000\n# As\n{WIN}\n,,,\n1000\n{LOSS}\nTotal,1,2,3,4,5\n\x1a"
    total = tally(io.StringIO(text), engine=engine, strict=True)
    assert (total.wins, total.skipped) == ((1, 1), 3)
    notes = [(note.kind, note.line, note.cause) for note in total.notes]
    assert notes == [("skipped", 1, '"Hands as dealt" is not a round')]
    assert outcome(io.StringIO(f"{WIN}\nHands as dealt"), engine=engine)[0] == 2
    assert tally(io.BytesIO(b"Caf\xe9 hands\n" + WIN.encode()), engine=engine).wins == (1, 0)


def test_shared_cards(engine):
    text = f"{WIN}\n" * 70 + "AS AH KD 7C 2S 9H 8H 4D 3C AS\n" * 200
    total = tally(io.StringIO(text), engine=engine)
    assert (total.wins, total.shared, total.notes[0].line) == ((270, 0), 200, 71)
    assert outcome(io.StringIO(text), engine=engine, strict=True) == (71, "two players hold As")


def test_rounds_are_lazy_and_refuse_as_a_tally_does():
    found = rounds(io.StringIO(f"title\n{WIN}\nAs"))
    first = next(found)
    assert (first.game, first.line, first.winners) == ("five-card", 2, (0,))
    assert first.scores == ((1, 14, 13, 7, 2), (0, 9, 8, 4, 3, 2))
    assert refusal(next, found) == "3: expected 10 cards, found 1"
    assert "the file is empty" in refusal(list, rounds(io.StringIO()))


def test_playing_card_characters(engine):
    faces = "🂡 🂮 🂭 🂫 🂪 🂲 🂳 🂴 🂵 🂷"
    text = f"{faces}\n{faces.replace(' ', '')}\n🂡 {WIN}\n"
    assert tally(io.StringIO(text), engine=engine, strict=True).wins == (3, 0)
    assert next(rounds(io.StringIO(text))).hands[1] == ("2h", "3h", "4h", "5h", "7h")
    assert score("🃁🃝🃞🂱🂪") == score("Ad Qc Kc Ah Ts")


@pytest.mark.parametrize(
    "line", ["?? ?? ??", "🂠 🂠 🂠", "\0", "$", "worker 3 timed out", "2,NA,NA", "...  ..."]
)
def test_only_rounds_stand_between_rounds(engine, line):
    text = f"{WIN}\n" * 100 + f"{line}\n,,,\n-----\n{line}\n{LOSS}\n" * 50 + f"{line}\n" * 20
    number, cause = outcome(io.StringIO(text), engine=engine)
    assert number == 101 and "stands between rounds" in cause and "--skip-bad" in cause
    total = tally(io.StringIO(text), engine=engine, skip_bad=True)
    assert (total.wins, total.bad, total.skipped) == ((100, 50), 100, 20)
    assert [(note.kind, note.line) for note in total.notes] == [("bad", 101), ("skipped", 351)]


@pytest.mark.parametrize("start", [0, 3000, 3001, 3015, 3029, 89_000])
@pytest.mark.parametrize("length", [2, 4096, 70_000])
def test_a_zeroed_stretch_is_an_error(engine, start, length):
    text = bytearray(f"{WIN}\n".encode() * 3000)
    text[start : start + length] = bytes(length)
    line, cause = outcome(io.BytesIO(text), engine=engine)
    assert line == start // 30 + 1 and "NUL bytes" in cause


@pytest.mark.slow
def test_the_first_round_must_come_soon(engine):
    assert outcome(io.StringIO("\n" * 9_999 + WIN), engine=engine).wins == (1, 0)
    line, cause = outcome(io.StringIO("x" + "\n" * 10_000 + WIN), engine=engine, skip_bad=True)
    assert (line, cause) == (
        10_001,
        'no rounds in the first 10,000 lines; on line 1, "x" is not a round',
    )


@pytest.mark.parametrize("other", ["SA SK SQ SJ ST C2 D3 H4 S5 C7", "Ace of Spades, " * 10])
def test_a_round_in_another_notation_is_never_a_title_or_a_total(engine, other):
    assert outcome(io.StringIO(f"{other}\n{WIN}"), engine=engine)[0] == 1
    assert outcome(io.StringIO(f"{WIN}\n" * 100 + other), engine=engine)[0] == 101


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SA SK SQ SJ S10 H2 H3 H4 H5 H7", "the suits come first"),
        ("♠A ♠K ♠Q ♠J ♠10 ♥2 ♥3 ♥4 ♥5 ♥7", "the suits come first"),
        ("8C TS KC 9H 0r 7D 2S 5D 3S AC", '"0r" is not a card: it is a joker'),
        ("8C TS KC 9H 🃏 7D 2S 5D 3S AC", '"🃏" is not a card: it is a joker'),
        ("Ann 8C TS KC 9H C7 7D 2S 5D 3S AC", '"C7" is not a card: the suit comes first'),
        ("8C TS KC 9H 14s 7D 2S 5D 3S AC", '"14s" is not a card: the rank is a number'),
        ("14s 13s 12s 11s 14h 13h 12h 11h 14d 13d", "the rank is a number"),
        ("268442665 134224677 " * 5, "an integer from treys"),
        ("\x1b[31mAh\x1b[0m " * 10, "terminal colour codes"),
        (WIN.replace("AH", "\x1b[1;31mAH\x1b[0m"), "terminal colour codes"),
        (
            "PokerStars Hand #1: Hold'em\nDealt to Al [Ah Kd]\nAl: shows [Ah Kd 2c]",
            "a hand history",
        ),
        ("*** FLOP *** [2c 3d 4h]", "a hand history"),
        ("variant = 'NT'\nactions = [\n  'd dh p1 Ac2d',\n  'd db JcTs2d',\n]", "a hand history"),
        ("Ace of Spades, " * 10, "the suits are in words"),
        ("Ace of Spades", "the suits are in words"),
        ("A spades, K hearts, 2 clubs, 9 hearts, 3 hearts", "the suits are in words"),
        ("1,10,1,11,1,13,1,12,1,1,9", "see the UCI recipe in docs/recipes.md"),
        (
            "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,CLASS\n1,10,1,11,1,13,1,12,1,1,9",
            "line 2, the cards are numbers",
        ),
    ],
)
def test_forms_that_we_refuse_are_named(engine, text, cause):
    assert cause in refusal(tally, io.StringIO(f"{text}\n" * 50), engine=engine)


SIX_HANDS = "AsKs,QhQd,2c2d,7h8h,TsTd,4c5d,Qs Js 9c 3h 6d"


@pytest.mark.parametrize(
    ("header", "hints"),
    [
        ("", "holdem with --players 6; or --game omaha with --players 3; or --game omaha6"),
        ("p1,p2,p3,p4,p5,p6,board", "holdem with --players 6"),
        ("p1,p2,p3,p4,p5,p6,table", "holdem with --players 6"),
        ("Player 1 vs Player 2", "omaha6"),
    ],
)
def test_the_games_that_fit_agree_with_the_header(header, hints):
    cause = outcome(io.StringIO(f"{header}\n{SIX_HANDS}"))[1]
    assert cause.partition("17 cards fit --game ")[2].partition("; to name")[0] == hints


@pytest.mark.parametrize(
    ("line", "extra"),
    [
        (f"{WIN} Qd", "Qd"),
        (f"{WIN}, pair of 8s, well played", "8s"),
        (f"2d,{WIN[:14]},{WIN[15:]}", "2d"),
        (f"{WIN[:14]} 9s | {WIN[15:]}", "9s"),
        (f"as dealt: {WIN}", "as"),
        (f"{WIN}Qd".replace(" ", ""), "Qd"),
    ],
)
def test_an_extra_card_is_named(line, extra):
    assert outcome(io.StringIO(f"{WIN}\n{line}"))[1].endswith(f'found 11; "{extra}" is extra')


def test_an_extra_card_in_a_field_is_named():
    text = f"p1,p2\n{WIN[:14]},{WIN[15:]}\n{WIN[:14]} Qd,{WIN[15:]}"
    assert '"p1", found 6; "Qd" is extra' in outcome(io.StringIO(text))[1]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", [str, str.split])
@pytest.mark.parametrize("skip_bad", [False, True])
def test_a_json_array_is_named(indent, shape, skip_bad):
    text = json.dumps([{"p1": shape(WIN[:14]), "p2": shape(WIN[15:])}] * 3, indent=indent)
    assert "a JSON array" in outcome(io.StringIO(text), skip_bad=skip_bad)[1]


@pytest.mark.parametrize("skip_bad", [False, True])
def test_a_png_or_a_tar_file_is_not_text(engine, write, skip_bad):
    with tarfile.open(write("", "hands.tar"), "w") as archive:
        archive.add(write(f"{WIN}\n" * 100))
    png = write(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "hands.png")
    for path in "hands.tar", png:
        assert outcome(path, engine=engine, skip_bad=skip_bad)[1].startswith("this is not text")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "cp037"])
@pytest.mark.parametrize("copies", [10, 10_000])
def test_an_encoding_that_fails_is_named(encoding, copies):
    text = f"{WIN}\n".encode() * copies
    assert outcome(io.BytesIO(text), encoding=encoding)[1].endswith("leave out --encoding")


def test_an_encoding_that_garbles_a_later_line_is_named():
    text = f"{WIN}\n{WIN.replace('S', '♠')}\nZoë\n{WIN}".encode()
    assert outcome(io.BytesIO(text), encoding="cp1252")[1].endswith("leave out --encoding")
