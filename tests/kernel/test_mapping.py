"""A large file is mapped into memory. Whatever then happens to it, the process lives."""

import signal
import subprocess
import sys

import pytest
from conftest import ROOT, SAMPLE, needs_kernel
from spellings import spelled

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux maps files")

PROLOGUE = """
import mmap, os, random, signal, sys, threading
from evaluator import InputError, tally
from evaluator.batch import shards
from evaluator.batch.options import Options
from evaluator.batch.tally import count_wins
shards.SMALLEST_SHARD = 1 << 20
path, engine = sys.argv[1:]
"""


@pytest.fixture
def run(tmp_path):
    def run(code, engine, text=None, flags=("-X", "faulthandler")):
        path = tmp_path / "large.txt"
        path.write_bytes(text or SAMPLE.read_bytes() * 200)
        command = [sys.executable, *flags, "-c", PROLOGUE + code, path, engine]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)

    return run


@pytest.mark.parametrize("size", [0, 2_000_010, 3 << 20])
def test_a_file_that_shrinks_is_an_error(run, native, size):
    code = f"""
try:
    count_wins(path, Options(engine=engine), 2, progress=lambda *_: os.truncate(path, {size}))
except InputError as error:
    print(error.cause)
"""
    done = run(code, native)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "the file shrank while it was being read\n"


@pytest.mark.slow
@pytest.mark.parametrize("spelling", [None, "mixed"])
def test_a_file_that_is_rewritten_all_the_time(run, native, spelling):
    code = """
text, source, n_changes = open(path, "rb").read(), random.Random(1), 0

def rewrite():
    global n_changes
    with open(path, "r+b", 0) as file:
        while True:
            at, size = source.randrange(len(text)), source.choice([1, 99, 300_000])
            if source.random() < 0.1:
                file.truncate(at)
                size = len(text)
            else:
                junk = source.choice([b"\\n", b" ", b"As", b"\\xf0", b"p1", text[7:99]])
                os.pwrite(file.fileno(), (junk * size)[: min(size, len(text) - at)], at)
            os.pwrite(file.fileno(), text[at : at + size], at)
            n_changes += 1

threading.Thread(target=rewrite, daemon=True).start()
n_tallies = 0
while n_tallies < 20 or n_changes < 200:
    try:
        tally(path, engine=engine, threads=2, skip_bad=True)
    except InputError:
        pass
    n_tallies += 1
print("alive")
"""
    text = spelling and spelled(SAMPLE.read_text().splitlines(), spelling).encode() * 40
    done = run(code, native, text)
    assert (done.returncode, done.stdout, done.stderr) == (0, "alive\n", "")


WHILE_MAPPED = """
def tally_for_ever():
    while True:
        tally(path, engine=engine, threads=1)

def wait_for_a_window():
    while path not in open("/proc/self/maps").read():
        pass

with open(os.path.join(os.path.dirname(path), "other"), "w+b") as file:
    file.truncate(4096)
    other = mmap.mmap(file.fileno(), 4096)
    file.truncate(0)
threading.Thread(target=tally_for_ever, daemon=True).start()
wait_for_a_window()
"""


@needs_kernel
@pytest.mark.parametrize("cause", ["other[0]", "signal.raise_signal(signal.SIGBUS)"])
@pytest.mark.parametrize("flags", [(), ("-X", "faulthandler")], ids=["bare", "faulthandler"])
def test_a_bus_error_from_elsewhere_ends_the_process(run, cause, flags):
    done = run(WHILE_MAPPED + cause, "scalar", flags=flags)
    assert done.returncode == -signal.SIGBUS
    assert ("Fatal Python error: Bus error" in done.stderr) == bool(flags)


CAUGHT = """
def caught():
    line = next(line for line in open("/proc/self/status") if line.startswith("SigCgt"))
    return int(line.split()[1], 16) >> (signal.SIGBUS - 1) & 1
"""


@needs_kernel
def test_a_handler_that_came_and_went_does_not_make_a_bus_error_hang(run):
    code = """
import faulthandler
while not caught():  # until faulthandler has come during a tally, and so puts ours back
    thread = threading.Thread(target=tally, args=[path], kwargs=dict(engine=engine, threads=1))
    thread.start()
    while thread.is_alive() and not caught():
        pass
    faulthandler.enable()
    thread.join()
    assert tally(path, threads=1).rounds == 200_000
    faulthandler.disable()

with open(path, "r+b") as file:
    other = mmap.mmap(file.fileno(), 4096)
    file.truncate(0)
other[0]
"""
    assert run(CAUGHT + code, "scalar", flags=()).returncode == -signal.SIGBUS


@needs_kernel
def test_the_handler_is_set_only_during_a_tally(run):
    code = """
print(tally(path, threads=1).rounds, caught())
"""
    assert run(CAUGHT + code, "auto", flags=()).stdout == "200000 0\n"


@needs_kernel
def test_a_thread_that_blocks_the_signal_reads_the_file(run):
    code = """
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGBUS])
try:
    count_wins(path, Options().checked(), 1, progress=lambda *_: os.truncate(path, 9000))
except InputError as error:
    print(error.cause)
"""
    assert "shrank" in run(code, "auto").stdout
