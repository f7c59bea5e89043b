"""The C kernel, and the only Python that calls it.

This module loads the kernel and picks an engine. An engine is the kernel's loops compiled for one
instruction set, or else "python", which needs no kernel. The calls themselves are in files.py,
hands.py, arrays.py and equity.py. kernel.h describes the C side.
"""

from __future__ import annotations

import sys
from functools import cache

from evaluator.errors import InputError, quoted
from evaluator.rules.cards import rank_bit
from evaluator.rules.games import RATING_FORMATS, Category, Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

native: Any = None  # the extension module
WHY_MISSING = ""
HOW_TO_BUILD = "run `pip install .` with GCC or Clang, or use a wheel from outside the clone"
if "free-threading" in sys.version:  # it would load a kernel built for another Python, and crash
    WHY_MISSING = "does not run on free-threaded Python"
    HOW_TO_BUILD = "use a Python that has the GIL"
else:
    try:
        import evaluator.kernel._native as native  # type: ignore[import-not-found, no-redef]
    except ModuleNotFoundError:
        WHY_MISSING = "was not built"
    except ImportError as error:
        WHY_MISSING = f"fails: {error}"

NATIVE_ENGINES: list[str] = native.engine_names() if native else []
ENGINES = [*NATIVE_ENGINES, "python"]  # those that run here, fastest first
ENGINE_NAMES = ("auto", "python", "scalar", "avx2", "avx512", "neon")
BOARD_BYTES = native.BOARD_BYTES if native else 0
MAX_SEED = 2**64 - 1
MAX_TRIALS = 10**12

NOTHING = memoryview(bytearray())  # for an output that is not wanted


def pick_engine(name: str) -> str:
    """Resolves "auto", and refuses an engine that cannot run here."""
    if name == "auto":
        return ENGINES[0]
    if name in ENGINES:
        return name
    if name in ENGINE_NAMES and not NATIVE_ENGINES:
        raise InputError(f"the {name} engine needs the C kernel: {HOW_TO_BUILD}")
    raise InputError(f"no engine {quoted(str(name))} on this machine: it has {', '.join(ENGINES)}")


def pick_native_engine(name: str, task: str) -> str:
    """Picks an engine for one of the tasks that the Python engine does not do."""
    if not NATIVE_ENGINES:
        raise InputError(f"{task} needs the C kernel: {HOW_TO_BUILD}")
    if name == "python":
        raise InputError(f"{task} has no python engine: use {' or '.join(NATIVE_ENGINES)}")
    return pick_engine(name)


@cache
def setup_for(engine: str, game: Game, players: int) -> bytes:
    """Packs an engine and a game's rules into the first argument of every kernel call."""
    category_indexes = bytes(game.order.index(category) for category in Category)
    rating_shifts = bytes(RATING_FORMATS[category].shift for category in Category)
    wheel_top = rank_bit(game.lowest + 3) if game.ace_low else 0
    qualifying_ranks = (1 << game.qualifier) - 1
    setup: bytes = native.make_setup(
        NATIVE_ENGINES.index(engine),
        category_indexes,
        rating_shifts,
        game.wheel,
        wheel_top,
        game.ids.start,
        game.low,
        qualifying_ranks,
        game.own,
        game.board,
        players,
        game.exactly_two,
    )
    return setup
