"""What each line of a file counts as: a round, a header, a line to note, or an error."""

import re
from functools import cache

from evaluator.batch.options import Options
from evaluator.batch.source import LINE_LIMIT
from evaluator.batch.syntax import grammar
from evaluator.batch.syntax import messages as causes
from evaluator.batch.syntax.grammar import ZEROS, NoRound, cards_in
from evaluator.batch.syntax.header import Header, names_in, plain_name, read_header
from evaluator.batch.syntax.layout import ColumnMapping, Seating
from evaluator.batch.syntax.notes import LineNote as Note
from evaluator.errors import FatalInputError, InputError, quoted
from evaluator.rules.cards import DECK, IDS, NAMES, SPELLINGS
from evaluator.rules.games import GAMES, Game


@cache
def _ids_by_word(game: Game) -> dict[bytes, int]:
    deck = game.ids
    return {word.encode(): IDS[card] for word, card in SPELLINGS.items() if IDS[card] in deck}


class LineReader:
    def __init__(self, options: Options, file: str | None, layout: ColumnMapping | None) -> None:
        self.options, self.file, self.game = options, file, GAMES[options.game]
        self.size = self.game.cards_in_round(options.players)
        self.seating = Seating(self.game, options.players, tuple(options.columns or ()))
        self.layout = layout  # None above the first round
        self.header: Header | None = None
        self.line = 0  # the number of the last one read
        self.counts = {"skipped": 0, "bad": 0, "shared": 0}
        self.notes: list[Note] = []
        self.last_title = b""
        self._id_of = _ids_by_word(self.game).__getitem__
        self._suspect: Note | None = None  # a line that looks like cards in another form

    def read_line(self, line: bytes) -> bytes | None:
        """The card ids of the line's round, in the round's order, unless it is passed over."""
        self.line += 1
        if self.layout and not self.layout.header and len(line) <= LINE_LIMIT:
            try:  # the short way, for different cards with only spaces between them
                ids = bytes(map(self._id_of, line.split()))
                if len(ids) == len({*ids}) == self.size:
                    return ids
            except KeyError:
                pass
        text = line.decode(errors="replace")
        if len(line) > LINE_LIMIT:
            cause = (
                causes.zeroed(text)
                if "\0" * 99 in text
                else "expected a text file with one round a line"
            )
            raise InputError(f"the line is over 64 KiB: {cause}")
        try:
            return self._read(text)
        except InputError as error:
            if not self.options.skip_bad or isinstance(error, FatalInputError):
                raise
            self._count("bad", error.cause)
            return None

    def no_rounds(self) -> InputError:
        """The error for a file with no round in it, with the likely cause."""
        if not self.notes:
            cause = "it has only blank lines and # comments" if self.line else "the file is empty"
            return InputError(f"no rounds: {cause}", None, self.file)
        note = self._suspect or min(self.notes, key=lambda note: note.kind != "bad")
        hint = "; if the text is not UTF-8, give --encoding" if "\ufffd" in note.cause else ""
        return InputError(f"no rounds; on line {note.line}, {note.cause}{hint}", None, self.file)

    def _read(self, text: str) -> bytes | None:
        layout = self.layout or self._first_layout(text)
        cards = layout.card_text(text)
        found = grammar.read_line(cards, self.game, layout.edges, may_be_title=not self.layout)
        zeroed = "\0\0" in text
        if isinstance(found, NoRound):
            return self._pass_over(text, found, zeroed)
        if zeroed and sum(map(bool, map(cards_in, re.split(ZEROS, text.partition("#")[0])))) > 1:
            raise InputError(causes.zeroed(text))  # the start of one round, and the end of another
        if not self.layout and not layout.reorders:
            self.seating.check_left_to_right(text)
        if layout.header:
            found = bytes(card for _, card in sorted(zip(layout.order, found, strict=True)))
        shared = self._checked(found)
        if zeroed:
            self._count("skipped", causes.zeroed(text), self.options.strict)
        if shared:
            self._count("shared", f"two players hold {shared}", self.options.strict)
        if not self.layout and layout.reorders:
            self.notes = [self._as_header(note) for note in self.notes]
        self.layout = layout
        return found

    def _checked(self, ids: bytes) -> str | None:
        """Refuses cards that no player could play, and names one that two players hold."""
        if len(set(ids)) == len(ids) and min(ids) in self.game.ids:
            return None
        cards, own = [DECK[number] for number in ids], self.game.own
        for start in range(0, held := own * self.options.players, own):
            self.game.check_cards(cards[start : start + own] + cards[held:])
        return next(NAMES[card] for card in cards if cards.count(card) > 1)

    def _first_layout(self, text: str) -> ColumnMapping:
        given = self.seating.given
        if not (self.header or given) or len(cards_in(text.partition("#")[0])) <= 2:
            return self.seating.left_to_right
        names = (
            self.header.names if self.header else names_in(self.last_title.decode(errors="replace"))
        )
        for name in given:
            if (times := [*map(plain_name, names)].count(plain_name(name))) != 1:
                present = (
                    f"it has {', '.join(map(quoted, names))}" if any(names) else "there is none"
                )
                fault = "more than one" if times else "no"
                raise FatalInputError(f"the header has {fault} column {quoted(name)}: {present}")
        assert self.header
        return self.seating.layout(self.header, text)

    def _pass_over(self, text: str, kind: NoRound, zeroed: bool) -> bytes | None:
        strict, given = self.options.strict, self.seating.given
        if zeroed or kind is NoRound.MARKS:
            self._count(
                "skipped", causes.zeroed(text) if zeroed else causes.not_a_round(text), strict
            )
            return None
        header = read_header(text, self.game, self.options.players, given) if text else None
        if header and kind is NoRound.BLANK and not self.seating.names_every_card(header):
            header = None  # a mere comment
        if header and self.layout:
            self.seating.check_later(self.layout, header)
        elif header and len(header.columns) >= len(self.header.columns if self.header else ()):
            self.header = header
        if kind is NoRound.TITLE:
            cause, form = causes.not_a_round(text), causes.other_form(text)
            if form and not self._suspect:
                self._suspect = Note("skipped", self.file, self.line, form)
            self._count(
                "skipped",
                f"{cause}: {form}" if form and self.layout else cause,
                strict and bool(self.layout),
            )
            if self.layout or not cards_in(text):
                self.last_title = text.encode()
        return None

    def _as_header(self, note: Note) -> Note:
        if note.kind != "skipped" or self.counts["skipped"] > 1:
            return note
        return note._replace(cause=note.cause.replace("is not a round", "orders the cards"))

    def _count(self, kind: str, cause: str, refused: bool = False) -> None:
        if refused:
            raise InputError(cause)
        if not self.counts[kind]:
            self.notes.append(Note(kind, self.file, self.line, cause))
        self.counts[kind] += 1
