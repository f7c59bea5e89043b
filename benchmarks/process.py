"""The whole process: against `wc -l`, against an idle Python, and its memory."""

import shlex
import venv
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import ROOT, Table, against, command, dealt, output_of, peak_of, side_by_side
from evaluator.cli.output import duration
from evaluator.kernel import NATIVE_ENGINES
from evaluator.parallel import thread_count

LINES = 100_000_000
TITLE = "100 million lines (3 GB), whole process"


def tables(folder: Path) -> Iterator[Table]:
    # An empty environment: installed packages would slow `python -c pass`, and flatter us.
    venv.create(folder / "bare", symlinks=True)
    python = str(folder / "bare" / "bin" / "python")

    def ours(*arguments: object) -> list[str]:
        return [python, *command(*arguments)[1:]]

    big, tenth = dealt(folder / "big.txt", LINES), dealt(folder / "tenth.txt", LINES // 10)
    commands = {"`wc -l`": ["wc", "-l", str(big)]}
    commands[f"{NATIVE_ENGINES[0]}, all {thread_count(None)} cores"] = ours("-q", big)
    for engine in NATIVE_ENGINES[:-1]:
        commands[f"{engine}, one thread"] = ours("-q", big, "--threads", 1, "--engine", engine)
    times, answers = side_by_side({name: partial(output_of, c) for name, c in commands.items()}, 11)
    assert len(set(list(answers.values())[1:])) == 1, answers
    yield against("`wc -l`", TITLE, times)

    pipes = {"`cat FILE \\| wc -l`": ["wc", "-l"], "`cat FILE \\| main.py -`": ours("-q", "-")}
    runs = {
        name: partial(output_of, ["sh", "-c", f"cat {shlex.quote(str(big))} | {shlex.join(c)}"])
        for name, c in pipes.items()
    }
    yield against(next(iter(runs)), "The same file through a pipe", side_by_side(runs, 5)[0])

    files = {"100 million lines": big, "10 million lines": tenth}
    times, _ = side_by_side({name: partial(output_of, ours("-q", f)) for name, f in files.items()})
    rows = [[n, duration(times[n]), f"{peak_of(ours('-q', f)):.0f} MB"] for n, f in files.items()]
    yield Table("Ten times the size, all cores", ["", "Time", "Peak resident"], rows)
    big.unlink()

    runs = {
        "`python -c pass`": partial(output_of, [python, "-c", "pass"]),
        "`python main.py data/poker.txt`": partial(output_of, ours(ROOT / "data" / "poker.txt")),
    }
    yield against("`python -c pass`", "Start-up", side_by_side(runs, 41)[0])
