"""Judges programs from start to finish.

1. running/ copies a program's project, and learns from easy rounds how it reads and what it prints.
2. search.py finds its answers to the user's own file and to the edge cases.
3. diagnosis/ names the mistakes behind its wrong answers, and tests each name on fresh rounds.
4. Unless it has real mistakes, the search goes on with the ladder, and with random rounds.
5. running/timing.py times all the programs in turn.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import NamedTuple

from evaluator import kernel
from evaluator.batch.results import Round
from evaluator.errors import Hint, counted
from evaluator.judge import report
from evaluator.judge.answers.claims import FIRST, FIRST_DOES_NOT_WIN, Answer
from evaluator.judge.diagnosis.findings import group_failures
from evaluator.judge.diagnosis.naming import Trials
from evaluator.judge.diagnosis.theories import Theory, predictor
from evaluator.judge.judgement import Judgement
from evaluator.judge.open_rules import ACE_HIGH_GAME, OpenRules, is_tie, open_rules_behind
from evaluator.judge.running import timing
from evaluator.judge.running.errors import HangError, ProgramError, UnreadableError
from evaluator.judge.running.fitting import fitted_solver
from evaluator.judge.running.solver import TIMEOUT_HINT, Solver
from evaluator.judge.running.timing import Stopwatch, Timing
from evaluator.judge.running.workspace import FILE_SIZE, Program, Workspace, workspace_for
from evaluator.judge.search import FlakyError, Search
from evaluator.judge.suite import (
    MAX_OWN_ROUNDS,
    Suite,
    ladder_rounds,
    line_of_round,
    own_rounds,
    random_rounds,
)
from evaluator.parallel import Progress
from evaluator.rules.games import GAMES
from evaluator.rules.shuffle import Random

_USUAL_ROUNDS = 36_000  # that a right program is tested on, for the progress bar
_OUR_TIMEOUT = 600  # seconds
_MAX_ROUNDS_IN_PYTHON = 100_000  # without the kernel, our own tally of more takes too long
_DEPENDS_ON_OTHER_ROUNDS = (
    "Its answer to a round depends on the other rounds in the file, or changes from run to run."
    " A variable may be left over from the round before."
)


class Settings(NamedTuple):
    seed: int
    timeout: float  # seconds, for one run
    ours: Program | None  # to be timed beside them; None if nothing is to be timed


def judge(
    programs: Sequence[Program], suite: Suite, settings: Settings, progress: Progress
) -> tuple[list[Judgement], Timing]:
    """A judgement of each program, and our own times."""
    steps = len(programs) * (2 if settings.ours else 1)
    trials: list[_Trial] = []

    def report_fraction(fraction: float) -> None:
        progress(len(trials) + fraction, steps)

    def report_turns(fraction: float) -> None:
        progress(len(trials) * (1 + fraction), steps)

    with ExitStack() as kept:
        for program in programs:
            with ExitStack() as stack:
                workspace = stack.enter_context(workspace_for(program, suite.game))
                trial = _Trial(suite, settings, report_fraction)
                trial.run(workspace)
                trials.append(trial)
                if trial.stopwatch:
                    kept.push(stack.pop_all())

        stopwatches = [trial.stopwatch for trial in trials if trial.stopwatch]
        if not stopwatches or not settings.ours:
            return [trial.result for trial in trials], Timing()
        workspace = kept.enter_context(workspace_for(settings.ours, suite.game, with_project=False))
        ours = _our_stopwatch(workspace, suite, settings.seed, stopwatches)
        timing.take_turns([*stopwatches, ours], report_turns)

    for trial in trials:
        trial.add_times()
    return [trial.result for trial in trials], ours.timing


def _our_stopwatch(
    workspace: Workspace, suite: Suite, seed: int, others: Sequence[Stopwatch]
) -> Stopwatch:
    stopwatch = Stopwatch(Solver(workspace, suite, _OUR_TIMEOUT), random_rounds(suite.game, seed))
    largest = timing.MAX_ROUNDS
    if not kernel.NATIVE_ENGINES:
        largest = min(largest, _MAX_ROUNDS_IN_PYTHON)
    # A report on one program shows ours beside it at each size. A ranking needs only the totals.
    shared = [size for size in others[0].sizes if size < largest] if len(others) == 1 else []
    stopwatch.sizes = sorted({timing.TINY_FILE, *shared, largest})
    return stopwatch


class _Trial:
    """The judging of one program."""

    def __init__(self, suite: Suite, settings: Settings, progress: Callable[[float], None]) -> None:
        self.suite = suite
        self.settings = settings
        self.result = Judgement()
        self.stopwatch: Stopwatch | None = None
        self._progress = progress
        self._rounds_done = 0
        self._covered: list[str] = []
        self._random_rounds = suite.random_rounds

    def run(self, workspace: Workspace) -> None:
        try:
            solver = fitted_solver(workspace, self.suite, self.settings.timeout)
            _check_the_ends(solver, self.result)
        except ProgramError as error:
            self.result = Judgement(error=error)
            return

        search = Search(solver, self._count_rounds)
        trials = Trials(search.ask, self.settings.seed)
        try:
            self._test(search, trials)
        except FlakyError as error:
            self.result.error = error
        _summarise(search, trials, self.result)
        if not self.result.error and (self.result.open_rules or not self.result.differences):
            self.result.scope.insert(0, report.on_coverage(self._covered))
        if self.settings.ours:
            self._prepare_timing(search)

    def _count_rounds(self, rounds: int) -> None:
        self._rounds_done += rounds
        self._progress(min(self._rounds_done / _USUAL_ROUNDS, 1))

    def _test(self, search: Search, trials: Trials) -> None:
        def answers_given(theory: Theory) -> list[Answer]:
            if theory:
                search.settle(predictor(theory))
            return search.answers

        self._test_own_file(search)
        search.examine(self.suite.rounds)
        self._covered.append("the edge cases")
        trials.run(answers_given)
        search.answers += trials.unexplained()

        rules = _open_rules(search)
        if self.result.miscounts or search.solver.reader.miscounts:
            return
        if rules or not _has_differences(search):
            self._test_the_rest(search, rules or OpenRules(ace_high=False, ties=False))

    def _test_own_file(self, search: Search) -> None:
        hand_files = search.solver.workspace.hand_files
        rounds = own_rounds(hand_files[0], self.suite.game) if hand_files else []
        if not rounds:
            return
        name = str(rounds[0].file)
        if len(rounds) == MAX_OWN_ROUNDS:
            name = f"the first {MAX_OWN_ROUNDS:,} rounds of {name}"
        self._covered.append(name)
        search.examine(rounds)
        total = _first_wins_in_order(search.solver, rounds)
        if total is None:
            return
        expected = sum(1 for played in rounds if played.winners == FIRST)
        verdict = "which is right" if total == expected else f"but the answer is {expected:,}"
        self.result.scope.append(
            f"For {name} it gives Player 1 {counted(total, 'win')}, {verdict}."
        )
        if total != expected and not _has_differences(search) and not self.result.miscounts:
            search.depends_on_other_rounds = True

    def _test_the_rest(self, search: Search, rules: OpenRules) -> None:
        """Under the program's own rules, so that only real mistakes are found."""
        # The search gives it one outcome at a time, so here they are mixed.
        right = [answer.round for answer in search.answers if answer.is_right]
        mixed = Random(self.settings.seed).shuffled(right[-FILE_SIZE:])
        expected = sum(1 for played in mixed if played.winners == FIRST)
        if _first_wins_in_order(search.solver, mixed) != expected:
            search.depends_on_other_rounds = True
            return

        game = GAMES[ACE_HIGH_GAME] if rules.ace_high else self.suite.game
        self._random_rounds = random_rounds(game, self.settings.seed)
        rounds = ladder_rounds(game, self.settings.seed) + self._random_rounds
        search.examine(played for played in rounds if not (rules.ties and is_tie(played)))
        self._covered += ["each score against its neighbours", "random rounds"]

    def _prepare_timing(self, search: Search) -> None:
        if self.result.miscounts or self.result.error:
            self.result.notes.append("It was not timed, because its totals cannot be checked.")
            return
        right = {id(answer.round) for answer in search.answers if answer.is_right}
        rounds = [played for played in self._random_rounds if id(played) in right]
        easy = [self.suite.easy_win, self.suite.easy_loss]
        self.stopwatch = Stopwatch(search.solver, rounds or easy)
        self.stopwatch.find_sizes()

    def add_times(self) -> None:
        if not self.stopwatch:
            return
        result = self.result
        result.times = self.stopwatch.timing
        if self.stopwatch.reads_only_the_start:
            cause = f"It reads only the first {FILE_SIZE:,} lines"
            if self.stopwatch.solver.workspace.sources:
                cause += ", or has the rounds in its source"
            result.scope.append(f"{cause}, so it was not timed on larger files.")
        if not self.stopwatch.stop:
            return

        size, error = self.stopwatch.stop
        problem = f"{error.problem} on a timed file of {size:,} rounds"
        if isinstance(error, UnreadableError):
            result.error = ProgramError(problem)
            return
        result.add_miscount(f"It {problem}. It gets the same rounds right in other files.")
        result.printed = error.printed
        if isinstance(error, HangError) and TIMEOUT_HINT not in result.hints:
            result.hints.append(TIMEOUT_HINT)
        if size > FILE_SIZE:
            words = f"If it is meant for no more than {FILE_SIZE:,} rounds, give"
            result.hints.append(Hint(words, timing=False))


def _check_the_ends(solver: Solver, result: Judgement) -> None:
    """Whether it counts the first and the last line once each, or takes the first for a count."""
    layout = solver.workspace.layout
    has_count_line = layout is not None and layout.count_line
    if has_count_line and not solver.workspace.program.count_line:
        result.notes.append("It needs the number of rounds on the first line, so we put it there.")
    if not solver.reader.count_readers or solver.reader.miscounts:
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


def _first_wins_in_order(solver: Solver, rounds: Sequence[Round]) -> int | None:
    """Its total for the rounds as they come, or None if it fails."""
    starts = range(0, len(rounds), FILE_SIZE)
    with suppress(ProgramError):
        return sum(solver.first_wins(rounds[start : start + FILE_SIZE]) for start in starts)
    return None


def _has_differences(search: Search) -> bool:
    if search.failures or search.depends_on_other_rounds:
        return True
    return not all(answer.is_right for answer in search.answers)


def _open_rules(search: Search) -> OpenRules | None:
    if search.depends_on_other_rounds or not all(map(is_tie, search.unsettled + search.set_aside)):
        return None
    return open_rules_behind(search.answers, [failure.round for failure in search.failures])


def _summarise(search: Search, trials: Trials, result: Judgement) -> None:
    unreadable = [each for each in search.failures if isinstance(each.error, UnreadableError)]
    failures = [each for each in search.failures if each not in unreadable]
    if unreadable:
        played, error = unreadable[0]
        result.error = ProgramError(error.problem, f"The round was {line_of_round(played)}.")

    result.rounds = len(search.answers) + len(failures)
    result.wrong_answers = [answer for answer in search.answers if not answer.is_right]
    result.failures = group_failures(failures)
    result.diagnosis = trials.diagnosis(search.answers)
    result.miscounts += search.solver.reader.miscounts.values()
    if search.depends_on_other_rounds:
        result.miscounts.append(_DEPENDS_ON_OTHER_ROUNDS)
    result.differences = len(result.wrong_rounds) + len(result.miscounts)
    if not result.miscounts and not result.error:
        result.open_rules = _open_rules(search)

    tied = (answer for answer in search.answers if is_tie(answer.round))
    if any(answer.claim is FIRST_DOES_NOT_WIN for answer in tied):
        result.hides_ties = True
    if any(isinstance(failure.error, HangError) for failure in failures):
        result.hints.append(TIMEOUT_HINT)
    left_out = len(search.unsettled) + len(search.set_aside)
    if left_out:
        more = counted(left_out, "more round")
        result.notes.append(f"We stopped at a few examples of each kind, and left {more} untested.")
