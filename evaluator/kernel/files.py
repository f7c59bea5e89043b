"""The kernel's calls for reading, scoring, dealing and listing rounds. files.h has the C side."""

from __future__ import annotations

from evaluator.kernel import native, setup_for
from evaluator.records import Record
from evaluator.rules.games import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_FIELDS = 126  # the most fields in a line that the kernel can count; as in files.h

_WIDEST_VECTOR = 64  # rounds

FileRange = tuple[int, int, int]  # a file descriptor, the first byte, and the byte to stop at


class KernelLayout(Record):
    """Which card of a line is whose, in the kernel's form. Fields count from 1."""

    order: bytes  # for each card of a line, its position in the round
    boundaries: bytes  # after how many cards a hand or a column may end
    field_count: int = 0  # zero unless lines are cut into fields
    delimiter: int = 0  # between fields, or else between hands; zero if there is none
    fields: bytes = b""  # the field of each card
    ignored: bytes = b""  # the fields that are not cards
    labelled: bytes = b""  # the cards that must have their label
    only_other_names: bool = False  # the user gave the names, so ours do not count
    is_json: bool = False  # then each label is the keys that lead to the card, in their quotes
    # The next three are lists, in which each item ends with an LF.
    labels: bytes = b""  # what the first round has before each card
    other_names: bytes = b""  # the names that the user gave, or the first round's unknown labels
    above: bytes = b""  # the titles and the header, which may come again
    header: bytes = b""


class ReaderFlags(Record):
    """Which lines the kernel may deal with by itself. It stops at any other."""

    counts_bad: bool
    counts_shared: bool
    strict: bool  # a shared card makes a line bad
    comments: bool
    is_letter: bytes  # a byte for each code point; empty until a line has needed it


class Totals(Record):
    """How many rounds of a batch fell into each class, for each player."""

    outcomes: list[list[int]]  # [player][outcome]
    categories: list[list[int]]  # [player][the category's index in the game's order], if wanted


class RoundResults(Record):
    """For each player, columns of 16-bit integers with a row for each round."""

    outcomes: list[memoryview]
    ratings: list[memoryview]
    lows: list[memoryview]  # empty unless the game splits the pot


class LinesRead(Record):
    """What one call of the kernel's reader got through."""

    totals: Totals | None
    n_bytes: int
    n_rounds: int
    line: int  # the number of the last line read
    bad: int
    shared: int
    fixed_width_lines: int
    euler_lines: int


def max_rounds(n_bytes: int, cards_per_round: int) -> int:
    """The capacity that the kernel's card columns need for so much text."""
    most_rounds = n_bytes // (2 * cards_per_round)  # a card takes at least two bytes
    # The kernel stores whole vectors, and may write two of them past the last round.
    return (most_rounds // _WIDEST_VECTOR + 3) * _WIDEST_VECTOR


class FileKernel:
    """One engine's loops over rounds, for one game and number of players."""

    def __init__(self, engine: str, game: Game, players: int) -> None:
        self._setup = setup_for(engine, game, players)
        self._game = game
        self._players = players

    def read(
        self,
        text: memoryview | FileRange,
        cards: memoryview,
        line_numbers: memoryview,
        line: int,
        layout: KernelLayout,
        flags: ReaderFlags,
        breakdown: bool,
    ) -> LinesRead:
        """Reads lines until it meets one for Python, or `cards` is full.

        The rounds go into `cards` and `line_numbers`. If `line_numbers` is empty, the rounds are
        scored as they are read instead, and only their totals are returned.
        """
        if isinstance(text, memoryview):
            block, file_range = text, (0, 0, 0)
        else:
            block, file_range = memoryview(b""), text
        told = layout._values(), flags._values(), breakdown
        *counts, totals = native.read_rounds(
            self._setup, block, file_range, cards, line_numbers, line, *told
        )
        return LinesRead(Totals(*totals) if totals else None, *counts)

    def score(
        self, cards: memoryview, n_rounds: int, breakdown: bool, each: bool
    ) -> tuple[Totals, RoundResults]:
        """Scores columns of cards. The results are empty unless `each` asks for them."""
        n_columns = 3 * self._players if each else 0  # outcomes, ratings and lows, player by player
        output = memoryview(bytearray(2 * n_columns * n_rounds)).cast("h")
        totals = native.score_rounds(self._setup, cards, n_rounds, breakdown, output)
        columns = [output[i * n_rounds : (i + 1) * n_rounds] for i in range(n_columns)]
        lows = columns[2::3] if self._game.halves else []
        return Totals(*totals), RoundResults(columns[0::3], columns[1::3], lows)

    def deal(self, seed: int, first_round: int, text: bytearray) -> None:
        """Fills `text` with a seed's random rounds, from this round on."""
        native.deal(self._setup, seed, first_round, text)


def join_cells(n_rows: int, cells: list[Any]) -> str:
    """Joins the cells of cli/cells.py into lines of text."""
    text: str = native.join(n_rows, cells)
    return text
