"""table, rounds, --each and tally are views of one scan, and all agree with the oracle."""

import csv
import gzip
import io
import json
import random
import tracemalloc
from functools import cache
from itertools import cycle, islice

import numpy as np
import oracle
import pandas
import polars
import pyarrow
import pytest
from conftest import SAMPLE, WIN, outcome, refusal

from evaluator import Score, rounds, table, tally
from evaluator.batch import shards
from evaluator.batch.source import InputFile
from evaluator.rules.games import category_name


@pytest.fixture
def small_shards(monkeypatch):
    for module, name in (shards, "HEAD_SIZE"), (shards, "SMALLEST_SHARD"):
        monkeypatch.setattr(module, name, 1500)
    monkeypatch.setattr("evaluator.batch.table.SHARD_SIZE", 1500)
    monkeypatch.setattr(InputFile, "is_large", property(lambda file: file.size is not None))


@cache
def generated(game, players):
    """A file's text, and its rounds by line."""
    source, (own, board) = random.Random(game), oracle.SIZES[game]
    lines, found = ["A title"], {}
    while len(found) < (50 if own * players > 9 and board else 100):
        cards = oracle.rich_cards(source, game, own * players + board)
        lines.append(" ".join(cards).replace("T", source.choice(["T", "10"])))
        found[len(lines)] = oracle.seated(cards, game)
        lines += source.choices([[], [""], ["Part two"], ["As Ks"]], [20, 1, 1, 1])[0]
    return "\n".join(lines), found


@pytest.mark.parametrize(
    ("game", "players"),
    [*zip(oracle.SIZES, cycle([2, 3])), ("five-card", 3), ("omaha-hilo", 2)],
)
@pytest.mark.slow
def test_the_views_agree(game, players, engine, cli, write, small_shards):
    text, dealt = generated(game, players)
    path, options = write(text), {"game": game, "players": players, "skip_bad": True}
    high, low = oracle.HALVES.get(game, (game, None))

    listed = list(rounds(path, **options))
    assert [found.line for found in listed] == list(dealt)
    expected = []
    for found, (hands, board) in zip(listed, dealt.values(), strict=True):
        shares = [float(share) for share in oracle.shares(hands, board, game)]
        assert (list(map(list, found.hands)), list(found.board)) == (hands, board)
        assert list(found.scores) == [oracle.best(hand, board, high) for hand in hands]
        assert list(found.lows) == [oracle.low_half(hand, board, game) for hand in hands if low]
        assert list(found.shares) == shares
        assert list(found.winners) == [p for p in range(players) if shares[p]]
        row = {
            "file": path,
            "line": found.line,
            "winner": shares.index(1) + 1 if 1 in shares else 0,
        }
        for p, best in enumerate(found.scores, 1):
            row |= {f"p{p}_share": shares[p - 1], f"p{p}_category": category_name(best.category)}
            row[f"p{p}_rating"] = best.rating
            if low:
                row[f"p{p}_low_rating"] = getattr(found.lows[p - 1], "rating", -32768)
            row[f"p{p}_cards"] = " ".join(hands[p - 1])
        expected.append(row | ({"board": " ".join(board)} if board else {}))

    def each(*more):
        arguments = "--game", game, "--players", players, "--engine", engine, "--skip-bad"
        return cli(path, "--each", *arguments, *more)[1].splitlines()

    assert [*map(json.loads, each("--wide", "--format=json"))] == expected
    assert [*csv.DictReader(each("--wide"))] == [
        {k: str(v) for k, v in r.items()} for r in expected
    ]
    assert each("-q") == [str(row["winner"] or "tie") for row in expected]
    for row, found in zip(map(json.loads, each("--format=json")), listed, strict=True):
        assert [winner - 1 for winner in row["winners"]] == list(found.winners)
        assert [score and tuple(score) for score in row.get("lows", [])] == list(found.lows)

    for threads in 1, 3:
        columns = table(path, engine=engine, threads=threads, cards=True, **options)
        for key in expected[0].keys() & columns.keys():
            wanted = [row[key] for row in expected]
            if "category" in key:
                wanted = [found.scores[int(key[1]) - 1].category for found in listed]
            assert np.array_equal(columns[key], np.array(wanted, columns[key].dtype)), key
        ids = np.transpose([ids for key, ids in columns.items() if "card" in key or "board" in key])
        assert [oracle.seated(row, game) for row in np.array(oracle.DECK)[ids].tolist()] == [
            *dealt.values()
        ]
        total = tally(path, engine=engine, threads=threads, **options)
        assert list(total.wins) == [(columns["winner"] == p + 1).sum() for p in range(players)]
        assert total.shares == pytest.approx(np.sum([found.shares for found in listed], axis=0))


@pytest.mark.parametrize("read", [table, lambda *given, **options: list(rounds(*given, **options))])
@pytest.mark.parametrize("copies", [1, 10_000], ids=["small", "large"])
def test_every_note_is_a_warning_at_the_callers_line(cli, write, read, copies):
    row = f"{WIN[15:]},{WIN[:14]}\n"
    path = write(f"Friday\np2,p1\n{row * copies}lost\n{WIN[:14]},{WIN[:14]}\n")
    with pytest.warns(UserWarning) as caught:
        read(path, skip_bad=True)
    assert [f"note: {one.message}" for one in caught] == cli(path, "--skip-bad")[2].splitlines()
    assert [one.filename for one in caught] == [__file__] * 4


def test_dataframes_take_a_table():
    columns = table(SAMPLE)
    names = [f"p{p}_{name}" for p in (1, 2) for name in ("share", "category", "rating")]
    assert list(columns) == ["line", "winner", *names]
    assert (columns["p1_share"].dtype, columns["p1_rating"].dtype) == (np.float32, np.int16)
    assert (pandas.DataFrame(columns).p1_share == 1).sum() == 492
    assert polars.DataFrame(columns)["p1_share"].sum() == 492
    assert pyarrow.table(columns).num_rows == 1000
    assert Score.from_rating(columns["p1_rating"][0]) == next(rounds(SAMPLE)).scores[0]


def test_dataframes_take_wide_text_with_a_late_tie(cli, write):
    path = write(SAMPLE.read_text() + "AS KH QD 7C 2S AH KD QC 7S 2H")
    text = cli(path, "--each", "--wide")[1]
    assert polars.read_csv(text.encode())["p1_share"].sum() == 492.5
    assert (pandas.read_csv(io.StringIO(text)).winner == 1).sum() == 492
    assert tally(io.StringIO(text)).wins == (492, 508)


def test_a_table_from_any_source_and_its_errors(write, small_shards):
    text = SAMPLE.read_bytes() * 30
    for source in io.BytesIO(text), write(gzip.compress(text), "poker.gz"):
        assert np.array_equal(table(source)["p2_rating"], np.tile(table(SAMPLE)["p2_rating"], 30))
    assert refusal(table, write(text + b"As\n")).startswith("poker.txt:30001: expected 10 cards")
    assert "no rounds" in refusal(table, write("title\n" * 999))
    uneven = write(f"{WIN} # {'x' * 2000}\n" * 3 + SAMPLE.read_text())  # more rows than it suggests
    assert table(uneven)["line"].tolist() == list(range(1, 1004))


def test_rounds_are_lazy_in_flat_memory():
    class Endless(io.RawIOBase):
        def read(self, size):
            return SAMPLE.read_bytes()[: size // 30 * 30]

    next(rounds(SAMPLE))
    tracemalloc.start()
    assert sum(1 for _ in islice(rounds(Endless()), 50_000)) == 50_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


def test_tallies_with_different_shares_differ():
    board = "2C 7D 9H JS KC"
    first_two_split = outcome(io.StringIO(f"AH QD AS QH 3D 4D {board}"), game="holdem", players=3)
    last_two_split = outcome(io.StringIO(f"3D 4D AS QH AH QD {board}"), game="holdem", players=3)
    assert first_two_split.wins == last_two_split.wins
    assert first_two_split != last_two_split
    assert {first_two_split} == {first_two_split._replace()}
