"""Compares a file of answers with the rounds that it answers, in constant memory."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from evaluator.batch.results import Round
from evaluator.errors import Hint, InputError, counted, quoted
from evaluator.judge.answers.claims import FIRST, FIRST_DOES_NOT_WIN, Answer, Winners
from evaluator.judge.answers.files import AnswerFile, AnswerLine
from evaluator.judge.answers.totals import UNSAID, false_statements, statements_in
from evaluator.judge.answers.verdicts import Style
from evaluator.judge.diagnosis.naming import max_rounds_to_diagnose
from evaluator.rules.explain import decided_by
from evaluator.rules.games import GAMES

MAX_DIFFERENCES_KEPT = 1000


@dataclass
class Comparison:
    """How the answers compare with ours, if they are read in one style."""

    style: Style
    answered: int = 0
    claimed_wins: int = 0  # for Player 1
    outcomes: Counter[Winners] = field(default_factory=Counter)  # the true ones
    hides_ties: bool = False  # whether it answered a tie as it would a loss
    untied: int = 0  # rounds with one winner
    untied_differences: int = 0
    causes: Counter[str] = field(default_factory=Counter)  # what decided the rounds that differ
    first_differences: list[Answer] = field(default_factory=list)
    evidence: list[Answer] = field(default_factory=list)  # every answer, up to a limit
    _evidence_limit: int = 0

    @property
    def differences(self) -> int:
        return self.causes.total()

    @property
    def looks_swapped(self) -> bool:
        """Whether nearly every answer names the loser."""
        return self.untied_differences >= max(0.9 * self.untied, 3)

    @property
    def can_be_diagnosed(self) -> bool:
        """A mistake is named only if no round contradicts it, so all must have been kept."""
        return len(self.evidence) == self.answered

    def add(self, answer: Answer) -> None:
        played = answer.round
        if not self.answered:
            self._evidence_limit = max_rounds_to_diagnose(played)
        if self.answered < self._evidence_limit:
            self.evidence.append(answer)
        self.answered += 1
        if answer.claim.holds(FIRST):
            self.claimed_wins += 1
        self.outcomes[played.winners] += 1

        is_untied = len(played.winners) == 1
        if is_untied:
            self.untied += 1
        elif answer.claim is FIRST_DOES_NOT_WIN:
            self.hides_ties = True
        if answer.is_right:
            return
        if is_untied:
            self.untied_differences += 1
        self.causes[decided_by(played.scores, played.lows, GAMES[played.game])] += 1
        if len(self.first_differences) < MAX_DIFFERENCES_KEPT:
            self.first_differences.append(answer)


class Checker:
    """Checks one file of answers. After an error, `result` still has the answers up to there."""

    def __init__(self, answers: AnswerFile) -> None:
        self.answers = answers
        # Which style the file is in may not show until its last line, so each is followed until a
        # word rules it out.
        self._candidates = [Comparison(style) for style in answers.styles]
        self._reading_error: InputError | None = None

    @property
    def result(self) -> Comparison:
        return self._candidates[0]

    def check(self, rounds: Iterable[Round]) -> InputError | None:
        """Return an error unless there is exactly one readable answer for each round.

        An error in the rounds is not the fault of the answers, and is raised.
        """
        remaining_rounds = iter(rounds)
        surplus = 0
        for line in self._readable_lines():
            played = next(remaining_rounds, None)
            if played is None:
                surplus += 1
            elif not self._add(played, line):
                cause = f"{quoted(line.text)} is written unlike the answers above it"
                return InputError(cause, line.number, self.answers.name)
        if self._reading_error:
            return self._reading_error
        # In a small file, a closing total such as 2 looks like one more verdict.
        if surplus == 1 and line.text == str(self.result.claimed_wins):
            surplus = 0

        missing = sum(1 for _ in remaining_rounds)
        if missing and missing == len(self.answers.closing_lines):
            return self.answers.no_verdict_error()
        if missing or surplus:
            return self._count_error(missing, surplus)
        return None

    def miscounts(self) -> list[str]:
        """A sentence for each closing total that does not follow from the answers."""
        found = self.result
        statements = statements_in(line for _, line in self.answers.closing_lines)
        outcomes = found.outcomes
        if found.differences:
            # Of wrong answers, only Player 1's wins are known in every style.
            statements = [each for each in statements if each.subject in (1, UNSAID)]
            outcomes = Counter({FIRST: found.claimed_wins, (): found.answered - found.claimed_wins})
        return list(false_statements(statements, outcomes).values())

    def unchecked_lines(self) -> list[str]:
        return [line for _, line in self.answers.closing_lines if not statements_in([line])]

    def _readable_lines(self) -> Iterator[AnswerLine]:
        try:
            yield from self.answers
        except InputError as error:
            self._reading_error = error
        except OSError as error:
            self._reading_error = InputError(error.strerror or str(error), None, self.answers.name)

    def _add(self, played: Round, line: AnswerLine) -> bool:
        """Count the answer, unless it is in none of the styles that the file may still have."""
        still_possible = []
        for candidate in self._candidates:
            claim = candidate.style.claim_of(line.word)
            if claim:
                candidate.add(Answer(played, claim))
                still_possible.append(candidate)
        if still_possible:
            self._candidates = still_possible
        return bool(still_possible)

    def _count_error(self, missing: int, surplus: int) -> InputError:
        answered = self.result.answered
        expected = counted(answered + missing, "answer")
        cause = f"expected {expected}, one for each round, found {answered + surplus:,}"
        totals = self.answers.closing_numbers()
        hints = []
        if totals and not answered:
            hints.append(Hint("to check a total, give the number itself:", check=totals[0]))
        return InputError(cause, None, self.answers.name, hints=hints)
