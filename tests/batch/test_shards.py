"""Splitting a file over threads changes nothing, wherever the cuts fall."""

import io
import os
import random
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import oracle
import pytest
from conftest import LOSS, SAMPLE, WIN, outcome, refusal

from evaluator import kernel, score, table, tally
from evaluator.batch import shards, workers
from evaluator.batch.options import Options
from evaluator.batch.source import BLOCK_SIZE, LINE_LIMIT, InputFile, open_source
from evaluator.batch.tally import count_wins

TEXT = SAMPLE.read_bytes()


@pytest.fixture
def small_shards(monkeypatch):
    def use(size):
        monkeypatch.setattr(InputFile, "is_large", property(lambda file: file.size is not None))
        monkeypatch.setattr("evaluator.batch.table.SHARD_SIZE", size)
        for name in "SMALLEST_SHARD", "LARGEST_SHARD", "HEAD_SIZE":
            monkeypatch.setattr(shards, name, size)

    return use


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.slow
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


@pytest.mark.parametrize("skip_bad", [False, True])
@pytest.mark.parametrize("odd", ["", "lost\n", '"open\n'])
@pytest.mark.slow
def test_line_breaks_and_totals_at_every_cut(write, engine, small_shards, skip_bad, odd):
    row = f"{WIN[:14]},{WIN[15:]},"
    rows = f'{row}ok\n{row}"as in\n{LOSS[:14]},{LOSS[15:]},x\nlast week"\n' * 2
    path = write(f"p1,p2,note\n{rows}{odd}{rows}Total,,8\n\nThe end\n")
    with open(path, "rb") as stream:
        expected = outcome(stream, engine="python", skip_bad=skip_bad)
    if odd == "" or (odd == "lost\n" and skip_bad):
        assert (expected.wins, expected.skipped, expected.bad) == ((8, 0), 2, len(odd.split()))
    else:
        assert expected[0] == 10
    for size in range(5, 130, 3):
        small_shards(size)
        assert outcome(path, engine=engine, threads=2, skip_bad=skip_bad) == expected
        if not odd:
            with pytest.warns(UserWarning, match="skipped 2 lines"):
                lines = table(path, engine=engine, threads=2)["line"].tolist()
            assert lines == [2, 3, 6, 7, 10, 11, 14, 15]


@pytest.mark.slow
def test_a_line_break_and_a_lost_row_at_the_edge_of_a_block(write, native):
    row = f"{WIN[:14]},{WIN[15:]},"
    rows = f"{row}x\n" * (BLOCK_SIZE // 32 - 3)
    for shift in range(0, 100, 3):
        start = f"p1,p2,note\n{row}{'x' * shift}\n{rows}"
        for source in io.StringIO, write:
            broken = source(f'{start}{row}"a\n{LOSS[:14]},{LOSS[15:]},b\nc"\n{row}\n')
            assert tally(broken, engine=native).wins == (BLOCK_SIZE // 32, 0)
            lost = source(f"{start}{row}\nlost\n\n\n{row}\n")
            assert outcome(lost, engine=native)[0] == BLOCK_SIZE // 32 + 1


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.slow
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


replaces_an_open_file = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows does not let an open file be replaced"
)


def replace_with_swapped_hands(path):
    swapped = b"".join(line[15:] + b" " + line[:14] + b"\n" for line in TEXT.splitlines())
    with open("new.txt", "wb") as file:
        file.write(swapped)
    os.replace("new.txt", path)


@pytest.mark.parametrize("threads", [1, 2])
@replaces_an_open_file
def test_a_file_replaced_during_the_run_is_read_as_it_was(write, engine, small_shards, threads):
    small_shards(3000)
    path = write(TEXT)
    replaced = []

    def replace_once(done, total):
        if not replaced:
            replaced.append(replace_with_swapped_hands(path))

    assert count_wins(path, Options(engine=engine), threads, None, replace_once).wins == (492, 508)
    assert tally(path).wins == (508, 492)


class Changing(Executor):
    """Runs each job at once, but makes a change before the third shard."""

    def __init__(self, change):
        self.change = change
        self.n_jobs = 0

    def submit(self, work, job):
        self.n_jobs += 1
        if self.n_jobs == 4:
            self.change()
        future = Future()
        future.set_result(work(job))
        return future


def put_in_place(text):
    with open("new.txt", "wb") as file:
        file.write(text)
    os.utime("new.txt", (1, 1))
    os.replace("new.txt", "poker.txt")


@pytest.mark.parametrize(
    "change",
    [
        lambda: replace_with_swapped_hands("poker.txt"),
        lambda: put_in_place(TEXT[:-30]),
        lambda: put_in_place(TEXT[:-30] + f"{WIN}\n".encode()),
    ],
    ids=["swapped", "shorter", "one line differs"],
)
@replaces_an_open_file
def test_a_worker_with_another_file(write, small_shards, change):
    small_shards(3000)
    assert "has another file at" in refusal(tally, write(TEXT), executor=Changing(change))


@pytest.mark.parametrize("text", [TEXT, TEXT * 2], ids=["a copy", "grown"])
@replaces_an_open_file
def test_a_worker_with_the_same_lines(write, small_shards, text):
    small_shards(3000)
    executor = Changing(lambda: put_in_place(text))
    assert tally(write(TEXT), executor=executor).wins == (492, 508)


def test_a_worker_with_another_version(monkeypatch):
    monkeypatch.setattr(workers, "__version__", "0.1")
    cause = refusal(tally, SAMPLE, executor=Changing(None))
    assert cause.startswith("a worker has poker-evaluator ") and "and this is 0.1" in cause


def test_a_worker_picks_its_own_engine(small_shards, native, monkeypatch):
    small_shards(3000)

    def lose_the_kernel():
        monkeypatch.setattr(kernel, "ENGINES", ["python"])

    cause = refusal(tally, SAMPLE, engine=native, executor=Changing(lose_the_kernel))
    assert "a worker on" in cause and f'no engine "{native}"' in cause
    monkeypatch.setattr(kernel, "ENGINES", [native, "python"])
    total = tally(SAMPLE, executor=Changing(lose_the_kernel))
    assert total.wins == (492, 508)
    assert set(total.engine.split("+")) == {native, "python"}


def test_a_shard_can_be_stopped_at_any_line_that_python_reads(write, native):
    path, looks = write("As\n" * 100), []
    shard = shards.Shard(0, 300, 300, Options(skip_bad=True, engine=native), None)
    with open_source(path, None) as file:
        assert shard.scan(file, looks.append) is None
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
