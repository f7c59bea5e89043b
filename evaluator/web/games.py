"""Describes the games to the page."""

from evaluator.rules.cards import RANKS
from evaluator.rules.games import Category, Game, Low


def game_for_page(game: Game) -> dict[str, object]:
    return {
        **game._asdict(),
        "ranks": RANKS[game.lowest - 2 :],
        "most": game.max_players,
        "description": _description(game),
    }


def _description(game: Game) -> str:
    """A few words for the list of games."""
    phrases = []
    if game.halves:
        phrases.append("high and low split the pot")
    if game.low:
        phrases.append("lowest hand wins")
    if game.low is Low.ACE_FIVE:
        phrases.append("ace is low")
    if not game.ace_low:
        phrases.append("ace is high only")
    if game.lowest > 2:
        phrases.append(f"{game.lowest} to ace")
    if game.order.index(Category.TRIPS) > game.order.index(Category.STRAIGHT):
        phrases.append("trips beat a straight")
    phrases.append(f"{game.own} cards and a board" if game.board else f"{game.own} cards each")
    return ", ".join(phrases)
