"""Checks treys and phevaluator with `verify`, and times our own share of a run.

Run it as `python -m benchmarks.verify`. It takes a few minutes.
"""

import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

import phevaluator
import treys

from evaluator import verify

_TREYS = treys.Evaluator()


def by_treys(hand: list[str], board: list[str] | None = None) -> Any:
    own = [treys.Card.new(name) for name in hand]
    return _TREYS.evaluate(own, [treys.Card.new(name) for name in board or []])


def by_phevaluator(hand: list[str], board: list[str] | None = None) -> Any:
    return phevaluator.evaluate_cards(*hand, *(board or []))


def passes(evaluate: Callable[..., Any], game: str, exhaustive: bool) -> bool:
    started = perf_counter()
    result = verify(evaluate, game=game, exhaustive=exhaustive)
    seconds = perf_counter() - started
    theirs = (result.ns_per_hand or 0) * (result.rounds or 0) / 1e9
    print(f"{evaluate.__name__}, {game}: {theirs:.1f} s in it, and {seconds - theirs:.1f} s in us")
    print(result, end="\n\n", flush=True)
    return bool(result)


def main() -> None:
    results = [
        passes(evaluate, game, exhaustive)
        for evaluate in (by_treys, by_phevaluator)
        for game, exhaustive in [("five-card", True), ("holdem", False)]
    ]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
