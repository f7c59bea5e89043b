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

from evaluator.judge.answers.claims import (
    CLAIMS,
    FIRST,
    FIRST_DOES_NOT_WIN,
    SECOND,
    TIED,
    Claim,
    Winners,
)
from evaluator.judge.answers.gauges import (
    Gauge,
    Phrase,
    PrintedNumber,
    Sample,
    numbers_for,
    phrases_for,
    without_colour,
)
from evaluator.judge.answers.totals import (
    TIES,
    UNSAID,
    Statement,
    closing_statements,
    false_statements,
)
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
    loss_claim: Claim

    def read(self, output: str) -> list[Claim]:
        return list(filter(None, map(self.claim_on, output.splitlines())))

    def claim_on(self, line: str) -> Claim | None:
        is_win = self.win.is_in(line)
        is_loss = self.loss.is_in(line)
        if is_win != is_loss:
            return CLAIMS[FIRST] if is_win else self.loss_claim
        # A line that names a winner may also say which tie was broken, so this comes last.
        return CLAIMS[TIED] if self.tie and self.tie.is_in(line) else None

    def right_answers(self, sample: Sample) -> int:
        claims = self.read(sample.output)
        if len(claims) != len(sample.rounds):
            return 0
        pairs = zip(claims, sample.rounds, strict=True)
        return sum(1 for claim, played in pairs if claim.holds(played.winners))

    def is_right_on(self, sample: Sample) -> bool:
        return self.right_answers(sample) == len(sample.rounds)


class OutputReader(NamedTuple):
    verdict_readers: list[VerdictReader]
    gauges: dict[Winners, Gauge]
    miscounts: list[str]  # a sentence for each count that did not follow from its own answers

    def claims_in(self, output: str, rounds: int) -> list[Claim] | None:
        """A verdict for each of so many rounds, if it has just that many."""
        readings = (reader.read(output) for reader in self.verdict_readers)
        return next((claims for claims in readings if len(claims) == rounds), None)

    def counts_in(self, output: str) -> Counts:
        """Its counts, or nothing if one of them is missing."""
        counts = {}
        for outcome, gauge in self.gauges.items():
            count = gauge.read(output)
            if count is None:
                return {}
            counts[outcome] = count
        return counts

    def totals_in(self, output: str, rounds: int) -> Counts:
        """Its counts, or else the wins among its verdicts, or else nothing."""
        counts = self.counts_in(output)
        if not counts and (claims := self.claims_in(output, rounds)):
            return {FIRST: sum(1 for claim in claims if claim.holds(FIRST))}
        return counts

    def other_lines(self, output: str) -> list[str]:
        """Those that are not verdicts."""
        lines = without_colour(output).splitlines()
        readers = self.verdict_readers
        return [line for line in lines if not any(each.claim_on(line) for each in readers)]

    def is_right_on(self, sample: Sample) -> bool:
        """By its verdicts, if it has any, or else by its counts."""
        if self.verdict_readers:
            return self.verdict_readers[0].is_right_on(sample)
        counts = self.counts_in(sample.output)
        return counts == {outcome: sample.count_of(outcome) for outcome in self.gauges}


def reader_for(samples: Samples) -> OutputReader | None:
    """None if nothing in the output follows Player 1's wins."""
    if has_players_swapped(samples.easy):
        return None
    ordinary = samples.ordinary
    verdict_readers = _verdict_readers(samples)
    gauges = _printed_counts(samples)
    if verdict_readers and gauges:
        wins = verdict_readers[0].read(ordinary.output).count(CLAIMS[FIRST])
        # If they disagree, one of them is about something else.
        if gauges[FIRST].read(ordinary.output) != wins:
            if verdict_readers[0].is_right_on(ordinary):
                gauges = {}
            else:
                verdict_readers = []
    if not verdict_readers and not gauges:
        # It may print a line for each win, and nothing else.
        phrases = phrases_for(FIRST, [*samples.easy, ordinary])
        if not phrases:
            return None
        gauges = {FIRST: phrases[0]}

    miscounts = _miscounts(OutputReader(verdict_readers, gauges, []), samples)
    if miscounts and verdict_readers:
        gauges = {}
    return OutputReader(verdict_readers, gauges, miscounts)


# Verdicts


def has_players_swapped(easy: Sequence[Sample]) -> bool:
    """Any phrase would fit as its word for a win, but "Player 2" or "False" cannot be meant so."""
    wins = phrases_for(FIRST, easy)
    if _differ_by_number(phrases_for(SECOND, easy), wins):
        return not _differ_by_number(wins, phrases_for(SECOND, easy))
    claims = _usual_meanings(wins[0], easy[0]) if wins else []
    return bool(claims) and not any(claim.holds(FIRST) for claim in claims)


def _differ_by_number(firsts: Sequence[Phrase], seconds: Sequence[Phrase]) -> bool:
    """Whether a phrase of the second kind is one of the first, with a 2 in place of its 1."""
    numbered = (phrase.tokens for phrase in firsts if "1" in phrase.tokens)
    mirrored = (tuple("2" if token == "1" else token for token in tokens) for tokens in numbered)
    return not set(seconds).isdisjoint(map(Phrase, mirrored))


def _usual_meanings(phrase: Phrase, sample: Sample) -> list[Claim]:
    """What the first line with the phrase could claim, if it stood in a file of answers."""
    line = next(filter(phrase.is_in, without_colour(sample.output).splitlines()))
    styles = styles_for(players=2)
    verdict = read_verdict(line, styles)
    return [claim for style in styles if verdict and (claim := style.claim_of(verdict.word))]


def _verdict_readers(samples: Samples) -> list[VerdictReader]:
    """The best for each length of phrase. Rare lines may hold a short one, or lack a long one."""
    easy, ordinary, tied = samples
    all_wins = phrases_for(FIRST, easy)
    all_losses = phrases_for(SECOND, easy)
    if not all_wins or not all_losses:
        return []
    ties = _likeliest(phrases_for(TIED, [*tied, *easy]), 1, TIED, samples) if tied else []

    def right_answers(reader: VerdictReader) -> int:
        return sum(map(reader.right_answers, [ordinary, *tied]))

    # Its phrase for a loss may mean no more than "not a win", unless it names the winner.
    meanings = _usual_meanings(all_losses[0], easy[0])
    names_winner = _differ_by_number(all_wins, all_losses) or (
        meanings and FIRST_DOES_NOT_WIN not in meanings
    )

    readers = []
    for length in 1, 2, 3:
        wins = _likeliest(all_wins, length, FIRST, samples)
        losses = _likeliest(all_losses, length, SECOND, samples)
        candidates = [
            VerdictReader(
                win, loss, tie, CLAIMS[SECOND] if tie or names_winner else FIRST_DOES_NOT_WIN
            )
            for win, loss, tie in product(wins, losses, [*ties, None])
        ]
        if fitting := [reader for reader in candidates if _fits(reader, samples)]:
            readers.append(max(fitting, key=right_answers))
    return sorted(dict.fromkeys(readers), key=right_answers, reverse=True)


def _likeliest(
    phrases: Sequence[Phrase], length: int, outcome: Winners, samples: Samples
) -> list[Phrase]:
    """A few of at least this length that come closest on the other samples, and count unalike."""
    others = samples.ordinary, *samples.tied
    by_error: dict[tuple[int, ...], Phrase] = {}
    for phrase in phrases:
        if len(phrase.tokens) >= length:
            errors = [abs(phrase.read(each.output) - each.count_of(outcome)) for each in others]
            by_error.setdefault(tuple(errors), phrase)
    return [by_error[errors] for errors in sorted(by_error)[:_PHRASES_TRIED]]


def _fits(reader: VerdictReader, samples: Samples) -> bool:
    """Whether it finds a verdict for each round, and not merely the name of one player's hand."""
    rounds = samples.ordinary.rounds
    claims = reader.read(samples.ordinary.output)
    if len(claims) != len(rounds) or not all(map(reader.is_right_on, samples.easy)):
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

    def errors(gauge: PrintedNumber) -> list[bool]:
        """Counting the ties as well is a smaller error than any other."""
        found = [gauge.read(ordinary.output) != ordinary.count_of(FIRST)]
        for sample in tied:
            count = gauge.read(sample.output)
            expected = sample.count_of(FIRST)
            found += [count != expected, count != expected + sample.count_of(TIED)]
        return found

    firsts = numbers_for(FIRST, easy)
    if not firsts:
        return {}
    first = min(firsts, key=errors)
    gauges: dict[Winners, Gauge] = {FIRST: first}

    # A further count is used only if it makes up the whole of a file that has no ties.
    rest = len(ordinary.rounds) - (first.read(ordinary.output) or 0)
    for second in numbers_for(SECOND, easy):
        # One that takes in the ties may be meant to, unless it is labelled as Player 2's wins.
        is_exact = any(second.read(sample.output) == sample.count_of(SECOND) for sample in tied)
        if second.read(ordinary.output) == rest and (is_exact or _names_player_2(second, easy)):
            gauges.setdefault(SECOND, second)
    if tied and (ties := numbers_for(TIED, [*tied, *easy, ordinary])):
        gauges[TIED] = ties[0]
    return gauges


def _names_player_2(gauge: PrintedNumber, easy: Sequence[Sample]) -> bool:
    """Whether its label is that of Player 1's wins with a 2 for the 1, or one that we know."""
    mirrored = gauge._replace(before=gauge.before.replace("2", "1"))
    if gauge.before.startswith("^") and mirrored in numbers_for(FIRST, easy):
        return True
    statements = closing_statements(without_colour(easy[0].output).splitlines())
    return any(each.subject == 2 and gauge.read(each.line) == each.number for each in statements)


# Counts that are wrong. One that is always wrong fits no gauge, so it is known by its words.


def _miscounts(reader: OutputReader, samples: Samples) -> list[str]:
    sentences: dict[int | str, str] = {}
    for sample in *samples.easy, *samples.tied:
        if reader.is_right_on(sample):
            statements = closing_statements(reader.other_lines(sample.output))
            if not reader.verdict_readers:
                statements = [each for each in statements if each.subject != UNSAID]
            for outcome, count in reader.counts_in(sample.output).items():
                subject = TIES if outcome == TIED else outcome[0] + 1
                statements.append(Statement(str(count), subject, count))
            outcomes = Counter(played.winners for played in sample.rounds)
            sentences = false_statements(statements, outcomes) | sentences
    if reader.verdict_readers and not reader.gauges and not sentences:
        return _near_misses(reader, samples.easy)
    return list(sentences.values())


def _near_misses(reader: OutputReader, easy: Sequence[Sample]) -> list[str]:
    """Whatever its words, a last number that stays close to the wins is meant to be their total."""
    totals = []
    for sample in easy:
        last_line = "".join(reader.other_lines(sample.output.strip())[-1:])
        numbers = re.findall(r"\b\d{1,9}\b", last_line)
        wins = sample.count_of(FIRST)
        if not numbers or not wins / 2 <= int(numbers[-1]) <= 2 * wins:
            return []
        totals.append(Statement(last_line, 1, int(numbers[-1])))
    return list(false_statements(totals[:1], {FIRST: easy[0].count_of(FIRST)}).values())
