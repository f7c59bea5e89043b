"""The `equity` command."""

from typing import Any

from evaluator.cards import NAMES, parse
from evaluator.cli import output
from evaluator.cli.progress import progress_bar
from evaluator.errors import InputError, printable, quoted
from evaluator.odds.equity import Equity, watched_equity

_KEYS = "game", "exact", "deals", "seed", "engine", "seconds"
_PLAYER_KEYS = "hand", "wins", "ties", "equity", "stderr"


def run(
    hands: list[str],
    board: str = "",
    dead: str = "",
    game: str = "holdem",
    format: str = "text",
    **method: Any,
) -> None:
    if "exact" in method and "trials" in method:
        raise output.UsageError("--exact does not go with --trials")
    for hand in hands:
        if hand.strip() != hand.strip().strip(","):  # `QQ+, AKs` is not two players
            cause = "starts or ends with a comma: write a range with no spaces, or quote it"
            raise InputError(f"{quoted(hand)} {cause}")
    with progress_bar() as progress:
        result = watched_equity(hands, board, dead, game, progress=progress, **method)
    fields = {key: getattr(result, key) for key in _KEYS}
    players = [{key: getattr(player, key) for key in _PLAYER_KEYS} for player in result.players]
    if format == "json":
        output.print_json({**fields, "players": players})
    elif format == "csv":
        output.print_csv({"player": p, **player, **fields} for p, player in enumerate(players, 1))
    else:
        for label, cards in ("Board", parse(board)), ("Dead", parse(dead)):
            if cards:
                print(f"{label}:", *(NAMES[card] for card in cards))
        _print_text(result)


def _print_text(result: Equity) -> None:
    rows = [("", "Hand", "Win", "Tie", "Pot share", "")]
    for number, player in enumerate(result.players, 1):
        wins, ties = (f"{count / result.deals:.2%}" for count in (player.wins, player.ties))
        share = f"{player.equity:.2%}" + ("" if result.exact else f" +/- {player.stderr:.2%}")
        hand, bar = printable(player.hand), output.bar(player.equity)
        rows.append((f"Player {number}", hand, wins, ties, share, bar))
    output.print_table(rows, "<<>>><")
    deals = f"{result.deals:,}" if isinstance(result.deals, int) else f"{result.deals:,.10g}"
    deals += " deal" + "s" * (result.deals != 1)
    time = f"in {output.duration(result.seconds)} ({result.engine})"
    if result.exact:
        print(f"\nExact: {deals} {time}")
    else:
        print(f"\nSampled: {deals} {time}, seed {result.seed}; +/- is one standard error")
