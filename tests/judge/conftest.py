"""Fixtures that run `judge` on real processes."""

import json
import tempfile

import pytest

from evaluator.cli import judge as judge_command
from evaluator.judge import programs, suite
from evaluator.judge.running import solver, timing

from .solvers import PRELUDE, PYTHON, cached_suite


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Keeps the tests short, and checks that no temporary folder is left behind."""
    monkeypatch.setattr(timing, "MAX_ROUNDS", 10_000)
    monkeypatch.setattr(timing, "TURNS", 1)
    monkeypatch.setattr(programs, "ladder_rounds", lambda game, seed: [])
    monkeypatch.setattr(programs, "random_rounds", lambda *key: cached_suite(*key).random_rounds)
    monkeypatch.setattr(solver, "_MIN_TIMEOUT", 0.5)
    monkeypatch.setattr(judge_command, "make_suite", cached_suite)
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    yield
    assert list(folder.iterdir()) == []


@pytest.fixture
def edge_cases_only(monkeypatch):
    """For tests of how a program is run, where more rounds would show nothing more."""
    monkeypatch.setattr(programs._Trial, "_test_the_rest", lambda *arguments: None)


@pytest.fixture
def whole_suite(scratch, monkeypatch):
    monkeypatch.setattr(programs, "ladder_rounds", suite.ladder_rounds)
    monkeypatch.setattr(programs, "random_rounds", suite.random_rounds)


@pytest.fixture
def python(write):
    """Saves a Python solver, and gives the command that runs it."""

    def python(body, name="solver.py"):
        return f"{PYTHON} {write(PRELUDE + body, name)}"

    return python


@pytest.fixture
def judge(cli):
    def judge(command, *options):
        status, out, _ = cli("judge", command, "--format=json", *options)
        return status, json.loads(out)

    return judge


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The working folder, which has room above it that is still the test's own."""
    folder = tmp_path.resolve() / "users" / "ann"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder
