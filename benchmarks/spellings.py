"""What it costs when a file is not plain, and what the other reports cost."""

import os
import random
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import evaluator
from benchmarks.timing import Table, against, dealt, side_by_side
from evaluator.cli import main

BLOCK, COPIES = 100_000, 100
_random = random.Random(1)

SPELLINGS: dict[str, Callable[[int, str], str]] = {
    "plain": lambda n, line: line,
    "CRLF": lambda n, line: line + "\r",
    "lower case": lambda n, line: line.lower(),
    "commas": lambda n, line: line.replace(" ", ","),
    "a header on top": lambda n, line: line,
    "`10` for T": lambda n, line: line.replace("T", "10"),
    "ragged spaces": lambda n, line: "".join(c + " " * _random.randint(1, 3) for c in line.split()),
    "labels": lambda n, line: f"Black: {line[:14]}  White: {line[15:]}",
    "an index column": lambda n, line: f"{n},{line}",
    "a comment in 1,000 lines": lambda n, line: line + "\n# note" * (n % 1000 == 0),
    "a shared card in 1,000 lines": lambda n, line: (
        line if n % 1000 else f"{line[:14]} {line[:14]}"
    ),
}


def tables(folder: Path) -> Iterator[Table]:
    lines = dealt(folder / "block.txt", BLOCK).read_text().splitlines()
    runs: dict[str, Callable[[], object]] = {}

    def wins(path: Path, game: str = "five-card", breakdown: bool = False) -> tuple[int, ...]:
        return evaluator.tally(path, game=game, breakdown=breakdown, threads=1).wins

    for number, (name, spell) in enumerate(SPELLINGS.items()):
        block = "".join(spell(n, line) + "\n" for n, line in enumerate(lines)).encode()
        with open(path := folder / f"spelling-{number}.txt", "wb") as file:
            file.writelines([b"Hands\n" * ("header" in name), *[block] * COPIES])
            os.fsync(file.fileno())
        runs[name] = partial(wins, path)
    runs["`--breakdown`"] = partial(wins, folder / "spelling-0.txt", breakdown=True)
    same = [name for name in runs if "shared" not in name]
    for game in "holdem", "omaha":
        runs[f"`--game {game}`"] = partial(wins, dealt(folder / game, BLOCK * COPIES, game), game)
    times, answers = side_by_side(runs)
    assert len({answers[name] for name in same}) == 1, answers
    yield against("plain", "Other spellings and games, one thread", times, BLOCK * COPIES)

    def each(format: str) -> None:
        with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
            assert main([str(million), "--each", "--format", format]) == 0

    million = dealt(folder / "million.txt", 10**6)
    times, _ = side_by_side({name: partial(each, name) for name in ("text", "csv", "json")}, 3)
    rows = [[name, f"{round(10**6 / time, -4):,.0f}"] for name, time in times.items()]
    yield Table("`--each`", ["Format", "Rounds a second"], rows)
