"""The boundary: the one module that calls C. It passes arguments and buffers, and gets values."""

# mypy: no-warn-return-any

from functools import cache
from importlib import import_module
from itertools import product
from typing import Any, NamedTuple

from evaluator.errors import InputError, quoted
from evaluator.rules.cards import Cards, rank_bit
from evaluator.rules.games import Category, Game, game_named, size_error
from evaluator.rules.scores import RATING_FORMATS

native: Any
try:
    native = import_module("evaluator.kernel._native")
except ImportError as error:
    native = None
    NATIVE_ENGINES, BOARD_BYTES, MAX_FIELDS = [], 0, 0
    WHY_MISSING = "was not built" if isinstance(error, ModuleNotFoundError) else f"fails: {error}"
else:
    NATIVE_ENGINES = [*filter(None, native.engine_names())]
    BOARD_BYTES, MAX_FIELDS = native.BOARD_BYTES, native.MAX_FIELDS

ENGINES = [*NATIVE_ENGINES, "python"]  # those that run here, fastest first
ENGINE_NAMES = ("auto", "python", "scalar", "avx2", "avx512", "neon")
MAX_SEED = 2**64 - 1
MAX_TRIALS = 10**12

NOTHING = memoryview(bytearray())  # for an output that is not wanted

Stretch = tuple[int, int, int]  # a file descriptor, the first byte, and the byte to stop at
Totals = tuple[list[list[int]], list[list[int]]]  # each player's rounds by outcome, and by place

HOW_TO_BUILD = "install a wheel, or install GCC or Clang and run `make` or `pip install .` again"


def pick_engine(name: str) -> str:
    if name == "auto":
        return ENGINES[0]
    if name in ENGINES:
        return name
    if name in ENGINE_NAMES and not NATIVE_ENGINES:
        raise InputError(f"the {name} engine needs the C kernel: {HOW_TO_BUILD}")
    raise InputError(f"no engine {quoted(str(name))} on this machine: it has {', '.join(ENGINES)}")


def pick_native_engine(name: str, task: str) -> str:
    """For the tasks that have no Python engine."""
    if not NATIVE_ENGINES:
        raise InputError(f"{task} needs the C kernel: {HOW_TO_BUILD}")
    if name == "python":
        raise InputError(f"{task} has no python engine: use {' or '.join(NATIVE_ENGINES)}")
    return pick_engine(name)


class LineLayout(NamedTuple):
    """Which card of a line is whose. Fields count from 1."""

    order: bytes  # for each card of a line, its place in the round
    edges: int  # bit n is set if a hand or a column may end after n cards
    field_count: int = 0  # zero unless lines are cut into fields
    delimiter: int = 0
    fields: bytes = b""  # the field of each card
    ignored: bytes = b""  # the fields that are not cards


class Permits(NamedTuple):
    """Which lines the kernel may take without asking."""

    rounds: bool
    skipped: bool
    bad: bool
    shared: bool
    strict: bool  # a shared card makes a line bad
    header: bytes  # a line that is known to change nothing
    telltales: bytes  # three bytes for each start of a column's name; none if any word may be one


class Taken(NamedTuple):
    size: int  # in bytes
    rounds: int
    line: int  # the number of the last
    skipped: int
    bad: int
    shared: int
    even_lines: int
    totals: Totals | None


class Kernel:
    """One engine's loops, for one game."""

    def __init__(self, engine: str, game: Game, players: int = 1) -> None:
        self._setup = setup_for(engine, game, players)

    def read(
        self,
        text: memoryview | Stretch,
        cards: memoryview,
        numbers: memoryview,
        line: int,
        layout: LineLayout,
        permits: Permits,
        breakdown: bool,
    ) -> Taken:
        """Reads lines into columns of cards and line numbers, until it declines one or is full.

        With no room for numbers, a stretch gives only totals: its rounds never leave the cache.
        """
        source = (b"", text) if isinstance(text, tuple) else (text, (0, 0, 0))
        return Taken(
            *native.read_rounds(
                self._setup, *source, cards, numbers, line, layout, permits, breakdown
            )
        )

    def score(self, cards: memoryview, count: int, breakdown: bool, columns: memoryview) -> Totals:
        """Unless it is empty, `columns` gets each player's outcomes, ratings and low ratings."""
        return native.score_rounds(self._setup, cards, count, breakdown, columns)

    def deal(self, seed: int, first: int, text: bytearray) -> None:
        native.deal(self._setup, seed, first, text)


def rate_one(cards: Cards, board: Cards | None, name: str | None) -> int | None:
    """The hand's rating, unless it is unusual or wrong, or there is no kernel."""
    if not NATIVE_ENGINES or not (name is None or isinstance(name, str)):
        return None
    setup, sizes = _hand_setup(name)
    return native.rate_one(setup, sizes, cards, board)


def join(rows: int, cells: list[Any]) -> str:
    """Lines of text, from the cells of cli/cells.py."""
    return native.join(rows, cells)


@cache
def _hand_setup(name: str | None) -> tuple[bytes, int]:
    shapes = product(range(8), range(6))
    sizes = sum(1 << 6 * own + board for own, board in shapes if not size_error(name, own, board))
    game = game_named(name)
    return setup_for("scalar", game, 1), 0 if game.halves else sizes


@cache
def setup_for(engine: str, game: Game, players: int) -> bytes:
    places = bytes(map(game.order.index, Category))
    shifts = bytes(RATING_FORMATS[category].shift for category in Category)
    deck = game.wheel, rank_bit(game.lowest + 3) * game.ace_low, game.ids.start
    shape = game.own, game.board, players, game.exactly_two
    low = game.low, (1 << game.qualifier) - 1
    return native.make_setup(NATIVE_ENGINES.index(engine), places, shifts, *deck, *low, *shape)
