"""Fixtures that run programs as real processes."""

import json
import tempfile
from contextlib import ExitStack

import pytest

from evaluator import InputError
from evaluator.cli.output import as_flag
from evaluator.judge import programs, suite, timing
from evaluator.judge.fitting import fit
from evaluator.judge.judgement import Judgement
from evaluator.judge.running import solver
from evaluator.judge.running.workspace import Program, Workspace
from evaluator.processes import split_command

from .solvers import PRELUDE, PYTHON, five_card_suite


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Keeps the tests short, and checks that no temporary folder is left behind."""
    monkeypatch.setattr(timing, "MAX_ROUNDS", 10_000)
    monkeypatch.setattr(timing, "TURNS", 2)
    monkeypatch.setattr(
        programs, "further_rounds", lambda *key: suite.make_suite(*key).ordinary_rounds
    )
    monkeypatch.setattr(solver, "_MIN_TIMEOUT", 0.5)
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    yield
    assert list(folder.glob("poker-judge-*")) == []


@pytest.fixture
def real_ladder(scratch, monkeypatch):
    monkeypatch.setattr(programs, "further_rounds", suite.further_rounds)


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
def fits():
    """Takes a command through the first step alone, and checks that it reads our rounds."""

    def fits(command, timeout=10):
        tests = five_card_suite()
        with ExitStack() as cleanup:
            workspace = Workspace(Program(command, split_command(command)), tests.game, cleanup)
            workspace.copy_project()
            found = fit(workspace, tests, timeout)
            wins = [played.winners for played in tests.rounds].count((0,))
            assert found.first_wins(tests.rounds) == wins

    return fits


@pytest.fixture
def misfit(fits):
    """Why a command cannot be judged, and what it said for itself."""

    def misfit(command, timeout=10):
        with pytest.raises(InputError) as caught:
            fits(command, timeout)
        return "\n".join(Judgement(error=caught.value).report(as_flag))

    return misfit


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The working folder, which has room above it that is still the test's own."""
    folder = tmp_path.resolve() / "users" / "ann"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder
