"""The `census` command."""

from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import Any

from evaluator.cli import output
from evaluator.errors import counted
from evaluator.kernel import pick_native_engine
from evaluator.odds.census import census
from evaluator.parallel import thread_count


def run(
    cards: Sequence[int] = (5,),
    game: str | None = None,
    engine: str = "auto",
    threads: int | None = None,
    format: str = "text",
) -> None:
    engine, threads = pick_native_engine(engine, "census"), thread_count(threads)
    results = []
    for size in cards:
        began = perf_counter()
        counts = census(size, game=game, engine=engine, threads=threads)
        seconds, hands = perf_counter() - began, sum(counts.values())
        categories = [
            {"category": output.category_key(category), "count": n, "probability": n / hands}
            for category, n in counts.items()
        ]
        timing = {"seconds": seconds, "ns_per_hand": seconds * 1e9 / hands}
        fields = {"game": game, "cards": size, "hands": hands, **timing}
        results.append(({**fields, "engine": engine, "threads": threads}, categories))

    if format == "json":
        for fields, categories in results:
            output.print_json({**fields, "categories": categories})
    elif format == "csv":
        output.print_csv(row | fields for fields, categories in results for row in categories)
    else:
        for number, (fields, categories) in enumerate(results):
            print(end="\n" * (number > 0))
            _print_text(fields, categories)


def _print_text(fields: dict[str, Any], categories: list[dict[str, Any]]) -> None:
    output.print_table(list(_rows(categories)), "<>><")
    hands, seconds = fields["hands"], fields["seconds"]
    print(
        f"\n{hands:,} hands of {fields['cards']} cards in {output.duration(seconds)}:"
        f" {output.speed(hands, seconds)}"
        f" ({fields['engine']}, {counted(fields['threads'], 'thread')})"
    )


def _rows(categories: list[dict[str, Any]]) -> Iterator[tuple[str, ...]]:
    for row in categories:
        name, share = row["category"].replace("_", " "), row["probability"]
        yield name, f"{row['count']:,}", f"{share:.4%}", output.bar(share, 40)
