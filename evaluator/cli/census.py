"""The `census` command."""

from collections.abc import Sequence
from time import perf_counter

from evaluator.cli import output
from evaluator.errors import counted
from evaluator.kernel import pick_native_engine
from evaluator.odds.census import census
from evaluator.parallel import thread_count
from evaluator.rules.games import Category, category_name


def run(
    cards: Sequence[int] = (5,),
    game: str | None = None,
    engine: str = "auto",
    threads: int | None = None,
    format: str = "text",
) -> None:
    """Prints a census for each size of hand in `cards`."""
    engine = pick_native_engine(engine, "census")
    threads = thread_count(threads)
    csv_rows: list[dict[str, object]] = []
    for index, size in enumerate(cards):
        began = perf_counter()
        counts = census(size, game=game, engine=engine, threads=threads)
        seconds = perf_counter() - began

        hands = sum(counts.values())
        summary = {
            "game": game,
            "cards": size,
            "hands": hands,
            "seconds": seconds,
            "ns_per_hand": seconds * 1e9 / hands,
            "engine": engine,
            "threads": threads,
        }
        categories = [
            {"category": category.name.lower(), "count": count, "probability": count / hands}
            for category, count in counts.items()
        ]
        if format == "json":
            output.print_json({**summary, "categories": categories})
        elif format == "csv":
            csv_rows += [{**category, **summary} for category in categories]
        else:
            if index > 0:
                print()
            _print_counts(counts)
            print(
                f"\n{hands:,} hands of {size} cards in {output.duration(seconds)}:"
                f" {output.speed(hands, seconds)} ({engine}, {counted(threads, 'thread')})"
            )
    output.print_csv(csv_rows)


def _print_counts(counts: dict[Category, int]) -> None:
    hands = sum(counts.values())
    rows = []
    for category, count in counts.items():
        share = count / hands
        rows.append((category_name(category), f"{count:,}", f"{share:.4%}", output.bar(share, 40)))
    output.print_table(rows, "<>><")
