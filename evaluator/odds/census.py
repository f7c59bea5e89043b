"""Counts every possible hand by scoring each one."""

from evaluator import kernel
from evaluator.errors import InputError, whole_number
from evaluator.kernel.arrays import ArrayKernel
from evaluator.parallel import on_threads, thread_count
from evaluator.rules.games import Category, unsplit_game_named


def census(
    cards: int = 5, *, game: str | None = None, engine: str = "auto", threads: int | None = None
) -> dict[Category, int]:
    """Counts how many of all possible hands fall in each category.

    Args:
        cards: The size of a hand, from 5 to 7. Its best five cards decide its category.
        game: The game whose deck and ranking to use. The default is the usual 52-card ranking.
        engine: The kernel's engine. "auto" is the fastest that this CPU has.
        threads: The number of threads. The default is one for each core.

    Returns:
        The number of hands in each category, from the weakest category to the strongest.

    Raises:
        InputError: If an argument is out of range, the game is a kind of Omaha or splits the pot,
            or the C kernel is missing.

    >>> counts = census(5)
    >>> counts[Category.FULL_HOUSE], sum(counts.values())
    (3744, 2598960)
    """
    rules = unsplit_game_named(game)
    engine = kernel.pick_native_engine(engine, "census")
    if rules.exactly_two:
        raise InputError(f"no census for {game}: expected a game that plays any five cards")
    rules = rules._replace(own=whole_number("a number of cards", cards, 5, 7), board=0)

    # Each job counts the hands with one highest card. The longest jobs are started first.
    count_hands = ArrayKernel(engine, rules).census
    totals = dict.fromkeys(rules.order, 0)
    for counts in on_threads(count_hands, reversed(rules.ids), thread_count(threads)):
        for category, count in zip(rules.order, counts, strict=True):
            totals[category] += count
    weakest_first = reversed(rules.order) if rules.low else rules.order
    return {category: totals[category] for category in weakest_first}
