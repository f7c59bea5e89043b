"""A # never hides a round in silence."""

import io

import pytest
from conftest import LOSS, WIN, outcome, refusal

from evaluator import rounds, table, tally

A, B = WIN[:14], WIN[15:]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id,p1,p2", f'"#2",{A},{B}'),
        ("table,p1,p2", f"Table #3,{A},{B}"),
        ("n,id,p1,p2", f"1,#N/A,{A},{B}"),
        ("p1,table,p2", f"{A},Table #3,{B}"),
        ("hero,table,villain,note", f"{A},#3,{B},#N/A"),
        ("p1,p2,note", f'{A},{B},"Lee, J #3"'),
        ("p1,p2,note", f"{A},{B},win # not 8s, or 9s"),
        ("p1,p2", f"{A},{B}  # 8s, or was it 9s"),
        ("", f"Hand #12: {WIN}"),
        ("", f"Hand # 12: {WIN} # {LOSS}"),
        ("", f'"#2",{A},{B}'),
        ("", f'{A},"seat #2",{B}'),
    ],
    ids=range(12),
)
def test_a_number_sign_is_text(engine, header, row):
    total = tally(io.StringIO(f"{header}\n" + f"{row}\n" * 150), engine=engine, strict=True)
    assert (total.wins, total.skipped) == ((150, 0), 0)


@pytest.mark.parametrize("header", ["", "id,p1,p2", "id,hero,villain", "# id,p1,p2"])
@pytest.mark.parametrize("value", ["#N/A", "#12", " ####", "#"])
@pytest.mark.parametrize("above", [0, 100])
@pytest.mark.slow
def test_a_value_that_starts_with_one_is_an_error(engine, header, value, above):
    good = f"1,{A},{B}\n"
    text = f"{header}\n" + good * above + f"{value},{B},{A}\n{good}" * 100
    line, cause = outcome(io.StringIO(text), engine=engine)
    assert line == above + 2 and "add a space after #" in cause and "--no-comments" in cause
    assert tally(io.StringIO(text), engine=engine, skip_bad=True).bad == 100
    assert tally(io.StringIO(text), engine=engine, comments=False).wins == (above + 100, 100)


@pytest.mark.parametrize(
    "text", [f"{WIN}\n# {LOSS}\n", f"{WIN}\n\t#{LOSS}\n", f"# id,p1,p2\n1,{A},{B}\n# 2,{B},{A}\n"]
)
def test_any_other_comment_leaves_no_trace(engine, text):
    total = tally(io.StringIO(text * 100), engine=engine, strict=True)
    assert (total.wins, total.skipped, total.notes) == ((100, 0), 0, ())


@pytest.mark.parametrize("row", [f"Hand #12: {WIN[:-3]}", f'"#2",{WIN[:-3]}'], ids=range(2))
def test_a_damaged_round_after_one_is_refused(engine, row):
    line, cause = outcome(io.StringIO(f"{WIN}\n" * 100 + row), engine=engine)
    assert line == 101 and "found 9" in cause


def test_an_id_that_looks_like_a_card_hides_no_row(engine):
    text = "id,p1,p2\n" + f"1,{A},{B}\n" * 100 + f"#2c,{A},{B}"
    assert outcome(io.StringIO(text), engine=engine)[0] == 102


def test_a_file_that_is_all_comments_says_what_to_do():
    assert "comments=False" in refusal(tally, io.StringIO(f"id,p1,p2\n#1,{A},{B}"))
    assert "comments=False" in refusal(tally, io.StringIO(f"#1,{A},{B}"))
    assert "comments=False" in refusal(tally, io.StringIO(f"Seat #1: {A} Seat #2: {B}"))


def test_comments_can_be_turned_off_everywhere(cli, write):
    path = write(f"#1 {WIN}\n#2 {A} #3 {B}\n")
    assert cli(path, "-q", "--no-comments") == (0, "2\n", "")
    assert cli(path, "-q", "--each", "--no-comments")[1] == "1\n1\n"
    assert len(list(rounds(path, comments=False))) == len(table(path, comments=False)["line"]) == 2
    assert "found 11" in refusal(tally, write(f"{WIN} # 8s"), comments=False)


def test_show_refuses_a_comment(cli):
    status, _, err = cli("show", "# As Ks | Qh Qd | 2c 7d 9h")
    assert status == 1 and "it is a comment" in err
    assert "Player 1 wins" in cli("show", f"Hand #1: {WIN}")[1]


@pytest.mark.parametrize(
    ("header", "row", "odd"),
    [
        ("p1,p2", f"{A},{B}", f"#N/A,{B}"),
        ("p1,p2", f"{A},{B}", "#REF!,#REF!"),
        ("p1,p2", f"{A},{B}", f"#{A},{B}"),
        ("hero;villain", f"{A};{B}", "####;####"),
        ("id,p1,p2", f"1,{A},{B}", f"#7,{A},"),
        ("name\tp1\tp2", f"x\t{A}\t{B}", f"#\t{A}\t{B}"),
        ("id p1 p2", f'1 "{A}" "{B}"', "#7 NA NA"),
        ("", f"{A},{B}", f"#N/A,{B}"),
        ("", WIN, "#VALUE!"),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("above", [0, 100])
def test_a_row_that_starts_with_one_never_vanishes(engine, header, row, odd, above):
    text = f"{header}\n" + f"{row}\n" * above + f"{odd}\n{row}\n" * 50
    line, cause = outcome(io.StringIO(text), engine=engine)
    assert line == above + 2 and "add a space after #" in cause
    total = tally(io.StringIO(text), engine=engine, skip_bad=True)
    assert (total.wins, total.bad) == ((above + 50, 0), 50)


@pytest.mark.parametrize("comment", ["#todo", "## Part two, late", "# N/A,N/A", f"#\t{WIN}"])
def test_a_comment_that_is_no_row(engine, comment):
    text = "#source,club\np1,p2\n" + f"{A},{B}\n{comment}\n#source,club\n" * 100
    total = tally(io.StringIO(text), engine=engine)
    assert (total.wins, total.notes) == ((100, 0), ())
