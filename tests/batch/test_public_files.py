"""Other people's files, which are not ours to ship."""

import csv
import json

import pandas
import pytest
from conftest import ROOT

from evaluator import score, showdown, table

DATA = ROOT.parent / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="there is no ../shared/data")


def load(name):
    return json.loads((DATA / "public" / name).read_text())


@pytest.mark.slow
def test_tallies(cli, engine):
    cases = list(
        csv.DictReader((DATA / "cases" / "tallies.tsv").read_text().splitlines(), delimiter="\t")
    )
    assert cases
    for case in cases:
        path = DATA / "public" / case["file"]
        status, out, err = cli(path, *case["options"].split(), "--format=json", "--engine", engine)
        if case["error_line"]:
            assert (status, out) == (1, "") and err.startswith(f"{path}:{case['error_line']}: ")
            continue
        report = json.loads(out)
        found = [*report["wins"], *(report[key] for key in ("ties", "skipped", "bad", "shared"))]
        expected = [
            *case["wins"].split(),
            *(case[key] for key in ("ties", "skipped", "bad", "shared")),
        ]
        assert found == list(map(int, expected)), case


@pytest.mark.parametrize("name", ["reading.json", "names-and-ends.json"])
@pytest.mark.slow
def test_headers_and_comments(cli, write, engine, name):
    cases = json.loads((DATA / "cases" / name).read_text())
    assert cases
    for case in cases:
        path = write(case["text"])
        status, out, _ = cli(path, *case["options"], "--format=json", "--engine", engine)
        assert status in (0, 1)
        assert (json.loads(out)["wins"] if status == 0 else "error") in case["accept"], case["name"]


def test_exercism():
    cases = load("exercism-poker.json")["cases"]
    assert cases
    for case in cases:
        hands = case["input"]["hands"]
        assert [hands[winner] for winner in showdown(hands)] == case["expected"], case[
            "description"
        ]


@pytest.mark.parametrize("size", [5, 7])
def test_phevaluator(size):
    places = load(f"phevaluator-{size}cards.json")
    assert places
    for hand, place in places.items():
        assert score(hand).rank == place, hand


def test_project_eulers_file_as_a_dataframe():
    assert (pandas.DataFrame(table(DATA / "public" / "euler54.txt")).p1_share == 1).sum() == 376
