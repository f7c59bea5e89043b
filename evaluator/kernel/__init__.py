"""Loads the C kernel, if it is built, and puts a game's rules in the form that it takes."""

from functools import cache
from itertools import product
from typing import TypeVar

from evaluator.cards import rank_bit
from evaluator.errors import InputError, quoted
from evaluator.games import Category, Game, game_named, size_fault
from evaluator.rating import LAYOUTS

try:
    import evaluator.kernel._native as native
except ImportError:  # not built, or built for another machine
    NATIVE_ENGINES = []
else:
    NATIVE_ENGINES = native.engines()

__all__ = ["native"]

ENGINES = [*NATIVE_ENGINES, "python"]  # those that run here, fastest first
ENGINE_NAMES = ("auto", "python", "scalar", "avx2", "avx512", "neon")
MAX_PLAYERS = 23  # as in kernel.h
MAX_SEED = 2**64 - 1
MAX_TRIALS = 10**12

_HOW_TO_BUILD = "install a C compiler, then run `make` in the clone or install the package again"
_Function = TypeVar("_Function")


def pick_engine(name: str) -> str:
    if name == "auto":
        return ENGINES[0]
    if name in ENGINES:
        return name
    if name in ENGINE_NAMES and not NATIVE_ENGINES:
        raise InputError(f"the {name} engine needs the C kernel: {_HOW_TO_BUILD}")
    raise InputError(f"no engine {quoted(str(name))} on this machine: it has {', '.join(ENGINES)}")


def pick_native_engine(name: str, task: str) -> str:
    """For the tasks that have no Python engine."""
    if not NATIVE_ENGINES:
        raise InputError(f"{task} needs the C kernel: {_HOW_TO_BUILD}")
    if name == "python":
        raise InputError(f"{task} has no python engine: use {' or '.join(NATIVE_ENGINES)}")
    return pick_engine(name)


@cache
def rules_of(game: Game, own: int, board: int, players: int) -> bytes:
    """The `Rules` of kernel.h."""
    # Each category's tier: its place, less one, since high cards share the tier of pairs.
    words = [max(game.order.index(category) - 1, 0) << 13 for category in Category]
    words += [1 << LAYOUTS[category].shift for category in game.order[1:]]
    words += [game.wheel, rank_bit(game.lowest + 3) * game.ace_low, 52 - len(game.deck)]
    shape = bytes([own, board, players, game.exactly_two])
    return b"".join(word.to_bytes(2, "little") for word in words) + shape


def accelerated(score: _Function) -> _Function:
    """The kernel's `score`, which falls back on the given one."""
    return native.bind_score(score, _describe_game) if NATIVE_ENGINES else score


def _describe_game(name: str | None) -> tuple[bytes, int]:
    """The rules and sizes of a `Game` in binding.c."""
    game, shapes = game_named(name), product(range(8), range(6))
    sizes = sum(1 << 6 * own + board for own, board in shapes if not size_fault(name, own, board))
    return rules_of(game, game.own, game.board, 1), sizes
