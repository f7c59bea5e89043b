"""Tallying a file in process, against what a Python programmer would otherwise write."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import eval7
import numpy as np
import pkrbot
import treys
from phevaluator import Card as PhCard
from phevaluator import _pheval

import evaluator
from benchmarks import sort_and_count
from benchmarks.timing import ROOT, Table, dealt, fastest, median_time, ratio_cells, side_by_side
from evaluator.batch.options import Options
from evaluator.batch.warm import warm_ns_per_round
from evaluator.kernel import NATIVE_ENGINES

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
FEW, MANY = 100_000, 10_000_000


def _peer(make_card: Callable[[str], Any], wins: Callable[[list[Any]], bool], path: Path) -> int:
    """Cards are made once and then looked up, which is each peer's quickest way from text."""
    card = {name.upper(): make_card(name) for name in NAMES}.__getitem__
    with path.open() as file:
        return sum(wins([*map(card, line.split())]) for line in file)


def tables(folder: Path) -> Iterator[Table]:
    few, many = dealt(folder / "few.txt", FEW), dealt(folder / "many.txt", MANY)
    by_treys, by_ph = treys.Evaluator()._five, _pheval.evaluate_5cards
    by_pkrbot, by_eval7 = pkrbot.evaluate, eval7.evaluate
    peers: dict[str, tuple[Callable[[str], Any], Callable[[list[Any]], bool]]] = {
        "pkrbot": (pkrbot.Card, lambda c: by_pkrbot(c[:5]) > by_pkrbot(c[5:])),
        "phevaluator": (PhCard.to_id, lambda c: by_ph(*c[:5]) < by_ph(*c[5:])),
        "eval7": (eval7.Card, lambda c: by_eval7(c[:5]) > by_eval7(c[5:])),
        "treys": (treys.Card.new, lambda c: by_treys(c[:5]) < by_treys(c[5:])),
    }

    def ours(path: Path, engine: str) -> int:
        return evaluator.tally(path, engine=engine, threads=1).wins[0]

    on_many = {f"ours, {engine}": partial(ours, many, engine) for engine in NATIVE_ENGINES}
    on_few = {"ours, python": partial(ours, few, "python")}
    on_few |= {name: partial(_peer, *peer, few) for name, peer in peers.items()}
    on_few["sort and count"] = partial(sort_and_count.count_wins, str(few))
    times, answers = side_by_side(on_many | on_few)
    assert {answers[name] for name in on_few} == {ours(few, "auto")}, answers
    assert len({answers[name] for name in on_many}) == 1, answers

    each = {name: time / (MANY if name in on_many else FEW) for name, time in times.items()}
    peer = fastest(each, peers)
    rows = [
        [name, median_time(passes), *ratio_cells(each[peer], passes)]
        for name, passes in each.items()
    ]
    columns = ["", "A round", f"Speed against {peer}", "Spread"]
    yield Table("Tallying in process, one thread", columns, rows)
    yield _warm_times(few, many)


def _warm_times(few: Path, many: Path) -> Table:
    """The warm time that a small file reports, beside the true time of a large one."""
    rows = []
    for engine, large in (NATIVE_ENGINES[0], many), ("python", few):
        options = Options(engine=engine).checked()
        warm, true = np.zeros(11), np.zeros(11)
        for number in range(11):
            warm[number] = warm_ns_per_round([ROOT / "data" / "poker.txt"], options) / 1e9
            true[number] = evaluator.tally(large, engine=engine, threads=1).ns_per_round / 1e9
        rows.append([engine, median_time(warm), median_time(true), *ratio_cells(warm, true)])
    return Table("The warm time", ["", "Warm", "A large file", "Ratio", "Spread"], rows)
