"""The `census` command."""

from collections.abc import Sequence
from time import perf_counter
from typing import Any

from evaluator.cli import output
from evaluator.cli.writer import Report
from evaluator.errors import counted
from evaluator.kernel import pick_native_engine
from evaluator.odds.census import census
from evaluator.parallel import thread_count


def run(
    cards: Sequence[int] = (5,),
    game: str | None = None,
    engine: str = "auto",
    threads: int | None = None,
) -> Report:
    """Takes a census for each size of hand in `cards`."""
    engine = pick_native_engine(engine, "census")
    threads = thread_count(threads)
    records = []
    rows = []
    for size in cards:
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
        records.append(summary | {"categories": categories})
        rows += [category | summary for category in categories]
    return Report(records, lambda: _print_text(records), rows=rows)


def _print_text(records: list[dict[str, Any]]) -> None:
    for index, record in enumerate(records):
        if index > 0:
            print()
        rows = []
        for row in record["categories"]:
            name, share = row["category"].replace("_", " "), row["probability"]
            rows.append((name, f"{row['count']:,}", f"{share:.4%}", output.bar(share, 40)))
        output.print_table(rows, "<>><")

        hands, seconds = record["hands"], record["seconds"]
        work = f"{hands:,} hands of {record['cards']} cards in {output.duration(seconds)}"
        how = f"{record['engine']}, {counted(record['threads'], 'thread')}"
        print(f"\n{work}: {output.speed(hands, seconds)} ({how})")
