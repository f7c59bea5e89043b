"""Learns how a program reports its results, from its output on files whose answers are known.

A program may print a verdict for each round, a total of Player 1's wins, or both, among any other
text. We try each way of reading the output, and keep one that gives the known answers every time.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from evaluator.errors import Hint, counted, quoted
from evaluator.judge.answers.claims import TIE, Claim
from evaluator.judge.answers.verdicts import Style, read_verdict, styles_for
from evaluator.judge.running.errors import ProgramError, SameAnswerError
from evaluator.rules.cards import CARD_PATTERN

INPUT_ADVICE = "If it takes a path, write {} in the command where the path goes."
FILE_HINT = Hint("If it opens a file by another name, give that name with", file=...)

_SILENCE_ADVICE = (
    "If it only defines a function, test that from Python, with evaluator.verify."
    " A program must print its answer on standard output."
)
_STYLES = styles_for(players=2)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_CARD = re.compile(rf"\b{CARD_PATTERN}(?!\w)")
_VERDICT_PHRASE = re.compile(
    r"\b(?:(?:player|p|hand)[\s_]*(?:1|2|one|two) (?:wins|won)|winner(?: is|:) \w+(?: [12])?"
    r"|tie|draw)\b",
    re.IGNORECASE,
)
_A_COUNT = re.compile(r"\W*(?:a total of )?\d")  # after a phrase, it shows that the line is a total

# "376,624" may be one number or two, so both readings are tried.
_FRACTION = r"(?:\.\d+)?(?:[eE][-+]?\d+)?"
_NUMBER_PATTERNS = rf"((?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+){_FRACTION})", rf"(\d+{_FRACTION})"
_PLACES_TRIED = 10  # where the right number appears many times, the last few are tried
_LONGEST_LABEL = 200  # characters
_LONGEST_VERDICT_LINE = 1000


class Sample(NamedTuple):
    """What a program printed for a file without ties."""

    output: str
    first_wins: Sequence[bool]  # for each round of the file


class VerdictReader(NamedTuple):
    """Reads a verdict for each round."""

    style: Style
    lenient: bool  # whether a verdict may share its line with any other text

    def read(self, output: str) -> list[Claim]:
        # The samples showed its words for a win and a loss, so any other must mean a tie.
        return [self.style.claim_of(word) or TIE for word in _verdict_words(output, self.lenient)]


class TotalReader(NamedTuple):
    """Reads Player 1's wins: the number in one match of a pattern."""

    pattern: re.Pattern[str]
    match_index: int  # negative if it counts from the end

    def read(self, output: str) -> int | None:
        numbers = self.pattern.findall(without_colour(output))
        if not -len(numbers) <= self.match_index < len(numbers):
            return None
        return _whole_number(numbers[self.match_index])


def without_colour(output: str) -> str:
    return _COLOUR.sub("", output)


def find_verdict_reader(samples: Sequence[Sample]) -> VerdictReader | None:
    for lenient in False, True:
        for style in _STYLES:
            if all(_verdicts_fit(sample, style, lenient) for sample in samples):
                return VerdictReader(style, lenient)
    return None


def find_total_reader(samples: Sequence[Sample]) -> TotalReader | None:
    totals = [sample.first_wins.count(True) for sample in samples]
    for reader in _total_readers(without_colour(samples[0].output), totals[0]):
        if [reader.read(sample.output) for sample in samples] == totals:
            return reader
    return None


def why_unreadable(samples: Sequence[Sample]) -> ProgramError:
    """Say what is wrong with output in which no reader finds the known answers."""
    output, first_wins = samples[0]
    if not output.strip():
        return ProgramError("printed nothing", _SILENCE_ADVICE)

    opposites = [Sample(each.output, [not won for won in each.first_wins]) for each in samples]
    if find_verdict_reader(opposites) or find_total_reader(opposites):
        advice = "It may have the players swapped, or count them from 0."
        return ProgramError("reports Player 2's wins, where Player 1's were expected", advice)

    last_line = quoted(without_colour(output).strip().splitlines()[-1].strip())
    verdicts = len(_verdict_words(output, lenient=True))
    if not verdicts and not re.search(r"\d", output):
        return ProgramError(f"printed no number and no verdict; its last line was {last_line}")
    if len({_without_times(sample.output) for sample in samples}) == 1:
        return SameAnswerError(
            "gives the same answer whatever rounds we offer it", INPUT_ADVICE, hints=[FILE_HINT]
        )
    if verdicts > 2 and verdicts != len(first_wins):
        problem = f"printed {counted(verdicts, 'verdict')} for {len(first_wins):,} easy rounds"
        return ProgramError(problem)
    return ProgramError(
        f"did not print the right total even for easy rounds: Player 1 won"
        f" {first_wins.count(True)} of {len(first_wins):,}, and its last line was {last_line}",
        INPUT_ADVICE,
        hints=[FILE_HINT],
    )


def _without_times(output: str) -> str:
    return re.sub(
        r"\d+\.\d+(?:e-?\d+)?|\d+ ?(?:[mnuµ]?s|(?:milli|micro|nano)?sec\w*)\b", "", output
    )


# Verdicts


def _verdicts_fit(sample: Sample, style: Style, lenient: bool) -> bool:
    words = _verdict_words(sample.output, lenient)
    if len(words) != len(sample.first_wins):
        return False
    for word, first_won in zip(words, sample.first_wins, strict=True):
        claim = style.claim_of(word)
        if claim is None or not claim.holds((0,) if first_won else (1,)):
            return False
    return True


def _verdict_words(output: str, lenient: bool) -> list[str]:
    words = (_verdict_word(line, lenient) for line in without_colour(output).splitlines())
    return [word for word in words if word]


@lru_cache(maxsize=4096)
def _verdict_word(line: str, lenient: bool) -> str | None:
    if len(line) > _LONGEST_VERDICT_LINE:
        return None
    verdict = read_verdict(line, _STYLES)
    if verdict is None and lenient:
        verdict = read_verdict(_likely_verdict(line), _STYLES)
    return verdict.word if verdict else None


def _likely_verdict(line: str) -> str:
    """The part of a line that may be a verdict: a phrase, or whatever follows the last card."""
    phrase = _VERDICT_PHRASE.search(line)
    if phrase and not _A_COUNT.match(_CARD.sub("", line[phrase.end() :])):
        return phrase[0]
    after_cards = _CARD.split(line)[-1]
    return re.sub(r"^(?:[^\w-]|-(?!\d))+", "", after_cards)


# Totals


def _total_readers(output: str, total: int) -> Iterator[TotalReader]:
    """Ways to find this total in this output, starting with those least likely to go astray."""
    by_position = []
    for number_pattern in _NUMBER_PATTERNS:
        numbers = list(re.finditer(number_pattern, output))
        places = [i for i, number in enumerate(numbers) if _whole_number(number[0]) == total]
        # A number with a fraction may be a share of the pots, which equals the wins only while
        # there is no tie. So plain numbers come first, and among those the latest.
        plain = [i for i in reversed(places) if "." not in numbers[i][0]]
        fractional = [i for i in reversed(places) if "." in numbers[i][0]]
        for place in (plain + fractional)[:_PLACES_TRIED]:
            for label in _label_patterns(output, numbers[place].start()):
                pattern = re.compile(label + number_pattern, re.MULTILINE)
                yield TotalReader(pattern, -1)
                yield TotalReader(pattern, 0)
            by_position.append(TotalReader(re.compile(number_pattern), place - len(numbers)))
            by_position.append(TotalReader(re.compile(number_pattern), place))
    yield from by_position


def _label_patterns(output: str, number_start: int) -> Iterator[str]:
    """Patterns for the text before a number on its line: all of it, then its last few words."""
    line_start = output.rfind("\n", 0, number_start) + 1
    label = output[line_start:number_start].rstrip(" \t")
    label = label[-_LONGEST_LABEL:]
    yield "^" + re.escape(label) + r"[ \t]*"
    word_starts = [word.start() for word in re.finditer(r"\w+", label)]
    for start in word_starts[-3:]:
        yield re.escape(label[start:]) + r"[ \t]*"


def _whole_number(text: str) -> int | None:
    value = float(text.replace(",", ""))
    return int(value) if value.is_integer() else None
