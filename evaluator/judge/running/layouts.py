"""Learns how a file writes its rounds, so that ours can take their place.

The file may be a hand file, or source code that has the rounds pasted into it.
"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_CARD = rb"[2-9TJQKA][CDHScdhs]"
_CARDS = re.compile(_CARD)
# Between pasted cards there is only punctuation, white space, or an escape such as \n.
_RUN_OF_CARDS = re.compile(rb"(?:\b|(?<=\\n))%b(?:(?:\\[nrt]|\W){1,80}%b\b){8,}" % (_CARD, _CARD))
_START_OF_HAND_FILE = re.compile(rb"(?P<mark>\xef\xbb\xbf)?(?P<count>\d+[ \r]*\n)?")
_LOWER_SUITS = bytes.maketrans(b"CDHS", b"cdhs")

_EULER_ROUNDS = 1000
_MIN_PASTED_ROUNDS = 100  # fewer are likely to be the examples of a test
_BYTES_SAMPLED = 4096  # from each end of a file


class Layout(NamedTuple):
    """The text around some rounds. The default is a plain hand file."""

    before: bytes = b""
    count_line: bool = False  # whether the number of rounds comes first
    gaps: tuple[bytes, ...] = ()  # between the cards of a round, unless each is one space
    separator: bytes = b"\n"  # between two rounds
    after: bytes = b"\n"
    lower_suits: bool = False

    def text_of(self, blocks: Iterable[bytes], rounds: int) -> Iterator[bytes]:
        """Lay out so many rounds, which come in blocks of whole lines of a plain hand file."""
        yield self.before
        if self.count_line:
            yield b"%d" % rounds + self.separator
        for index, block in enumerate(blocks):
            if index > 0:
                yield self.separator
            yield self._rounds_of(block.removesuffix(b"\n"))
        yield self.after

    def _rounds_of(self, lines: bytes) -> bytes:
        if self.lower_suits:
            lines = lines.translate(_LOWER_SUITS)
        if not self.gaps:
            return lines.replace(b"\n", self.separator)
        template = b"%b" + b"".join(gap.replace(b"%", b"%%") + b"%b" for gap in self.gaps)
        return self.separator.join(template % tuple(line.split()) for line in lines.split(b"\n"))


def hand_file_layout(path: Path, cards_in_round: int) -> Layout | None:
    """The layout of a file that has a round on each line, perhaps below their count."""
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
    body = head[start.end() :]
    first_line = body.partition(b"\n")[0]
    last_line = tail.rstrip().rpartition(b"\n")[2].removeprefix(start["mark"] or b"")
    a_round = re.compile(rb"%b(?:[ \t,;|]+%b){%d}" % (_CARD, _CARD, cards_in_round - 1))
    if not all(a_round.fullmatch(line.rstrip()) for line in (first_line, last_line)):
        return None
    return _layout_of(first_line, cards_in_round)._replace(
        before=start["mark"] or b"",
        count_line=bool(start["count"]),
        separator=_trailing_space(first_line) + b"\n",
        after=_trailing_space(tail),
    )


def pasted_layout(source: bytes, cards_in_round: int) -> Layout | None:
    """The layout of a text that has many rounds pasted into it."""
    for run in _RUN_OF_CARDS.finditer(source):
        gaps = _CARDS.split(run[0])[1:-1]
        rounds, surplus = divmod(len(gaps) + 1, cards_in_round)
        if surplus or rounds < _MIN_PASTED_ROUNDS:
            continue
        # A look-up table of single hands has the same gap after every hand.
        separator = gaps[cards_in_round - 1]
        if rounds == _EULER_ROUNDS or separator not in gaps[: cards_in_round - 1]:
            layout = _layout_of(run[0], cards_in_round)
            before = source[: run.start()]
            return layout._replace(before=before, separator=separator, after=source[run.end() :])
    return None


def holds_many_rounds(data: bytes, cards_in_round: int) -> bool:
    """Whether it has them anywhere, as a compiled program may among its strings."""
    cards = sum(len(_CARDS.findall(run)) for run in _RUN_OF_CARDS.findall(data))
    return cards >= _MIN_PASTED_ROUNDS * cards_in_round


def _layout_of(rounds: bytes, cards_in_round: int) -> Layout:
    """How the cards of the first round are written."""
    gaps = tuple(_CARDS.split(rounds, maxsplit=cards_in_round)[1:-1])
    first_suit = rounds[1:2]
    return Layout(gaps=() if set(gaps) == {b" "} else gaps, lower_suits=first_suit.islower())


def _trailing_space(text: bytes) -> bytes:
    return text[len(text.rstrip()) :]
