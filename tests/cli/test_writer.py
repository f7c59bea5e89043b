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
