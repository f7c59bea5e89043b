"""Counts every possible hand by scoring each one."""

from functools import partial

from evaluator import kernel
from evaluator.errors import InputError, whole_number
from evaluator.games import Category, game_named
from evaluator.parallel import on_threads, thread_count


def census(
    cards: int = 5, *, game: str | None = None, engine: str = "auto", threads: int | None = None
) -> dict[Category, int]:
    """How many hands of five to seven cards fall in each category, weakest first."""
    rules, engine = game_named(game), kernel.pick_native_engine(engine, "census")
    if rules.exactly_two:
        raise InputError(f"no census for {game}: expected a game that plays any five cards")
    packed = kernel.rules_of(rules, whole_number("a number of cards", cards, 5, 7), 0, 1)
    highest_cards = range(51, 51 - len(rules.deck), -1)
    count = partial(kernel.native.census, engine, packed)
    parts = [
        memoryview(p).cast("q") for p in on_threads(count, highest_cards, thread_count(threads))
    ]
    return {
        category: sum(part[place] for part in parts) for place, category in enumerate(rules.order)
    }
