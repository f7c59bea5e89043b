"""Judges what a program has already printed: a file of verdicts in constant memory, or a total."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from evaluator.batch.results import Round
from evaluator.errors import InputError, counted, quoted
from evaluator.judge.answers.claims import FIRST, Reply, Winners, hides_a_tie
from evaluator.judge.answers.files import AnswerFile, AnswerLine
from evaluator.judge.answers.totals import UNSAID, Statement, false_statements, statements_in
from evaluator.judge.diagnosis.findings import Finding, group_by_symptom
from evaluator.judge.diagnosis.model import can_model, most_rounds_like
from evaluator.judge.diagnosis.naming import diagnose_once, mistakes_giving_total
from evaluator.judge.judgement import Judgement
from evaluator.judge.open_rules import is_tie, open_rules_behind
from evaluator.rules.explain import decided_by
from evaluator.rules.games import GAMES

_MAX_DIFFERENCES_KEPT = 1000
_MAX_SUSPECTS = 3
_SWAPPED = "Nearly all answers name the loser: the players may be swapped, or counted from 0."


@dataclass
class Marks:
    """How a file of verdicts, or a total, compares with our answers."""

    judgement: Judgement = field(default_factory=Judgement)
    is_total: bool = False
    suspects: list[str] | None = None  # the mistakes that would give that total, if they were tried
    outcomes: Counter[Winners] = field(default_factory=Counter)  # the true ones
    claimed_wins: int = 0  # for Player 1
    losers_named: int = 0  # wrong answers to rounds that have one winner
    causes: Counter[str] = field(default_factory=Counter)  # what decided the rounds that differ
    first_differences: list[Reply] = field(default_factory=list)
    evidence: list[Reply] = field(default_factory=list)  # every answer, up to a limit
    _evidence_limit: int = 0

    def add(self, answer: Reply) -> None:
        played = answer.round
        self._evidence_limit = self._evidence_limit or most_rounds_like(played)
        if len(self.evidence) < self._evidence_limit:
            self.evidence.append(answer)
        self.outcomes[played.winners] += 1
        if answer.claim.holds(FIRST):
            self.claimed_wins += 1
        if hides_a_tie(answer):
            self.judgement.hides_ties = True
        if answer.is_right:
            return
        if not is_tie(played):
            self.losers_named += 1
        self.causes[decided_by(played.scores, played.lows, GAMES[played.game])] += 1
        if len(self.first_differences) < _MAX_DIFFERENCES_KEPT:
            self.first_differences.append(answer)


def judge_answers(answers: AnswerFile, rounds: Iterator[Round]) -> Marks:
    """A file that cannot be read to its end is judged up to there, and its judgement has the error.

    An error in the rounds is not the fault of the answers, and is raised.
    """
    lines = iter(answers)
    first = list(islice(lines, 1))
    if not first and not answers.error and (total := answers.closing_total()) is not None:
        return judge_total(total, rounds, statements_in(answers.closing_lines.values()))

    marks, error = _compared(answers, chain(first, lines), rounds)
    result = marks.judgement
    result.rounds = marks.outcomes.total()
    result.rounds_that_differ = marks.causes.total()
    if result.differences:
        _explain(marks)
    if error:
        result.error = error
        result.open_rules = None
    else:
        _check_closing_lines(answers, marks)
    return marks


def _compared(
    answers: AnswerFile, lines: Iterable[AnswerLine], rounds: Iterator[Round]
) -> tuple[Marks, InputError | None]:
    """There is an error unless the file has exactly one readable answer for each round."""
    # The file's style may not show until its last line, so each is followed until it is ruled out.
    candidates = [(style, Marks()) for style in answers.styles]
    surplus = 0
    for line in lines:
        played = next(rounds, None)
        if played is None:
            surplus += 1
            continue
        possible = []
        for style, marks in candidates:
            if claim := style.claim_of(line.word):
                marks.add(Reply(played, claim))
                possible.append((style, marks))
        if not possible:
            cause = f"{quoted(line.text)} is written unlike the answers above it"
            return candidates[0][1], InputError(cause, line.number, answers.name)
        candidates = possible

    _, marks = candidates[0]
    # In a small file, a closing total such as 2 looks like one more verdict.
    if answers.error or (surplus == 1 and line.text == str(marks.claimed_wins)):
        return marks, answers.error
    missing = sum(1 for _ in rounds)
    if not missing and not surplus:
        return marks, None
    if missing and missing == len(answers.closing_lines):
        return marks, answers.no_verdict_error()
    answered = marks.outcomes.total()
    expected = counted(answered + missing, "answer")
    cause = f"expected {expected}, one for each round, found {answered + surplus:,}"
    return marks, InputError(cause, None, answers.name)


def _explain(marks: Marks) -> None:
    result = marks.judgement
    untied = sum(count for winners, count in marks.outcomes.items() if len(winners) == 1)
    if marks.losers_named >= max(0.9 * untied, 3):
        result.notes.append(_SWAPPED)
    elif len(marks.evidence) == result.rounds:  # any round could contradict a name
        result.findings = diagnose_once(marks.evidence).findings(marks.evidence)
        result.open_rules = open_rules_behind(marks.evidence)
    else:
        result.findings = group_by_symptom(marks.first_differences)
        result.notes.append(
            f"Mistakes are named only for files of up to {counted(len(marks.evidence), 'round')}."
            f" This report covers the first {counted(len(marks.first_differences), 'difference')}."
        )


def _check_closing_lines(answers: AnswerFile, marks: Marks) -> None:
    lines = answers.closing_lines.values()
    statements = statements_in(lines)
    outcomes = marks.outcomes
    if marks.causes:
        # Of wrong answers, only Player 1's wins are known in every style.
        statements = [each for each in statements if each.subject in (1, UNSAID)]
        outcomes = Counter({FIRST: marks.claimed_wins, (): outcomes.total() - marks.claimed_wins})
    for sentence in false_statements(statements, outcomes).values():
        marks.judgement.add_miscount(Finding(sentence))
    for line in lines:
        if not statements_in([line]):
            marks.judgement.notes.append(f"We did not check its closing line, {quoted(line)}.")


def judge_total(claimed: int, rounds: Iterator[Round], others: Sequence[Statement] = ()) -> Marks:
    """There must be at least one round. `others` are the counts that came with the total."""
    first = next(rounds)
    # Here nothing rules a mistake out before the last round, so fewer rounds can be tried.
    kept = [first, *islice(rounds, most_rounds_like(first) // 10 - 1)]
    outcomes = Counter(played.winners for played in chain(kept, rounds))
    expected = outcomes[FIRST]
    verdict = "right" if claimed == expected else "wrong"
    wins = f"Player 1 wins {expected:,} of {counted(outcomes.total(), 'round')}"
    result = Judgement(outcomes.total(), verdict_on_total=f"{claimed:,} is {verdict}: {wins}")
    if claimed == expected:
        result.miscounts = list(map(Finding, false_statements(others, outcomes).values()))
        return Marks(result, True, result.mistakes, outcomes, claimed)

    seats = [seat for seat in range(len(first.hands)) if outcomes[(seat,)] == claimed]
    suspects = [f"It counts Player {seat + 1}'s wins." for seat in seats[:1]]
    can_try = outcomes.total() == len(kept) and can_model(GAMES[first.game])
    known = list(islice(mistakes_giving_total(kept, claimed), _MAX_SUSPECTS + 1)) if can_try else []
    if len(known) > _MAX_SUSPECTS:
        heading = f"Many known mistakes give {claimed:,}, so the total cannot tell which it is."
    elif suspects := suspects + known:
        heading = f"Known mistakes that give {claimed:,} on these rounds:"
    elif can_try:
        heading = f"No single known mistake gives {claimed:,} on these rounds."
    else:
        heading = "No known mistake was tried on these rounds."
    result.add_miscount(Finding(heading, details=suspects, is_named=False))
    return Marks(result, True, suspects if suspects or can_try else None, outcomes, claimed)
