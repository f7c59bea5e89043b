"""Finds the gauges of a program: the ways to turn its output into the count of an outcome.

A gauge either reads a number that the program prints, or counts the lines that hold a phrase. We
try each one that the output suggests, and keep those that give the known count in every sample.
No word is built in, so the program may speak any language.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import TIED, Winners
from evaluator.rules.cards import CARD_PATTERN

_CARD = re.compile(rf"\b{CARD_PATTERN}(?!\w)")
_TOKEN = re.compile(r"-?\d+|[^\W\d_]+|\S")
_LONGEST_PHRASE = 4  # tokens, of which each end of the line is one
_LONGEST_LINE = 1000  # characters; a longer line is not about one round

# "376,624" may be one number or two, so both readings are tried.
_FRACTION = r"(?:\.\d+)?(?:[eE][-+]?\d+)?"
_NUMBERS = rf"((?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+){_FRACTION})", rf"(\d+{_FRACTION})"
# Another count will change, and the entries of a dictionary may come in any order.
_BEFORE_A_LABEL = re.compile(r"\d{2,}\b|\{")
_NEXT_WORD = re.compile(r"[ \t]+([^\W\d]+?)s?\b")
_PLACES_TRIED = 10  # where the right number appears many times, the last few are tried
_LONGEST_LABEL = 200  # characters


class Sample(NamedTuple):
    """What a program printed for a file."""

    output: str
    rounds: Sequence[Round]

    def count_of(self, outcome: Winners) -> int:
        return sum(1 for played in self.rounds if played.winners == outcome)


class PrintedNumber(NamedTuple):
    """Reads the number in one match of a pattern, which has three parts."""

    before: str
    number: str
    after: str
    place: int  # of the match, and negative if it counts from the end
    if_absent: int | None = None

    def read(self, output: str) -> int | None:
        pattern = rf"(?m){self.before}[ \t]*{self.number}[ \t]*{self.after}"
        numbers = re.findall(pattern, output)
        if not -len(numbers) <= self.place < len(numbers):
            return self.if_absent
        return _whole_number(numbers[self.place])


class Phrase(NamedTuple):
    """Counts the lines that hold some tokens in a row."""

    tokens: tuple[str, ...]

    def is_in(self, line: str) -> bool:
        return f" {' '.join(self.tokens)} " in _tokens_of(line)

    def read(self, output: str) -> int:
        return sum(map(self.is_in, output.splitlines()))


Gauge = PrintedNumber | Phrase


def numbers_for(outcome: Winners, samples: Sequence[Sample]) -> list[PrintedNumber]:
    """Those that count the outcome in every sample, best first. The first sample must have some."""
    counts = [sample.count_of(outcome) for sample in samples]
    gauges = list(dict.fromkeys(_ways_to_find(counts[0], samples[0].output)))
    if outcome == TIED:  # a program may mention ties only if there are any
        labelled = [each for each in gauges if re.search(r"[^\W\d]{2}", each.before + each.after)]
        gauges += [gauge._replace(if_absent=0) for gauge in labelled]
    return [each for each in gauges if [each.read(sample.output) for sample in samples] == counts]


def phrases_for(outcome: Winners, samples: Sequence[Sample]) -> list[Phrase]:
    """The same for phrases. A rare line may lack a long one, or hold a single token by chance."""
    counts = [sample.count_of(outcome) for sample in samples]
    lines = [_lines_with_each_phrase(sample.output) for sample in samples]
    fitting = [tokens for tokens in lines[0] if [each[tokens] for each in lines] == counts]
    return list(map(Phrase, sorted(fitting, key=lambda tokens: (len(tokens) == 1, len(tokens)))))


@lru_cache(maxsize=8192)
def _tokens_of(line: str) -> str:
    """Its words, numbers and marks, without its cards, each between spaces."""
    if len(line) > _LONGEST_LINE:
        return ""
    return " ".join([" <start>", *_TOKEN.findall(_CARD.sub("", line).lower()), "<end> "])


def _lines_with_each_phrase(output: str) -> Counter[tuple[str, ...]]:
    lines: Counter[tuple[str, ...]] = Counter()
    for line, copies in Counter(output.splitlines()).items():
        tokens = tuple(_tokens_of(line).split())
        sizes = range(1, _LONGEST_PHRASE + 1)
        phrases = (tokens[start : start + size] for start in range(len(tokens)) for size in sizes)
        lines.update(dict.fromkeys(phrases, copies))
    return lines


def _ways_to_find(count: int, output: str) -> Iterator[PrintedNumber]:
    """Those that are least likely to go astray come first."""
    by_place = []
    for number in _NUMBERS:
        found = list(re.finditer(number, output))
        places = [place for place, each in enumerate(found) if _whole_number(each[0]) == count]
        # A number with a fraction may be a share of the pots, which equals the wins only while
        # there is no tie. So plain numbers come first, and among those the latest.
        plain = [place for place in reversed(places) if "." not in found[place][0]]
        fractional = [place for place in reversed(places) if "." in found[place][0]]
        for place in (plain + fractional)[:_PLACES_TRIED]:
            for before, after in _surroundings(found[place]):
                yield PrintedNumber(before, number, after, -1)
                yield PrintedNumber(before, number, after, 0)
            by_place.append(PrintedNumber("", number, "", place - len(found)))
            by_place.append(PrintedNumber("", number, "", place))
    yield from by_place


def _surroundings(number: re.Match[str]) -> Iterator[tuple[str, str]]:
    """Patterns for before and after a number: its whole label, its last words, or the next word."""
    output = number.string
    line_start = output.rfind("\n", 0, number.start()) + 1
    text = output[line_start : number.start()].rstrip(" \t")[-_LONGEST_LABEL:]
    label = _BEFORE_A_LABEL.split(text)[-1]
    if label == text:
        yield "^" + re.escape(label), ""
    for word in list(re.finditer(r"\w+", label))[-3:]:
        yield re.escape(label[word.start() :]), ""
    following = _NEXT_WORD.match(output, number.end())
    if following:
        yield "", re.escape(following[1])


def _whole_number(text: str) -> int | None:
    value = float(text.replace(",", ""))
    return int(value) if value.is_integer() else None
