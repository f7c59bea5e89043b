"""The whole process: against `wc -l`, on a small file, and its memory."""

import os
import shlex
import shutil
import venv
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import sort_and_count
from benchmarks.timing import ROOT, Table, against, command, dealt, output_of, peak_of, side_by_side
from evaluator.kernel import NATIVE_ENGINES
from evaluator.parallel import thread_count

LINES = 100_000_000
TITLE = "100 million lines (3 GB), whole process"


def _read_back(path: Path) -> None:
    """Drops the file from the page cache. The pass that is not timed then reads it from disk."""
    with path.open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def _rewrite_in_small_pieces(path: Path) -> None:
    """The page cache then holds the file in small pages, which are the slowest to map."""
    copy = path.with_suffix(".copy")
    with path.open("rb") as source, copy.open("wb", buffering=0) as target:
        shutil.copyfileobj(source, target, 4096)
        os.fsync(target.fileno())
    copy.replace(path)


STATES: dict[str, Callable[[Path], None]] = {
    TITLE: lambda path: None,
    "The same file, read back from disk into the page cache": _read_back,
    "The same file, written 4 KiB at a time": _rewrite_in_small_pieces,
}


def tables(folder: Path) -> Iterator[Table]:
    # An empty environment: installed packages would slow `python -c pass`, and flatter us.
    venv.create(folder / "bare", symlinks=True)
    python = str(folder / "bare" / "bin" / "python")

    def ours(*arguments: object) -> list[str]:
        return [python, *command(*arguments)[1:]]

    big, tenth = dealt(folder / "big.txt", LINES), dealt(folder / "tenth.txt", LINES // 10)
    commands = {"`wc -l`": ["wc", "-l", str(big)]}
    for engine in NATIVE_ENGINES[:-1]:
        flags = [] if engine == NATIVE_ENGINES[0] else ["--engine", engine]
        commands[f"{engine}, all {thread_count(None)} cores"] = ours(big, *flags)
        commands[f"{engine}, one thread"] = ours(big, *flags, "--threads", 1)
    for title, prepare in STATES.items():
        prepare(big)
        runs = {name: partial(output_of, arguments) for name, arguments in commands.items()}
        times, answers = side_by_side(runs, 21)
        _, *reports = answers.values()
        assert len({str(report).partition("\n\n")[0] for report in reports}) == 1, answers
        yield against("`wc -l`", title, times)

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
        "sort and count": [python, sort_and_count.__file__, sample],
        "`main.py FILE`": ours(sample),
        "`main.py FILE -q`, which loads `argparse`": ours(sample, "-q"),
        "`python -c pass`": [python, "-c", "pass"],
    }
    times, answers = side_by_side(
        {name: partial(output_of, c) for name, c in commands.items()}, 101
    )
    assert f"Player 1 wins  {answers['sort and count']}".strip() in str(answers["`main.py FILE`"])
    yield against("sort and count", "Project Euler's size, 1,000 lines, whole process", times)
