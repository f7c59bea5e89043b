"""The last step: the result of judging a program, a function or a file of answers, and its text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from evaluator.batch.results import Round
from evaluator.errors import Hint, InputError, Spelling, as_argument, counted, printable
from evaluator.judge.diagnosis.findings import Finding
from evaluator.judge.open_rules import ACE_HIGH_HINT, OpenRules
from evaluator.judge.running.errors import Excerpt, ProgramError, excerpt_of
from evaluator.judge.suite import line_of_round

HIDES_TIES = "It says only whether Player 1 wins, so we cannot tell if it takes a tie for a loss."

_INDENT = "    "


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
    rounds_that_differ: int = 0
    findings: list[Finding] = field(default_factory=list)  # each wrong round is in one
    miscounts: list[Finding] = field(default_factory=list)  # faults of no one round
    open_rules: OpenRules | None = None  # if they account for all of the differences
    hides_ties: bool = False  # whether it answered a tie as it would a loss
    verdict_on_total: str = ""  # if a total is all that was judged
    scope: list[str] = field(default_factory=list)  # what the verdict does and does not cover
    notes: list[str] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)  # options that could change the verdict
    own_file_right: bool | None = None  # its total, for the hand file in its project
    ns_per_hand: float | None = None
    error: InputError | None = None  # why it could not be judged, or not to the end

    def __bool__(self) -> bool:
        return self.differences == 0 and not self.error

    def __str__(self) -> str:
        return "\n".join(map(printable, self.report(as_argument)))

    def __repr__(self) -> str:
        """One line, because that is what a failed `assert` has room for."""
        example = [f"For example: {line}" for line in self.examples[:1]]
        parts = [self.headline, self._first_finding, *example]
        return f"<{printable(' '.join(filter(None, parts)))}>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "failures" in state:  # from release 2.0, which could not pickle a wrong answer
            findings = [group.finding() for group in state["failures"]]
            kept = {name: state[name] for name in ("scope", "notes", "ns_per_hand")}
            state = vars(Judgement(state["rounds"], state["differences"], findings, **kept))
        vars(self).update(state)

    @property
    def differences(self) -> int | None:
        return None if self.rounds is None else self.rounds_that_differ + len(self.miscounts)

    @property
    def wrong_rounds(self) -> list[Round]:
        return [played for finding in self._gravest_first for played in finding.rounds]

    @property
    def examples(self) -> list[str]:
        return list(map(line_of_round, self.wrong_rounds))

    @property
    def mistakes(self) -> list[str]:
        return [finding.sentence for finding in self._gravest_first if finding.is_named]

    @property
    def headline(self) -> str:
        tested = counted(self.rounds or 0, "test round")
        if self.verdict_on_total:
            return self.verdict_on_total
        if self.open_rules:
            return f"Right, {self.open_rules.condition}."
        if self.rounds_that_differ:
            return f"Wrong on {self.rounds_that_differ:,} of {tested}."
        if self.differences:
            return f"Wrong, though not on any one of {tested}."
        return "Not judged." if self.error else f"Right on all {tested}."

    @property
    def remarks(self) -> list[str]:
        """All that the report says beside its findings."""
        condition = [self.headline] if self.open_rules or self.verdict_on_total else []
        return condition + self._beside_the_verdict + self.notes

    @property
    def complaint(self) -> Excerpt:
        """What a program that could not be judged said for itself."""
        return excerpt_of(self.error.printed if isinstance(self.error, ProgramError) else "")

    def add_miscount(self, finding: Finding) -> None:
        self.miscounts.append(finding)
        self.open_rules = None

    def summary(self, spell: Spelling) -> str:
        """The most important things that the report says, short enough for a row of a table."""
        problem = ""
        if isinstance(self.error, ProgramError):
            said = self.complaint.message
            problem = f"{self.error.cause}: {said}" if said else f"{self.error.cause}."
        elif self.error:
            problem = without_file(self.error, spell)
        is_named = not self.verdict_on_total or self.mistakes
        parts = [problem, self.verdict_on_total, self._first_finding if is_named else ""]
        return "; ".join(filter(None, parts)) or " ".join(self.notes)

    def report(self, spell: Spelling) -> Iterator[str]:
        """The lines of the report, which are not yet wrapped or made safe for a terminal."""
        yield self.headline
        if self.error:
            yield self.error.message(spell)
            yield from (_INDENT + line for line in self.complaint.quotation)
        yield from self._beside_the_verdict
        for finding in self._gravest_first:
            yield from ["", finding.heading]
            yield from (_INDENT + line for line in finding.details)
        hints = [ACE_HIGH_HINT] if self.open_rules and self.open_rules.ace_high else []
        for paragraph in self.notes + [f"{hint.spelled(spell)}." for hint in hints + self.hints]:
            yield from ["", paragraph]

    @property
    def _beside_the_verdict(self) -> list[str]:
        lines = []
        if self.open_rules:
            differing = f"{self.differences:,} of {counted(self.rounds or 0, 'test round')}"
            lines.append(f"Project Euler's statement leaves that open. It decides {differing}.")
        lines += self.scope
        if self.hides_ties and (self.open_rules or not self.differences):
            lines.append(HIDES_TIES)
        return lines

    @property
    def _gravest_first(self) -> list[Finding]:
        findings = self.findings + self.miscounts
        return sorted(findings, key=lambda finding: (finding.is_open, not finding.is_named))

    @property
    def _first_finding(self) -> str:
        first, *others = [finding.sentence for finding in self._gravest_first] or [""]
        return f"{first} (and {len(others)} more)" if others else first


def without_file(error: InputError, spell: Spelling) -> str:
    """The message of an error, for a row that already names the file."""
    message = error.at_line(None, None).message(spell)
    return f"line {error.line}: {message}" if error.line else message
