"""The whole process: against `wc -l`, on a small file, and its memory."""

import shlex
import venv
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import sort_and_count
from benchmarks.timing import ROOT, Table, against, command, dealt, output_of, peak_of, side_by_side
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
    for engine in NATIVE_ENGINES[:-1]:
        commands[f"{engine}, all {thread_count(None)} cores"] = ours("-q", big, "--engine", engine)
        commands[f"{engine}, one thread"] = ours("-q", big, "--threads", 1, "--engine", engine)
    times, answers = side_by_side({name: partial(output_of, c) for name, c in commands.items()}, 31)
    assert len(set(list(answers.values())[1:])) == 1, answers
    yield against("`wc -l`", TITLE, times)

    pipes = {"`cat FILE \\| wc -l`": ["wc", "-l"], "`cat FILE \\| main.py -`": ours("-q", "-")}
    runs = {
        name: partial(output_of, ["sh", "-c", f"cat {shlex.quote(str(big))} | {shlex.join(c)}"])
        for name, c in pipes.items()
    }
    yield against(next(iter(runs)), "The same file through a pipe", side_by_side(runs, 5)[0])

    files = {"100 million lines": big, "10 million lines": tenth}
    rows = [[name, f"{peak_of(ours('-q', path)):.0f} MB"] for name, path in files.items()]
    yield Table("Memory, all cores", ["", "Peak resident"], rows)
    big.unlink()

    sample = str(ROOT / "data" / "poker.txt")
    commands = {
        "`python -c pass`": [python, "-c", "pass"],
        "sort and count": [python, sort_and_count.__file__, sample],
        "`main.py -q`": ours("-q", sample),
        "`main.py`": ours(sample),
    }
    times, answers = side_by_side(
        {name: partial(output_of, c) for name, c in commands.items()}, 101
    )
    assert answers["sort and count"] == answers["`main.py -q`"], answers
    yield against("`python -c pass`", "Project Euler's size, 1,000 lines, whole process", times)
