"""Takes programs through the steps: fit, search, diagnose, time."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.errors import Hint, InputError, counted
from evaluator.judge.answers.claims import FIRST, hides_a_tie
from evaluator.judge.diagnosis.findings import Finding, group_failures
from evaluator.judge.diagnosis.naming import Diagnosis, diagnose
from evaluator.judge.fitting import fit, learn
from evaluator.judge.judgement import Judgement
from evaluator.judge.open_rules import ACE_HIGH_GAME, OpenRules, is_tie, open_rules_behind
from evaluator.judge.running.errors import Fault, ProgramError, excerpt_of
from evaluator.judge.running.formats import FILE_SIZE
from evaluator.judge.running.solver import PADDING_WINS, Solver
from evaluator.judge.running.workspace import Program, Workspace
from evaluator.judge.search import Evidence, search
from evaluator.judge.suite import MAX_OWN_ROUNDS, Suite, further_rounds, line_of_round, own_rounds
from evaluator.judge.timing import Stopwatch, Timing, take_turns
from evaluator.parallel import Progress
from evaluator.rules.explain import listed
from evaluator.rules.games import GAMES
from evaluator.rules.shuffle import Random

_USUAL_RUNS = 20  # of one program, for the progress bar
_OUR_TIMEOUT = 600  # seconds
_COUNT_LINE_HINT = Hint("If the first line is for the number of rounds, give", count_line=True)
_MORE_MAY_SHOW = "More mistakes may show once these are mended, as we then test further."
_SKIPS = {end: Finding(f"It skips the {end} line of the file.") for end in ("first", "last")}
_DEPENDS_ON_OTHER_ROUNDS = Finding(
    "Its answer to a round depends on the other rounds in the file, or changes from run to run."
    " A variable may be left over from the round before."
)


class Entry(NamedTuple):
    command: str
    result: Judgement
    timing: Timing


def judge(
    programs: list[Program], ours: Program | None, suite: Suite, timeout: float, progress: Progress
) -> tuple[list[Entry], Timing]:
    """An entry for each program, and the times of `ours`. Without that, nothing is timed."""
    usual_runs = len(programs) * _USUAL_RUNS * (2 if ours else 1)
    runs = count(1)
    entries = []
    stopwatches = []
    our_timing = Timing()
    with ExitStack() as stack:
        for program in programs:
            workspace = Workspace(program, suite.game, stack)
            workspace.on_run = lambda: progress(next(runs), usual_runs)
            result, solver = _judge_in(workspace, suite, timeout)
            entries.append(Entry(program.command, result, timing := Timing()))
            if solver and not result.miscounts and not result.error:
                stopwatches.append(Stopwatch(solver, result, timing, workspace.most_rounds()))
        if ours and stopwatches:
            workspace = Workspace(ours, suite.game, stack)
            solver = learn(workspace.run, suite, _OUR_TIMEOUT)
            our_stopwatch = Stopwatch(solver, Judgement(0), our_timing, workspace.most_rounds())
            take_turns([*stopwatches, our_stopwatch])
    for entry in entries:
        _add_timing_error(entry.timing.error, entry.result)
    return entries, our_timing


def _add_timing_error(error: ProgramError | None, result: Judgement) -> None:
    if not error:
        return
    if (result or result.open_rules) and error.fault in (Fault.MISCOUNT, Fault.CRASH):
        details = excerpt_of(error.printed).quotation
        result.add_miscount(Finding(f"It {error.problem}.", details=details))
    else:
        result.notes.append(f"It was not timed, because it {error.problem}.")


def _judge_in(
    workspace: Workspace, suite: Suite, timeout: float
) -> tuple[Judgement, Solver | None]:
    workspace.copy_project()
    try:
        solver = fit(workspace, suite, timeout)
    except InputError as error:
        return Judgement(error=error), None
    own_files = filter(workspace.may_be_its_own, workspace.hand_files)
    result = judge_solver(solver, own_rounds(next(own_files, None), suite.game))
    if not workspace.program.count_line and _SKIPS["first"] in result.miscounts:
        result.hints.append(_COUNT_LINE_HINT)
    return result, solver


def judge_solver(solver: Solver, own: Sequence[Round]) -> Judgement:
    """Search and diagnose. `own` are the rounds of the user's hand file, if there is one."""
    miscounts = list(map(Finding, solver.reader.miscounts)) or list(_miscounted_ends(solver))
    result = Judgement(miscounts=miscounts, notes=[solver.note] if solver.note else [])
    evidence = search(solver, own, Evidence())
    result.own_file_right = False if own else None
    if own and (total := solver.first_wins(own)) is not None:
        expected = _first_wins(own)
        result.own_file_right = total == expected
        verdict = "which is right" if total == expected else f"but the answer is {expected:,}"
        wins = counted(total, "win")
        result.scope.append(f"For {_name_of(own)} it gives Player 1 {wins}, {verdict}.")
        if total != expected and not evidence.has_differences and not result.miscounts:
            evidence.depends_on_other_rounds = True
    evidence, diagnosis = _diagnosed(solver, search(solver, solver.suite.rounds, evidence))

    rules = _open_rules(evidence)
    if result.miscounts or (evidence.has_differences and not rules):
        result.notes.append(_MORE_MAY_SHOW)
    elif not evidence.error:
        evidence = _search_the_rest(solver, evidence, rules or OpenRules(False, False))
    _summarise(evidence, diagnosis, result)
    if result or result.open_rules:
        covered = [_name_of(own)] if own else []
        covered += ["the edge cases", "each score against its neighbours", "random rounds"]
        result.scope.insert(0, f"They cover {listed(covered)}.")
    return result


def _miscounted_ends(solver: Solver) -> Iterator[Finding]:
    """Its total should count the first and the last line once each."""
    win, loss = solver.suite.easy_win, solver.suite.easy_loss
    rest = [loss, *[win] * PADDING_WINS, *[loss] * (FILE_SIZE - PADDING_WINS - 2)]
    for name, rounds in ("first", [win, *rest]), ("last", [*rest, win]):
        wins = solver.first_wins(rounds) if solver.reader.gauges else None
        if wins == PADDING_WINS:
            yield _SKIPS[name]
        elif wins == PADDING_WINS + 2:
            yield Finding(f"It counts the {name} line of the file twice.")


def _diagnosed(solver: Solver, evidence: Evidence) -> tuple[Evidence, Diagnosis]:
    """Search again for as long as the diagnosis wants more rounds answered."""
    diagnosis = diagnose(evidence.answers, solver.suite.seed)
    while diagnosis.wanted:
        rounds = [*evidence.unsettled, *diagnosis.wanted]
        evidence = search(solver, rounds, replace(evidence, unsettled=[]), diagnosis.expect)
        diagnosis = diagnose(evidence.answers, solver.suite.seed, diagnosis)
    return evidence, diagnosis


def _search_the_rest(solver: Solver, evidence: Evidence, rules: OpenRules) -> Evidence:
    """Under the program's own rules, so that only real mistakes are found."""
    # The search gives it one outcome at a time, so here they are mixed.
    right = [answer.round for answer in evidence.answers if answer.is_right]
    mixed = Random(solver.suite.seed).shuffled(right[-FILE_SIZE:])
    if solver.first_wins(mixed) != _first_wins(mixed):
        return replace(evidence, depends_on_other_rounds=True)

    game = GAMES[ACE_HIGH_GAME] if rules.ace_high else solver.suite.game
    rounds = further_rounds(game, solver.suite.seed)
    return search(solver, [each for each in rounds if not (rules.ties and is_tie(each))], evidence)


def _open_rules(evidence: Evidence) -> OpenRules | None:
    left_out = evidence.unsettled + evidence.set_aside
    if evidence.depends_on_other_rounds or not all(map(is_tie, left_out)):
        return None
    return open_rules_behind(evidence.answers, [failure.round for failure in evidence.failures])


def _summarise(evidence: Evidence, diagnosis: Diagnosis, result: Judgement) -> None:
    result.error = evidence.error
    failures = []
    for failure in evidence.failures:
        played, error = failure
        if error.fault is Fault.UNREADABLE:
            advice = f"The round was {line_of_round(played)}."
            result.error = ProgramError(error.fault, error.problem, advice)
        else:
            failures.append(failure)
            result.hints += [hint for hint in error.hints if hint not in result.hints]

    answers = list(filter(diagnosis.is_counted, evidence.answers))
    result.rounds = len(answers) + len(failures)
    result.findings = diagnosis.findings(answers) + group_failures(failures)
    result.rounds_that_differ = len(result.wrong_rounds)
    result.hides_ties = any(map(hides_a_tie, answers))
    if evidence.depends_on_other_rounds:
        result.miscounts.append(_DEPENDS_ON_OTHER_ROUNDS)
    if not result.miscounts and not result.error:
        result.open_rules = _open_rules(evidence)
    if left_out := len(set(evidence.unsettled + evidence.set_aside) - diagnosis.dealt):
        more = counted(left_out, "more round")
        result.notes.append(f"We stopped at a few examples of each kind, and left {more} untested.")


def _first_wins(rounds: Sequence[Round]) -> int:
    return sum(1 for played in rounds if played.winners == FIRST)


def _name_of(own: Sequence[Round]) -> str:
    part = f"the first {MAX_OWN_ROUNDS:,} rounds of " if len(own) == MAX_OWN_ROUNDS else ""
    return f"{part}{own[0].file}"
