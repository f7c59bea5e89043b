"""Which path takes which lines: the only proof, short of a clock, that a fast path ran."""

import io

import pytest
from conftest import SAMPLE
from spellings import VARIABLE_WIDTH, spelled, tens

from evaluator.batch.options import Options
from evaluator.batch.reader import Reader
from evaluator.batch.scan import SourceScan
from evaluator.batch.syntax.lines import PREAMBLE_LINES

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
    assert found["python"] == 2 and found["fixed-width" if label else "euler"] > 900


@pytest.mark.parametrize("name", VARIABLE_WIDTH)
def test_only_the_first_round_of_any_spelling_is_read_in_python(native, name):
    # In a mixed file, Python may also read the first name that is not ASCII.
    assert paths(spelled(LINES, name), native)["python"] <= (2 if name == "mixed" else 1)


@pytest.mark.parametrize(
    "odd",
    [
        "Player 1,Player 2",
        "Table {}, late session",
        "Hand {}",
        "Раздача {} — финал",
        "?? ??",
        "As {}",
        "As 2c As 4h 5h 6h 7h 8h 9h Th",
    ],
)
@pytest.mark.parametrize("strict", [False, True])
def test_odd_lines_after_the_first_are_only_counted(native, odd, strict):
    if strict and "Player" in odd:
        odd = "Totals"  # only Python can tell a refused header from one that changes the order
    text = "".join(
        f"{line}\n" + f"{odd.format(n)}\n" * (n % 9 == 0) for n, line in enumerate(LINES)
    )
    assert paths(text, native, skip_bad=True, strict=strict)["python"] == 2


@pytest.mark.parametrize("delimiter", ",;\t| ")
def test_named_columns_stay_on_the_vector_path(native, delimiter):
    names = ["best", *(f"p{player}_{card}" for card in range(1, 6) for player in (2, 1)), "note"]
    rows = [names]
    for number, cards in enumerate(map(str.split, map(tens, LINES))):
        note = f'"é{delimiter}As{"!" * (number % 7)}"'
        rows.append([cards[0], *(cards[5 * p + i] for i in range(5) for p in (1, 0)), note])
    assert paths("".join(delimiter.join(row) + "\n" for row in rows), native)["python"] == 2


def test_reordered_lines_of_one_width_take_the_fixed_width_path(native):
    text = "p2,p1\n" + "".join(f"{line[15:]},{line[:14]}\n" for line in LINES)
    assert paths(text, native)["fixed-width"] > 900


def test_a_file_of_bad_lines_is_refused_quickly(native):
    reader = Reader(Options(engine=native, skip_bad=True), None)
    assert not any(batch.n_rounds for batch in reader.read(memoryview(b"As Ks Qs\n" * 1000)))
    assert (reader.line_reader.counts["bad"], reader.lines_by_path["python"]) == (
        1000,
        PREAMBLE_LINES,
    )


@pytest.mark.parametrize("bad", ["AS KS QS JS,2C 3C 4C 5C 6C", "AS KS QS JS TS 9S,2C 3C 4C 5C 6C"])
def test_bad_lines_between_a_header_and_the_first_round_are_only_counted(native, bad):
    rows = [f"{line[:14]},{line[15:]}" for line in LINES]
    text = "\n".join(["p1,p2", *[bad] * 1000, *rows])
    assert paths(text, native, skip_bad=True)["python"] == PREAMBLE_LINES + 1
