"""Reads a file line by line, and decides what each line counts as.

The kernel deals with most lines by itself, and returns to this module any that it is not sure of.
"""

import re
from contextlib import suppress
from functools import cache

from evaluator.batch.counts import LineCounts
from evaluator.batch.options import Options
from evaluator.batch.source import LINE_LIMIT, encoding_hint
from evaluator.batch.syntax import messages, rows
from evaluator.batch.syntax.grammar import MOST_CARDS_IN_A_TITLE, count_cards, holds_cards
from evaluator.batch.syntax.handover import letter_table
from evaluator.batch.syntax.headers import find_layout
from evaluator.batch.syntax.json_rows import Field, json_fields
from evaluator.batch.syntax.layout import Layout, Line, left_to_right
from evaluator.batch.syntax.preamble import Preamble
from evaluator.batch.syntax.reading import read_round
from evaluator.batch.syntax.titles import changes_the_order
from evaluator.errors import FatalInputError, InputError, quoted
from evaluator.rules.cards import DECK, IDS, NAMES, SEPARATORS, SPELLINGS, SUIT_SYMBOLS
from evaluator.rules.games import Game

MOST_LINES_ABOVE = 10_000  # above the first round

_ONLY_SEPARATORS = rf"(?!.*[.·])[{SEPARATORS}#]*"  # dots stand for the rows that a print left out
_OTHER_ALPHABET = rf"[^\x00-\x7f{SUIT_SYMBOLS}\ufe0f]"


class LineReader:
    """Holds what is known of a file so far, and adds each line to the counts."""

    def __init__(self, options: Options, counts: LineCounts, layout: Layout | None) -> None:
        self.options = options
        self.counts = counts
        self.layout = layout  # None above the first round
        self.row_line = 0  # where the last row started
        self.open_row: list[bytes] = []  # the lines so far of a row with an open quote
        self.is_letter = b""  # the kernel's table, once a line has had another alphabet
        self._open_bytes = 0
        self._has_had_cards = False
        self._preamble = Preamble(options)
        self._first_bad: InputError | None = None
        self._id_of = _ids_by_spelling(options.rules).__getitem__
        self._round_size = options.round_size

    def read_line(self, line: bytes) -> bytes | None:
        """Returns the card ids of the round that ends on this line, in the round's order."""
        self.counts.lines += 1
        if not self.open_row:
            self.row_line = self.counts.lines
        try:
            card_ids = self._plain_round(line) or self._read_in_full(line)
        except InputError as error:
            self._count_as_bad(error)
            return None
        if card_ids:
            self.counts.refuse_footer(self.options.skip_bad)
        elif not self.options.skip_bad:  # there is no need to read on to the end
            self.counts.refuse_long_footer(skip_bad=False)
        return card_ids

    @property
    def leaves_bad_lines_to_kernel(self) -> bool:
        """Python writes the note on the first, and tells a remark in a vacant field from a hand."""
        table = self.layout.table if self.layout else None
        return "bad" in self.counts.notes and not (table and table.vacant)

    def finish(self) -> None:
        """Refuses a file that ends inside quotes, or that has no rounds."""
        if self.open_row:
            raise InputError("a quoted field is not closed", self.row_line, self.counts.file)
        if self.layout is None:
            raise self._placed(self._no_rounds("no rounds"), None)

    def _plain_round(self, line: bytes) -> bytes | None:
        """A shorter way for the usual line: different cards, with only blanks between them."""
        layout = self.layout
        if not layout or layout.header or layout.labels or layout.reorders:
            return None
        if layout.delimiter == "\t" or self.open_row or len(line) > LINE_LIMIT:
            return None
        try:
            card_ids = bytes(map(self._id_of, line.split()))
        except KeyError:
            return None
        return card_ids if len(card_ids) == len(set(card_ids)) == self._round_size else None

    def _read_in_full(self, line: bytes) -> bytes | None:
        if self.layout is None and self.counts.lines > MOST_LINES_ABOVE:
            raise self._no_rounds(f"no rounds in the first {MOST_LINES_ABOVE:,} lines")
        row = self._whole_row(line)
        if row is None:
            return None
        if self.layout and not row.isascii() and re.search(_OTHER_ALPHABET, row):
            self.is_letter = letter_table()
        return self._read_row(row)

    def _whole_row(self, line: bytes) -> str | None:
        """Joins the lines of a row. It returns None while a quoted field is open."""
        text = line.decode(errors="replace")
        if len(line) > LINE_LIMIT:
            cause = messages.ZEROED if "\0\0" in text else "expected one round on each line"
            raise FatalInputError(f"the line is over 64 KiB: {cause}")
        if not self.open_row:
            if '"' not in text or not self._opens_quote(text):
                return text
            self.open_row, self._open_bytes = [line], len(line)
            return None
        self.open_row.append(line)
        self._open_bytes += 1 + len(line)
        if self._open_bytes > LINE_LIMIT:
            raise FatalInputError("a quoted field is not closed within 64 KiB")
        if line.count(b'"') % 2 == 0:
            return None
        row = b"\n".join(self.open_row).decode(errors="replace")
        self.open_row = []
        rows.check_line_breaks(row, self._delimiters_of(row), self._round_size)
        return row

    def _opens_quote(self, line: str) -> bool:
        if self._is_comment(line) or self._json_fields(line):
            return False
        if self.options.comments and not (self.layout and self.layout.table):
            line = rows.without_comment(line)
        return rows.has_open_quote(line, self._delimiters_of(line))

    def _json_fields(self, line: str) -> list[Field]:
        return json_fields(line) if not self.layout or self.layout.keys else []

    def _delimiters_of(self, row: str) -> str:
        table = self.layout.table if self.layout else None
        return table.delimiter if table else rows.delimiters_of(row)

    def _read_row(self, row: str) -> bytes | None:
        """Rule 1: a row is a round, or passed over, or a title or a total, or else an error."""
        if "\0\0" in row:
            messages.check_is_text(row)
        text = row.removeprefix(rows.BOM)
        n_cards = count_cards(text)
        if n_cards <= MOST_CARDS_IN_A_TITLE and self.layout:
            if changes_the_order(text, self.layout, self.options):
                raise FatalInputError(
                    "this header changes the order of the cards: split the file here"
                )
            if text in self.layout.above:
                return None
        is_comment = self._is_comment(text)
        if is_comment:
            layout = self.layout or left_to_right(self.options)
            rows.check_comment(text, self._round_size, layout.is_like_a_row)
        elif self._has_cards(text):
            return self._read_round(row)
        else:
            messages.check_notation(text, self._round_size)
            if re.fullmatch(_ONLY_SEPARATORS, text):
                return None
        if not self.layout:
            self._preamble.add(Line(self.row_line, text), is_comment)
        elif not is_comment:
            self.counts.add("footer", self.row_line, messages.not_a_round(text))
        return None

    def _is_comment(self, text: str) -> bool:
        return self.options.comments and rows.is_comment(text)

    def _has_cards(self, text: str) -> bool:
        """Whether the line is a round or a damaged one, and so is neither a title nor a total."""
        if "\\u" in text:  # JSON may spell a suit's symbol so
            text = " ".join([text, *(field.text for field in self._json_fields(text))])
        has_cards = count_cards(text) > 0 if self.layout else holds_cards(text)
        return has_cards or messages.is_damaged_hand(text)

    def _read_round(self, row: str) -> bytes:
        self._has_had_cards = True
        if not self.layout and self._first_bad:
            # To search all the lines above for each of many bad rows would take quadratic time.
            with suppress(FatalInputError):
                named_lines = list(self._preamble.named_lines.values())
                self._checked_round(row, find_layout(named_lines, row, self.options))
        layout = self.layout or find_layout(self._preamble.lines, row, self.options)
        card_ids, own_layout, shared_card = self._checked_round(row, layout)
        if not self.layout:
            self._settle(layout)
        if own_layout.player_one and not self.options.columns:
            self._note_order(own_layout)
        if shared_card:
            self.counts.add("shared", self.row_line, f"two players hold {shared_card}")
        return card_ids

    def _checked_round(self, row: str, layout: Layout) -> tuple[bytes, Layout, str | None]:
        """Returns what `read_round` does, and the name of any card that two players hold."""
        card_ids, layout = read_round(row, layout, self.options, is_first=not self.layout)
        shared_card = _shared_card(card_ids, self.options)
        if shared_card and self.options.strict:
            raise InputError(f"two players hold {shared_card}")
        return card_ids, layout, shared_card

    def _note_order(self, layout: Layout) -> None:
        header = layout.header
        if not layout.reorders:
            kind, cause = "names", "the hands are read from left to right"
        elif header:
            kind, cause = "reordered", f"{quoted(header.text)} orders the cards"
        else:
            kind, cause = "reordered", "the labels order the cards"
        line = header.number if header else self.row_line
        self.counts.note(kind, line, f"{cause}, so Player 1 is {quoted(layout.player_one)}")

    def _settle(self, layout: Layout) -> None:
        """Accounts for the lines above the first round."""
        for error in self._preamble.faults(layout):
            self._count_as_bad(error)
        for line in self._preamble.skipped(layout):
            self.counts.add("skipped", line.number, messages.not_a_round(line.text))
        self.layout = layout._replace(above=self._preamble.repeatable(layout))

    def _count_as_bad(self, error: InputError) -> None:
        line = error.line or self.row_line
        placed = self._placed(error, line)
        if not self.options.skip_bad or isinstance(error, FatalInputError):
            raise placed from None
        self.counts.refuse_footer(skip_bad=True)
        self._first_bad = self._first_bad or placed
        self.counts.add("bad", line, error.cause)

    def _no_rounds(self, lead: str) -> InputError:
        if not self.counts.lines:
            return InputError(f"{lead}: the file is empty")
        return messages.no_rounds(lead, self._first_bad, self._preamble.titles())

    def _placed(self, error: InputError, line: int | None) -> InputError:
        """Text in the wrong encoding may be any nonsense with no cards, or have garbled words."""
        placed = error.at_line(line, self.counts.file)
        is_nonsense = self.counts.lines and not (self.layout or self._has_had_cards)
        if self.options.encoding and (is_nonsense or not error.cause.isascii()):
            others = (hint for hint in error.hints if "encoding" not in hint.options)
            placed.hints = (*others, encoding_hint(self.options.encoding))
        return placed


def _shared_card(card_ids: bytes, options: Options) -> str | None:
    """Refuses cards that no player could play, and names one that two players hold."""
    game = options.rules
    if len(set(card_ids)) == len(card_ids) and min(card_ids) in game.ids:
        return None
    cards = [DECK[card_id] for card_id in card_ids]
    hands, board = game.split_round(cards, options.players)
    for hand in hands:
        game.check_cards(hand + board)
    return next(NAMES[card] for card in cards if cards.count(card) > 1)


@cache
def _ids_by_spelling(game: Game) -> dict[bytes, int]:
    deck = game.ids
    return {word.encode(): IDS[card] for word, card in SPELLINGS.items() if IDS[card] in deck}
