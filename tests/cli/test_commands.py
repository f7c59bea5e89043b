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


@pytest.mark.parametrize(
    ("line", "game", "cause"),
    [
        ("8C TS KC 9H 4S 7D 2S 5D 3S AC", None, "the highest card"),
        (
            "17, Black: 9S 9H KD JC 3S  White: 9D 9C KH 10S 8D # As",
            None,
            "the second kicker of a pair",
        ),
        ("17 Black: 8CTSKC9H4S White: 7D2S5D3SAC loss", None, "the highest card"),
        ("AsKs QhQd QsJsTs2c3d", "holdem", "the category"),
        ("As Ks Qs Js Ts Ad 2c 3h 4s 5d", None, "the category"),
        ("KS KH 4D 4C AS KD KC 5H 5S 2D", None, "the second pair of two pair"),
        ("AS 2H 3D 4C 5S KS KH KD 9C 8S 2C 3C 7H 8H 9H", None, "A-2-3-4-5"),
        ("As 9c Kh Qc 6c 7d 8h Ks Kd", "shortdeck", "A-6-7-8-9"),
        (
            "As 2s 3d 4d 8h Kh Kd 9c 9d 9h Ts Jc Qh 2c",
            "stud-hilo",
            "the category for the high, with one low",
        ),
    ],
)
def test_show_takes_a_line_and_says_what_decided_it(cli, line, game, cause):
    options = ["--game", game] * bool(game)
    quoted = cli("show", line, *options)
    assert quoted == cli("show", *line.split(), *options)
    report = json.loads(cli("show", line, *options, "--format=json")[1])
    assert report["decided_by"] == cause and quoted[1].endswith(f": {report['reason']}.\n")


def test_show_never_regroups_hands(cli):
    assert "expected 9 cards" in cli("show", "As Ks | Qh Qd | 2c 7d 9h", "--game=holdem")[2]
    assert cli("show", "As Ks Qh Qd 2c 7d 9h 9s 9c")[2].endswith("9 cards fit --game holdem\n")
    assert cli("show", "As Ks Qs Js", "2c 3c 4c 5c 6c 7c")[2].startswith("Player 1: expected")
    assert '"1S" is not a card' in cli("show", "8C TS KC 9H 1S 7D 2S 5D 3S AC")[2]


def test_a_split_game(cli, write):
    spot = "As4cJhJd", "Ad4dKcKd", "--board=2c3d7hKsQd", "--game=omaha-hilo"
    out = cli("show", *spot)[1]
    assert out.count("seven-four-three-two-ace low") == 2 and "25.0% of the pot" in out
    assert [row["share"] for row in rows_of(cli("show", *spot, "--format=csv")[1])] == [
        "0.25",
        "0.75",
    ]
    tallied = write("As4cJhJd Ad4dKcKd 2c3d7hKsQd\nAs4cJhJd Ad4dKcKd 2c9d9hKsQd"), spot[-1]
    assert re.search(r"Player 2 pots +1.75 +87.5%", cli(*tallied)[1])
    assert json.loads(cli(*tallied, "--format=json")[1])["shares"] == [0.25, 1.75]
    assert [row["shares"] for row in rows_of(cli(*tallied, "--format=csv")[1])] == ["0.25", "1.75"]
    assert rows_of(cli(*tallied, "--each", "--format=csv")[1])[1]["lows"] == "none | none"
    assert "; no low; share 1.0" in cli(*tallied, "--each")[1]


@needs_kernel
def test_equity_by_hand_and_by_half(cli):
    spot = "equity", "QQ+,AKs,", "JsTs", "--board=Qs7h2d", "--by-hand"
    shares = json.loads(cli(*spot, "--format=json")[1])["players"][0]["by_hand"]
    listed = [row for row in rows_of(cli(*spot, "--format=csv")[1]) if row["player"] == "1"]
    assert {row["combo"]: float(row["combo_equity"]) for row in listed} == shares
    grid = [line.split() for line in cli(*spot)[1].splitlines()[-13:]]
    assert len(shares) == 19 and {len(row) for row in grid} == {14}
    assert [cell != "." for cell in grid[0][1:4] + grid[1][1:4]] == [1, 1, 0, 0, 1, 0]
    out = cli("equity", "As4cJhJd", "Ad4dKcKd", "--board=2c3d7hKsQd", "--game=omaha-hilo")[1]
    assert re.search(r"High +Low +Pot share\n.* 0.00% +100.00% +0.00% +100.00% +25.00%", out)


def test_a_range_spelled_out(cli):
    status, out, err = cli("equity", "--list", "76s AA:50%", "--dead=Ac7c")
    assert (status, out.splitlines()[0]) == (0, "76s AA:50%: 6 combos")
    assert out.splitlines()[1] == "AsAh:0.5, AsAd:0.5, AhAd:0.5, 7s6s, 7h6h, 7d6d"
    assert err == ""
    assert (
        json.loads(cli("equity", "--list", "15%", "--format=json")[1])["players"][0]["count"] == 200
    )
    assert len(rows_of(cli("equity", "--list", "AK", "QQ", "--format=csv")[1])) == 22


@pytest.mark.parametrize("options", [[], ["--tricky"], ["--engine=python"], ["--game=holdem"]])
def test_deal_takes_one_player(cli, options):
    lines = cli("deal", 50, "--seed=1", "--players=1", *options)[1].splitlines()
    size = 7 if "--game=holdem" in options else 5
    assert [len(set(line.split())) for line in lines] == [size] * 50
