"""The `census` command."""

from collections.abc import Sequence
from time import perf_counter

from evaluator.cli import output
from evaluator.errors import counted
from evaluator.kernel import pick_native_engine
from evaluator.odds.census import census
from evaluator.parallel import thread_count
from evaluator.rules.games import category_name


def run(
    cards: Sequence[int] = (5,),
    game: str | None = None,
    engine: str = "auto",
    threads: int | None = None,
    format: str = "text",
) -> None:
    engine, threads = pick_native_engine(engine, "census"), thread_count(threads)
    csv_rows: list[dict[str, object]] = []
    for number, size in enumerate(cards):
        began = perf_counter()
        counts = census(size, game=game, engine=engine, threads=threads)
        seconds, hands = perf_counter() - began, sum(counts.values())
        categories = [
            {"category": category.name.lower(), "count": count, "probability": count / hands}
            for category, count in counts.items()
        ]
        fields = {"game": game, "cards": size, "hands": hands, "seconds": seconds}
        fields |= {"ns_per_hand": seconds * 1e9 / hands, "engine": engine, "threads": threads}
        if format == "json":
            output.print_json({**fields, "categories": categories})
        elif format == "csv":
            csv_rows += [{**row, **fields} for row in categories]
        else:
            print(end="\n" * (number > 0))
            rows = [
                (category_name(category), f"{n:,}", f"{n / hands:.4%}", output.bar(n / hands, 40))
                for category, n in counts.items()
            ]
            output.print_table(rows, "<>><")
            print(
                f"\n{hands:,} hands of {size} cards in {output.duration(seconds)}:"
                f" {output.speed(hands, seconds)} ({engine}, {counted(threads, 'thread')})"
            )
    output.print_csv(csv_rows)
