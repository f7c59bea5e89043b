"""Deals rounds, as text or as an array.

A seed's bytes never change. They are defined here, and the kernel writes the same: one stream of
random numbers shuffles a fresh deck for each round.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from evaluator import kernel
from evaluator.errors import whole_number
from evaluator.judge.tricky import tricky_rounds
from evaluator.rules.cards import NAMES, RANKS, SUITS
from evaluator.rules.games import Game, game_named
from evaluator.rules.shuffle import Random, seed_or_any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_ROUNDS_AT_ONCE = 8192
_WORDS = [name.upper() for name in NAMES.values()]  # by id
_PARTS_OF_IDS = bytes.maketrans(
    (RANKS + SUITS.upper()).encode(), bytes([*range(0, 52, 4), *range(4)])
)


def deal(
    rounds: int,
    *,
    game: str = "five-card",
    players: int = 2,
    seed: int | None = None,
    tricky: bool = False,
) -> "NDArray[np.uint8]":
    """A row of card ids for each round: each player's own cards, then the board."""
    import numpy as np

    rules, rounds = game_named(game), whole_number("a number of rounds", rounds, 0, 10**10)
    players = rules.check_players(players)
    ids, done = np.empty((rounds, rules.cards_in_round(players)), np.uint8), 0
    for text in dealt_text(rounds, seed_or_any(seed), rules, players, "auto", tricky):
        parts = np.frombuffer(text.translate(_PARTS_OF_IDS), np.uint8)
        np.add(parts[::3], parts[1::3], out=ids.ravel()[done : (done := done + len(text) // 3)])
    return ids


def dealt_text(
    count: int, seed: int, game: Game, players: int, engine: str, tricky: bool = False
) -> Iterator[bytes]:
    engine, size = kernel.pick_engine(engine), game.cards_in_round(players)
    rounds = tricky_rounds(game, players, seed) if tricky else _random_rounds(game, size, seed)
    for first in range(0, count, _ROUNDS_AT_ONCE):
        some = min(_ROUNDS_AT_ONCE, count - first)
        if tricky or engine == "python":
            yield _as_text(islice(rounds, some))
        else:
            kernel.Kernel(engine, game, players).deal(
                seed, first, text := bytearray(3 * some * size)
            )
            yield bytes(text)


def _random_rounds(game: Game, size: int, seed: int) -> Iterator[list[int]]:
    random = Random(seed)
    while True:
        yield random.sample(game.ids, size)


def _as_text(rounds: Iterable[list[int]]) -> bytes:
    return "".join(" ".join(_WORDS[card] for card in cards) + "\n" for cards in rounds).encode()
