"""The report of a tally."""

from __future__ import annotations

from collections.abc import Iterator

from evaluator import __version__
from evaluator.batch.counts import Tally
from evaluator.cli import output
from evaluator.cli.writer import Report
from evaluator.errors import counted
from evaluator.rules.games import GAMES, Category, category_name
from evaluator.system import cpu_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KEYS = "game rounds wins ties skipped bad shared seconds ns_per_round engine threads"


def report_of(counts: Tally, times: list[float] | None, warm: float | None) -> Report:
    """`times` has the seconds of each pass of --repeat, and `warm` is in nanoseconds."""
    if times:
        from statistics import median

        counts = counts._replace(seconds=median(times))

    def print_text() -> None:
        if len(counts.wins) > 1:
            _print_wins(counts)
            print()
        if counts.breakdown:
            _print_breakdown(counts)
            print()
        _print_speed(counts, times, warm)

    def records() -> Iterator[dict[str, Any]]:
        yield _fields(counts, times, warm)

    players = range(len(counts.wins))
    rows = (_csv_row(fields, player) for fields in records() for player in players)
    return Report(records(), print_text, rows=rows)


def _fields(counts: Tally, times: list[float] | None, warm: float | None) -> dict[str, Any]:
    fields = {key: getattr(counts, key) for key in _KEYS.split()}
    if GAMES[counts.game].halves:
        fields["shares"] = counts.shares
    if times:
        fields["best_seconds"] = min(times)
    if counts.breakdown:
        fields["breakdown"] = {
            category.name.lower(): [by_category[category] for by_category in counts.breakdown]
            for category in Category
        }
    fields["version"] = __version__
    fields["cpu"] = cpu_name()
    if warm:
        fields["warm_ns_per_round"] = warm
    return fields


def _csv_row(fields: dict[str, Any], player: int) -> dict[str, Any]:
    """One player's row: each field that has a value for every player gives only this player's."""
    row = {"player": player + 1}
    for key, value in fields.items():
        if key == "breakdown":
            row |= {category: by_player[player] for category, by_player in value.items()}
        elif key in ("wins", "shares"):
            row[key] = value[player]
        else:
            row[key] = value
    return row


def _print_wins(counts: Tally) -> None:
    rows = []
    for player, wins in enumerate(counts.wins, 1):
        rows.append([f"Player {player} wins", *_count_and_percent(wins, counts.rounds)])
    rows.append(["Ties", *_count_and_percent(counts.ties, counts.rounds)])
    if GAMES[counts.game].halves:
        for player, pots in enumerate(counts.shares, 1):
            rows.append([f"Player {player} pots", f"{pots:,.2f}", f"{pots / counts.rounds:.1%}"])
    output.print_table(rows, "<>>")


def _print_breakdown(counts: Tally) -> None:
    players = len(counts.wins)
    largest = max(max(by_category) for by_category in counts.breakdown)
    bar_width = max(24 // players, 4)
    heading = [""]
    for player in range(1, players + 1):
        heading += [f"Player {player}", "", ""]
    rows = [heading] if players > 1 else []
    for category in GAMES[counts.game].categories:
        row = [category_name(category)]
        for by_category in counts.breakdown:
            count = by_category[category]
            row += _count_and_percent(count, counts.rounds)
            row.append(output.bar(count / largest, bar_width))
        rows.append(row)
    output.print_table(rows, "<" + ">><" * players)


def _print_speed(counts: Tally, times: list[float] | None, warm: float | None) -> None:
    how = f"{counts.engine}, {counted(counts.threads, 'thread')}"
    if times:
        how += f"; median of {len(times):,}, best {output.duration(min(times))}"
    unit = "comparison" if len(counts.wins) > 1 else "hand"
    print(
        f"{counted(counts.rounds, unit)} in {output.duration(counts.seconds)}:"
        f" {output.speed(counts.rounds, counts.seconds)} ({how})"
    )
    if warm:
        print(f"Warm, without the cold start and the read: {output.duration(warm / 1e9)} each")


def _count_and_percent(count: int, rounds: int) -> list[str]:
    return [f"{count:,}", f"{count / rounds:.1%}"]
