"""Reads a file line by line, and decides what each line counts as.

A line is a round, a comment, a header, a line to skip with a note, or an error. The kernel deals
with most lines by itself, and returns to this module any that it is not sure of.
__init__.py lists the numbered rules.
"""

import re
from functools import cache

from evaluator.batch.options import Options
from evaluator.batch.source import LINE_LIMIT
from evaluator.batch.syntax import headers, messages, names
from evaluator.batch.syntax.comments import is_comment
from evaluator.batch.syntax.grammar import NoRound, count_cards, read_cards
from evaluator.batch.syntax.mapping import (
    ColumnMapping,
    Dialect,
    Header,
    field_sizes,
    hand_delimiter,
    left_to_right,
)
from evaluator.batch.syntax.notes import COUNTED_AS, LineNote, note_reordering
from evaluator.errors import FatalInputError, InputError
from evaluator.rules.cards import DECK, IDS, NAMES, SPELLINGS, SUIT_SYMBOLS
from evaluator.rules.games import GAMES, Game

# Above the first round, Python reads at least this many lines, however dull they look. A header
# that has none of the names that we know must be among them.
PREAMBLE_LINES = 100
_MOST_CANDIDATES = 1000
_OTHER_ALPHABET = rf"[^\x00-\x7f{SUIT_SYMBOLS}\ufe0f\ufeff]"


class LineReader:
    """Holds what is known of a file so far: its column mapping, its counts and its notes."""

    def __init__(self, options: Options, file: str | None, mapping: ColumnMapping | None) -> None:
        self.options = options
        self.file = file
        self.dialect = Dialect(
            GAMES[options.game], options.players, options.comments, tuple(options.columns or ())
        )
        self.mapping = mapping  # None above the first round
        self.line = 0  # the number of the last line read
        self.counts = {"skipped": 0, "bad": 0, "shared": 0}
        self.notes: list[LineNote] = []
        self.last_title = b""
        self.has_other_alphabet = False  # so the kernel needs its table of letters
        self.candidates: dict[object, Header] = {}  # the lines so far that may be the header
        self._other_form: LineNote | None = None  # a sign that the file is in a form we do not read
        self._id_of = _ids_by_spelling(self.dialect.game).__getitem__
        self._round_size = self.dialect.round_size

    def read_line(self, line: bytes) -> bytes | None:
        """Returns the card ids of the line's round in the round's order, or None if it has none."""
        self.line += 1
        if len(line) > LINE_LIMIT:
            raise InputError(messages.too_long(line))
        if self.mapping and not self.mapping.header:
            try:  # a shorter way for the usual line: different cards with only blanks between them
                card_ids = bytes(map(self._id_of, line.split()))
                if len(card_ids) == len(set(card_ids)) == self._round_size:
                    return card_ids
            except KeyError:
                pass
        text = line.decode(errors="replace")
        found = self._read_or_count_as_bad(text)
        if not text.isascii() and not self.is_in_preamble and re.search(_OTHER_ALPHABET, text):
            self.has_other_alphabet = True
        return found

    @property
    def is_in_preamble(self) -> bool:
        """Whether the next line must be read here, because it may be a header of any names."""
        return self.mapping is None and self.line < PREAMBLE_LINES

    def has_note(self, topic: str) -> bool:
        return any(note.topic == topic for note in self.notes)

    def no_rounds(self) -> InputError:
        """The error for a file with no round in it, with the likely cause."""
        notes = sorted(self.notes, key=lambda note: note.topic not in ("bad", "commented"))
        if self._other_form:
            notes.insert(0, self._other_form)
        clues = [(note.line, note.cause) for note in notes]
        return InputError(messages.no_rounds(self.line, clues), None, self.file)

    def _read_or_count_as_bad(self, line: str) -> bytes | None:
        try:
            return self._read(line)
        except InputError as error:
            cause = self._with_hints(error.cause, line)
            if not self.options.skip_bad or isinstance(error, FatalInputError):
                raise InputError(cause) from None
            self._count("bad", cause)
            return None

    def _read(self, line: str) -> bytes | None:
        if self.dialect.comments and is_comment(line):
            self._read_comment(line)
            return None
        mapping = self.mapping or self._first_mapping(line)
        card_ids = self._cards_of(line, mapping)
        if isinstance(card_ids, NoRound):
            self._pass_over(line, card_ids)
            return None

        shared_card = self._check_cards(card_ids)
        if "\0\0" in line:
            self._check_zeros(line)
        if shared_card:
            self._count("shared", f"two players hold {shared_card}", self.options.strict)
        if not self.mapping:
            self.mapping = mapping
            self.notes += note_reordering(mapping, self.file)
        return card_ids

    def _cards_of(self, line: str, mapping: ColumnMapping) -> bytes | NoRound:
        text = mapping.card_text(line, self.dialect)
        # Any comma or semicolon may divide the first round. Later, only the one that did so may.
        delimiters = "|" + mapping.delimiter if self.mapping else "|,;"
        game = self.dialect.game
        found = read_cards(text, game, mapping.boundaries, delimiters, not self.mapping)
        return found if isinstance(found, NoRound) else mapping.in_round_order(found)

    def _first_mapping(self, line: str) -> ColumnMapping:
        """The column mapping that the file has if this line is its first round."""
        mapping = left_to_right(self.dialect)._replace(first_round=line)
        if count_cards(line) <= 2:
            return mapping
        if self.candidates or self.dialect.columns:
            mapping = self._mapping_under_header(line)
        if mapping.sizes:
            return mapping
        text = self.dialect.without_comment(line)
        if not mapping.reorders:
            self._check_board_is_last(text)
        return mapping._replace(delimiter=hand_delimiter(text))

    def _mapping_under_header(self, line: str) -> ColumnMapping:
        try:
            return headers.choose_mapping(list(self.candidates.values()), line, self.dialect)
        except FatalInputError as error:
            if count_cards(self.dialect.without_comment(line)) == self._round_size:
                raise
            # The line is no round, so the header's fault can wait for the first line that is.
            raise InputError(error.cause) from None

    def _check_board_is_last(self, text: str) -> None:
        """Refuses a first round whose fields are the hands and the board, in another order."""
        game = self.dialect.game
        if not game.board:
            return
        hands = [game.own] * self.dialect.players
        for delimiter in ",;\t":
            sizes = field_sizes(text, delimiter)
            for expected in [*hands, game.board], [*hands, 3, 1, 1]:
                if sizes != expected and sorted(sizes) == sorted(expected):
                    cause = "the fields do not put the board last"
                    raise FatalInputError(f"{cause}: under a header, {headers.WAY_OUT}")

    def _check_cards(self, card_ids: bytes) -> str | None:
        """Refuses cards that no player could play, and names one that two players hold."""
        game = self.dialect.game
        if len(set(card_ids)) == len(card_ids) and min(card_ids) in game.ids:
            return None
        cards = [DECK[card_id] for card_id in card_ids]
        hands, board = game.split_round(cards, self.dialect.players)
        for hand in hands:
            game.check_cards(hand + board)
        return next(NAMES[card] for card in cards if cards.count(card) > 1)

    def _check_zeros(self, line: str) -> None:
        """A crash or a broken download leaves NUL bytes, in place of any number of lines."""
        pieces = self.dialect.without_comment(line).split("\0\0")
        if sum(1 for piece in pieces if count_cards(piece)) > 1:
            raise InputError(messages.zeroed(line))  # the start of one round and the end of another
        self._count("skipped", messages.zeroed(line), self.options.strict)

    def _read_comment(self, line: str) -> None:
        if "\0\0" in line:
            self._count("skipped", messages.zeroed(line), self.options.strict)
        elif self._is_commented_row(line):
            self._count("commented", messages.commented_row(line), self.options.strict)
        elif count_cards(line) <= 2:
            self._consider_as_header(line)

    def _is_commented_row(self, line: str) -> bool:
        """Rule 4: whether the file has a header, and the comment would be a row under it."""
        may_have_header = self.mapping.header if self.mapping else self.candidates
        if not may_have_header or count_cards(line) < self._round_size:
            return False
        # In "#N/A" or "#12", the # is part of a value. Such a row counts even if it has a fault.
        starts_a_value = not line.partition("#")[2].startswith((" ", "\t", "#"))
        for row in line.replace("#", " ", 1), line.replace("#", "x", 1), line.replace("#", "x"):
            mapping = self.mapping
            try:
                mapping = mapping or self._first_mapping(row)
                if mapping.header and isinstance(self._cards_of(row, mapping), bytes):
                    return True
            except InputError:
                if starts_a_value and (mapping is None or mapping.header):
                    return True
        return False

    def _pass_over(self, line: str, kind: NoRound) -> None:
        strict = self.options.strict
        if "\0\0" in line:
            self._count("skipped", messages.zeroed(line), strict)
        elif kind is NoRound.MARKS:
            self._count("skipped", messages.not_a_round(line), strict)
        elif kind is NoRound.TITLE:
            self._consider_as_header(line)
            self._skip_title(line)
        elif "#" in line:  # its only words follow the #, as in the header `"#",p2,p1`
            self._consider_as_header(line)

    def _skip_title(self, line: str) -> None:
        cause = self._with_comment_hint(messages.not_a_round(line), line)
        form = messages.other_form(line)
        if self.mapping:
            self._count("skipped", f"{cause}: {form}" if form else cause, self.options.strict)
            self.last_title = line.encode()
            return
        self._count("skipped", cause)
        if form and not self._other_form and self.line <= PREAMBLE_LINES:
            self._other_form = LineNote("skipped", self.file, self.line, form)

    def _consider_as_header(self, line: str) -> None:
        for header in names.read_names(line, self.line, self.dialect):
            if self.mapping:
                headers.check_agreement(header, self.mapping, self.dialect)
            elif header.columns or (header.names and self.line <= PREAMBLE_LINES):
                # Lines that differ only in their other words need be tried only once.
                shape = header.columns or header.names, len(header.names)
                self.candidates[header.delimiter, header.is_comment, shape] = header
        if len(self.candidates) > _MOST_CANDIDATES:
            cause = f"over {_MOST_CANDIDATES:,} different lines above the first round name players"
            raise FatalInputError(f"{cause}: remove all but the header")

    def _with_hints(self, cause: str, line: str) -> str:
        """Adds to an error what an earlier line showed, such as that this is a hand history."""
        form = self._other_form
        if form and not self.mapping and form.cause not in cause:
            return f"{cause}; on line {form.line}, {form.cause}"
        return self._with_comment_hint(cause, line)

    def _with_comment_hint(self, cause: str, line: str) -> str:
        """Adds to a message that the line's comment has cards, if the rest has too few."""
        text = self.dialect.without_comment(line)
        is_short = count_cards(text) < self._round_size
        if is_short and count_cards(line[len(text) :]) and messages.NO_COMMENTS not in cause:
            return f"{cause}; # starts a comment: {messages.NO_COMMENTS}"
        return cause

    def _count(self, topic: str, cause: str, refused: bool = False) -> None:
        if refused:
            raise InputError(cause)
        if not self.has_note(topic):
            self.notes.append(LineNote(topic, self.file, self.line, cause))
        self.counts[COUNTED_AS[topic]] += 1


@cache
def _ids_by_spelling(game: Game) -> dict[bytes, int]:
    deck = game.ids
    return {word.encode(): IDS[card] for word, card in SPELLINGS.items() if IDS[card] in deck}
