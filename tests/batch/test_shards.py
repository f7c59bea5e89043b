"""Splitting a file over threads changes nothing, wherever the cuts fall."""

import io
import os
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import oracle
import pytest
from conftest import LOSS, SAMPLE, WIN, outcome, refusal

from evaluator import score, tally
from evaluator.batch import shards
from evaluator.batch.options import Options
from evaluator.batch.source import BLOCK_SIZE, LINE_LIMIT, InputFile, open_source
from evaluator.batch.tally import count_wins

TEXT = SAMPLE.read_bytes()


@pytest.fixture
def small_shards(monkeypatch):
    def use(size):
        monkeypatch.setattr(InputFile, "is_large", property(lambda file: file.size is not None))
        for name in "SMALLEST_SHARD", "LARGEST_SHARD", "HEAD_SIZE":
            monkeypatch.setattr(shards, name, size)

    return use


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.exhaustive
def test_cuts_at_every_byte(write, engine, small_shards, end):
    shared = WIN[:15] + WIN[:14]
    lines = ["Hands as dealt", "", "", WIN, "part two", LOSS, "As", shared, "# note", shared, WIN]
    text = end.join(lines).encode()
    path = write(text)
    for options in {}, {"skip_bad": True}, {"strict": True}:
        with open(path, "rb") as stream:
            expected = outcome(stream, engine="python", **options)
        for size in range(1, 34) if options.get("skip_bad") else [1, 7, 31]:
            small_shards(size)
            assert outcome(path, engine=engine, threads=3, **options) == expected


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_the_first_error_wins_at_buffer_and_shard_edges(write, native, small_shards, threads):
    text, size = TEXT * 40, 300_000
    small_shards(size)
    assert tally(write(text), engine=native, threads=threads).wins == (492 * 40, 508 * 40)
    for edge in BLOCK_SIZE, size, size + BLOCK_SIZE, 2 * size:
        for at in range(edge - 31, edge + 32, 3):
            path = write(text[:at] + b"X" + text[at + 1 : -9] + b"X")
            assert outcome(path, engine=native, threads=threads)[0] == at // 30 + 1
    assert outcome(write(text[:-2]), engine=native, threads=threads)[0] == 40_000


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_at_the_edge_of_the_kernels_own_buffer(write, native, end):
    for shift in range(32):
        lines = [WIN] * 200 + ["#" * shift] + [WIN] * 10_000 + ["As"]
        assert outcome(write(end.join(lines)), engine=native)[0] == len(lines)


@pytest.mark.parametrize("size", [999, 50_000])
def test_a_long_line_across_shards(write, engine, small_shards, size):
    small_shards(size)
    for length, expected in (LINE_LIMIT, 202), (LINE_LIMIT + 1, 101), (4 * LINE_LIMIT, 101):
        path = write(f"{WIN}\n" * 100 + f"{WIN:>{length}}\n" + f"{WIN}\n" * 100 + "As")
        assert outcome(path, engine=engine, threads=2)[0] == expected


def test_only_a_large_file_starts_threads(write, native):
    assert tally(write(TEXT * 100), engine=native, threads=2).threads == 1
    total = tally(write(TEXT * 600), engine=native, threads=2)
    assert (total.threads, total.wins) == (2, (492 * 600, 508 * 600))


@pytest.mark.parametrize("threads", [1, 2])
def test_a_file_that_changes_during_the_run(write, engine, small_shards, threads):
    small_shards(3000)

    def changed(change):
        path = write(TEXT)
        options = Options(engine=engine)
        return count_wins(path, options, threads, progress=lambda *_: change(path))

    def grow(path):
        with open(path, "ab") as file:
            file.write(TEXT[:3000])

    assert changed(grow).wins == (492, 508)
    assert "shrank" in refusal(changed, lambda path: os.truncate(path, 15_000))


def test_a_shard_can_be_stopped_at_any_line_that_python_reads(write, native):
    path, looks = write("As\n" * 100), []
    shard = shards.Shard(0, 300, 300, Options(skip_bad=True, engine=native), None)
    with open_source(path, None) as file:
        assert shard.tally(file, looks.append).bad == 100
    assert looks == [3] * 100


@pytest.mark.kernel
def test_calls_from_many_threads(write):
    path = write(TEXT * 10)

    def work(seed):
        game = random.Random(seed).choice(["holdem", "shortdeck", "shortdeck-trips"])
        for number in range(50):
            cards = oracle.rich_cards(random.Random(seed + number), game, 7)
            assert score(cards, game=game) == oracle.best(cards, [], game)
        return tally(path).wins, tally(io.BytesIO(TEXT)).wins

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(work, range(64))) == {((4920, 5080), (492, 508))}


def test_any_executor(write, small_shards):
    small_shards(4000)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert outcome(SAMPLE, executor=pool) == outcome(SAMPLE)
        assert outcome(write(TEXT + b"As\n" + TEXT), executor=pool)[0] == 1001
        assert "workers need the path" in refusal(tally, io.BytesIO(TEXT), executor=pool)
        with pytest.raises(FileNotFoundError):
            tally("missing.txt", executor=pool)
