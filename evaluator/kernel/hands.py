"""The kernel's calls for one hand, and for one showdown.

They take so little time that a Python function around them would double it. So `kernel_score` and
`kernel_winners` are the C functions themselves, and their callers pass them `GAME_TABLES`. Each
returns None if the input is unusual or wrong, or if the game has no table yet.
"""

from collections.abc import Callable
from functools import partial
from itertools import product

from evaluator.kernel import native, setup_for
from evaluator.rules.games import size_error, unsplit_game_named
from evaluator.rules.scores import Score, score_of_rating

_MAX_OWN = 7
_MAX_BOARD = 5

GameTables = dict[str | None, object]  # each holds a game's rules, and its scores so far
GAME_TABLES: GameTables = {}  # by the game's name


def _decline(*arguments: object) -> None:
    """Stands in for the kernel where it was not built."""


# The arguments are GAME_TABLES, the cards or the hands, the board, and the game's name.
kernel_score: Callable[[GameTables, object, object, object], Score | None]
kernel_winners: Callable[[GameTables, object, object, object], list[int] | None]
kernel_score = native.score if native else _decline
kernel_winners = native.winners if native else _decline


def add_table(name: str | None) -> None:
    """Lets the kernel score this game from now on."""
    if native is None or name in GAME_TABLES:
        return
    game = unsplit_game_named(name)
    setup = setup_for("scalar", game, 1)
    table = native.make_game_table(setup, _legal_sizes(name), partial(score_of_rating, game))
    # Another thread may have added a table meanwhile, and the kernel may be using it.
    GAME_TABLES.setdefault(name, table)


def _legal_sizes(name: str | None) -> int:
    """Sets bit 6 * own + board if so many cards make a hand.

    A hand with no cards of its own is left to Python, because a showdown refuses it.
    """
    sizes = 0
    for own, board in product(range(1, _MAX_OWN + 1), range(_MAX_BOARD + 1)):
        if not size_error(name, own, board):
            sizes |= 1 << ((_MAX_BOARD + 1) * own + board)
    return sizes
