"""The `equity` command."""

from textwrap import fill
from typing import Any

from evaluator.cli import output
from evaluator.cli.progress import progress_bar
from evaluator.errors import InputError, counted, printable, quoted
from evaluator.odds.equity import Equity, watched_equity
from evaluator.odds.ranges import by_class, notes_on
from evaluator.odds.spots import combos
from evaluator.rules.cards import NAMES, RANKS, parse_cards
from evaluator.rules.games import GAMES

_KEYS = "game", "exact", "deals", "seed", "engine", "seconds"
_PLAYER_KEYS = "hand", "wins", "ties", "equity", "stderr"


def run(
    hands: list[str],
    board: str = "",
    dead: str = "",
    game: str = "holdem",
    format: str = "text",
    spell_out: bool = False,
    **method: Any,
) -> None:
    if "exact" in method and "trials" in method:
        raise output.UsageError("--exact does not go with --trials")
    if spell_out and method.keys() & {"exact", "trials", "by_hand"}:
        raise output.UsageError("--list does not go with --exact, --trials or --by-hand")
    for number, hand in enumerate(map(str.strip, hands), 1):
        # `QQ+, AKs` is one range that the shell has cut in two.
        lone_term = number < len(hands) and hand.endswith(",") and not {*hand[:-1]} & {*",; \n"}
        if lone_term or hand.startswith(","):
            cause = "starts or ends with a comma: write a range with no spaces, or quote it"
            raise InputError(f"{quoted(hand)} {cause}")
    if spell_out:
        _print_ranges({h: combos(h, game=game, dead=[board, dead]) for h in hands}, game, format)
    else:
        with progress_bar() as progress:
            result = watched_equity(hands, board, dead, game, progress=progress, **method)
        _print_equity(result, board, dead, format)
    for note in dict.fromkeys(note for hand in hands for note in notes_on(hand)):
        output.say(f"note: {note}")


def _print_ranges(ranges: dict[str, dict[str, float]], game: str, format: str) -> None:
    if format == "json":
        listed = [{"hand": hand, "count": len(c), "combos": c} for hand, c in ranges.items()]
        output.print_json({"game": game, "players": listed})
    elif format == "csv":
        output.print_csv(
            {"hand": hand, "combo": combo, "weight": weight}
            for hand, weights in ranges.items()
            for combo, weight in weights.items()
        )
    else:
        for hand, weights in ranges.items():
            print(f"{printable(hand)}: {counted(len(weights), 'combo')}")
            terms = (f"{c}:{w:f}".rstrip("0") if w < 1 else c for c, w in weights.items())
            print(fill(", ".join(terms), 80))


def _print_equity(result: Equity, board: str, dead: str, format: str) -> None:
    keys = _PLAYER_KEYS + ("high_wins", "low_wins") * bool(GAMES[result.game].halves)
    fields = {key: getattr(result, key) for key in _KEYS}
    players = [{key: getattr(player, key) for key in keys} for player in result.players]
    by_hand = [player.by_hand for player in result.players if player.by_hand is not None]
    if format == "json":
        for player, shares in zip(players, by_hand, strict=False):
            player["by_hand"] = shares
        output.print_json({**fields, "players": players})
    elif format == "csv":
        rows = [{"player": p, **player, **fields} for p, player in enumerate(players, 1)]
        listed = [
            row | {"combo": combo, "combo_equity": share}
            for row, shares in zip(rows, by_hand, strict=False)
            for combo, share in shares.items()
        ]
        output.print_csv(listed or rows)
    else:
        for label, cards in ("Board", parse_cards(board)), ("Dead", parse_cards(dead)):
            if cards:
                print(f"{label}:", *(NAMES[card] for card in cards))
        _print_text(result)
        for number, shares in enumerate(by_hand, 1):
            if len(shares) > 1:
                print(
                    f"\nPlayer {number}, pot share by hand, in %; suited hands are above the pairs"
                )
                _print_grid(by_class(shares))


def _print_grid(shares: dict[str, float]) -> None:
    ranks = RANKS[::-1]

    def cell(row: str, column: str) -> str:
        share = shares.get(f"{row}{column}{'s' * (row != column)}", shares.get(f"{column}{row}o"))
        return "." if share is None else f"{100 * share:.1f}"

    rows = [[row, *(cell(row, column) for column in ranks)] for row in ranks]
    width = max(len(text) for row in rows for text in row)
    for label, *cells in [[" ", *ranks], *rows]:
        print(label, *(text.rjust(width) for text in cells))


def _print_text(result: Equity) -> None:
    halves = ("High", "Low") * bool(GAMES[result.game].halves)
    rows = [("", "Hand", "Win", "Tie", *halves, "Pot share", "")]
    for number, player in enumerate(result.players, 1):
        counts = player.wins, player.ties, player.high_wins, player.low_wins
        chances = (f"{count / result.deals:.2%}" for count in counts if count is not None)
        share = f"{player.equity:.2%}" + ("" if result.exact else f" +/- {player.stderr:.2%}")
        hand, bar = printable(player.hand), output.bar(player.equity)
        rows.append((f"Player {number}", hand, *chances, share, bar))
    output.print_table(rows, "<<>>>" + ">" * len(halves) + "<")
    deals = f"{result.deals:,}" if isinstance(result.deals, int) else f"{result.deals:,.10g}"
    deals += " deal" + "s" * (result.deals != 1)
    time = f"in {output.duration(result.seconds)} ({result.engine})"
    if result.exact:
        print(f"\nExact: {deals} {time}")
    else:
        print(f"\nSampled: {deals} {time}, seed {result.seed}; +/- is one standard error")
