"""What it costs when a file is not plain."""

import json
import os
import random
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import evaluator
from benchmarks.timing import Table, against, dealt, side_by_side
from evaluator.kernel import NATIVE_ENGINES

BLOCK, COPIES = 100_000, 50
GAMES = ["holdem", "omaha", "deuce-seven", "ace-five", "razz", "omaha-hilo"]
HEADER = ",".join(f"p{player}_{card}" for player in (2, 1) for card in range(1, 6))
NAMES = ["Zoë", "李", "Théo", "Дмитрий"]
_random = random.Random(1)
_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
_WITH_SELECTORS = str.maketrans(
    {suit: f"{symbol}\ufe0f" for suit, symbol in zip("CDHS", "♣♦♥♠", strict=True)}
)


def _tens(line: str) -> str:
    return line.replace("T", "10")


def _name() -> str:
    return _random.choice(["Al", "Ashley", "Beatrice"])


def _ragged(line: str) -> str:
    return "".join(card + _random.choice([" ", "  ", "   ", "\t"]) for card in line.split())


def _above_every(step: int, extra_line: str, number: int, line: str) -> str:
    return f"{extra_line}\n{line}" if number % step == 0 else line


def _swapped(line: str) -> str:
    return _tens(f"{line[15:]} {line[:14]}").replace(" ", ",")


def _with_note(number: int, line: str) -> str:
    note = '"big\npot"' if number % 100 == 99 else "ok"
    return _above_every(BLOCK, "p1,p2,note", number, f"{line[:14]},{line[15:]},{note}")


VARIABLE_WIDTH: dict[str, Callable[[int, str], str]] = {
    "`10` for T": lambda n, line: _tens(line),
    "`09` and `10`": lambda n, line: re.sub("([2-9])", r"0\1", line).replace("T", "10"),
    "ragged spaces and tabs": lambda n, line: _ragged(line),
    "an index column, with no header": lambda n, line: f"{n},{line}",
    "a label column": lambda n, line: f"{_name()}: {line}",
    "names in other alphabets": lambda n, line: f"{_random.choice(NAMES)}: {line}",
    "a result column": lambda n, line: f"{line},{_random.choice(['win', 'loss', 'two pair'])}",
    "quoted CSV, with `10`": lambda n, line: '"' + _tens(line).replace(" ", '","') + '"',
    "packed hands, with `10`": lambda n, line: _tens(f"{line[:14]},{line[15:]}".replace(" ", "")),
    "trailing comments": lambda n, line: f"{line} # {'note'[: n % 5]}",
    "suit symbols": lambda n, line: line.translate(_SYMBOLS),
    "suit symbols with selectors": lambda n, line: line.translate(_WITH_SELECTORS),
}
SPELLINGS: dict[str, Callable[[int, str], str]] = {
    "plain": lambda n, line: line,
    "CRLF": lambda n, line: line + "\r",
    "lower case, with commas": lambda n, line: line.lower().replace(" ", ","),
    "fixed labels": lambda n, line: f"Black: {line[:14]}  White: {line[15:]}",
    "a fixed name, `Zoë:`": lambda n, line: f"Zoë: {line}",
    "a comment in 1,000 lines": lambda n, line: _above_every(1000, "# note", n, line),
    "a CSV with pandas's index": lambda n, line: _above_every(
        BLOCK, ",p1,p2", n, f"{n},{line[:14]},{line[15:]}"
    ),
    **VARIABLE_WIDTH,
    "every line spelled differently": lambda n, line: _random.choice([*VARIABLE_WIDTH.values()])(
        n, line
    ),
    "a header that reorders, with `10`": lambda n, line: _above_every(
        BLOCK, HEADER, n, _swapped(line)
    ),
    "one line in ten a header": lambda n, line: _above_every(9, "Player 1,Player 2", n, line),
    "JSON lines, Player 2 first": lambda n, line: json.dumps(
        {"id": n, "p2": line[15:], "p1": line[:14]}
    ),
    "the same, with `10`": lambda n, line: json.dumps(
        {"id": n, "p2": _tens(line[15:]), "p1": _tens(line[:14])}
    ),
    "a quoted line break in one row of 100": _with_note,
    "a name before each hand": lambda n, line: f"{_name()}: {line[:14]} Zachary: {line[15:]}",
}
WITH_SKIP_BAD: dict[str, Callable[[int, str], str]] = {
    "one line in ten a title": lambda n, line: _above_every(9, f"Table {n}, late session", n, line),
    "one line in ten `?? ??`": lambda n, line: _above_every(9, "?? ??", n, line),
    "one line in ten bad": lambda n, line: _above_every(9, f"{line[:-1]}X", n, line),
    "`Bob wins chips 7` after each round": lambda n, line: f"{line}\nBob wins chips {n % 99}",
    "`Player 1 wins pot 7` after each": lambda n, line: f"{line}\nPlayer 1 wins pot {n % 99}",
}


def tables(folder: Path) -> Iterator[Table]:
    lines = dealt(folder / "block.txt", BLOCK).read_text().splitlines()
    cases: dict[str, tuple[Path, dict[str, Any]]] = {}
    for number, (name, spell) in enumerate((SPELLINGS | WITH_SKIP_BAD).items()):
        block = "".join(spell(n, line) + "\n" for n, line in enumerate(lines)).encode()
        with open(path := folder / f"spelling-{number}.txt", "wb") as file:
            file.writelines([block] * COPIES)
            os.fsync(file.fileno())
        cases[name] = path, {"skip_bad": name in WITH_SKIP_BAD}
    plain = cases["plain"][0]
    cases["`--breakdown`"] = plain, {"breakdown": True}
    same = list(cases)
    for game in GAMES:
        cases[f"`--game {game}`"] = dealt(folder / game, BLOCK * COPIES, game), {"game": game}
    for game in "five-card", "stud", "holdem":
        path = dealt(folder / f"one-{game}", BLOCK * COPIES, game, players=1)
        cases[f"`--game {game} --players 1`"] = path, {"game": game, "players": 1}

    def wins(path: Path, engine: str, **options: Any) -> tuple[int, ...]:
        return evaluator.tally(path, engine=engine, threads=1, **options).wins

    columns, rows = [""], {name: [name] for name in cases}
    for engine in NATIVE_ENGINES[:-1]:
        runs = {
            name: partial(wins, path, engine, **options) for name, (path, options) in cases.items()
        }
        times, answers = side_by_side(runs)
        assert len({answers[name] for name in same}) == 1, answers
        columns += [engine, "Ratio"]
        for name, time, ratio, _ in against("plain", "", times, BLOCK * COPIES).rows:
            rows[name] += [time, ratio]
    yield Table("Other spellings and games: a round, on one thread", columns, list(rows.values()))
