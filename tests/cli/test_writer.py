"""One module writes every format."""

import pytest
from conftest import SAMPLE

from evaluator.cli import writer


@pytest.mark.parametrize(
    ("arguments", "key"),
    [([SAMPLE, "--check=492"], "expected"), (["judge", "./missing"], "examples")],
)
def test_a_new_format_needs_only_a_writer(cli, write, monkeypatch, arguments, key):
    monkeypatch.setitem(writer.WRITERS, "keys", lambda report: print(*next(iter(report.rows))))
    assert key in cli(*arguments, "--format=keys")[1].split()


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("ann;=1+1", "ann;'=1+1"),
        ('ann; "@SUM(A1)', '"ann;\' ""@SUM(A1)"'),
        ("ann\t+1", "ann\\t'+1"),
        ("A-2-3-4-5; a pair", "A-2-3-4-5; a pair"),
        ("ann\n=1", "ann\\n=1"),
        (writer.Paragraphs("Wrong.\n\n  -1\n"), '"Wrong.\n\n\'  -1"'),
    ],
)
def test_text_stays_text_in_a_csv(text, cell):
    assert writer.csv_cell(text) == cell
