"""What may stand above the first round and below the last."""

import io

import pytest
from conftest import WIN, outcome

from evaluator import tally
from evaluator.batch import shards
from evaluator.batch.options import Options
from evaluator.batch.scan import SourceScan
from evaluator.batch.syntax import handover, lines

A, B = WIN[:14], WIN[15:]


def missing(count):
    return "".join(f"{number},,\n\n,,\n# a remark\n" for number in range(count))


def counts(text, **options):
    total = tally(io.StringIO(text), **options)
    return total.wins, total.skipped, total.bad


@pytest.mark.parametrize(("above", "below"), [(20, 0), (0, 20)])
def test_twenty_titles_and_totals_are_skipped(engine, above, below):
    text = "id,p2,p1\n" + missing(above) + f"7,{B},{A}\n" * 100 + missing(below)
    assert counts(text, engine=engine) == ((100, 0), above + below, 0)


@pytest.mark.parametrize(("above", "below", "line"), [(21, 0, 2), (0, 21, 102), (0, 400, 102)])
def test_more_are_bad_lines(engine, above, below, line):
    text = "id,p2,p1\n" + missing(above) + f"7,{B},{A}\n" * 100 + missing(below)
    found, cause = outcome(io.StringIO(text), engine=engine)
    assert found == line and "more than 20 such lines" in cause and "--skip-bad" in cause
    assert counts(text, engine=engine, skip_bad=True) == ((100, 0), 0, above + below)


def test_a_bad_line_above_is_still_bad_when_it_comes_again(engine):
    text = "NA NA\n" * 21 + f"{WIN}\nNA NA\n" * 100 + WIN
    assert counts(text, engine=engine, skip_bad=True) == ((101, 0), 0, 121)


def test_the_note_is_on_the_earliest_bad_line(engine):
    total = tally(io.StringIO("title\n" * 21 + f"{A}\n{WIN}"), engine=engine, skip_bad=True)
    assert (total.bad, [note.line for note in total.notes]) == (22, [1])


@pytest.mark.parametrize("skip_bad", [False, True])
@pytest.mark.parametrize("length", [20, 21, 600])
@pytest.mark.slow
def test_a_footer_that_spans_shards(native, write, monkeypatch, skip_bad, length):
    monkeypatch.setattr(shards, "SMALLEST_SHARD", 20_000)
    footer = f"{'51 50 45 ' * (400 if length < 100 else 12)}\n" * length
    text = f"{WIN}\n" * 10_000 + footer
    with open(write(text), "rb") as stream:
        expected = outcome(stream, engine=native, skip_bad=skip_bad)
    assert outcome("poker.txt", engine=native, skip_bad=skip_bad, threads=3) == expected
    assert isinstance(expected, tuple) == (length > 20 and not skip_bad)


@pytest.mark.parametrize("comment", ["# round {}", "# Player 1 beats Player 2, pot {}"])
def test_bad_rows_do_not_search_every_line_above(monkeypatch, comment):
    searched = []

    def find_layout(above, *rest, search=lines.find_layout):
        searched.extend(above)
        return search(above, *rest)

    monkeypatch.setattr(lines, "find_layout", find_layout)
    rows = "".join(f"{comment.format(n)}\n{A},{B[:-3]},{A}\n" for n in range(300))
    text = f"p2,p1,best\n{rows}{B},{A},{A}\n"
    assert counts(text, skip_bad=True) == ((1, 0), 0, 300)
    assert len(searched) < 4 * 300


def test_the_kernel_is_given_no_comments_to_look_for():
    text = "".join(f"# remark {n}\n" for n in range(100)) + f"My hands\n# p2,p1\n{B},{A}\n"
    options = Options().checked()
    scan = SourceScan(io.StringIO(text), options)
    assert list(scan)
    above = handover.kernel_layout(scan.reader.start, options).above
    assert sorted(above.splitlines()) == [b"# p2,p1", b"My hands"]


def test_a_bad_line_below_the_totals_is_blamed_itself(engine):
    text = f"id,p1,p2\n1,{WIN[:14]},{WIN[15:]}\nTotal,1,0\n#DIV/0!,,\n"
    line, message = outcome(io.StringIO(text), engine=engine)
    assert line == 4 and "#DIV/0!" in message
