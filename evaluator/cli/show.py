"""The `show` command."""

from typing import Any

from evaluator.batch.syntax.pasted import split_pasted_line
from evaluator.cli import output
from evaluator.errors import InputError, quoted
from evaluator.hands import best_five, parse_hand, score, shares
from evaluator.rules.cards import NAMES, mask_of, parse_cards
from evaluator.rules.evaluate import score_low_half
from evaluator.rules.explain import decided_by, verdict
from evaluator.rules.games import game_named
from evaluator.rules.scores import Score


def run(hands: list[str], board: str = "", game: str | None = None, format: str = "text") -> None:
    line = None if board else split_pasted_line(hands, game)
    hands, board = line or (hands, board)
    rules, rows = game_named(game), _rows(hands, board, game)
    pots = shares(hands, board, game=game)
    winners = [player for player, share in enumerate(pots) if share]
    for row, share in zip(rows, pots if rules.halves else (), strict=False):
        row["share"] = share
    held = [card for hand in hands for card in parse_cards(hand)]
    if shared := [NAMES[card] for card in dict.fromkeys(held) if held.count(card) > 1]:
        output.say(f"note: more than one player holds {' '.join(shared)}")

    scores, lows = [row["score"] for row in rows], [row.get("low_score") for row in rows]
    cause = decided_by(scores, lows, rules) if len(rows) > 1 else None
    common = {"game": game, "winners": [winner + 1 for winner in winners]}
    reason = {"decided_by": cause} if line else {}
    if format == "json":
        output.print_json({**common, "hands": rows, **reason})
    elif format == "csv":
        output.print_csv({"player": p, **common, **row, **reason} for p, row in enumerate(rows, 1))
    else:
        _print_hands(rows)
        if cause:
            print(f"\n{verdict(winners, rules)}" + f"\nDecided by {cause}" * (cause != "a tie"))


def _rows(hands: list[str], board: str, game: str | None) -> list[dict[str, Any]]:
    # A fault in the board is not to be laid on a player.
    if 0 < (size := mask_of(parse_cards(board)).bit_count()) < 3:
        raise InputError(f"expected a board of 3 to 5 cards, written together, found {size}")
    high_game, low_game = game_named(game).halves or (game, None)

    def described(hand: str, best: Score | None, game: str | None) -> dict[str, Any]:
        five = best and best_five(hand, board, game=game)
        name, rating = (str(best), best.rating) if best else (None, None)
        return {"score": best, "name": name, "best_five": five, "rating": rating}

    rows = []
    for player, hand in enumerate(hands, 1):
        try:
            if len(hands) > 1 and len(parse_cards(hand)) == 1:  # `show As Ks` is not two players
                raise InputError(f"{quoted(hand)} is one card: write a hand's cards together")
            cards = parse_hand(hand, board, game)
        except InputError as error:
            raise InputError(f"Player {player}: {error.cause}") from None
        rows.append(described(hand, score(hand, board, game=high_game), high_game))
        if low_game:
            low = described(hand, score_low_half(*cards), low_game)
            rows[-1] |= {f"low_{key}": value for key, value in low.items()}
    return rows


def _print_hands(rows: list[dict[str, Any]]) -> None:
    lines = []
    for player, row in enumerate(rows, 1):
        share = f"{row['share']:.1%} of the pot" if "share" in row and len(rows) > 1 else ""
        lines.append((f"Player {player}", " ".join(row["best_five"]), row["name"], share))
        if "low_name" in row:
            lines.append(
                ("", " ".join(row["low_best_five"] or ()), row["low_name"] or "no low", "")
            )
    output.print_table(lines, "<<<>")
