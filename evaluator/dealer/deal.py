"""Deals rounds, as text or as an array.

The bytes that a seed gives never change. This module defines them, and the kernel writes the same:
one stream of random numbers shuffles a fresh deck for each round.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from evaluator import kernel
from evaluator.errors import whole_number
from evaluator.kernel.files import FileKernel
from evaluator.rules.cards import NAMES, RANKS, SUITS
from evaluator.rules.games import Game, game_named
from evaluator.rules.shuffle import Random, seed_or_any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BYTES_PER_CARD = 3  # a rank, a suit, and a space or a line end

_ROUNDS_PER_BLOCK = 8192
_CARD_TEXT = [name.upper() for name in NAMES.values()]  # by id

# A card's id is 4 * rank + suit. This table turns each of its two letters into its term of the sum.
_LETTER_VALUES = bytes.maketrans(
    (RANKS + SUITS.upper()).encode(), bytes(range(0, 52, 4)) + bytes(range(4))
)


def deal(
    rounds: int,
    *,
    game: str = "five-card",
    players: int = 2,
    seed: int | None = None,
    tricky: bool = False,
) -> "NDArray[np.uint8]":
    """Deal random rounds, each from a fresh deck.

    Args:
        rounds: How many rounds to deal.
        game: The name of the game, which sets the deck and the sizes of the hands and the board.
        players: The number of hands in a round.
        seed: A number from 0 to 2**64 - 1. A seed gives the same cards on every machine and in
            every release, and the same as the `deal` command. By default, one is picked at random.
        tricky: Deal the edge cases of the game's rules, such as ties and A-2-3-4-5. For two
            players, the first 200 rounds hold all of them.

    Returns:
        A NumPy array of `uint8` with a row for each round: each player's own cards, and then the
        board. A card is its id, 4 * rank + suit, from 0 for 2c to 51 for As.

    Raises:
        InputError: The game is unknown, or `rounds`, `players` or `seed` is out of range.

    Example:
        >>> cards = deal(1000, game="holdem", players=3, seed=1)
        >>> cards.shape
        (1000, 11)
        >>> print(score(cards[0, :2], board=cards[0, 6:]))
        straight, nine high
    """
    import numpy as np

    rules = game_named(game)
    rounds = whole_number("a number of rounds", rounds, 0, 10**10)
    players = rules.check_players(players, fewest=1)
    table = np.empty((rounds, rules.cards_in_round(players)), np.uint8)
    ids = table.ravel()
    start = 0
    for text in dealt_text(rounds, seed_or_any(seed), rules, players, "auto", tricky):
        values = np.frombuffer(text.translate(_LETTER_VALUES), np.uint8)
        ranks = values[0::BYTES_PER_CARD]
        suits = values[1::BYTES_PER_CARD]
        stop = start + len(ranks)
        np.add(ranks, suits, out=ids[start:stop])
        start = stop
    return table


def dealt_text(
    count: int, seed: int, game: Game, players: int, engine: str, tricky: bool = False
) -> Iterator[bytes]:
    """The text of a hand file with `count` rounds, in blocks of whole lines."""
    engine = kernel.pick_engine(engine)
    if tricky:
        from evaluator.dealer.tricky import tricky_rounds

        return _blocks_of_text(tricky_rounds(game, players, seed), count)
    if engine == "python":
        return _blocks_of_text(_random_rounds(game, players, seed), count)
    return _blocks_from_kernel(count, seed, game, players, engine)


def line_of(cards: Iterable[int]) -> str:
    """Card ids as a line of a hand file, without its line end."""
    return " ".join(_CARD_TEXT[card] for card in cards)


def _random_rounds(game: Game, players: int, seed: int) -> Iterator[list[int]]:
    random = Random(seed)
    while True:
        yield random.sample(game.ids, game.cards_in_round(players))


def _blocks_of_text(rounds: Iterator[list[int]], count: int) -> Iterator[bytes]:
    for first in range(0, count, _ROUNDS_PER_BLOCK):
        block = islice(rounds, min(_ROUNDS_PER_BLOCK, count - first))
        yield "".join(line_of(cards) + "\n" for cards in block).encode()


def _blocks_from_kernel(
    count: int, seed: int, game: Game, players: int, engine: str
) -> Iterator[bytes]:
    dealer = FileKernel(engine, game, players)
    line_size = BYTES_PER_CARD * game.cards_in_round(players)
    for first in range(0, count, _ROUNDS_PER_BLOCK):
        text = bytearray(line_size * min(_ROUNDS_PER_BLOCK, count - first))
        dealer.deal(seed, first, text)
        yield bytes(text)
