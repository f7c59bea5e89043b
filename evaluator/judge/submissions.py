"""Judges what a program has already printed: a file of verdicts, or a total."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from evaluator.batch.results import Round
from evaluator.errors import counted
from evaluator.judge.answers.checker import Checker, Comparison
from evaluator.judge.answers.files import AnswerFile
from evaluator.judge.diagnosis.findings import Total, group_by_symptom
from evaluator.judge.diagnosis.model import can_model
from evaluator.judge.diagnosis.naming import (
    Diagnosis,
    diagnose,
    max_rounds_to_try_each_mistake,
    mistakes_giving_total,
    note_on_open_rules,
)
from evaluator.judge.judgement import Judgement
from evaluator.rules.games import GAMES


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
        error=error,
    )
    if found.differences:
        _explain(found, result)
    if not error and checker.closing_total_disagrees():
        wins = counted(found.claimed_wins, "win")
        result.notes.append(
            f"The closing total differs from the answers, which give Player 1 {wins}."
        )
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
    else:
        result.diagnosis = Diagnosis([], group_by_symptom(found.first_differences))
        result.notes.append(
            f"Mistakes are named only for files of up to {counted(len(found.evidence), 'round')}."
            f" This report covers the first {counted(len(found.first_differences), 'difference')}."
        )
    if len(found.first_differences) == found.differences:
        open_rules = note_on_open_rules(result.wrong_rounds)
        if open_rules:
            result.notes.append(open_rules)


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
        suspects = mistakes_giving_total(kept, claimed)
    if claimed in wins:
        suspects = [f"It counts Player {wins.index(claimed) + 1}'s wins.", *(suspects or [])]
    return Judgement(rounds=count, differences=1, total=Total(claimed, wins[0], suspects))
