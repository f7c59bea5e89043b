"""The kernel's call for one hand."""

# mypy: no-warn-return-any

from functools import cache
from itertools import product

from evaluator.kernel import native, setup_for
from evaluator.rules.cards import Cards
from evaluator.rules.games import game_named, size_error


def rate_one(cards: Cards, board: Cards | None, game: str | None) -> int | None:
    """The hand's rating. It is None if the hand is unusual or wrong, or there is no kernel."""
    if native is None or not (game is None or isinstance(game, str)):
        return None
    setup, sizes = _hand_setup(game)
    return native.rate_one(setup, sizes, cards, board)


@cache
def _hand_setup(name: str | None) -> tuple[bytes, int]:
    """Bit 6 * own + board of the second value is set if so many cards make a hand."""
    game = game_named(name)
    sizes = 0
    for own, board in product(range(8), range(6)):
        if not game.halves and not size_error(name, own, board):
            sizes |= 1 << (6 * own + board)
    return setup_for("scalar", game, 1), sizes
