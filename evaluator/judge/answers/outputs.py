"""Learns how to read a program's output, from files whose answers are known.

It may print a verdict for each round, its counts, or both, among any other text. gauges.py finds
all that fit the easy rounds. On those, Player 1's wins also equal Player 2's losses, and perhaps
the number of pairs. So the other samples choose among the gauges, though they cannot be relied on,
since a faulty program may get them wrong.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from evaluator.judge.answers import totals
from evaluator.judge.answers.claims import (
    CLAIMS,
    FIRST,
    FIRST_DOES_NOT_WIN,
    SECOND,
    TIED,
    Claim,
    Winners,
)
from evaluator.judge.answers.gauges import Gauge, Phrase, Sample, numbers_for, phrases_for
from evaluator.judge.answers.verdicts import read_verdict, styles_for

Counts = dict[Winners, int]  # how many rounds had each outcome, of those that a program counts

_PHRASES_TRIED = 4  # for each outcome


class Samples(NamedTuple):
    easy: list[Sample]  # one round, and the same with its seats swapped, in different numbers
    ordinary: Sample  # common hands, and no ties
    tied: list[Sample]  # easy rounds and ties, unless it failed on them


class VerdictReader(NamedTuple):
    """Takes each line that holds one of its phrases for the verdict on a round."""

    win: Phrase
    loss: Phrase
    tie: Phrase | None
    names_loser: bool  # if not, and it has no phrase for a tie, a loss only means "not a win"

    def read(self, output: str) -> list[Claim]:
        return list(filter(None, map(self.claim_on, output.splitlines())))

    def claim_on(self, line: str) -> Claim | None:
        is_win = self.win.is_in(line)
        if is_win == self.loss.is_in(line):
            # A line that names a winner may also say which tie was broken, so it is no tie.
            return CLAIMS[TIED] if self.tie and self.tie.is_in(line) else None
        if is_win:
            return CLAIMS[FIRST]
        return CLAIMS[SECOND] if self.tie or self.names_loser else FIRST_DOES_NOT_WIN

    def errors_on(self, *samples: Sample) -> int:
        """If a sample does not have one verdict for each round, they all count as wrong."""
        errors = 0
        for output, rounds in samples:
            claims = self.read(output)
            pairs = zip(claims, rounds, strict=True) if len(claims) == len(rounds) else []
            errors += len(rounds) - sum(claim.holds(played.winners) for claim, played in pairs)
        return errors


class OutputReader(NamedTuple):
    verdicts: VerdictReader | None
    gauges: dict[Winners, Gauge]
    miscounts: Sequence[str] = ()  # a sentence for each count that its own answers do not give

    def counts_in(self, output: str) -> Counts:
        """Its counts, or nothing if one of them is missing."""
        read = {outcome: gauge.read(output) for outcome, gauge in self.gauges.items()}
        counts = {outcome: count for outcome, count in read.items() if count is not None}
        return counts if counts == read else {}

    def first_wins_in(self, output: str) -> int | None:
        if self.gauges or not self.verdicts:
            return self.counts_in(output).get(FIRST)
        return self.verdicts.win.read(output)

    def other_lines(self, output: str) -> list[str]:
        """Those that are not verdicts."""
        lines = output.strip().splitlines()
        return [line for line in lines if not (self.verdicts and self.verdicts.claim_on(line))]


def reader_for(samples: Samples) -> OutputReader | None:
    """None if nothing in the output follows Player 1's wins."""
    easy, ordinary, _ = samples
    wins = [] if has_players_swapped(easy) else phrases_for(FIRST, easy)
    verdicts = _verdict_reader(wins, samples)
    gauges = _printed_counts(samples)
    if verdicts and gauges:
        # If the two disagree, one of them is about something else.
        agree = gauges[FIRST].read(ordinary.output) == verdicts.win.read(ordinary.output)
        if not agree and verdicts.errors_on(ordinary):
            verdicts = None
        elif not agree:
            gauges = {}
    if not verdicts and not gauges:  # it may print a line for each win, and nothing else
        phrases = [each for each in phrases_for(FIRST, [ordinary]) if each in wins]
        if not phrases:
            return None
        gauges = {FIRST: phrases[0]}

    miscounts = _miscounts(OutputReader(verdicts, gauges), samples)
    return OutputReader(verdicts, {} if miscounts and verdicts else gauges, miscounts)


# Verdicts


def has_players_swapped(easy: Sequence[Sample]) -> bool:
    """Any phrase would fit as its word for a win, but "Player 2" or "False" cannot be meant so."""
    meanings = _usual_meanings(FIRST, easy)
    return bool(meanings) and FIRST not in meanings


def _usual_meanings(outcome: Winners, easy: Sequence[Sample]) -> set[Winners]:
    """What its words for an outcome could mean, if we know them or they have a number."""
    styles = styles_for(players=2)
    for phrase in phrases_for(outcome, easy)[:1]:
        line = next(filter(phrase.is_in, easy[0].output.splitlines()))
        number = "".join(filter(str.isdecimal, phrase.tokens))
        if verdict := read_verdict(line, styles) or read_verdict(f"player {number}", styles):
            claims = filter(None, (style.claim_of(verdict.word) for style in styles))
            return {meaning for claim in claims for meaning in CLAIMS if claim.holds(meaning)}
    return set()


def _verdict_reader(wins: list[Phrase], samples: Samples) -> VerdictReader | None:
    easy, ordinary, tied = samples
    losses = _likeliest(phrases_for(SECOND, easy), SECOND, samples)
    ties = _likeliest(phrases_for(TIED, [*tied, *easy]), TIED, samples) if tied else []
    names_loser = _usual_meanings(SECOND, easy) == {SECOND}
    phrases = product(_likeliest(wins, FIRST, samples), losses, [*ties, None])
    readers = (VerdictReader(win, loss, tie, names_loser) for win, loss, tie in phrases)
    fitting = (each for each in readers if _gives_verdicts(each, samples))
    return min(fitting, key=lambda reader: reader.errors_on(ordinary, *tied), default=None)


def _likeliest(phrases: Sequence[Phrase], outcome: Winners, samples: Samples) -> list[Phrase]:
    """A few that come closest on the other samples, and that count unalike."""
    others = samples.ordinary, *samples.tied
    by_error: dict[tuple[int, ...], Phrase] = {}
    for phrase in phrases:
        errors = [abs(phrase.read(each.output) - each.count_of(outcome)) for each in others]
        by_error.setdefault(tuple(errors), phrase)
    return [by_error[errors] for errors in sorted(by_error)[:_PHRASES_TRIED]]


def _gives_verdicts(reader: VerdictReader, samples: Samples) -> bool:
    """Whether it finds one for each round, and not merely the name of one player's hand."""
    output, rounds = samples.ordinary
    claims = reader.read(output)
    if len(claims) != len(rounds) or reader.errors_on(*samples.easy):
        return False
    for seat in 0, 1:
        categories = [played.scores[seat].category for played in rounds]
        if len(set(zip(categories, claims, strict=True))) == len(set(categories)):
            return False
    return True


# Counts


def _printed_counts(samples: Samples) -> dict[Winners, Gauge]:
    """The best gauge for each count that it prints, or none if Player 1's wins are not there."""
    easy, ordinary, tied = samples

    def errors(gauge: Gauge, outcome: Winners = FIRST) -> list[int]:
        others = ordinary, *tied
        return [abs((gauge.read(each.output) or 0) - each.count_of(outcome)) for each in others]

    first = min(numbers_for(FIRST, easy), key=errors, default=None)
    if not first:
        return {}
    gauges: dict[Winners, Gauge] = {FIRST: first}

    # A further count is used only if it makes up the whole of a file that has no ties.
    rest = len(ordinary.rounds) - (first.read(ordinary.output) or 0)
    statements = totals.closing_statements(easy[0].output.splitlines())
    of_player_2 = [each for each in statements if each.subject == 2]
    for second in numbers_for(SECOND, easy):
        # One that takes in the ties may be meant to, unless it is labelled as Player 2's wins.
        is_labelled = any(second.read(each.line) == each.number for each in of_player_2)
        is_labelled |= second._replace(before=second.before.replace("2", "1")) == first
        is_exact = errors(second, SECOND)[1:] == [0]
        if second.read(ordinary.output) == rest and (is_exact or is_labelled):
            gauges.setdefault(SECOND, second)
    if tied and (ties := numbers_for(TIED, [*tied, *easy, ordinary])):
        gauges[TIED] = ties[0]
    return gauges


def _miscounts(reader: OutputReader, samples: Samples) -> list[str]:
    """A count that is always wrong fits no gauge, so it is known by its words or its size."""
    sentences: dict[int | str, str] = {}
    has_near_total = reader.verdicts and all(_near_total(reader, each) for each in samples.easy)
    for sample in *samples.easy, *samples.tied:
        outcomes = Counter(played.winners for played in sample.rounds)
        counts = reader.counts_in(sample.output)
        statements = totals.closing_statements(reader.other_lines(sample.output))
        if reader.verdicts:
            is_right = not reader.verdicts.errors_on(sample)
            for outcome, count in counts.items():
                subject = totals.TIES if outcome == TIED else outcome[0] + 1
                statements.append(totals.Statement(str(count), subject, count))
            if has_near_total and not counts:
                statements += _near_total(reader, sample)
        else:
            is_right = counts == {outcome: outcomes[outcome] for outcome in reader.gauges}
            statements = [each for each in statements if each.subject != totals.UNSAID]
        if is_right:
            sentences = totals.false_statements(statements, outcomes) | sentences
    return list(sentences.values())


def _near_total(reader: OutputReader, sample: Sample) -> list[totals.Statement]:
    """Whatever its words, a last number that stays close to the wins is meant to be their total."""
    wins = sample.count_of(FIRST)
    line = "".join(reader.other_lines(sample.output)[-1:])
    numbers = map(int, re.findall(r"\b\d{1,9}\b", line)[-1:])
    return [totals.Statement(line, 1, each) for each in numbers if wins / 2 <= each <= 2 * wins]
