"""Stage 2, the reader: from blocks to checked rounds. It scores nothing.

The kernel takes the lines that it knows. The rest are read here, by grammar.py.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from evaluator import kernel
from evaluator.batch.blocks import LINE_LIMIT, first_line_and_rest, lines_of
from evaluator.batch.grammar import NoRound, read_line
from evaluator.batch.options import Options
from evaluator.batch.results import Note, Rounds
from evaluator.cards import CARD_PATTERN, DECK, NAMES
from evaluator.errors import InputError, quoted
from evaluator.games import GAMES

# Rounds in a batch. The odd part keeps a batch's columns out of each other's way in the cache.
_MOST_ROUNDS = 65_536 + 192


class Reader:
    """Reads one file, or a part that lies `below_a_round`, and counts what is not a plain round."""

    def __init__(self, options: Options, file: str | None, below_a_round: bool = False) -> None:
        self.options, self.file, self.game = options, file, GAMES[options.game]
        self.below_a_round = below_a_round
        self.size = self.game.cards_in_round(options.players)
        self.line = 0  # the number of the last one read
        self.counts: Counter[str] = Counter()  # of "skipped", "bad" and "shared" lines
        self.tiers: Counter[str] = Counter()  # lines, by what read them
        self.notes: list[Note] = []
        self._cards = self._numbers = memoryview(bytearray())

    def read(self, block: memoryview) -> Iterator[Rounds]:
        """Each batch is valid until the next is asked for."""
        if self.options.engine == "python":
            yield from self._read_in_python(lines_of(block))
            return
        while block:
            size, rounds = self.read_in_kernel(block, len(block))
            if size:
                block = block[size:]
                yield rounds
            else:
                line, block = first_line_and_rest(block)
                yield from self._read_in_python([line])

    def read_in_kernel(self, text: memoryview | kernel.Stretch, size: int) -> tuple[int, Rounds]:
        """How many of the text's `size` bytes the kernel took, and the rounds in them."""
        options, room = self.options, min(size // (2 * self.size) + 64, _MOST_ROUNDS)
        if len(self._cards) < room * self.size:
            self._cards = memoryview(bytearray(room * self.size))
            self._numbers = memoryview(bytearray(8 * room * options.each)).cast("q")
        # The first line of each kind needs a note, so the kernel only counts the later ones.
        state = self._cards, self._numbers, self.line, self.counts["shared"] > 0
        loops = kernel.Kernel(options.engine, self.game, options.players)
        size, count, line, shared, even = loops.read(text, *state)
        self.tiers.update(even=even, uneven=line - self.line - even)
        self.counts["shared"] += shared
        self.line, self.below_a_round = line, self.below_a_round or count > 0
        return size, Rounds(count, self._cards, self._numbers[:count])

    def _read_in_python(self, lines: Iterable[bytes]) -> Iterator[Rounds]:
        found, numbers, first = bytearray(), [], self.line
        try:
            for line in lines:
                self.line += 1
                if ids := self._read_or_count(line):
                    self.below_a_round = True
                    found += ids
                    numbers.append(self.line)
        except InputError as error:
            yield Rounds.of_rows(found, numbers, self.size)  # the rounds above it still stand
            raise InputError(error.cause, self.line, self.file) from None
        self.tiers["python"] += self.line - first
        yield Rounds.of_rows(found, numbers, self.size)

    def _read_or_count(self, line: bytes) -> bytes | None:
        if len(line) > LINE_LIMIT:
            raise InputError("the line is over 64 KiB: expected a text file with one round a line")
        try:
            return self._read(line.decode(errors="replace"))
        except InputError as error:
            if not self.options.skip_bad:
                raise
            self._count("bad", error.cause)
            return None

    def _read(self, text: str) -> bytes | None:
        ids = read_line(text, self.game, self.options.players, not self.below_a_round)
        if ids is NoRound.BLANK:
            return None
        if ids is NoRound.HEADER:
            cause = quoted(text.strip("\ufeff \t")) + " is not a round"
            if re.search(rf"{CARD_PATTERN}\b", text.partition("#")[2]):
                cause += ", since # starts a comment"
            self._count("skipped", cause, self.options.strict and self.below_a_round)
            return None
        if len(set(ids)) < len(ids):
            card = next(DECK[number] for number in ids if ids.count(number) > 1)
            self._count("shared", f"two players hold {NAMES[card]}", self.options.strict)
        return ids

    def _count(self, kind: str, cause: str, refused: bool = False) -> None:
        if refused:
            raise InputError(cause)
        if not self.counts[kind]:
            self.notes.append(Note(kind, self.file, self.line, cause))
        self.counts[kind] += 1
