"""Files with one hand on each line."""

import csv
import io
import json
import random
from collections import Counter

import oracle
import pytest

from evaluator import Category, rounds, table, tally
from evaluator.batch.options import Options
from evaluator.batch.scan import SourceScan

TEXT = "As Ks Qs Js Ts\n2c 2d 4h 5s 7c\n3c 3d 4h 5s 7c\n"


@pytest.mark.parametrize("game", oracle.SIZES)
@pytest.mark.slow
def test_every_game_agrees_with_the_oracle(engine, game):
    source, (own, board) = random.Random(game), oracle.SIZES[game]
    dealt = [oracle.rich_cards(source, game, own + board) for _ in range(80)]
    text = "".join(" ".join(cards) + "\n" for cards in dealt)
    high = oracle.HALVES.get(game, [game])[0]
    scores = [found.scores[0] for found in rounds(io.StringIO(text), game=game, players=1)]
    assert scores == [oracle.best(cards[:own], cards[own:], high) for cards in dealt]

    options = {"game": game, "players": 1, "engine": engine}
    total, columns = tally(io.StringIO(text), **options), table(io.StringIO(text), **options)
    held = Counter(best.category for best in scores)
    assert (total.rounds, total.wins) == (80, (80,))
    assert total.breakdown == (tuple(held[category] for category in Category),)
    assert list(columns)[:3] == ["line", "p1_category", "p1_rating"]
    assert columns["p1_rating"].tolist() == [best.rating for best in scores]


@pytest.mark.parametrize("label", ["", "Hand {}: "])
def test_the_kernel_reads_them(native, label):
    lines = (label.format(n) + line for n, line in enumerate(TEXT.splitlines(True) * 300, 1))
    scan = SourceScan(io.StringIO("".join(lines)), Options(players=1, engine=native).checked())
    assert list(scan) and scan.reader.lines_by_path["python"] <= 1


def test_the_reports(cli, write, engine):
    def printed(*flags):
        return cli(write(TEXT), "--players", 1, "--engine", engine, *flags)[1]

    report = printed().splitlines()
    assert report[1].split()[:3] == ["pair", "2", "66.7%"] and "Player" not in printed()
    assert report[10].startswith("3 hands in ")
    assert printed("-q") == "3\n"
    assert json.loads(printed("--format=json"))["breakdown"]["pair"] == [2]
    assert printed("--each").startswith(
        "1: royal flush\n2: pair of twos, seven-five-four kickers\n"
    )
    assert printed("--each", "-q") == "straight flush\npair\npair\n"
    first = json.loads(printed("--each", "--format=json").splitlines()[0])
    assert list(first) == ["file", "line", "scores", "names", "game"]
    wide = next(csv.DictReader(printed("--each", "--wide").splitlines()))
    assert list(wide.values())[1:] == ["1", "straight flush", "30720", "As Ks Qs Js Ts"]


def test_a_lone_hands_score_in_csv_has_no_divider(cli, write):
    printed = cli(write("2c 3d 4h 5s 7c"), "--each", "--players=1", "--format=csv")[1]
    assert printed.splitlines()[1].split(",")[2] == "0 7 5 4 3 2"
