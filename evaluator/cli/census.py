"""The `census` command."""

from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

from evaluator.cli import output
from evaluator.cli.writer import Report
from evaluator.errors import counted
from evaluator.kernel import pick_native_engine
from evaluator.odds.census import census
from evaluator.parallel import thread_count
from evaluator.rules.games import Category, category_name


class _Census(NamedTuple):
    """The counts for one size of hand, and how they were made."""

    counts: dict[Category, int]
    game: str | None
    cards: int
    seconds: float
    engine: str
    threads: int

    @property
    def hands(self) -> int:
        return sum(self.counts.values())


def run(
    cards: Sequence[int] = (5,),
    game: str | None = None,
    engine: str = "auto",
    threads: int | None = None,
) -> Report:
    """Takes a census for each size of hand in `cards`."""
    engine = pick_native_engine(engine, "census")
    threads = thread_count(threads)
    results = []
    for size in cards:
        began = perf_counter()
        counts = census(size, game=game, engine=engine, threads=threads)
        results.append(_Census(counts, game, size, perf_counter() - began, engine, threads))

    records = [{**_summary(result), "categories": _categories(result)} for result in results]
    rows = [row | _summary(result) for result in results for row in _categories(result)]
    return Report(records, lambda: _print_all(results), rows=rows)


def _summary(result: _Census) -> dict[str, object]:
    return {
        "game": result.game,
        "cards": result.cards,
        "hands": result.hands,
        "seconds": result.seconds,
        "ns_per_hand": result.seconds * 1e9 / result.hands,
        "engine": result.engine,
        "threads": result.threads,
    }


def _categories(result: _Census) -> list[dict[str, object]]:
    return [
        {"category": category.name.lower(), "count": count, "probability": count / result.hands}
        for category, count in result.counts.items()
    ]


def _print_all(results: Sequence[_Census]) -> None:
    for index, result in enumerate(results):
        if index > 0:
            print()
        _print_census(result)


def _print_census(result: _Census) -> None:
    rows = []
    for category, count in result.counts.items():
        share = count / result.hands
        rows.append((category_name(category), f"{count:,}", f"{share:.4%}", output.bar(share, 40)))
    output.print_table(rows, "<>><")

    work = f"{result.hands:,} hands of {result.cards} cards in {output.duration(result.seconds)}"
    how = f"{result.engine}, {counted(result.threads, 'thread')}"
    print(f"\n{work}: {output.speed(result.hands, result.seconds)} ({how})")
