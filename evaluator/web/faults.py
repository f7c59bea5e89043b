"""Finds the rows of the page that are to blame for a spot that the library has refused."""

from evaluator.errors import InputError
from evaluator.odds.spots import RangeError, read_cards, read_player
from evaluator.rules.cards import cards_of
from evaluator.rules.games import GAMES


def faulty_rows(error: InputError, hands: list[str], board: str, dead: str, game: str) -> list[str]:
    """The rows' ids, such as "player-2" and "board". A fault of the whole spot has none."""
    if isinstance(error, RangeError):
        return [f"player-{seat + 1}" for seat in error.seats]
    rules = GAMES.get(game)
    if rules is None or len(hands) > rules.max_players:
        return []

    players = {f"player-{seat + 1}": hand for seat, hand in enumerate(hands)}
    known = {}
    unreadable = []
    for row, text in {**players, "board": board, "dead": dead}.items():
        try:
            known[row] = read_player(text, rules).known if row in players else read_cards(text)
            rules.check_cards(cards_of(known[row]))
        except InputError:
            unreadable.append(row)
    if unreadable:
        return unreadable
    if known["board"].bit_count() > rules.board:
        return ["board"]
    return [
        row for row in known if any(known[row] & known[other] for other in known.keys() - {row})
    ]
