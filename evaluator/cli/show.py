"""The `show` command."""

from evaluator.cards import NAMES, mask_of, parse
from evaluator.cli import output
from evaluator.cli.each import verdict
from evaluator.errors import InputError, quoted
from evaluator.hands import best_five, score
from evaluator.scoring import winners_among


def run(hands: list[str], board: str = "", game: str | None = None, format: str = "text") -> None:
    # A fault in the board is not to be laid on a player.
    if 0 < (size := mask_of(parse(board)).bit_count()) < 3:
        raise InputError(f"expected a board of 3 to 5 cards, written together, found {size}")
    scores = []
    for player, hand in enumerate(hands, 1):
        try:
            if len(hands) > 1 and len(parse(hand)) == 1:  # `show As Ks` is not two players
                raise InputError(f"{quoted(hand)} is one card: write a hand's cards together")
            scores.append(score(hand, board, game=game))
        except InputError as error:
            raise InputError(f"Player {player}: {error.cause}") from None
    fives = [best_five(hand, board, game=game) for hand in hands]
    winners = [winner + 1 for winner in winners_among(scores)]

    held = [card for hand in hands for card in parse(hand)]
    if shared := [NAMES[card] for card in dict.fromkeys(held) if held.count(card) > 1]:
        output.say(f"note: more than one player holds {' '.join(shared)}")

    rows = [
        {"score": best, "name": str(best), "best_five": five, "rating": best.rating}
        for best, five in zip(scores, fives, strict=True)
    ]
    if format == "json":
        output.print_json({"game": game, "winners": winners, "hands": rows})
    elif format == "csv":
        common = {"game": game, "winners": winners}
        output.print_csv({"player": p, **common, **row} for p, row in enumerate(rows, 1))
    else:
        lines = [(f"Player {p + 1}", " ".join(fives[p]), str(scores[p])) for p in range(len(hands))]
        output.print_table(lines, "<<<")
        if len(hands) > 1:
            print(f"\n{verdict(winners)}")
