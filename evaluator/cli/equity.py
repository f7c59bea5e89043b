"""The `equity` command."""

import re
from textwrap import fill
from typing import TYPE_CHECKING, Any

from evaluator.cli import output
from evaluator.cli.writer import Report
from evaluator.errors import InputError, counted, printable, quoted
from evaluator.odds.equity import equity_with_progress
from evaluator.odds.results import Equity
from evaluator.odds.spots import combos
from evaluator.progress import progress_bar
from evaluator.rules.arguments import parse_cards
from evaluator.rules.cards import NAMES, RANKS
from evaluator.rules.games import GAMES

if TYPE_CHECKING:
    from evaluator.odds.by_hand import ByHand

# The fields of JSON and CSV output.
_SUMMARY_KEYS = ["game", "exact", "deals", "seed", "engine", "seconds"]
_PLAYER_KEYS = ["hand", "wins", "ties", "equity", "stderr"]
_SPLIT_POT_KEYS = ["high_wins", "low_wins"]


def run(
    hands: list[str],
    board: str = "",
    dead: str = "",
    game: str = "holdem",
    spell_out: bool = False,
    **options: Any,
) -> Report:
    """Finds the players' equity, or with `spell_out` their combos. `options` go to `equity`."""
    if "exact" in options and "trials" in options:
        raise output.UsageError("--exact does not go with --trials")
    if spell_out and options.keys() & {"exact", "trials", "by_hand"}:
        raise output.UsageError("--list does not go with --exact, --trials or --by-hand")
    _refuse_ranges_split_by_the_shell(hands)

    if spell_out:
        ranges = {hand: combos(hand, game=game, dead=[board, dead]) for hand in hands}
        return _report_of_ranges(ranges, game)
    with progress_bar() as progress:
        result, by_hand = equity_with_progress(
            hands, board, dead, game, progress=progress, **options
        )
    return _report_of_equity(result, by_hand, board, dead)


def _refuse_ranges_split_by_the_shell(hands: list[str]) -> None:
    """Without quotes, the range `QQ+, AKs` arrives as two arguments, and would be two players."""
    for number, hand in enumerate(hands, 1):
        hand = hand.strip()
        is_one_term_and_a_comma = re.fullmatch(r"[^,; \n]*,", hand)
        is_last = number == len(hands)
        if hand.startswith(",") or (is_one_term_and_a_comma and not is_last):
            cause = "starts or ends with a comma: write a range with no spaces, or quote it"
            raise InputError(f"{quoted(hand)} {cause}")


def _report_of_ranges(ranges: dict[str, dict[str, float]], game: str) -> Report:
    players = [
        {"hand": hand, "count": len(weights), "combos": weights} for hand, weights in ranges.items()
    ]
    rows = (
        {"hand": hand, "combo": combo, "weight": weight}
        for hand, weights in ranges.items()
        for combo, weight in weights.items()
    )
    return Report([{"game": game, "players": players}], lambda: _print_ranges(ranges), rows=rows)


def _print_ranges(ranges: dict[str, dict[str, float]]) -> None:
    for hand, weights in ranges.items():
        print(f"{printable(hand)}: {counted(len(weights), 'combo')}")
        terms = [_as_term(combo, weight) for combo, weight in weights.items()]
        print(fill(", ".join(terms), 80))


def _as_term(combo: str, weight: float) -> str:
    if weight == 1:
        return combo
    return f"{combo}:{weight:f}".rstrip("0")


def _report_of_equity(result: Equity, by_hand: list["ByHand"], board: str, dead: str) -> Report:
    """CSV has a row for each player, or with --by-hand, for each of their combos."""
    summary = {key: getattr(result, key) for key in _SUMMARY_KEYS}
    keys = _PLAYER_KEYS + _SPLIT_POT_KEYS if GAMES[result.game].halves else _PLAYER_KEYS
    players = []
    rows = []
    for seat, player in enumerate(result.players):
        fields = {key: getattr(player, key) for key in keys}
        row = {"player": seat + 1, **fields, **summary}
        if by_hand:
            fields["by_hand"] = player.by_hand
            for combo, share in by_hand[seat].shares.items():
                stderr = by_hand[seat].stderrs[combo]
                rows.append({**row, "stderr": stderr, "combo": combo, "combo_equity": share})
        else:
            rows.append(row)
        players.append(fields)
    record = {**summary, "players": players}
    return Report([record], lambda: _print_text(result, by_hand, board, dead), rows=rows)


def _print_text(result: Equity, by_hand: list["ByHand"], board: str, dead: str) -> None:
    for label, text in ("Board", board), ("Dead", dead):
        cards = parse_cards(text)
        if cards:
            print(f"{label}:", *(NAMES[card] for card in cards))
    _print_players(result)
    print(f"\n{_describe_method(result)}")
    for number, found in enumerate(by_hand, 1):
        if len(found.shares) > 1:
            print(f"\nPlayer {number}, pot share by hand, in %; suited hands are above the pairs")
            _print_grid(found.class_shares)


def _print_players(result: Equity) -> None:
    count_titles = ["Win", "Tie"]
    if GAMES[result.game].halves:
        count_titles += ["High", "Low"]
    rows = [["", "Hand", *count_titles, "Pot share", ""]]
    for number, player in enumerate(result.players, 1):
        counts = [player.wins, player.ties, player.high_wins, player.low_wins]
        chances = [f"{count / result.deals:.2%}" for count in counts if count is not None]
        share = f"{player.equity:.2%}"
        if not result.exact:
            share += f" +/- {player.stderr:.2%}"
        bar = output.bar(player.equity)
        rows.append([f"Player {number}", printable(player.hand), *chances, share, bar])
    output.print_table(rows, "<<" + ">" * len(count_titles) + "><")


def _describe_method(result: Equity) -> str:
    count = f"{result.deals:,}" if isinstance(result.deals, int) else f"{result.deals:,.10g}"
    noun = "deal" if result.deals == 1 else "deals"
    work = f"{count} {noun} in {output.duration(result.seconds)} ({result.engine})"
    if result.exact:
        return f"Exact: {work}"
    return f"Sampled: {work}, seed {result.seed}; +/- is one standard error"


def _print_grid(shares: dict[str, float]) -> None:
    """Prints the usual 13 by 13 chart, with pairs on the diagonal and suited hands above it."""
    ranks = RANKS[::-1]
    rows = [[" ", *ranks]]
    for row_rank in ranks:
        row = [row_rank]
        for column_rank in ranks:
            share = shares.get(_class_in_grid(row_rank, column_rank))
            row.append("." if share is None else f"{100 * share:.1f}")
        rows.append(row)
    width = max(len(cell) for row in rows for cell in row)
    for label, *cells in rows:
        print(label, *(cell.rjust(width) for cell in cells))


def _class_in_grid(row_rank: str, column_rank: str) -> str:
    if row_rank == column_rank:
        return row_rank + column_rank
    if RANKS.index(row_rank) > RANKS.index(column_rank):
        return f"{row_rank}{column_rank}s"
    return f"{column_rank}{row_rank}o"
