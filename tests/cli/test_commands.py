import csv
import hashlib
import io
import json
import re
from collections import Counter

import oracle
import pytest
from conftest import SAMPLE, needs_kernel

from evaluator import tally


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_show(cli):
    arguments = ["show", "AsKs", "QhQd", "--board", "QsJsTs"]
    report = json.loads(cli(*arguments, "--format=json")[1])
    best = {"score": [8, 14], "name": "royal flush", "rating": 30720}
    assert report["winners"] == [1]
    assert report["hands"][0] == {**best, "best_five": ["As", "Ks", "Qs", "Js", "Ts"]}
    assert rows_of(cli(*arguments, "--format=csv")[1])[1]["best_five"] == "Qs Qh Qd Js Ts"
    assert cli("show", "AsKsQsJsTs") == (0, "Player 1  As Ks Qs Js Ts  royal flush\n", "")
    assert (
        cli("show", "AsKs", "AsKh", "--board=2c3d9h")[2] == "note: more than one player holds As\n"
    )
    assert cli("show", "AsKs", "2c2h", "--board=2d3d9h", "--game=omaha")[2].startswith(
        "Player 1: exp"
    )
    assert '"As" is one card' in cli("show", "As", "Ks", "--board=2c3d4h9sJc")[2]
    assert cli("show", "AsKs", "--board", "Qs", "Js", "Ts")[2].startswith("expected a board")
    assert "royal flush" in cli("show", "As", "--board=KsQsJsTs")[1]


@needs_kernel
def test_equity(cli):
    report = json.loads(cli("equity", "AsKs", "QhQd", "--format=json")[1])
    first = {"hand": "AsKs", "wins": 787966, "ties": 6732, "stderr": 0}
    assert (report["exact"], report["deals"], report["game"]) == (True, 1712304, "holdem")
    assert report["players"][0] == {**first, "equity": pytest.approx(0.462144572)}
    assert rows_of(cli("equity", "AsKs", "QhQd", "--format=csv")[1])[1]["exact"] == "true"
    out = cli("equity", "AA", "KK", "--trials=1000", "--seed=5")[1]
    assert "+/- " in out and re.search("Sampled: 1,000 deals .* seed 5", out)
    assert cli("equity", "AA", "KK", "--trials=9", "--exact")[0] == 2
    assert cli("equity", "As", "Ks", "Qh", "Qd")[0] == 1
    assert "ends with a comma" in cli("equity", "QQ+,", "AKs", "random")[2]
    assert cli("equity", "AA", "KK", "--board=2c", "--dead=3C")[1].startswith(
        "Board: 2c\nDead: 3c\n"
    )


@needs_kernel
def test_census(cli):
    five, six = map(json.loads, cli("census", "--cards=5,6", "--format=json")[1].splitlines())
    assert (five["hands"], six["hands"], five["categories"][8]["count"]) == (2598960, 20358520, 40)
    assert rows_of(cli("census", "--game=shortdeck", "--format=csv")[1])[6]["category"] == "flush"
    assert re.search(r"\nquads +624 +0.0240%", cli("census")[1])
    assert cli("census", "--cards=4")[0] == 2


def test_the_sample_is_what_its_seed_deals(cli, engine):
    assert cli("deal", 1000, "--seed", 54, "--engine", engine)[1] == SAMPLE.read_text()


def test_a_seeds_bytes_never_change(cli, engine):
    dealt = cli(
        "deal", 9000, "--seed", 2**64 - 1, "--game=shortdeck", "--players=3", "--engine", engine
    )
    assert hashlib.sha256(dealt[1].encode()).hexdigest()[:16] == "a3c1b0f1762b733e"


@pytest.mark.parametrize("game", oracle.SIZES)
def test_dealt_files_are_fair_and_tally(cli, game):
    text = cli("deal", 3000, "--seed=1", "--game", game, "--players=4")[1]
    assert tally(io.StringIO(text), game=game, players=4, strict=True).rounds == 3000
    deck = oracle.deck_of(game)
    for column in 0, -1:
        seen = Counter(line.split()[column] for line in text.splitlines())
        mean = 3000 / len(deck)
        assert sum((seen[card.upper()] - mean) ** 2 / mean for card in deck) < 2 * len(deck)


def test_deal_names_the_seed_that_it_picks(cli):
    _, out, err = cli("deal", 3)
    assert cli("deal", 3, "--seed", err.split()[-1]) == (0, out, "")
