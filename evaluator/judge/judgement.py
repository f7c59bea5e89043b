"""The one result of judging, whether of a program, a file of verdicts or a total."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from evaluator.batch.results import Round
from evaluator.errors import Hint, InputError, Spelling, counted
from evaluator.judge import report
from evaluator.judge.answers.claims import Answer
from evaluator.judge.diagnosis.findings import FailureGroup, Total
from evaluator.judge.diagnosis.naming import Diagnosis
from evaluator.judge.running.errors import ProgramError
from evaluator.judge.running.stderr import Excerpt, excerpt_of
from evaluator.judge.running.timing import Timing
from evaluator.judge.suite import line_of_round


@dataclass
class Judgement:
    """What was found. A field that does not apply to what was judged keeps its default."""

    rounds: int | None = None  # that were judged; None if none could be
    differences: int | None = None  # wrong answers, failures and miscounts
    wrong_answers: list[Answer] = field(default_factory=list)  # of a long file, only the first
    causes: Counter[str] = field(default_factory=Counter)  # what decided the rounds that differ
    diagnosis: Diagnosis = field(default_factory=lambda: Diagnosis([], []))
    failures: list[FailureGroup] = field(default_factory=list)
    miscounts: list[str] = field(default_factory=list)  # such as skipping the first line
    total: Total | None = None  # if a total is all that was judged
    notes: list[str] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)  # options that could change the verdict
    times: Timing = field(default_factory=Timing)
    error: InputError | None = None  # why it could not be judged, or not to the end

    @property
    def wrong_rounds(self) -> list[Round]:
        failed = [played for group in self.failures for played in group.rounds]
        return [answer.round for answer in self.wrong_answers] + failed

    @property
    def examples(self) -> list[str]:
        """Each wrong round, as a line of a hand file."""
        return [line_of_round(played) for played in self.wrong_rounds]

    @property
    def mistakes(self) -> list[str]:
        """A sentence for each mistake that has a name."""
        named = [finding.sentence for finding in self.diagnosis.mistakes]
        return named + [group.sentence for group in self.failures] + self.miscounts

    @property
    def complaint(self) -> Excerpt:
        """What a program that could not be judged said for itself."""
        return excerpt_of(self.error.printed if isinstance(self.error, ProgramError) else "")

    def headline(self) -> str:
        if self.total:
            verdict = "wrong" if self.differences else "right"
            wins = f"Player 1 wins {self.total.expected:,} of {counted(self.rounds or 0, 'round')}"
            return f"{self.total.claimed:,} is {verdict}: {wins}"
        if self.rounds is None:
            return "Wrong, but the rounds cannot be found." if self.differences else "Not judged."
        if self.differences:
            return f"Wrong on {self.differences:,} of {counted(self.rounds, 'test round')}."
        return f"Right on all {counted(self.rounds, 'test round')}."

    def summary(self, spell: Spelling) -> str:
        """The most important things that the report says, short enough for a row of a table."""
        parts = []
        if isinstance(self.error, ProgramError):
            said = self.complaint.message
            parts.append(f"{self.error.cause}: {said}" if said else f"{self.error.cause}.")
        elif self.error:
            parts.append(report.without_file(self.error, spell))
        sentences = self.mistakes + [group.sentence for group in self.diagnosis.others]
        if sentences:
            parts.append(report.first_of(sentences))
        return "; ".join(parts) or " ".join(self.notes)

    def report(self, spell: Spelling) -> Iterator[str]:
        """The lines of the report, which are not yet wrapped or made safe for a terminal."""
        yield self.headline()
        if self.error:
            yield self.error.message(spell)
            yield from report.quotation(self.complaint)
        for paragraph in self._paragraphs(spell):
            yield ""
            yield from paragraph

    def _paragraphs(self, spell: Spelling) -> Iterator[list[str]]:
        if self.total and self.differences:
            yield from report.on_suspects(self.total)
        yield from map(report.on_finding, self.diagnosis.mistakes)
        yield from map(report.on_failures, self.failures)
        yield from ([sentence] for sentence in self.miscounts)
        yield from report.on_unnamed(self.diagnosis.others)
        yield from ([note] for note in self.notes)
        yield from ([f"{hint.spelled(spell)}."] for hint in self.hints)
