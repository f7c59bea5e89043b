"""The reader: it streams the rounds of a file, checked, in batches.

The kernel reads as many lines as it understands, and stops at the first that it does not. Python
then reads that one line (syntax/lines.py), and the kernel carries on from the next.

When only a tally is wanted, reading and scoring are fused: the kernel scores each block of rounds
while it is still in the CPU's cache, and the batch carries totals in place of cards. That is how
almost all of a large file reaches the scorer.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from evaluator.batch.counts import LineCounts
from evaluator.batch.options import Options
from evaluator.batch.source import BLOCK_SIZE, ByteRange, first_line_and_rest, lines_of
from evaluator.batch.syntax.handover import kernel_layout, letter_table
from evaluator.batch.syntax.layout import Layout
from evaluator.batch.syntax.lines import LineReader
from evaluator.errors import InputError
from evaluator.kernel.files import FileKernel, KernelLayout, ReaderFlags, Totals, max_rounds
from evaluator.rules.games import Game

Block = memoryview | ByteRange  # whole lines, in memory or still in their file

_BYTES_PER_CALL = 16 << 20  # the most that the kernel reads between checks for Ctrl-C
_NO_CARDS = memoryview(b"")


class RoundBatch(NamedTuple):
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
    """Reads one file from its start. Given the file's layout, it reads a later part."""

    def __init__(self, options: Options, file: str | None, layout: Layout | None = None) -> None:
        self.options = options
        self.counts = LineCounts(file)
        self.line_reader = LineReader(options, self.counts, layout)
        self.lines_by_path: Counter[str] = Counter()  # lets tests see that a fast path ran
        self._cards_per_round = options.round_size
        # The kernel's output, which each call overwrites.
        self._cards = memoryview(bytearray())
        self._line_numbers = memoryview(bytearray())

    @property
    def layout(self) -> Layout | None:
        """It is None above the first round."""
        return self.line_reader.layout

    @property
    def is_inside_row(self) -> bool:
        """Whether the last line ended in a quoted field."""
        return bool(self.line_reader.open_row)

    def read(self, block: Block) -> Iterator[RoundBatch]:
        """Yields the rounds of a block. Each batch is valid until the next is asked for."""
        if isinstance(block, ByteRange):
            return self._read_from_file(block)
        return self._read_from_memory(block)

    def finish(self) -> None:
        """The file has ended. It is an error if it had no rounds, or ended inside quotes."""
        self.line_reader.finish()
        self.counts.skip_footer()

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
        line_reader = self.line_reader
        counts = self.counts
        awaits_more = self.is_inside_row or counts.by_kind["footer"]
        if self.options.engine == "python" or not line_reader.layout or awaits_more:
            return None
        if self._kernel_layout is None:
            return None
        flags = ReaderFlags(
            counts_bad="bad" in counts.notes,
            counts_shared="shared" in counts.notes,
            strict=self.options.strict,
            comments=self.options.comments,
            is_letter=letter_table() if line_reader.has_other_alphabet else b"",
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
            self._kernel_layout,
            flags,
            self.options.breakdown,
        )
        if not read.n_bytes:
            return None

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

    @cached_property
    def _kernel_layout(self) -> KernelLayout | None:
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
