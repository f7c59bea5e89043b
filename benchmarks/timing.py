"""Times rivals in turn, so that a noisy machine slows them all alike."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.cli.output import duration
from evaluator.dealer.deal import dealt_text
from evaluator.rules.games import GAMES

ROOT = Path(__file__).parent.parent
VERSUS = ["", "Ours", "Fastest peer", "Speed against it", "Spread"]
Runs = Mapping[str, Callable[[], object]]
Times = NDArray[np.float64]  # the seconds that each pass took


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]

    def markdown(self) -> str:
        rows = [self.columns, ["---"] + ["---:"] * (len(self.columns) - 1), *self.rows]
        return "\n".join([f"### {self.title}", "", *(f"| {' | '.join(row)} |" for row in rows)])


def side_by_side(runs: Runs, passes: int = 7) -> tuple[dict[str, Times], dict[str, object]]:
    """Each run's times, and its answer from a first pass that is not timed."""
    answers = {name: run() for name, run in runs.items()}
    times = {name: np.zeros(passes) for name in runs}
    for number in range(passes):
        for name, run in runs.items():
            began = perf_counter()
            run()
            times[name][number] = perf_counter() - began
    return times, answers


def median_time(times: Times) -> str:
    return duration(float(np.median(times)))


def ratio_cells(times: Times, baseline: Times) -> list[str]:
    """The median of the passes' ratios, and the range that the middle half of them lie in."""
    low, median, high = map(_figure, np.percentile(times / baseline, [25, 50, 75]))
    return [f"{median}x", "" if np.array_equal(times, baseline) else f"{low} to {high}"]


def _figure(ratio: float) -> str:
    if ratio >= 100:
        return f"{ratio:,.0f}"
    return f"{ratio:.1f}" if ratio >= 10 else f"{ratio:.2f}"


def against(baseline: str, title: str, times: Mapping[str, Times], count: int = 1) -> Table:
    rows = [
        [name, median_time(passes / count), *ratio_cells(passes, times[baseline])]
        for name, passes in times.items()
    ]
    return Table(title, ["", "Time" if count == 1 else "Time each", "Ratio", "Spread"], rows)


def fastest(times: Mapping[str, Times], names: Iterable[str]) -> str:
    return min(names, key=lambda name: np.median(times[name]))


def versus(name: str, times: dict[str, Times], count: int = 1) -> list[str]:
    """A row under VERSUS, from our times and those of the peers."""
    peer = fastest(times, times.keys() - {"ours"})
    ours = times["ours"] / count
    theirs = times[peer] / count
    return [name, median_time(ours), f"{peer}, {median_time(theirs)}", *ratio_cells(theirs, ours)]


def dealt(path: Path, count: int, game: str = "five-card", players: int = 2) -> Path:
    with path.open("wb") as file:
        file.writelines(dealt_text(count, 1, GAMES[game], players, "auto"))
        os.fsync(file.fileno())  # so that writing back does not run beside the timing
    return path


def command(*arguments: object) -> list[str]:
    return [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]


def output_of(arguments: list[str]) -> str:
    """Run a process as a user's shell would, with Python's bytecode cache and buffers on."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    return subprocess.run(
        arguments, env=environment, check=True, capture_output=True, text=True
    ).stdout


def peak_of(arguments: list[str]) -> float:
    """In MB. A child's peak counts as at least its parent's size, so a small process asks."""
    ask = "import os, sys; pid = os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]);"
    ask += " print(os.wait4(pid, 0)[2].ru_maxrss)"
    return int(output_of([sys.executable, "-S", "-c", ask, *arguments]).split()[-1]) / 1024
