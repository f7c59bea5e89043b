"""Times programs as whole processes, on files of growing size, and checks each answer.

The time of a run is a fixed start-up plus a time for each round. The smallest and the largest run
give both: they are the intercept and the slope of the line through the two. The programs take
turns, so that a busy spell on the machine slows them all, and each turn gives one such line.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from evaluator import kernel
from evaluator.errors import Hint
from evaluator.judge.answers.claims import FIRST, SECOND, Winners
from evaluator.judge.answers.gauges import PrintedNumber
from evaluator.judge.answers.outputs import OutputReader
from evaluator.judge.diagnosis.findings import Finding
from evaluator.judge.judgement import Judgement
from evaluator.judge.running.errors import Fault, ProgramError, excerpt_of
from evaluator.judge.running.formats import FILE_SIZE
from evaluator.judge.running.solver import Solver
from evaluator.judge.running.workspace import Workspace
from evaluator.judge.suite import Suite, text_of_rounds

TURNS = 5
TARGET_SECONDS = 1.0  # for the largest run
MAX_ROUNDS = 10_000_000  # about 300 MB

_MAX_VERDICTS = 200_000  # reading more takes too long
_NAMES = {FIRST: "wins for Player 1", SECOND: "wins for Player 2"}
_MIN_GROWTH = 1.2  # a largest run that is not this much longer than the smallest is only noise


class Spread(NamedTuple):
    low: float
    median: float
    high: float

    def overlaps(self, other: "Spread") -> bool:
        return self.low <= other.high and other.low <= self.high


@dataclass
class Timing:
    runs: dict[int, list[float]] = field(default_factory=dict)  # by size: the seconds in each turn

    def seconds_for(self, size: int) -> float:
        return median(self.runs[size])

    @property
    def seconds_per_round(self) -> Spread | None:
        """The time that each further round adds, or None if the runs do not show it."""
        if len(self.runs) < 2:
            return None
        small = min(self.runs)
        large = max(self.runs)
        if self.seconds_for(large) < _MIN_GROWTH * self.seconds_for(small):
            return None
        turns = zip(self.runs[small], self.runs[large], strict=True)
        slopes = [max(longer - shorter, 0) / (large - small) for shorter, longer in turns]
        return Spread(min(slopes), median(slopes), max(slopes))

    @property
    def startup_seconds(self) -> float | None:
        if len(self.runs) < 2:
            return None
        small = min(self.runs)
        per_round = self.seconds_per_round
        return max(self.seconds_for(small) - small * (per_round.median if per_round else 0), 0)


class Stopwatch:
    """Times one program on repeats of rounds that it is known to get right."""

    def __init__(self, solver: Solver, most_rounds: int, result: Judgement) -> None:
        self.solver = solver
        self.most_rounds = min(most_rounds, MAX_ROUNDS)
        self.result = result
        self.sizes: list[int] = []  # smallest first
        self.timing = Timing()
        wrong = set(result.wrong_rounds)
        self._block = [played for played in solver.suite.ordinary_rounds if played not in wrong]
        if result.differences and not result.open_rules:
            self._block = [solver.suite.easy_win, solver.suite.easy_loss]
        if result.rounds:
            self._find_sizes()

    def _find_sizes(self) -> None:
        """Try larger and larger files, until a run is long enough or goes wrong."""
        first = Timing()
        size: int | None = FILE_SIZE
        while size:
            try:
                first.runs[size] = [self._seconds_for(size)]
            except ProgramError as error:
                if error.fault is Fault.MISCOUNT and not self.solver.reads_all_of(size):
                    limit = f"It reads only the first {max(first.runs, default=0):,} lines"
                    self.result.scope.append(f"{limit}, so it was not timed on larger files.")
                else:
                    self._stop(size, error)
                break
            size = self._next_size(first)
        self.sizes = list(first.runs)

    def take_turn(self) -> None:
        for size in self.sizes:
            try:
                self.timing.runs.setdefault(size, []).append(self._seconds_for(size))
            except ProgramError as error:
                self._stop(size, error)
                self.timing = Timing()
                self.sizes = []
                return

    def _stop(self, size: int, error: ProgramError) -> None:
        sentence = f"It {error.problem} on a timed file of {size:,} rounds."
        self.result.add_miscount(Finding(sentence, details=excerpt_of(error.printed).quotation))
        words = f"If it is meant for no more than {FILE_SIZE:,} rounds, give"
        self.result.hints += [*error.hints, Hint(words, timing=False)]

    def _seconds_for(self, size: int) -> float:
        copies, remainder = divmod(size, len(self._block))
        rest = self._block[:remainder]
        run = self.solver.run(text_of_rounds(self._block) * copies + text_of_rounds(rest))
        outcomes: Counter[Winners] = Counter(played.winners for played in rest)
        for played in self._block:
            outcomes[played.winners] += copies
        for outcome, count in {FIRST: self.solver.reader.first_wins_in(run.stdout) or 0}.items():
            if count != outcomes[outcome]:
                problem = (
                    f"counted {count:,} {_NAMES.get(outcome, 'ties')}, not {outcomes[outcome]:,},"
                )
                raise ProgramError(Fault.MISCOUNT, problem)
        return run.seconds

    def _next_size(self, times: Timing) -> int | None:
        """Ten times the last size, or less if that would take too long. None if that is enough."""
        size = max(times.runs)
        # A slow start-up does not count towards the target, or it would hide the time per round.
        startup = times.startup_seconds or 0
        working = times.seconds_for(size) - startup
        allowed = (self.solver.timeout - startup) / 2
        # The first step is the longest, since it shows whether larger files work at all.
        target = allowed if size == FILE_SIZE else min(TARGET_SECONDS, allowed)
        factor = 10 if 10 * working <= target else int(target / working)
        largest = self.most_rounds
        if self.solver.reader.verdicts:
            largest = min(largest, _MAX_VERDICTS)
        larger = min(size * factor, largest)
        return larger if larger > size else None


def our_stopwatch(workspace: Workspace, suite: Suite) -> Stopwatch:
    reader = OutputReader(None, {FIRST: PrintedNumber("", r"(\d+)", "", 0)}, [])
    stopwatch = Stopwatch(Solver(workspace.run, suite, 600, reader, []), MAX_ROUNDS, Judgement())
    stopwatch.sizes = [FILE_SIZE, min(MAX_ROUNDS, MAX_ROUNDS if kernel.NATIVE_ENGINES else 100_000)]
    return stopwatch


def take_turns(stopwatches: Sequence[Stopwatch]) -> Iterator[float]:
    """Yields the share of the turns that are done."""
    for turn in range(TURNS):
        for stopwatch in stopwatches:
            stopwatch.take_turn()
        yield (turn + 1) / TURNS
