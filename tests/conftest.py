import signal
import socket
import subprocess
import sys
import threading
from math import comb
from pathlib import Path

import numpy as np
import pytest

from evaluator import InputError, kernel, tally
from evaluator.cli import main
from evaluator.cli.output import as_flag

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "data" / "poker.txt"
MAIN = [sys.executable, str(ROOT / "main.py")]

WIN = "AS AH KD 7C 2S 9H 8H 4D 3C 2D"  # for Player 1
LOSS = "9H 8H 4D 3C 2D AS AH KD 7C 2S"

needs_kernel = pytest.mark.skipif(not kernel.NATIVE_ENGINES, reason="the C kernel is not built")
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX system")
_NATIVE = [pytest.param(name, marks=pytest.mark.kernel) for name in kernel.NATIVE_ENGINES]


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=[*_NATIVE, "python"])
def engine(request):
    return request.param


@pytest.fixture(params=_NATIVE or [pytest.param(None, marks=needs_kernel)])
def native(request):
    return request.param


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves a file in the working folder, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def write(content, name="poker.txt"):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process: its status, output and errors."""
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


def run_main(*arguments, **settings):
    return subprocess.run([*MAIN, *map(str, arguments)], capture_output=True, text=True, **settings)


def outcome(source, **options):
    """All that a tally finds, or its error, without what may differ between engines."""
    try:
        return tally(source, **options)._replace(engine="", threads=0, seconds=0)
    except InputError as error:
        return error.line, error.at_line(None, None).message(as_flag)


def refusal(function, *arguments, **options):
    with pytest.raises(InputError) as caught:
        function(*arguments, **options)
    return str(caught.value)


def all_hands(deck, size):
    """In parts, one for each highest card. The hands below any card are the first of all hands."""
    lower = np.vstack(list(all_hands(deck - 1, size - 1))) if size > 1 else np.empty((1, 0), "u1")
    for top in range(size - 1, deck):
        below = lower[: comb(top, size - 1)]
        yield np.hstack([below, np.full((len(below), 1), top, "u1")])


@pytest.fixture(scope="session")
def site():
    """The page's address. The server runs on a thread of this process, where coverage sees it."""
    uvicorn = pytest.importorskip("uvicorn", reason="the web extra is not installed")
    from evaluator.web.app import app

    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", ws="none", log_level="error"))
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True
    thread.join()
