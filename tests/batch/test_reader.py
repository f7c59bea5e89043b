"""Which path takes which lines: the only proof, short of a clock, that a fast path ran."""

import io

import pytest
from conftest import SAMPLE
from spellings import VARIABLE_WIDTH, spelled, tens

from evaluator import tally
from evaluator.batch.options import Options
from evaluator.batch.scan import SourceScan

LINES = SAMPLE.read_text().splitlines()


def paths(text, engine, **settings):
    scan = SourceScan(io.BytesIO(text.encode()), Options(engine=engine, **settings).checked())
    assert list(scan) and scan.counts().wins == (492, 508)
    assert scan.reader.lines_by_path.total() == scan.counts().lines
    return scan.reader.lines_by_path


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("label", ["", "Ashley: ", "Zoë: ", "李:"])
def test_lines_of_one_width_take_a_faster_path(native, label, end):
    found = paths("".join(f"{label}{line}{end}" for line in ["title", *LINES]), native)
    assert found["python"] <= 3 and found["fixed-width" if label else "euler"] > 900


def test_python_reads_no_line_of_a_plain_file(native):
    assert paths(SAMPLE.read_text(), native)["python"] == 0


@pytest.mark.parametrize("name", VARIABLE_WIDTH)
def test_only_the_first_lines_of_any_spelling_are_read_in_python(native, name):
    # Python may also read the first line with a name that is not ASCII.
    assert paths(spelled(LINES, name), native)["python"] <= (
        2 if name in ("mixed", "alphabets") else 1
    )


@pytest.mark.parametrize(
    "odd",
    [
        "Player 1 wins pot {}",
        "Player 2 beats Player 1",
        "Table {}, late session",
        "Hand {}",
        "Раздача {} — финал",
        "?? ??",
        "As {}",
        "As 2c As 4h 5h 6h 7h 8h 9h Th",
        "Hand #{}: As 2c",
        "#{},As 2c 3s 4h 5h 6h 7h 8h 9h Th",
        "one\ntwo\n\nthree",
    ],
)
@pytest.mark.parametrize("step", [1, 9])
def test_bad_lines_after_the_first_are_only_counted(native, odd, step):
    rest = (f"{odd.format(n)}\n" * (n % step == 0) + f"{LINES[n]}\n" for n in range(1, 1000))
    assert paths(f"{LINES[0]}\n" + "".join(rest), native, skip_bad=True)["python"] <= 6


@pytest.mark.parametrize(
    "other",
    [
        "Hands as dealt",
        "id,p1,p2",
        "# Player 1 wins pot 7",
        "# see hand 2, hand 1 above",
        '# 5" chips',
        f"# 7,{LINES[0]}",
        f"#{LINES[0]}",
        "#todo",
        ",,,",
    ],
)
def test_comments_and_repeats_stay_in_the_kernel(native, other):
    rows = "".join(f"{other}\n1,{line[:14]},{line[15:]}\n" for line in LINES)
    assert paths(f"Hands as dealt\nid,p1,p2\n{rows}", native)["python"] == 4


@pytest.mark.parametrize(
    ("row", "columns"),
    [
        ("Player 2: {b} Player 1: {a}", None),
        ("Hand {n}: P1 (Ann) {a}, P2 (Paul) {b}, P2 wins", None),
        ('{{"hand": {n}, "p2": {{"hand": "{b}"}}, "p1": {{"hand": "{a}"}}}}', None),
        ("Hand {n}: Player: {a} Hank: {b}", None),
        ("them={b} us={a}", "us,them"),
        ("王={b} Зоя={a}", "Зоя,王"),
        ("Hand {n}: Ann beat Bo. Ann: {a} Bo: {b}", None),
        ("Zoë {n}00: {a} 李: {b}", None),
        ("Paul{n}: {a} Anna{n}: {b}", None),
        ("Ann: {a} Ann: {b}", "p1,p2"),
        ("P1: {a} vs {b}", None),
        ('{{"n": {n}, "hero": "{a}", "say": "\\"#1\\" {{:\\" \\"", "villain" : "{b}"}}', None),
        ('{{"seats": [{{"name": "Zo\\u00eb", "cards": "{a}"}}, {{"cards": "{b}"}}]}},', None),
    ],
)
def test_labels_in_the_first_rounds_order_stay_in_the_kernel(native, row, columns):
    rows = (row.format(n=n, a=tens(line[:14]), b=line[15:]) for n, line in enumerate(LINES))
    most = 1 if row.isascii() else 2
    assert paths("\n".join(rows), native, columns=columns)["python"] <= most


@pytest.mark.parametrize("delimiter", ",;\t| ")
def test_named_columns_stay_on_the_vector_path(native, delimiter):
    names = ["best", *(f"p{player}_{card}" for card in range(1, 6) for player in (2, 1)), "note"]
    rows = [names]
    for number, cards in enumerate(map(str.split, map(tens, LINES))):
        note = f'"é{delimiter}As{"!" * (number % 7)}"'
        rows.append([cards[0], *(cards[5 * p + i] for i in range(5) for p in (1, 0)), note])
    assert paths("".join(delimiter.join(row) + "\n" for row in rows), native)["python"] == 2


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_row_with_line_breaks_stays_in_the_kernel(native, end):
    notes = ['"big\npot"', "ok", '"said ""hi"",\n\ntwice"']
    rows = (f"{line[:14]},{notes[n % 3]},{line[15:]}\n" for n, line in enumerate(LINES))
    assert paths(f"p1,note,p2\n{''.join(rows)}".replace("\n", end), native)["python"] == 3


def test_reordered_lines_of_one_width_take_the_fixed_width_path(native):
    text = "p2,p1\n" + "".join(f"{line[15:]},{line[:14]}\n" for line in LINES)
    assert paths(text, native)["fixed-width"] > 900


def test_names_in_ignored_columns_stay_in_the_kernel(native):
    rows = (f"p{n % 2 + 1},{tens(line[:14])} (Ann),{line[15:]}\n" for n, line in enumerate(LINES))
    assert paths("winner,p1,p2\n" + "".join(rows), native)["python"] == 2


@pytest.mark.parametrize("delimiter", ",;\t| ")
@pytest.mark.parametrize("digits", [3, 4])
def test_digits_may_vary_in_the_ignored_fields_of_a_fixed_width(native, delimiter, digits):
    rows = [["id", "p1", "pot", "p2", "winner"]]
    for n, line in enumerate(LINES):
        hands = line.replace(" ", "")
        rows.append(
            [f"{n:0{digits}}", hands[:10], f"{n % 10}.{n % 7}", hands[10:], f"p{n % 2 + 1}"]
        )
    text = "".join(delimiter.join(row) + "\n" for row in rows)
    assert paths(text, native)["fixed-width"] > 900


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("digits", [3, 4])
@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("{n},P1 {a},7,P2 {b}", "{n},P2 {a},7,P1 {b}"),
        ("{n},{a} 1,7,{b}", "{n},{a} 1,,,{b}"),
        ("{n},{a},77,{b}", "{n},{a},7,,{b}"),
        ("{n},{a},77,{b}", "{n},{a},7\n,{b}"),
    ],
)
@pytest.mark.slow
def test_no_other_byte_may_vary_in_a_fixed_width(native, delimiter, digits, usual, odd):
    def outcome(engine, row_150):
        rows = ["id,a,pot,b"]
        for n, line in enumerate(LINES[:160]):
            row = row_150 if n == 150 else usual
            rows.append(row.format(n=f"{n:0{digits}}", a=line[:14], b=line[15:]))
        text = "\n".join(rows).replace(",", delimiter)
        found = tally(io.StringIO(text), engine=engine, skip_bad=True)
        return found.wins, found.bad

    assert outcome(native, odd) == outcome("python", odd) != outcome("python", usual)


def test_numbers_may_vary_in_json_of_one_width_and_keys_may_not(native):
    rows = [
        f'{{"n": {1000 + n}, "p1": "{line[:14]}", "pot":{n % 10}.{n % 7}, "p2": "{line[15:]}"}}\n'
        for n, line in enumerate(LINES)
    ]
    rows[900] = f'{{"n": 1900, "p2": "{LINES[900][15:]}", "pot":0.4, "p1": "{LINES[900][:14]}"}}\n'
    found = paths("".join(rows), native)
    assert found["fixed-width"] > 800 and found["python"] == 2
