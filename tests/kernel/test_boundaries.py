"""The kernel's build, the ends of its buffers, and life without it."""

import ctypes
import json
import mmap
import re
import shutil
import subprocess
import sys
import sysconfig

import numpy as np
import pytest
from conftest import ROOT, SAMPLE, needs_kernel, needs_posix

from evaluator import kernel, rate, tally
from evaluator.batch.options import Options
from evaluator.batch.reader import Reader

KERNEL = ROOT / "evaluator" / "kernel"
COMPILER = shutil.which((sysconfig.get_config_var("CC") or "none").split()[0])
needs_compiler = pytest.mark.skipif(not COMPILER, reason="there is no C compiler")


@needs_compiler
def test_the_kernel_is_built_where_it_can_be():
    assert kernel.NATIVE_ENGINES[-1:] == ["scalar"], "`make lint` shows the compiler's errors"


@pytest.fixture(params=[pytest.param(side, marks=needs_posix) for side in ("start", "end")])
def fenced(request):
    """Puts bytes against a page that cannot be touched."""
    page = mmap.PAGESIZE
    memory = mmap.mmap(-1, 6 * page)
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    for fence in address, address + 5 * page:
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(fence), ctypes.c_size_t(page), 0) == 0

    def fenced(data):
        start = page if request.param == "start" else 5 * page - len(data)
        memory[start : start + len(data)] = data
        return memoryview(memory)[start : start + len(data)]

    return fenced


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r", b" " * 160 + b"\n", None], ids=range(5))
def test_scanning_stays_inside_its_block(native, fenced, end):
    plain = SAMPLE.read_bytes().splitlines()
    lines = [line + (end or " ♠"[: n % 3].encode() + b"\n") for n, line in enumerate(plain)]
    for count in range(1, 140 if not end or len(end) < 3 else 80):
        batches = Reader(Options(engine=native), None).read(fenced(b"".join(lines[:count])))
        assert sum(batch.n_rounds for batch in batches) == count


@pytest.mark.parametrize("dtype", ["u1", "i8"])
@pytest.mark.parametrize("size", [5, 6, 7])
def test_rating_stays_inside_its_array(native, fenced, size, dtype):
    for count in range(1, 140):
        ids = np.tile(np.arange(51, 51 - 4 * size, -4, dtype=dtype), count).tobytes()
        hands = np.frombuffer(fenced(ids), dtype).reshape(count, size)
        assert rate(hands, engine=native).tolist() == [30720] * count


def test_a_bare_clone(tmp_path):
    ignored = shutil.ignore_patterns("_native*", "__pycache__")
    for folder in "evaluator", "data":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    shutil.copy(ROOT / "main.py", tmp_path)

    def run(*arguments):  # -S hides every installed package
        command = [sys.executable, "-S", "main.py", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert "Player 1 wins  492" in run().stdout and "Tallying data" in run().stderr
    assert json.loads(run("data/poker.txt", "--format=json").stdout)["engine"] == "python"
    assert "royal flush" in run("show", "AsKsQsJsTs").stdout
    for arguments in ["census"], ["equity", "AA", "KK"], ["data/poker.txt", "--engine=avx2"]:
        assert "needs the C kernel: run `pip install .`" in run(*arguments).stderr
    assert 'pip install ".[web]"' in run("serve").stderr
    assert 'pip install ".[cluster]"' in run("data/poker.txt", "--scheduler=127.0.0.1:1").stderr


@pytest.mark.parametrize("header", sorted(KERNEL.rglob("*.h")), ids=lambda path: path.name)
@needs_compiler
def test_each_header_compiles_alone(header):
    include = sysconfig.get_path("include")
    subprocess.run([COMPILER, "-fsyntax-only", "-I", include, "-xc", header], check=True)


def test_only_the_kernel_package_calls_c():
    callers = [
        path
        for path in KERNEL.parent.rglob("*.py")
        if re.search(r"\b_?native\.\w", path.read_text("utf-8"))
    ]
    assert {path.parent for path in callers} == {KERNEL}


@needs_kernel
@pytest.mark.skipif(sys.version_info < (3, 14), reason="it needs InterpreterPoolExecutor")
def test_a_sub_interpreter_has_the_kernel():
    from concurrent.futures import InterpreterPoolExecutor

    path = f"import sys; sys.path.insert(0, {str(ROOT)!r})"
    with InterpreterPoolExecutor(2, initializer=exec, initargs=(path, {})) as pool:
        totals = list(pool.map(tally, [str(SAMPLE)] * 4))
    assert {(total.engine, total.wins) for total in totals} == {(kernel.ENGINES[0], (492, 508))}
