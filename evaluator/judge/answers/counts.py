"""Learns which numbers in a program's output count Player 1's wins, Player 2's, and the ties."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evaluator.judge.answers.claims import FIRST, SECOND, TIED, Winners

# "376,624" may be one number or two, so both readings are tried.
_FRACTION = r"(?:\.\d+)?(?:[eE][-+]?\d+)?"
_NUMBER_PATTERNS = rf"((?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+){_FRACTION})", rf"(\d+{_FRACTION})"
_SPACE = "[ \t]*"
_LETTER = re.compile(r"[^\W\d]{2}")
# Another count will change, and the entries of a dictionary may come in any order.
_BEFORE_A_LABEL = re.compile(r"\d{2,}\b|\{")
_NEXT_WORD = re.compile(r"[ \t]+([^\W\d]+?)s?\b")
_SAYS_THE_REST = re.compile(r"\b(?:not|non|or|others?|rest)\b|n't", re.IGNORECASE)
_PLACES_TRIED = 10  # where the right number appears many times, the last few are tried
_LONGEST_LABEL = 200  # characters

Counts = dict[Winners, int]  # how many rounds had each outcome, of those that a program counts


class Sample(NamedTuple):
    """What a program printed for a file."""

    output: str
    winners: Sequence[Winners]  # of each round of the file


class CountReader(NamedTuple):
    """Reads the number in one match of a pattern."""

    pattern: re.Pattern[str]
    match_index: int  # negative if it counts from the end
    has_words: bool = False
    if_absent: int | None = None

    def read(self, output: str) -> int | None:
        numbers = self.pattern.findall(output)
        if not -len(numbers) <= self.match_index < len(numbers):
            return self.if_absent
        return _whole_number(numbers[self.match_index])


def count_readers(
    samples: Sequence[Sample], outcome: Winners, off_by: int = 0
) -> list[CountReader]:
    """The readers that count this outcome in every sample. The first sample must have some."""
    counts = [sample.winners.count(outcome) + off_by for sample in samples]
    readers = list(dict.fromkeys(_readers_of(samples[0].output, counts[0])))
    if outcome == TIED:  # a program may mention ties only if there are any
        readers += [reader._replace(if_absent=0) for reader in readers if reader.has_words]
    return [each for each in readers if [each.read(sample.output) for sample in samples] == counts]


def choose_readers(
    easy: Sequence[Sample], ordinary: Sample, tied: Sample | None
) -> dict[Winners, CountReader]:
    """The best reader for each count that it prints, or none if Player 1's wins are not there.

    On easy rounds, Player 1's wins equal Player 2's losses, and perhaps the number of pairs. The
    other two samples tell such numbers apart, though a faulty program may get them wrong.
    """

    def errors(reader: CountReader, outcome: Winners) -> tuple[bool, int]:
        is_off = reader.read(ordinary.output) != ordinary.winners.count(outcome)
        if tied is None:
            return is_off, 0
        expected = tied.winners.count(outcome)
        plausible = [expected, expected + tied.winners.count(TIED)]
        count = reader.read(tied.output)
        return is_off, plausible.index(count) if count in plausible else len(plausible)

    firsts = count_readers(easy, FIRST)
    if not firsts:
        return {}
    chosen = {FIRST: min(firsts, key=lambda reader: errors(reader, FIRST))}

    # A further count is used only if it makes up the whole of a file that has no ties.
    rest = len(ordinary.winners) - (chosen[FIRST].read(ordinary.output) or 0)
    seconds = [each for each in count_readers(easy, SECOND) if each.read(ordinary.output) == rest]
    if seconds:
        best = min(seconds, key=lambda reader: errors(reader, SECOND))
        _, error_on_ties = errors(best, SECOND)
        if not error_on_ties or not _is_said_to_be_the_rest(easy[0]):
            chosen[SECOND] = best
    if tied:
        ties = count_readers([tied, *easy, ordinary], TIED)
        if ties:
            chosen[TIED] = ties[0]
    return chosen


def _is_said_to_be_the_rest(sample: Sample) -> bool:
    """Whether the losses are on a line such as "Not won: 387", which rightly includes the ties."""
    losses = str(sample.winners.count(SECOND))
    return any(losses in line and _SAYS_THE_REST.search(line) for line in sample.output.split("\n"))


def _readers_of(output: str, count: int) -> Iterator[CountReader]:
    """Ways to find this count in this output, starting with those least likely to go astray."""
    by_position = []
    for number_pattern in _NUMBER_PATTERNS:
        numbers = list(re.finditer(number_pattern, output))
        places = [i for i, number in enumerate(numbers) if _whole_number(number[0]) == count]
        # A number with a fraction may be a share of the pots, which equals the wins only while
        # there is no tie. So plain numbers come first, and among those the latest.
        plain = [i for i in reversed(places) if "." not in numbers[i][0]]
        fractional = [i for i in reversed(places) if "." in numbers[i][0]]
        for place in (plain + fractional)[:_PLACES_TRIED]:
            for before, after in _surroundings(numbers[place]):
                pattern = re.compile(before + number_pattern + after, re.MULTILINE)
                has_words = bool(_LETTER.search(before + after))
                yield CountReader(pattern, -1, has_words)
                yield CountReader(pattern, 0, has_words)
            by_position.append(CountReader(re.compile(number_pattern), place - len(numbers)))
            by_position.append(CountReader(re.compile(number_pattern), place))
    yield from by_position


def _surroundings(number: re.Match[str]) -> Iterator[tuple[str, str]]:
    """Patterns for before and after a number: its whole label, its last words, or the next word."""
    output = number.string
    line_start = output.rfind("\n", 0, number.start()) + 1
    text = output[line_start : number.start()].rstrip(" \t")[-_LONGEST_LABEL:]
    label = _BEFORE_A_LABEL.split(text)[-1]
    if label == text:
        yield "^" + re.escape(label) + _SPACE, ""
    word_starts = [word.start() for word in re.finditer(r"\w+", label)]
    for start in word_starts[-3:]:
        yield re.escape(label[start:]) + _SPACE, ""
    following = _NEXT_WORD.match(output, number.end())
    if following:
        yield "", _SPACE + re.escape(following[1])


def _whole_number(text: str) -> int | None:
    value = float(text.replace(",", ""))
    return int(value) if value.is_integer() else None
