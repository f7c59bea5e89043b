"""Scoring hands: arrays, the census, and one call at a time."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import comb
from pathlib import Path
from typing import Any

import eval7
import numpy as np
import pkrbot
from numpy.typing import NDArray
from phevaluator import evaluate_cards
from pokerfast import equity as pokerfast

from benchmarks.rounds import NAMES
from benchmarks.timing import ROOT, Table, against, output_of, side_by_side
from evaluator import categories, census, compare, rate, score, showdown

ROWS, CALLS = 1_000_000, 50_000


def tables(folder: Path) -> Iterator[Table]:
    decks = np.random.default_rng(1).permuted(np.tile(np.arange(52, dtype="u1"), (ROWS, 1)), axis=1)
    for size in 5, 7:
        yield _arrays(np.ascontiguousarray(decks[:, :size]))
    for size in 5, 7:
        yield from _calls(decks[:CALLS, :size].tolist())
    yield _numpy_calls(np.ascontiguousarray(decks[:CALLS, :7]))
    yield _rating_calls(decks[:CALLS, :7].tolist())
    yield _comparing(decks[:CALLS, :10].tolist())
    yield _showdowns(decks[:CALLS, :17].tolist())
    yield _first_call()


def _same_order(ours: Any, theirs: Any) -> None:
    first, second = (np.unique(values, return_inverse=True)[1] for values in (ours, theirs))
    assert np.array_equal(first, second)


def _arrays(hands: NDArray[np.uint8]) -> Table:
    size, raw, wide = hands.shape[1], hands.tobytes(), hands.astype(np.int64)
    library, theirs = pokerfast._load(), (ctypes.c_uint16 * ROWS)()
    ratings = rate(hands)
    peer = "pokerfast's raw C call (OMPEval)"
    runs: dict[str, Callable[[], object]] = {
        peer: lambda: library.pf_evaluate(raw, ROWS, size, theirs),
        "`rate`, uint8": lambda: rate(hands),
        "`rate`, int64": lambda: rate(wide),
        "`categories`, of their ratings": lambda: categories(ratings),
        "`census`": lambda: census(size, threads=1),
    }
    times, answers = side_by_side(runs, 21)
    _same_order(answers["`rate`, uint8"], theirs)
    times["`census`"] *= ROWS / comb(52, size)
    return against(peer, f"Arrays of {size} cards, one thread", times, ROWS)


def _calls(ids: list[list[int]]) -> Iterator[Table]:
    texts = [" ".join(NAMES[card] for card in hand) for hand in ids]
    pkrbot_card = {name: pkrbot.Card(name) for name in NAMES}.__getitem__
    eval7_card = {name: eval7.Card(name) for name in NAMES}.__getitem__
    parsed = [[*map(pkrbot_card, text.split())] for text in texts]
    by_pkrbot, by_eval7 = pkrbot.evaluate, eval7.evaluate
    from_text: dict[str, Callable[[], object]] = {
        "pkrbot": lambda: [by_pkrbot([*map(pkrbot_card, text.split())]) for text in texts],
        "eval7": lambda: [by_eval7([*map(eval7_card, text.split())]) for text in texts],
        "phevaluator": lambda: [-evaluate_cards(*text.split()) for text in texts],
        "`score`": lambda: [score(text) for text in texts],
        "`rate`, on the whole list": lambda: rate(texts),
    }
    from_ids: dict[str, Callable[[], object]] = {
        "pkrbot": lambda: [by_pkrbot(hand) for hand in parsed],
        "`score`": lambda: [score(hand) for hand in ids],
    }
    for source, runs in ("text", from_text), ("parsed cards", from_ids):
        times, answers = side_by_side(runs, 11)
        for name in runs.keys() - {"`score`"}:
            _same_order([score(hand).rating for hand in ids], answers[name])
        yield against("pkrbot", f"One call, {len(ids[0])} cards from {source}", times, CALLS)


def _numpy_calls(hands: NDArray[np.uint8]) -> Table:
    ids = hands.tolist()
    rows = list(hands)
    numpy_ids = [list(row) for row in hands.astype(np.int64)]
    runs: dict[str, Callable[[], object]] = {
        "a list of ids": lambda: [score(hand) for hand in ids],
        "a NumPy row": lambda: [score(hand) for hand in rows],
        "a list of `np.int64`": lambda: [score(hand) for hand in numpy_ids],
    }
    times, answers = side_by_side(runs, 11)
    assert all(scores == answers["a list of ids"] for scores in answers.values())
    return against("a list of ids", "One call of `score`, 7 cards from NumPy", times, CALLS)


def _rating_calls(ids: list[list[int]]) -> Table:
    runs: dict[str, Callable[[], object]] = {
        "`score`": lambda: [score(hand) for hand in ids],
        "`score` and `rating`": lambda: [score(hand).rating for hand in ids],
    }
    times, answers = side_by_side(runs, 21)
    assert answers["`score` and `rating`"] == rate(ids).tolist()
    return against("`score`", "One call and its rating, 7 cards from ids", times, CALLS)


def _comparing(ids: list[list[int]]) -> Table:
    pairs = [[" ".join(NAMES[c] for c in hand) for hand in (row[:5], row[5:])] for row in ids]
    card, by_pkrbot = {name: pkrbot.Card(name) for name in NAMES}.__getitem__, pkrbot.evaluate
    runs: dict[str, Callable[[], object]] = {
        "pkrbot": lambda: [
            by_pkrbot([*map(card, a.split())]) > by_pkrbot([*map(card, b.split())])
            for a, b in pairs
        ],
        "`compare`": lambda: [compare(a, b) > 0 for a, b in pairs],
    }
    times, answers = side_by_side(runs, 11)
    assert answers["pkrbot"] == answers["`compare`"]
    return against("pkrbot", "One comparison of two hands from text", times, CALLS)


def _showdowns(ids: list[list[int]]) -> Table:
    """Rounds of hold'em. The two loops do less than `showdown`: they find only the first winner."""
    rounds = [([row[at : at + 2] for at in range(0, 12, 2)], row[12:]) for row in ids]
    cards = [pkrbot.Card(name) for name in NAMES]
    parsed = [
        ([[cards[card] for card in hand] for hand in hands], [cards[card] for card in board])
        for hands, board in rounds
    ]

    def by_score(hands: list[list[int]], board: list[int]) -> int:
        scores = [score(hand, board) for hand in hands]
        return scores.index(max(scores))

    def by_pkrbot(hands: list[list[Any]], board: list[Any]) -> int:
        values = [pkrbot.evaluate(hand + board) for hand in hands]
        return values.index(max(values))

    baseline = "`max` over `score`"
    runs: dict[str, Callable[[], object]] = {
        baseline: lambda: [by_score(hands, board) for hands, board in rounds],
        "`max` over pkrbot": lambda: [by_pkrbot(hands, board) for hands, board in parsed],
        "`showdown`": lambda: [showdown(hands, board)[0] for hands, board in rounds],
    }
    times, answers = side_by_side(runs)
    assert all(winners == answers["`showdown`"] for winners in answers.values())
    return against(baseline, "One showdown of six players from parsed cards", times, CALLS)


def _first_call() -> Table:
    """Whole processes, so that what each library does when it is imported is counted too."""
    hand = ["As", "Ks", "Qs", "Js", "Ts", "2c", "3d"]
    programs = {
        "Python alone": "",
        "pkrbot": f"import pkrbot; pkrbot.evaluate([*map(pkrbot.Card, {hand})])",
        "eval7": f"import eval7; eval7.evaluate([*map(eval7.Card, {hand})])",
        "phevaluator": f"import phevaluator; phevaluator.evaluate_cards(*{hand})",
        "treys": f"import treys; treys.Evaluator().evaluate([*map(treys.Card.new, {hand})], [])",
        "`score`": f"import evaluator; evaluator.score({hand})",
    }
    this_clone = f"import sys; sys.path.insert(0, {str(ROOT)!r}); "
    runs = {
        name: partial(output_of, [sys.executable, "-c", this_clone + program])
        for name, program in programs.items()
    }
    return against("phevaluator", "A new process that scores one hand", side_by_side(runs, 41)[0])
