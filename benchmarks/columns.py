"""A result for every round: as a table, as objects and as text."""

import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Table, against, command, dealt, peak_of, side_by_side
from evaluator import rounds, table, tally

os.environ["POLARS_MAX_THREADS"] = "1"

MANY, FEW = 10_000_000, 2_000_000


def tables(folder: Path) -> Iterator[Table]:
    import polars

    many, few = dealt(folder / "many.txt", MANY), dealt(folder / "few.txt", FEW)
    runs = {
        "`tally`": lambda: tally(many, threads=1).wins[0],
        "`table`": lambda: table(many, threads=1),
        "`polars.read_csv`, loading only": lambda: len(
            polars.read_csv(many, separator=" ", has_header=False)
        ),
    }
    times, answers = side_by_side(runs)
    wins, columns, loaded = answers.values()
    assert ((columns["winner"] == 1).sum(), loaded) == (wins, MANY)
    yield against("`tally`", "A table of 10 million rounds, one thread", times, MANY)

    peak = peak_of([sys.executable, "-c", f"import evaluator; evaluator.table({str(many)!r})"])
    size = sum(column.nbytes for column in columns.values()) / 2**20
    idle = peak_of([sys.executable, "-c", "import evaluator, numpy"])
    sizes = {"the table": size, "the process at its peak": peak, "Python and NumPy, idle": idle}
    rows = [[name, f"{megabytes:.0f} MB"] for name, megabytes in sizes.items()]
    yield Table("Memory for that table, all cores", ["", "Size"], rows)

    def each(*options: str) -> None:
        subprocess.run(command(few, "--each", *options), stdout=subprocess.DEVNULL, check=True)

    runs = {"`rounds()`": lambda: deque(rounds(few), 0)}
    for options in "", "--format csv", "--format json", "--wide":
        runs[f"`--each {options}".strip() + "`"] = partial(each, *options.split())
    yield against("`rounds()`", "Every round in turn", side_by_side(runs, 3)[0], FEW)
