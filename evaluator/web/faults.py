"""Finds the rows of the page that are to blame for a spot that the library has refused."""

from evaluator.errors import InputError
from evaluator.kernel.equity import Player
from evaluator.odds.spots import read_cards, read_player
from evaluator.rules.cards import cards_of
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
    holder = read_player(text, game) if is_player else Player(text, read_cards(text))
    game.check_cards(cards_of(holder.known))
    if row == "board" and holder.known.bit_count() > game.board:
        raise InputError("the board has too many cards")
    return holder


def _rows_sharing_a_card(rows: dict[str, Player]) -> list[str]:
    seen = 0
    repeated = 0
    for holder in rows.values():
        repeated |= seen & holder.known
        seen |= holder.known
    return [row for row, holder in rows.items() if holder.known & repeated]


def _rows_with_no_combo(rows: dict[str, Player], game: Game) -> list[str]:
    deck = game.deck_mask ^ sum(holder.known for holder in rows.values())
    ranges = {row: holder.range for row, holder in rows.items() if holder.range}
    return [row for row, held in ranges.items() if held.within(deck).combo_count == 0]
