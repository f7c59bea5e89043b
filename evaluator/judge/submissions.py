"""Judges what a program has already printed: a file of verdicts, or a total."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from evaluator.batch.results import Round
from evaluator.errors import counted, quoted
from evaluator.judge.answers.checker import Checker, Comparison
from evaluator.judge.answers.files import AnswerFile
from evaluator.judge.diagnosis.findings import Total, group_by_symptom
from evaluator.judge.diagnosis.model import can_model
from evaluator.judge.diagnosis.naming import (
    Diagnosis,
    diagnose,
    max_rounds_to_try_each_mistake,
    mistakes_giving_total,
)
from evaluator.judge.judgement import Judgement
from evaluator.judge.open_rules import open_rules_behind
from evaluator.rules.games import GAMES

_MAX_SUSPECTS = 3


def judge_answers(answers: AnswerFile, rounds: Iterable[Round]) -> Judgement:
    """A file that cannot be read to its end is judged up to there, and the result has the error."""
    checker = Checker(answers)
    error = checker.check(rounds)
    found = checker.result
    result = Judgement(
        rounds=found.answered,
        differences=found.differences,
        wrong_answers=found.first_differences,
        causes=found.causes,
        hides_ties=found.hides_ties,
        error=error,
    )
    if found.differences:
        _explain(found, result)
    if error:
        result.open_rules = None
    else:
        for sentence in checker.miscounts():
            result.add_miscount(sentence)
        for line in checker.unchecked_lines():
            result.notes.append(f"We did not check its closing line, {quoted(line)}.")
    return result


def _explain(found: Comparison, result: Judgement) -> None:
    if found.looks_swapped:
        result.notes.append(
            "Nearly every answer is the opposite of ours:"
            " the players may be swapped, or counted from 0."
        )
        return
    if found.can_be_diagnosed:
        result.diagnosis = diagnose(found.evidence)
        result.open_rules = open_rules_behind(found.evidence)
    else:
        result.diagnosis = Diagnosis([], group_by_symptom(found.first_differences))
        result.notes.append(
            f"Mistakes are named only for files of up to {counted(len(found.evidence), 'round')}."
            f" This report covers the first {counted(len(found.first_differences), 'difference')}."
        )


def judge_total(claimed: int, rounds: Iterator[Round]) -> Judgement:
    """Judge a number of wins for Player 1. There must be at least one round."""
    first = next(rounds)
    kept = [first, *islice(rounds, max_rounds_to_try_each_mistake(first) - 1)]
    count = 0
    wins = [0] * len(first.hands)
    for played in chain(kept, rounds):
        count += 1
        if len(played.winners) == 1:
            wins[played.winners[0]] += 1
    if claimed == wins[0]:
        return Judgement(rounds=count, differences=0, total=Total(claimed, wins[0], []))

    suspects = None
    if count == len(kept) and can_model(GAMES[first.game]):
        suspects = list(islice(mistakes_giving_total(kept, claimed), _MAX_SUSPECTS + 1))
    has_many = len(suspects or []) > _MAX_SUSPECTS
    if has_many:
        suspects = []
    if claimed in wins:
        suspects = [f"It counts Player {wins.index(claimed) + 1}'s wins.", *(suspects or [])]
    total = Total(claimed, wins[0], suspects, has_many)
    return Judgement(rounds=count, differences=1, total=total)
