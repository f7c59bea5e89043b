"""Times rivals in turn, so that a noisy machine slows them all alike."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from evaluator.cli.output import duration
from evaluator.judge.dealer import dealt_text
from evaluator.rules.games import GAMES

ROOT = Path(__file__).parent.parent
VERSUS = ["", "Ours", "Fastest peer", "Speed against it"]
Runs = Mapping[str, Callable[[], object]]


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]

    def markdown(self) -> str:
        rows = [self.columns, ["---"] + ["---:"] * (len(self.columns) - 1), *self.rows]
        return "\n".join([f"### {self.title}", "", *(f"| {' | '.join(row)} |" for row in rows)])


def side_by_side(runs: Runs, passes: int = 7) -> tuple[dict[str, float], dict[str, object]]:
    """Each run's best seconds, and its answer from a first pass that is not timed."""
    answers = {name: run() for name, run in runs.items()}
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(passes):
        for name, run in runs.items():
            began = perf_counter()
            run()
            times[name].append(perf_counter() - began)
    return {name: min(seconds) for name, seconds in times.items()}, answers


def against(baseline: str, title: str, times: Mapping[str, float], count: int = 1) -> Table:
    rows = [
        [name, duration(time / count), f"{time / times[baseline]:,.2f}x"]
        for name, time in times.items()
    ]
    return Table(title, ["", "Time" if count == 1 else "Time each", "Ratio"], rows)


def versus(name: str, times: dict[str, float], count: int = 1) -> list[str]:
    """A row under VERSUS, from our time and those of the peers."""
    ours, peer = times["ours"] / count, min(times.keys() - {"ours"}, key=times.__getitem__)
    theirs = times[peer] / count
    return [name, duration(ours), f"{peer}, {duration(theirs)}", f"{theirs / ours:.1f}x"]


def dealt(path: Path, count: int, game: str = "five-card") -> Path:
    with path.open("wb") as file:
        file.writelines(dealt_text(count, 1, GAMES[game], 2, "auto"))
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
