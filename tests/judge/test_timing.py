"""Timed runs: their answers count, and their times have a spread. Nothing here depends on speed."""

import csv
import io

import pytest
from conftest import needs_kernel

from evaluator.cli import judge_report
from evaluator.judge.judgement import Judgement
from evaluator.judge.running import timing
from evaluator.judge.running.timing import Stopwatch, Timing

from .solvers import EACH

LARGE = "lines = list(sys.stdin)\nif len(lines) > 1000: %s\nprint(total(lines))"


@needs_kernel
@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("print(total(sys.stdin) % 1024)", "It counted"),
        (LARGE % "raise MemoryError", "It crashed with exit status 1 on a timed file"),
        (LARGE % "__import__('time').sleep(60)", "It did not finish within 1.5 s on a timed file"),
    ],
)
def test_a_timed_run_that_goes_wrong(judge, python, body, problem):
    status, report = judge(python(body), "--timeout=1.5" if "sleep" in body else "--timeout=10")
    assert (status, report["differences"]) == (3, 1) and report["mistakes"][0].startswith(problem)


@needs_kernel
def test_the_report_on_a_crash_in_a_timed_run(cli, python):
    out = cli("judge", python(LARGE % "raise MemoryError"))[1]
    assert out.startswith("Wrong, though not on any one") and "| MemoryError" in out
    assert "give --no-timing." in out


@needs_kernel
def test_timed_rounds_have_all_been_judged(judge, python, tmp_path):
    """So the verdict cannot depend on how large a file the clock allows."""
    body = "lines = list(sys.stdin); print(total(lines))\n"
    body += f"open({str(tmp_path)!r} + f'/{{len(lines) == 1000}}', 'a').writelines(set(lines))"
    assert judge(python(body))[0] == 0
    timed, judged = ((tmp_path / name).read_text().splitlines() for name in ("False", "True"))
    assert set(timed) < set(judged)


@needs_kernel
def test_programs_take_turns(cli, python, monkeypatch):
    turns = []

    def take_turn(stopwatch):
        turns.append(stopwatch)
        for size, seconds in (20, 0.5), (1020, 1 + len(turns)):
            stopwatch.timing.runs.setdefault(size, []).append(seconds)

    monkeypatch.setattr(timing, "TURNS", 3)
    monkeypatch.setattr(Stopwatch, "take_turn", take_turn)
    out = cli("judge", python(EACH, "a.py"), python(EACH, "b.py"), "--format=csv")[1]
    assert len(set(turns)) == 3 and turns == turns[:3] * 3
    row, _ = csv.DictReader(io.StringIO(out))
    keys = "ns_per_round_low", "ns_per_round", "ns_per_round_high", "our_ns_per_round"
    assert [float(row[key]) for key in keys] == pytest.approx([1.5e6, 4.5e6, 7.5e6, 6.5e6])
    assert float(row["our_startup_seconds"]) == pytest.approx(0.37) and "cover" in row["notes"]


def test_start_up_and_time_per_round_are_separated():
    times = Timing({20: [0.302], 1000: [0.4], 10_000: [1.3]})
    assert (times.startup_seconds, times.seconds_per_round.median) == pytest.approx((0.3, 1e-4))
    assert Timing({20: [0.30], 1000: [0.31]}).seconds_per_round is None
    assert Timing({1000: [0.4]}).startup_seconds is None


def test_programs_are_level_if_their_ranges_overlap(capsys):
    def timed(*seconds):
        return Timing({0: [0] * 3, 1: list(seconds)})

    ranges = {"c": (5, 6, 7), "a": (1, 2, 3), "b": (2.5, 4, 5.5), "d": (8, 9, 9)}
    results = [Judgement(1000, 0, times=timed(*each)) for each in ranges.values()]
    judge_report.print_ranking(list(ranges), results, timed(0.1, 0.2, 0.3))
    rows = capsys.readouterr().out.splitlines()
    column = rows[0].index("Level with")
    assert [row.split()[1] for row in rows[1:5]] == ["a", "b", "c", "d"]
    assert [row[column:] for row in rows[1:]] == ["2", "1, 3", "2", "", ""]
    assert "1 s to 3 s" in rows[1]
