"""Deals random rounds as text.

A seed's bytes never change. They are defined here, and the kernel writes the same: a
SplitMix64 stream gives one number a card, for a Fisher-Yates shuffle of a fresh deck each round.
"""

from collections.abc import Iterator

from evaluator import kernel
from evaluator.cards import NAMES
from evaluator.games import Game

_64_BITS = 2**64 - 1
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15
_ROUNDS_AT_ONCE = 8192


def deal(count: int, seed: int, game: Game, players: int, engine: str) -> Iterator[bytes]:
    engine = kernel.pick_engine(engine)
    for first in range(0, count, _ROUNDS_AT_ONCE):
        numbers = range(first, min(first + _ROUNDS_AT_ONCE, count))
        if engine == "python":
            yield "".join(_round(seed, number, game, players) for number in numbers).encode()
        else:
            text = bytearray(3 * len(numbers) * (game.cards_in_round(players)))
            kernel.Kernel(engine, game, players).deal(seed, first, text)
            yield bytes(text)


def _round(seed: int, number: int, game: Game, players: int) -> str:
    deck, cards = game.deck, game.cards_in_round(players)
    state = _mix(seed) + number * cards * _GOLDEN_GAMMA
    for dealt in range(cards):
        state += _GOLDEN_GAMMA
        pick = dealt + (_mix(state & _64_BITS) * (len(deck) - dealt) >> 64)
        deck[dealt], deck[pick] = deck[pick], deck[dealt]
    return " ".join(NAMES[card] for card in deck[:cards]).upper() + "\n"


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _64_BITS
    return bits ^ bits >> 31
