"""Judges a program from start to finish.

1. running/ copies its project, and learns from easy rounds how it reads and what it prints.
2. search.py finds its answer to each round of the suite.
3. running/timing.py times it on larger files.
4. diagnosis/ names the mistakes behind its wrong answers.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.errors import Hint, counted
from evaluator.judge.diagnosis.findings import FailureGroup
from evaluator.judge.diagnosis.naming import diagnose, has_wheel, note_on_open_rules
from evaluator.judge.judgement import Judgement
from evaluator.judge.running import timing
from evaluator.judge.running.errors import HangError, ProgramError, RunawayError
from evaluator.judge.running.fitting import fitted_solver
from evaluator.judge.running.solver import TIMEOUT_HINT, Solver, VerdictCountError
from evaluator.judge.running.workspace import FILE_SIZE, Program, Workspace, workspace_for
from evaluator.judge.search import Failure, InconsistentError, Search
from evaluator.judge.suite import Suite, scored_rounds
from evaluator.rules.explain import category_phrase, wheel_name
from evaluator.rules.games import Category, Game

_SEARCH_SHARE = 0.5  # of the progress bar; timing has the rest
_MAX_TIMED_SIZES = 6


class Settings(NamedTuple):
    seed: int
    timeout: float  # seconds, for one run
    timed: bool


def judge(
    program: Program, suite: Suite, settings: Settings, progress: Callable[[float], None]
) -> Judgement:
    """Judge a program. `progress` is given the fraction of the work that is done."""
    with workspace_for(program, suite.game) as workspace:
        return _judge_in(workspace, suite, settings, progress)


def _judge_in(
    workspace: Workspace, suite: Suite, settings: Settings, progress: Callable[[float], None]
) -> Judgement:
    result = Judgement()
    try:
        solver = fitted_solver(workspace, suite, settings.timeout)
        _check_the_ends(solver, result)
    except ProgramError as error:
        return Judgement(error=error)

    meter = _Meter(progress, len(suite.rounds))
    search = Search(solver, meter.count_rounds)
    try:
        search.examine(suite.rounds)
        if settings.timed:
            _time(search, settings, result, meter)
    except InconsistentError as error:
        # Which rounds are wrong cannot be known, but a wrong total proves that at least one is.
        return Judgement(differences=1 if search.saw_wrong_total else None, error=error)
    _summarise(search, result)
    return result


def _check_the_ends(solver: Solver, result: Judgement) -> None:
    """Whether it counts the first and the last line once each, or takes the first for a count."""
    layout = solver.workspace.layout
    has_count_line = layout is not None and layout.count_line
    if has_count_line and not solver.workspace.program.count_line:
        result.notes.append("It needs the number of rounds on the first line, so we put it there.")
    if not solver.total_reader:
        return
    for name, position in ("first", 0), ("last", -1):
        times_counted = solver.times_counted(position)
        if times_counted < 1:
            result.miscounts.append(f"It skips the {name} line of the file.")
        elif times_counted > 1:
            result.miscounts.append(f"It counts the {name} line of the file twice.")
        if times_counted < 1 and position == 0 and not has_count_line:
            hint = Hint("If the first line is for the number of rounds, give", count_line=True)
            result.hints.append(hint)


class _Meter:
    """Turns the steps of the search and the timing into a fraction of the whole."""

    def __init__(self, progress: Callable[[float], None], suite_size: int) -> None:
        self.progress = progress
        self.suite_size = suite_size
        self.done = 0.0

    def count_rounds(self, rounds: int) -> None:
        self._advance(_SEARCH_SHARE * rounds / self.suite_size)

    def count_timed_size(self) -> None:
        self._advance((1 - _SEARCH_SHARE) / _MAX_TIMED_SIZES)

    def _advance(self, fraction: float) -> None:
        self.done = min(self.done + fraction, 1)
        self.progress(self.done)


def _time(search: Search, settings: Settings, result: Judgement, meter: _Meter) -> None:
    solver = search.solver
    if result.miscounts:
        result.notes.append("It was not timed, because its totals cannot be checked.")
        return
    is_faulty = _has_differences(search)
    if is_faulty:
        deal = timing.repeating_deal(_rounds_answered_rightly(search))
    else:
        deal = timing.random_deal(solver.suite.game, settings.seed)
    result.times, stop = timing.time_solver(solver, deal, settings.timeout, meter.count_timed_size)
    if stop is None:
        return

    if stop.rounds > FILE_SIZE >= result.times.points[-1].rounds:
        # A program that is built for 1,000 lines may do as much work on fewer, so only that counts.
        result.times = timing.Timing(result.times.points[-1:])
    if _reads_only_the_usual_length(solver, deal, stop):
        cause = f"It reads only the first {FILE_SIZE:,} lines"
        if solver.workspace.sources:
            cause += ", or has the rounds in its source"
        result.notes.append(f"{cause}, so it was not timed on larger files.")
        return
    if not is_faulty and not isinstance(stop.error, RunawayError):
        # The large file may hold a rare round that the suite lacks.
        search.examine(_narrowed_down(solver, deal, stop.rounds, settings.timeout))
        if _has_differences(search):
            return
    problem = f"{stop.error.problem}, on a file of {stop.rounds:,} rounds"
    if isinstance(stop.error, timing.WrongTotalError):
        advice = "No single round is the cause, so the file's size may be."
        result.error = ProgramError(problem, advice)
    else:
        result.notes.append(f"It {problem}. Timing stopped there.")


def _has_differences(search: Search) -> bool:
    return bool(search.failures) or not all(answer.is_right for answer in search.answers)


def _rounds_answered_rightly(search: Search) -> list[Round]:
    suite = search.solver.suite
    right = {answer.round for answer in search.answers if answer.is_right}
    return [suite.easy_win, suite.easy_loss, *filter(right.__contains__, suite.random_rounds)]


def _reads_only_the_usual_length(solver: Solver, deal: timing.Deal, stop: timing.Stop) -> bool:
    if stop.rounds <= FILE_SIZE:
        return False
    if isinstance(stop.error, timing.WrongTotalError):
        return stop.error.total == timing.wins_in(b"".join(deal(FILE_SIZE)), solver.suite.game)
    return isinstance(stop.error, VerdictCountError) and stop.error.verdicts == FILE_SIZE


def _narrowed_down(solver: Solver, deal: timing.Deal, size: int, timeout: float) -> list[Round]:
    """Halve a large file that goes wrong, down to a part that is small enough to search."""
    game = solver.suite.game
    text = b"".join(deal(size))
    line_size = len(text) // size
    while size > FILE_SIZE:
        half = size // 2
        first_half = text[: half * line_size]
        if _goes_wrong(solver, first_half, half, timeout):
            text = first_half
        else:
            text = text[len(first_half) :]
        size = len(text) // line_size
    return scored_rounds(text, game)


def _goes_wrong(solver: Solver, text: bytes, size: int, timeout: float) -> bool:
    try:
        solver.workspace.offer([text], size)
        total = solver.total_in(solver.workspace.run(timeout), size)
    except ProgramError:
        return True
    return total != timing.wins_in(text, solver.suite.game)


def _summarise(search: Search, result: Judgement) -> None:
    game = search.solver.suite.game
    result.wrong_answers = [answer for answer in search.answers if not answer.is_right]
    result.failures = _group_failures(search.failures, game)
    result.rounds = len(search.answers) + len(search.failures)
    result.differences = len(result.wrong_rounds) + len(result.miscounts)
    result.diagnosis = diagnose(search.answers)
    if any(isinstance(failure.error, HangError) for failure in search.failures):
        result.hints.append(TIMEOUT_HINT)
    if search.untested:
        untested = counted(search.untested, "more round")
        result.notes.append(f"Because it kept failing, we left {untested} untested.")
    elif not result.miscounts:
        open_rules = note_on_open_rules(result.wrong_rounds)
        if open_rules:
            result.notes.insert(0, open_rules)


def _group_failures(failures: Sequence[Failure], game: Game) -> list[FailureGroup]:
    by_problem: dict[str, list[Failure]] = defaultdict(list)
    for failure in failures:
        by_problem[failure.error.problem].append(failure)

    groups = []
    for problem, alike in by_problem.items():
        rounds = [failure.round for failure in alike]
        sentence = f"It {problem} on {_what_they_share(rounds, game)}."
        groups.append(FailureGroup(sentence, rounds, alike[0].error.printed))
    return groups


def _what_they_share(rounds: Sequence[Round], game: Game) -> str:
    if all(len(played.winners) > 1 for played in rounds):
        return "ties"
    if all(has_wheel(played) for played in rounds):
        return f"rounds with {wheel_name(game)}"
    for category in reversed(Category):
        if all(category in [score.category for score in played.scores] for played in rounds):
            return f"some rounds with {category_phrase(category, game)}"
    return "some rounds"
