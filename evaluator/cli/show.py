"""The `show` command: names each hand, and says who wins and why."""

from collections import Counter
from typing import Any

from evaluator.cli import output
from evaluator.cli.pasted import split_pasted_line
from evaluator.cli.writer import Report
from evaluator.errors import InputError, quoted
from evaluator.hands import best_five, parse_hand, score, shares
from evaluator.rules.arguments import parse_cards
from evaluator.rules.cards import NAMES, mask_of
from evaluator.rules.evaluate import score_low_half
from evaluator.rules.explain import decided_by, explanation, reason
from evaluator.rules.games import game_named
from evaluator.rules.scores import Score

Row = dict[str, Any]  # what is known about one player's hand, under its JSON keys


def run(hands: list[str], board: str = "", game: str | None = None) -> Report:
    pasted_line = None if board else split_pasted_line(hands, game)
    if pasted_line:
        hands, board = pasted_line
    rules = game_named(game)
    rows = _describe_hands(hands, board, game)
    pot_shares = shares(hands, board, game=game) if len(hands) > 1 else (1.0,)
    winners = [player for player, share in enumerate(pot_shares) if share]
    if rules.halves:
        for row, share in zip(rows, pot_shares, strict=True):
            row["share"] = share
    _note_shared_cards(hands)

    scores = [row["score"] for row in rows]
    lows = [row.get("low_score") for row in rows]
    result = {"game": game, "winners": [winner + 1 for winner in winners]}
    why = {}
    if pasted_line:
        why["decided_by"] = decided_by(scores, lows, rules)
    if len(rows) > 1:
        why["reason"] = reason(scores, lows, rules)

    def print_text() -> None:
        _print_hands(rows)
        if len(rows) > 1:
            print()
            output.print_wrapped(f"{explanation(winners, scores, lows, rules)}.")

    by_player = [{"player": player, **result, **row, **why} for player, row in enumerate(rows, 1)]
    return Report([{**result, "hands": rows, **why}], print_text, rows=by_player)


def _describe_hands(hands: list[str], board: str, game: str | None) -> list[Row]:
    # The board is checked first, so that a fault in it is not blamed on a player.
    board_size = mask_of(parse_cards(board)).bit_count()
    if 0 < board_size < 3:
        raise InputError(f"expected a board of 3 to 5 cards, written together, found {board_size}")

    rows = []
    for player, hand in enumerate(hands, 1):
        try:
            if len(hands) > 1 and len(parse_cards(hand)) == 1:  # `show As Ks` is not two players
                raise InputError(f"{quoted(hand)} is one card: write a hand's cards together")
            if len(hands) > 1 and not parse_cards(hand):
                raise InputError("the hand has no cards")
            rows.append(_describe_hand(hand, board, game))
        except InputError as error:
            raise InputError(f"Player {player}: {error.cause}") from None
    return rows


def _describe_hand(hand: str, board: str, game: str | None) -> Row:
    own, shared, rules = parse_hand(hand, board, game)
    if not rules.halves:
        return _describe_score(score(hand, board, game=game), hand, board, game)

    high_game, low_game = rules.halves
    row = _describe_score(score(hand, board, game=high_game), hand, board, high_game)
    low = _describe_score(score_low_half(own, shared, rules), hand, board, low_game)
    for key, value in low.items():
        row[f"low_{key}"] = value
    return row


def _describe_score(best: Score | None, hand: str, board: str, game: str | None) -> Row:
    if best is None:  # the hand has no qualifying low
        return {"score": None, "name": None, "best_five": None, "rating": None}
    five = best_five(hand, board, game=game)
    return {"score": best, "name": str(best), "best_five": five, "rating": best.rating}


def _note_shared_cards(hands: list[str]) -> None:
    holders = Counter(card for hand in hands for card in parse_cards(hand))
    shared = [NAMES[card] for card, count in holders.items() if count > 1]
    if shared:
        output.say(f"note: more than one player holds {' '.join(shared)}")


def _print_hands(rows: list[Row]) -> None:
    lines = []
    for player, row in enumerate(rows, 1):
        share = ""
        if "share" in row and len(rows) > 1:
            share = f"{row['share']:.1%} of the pot"
        lines.append((f"Player {player}", " ".join(row["best_five"]), row["name"], share))
        if "low_name" in row:
            low_cards = " ".join(row["low_best_five"] or ())
            lines.append(("", low_cards, row["low_name"] or "no low", ""))
    output.print_table(lines, "<<<>")
