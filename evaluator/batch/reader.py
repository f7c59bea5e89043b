"""From lines to rounds: what a file's odd lines count as, and which of them stop the run."""

import re
from collections.abc import Sequence

from evaluator.batch.grammar import Deal, NoRound, read_line
from evaluator.batch.options import Options
from evaluator.batch.streams import LINE_LIMIT
from evaluator.batch.tallies import Note
from evaluator.cards import CARD_PATTERN, NAMES
from evaluator.errors import InputError, quoted
from evaluator.games import GAMES
from evaluator.scores import Score
from evaluator.scoring import score_best


class Reader:
    """Reads the lines of one file, and keeps count of those that are not plain rounds."""

    def __init__(self, options: Options, file: str | None) -> None:
        self.options, self.file, self.game = options, file, GAMES[options.game]
        self.counts = {"skipped": 0, "bad": 0, "shared": 0}
        self.notes: list[Note] = []

    def read(self, line: bytes, number: int, above_first_round: bool) -> Deal | None:
        """The line's round, or None if it is passed over."""
        if len(line) > LINE_LIMIT:
            cause = "the line is over 64 KiB: expected a text file with one round a line"
            raise InputError(cause, number, self.file)
        try:
            return self._read(line.decode(errors="replace"), number, above_first_round)
        except InputError as error:
            if not self.options.skip_bad:
                raise InputError(error.cause, number, self.file) from None
            self._count("bad", number, error.cause)
            return None

    def _read(self, text: str, number: int, above_first_round: bool) -> Deal | None:
        deal = read_line(text, self.game, self.options.players, above_first_round)
        if deal is NoRound.BLANK:
            return None
        if deal is NoRound.HEADER:
            cause = quoted(text.strip("\ufeff \t")) + " is not a round"
            if re.search(rf"{CARD_PATTERN}\b", text.partition("#")[2]):
                cause += ", since # starts a comment"
            if self.options.strict and not above_first_round:
                raise InputError(cause)
            self._count("skipped", number, cause)
            return None
        held = [card for hand in deal[0] for card in hand]
        if len(set(held)) < len(held):
            card = next(card for card in held if held.count(card) > 1)
            cause = f"two players hold {NAMES[card]}"
            if self.options.strict:
                raise InputError(cause)
            self._count("shared", number, cause)
        return deal

    def _count(self, kind: str, number: int, cause: str) -> None:
        if not self.counts[kind]:
            self.notes.append(Note(kind=kind, file=self.file, line=number, cause=cause))
        self.counts[kind] += 1

    def scores(self, deal: Deal) -> tuple[Score, ...]:
        hands, board = deal
        return tuple([score_best(hand, board, self.game) for hand in hands])


def no_rounds(file: str | None, lines: int, notes: Sequence[Note]) -> InputError:
    """The error for a file with no round in it, with the likely cause."""
    if not notes:
        cause = "it has only blank lines and # comments" if lines else "the file is empty"
        return InputError(f"no rounds: {cause}", None, file)
    note = min(notes, key=lambda note: note.kind != "bad")
    hint = "; if the text is not UTF-8, give --encoding" if "\ufffd" in note.cause else ""
    return InputError(f"no rounds; on line {note.line}, {note.cause}{hint}", None, file)
