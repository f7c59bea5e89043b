"""Timed runs: their answers count, and their times have a spread. Nothing here depends on speed."""

import pytest

from evaluator.judge.timing import Timing

LARGE = "lines = list(sys.stdin)\nif len(lines) > 1000: raise MemoryError\nprint(total(lines))"


def test_the_report_on_a_crash_in_a_timed_run(cli, python):
    out = cli("judge", python(LARGE))[1]
    assert out.startswith("Wrong, though not on any one") and "| MemoryError" in out
    assert "give --no-timing." in out


def test_start_up_and_time_per_round_are_separated():
    times = Timing({20: [0.302], 1000: [0.4], 10_000: [1.3]})
    assert (times.startup_seconds, times.seconds_per_round.median) == pytest.approx((0.3, 1e-4))
