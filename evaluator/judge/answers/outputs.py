"""Learns how a program gives its verdicts, from its output on files whose answers are known.

A program may print a verdict for each round, its counts, or both, among any other text. We try
each way of reading the output, and keep those that give the known answers every time.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from evaluator.errors import Hint, counted, quoted
from evaluator.judge.answers.claims import FIRST, SECOND, TIE, TIED, Claim
from evaluator.judge.answers.counts import Sample, count_readers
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
_WORD = re.compile(r"[^\W\d_]+|[^\w\s]")
_WINNER_PHRASE = re.compile(
    r"\b(?:(?:player|p|hand)[\s_]*(?:1|2|one|two) (?:wins|won)|winner(?: is|:) \w+(?: [12])?)\b",
    re.IGNORECASE,
)
_TIE_PHRASE = re.compile(r"\b(?:tie|draw)\b", re.IGNORECASE)
_A_COUNT = re.compile(r"\W*(?:a total of )?\d")  # after a phrase, it shows that the line is a total
_LONGEST_VERDICT_LINE = 1000


class VerdictReader(NamedTuple):
    """Reads a verdict for each round."""

    style: Style
    lenient: bool  # whether a verdict may share its line with any other text
    tie_word: str | None = None  # the program's own, which it prints only for a tie

    def read(self, output: str) -> list[Claim]:
        claims = map(self.claim_on, output.splitlines())
        return [claim for claim in claims if claim]

    def claim_on(self, line: str) -> Claim | None:
        word = _verdict_word(line, self.lenient)
        if word:
            # The samples showed its words for a win and a loss, so any other must mean a tie.
            return self.style.claim_of(word) or TIE
        if self.tie_word and self.tie_word in _words_in(line):
            return TIE
        return None


def without_colour(output: str) -> str:
    return _COLOUR.sub("", output)


def verdict_readers(samples: Sequence[Sample]) -> list[VerdictReader]:
    """The readers that fit these files without ties. A strict one comes before a lenient one."""
    readers = []
    for lenient in False, True:
        fitting = (style for style in _STYLES if _fits(style, lenient, samples))
        style = next(fitting, None)
        if style:
            readers.append(VerdictReader(style, lenient))
    return readers


def with_tie_word(reader: VerdictReader, tied: Sample, untied: Sequence[Sample]) -> VerdictReader:
    """Learn the first word that it printed once for each tie, and never for a file without one."""
    if len(reader.read(tied.output)) >= len(tied.winners):
        return reader
    usual = {word for sample in untied for word in _words_in(sample.output)}
    other_lines = [line for line in tied.output.splitlines() if not reader.claim_on(line)]
    lines_with = Counter(word for line in other_lines for word in _words_in(line))
    ties = tied.winners.count(TIED)
    words = (word for word, lines in lines_with.items() if lines == ties and word not in usual)
    return reader._replace(tie_word=next(words, None))


def why_unreadable(samples: Sequence[Sample]) -> ProgramError:
    """Say what is wrong with output in which no reader finds the known answers."""
    output, winners = samples[0]
    if not output.strip():
        return ProgramError("printed nothing", _SILENCE_ADVICE)

    swap = {FIRST: SECOND, SECOND: FIRST}
    opposites = [Sample(each.output, [swap[won] for won in each.winners]) for each in samples]
    if verdict_readers(opposites) or count_readers(opposites, FIRST):
        advice = "It may have the players swapped, or count them from 0."
        return ProgramError("reports Player 2's wins, where Player 1's were expected", advice)

    last_line = quoted(output.strip().splitlines()[-1].strip())
    verdicts = len(_verdict_words(output, lenient=True))
    if not verdicts and not re.search(r"\d", output):
        return ProgramError(f"printed no number and no verdict; its last line was {last_line}")
    if len({_without_times(sample.output) for sample in samples}) == 1:
        return SameAnswerError(
            "gives the same answer whatever rounds we offer it", INPUT_ADVICE, hints=[FILE_HINT]
        )
    if verdicts > 2 and verdicts != len(winners):
        problem = f"printed {counted(verdicts, 'verdict')} for {len(winners):,} easy rounds"
        return ProgramError(problem)
    return ProgramError(
        f"did not print the right total even for easy rounds: Player 1 won"
        f" {winners.count(FIRST)} of {len(winners):,}, and its last line was {last_line}",
        INPUT_ADVICE,
        hints=[FILE_HINT],
    )


def _without_times(output: str) -> str:
    return re.sub(
        r"\d+\.\d+(?:e-?\d+)?|\d+ ?(?:[mnuµ]?s|(?:milli|micro|nano)?sec\w*)\b", "", output
    )


def _words_in(text: str) -> list[str]:
    """Its different words and marks, in order, without cards and numbers."""
    return list(dict.fromkeys(_WORD.findall(_CARD.sub("", text).lower())))


def _fits(style: Style, lenient: bool, samples: Sequence[Sample]) -> bool:
    for output, winners in samples:
        claims = [style.claim_of(word) for word in _verdict_words(output, lenient)]
        if len(claims) != len(winners):
            return False
        if not all(claim and claim.holds(won) for claim, won in zip(claims, winners, strict=True)):
            return False
    return True


def _verdict_words(output: str, lenient: bool) -> list[str]:
    words = (_verdict_word(line, lenient) for line in output.splitlines())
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
    # A line that names a winner may also say which tie was broken.
    phrase = _WINNER_PHRASE.search(line) or _TIE_PHRASE.search(line)
    if phrase and not _A_COUNT.match(_CARD.sub("", line[phrase.end() :])):
        return phrase[0]
    after_cards = _CARD.split(line)[-1]
    return re.sub(r"^(?:[^\w-]|-(?!\d))+", "", after_cards)
