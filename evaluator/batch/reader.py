"""The reader: it streams the rounds of a file, checked, in batches.

The kernel reads as many lines as it understands, and stops at the first that it does not. Python
then reads that one line (syntax/lines.py), and the kernel carries on from the next. A plain file
has no such line, and so syntax/ is loaded only when it is needed.

When only a tally is wanted, reading and scoring are fused: the kernel scores each block of rounds
while it is still in the CPU's cache, and the batch carries totals in place of cards. That is how
almost all of a large file reaches the scorer.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from evaluator.batch.counts import LineCounts
from evaluator.batch.options import Options
from evaluator.batch.source import BLOCK_SIZE, ByteRange, first_line_and_rest, lines_of
from evaluator.errors import InputError
from evaluator.kernel.files import FileKernel, KernelLayout, ReaderFlags, Totals, max_rounds
from evaluator.records import Record
from evaluator.rules.games import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from evaluator.batch.syntax.layout import Layout
    from evaluator.batch.syntax.lines import LineReader

    # What the first round settles. In a plain file, it is the first line, and nothing but cards.
    Start = Layout | Literal["plain"]

Block = memoryview | ByteRange  # whole lines, in memory or still in their file

_BYTES_PER_CALL = 16 << 20  # the most that the kernel reads between checks for Ctrl-C
_NO_CARDS = memoryview(b"")


class RoundBatch(Record):
    """Some consecutive rounds of a file."""

    n_rounds: int
    n_bytes: int  # how much of the file they took up
    cards: memoryview = _NO_CARDS  # equal columns, one for each card of a round, of card ids
    line_numbers: Sequence[int] = ()  # one for each round, if the options ask for `each`
    totals: Totals | None = None  # in place of the cards, if the kernel has already scored them

    def hands_and_board(self, game: Game, players: int) -> list[list[memoryview]]:
        """Groups the card columns: those of each player, and last those of the board."""
        n_columns = game.cards_in_round(players)
        stride = len(self.cards) // n_columns
        columns = [self.cards[i * stride :][: self.n_rounds] for i in range(n_columns)]
        hands, board = game.split_round(columns, players)
        return [*hands, board]


class Reader:
    """Reads one file from its start or, given what the start has settled, a later part of it."""

    def __init__(self, options: Options, file: str | None, start: Start | None = None) -> None:
        self.options = options
        self.counts = LineCounts(file)
        self.lines_by_path: Counter[str] = Counter()  # lets tests see that a fast path ran
        self._is_plain = start == "plain"
        self._line_reader: LineReader | None = None
        if start and start != "plain":
            self._line_reader = self._new_line_reader(start)
        self._cards_per_round = options.round_size
        # The kernel's output, which each call overwrites.
        self._cards = memoryview(bytearray())
        self._line_numbers = memoryview(bytearray())

    @property
    def start(self) -> Start | None:
        """It is None above the first round."""
        if self._is_plain:
            return "plain"
        return self._line_reader.layout if self._line_reader else None

    @property
    def line_reader(self) -> LineReader:
        if self._line_reader is None:
            self._line_reader = self._new_line_reader(self.start)
        return self._line_reader

    @property
    def is_inside_row(self) -> bool:
        """Whether the last line ended in a quoted field."""
        return bool(self._line_reader and self._line_reader.open_row)

    def read(self, block: Block) -> Iterator[RoundBatch]:
        """Yields the rounds of a block. Each batch is valid until the next is asked for."""
        if isinstance(block, ByteRange):
            return self._read_from_file(block)
        return self._read_from_memory(block)

    def finish(self) -> None:
        """The file has ended. It is an error if it had no rounds, or ended inside quotes."""
        if self._line_reader or not self._is_plain:
            self.line_reader.finish()
        self.counts.end_footer(self.options.skip_bad)

    def _new_line_reader(self, start: Start | None) -> LineReader:
        from evaluator.batch.syntax.layout import left_to_right
        from evaluator.batch.syntax.lines import LineReader

        layout = left_to_right(self.options) if start == "plain" else start
        return LineReader(self.options, self.counts, layout)

    def _read_from_memory(self, text: memoryview) -> Iterator[RoundBatch]:
        if self.options.engine == "python":
            yield from self._read_in_python(lines_of(text), len(text))
            return
        while text:
            batch = self._read_in_kernel(text)
            if batch is not None:
                text = text[batch.n_bytes :]
                yield batch
            else:
                line, rest = first_line_and_rest(text)
                yield from self._read_in_python([line], len(text) - len(rest))
                text = rest

    def _read_from_file(self, unread: ByteRange) -> Iterator[RoundBatch]:
        while unread.start < unread.stop:
            stop = min(unread.start + _BYTES_PER_CALL, unread.stop)
            batch = self._read_in_kernel(unread._replace(stop=stop))
            if batch is not None:
                n_bytes = batch.n_bytes
                yield batch
            else:  # Python has to see the next line, so its block is brought into memory
                text = unread.first_block()
                n_bytes = len(text)
                yield from self._read_from_memory(text)
            unread = unread._replace(start=unread.start + n_bytes)

    def _read_in_python(self, lines: Iterable[bytes], n_bytes: int) -> Iterator[RoundBatch]:
        rows = bytearray()
        line_numbers = []
        first_line = self.counts.lines
        failure = None
        try:
            for line in lines:
                if card_ids := self.line_reader.read_line(line):
                    rows += card_ids
                    line_numbers.append(self.line_reader.row_line)
        except InputError as error:
            failure = error
        self.lines_by_path["python"] += self.counts.lines - first_line

        width = self._cards_per_round
        columns = b"".join(rows[card::width] for card in range(width))
        yield RoundBatch(len(line_numbers), n_bytes, memoryview(columns), line_numbers)
        if failure:  # raised last, because the rounds above a bad line still stand
            raise failure

    def _read_in_kernel(self, block: Block) -> RoundBatch | None:
        """Returns None if the block's first line is one for Python to read."""
        counts = self.counts
        if self.options.engine == "python" or self.is_inside_row or counts.by_kind["footer"]:
            return None
        starts_plain = counts.lines == 0 and not self.start and self._starts_with_cards(block)
        if starts_plain or self._is_plain:
            layout: KernelLayout | None = self._plain_layout
        else:
            layout = self._settled_layout if self.start else None
        if layout is None:
            return None
        flags = ReaderFlags(
            counts_bad=bool(self._line_reader and self._line_reader.leaves_bad_lines_to_kernel),
            counts_shared="shared" in counts.notes,
            strict=self.options.strict,
            comments=self.options.comments,
            is_letter=self._line_reader.is_letter if self._line_reader else b"",
        )
        self._make_room(block)
        if isinstance(block, ByteRange):
            text: memoryview | tuple[int, int, int]
            text = (block.file.stream.fileno(), block.start, block.stop)
        else:
            text = block
        read = self._kernel.read(
            text,
            self._cards,
            self._line_numbers,
            counts.lines,
            layout,
            flags,
            self.options.breakdown,
        )
        if not read.n_bytes:
            return None

        self._is_plain |= starts_plain
        self.lines_by_path["fixed-width"] += read.fixed_width_lines
        self.lines_by_path["euler"] += read.euler_lines
        other_lines = read.line - counts.lines - read.fixed_width_lines - read.euler_lines
        self.lines_by_path["variable-width"] += other_lines
        counts.lines = read.line
        counts.by_kind["bad"] += read.bad
        counts.by_kind["shared"] += read.shared
        if read.totals:
            return RoundBatch(read.n_rounds, read.n_bytes, totals=read.totals)
        line_numbers = self._line_numbers[: read.n_rounds]
        return RoundBatch(read.n_rounds, read.n_bytes, self._cards, line_numbers)

    def _starts_with_cards(self, block: Block) -> bool:
        """Whether the first line, if it is a round, is nothing but cards with spaces between."""
        if isinstance(block, ByteRange) or self.options.columns:
            return False
        words = bytes(block[: 4 * self._cards_per_round + 1]).splitlines()[0].split(b" ")
        are_short = all(word.isalnum() and len(word) <= len("10H") for word in words)
        return are_short and len(words) == self._cards_per_round

    @cached_property
    def _plain_layout(self) -> KernelLayout:
        boundaries = self.options.rules.boundaries(self.options.players)
        return KernelLayout(bytes(range(self._cards_per_round)), bytes(boundaries))

    @cached_property
    def _settled_layout(self) -> KernelLayout | None:
        from evaluator.batch.syntax.handover import kernel_layout

        assert self.line_reader.layout
        return kernel_layout(self.line_reader.layout, self.options)

    @cached_property
    def _kernel(self) -> FileKernel:
        return FileKernel(self.options.engine, self.options.rules, self.options.players)

    def _make_room(self, block: Block) -> None:
        """Grows the kernel's output buffers to hold the rounds of this block."""
        n_bytes = block.stop - block.start if isinstance(block, ByteRange) else len(block)
        if not self.options.each:
            n_bytes = min(n_bytes, BLOCK_SIZE)  # each block is scored before the next is read
        capacity = max_rounds(n_bytes, self._cards_per_round)
        if len(self._cards) < capacity * self._cards_per_round:
            self._cards = memoryview(bytearray(capacity * self._cards_per_round))
            if self.options.each:
                self._line_numbers = memoryview(bytearray(8 * capacity)).cast("q")
