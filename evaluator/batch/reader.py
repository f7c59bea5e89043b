"""Stage 2, the reader: from blocks to checked rounds. It scores nothing.

The kernel takes the lines that it knows. The rest go to lines.py, one by one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from evaluator import kernel
from evaluator.batch.blocks import BLOCK_SIZE, first_line_and_rest, lines_of
from evaluator.batch.options import Options
from evaluator.batch.results import Rounds
from evaluator.batch.syntax.header import TELLTALES
from evaluator.batch.syntax.layout import Layout
from evaluator.batch.syntax.lines import LineReader
from evaluator.errors import InputError

# The kernel stores whole vectors. An odd number of them keeps the columns apart in the cache.
_SLACK = 3 * 64
_TITLES_TO_STUDY = 20  # for the cause, if a file proves to have no rounds


class Reader(LineReader):
    """Reads one file, or, given its layout, a part that lies below its first round."""

    def __init__(self, options: Options, file: str | None, layout: Layout | None = None) -> None:
        super().__init__(options, file, layout)
        self.tiers: Counter[str] = Counter()  # lines, by what read them
        self._cards = self._numbers = memoryview(bytearray())
        self._kernel_layout = self.seating.left_to_right.for_kernel()
        self._translated: Layout | None = None  # the layout that it stands for

    @cached_property
    def _kernel(self) -> kernel.Kernel:
        return kernel.Kernel(self.options.engine, self.game, self.options.players)

    def read(self, block: memoryview) -> Iterator[Rounds]:
        """Each batch is valid until the next is asked for."""
        if self.options.engine == "python":
            yield from self._read_in_python(lines_of(block))
            return
        while block:
            size, rounds = self.read_in_kernel(block)
            if size:
                block = block[size:]
                yield rounds
            else:
                line, block = first_line_and_rest(block)
                yield from self._read_in_python([line])

    def read_in_kernel(self, text: memoryview | kernel.Stretch) -> tuple[int, Rounds]:
        """How many bytes the kernel took, and the rounds in them."""
        if isinstance(text, memoryview):
            size = len(text)
        else:
            size = text[2] - text[1] if self.options.each else min(text[2] - text[1], BLOCK_SIZE)
        options, room = self.options, size // (128 * self.size) * 64 + _SLACK
        if len(self._cards) < room * self.size:
            self._cards = memoryview(bytearray(room * self.size))
            self._numbers = memoryview(bytearray(8 * room * options.each)).cast("q")
        if self.layout and self._translated is not self.layout:
            self._translated, self._kernel_layout = self.layout, self.layout.for_kernel()
        if not self._kernel_layout:
            return 0, Rounds(0, self._cards, ())
        taken = self._kernel.read(
            text,
            self._cards,
            self._numbers,
            self.line,
            self._kernel_layout,
            self._permits(),
            options.breakdown,
        )
        self.tiers["even"] += taken.even_lines
        self.tiers["uneven"] += taken.line - self.line - taken.even_lines
        for kind in self.counts:
            self.counts[kind] += getattr(taken, kind)
        self.line = taken.line
        return taken.size, Rounds(
            taken.rounds, self._cards, self._numbers[: taken.rounds], taken.totals
        )

    def _permits(self) -> kernel.Permits:
        """The first line of each kind needs a note, and the first round settles the layout."""
        options, counts, below = self.options, self.counts, self.layout is not None
        return kernel.Permits(
            rounds=below,
            skipped=counts["skipped"] > (0 if below else _TITLES_TO_STUDY)
            and not (below and options.strict),
            bad=counts["bad"] > 0 and (below or not (self.header or options.columns)),
            shared=counts["shared"] > 0,
            strict=options.strict,
            header=self.last_title if below else b"",
            telltales=b"" if options.columns else TELLTALES,
        )

    def _read_in_python(self, lines: Iterable[bytes]) -> Iterator[Rounds]:
        found, numbers, first = bytearray(), [], self.line
        try:
            for line in lines:
                if ids := self.read_line(line):
                    found += ids
                    numbers.append(self.line)
        except InputError as error:
            yield Rounds.of_rows(found, numbers, self.size)  # the rounds above it still stand
            raise InputError(error.cause, self.line, self.file) from None
        self.tiers["python"] += self.line - first
        yield Rounds.of_rows(found, numbers, self.size)
