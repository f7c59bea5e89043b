"""Reads a file of someone's answers: a verdict for each round, and perhaps a closing total."""

import csv
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from evaluator.batch.source import LINE_LIMIT, Source, lines_of, name_of, read_blocks
from evaluator.errors import Hint, InputError, quoted
from evaluator.judge.answers.totals import MAX_CLOSING_LINES, UNSAID, statements_in
from evaluator.judge.answers.verdicts import Verdict, read_verdict, styles_for

_COMMENT = re.compile(r"#(?!\d+\s*[:,).-]).*")  # but not the label "Hand #7:"
# A number that could be a count: any but the one in "Player 1".
_COUNT = re.compile(r"(?<![\w.])(?<!player )\d+(?:,\d{3})*", re.IGNORECASE)
_CSV_HEADER = re.compile(r"file,line,winners?,")  # as we write it for each round


class AnswerLine(NamedTuple):
    number: int
    text: str
    word: str  # see verdicts.py


class AnswerFile:
    """Iterate over it for the verdicts. They end early, with an `error`, at a bad line."""

    def __init__(self, source: Source, players: int, encoding: str | None = None) -> None:
        self.name = name_of(source)
        self.styles = styles_for(players)
        self.closing_lines: dict[int, str] = {}  # those after the last verdict, by number
        self.error: InputError | None = None
        self._source = source
        self._players = players
        self._encoding = encoding
        self._is_csv = False
        self._first_label: int | None = None
        self._last_label = 0

    def __iter__(self) -> Iterator[AnswerLine]:
        try:
            yield from self._verdicts()
        except InputError as error:
            self.error = error
        except OSError as error:
            self.error = InputError(error.strerror or str(error), None, self.name)

    def _verdicts(self) -> Iterator[AnswerLine]:
        for number, line in self._lines():
            if _CSV_HEADER.match(line):
                self._is_csv = True
                continue
            verdict = self._read(line)
            if verdict is None:
                # It may be the start of a closing total, which only the lines after it can show.
                self.closing_lines[number] = line
                if not _COUNT.search(line) or len(self.closing_lines) > MAX_CLOSING_LINES:
                    raise self.no_verdict_error()
                continue
            if self.closing_lines:
                raise self.no_verdict_error()
            self._check_order(verdict.label, number)
            yield AnswerLine(number, line, verdict.word)

    def closing_total(self) -> int | None:
        """The number that is labelled as Player 1's wins, or else the only one, if it may be so."""
        lines = self.closing_lines.values()
        stated = {each.subject: each.number for each in statements_in(lines)}
        numbers = _COUNT.findall(" ".join(lines))
        if len(numbers) == 1 and stated.keys() <= {UNSAID}:
            return int(numbers[0][:20].replace(",", ""))
        return stated.get(1)

    def no_verdict_error(self) -> InputError:
        """The error for the first closing line, if it turns out not to be a closing total."""
        number, line = min(self.closing_lines.items())
        if "\0" in line:
            cause = "this looks like UTF-16 text"
            hint = Hint("save it as UTF-8, or give", answers_encoding="utf-16")
            return InputError(cause, number, self.name, hints=[hint])
        expected = f"a player from 1 to {self._players}, tie, win, loss, true or false"
        return InputError(f"{quoted(line)} is no verdict: expected {expected}", number, self.name)

    def _lines(self) -> Iterator[tuple[int, str]]:
        """The lines that hold more than a comment, with their numbers."""
        blocks = read_blocks(self._source, self._encoding)
        lines = (line for block in blocks for line in lines_of(block))
        for number, line in enumerate(lines, 1):
            if len(line) > LINE_LIMIT:
                raise InputError("the line is over 64 KiB: expected a verdict", number, self.name)
            text = line.decode("utf-8-sig", "replace").strip()
            if text and not text.startswith("#"):
                yield number, text

    def _read(self, line: str) -> Verdict | None:
        if self._is_csv or line.startswith("{"):
            winners = _winners_in_record(line, self._is_csv)
            words = "tie" if winners == [0] else "+".join(f"p{winner}" for winner in winners)
            return read_verdict(words, self.styles)
        # A `#` may be part of the verdict's line, as in the name of a file, or start a comment.
        return read_verdict(line, self.styles) or read_verdict(_COMMENT.sub("", line), self.styles)

    def _check_order(self, label: int | None, number: int) -> None:
        """Answers are matched to rounds by their order, so their own numbers must agree with it."""
        if label is None:
            return
        if self._first_label is None:
            self._first_label = label
        elif self._first_label < label <= self._last_label:  # the first again starts a new file
            cause = f"answer {label} follows answer {self._last_label}: expected them in order"
            raise InputError(cause, number, self.name)
        self._last_label = label


def _winners_in_record(line: str, is_csv: bool) -> list[int]:
    """The winners in a CSV or JSON record that we wrote for a round. Empty if it has none."""
    try:
        if is_csv:
            winners = next(csv.reader([line]))[2].split()
        else:
            record = json.loads(line)
            winners = record["winners"] if "winners" in record else [record["winner"]]
        return [int(winner) for winner in winners]
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError, csv.Error):
        return []
