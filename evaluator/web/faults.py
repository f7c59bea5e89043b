"""Finds the rows of the page that are to blame for a spot that the library has refused."""

from evaluator.errors import InputError
from evaluator.odds.spots import Player, read_player
from evaluator.rules.arguments import parse_cards
from evaluator.rules.cards import Mask
from evaluator.rules.games import GAMES, Game


def faulty_rows(hands: list[str], board: str, dead: str, game_name: str) -> list[str]:
    """The rows' ids, such as "player-2" and "board". A fault of the whole spot has none."""
    game = GAMES.get(game_name)
    if game is None or len(hands) > game.max_players:
        return []
    texts = {player_row(seat): hand for seat, hand in enumerate(hands)}
    texts |= {"board": board, "dead": dead}

    rows = {}
    unreadable = []
    for row, text in texts.items():
        try:
            rows[row] = _read_row(row, text, game)
        except InputError:
            unreadable.append(row)
    return unreadable or _rows_sharing_a_card(rows) or _rows_with_no_combo(rows, game)


def player_row(seat: int) -> str:
    return f"player-{seat + 1}"


def _read_row(row: str, text: str, game: Game) -> Player:
    """Reads one row by itself. The board and the dead cards are like a player's known cards."""
    is_player = row.startswith("player")
    holder = read_player(text, game) if is_player else Player(text, parse_cards(text))
    game.check_cards(holder.known)
    if row == "board" and len(holder.known) > game.board:
        raise InputError("the board has too many cards")
    return holder


def _rows_sharing_a_card(rows: dict[str, Player]) -> list[str]:
    cards = [card for holder in rows.values() for card in holder.known]
    repeated = {card for card in cards if cards.count(card) > 1}
    return [row for row, holder in rows.items() if repeated.intersection(holder.known)]


def _rows_with_no_combo(rows: dict[str, Player], game: Game) -> list[str]:
    known = sum(card for holder in rows.values() for card in holder.known)
    deck = game.deck_mask & ~known
    return [row for row, holder in rows.items() if _is_empty_range(holder, deck)]


def _is_empty_range(holder: Player, deck: Mask) -> bool:
    if holder.weights is None:
        return False
    return not any(combo & deck == combo for combo in holder.weights)
