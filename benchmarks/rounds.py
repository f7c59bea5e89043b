"""Tallying a file in process, against what a Python programmer would otherwise write."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import eval7
import pkrbot
import treys
from phevaluator import Card as PhCard
from phevaluator import _pheval

import evaluator
from benchmarks.timing import Table, dealt, side_by_side
from evaluator.cli.output import duration
from evaluator.kernel import NATIVE_ENGINES

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
FEW, MANY = 100_000, 10_000_000
_VALUES = {rank: value for value, rank in enumerate("23456789TJQKA", 2)}
_PATTERNS = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}


def sort_and_count(hand: list[str]) -> tuple[int, tuple[int, ...]]:
    counts = Counter(_VALUES[card[0]] for card in hand)
    pattern, ranks = zip(
        *sorted([(n, rank) for rank, n in counts.items()], reverse=True), strict=True
    )
    if len(ranks) < 5:
        return _PATTERNS[pattern], ranks
    if ranks == (14, 5, 4, 3, 2):
        ranks = (5, 4, 3, 2, 1)
    straight, flush = ranks[0] - ranks[4] == 4, len({card[1] for card in hand}) == 1
    return 8 if straight and flush else 5 if flush else 4 if straight else 0, ranks


def _plain(path: Path) -> int:
    with path.open() as file:
        return sum(sort_and_count(c[:5]) > sort_and_count(c[5:]) for c in map(str.split, file))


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
    on_few["sort and count"] = partial(_plain, few)
    times, answers = side_by_side(on_many | on_few)
    assert {answers[name] for name in on_few} == {ours(few, "auto")}, answers
    assert len({answers[name] for name in on_many}) == 1, answers

    each = {name: time / (MANY if name in on_many else FEW) for name, time in times.items()}
    fastest = min(peers, key=each.__getitem__)
    rows = [
        [
            name,
            duration(time),
            *(f"{each[base] / time:,.2f}x" for base in (fastest, "sort and count")),
        ]
        for name, time in each.items()
    ]
    columns = ["", "A round", f"Speed against {fastest}", "Against sort and count"]
    yield Table("Tallying in process, one thread", columns, rows)
