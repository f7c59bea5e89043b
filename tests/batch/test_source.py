"""Whole files: encodings, compression, streams, and what is no hand file at all."""

import bz2
import gzip
import io
import lzma
import os
import pickle
import tracemalloc
import zipfile

import pytest
from conftest import SAMPLE, WIN, needs_posix, outcome, refusal

from evaluator import InputError, tally
from evaluator.batch.source import BLOCK_SIZE, LINE_LIMIT

TEXT = SAMPLE.read_text()
WINS = (492, 508)
PACKERS = {"gz": gzip, "bz2": bz2, "XZ": lzma}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(write, engine, encoding):
    path = write(("Données\r\n" + TEXT.replace("\n", "\r\n")).encode(encoding))
    assert tally(path, encoding=encoding, engine=engine).wins == WINS


@pytest.mark.parametrize("suffix", PACKERS)
def test_compressed_files(write, suffix):
    packed, name = PACKERS[suffix].compress(TEXT.encode()), f"poker.{suffix}"
    assert tally(write(packed, name)).wins == WINS
    assert refusal(tally, write(packed[:-9], name)) == f"{name}: the compressed file is cut off"
    cause = refusal(tally, write(TEXT, name))
    assert "cannot unpack" in cause and "b'" not in cause
    assert "not text" in refusal(tally, write(packed, "poker.txt"))


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("threads", [1, 2])
def test_an_archive_is_read_to_its_end(write, suffix, threads):
    stream, name = PACKERS[suffix].compress(TEXT.encode() * 10), f"poker.{suffix}"
    for between in b"", bytes(4), bytes(300_000):
        path = write(stream + between + stream + between, name)
        assert tally(path, threads=threads).rounds == 20_000
    for damaged in b"junk" + stream, bytes(8) + stream[8:], stream[:3]:
        cause = refusal(tally, write(stream + damaged, name), threads=threads)
        assert "cannot unpack" in cause or "cut off" in cause


def test_open_files_stay_open():
    with SAMPLE.open() as text, SAMPLE.open("rb") as binary, SAMPLE.open("rb", 0) as raw:
        for file in text, binary, raw:
            assert tally(file).wins == WINS and not file.closed


@needs_posix
@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_a_pipe_that_does_not_block(encoding):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with open(reading, "rb") as pipe, open(writing, "wb", 0) as feed:
        feed.write(f"{WIN}\n".encode())
        assert "set not to block" in refusal(tally, pipe, encoding=encoding)


def spreadsheet():
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("sheet1.xml", TEXT)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rounds: the file is empty"),
        (b"\n# nothing\n", "only blank lines"),
        (b"just words\n", 'no rounds; on line 1, "just words" is not a round'),
        ("тест".encode("cp1251") + b" 1\n", "use encoding=..."),
        (TEXT.encode("utf-16"), "UTF-16"),
        (TEXT.encode("utf-16-be"), "UTF-16"),
        (TEXT.replace(" ", "\t").encode("utf-16"), "UTF-16"),
        (spreadsheet(), "save a spreadsheet as CSV"),
        (b"\x1b]0;x\x07 As\n", "not text"),
    ],
    ids=range(9),
)
def test_files_that_hold_no_rounds(write, engine, content, cause):
    assert cause in refusal(tally, write(content), engine=engine)


def test_bad_arguments(write):
    assert "unknown encoding" in refusal(tally, SAMPLE, encoding="hex")
    assert "cannot decode" in refusal(tally, write(gzip.compress(b"ab"), "a.gz"), encoding="utf-16")
    assert "a path or an open file" in refusal(tally, [WIN])
    assert "no engine" in refusal(tally, SAMPLE, engine="gpu")
    assert "threads from 1" in refusal(tally, SAMPLE, threads=0)
    with pytest.raises(FileNotFoundError):
        tally("missing.txt")


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_the_line_limit(engine, end):
    def tallied(length):
        text = f"{WIN}\n{WIN:{length}}{end}"
        return outcome(io.BytesIO(text.encode()), engine=engine, skip_bad=True)

    assert tallied(LINE_LIMIT).wins == (2, 0)
    assert tallied(LINE_LIMIT + 1)[0] == tallied(3 * BLOCK_SIZE)[0] == 2


class Repeating(io.BufferedIOBase):
    def __init__(self, chunk, times):
        self.chunk, self.left = chunk, times

    def read1(self, size):
        self.left -= 1
        return self.chunk * (self.left >= 0)


def test_an_endless_line_is_refused_at_once():
    stream = Repeating(b"As " * 1000, 10**9)
    assert "over 64 KiB" in refusal(tally, stream)
    assert 10**9 - stream.left < 100


@pytest.mark.slow
def test_memory_does_not_grow_with_bad_lines():
    def peak(times):
        tracemalloc.start()
        assert "found 1" in refusal(tally, Repeating(b"As 1\n" * 100, times), skip_bad=True)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(25)  # the first run also compiles regular expressions, and fills Python's free lists
    # Growth shows in every run, whereas an allocation from elsewhere in the process spoils one.
    assert min(peak(30), peak(30)) < peak(5) + 20_000


@pytest.mark.parametrize("shift", range(-3, 3))
@pytest.mark.slow
def test_a_crlf_across_a_buffer_edge_is_one_line_end(engine, shift):
    filler = ("#" * 1022 + "\r\n") * (BLOCK_SIZE // 1024 - 1)
    text = f"{filler}{WIN:{1022 + shift}}\r\n{WIN}\r\nAs"
    assert outcome(io.BytesIO(text.encode()), engine=engine)[0] == BLOCK_SIZE // 1024 + 2


def test_tallies_add_up_and_travel():
    total = tally(SAMPLE) + tally(io.StringIO(f"title\n{WIN}"))
    assert (total.rounds, total.wins, total.skipped) == (1001, (493, 508), 1)
    assert pickle.loads(pickle.dumps(total)) == total
    assert pickle.loads(pickle.dumps(InputError("cause", 3, "a"))).line == 3
    assert "one game" in refusal(total.__add__, tally(SAMPLE, game="no-wheel"))
    with pytest.raises(TypeError):
        total + 1
    with pytest.raises(AttributeError):
        total.rounds = 0
    with pytest.raises(AttributeError):
        del total.rounds
    assert sum([total, total]) == total + total != total
    assert len({total, total._replace()}) == 1
    assert repr(total).startswith("Tally(game='five-card', rounds=1001, ")
