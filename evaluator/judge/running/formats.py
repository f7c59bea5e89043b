"""Learns how a file writes its rounds, so that ours can take their place.

The file may be a hand file, or source code that has the rounds pasted into it.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# Many programs assume the length of Project Euler's file, and compilers refuse much longer strings.
FILE_SIZE = 1000

_MIN_PASTED_ROUNDS = 100  # fewer are likely to be the examples of a test
_BYTES_SAMPLED = 4096  # from each end of a file

_CARD = rb"[2-9TJQKA][CDHScdhs]"
_CARDS = re.compile(_CARD)
_MARKS = rb"(?:\\[nrt]|\W){1,80}"  # punctuation, white space, or an escape such as \n
_RUN_OF_CARDS = re.compile(rb"(?:\b|(?<=\\n))%b(?:%b%b\b){8,}" % (_CARD, _MARKS, _CARD))
_GAP_WITH_WORDS = rb"\W{1,80}(?:(?!%b\b)\w{1,20}\W{1,80}){0,3}" % _CARD
_START_OF_HAND_FILE = re.compile(rb"(?P<mark>\xef\xbb\xbf)?(?P<count>\d+[ \r]*\n)?")
_LOWER_SUITS = bytes.maketrans(b"CDHS", b"cdhs")


class FileFormat(NamedTuple):
    """The text around some rounds. The default is a plain hand file."""

    before: bytes = b""
    count_line: bool = False  # whether the number of rounds comes first
    gaps: tuple[bytes, ...] = ()  # between the cards of a round, unless each is one space
    separator: bytes = b"\n"  # between two rounds
    after: bytes = b"\n"
    lower_suits: bool = False

    def text_of(self, plain: bytes) -> bytes:
        """Write the rounds of a plain hand file in this format."""
        if self == FileFormat():
            return plain
        count = b"%d" % plain.count(b"\n") + self.separator if self.count_line else b""
        if self.lower_suits:
            plain = plain.translate(_LOWER_SUITS)
        lines = plain.splitlines()
        if self.gaps:
            template = b"%b".join([b"", *(gap.replace(b"%", b"%%") for gap in self.gaps), b""])
            lines = [template % tuple(line.split()) for line in lines]
        return b"".join([self.before, count, self.separator.join(lines), self.after])


def hand_file_format(path: Path, cards_in_round: int) -> FileFormat | None:
    """The format of a file that has a round on each line, perhaps below their count."""
    if not os.path.isfile(path):  # reading a pipe or a terminal would wait
        return None
    try:
        with path.open("rb") as file:
            head = file.read(_BYTES_SAMPLED)
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - _BYTES_SAMPLED, 0))
            tail = file.read()
    except OSError:
        return None
    start = _START_OF_HAND_FILE.match(head)
    assert start
    mark = start["mark"] or b""
    first_line = head[start.end() :].partition(b"\n")[0]
    last_line = tail.rstrip().rpartition(b"\n")[2].removeprefix(mark)
    a_round = re.compile(rb"%b(?:[ \t,;|]+%b){%d}" % (_CARD, _CARD, cards_in_round - 1))
    if not all(a_round.fullmatch(line.rstrip()) for line in (first_line, last_line)):
        return None
    gaps = tuple(_CARDS.split(first_line)[1:-1])
    return FileFormat(
        before=mark,
        count_line=bool(start["count"]),
        gaps=() if set(gaps) == {b" "} else gaps,
        separator=_trailing_space(first_line) + b"\n",
        after=_trailing_space(tail),
        lower_suits=first_line[1:2].islower(),
    )


def pasted_format(source: bytes, cards_in_round: int) -> FileFormat | None:
    """The format of a text that has many rounds pasted into it."""
    for run, gaps in _runs_of_cards(source, cards_in_round):
        rounds, surplus = divmod(len(re.findall(rb"%b\b" % _CARD, run[0])), cards_in_round)
        if surplus or rounds < _MIN_PASTED_ROUNDS:
            continue
        *within, separator = gaps[:cards_in_round]
        # A look-up table of single hands has the same gap after every hand.
        if rounds == FILE_SIZE or separator not in within:
            return FileFormat(
                before=source[: run.start()],
                gaps=tuple(within),
                separator=separator,
                after=source[run.end() :],
                lower_suits=run[0][1:2].islower(),
            )
    return None


def holds_many_rounds(data: bytes, cards_in_round: int) -> bool:
    """Whether it has them anywhere, as a compiled program may among its strings."""
    cards = sum(len(_CARDS.findall(run)) for run in _RUN_OF_CARDS.findall(data))
    return cards >= _MIN_PASTED_ROUNDS * cards_in_round


def _runs_of_cards(source: bytes, size: int) -> Iterator[tuple[re.Match[bytes], list[bytes]]]:
    """Each stretch of cards, with the gaps that follow its first few.

    A gap may have words, as in `array("8C", ...),`, if every row has the same gaps as the first.
    """
    for run in _RUN_OF_CARDS.finditer(source):
        yield run, _CARDS.split(run[0])[1:-1]

    first_row = (_CARD + b"(%b)" % _GAP_WITH_WORDS) * size
    row = b"".join(_CARD + rb"\%d" % group for group in range(1, size)) + _CARD
    for run in re.finditer(rb"\b%b%b(?:\%d%b)+" % (first_row, row, size, row), source):
        yield run, list(run.groups())


def _trailing_space(text: bytes) -> bytes:
    return text[len(text.rstrip()) :]
