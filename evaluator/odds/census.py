"""Counts every possible hand by scoring each one."""

from evaluator import kernel
from evaluator.errors import InputError, whole_number
from evaluator.kernel.arrays import ArrayKernel
from evaluator.parallel import on_threads, thread_count
from evaluator.rules.games import Category, unsplit_game_named


def census(
    cards: int = 5, *, game: str | None = None, engine: str = "auto", threads: int | None = None
) -> dict[Category, int]:
    """How many hands of five to seven cards fall in each category, weakest first."""
    rules, engine = unsplit_game_named(game), kernel.pick_native_engine(engine, "census")
    if rules.exactly_two:
        raise InputError(f"no census for {game}: expected a game that plays any five cards")
    rules = rules._replace(own=whole_number("a number of cards", cards, 5, 7), board=0)
    highest_cards = reversed(rules.ids)
    parts = [*on_threads(ArrayKernel(engine, rules).census, highest_cards, thread_count(threads))]
    return {
        c: sum(part[rules.order.index(c)] for part in parts)
        for c in sorted(Category, key=rules.order.index, reverse=bool(rules.low))
    }
