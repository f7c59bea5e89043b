"""Which tier takes which lines: the only proof, short of a clock, that a fast path ran."""

from conftest import SAMPLE

from evaluator.batch.options import Options
from evaluator.batch.reader import Reader


def test_plain_lines_go_as_even_vectors(native):
    reader = Reader(Options(engine=native), None)
    text = memoryview(b"title\n" + SAMPLE.read_bytes())
    assert sum(rounds.size for rounds in reader.read(text)) == 1000
    assert reader.tiers["python"] == 2 and reader.tiers["even"] >= 1000 - 65
