"""Habits of Windows, and life without the kernel. These run on every system."""

import errno
import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import MAIN, ROOT, SAMPLE, WIN

from evaluator import system


def test_a_pattern_that_the_shell_left_alone(cli, write):
    for name in "a.txt", "b[1].txt", "c.csv":
        write(WIN, name)
    assert (cli("-q", "*.txt")[1], cli("-q", "b[1].t?t")[1]) == ("2\n", "1\n")
    assert cli("*.gz")[::2] in [
        (1, f"*.gz: {os.strerror(n)}\n") for n in (errno.ENOENT, errno.EINVAL)
    ]


def test_output_in_cp1252(write):
    path, environment = (
        write(f"♠ title\n{WIN}", "♥.txt"),
        os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    for options, shown in ("--breakdown", b" ####"), ("--each --wide", b"\\u2665.txt,2,1,"):
        done = subprocess.run([*MAIN, path, *options.split()], capture_output=True, env=environment)
        assert done.returncode == 0 and shown in done.stdout and b"Traceback" not in done.stderr


def test_deal_writes_no_carriage_returns():
    dealt = subprocess.check_output([*MAIN, "deal", "1000", "--seed=54"])
    assert dealt == SAMPLE.read_bytes() and b"\r" not in dealt


def test_a_closed_pipe_ends_quietly(write):
    for arguments in [write(SAMPLE.read_bytes() * 50), "--each"], ["deal", "9999999", "--seed=1"]:
        with subprocess.Popen(
            [*MAIN, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as run:
            assert run.stdout.readline()
            run.stdout.close()
            assert (run.stderr.read(), run.wait()) == (b"", 0)


@pytest.mark.parametrize(("platform", "closed"), [("win32", True), ("linux", False)])
def test_how_a_closed_pipe_is_reported(monkeypatch, platform, closed):
    monkeypatch.setattr(sys, "platform", platform)
    assert system.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == closed
    assert not system.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))


@pytest.mark.parametrize(("kernel", "why"), [(None, "was not built"), ("_native.py", "fails: no")])
def test_without_the_kernel(tmp_path, write, cli, kernel, why):
    unbuilt = shutil.ignore_patterns("_native*", "__pycache__")
    shutil.copytree(ROOT / "evaluator", tmp_path / "evaluator", ignore=unbuilt)
    if kernel:
        (tmp_path / "evaluator" / "kernel" / kernel).write_text("raise ImportError('no')")
    bare = [sys.executable, "-S", shutil.copy(ROOT / "main.py", tmp_path)]  # nor NumPy

    def run(*arguments):
        done = subprocess.run([*bare, *map(str, arguments)], capture_output=True, text=True)
        return done.returncode, done.stdout, done.stderr

    large = write(SAMPLE.read_bytes() * 40)
    _, out, err = run("-q", large, large)
    assert (out, err.count("\n")) == (f"{80 * 492}\n", 1) and f"the C kernel {why}" in err
    assert run("-q", large, "--engine=python")[2] == ""
    for arguments in (SAMPLE, "--each", "--wide"), ("deal", 200, "--tricky", "--seed=1"):
        assert run(*arguments) == cli(*arguments)
    assert "needs the C kernel" in run("equity", "AA", "KK")[2]


def test_free_threaded_python_leaves_the_kernel_alone():
    pretend = "import sys; sys.version += ' free-threading build'; from evaluator import kernel"
    report = "print(kernel.ENGINES, 'evaluator.kernel._native' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", f"{pretend}; {report}"], cwd=ROOT)
    assert printed.split() == [b"['python']", b"False"]


@pytest.mark.parametrize(("engine", "implied"), [("avx2", "avx"), ("avx512", "avx512f")])
def test_each_feature_that_an_engine_is_compiled_for_is_checked(engine, implied):
    folder = ROOT / "evaluator" / "kernel"
    target = re.search(r'BEGIN_TARGET\("(.*)"\)', (folder / "engines" / f"{engine}.c").read_text())
    checked = re.findall(r"bit_(\w+)", (folder / "platform.h").read_text().lower())
    assert {implied, *target[1].split(",")} <= set(checked)
