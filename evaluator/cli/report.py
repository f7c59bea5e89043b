"""A tally as text, JSON or CSV."""

from evaluator import __version__
from evaluator.batch.results import Tally
from evaluator.cli import output
from evaluator.errors import counted
from evaluator.rules.games import GAMES, Category, category_name
from evaluator.system import cpu_name


def print_tally(total: Tally, times: list[float] | None, warm: float | None, format: str) -> None:
    if format == "text":
        return _print_text(total, times, warm)
    keys = "game rounds wins ties skipped bad shared seconds ns_per_round engine threads"
    fields = {key: getattr(total, key) for key in keys.split()}
    split = bool(GAMES[total.game].halves)
    if split:
        fields["shares"] = total.shares
    if times:
        fields["best_seconds"] = times[0]
    by_category = zip(Category, zip(*total.breakdown, strict=True), strict=False)
    breakdown = {category.name.lower(): counts for category, counts in by_category}
    citation: dict[str, object] = {"version": __version__, "cpu": cpu_name()}
    citation |= {"warm_ns_per_round": warm} if warm else {}
    if format == "json":
        return output.print_json(
            fields | ({"breakdown": breakdown} if breakdown else {}) | citation
        )
    output.print_csv(
        {"player": player + 1, **fields, "wins": wins}
        | ({"shares": total.shares[player]} if split else {})
        | {key: counts[player] for key, counts in breakdown.items()}
        | citation
        for player, wins in enumerate(total.wins)
    )


def _print_text(total: Tally, times: list[float] | None, warm: float | None) -> None:
    counts = {f"Player {player} wins": wins for player, wins in enumerate(total.wins, 1)}
    counts["Ties"] = total.ties
    rows = [(name, *_share(count, total)) for name, count in counts.items()]
    for player, pots in enumerate(total.shares if GAMES[total.game].halves else (), 1):
        rows.append((f"Player {player} pots", f"{pots:,.2f}", f"{pots / total.rounds:.1%}"))
    output.print_table(rows, "<>>")
    if total.breakdown:
        print()
        _print_breakdown(total)
    passes = f"; median of {len(times):,}, best {output.duration(times[0])}" if times else ""
    print(
        f"\n{counted(total.rounds, 'comparison')} in {output.duration(total.seconds)}:"
        f" {output.speed(total.rounds, total.seconds)}"
        f" ({total.engine}, {counted(total.threads, 'thread')}{passes})"
    )
    if warm:
        print(f"Warm, without the cold start and the read: {output.duration(warm / 1e9)} each")


def _print_breakdown(total: Tally) -> None:
    players, most = range(len(total.wins)), max(map(max, total.breakdown))
    rows = [["", *(cell for p in players for cell in (f"Player {p + 1}", "", ""))]]
    for category in GAMES[total.game].categories:
        rows.append([category_name(category)])
        for counts in total.breakdown:
            bar = output.bar(counts[category] / most, max(24 // len(players), 4))
            rows[-1] += [*_share(counts[category], total), bar]
    output.print_table(rows, "<" + ">><" * len(players))


def _share(count: int, total: Tally) -> tuple[str, str]:
    return f"{count:,}", f"{count / total.rounds:.1%}"
