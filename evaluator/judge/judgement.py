"""The one result of judging, whether of a program, a function, a file of verdicts or a total."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from evaluator.batch.results import Round
from evaluator.errors import Hint, InputError, Spelling, as_argument, counted, printable
from evaluator.judge import report
from evaluator.judge.answers.claims import Answer
from evaluator.judge.diagnosis.findings import FailureGroup, Finding, Total
from evaluator.judge.diagnosis.naming import Diagnosis
from evaluator.judge.open_rules import ACE_HIGH_HINT, OpenRules, is_open, is_open_tie
from evaluator.judge.running.errors import ProgramError
from evaluator.judge.running.stderr import Excerpt, excerpt_of
from evaluator.judge.running.timing import Timing
from evaluator.judge.suite import line_of_round

_HIDES_TIES = "It says only whether Player 1 wins, so we cannot tell if it takes a tie for a loss."


@dataclass(repr=False)
class Judgement:
    """What `verify` found. It is true if the function is right, and `str()` gives the report.

    Attributes:
        rounds: How many comparisons were made. Each hand that was tried makes one.
        differences: How many of them were wrong, or raised an exception.
        examples: Wrong rounds, each as a line of a hand file.
        mistakes: A sentence for each mistake that has a name, and for each kind of exception.
        ns_per_hand: The function's mean time for one call, in nanoseconds.

    >>> result = verify(lambda cards: score(cards)[:2])
    >>> bool(result), result.mistakes
    (False, ['Within a category, it compares only one rank, and ignores all kickers.'])
    """

    # A field that does not apply to what was judged keeps its default.
    rounds: int | None = None  # None if none could be judged
    differences: int | None = None  # wrong answers, failures and miscounts
    wrong_answers: list[Answer] = field(default_factory=list)  # of very many, only the first
    causes: Counter[str] = field(default_factory=Counter)  # what decided the rounds that differ
    diagnosis: Diagnosis = field(default_factory=lambda: Diagnosis([], []))
    failures: list[FailureGroup] = field(default_factory=list)
    miscounts: list[str] = field(default_factory=list)  # faults of no one round
    printed: str = ""  # the error message that came with the last of those
    open_rules: OpenRules | None = None  # if they account for all of the differences
    hides_ties: bool = False  # whether it answered a tie as it would a loss
    total: Total | None = None  # if a total is all that was judged
    scope: list[str] = field(default_factory=list)  # what the verdict does and does not cover
    notes: list[str] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)  # options that could change the verdict
    times: Timing = field(default_factory=Timing)
    ns_per_hand: float | None = None
    error: InputError | None = None  # why it could not be judged, or not to the end

    def __bool__(self) -> bool:
        return self.differences == 0 and not self.error

    def __str__(self) -> str:
        return "\n".join(map(printable, self.report(as_argument)))

    def __repr__(self) -> str:
        """One line, because that is what a failed `assert` has room for."""
        example = [f"For example: {self._first_example()}"] if self.wrong_rounds else []
        parts = [self.headline(), self._first_finding(), *example]
        return f"<{printable(' '.join(filter(None, parts)))}>"

    @property
    def wrong_rounds(self) -> list[Round]:
        failed = [played for group in self.failures for played in group.rounds]
        return [answer.round for answer in self.wrong_answers] + failed

    @property
    def rounds_that_differ(self) -> int:
        return (self.differences or 0) - len(self.miscounts)

    @property
    def examples(self) -> list[str]:
        return [line_of_round(played) for played in self.wrong_rounds]

    @property
    def mistakes(self) -> list[str]:
        named: list[Finding | FailureGroup] = [*self.diagnosis.mistakes, *self.failures]
        real = [group.sentence for group in named if not _is_open(group)]
        return real + self.miscounts + [group.sentence for group in named if _is_open(group)]

    @property
    def remarks(self) -> list[str]:
        """All that the report says beside its findings."""
        condition = [self.headline()] if self.open_rules else []
        return condition + self._beside_the_verdict() + self.notes

    @property
    def complaint(self) -> Excerpt:
        """What a program that could not be judged said for itself."""
        return excerpt_of(self.error.printed if isinstance(self.error, ProgramError) else "")

    def add_miscount(self, sentence: str) -> None:
        self.miscounts.append(sentence)
        self.differences = (self.differences or 0) + 1
        self.open_rules = None

    def headline(self) -> str:
        tested = counted(self.rounds or 0, "test round")
        if self.total:
            verdict = "wrong" if self.differences else "right"
            wins = f"Player 1 wins {self.total.expected:,} of {counted(self.rounds or 0, 'round')}"
            return f"{self.total.claimed:,} is {verdict}: {wins}"
        if self.open_rules:
            return f"Right, {self.open_rules.condition}."
        if self.rounds_that_differ:
            return f"Wrong on {self.rounds_that_differ:,} of {tested}."
        if self.differences:
            return f"Wrong, though not on any one of {tested}."
        return "Not judged." if self.error else f"Right on all {tested}."

    def summary(self, spell: Spelling) -> str:
        """The most important things that the report says, short enough for a row of a table."""
        parts = []
        if isinstance(self.error, ProgramError):
            said = self.complaint.message
            parts.append(f"{self.error.cause}: {said}" if said else f"{self.error.cause}.")
        elif self.error:
            parts.append(report.without_file(self.error, spell))
        parts.append(self._first_finding())
        caveat = ["Ties could not be checked."] if self.hides_ties else []
        return "; ".join(filter(None, parts)) or " ".join(caveat + self.notes)

    def report(self, spell: Spelling) -> Iterator[str]:
        """The lines of the report, which are not yet wrapped or made safe for a terminal."""
        yield self.headline()
        if self.error:
            yield self.error.message(spell)
            yield from report.quotation(self.complaint)
        yield from self._beside_the_verdict()
        for paragraph in self._paragraphs(spell):
            yield ""
            yield from paragraph

    def _beside_the_verdict(self) -> list[str]:
        lines = []
        if self.open_rules:
            differing = f"{self.differences:,} of {counted(self.rounds or 0, 'test round')}"
            lines.append(f"Project Euler's statement leaves that open. It decides {differing}.")
        lines += self.scope
        if self.hides_ties and (self.open_rules or not self.differences):
            lines.append(_HIDES_TIES)
        return lines

    def _paragraphs(self, spell: Spelling) -> Iterator[list[str]]:
        if self.total and self.differences:
            yield from report.on_suspects(self.total)
        yield from self._on_findings(open_rules=False)
        yield from ([sentence] for sentence in self.miscounts[:-1])
        for sentence in self.miscounts[-1:]:
            yield [sentence, *report.quotation(excerpt_of(self.printed))]
        yield from self._on_findings(open_rules=True)
        yield from ([note] for note in self.notes)
        hints = [ACE_HIGH_HINT] if self.open_rules and self.open_rules.ace_high else []
        yield from ([f"{hint.spelled(spell)}."] for hint in hints + self.hints)

    def _on_findings(self, open_rules: bool) -> Iterator[list[str]]:
        """The paragraphs on the rules that the exercise leaves open, or on everything else."""
        named, others = self.diagnosis
        yield from (report.on_finding(each) for each in named if _is_open(each) == open_rules)
        yield from (report.on_failures(f) for f in self.failures if _is_open(f) == open_rules)
        yield from report.on_unnamed([each for each in others if _is_open(each) == open_rules])

    def _groups(self) -> list[Finding | FailureGroup]:
        groups: list[Finding | FailureGroup] = [*self.diagnosis.mistakes, *self.failures]
        return sorted([*groups, *self.diagnosis.others], key=_is_open)

    def _first_finding(self) -> str:
        sentences = self.miscounts + [group.sentence for group in self._groups()]
        return report.first_of(sentences) if sentences else ""

    def _first_example(self) -> str:
        groups = self._groups()
        return line_of_round(groups[0].rounds[0] if groups else self.wrong_rounds[0])


def _is_open(group: Finding | FailureGroup) -> bool:
    if isinstance(group, FailureGroup):
        return all(map(is_open_tie, group.rounds))
    return all(map(is_open, group.answers))
