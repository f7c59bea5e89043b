"""Reads a program's output, and holds each of its counts against its own answers."""

from collections import Counter
from collections.abc import Sequence

from evaluator.judge.answers.claims import FIRST, TIED, Claim, Winners
from evaluator.judge.answers.counts import Counts, Sample, choose_readers, count_readers
from evaluator.judge.answers.outputs import verdict_readers, with_tie_word
from evaluator.judge.answers.totals import TIES, UNSAID, Statement, false_statements, statements_in
from evaluator.judge.running.errors import UnreadableError

_CLOSING_LINES = 10
_MAX_ERROR_OF_A_TOTAL = 0.1  # a number that is further from the wins counts something else


class OutputReader:
    """How one program reports, as learned from files of easy rounds, ordinary rounds and ties."""

    def __init__(self, easy: Sequence[Sample], ordinary: Sample, tied: Sample | None) -> None:
        self.miscounts: dict[int | str, str] = {}  # a sentence for each count that it gets wrong
        self.verdict_readers = verdict_readers(easy)
        if tied:
            self.verdict_readers = [
                with_tie_word(reader, tied, [ordinary, *easy]) for reader in self.verdict_readers
            ]
        self.count_readers = choose_readers(easy, ordinary, tied)
        if self.verdict_readers:
            self._choose_the_total_of_its_verdicts(easy, ordinary)
        self._check_closing_lines(easy, ordinary, tied)
        self.check_counts(easy[0])

    def claims_in(self, output: str, rounds: int) -> list[Claim] | None:
        """A verdict for each of so many rounds, if it has just that many."""
        readings = (reader.read(output) for reader in self.verdict_readers)
        return next((claims for claims in readings if len(claims) == rounds), None)

    def counts_in(self, output: str) -> Counts:
        """Its counts, or nothing if one of them is missing."""
        counts = {}
        for outcome, reader in self.count_readers.items():
            count = reader.read(output)
            if count is None:
                return {}
            counts[outcome] = count
        return counts

    def tallies_in(self, output: str, rounds: int) -> list[Counts]:
        """What its verdicts on so many rounds add up to, and then what its counts say."""
        tallies = []
        claims = self.claims_in(output, rounds)
        if claims is not None:
            tallies.append({FIRST: sum(1 for claim in claims if claim.holds(FIRST))})
        counts = self.counts_in(output)
        if counts:
            tallies.append(counts)
        if not tallies:
            raise UnreadableError("printed neither a total nor a verdict for each round")
        return tallies

    def check_counts(self, sample: Sample) -> None:
        """Note any count that is wrong, in a file whose verdicts were all right."""
        for outcome, count in self.counts_in(sample.output).items():
            expected = sample.winners.count(outcome)
            if count != expected:
                subject = TIES if outcome == TIED else outcome[0] + 1
                what = TIES if outcome == TIED else f"wins for Player {subject}"
                facts = f"it counts {count:,} {what}, but its answers give {expected:,}"
                self.miscounts.setdefault(subject, f"Its total is wrong: {facts}.")

    def _choose_the_total_of_its_verdicts(self, easy: Sequence[Sample], ordinary: Sample) -> None:
        """With verdicts to go by, a total may be off by one, and need not be there at all."""
        if not self.count_readers:
            readers = count_readers(easy, FIRST, off_by=1) + count_readers(easy, FIRST, off_by=-1)
            self.count_readers = {FIRST: readers[0]} if readers else {}
        wins = ordinary.winners.count(FIRST)
        if abs(self.counts_in(ordinary.output).get(FIRST, 0) - wins) > _MAX_ERROR_OF_A_TOTAL * wins:
            self.count_readers = {}

    def _check_closing_lines(
        self, easy: Sequence[Sample], ordinary: Sample, tied: Sample | None
    ) -> None:
        """A count that is always wrong fits no reader, so it is known only by its words."""
        of_easy = [statement for sample in easy for statement in self._closing_statements(sample)]
        if any(statement.subject == 0 for statement in of_easy):
            return  # it counts the players from 0
        bare = [statement.number for statement in of_easy if statement.line.isdecimal()]
        has_bare_total = _follow_the_wins(bare, easy)

        for sample in filter(None, [*easy, ordinary, tied]):
            if not self._is_answered_rightly(sample):
                continue
            statements = self._closing_statements(sample)
            if not self.verdict_readers:
                statements = [each for each in statements if each.subject != UNSAID]
            if not has_bare_total:  # it may be a time
                statements = [each for each in statements if not each.line.isdecimal()]
            if sample is ordinary:  # its "ties" may be the rounds that needed a tiebreak
                statements = [each for each in statements if each.subject != TIES]
            self.miscounts = false_statements(statements, Counter(sample.winners)) | self.miscounts

    def _closing_statements(self, sample: Sample) -> list[Statement]:
        """A subject that comes up more than once is in a running count, or in a table."""
        lines = sample.output.strip().splitlines()[-_CLOSING_LINES:]
        statements = statements_in(line for line in lines if not self._is_verdict(line))
        subjects = [each.subject for each in statements]
        return [each for each in statements if subjects.count(each.subject) == 1]

    def _is_verdict(self, line: str) -> bool:
        return any(reader.claim_on(line) for reader in self.verdict_readers)

    def _is_answered_rightly(self, sample: Sample) -> bool:
        claims = self.claims_in(sample.output, len(sample.winners))
        if claims is not None:
            return all(claim.holds(won) for claim, won in zip(claims, sample.winners, strict=True))
        counts = self.counts_in(sample.output)
        return bool(counts) and agree(counts, Counter(sample.winners))


def agree(counts: Counts, outcomes: Counter[Winners]) -> bool:
    return all(count == outcomes[outcome] for outcome, count in counts.items())


def _follow_the_wins(numbers: list[int], samples: Sequence[Sample]) -> bool:
    """Whether there is a number for each sample, which is within a factor of two of its wins."""
    if len(numbers) != len(samples):
        return False
    wins = [sample.winners.count(FIRST) for sample in samples]
    return all(won / 2 <= number <= 2 * won for won, number in zip(wins, numbers, strict=True))
