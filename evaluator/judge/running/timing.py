"""Times programs as whole processes, on files of growing size, and checks each answer.

The time of a run is a fixed start-up plus a time for each round. The smallest and the largest run
give both: they are the intercept and the slope of the line through the two. The programs take
turns, so that a busy spell on the machine slows them all, and each turn gives one such line.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import FIRST, SECOND, Winners
from evaluator.judge.running.errors import ProgramError
from evaluator.judge.running.solver import Solver
from evaluator.judge.running.workspace import FILE_SIZE
from evaluator.judge.suite import RANDOM_ROUNDS, text_of_rounds
from evaluator.rules.shuffle import Random

TURNS = 5
TARGET_SECONDS = 1.0  # for the largest run
MAX_ROUNDS = 10_000_000  # about 300 MB
TINY_FILE = 20  # rounds; its time is nearly all start-up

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


class Stop(NamedTuple):
    """The size of file at which a program went wrong, and how."""

    rounds: int
    error: ProgramError


class _ShortReadError(ProgramError):
    """The program gave the answer for the start of the file."""


class Stopwatch:
    """Times one program on repeats of rounds that it is known to get right.

    How many rounds it is given depends on the clock. On new rounds, so would its verdict.
    """

    def __init__(self, solver: Solver, rounds: Sequence[Round]) -> None:
        self.solver = solver
        self.sizes: list[int] = []  # smallest first
        self.timing = Timing()
        self.stop: Stop | None = None
        self.reads_only_the_start = False
        self._block = Random(0).shuffled(list(islice(cycle(rounds), RANDOM_ROUNDS)))
        self._text = text_of_rounds(self._block)

    def find_sizes(self) -> None:
        """Try larger and larger files, until a run is long enough or goes wrong."""
        trial = Timing()
        size: int | None = TINY_FILE
        while size:
            # A program that expects 1,000 lines may fail on fewer, or wait for the rest.
            is_optional = size == TINY_FILE
            try:
                timeout = self.solver.short_timeout if is_optional else self.solver.timeout
                trial.runs[size] = [self._seconds_for(size, timeout)]
            except _ShortReadError:
                self.reads_only_the_start = True
                # A program that is built for 1,000 lines may do as much work on fewer.
                trial.runs = {FILE_SIZE: []}
                break
            except ProgramError as error:
                if not is_optional:
                    self.stop = Stop(size, error)
                    break
            size = FILE_SIZE if is_optional else self._next_size(trial)
        self.sizes = list(trial.runs)
        self._offer(TINY_FILE)  # a class of programs would otherwise fill the disk

    def take_turn(self) -> None:
        for size in reversed(self.sizes):  # so that the smallest file stays on the disk
            if self.stop:
                return
            try:
                seconds = self._seconds_for(size, self.solver.timeout)
                self.timing.runs.setdefault(size, []).append(seconds)
            except ProgramError as error:
                self.stop = Stop(size, error)
                self.timing = Timing()

    def _seconds_for(self, size: int, timeout: float) -> float:
        self._offer(size)
        run = self.solver.run(timeout)
        try:
            self._check(run.stdout, size)
        except ProgramError:
            if size > FILE_SIZE and self._passes(run.stdout, FILE_SIZE):
                raise _ShortReadError(f"read only {FILE_SIZE:,} lines") from None
            raise
        return run.seconds

    def _passes(self, output: str, size: int) -> bool:
        try:
            self._check(output, size)
        except ProgramError:
            return False
        return True

    def _check(self, output: str, size: int) -> None:
        outcomes = self._outcomes(size)
        for counts in self.solver.reader.tallies_in(output, size):
            for outcome, count in counts.items():
                if count != outcomes[outcome]:
                    what = _NAMES.get(outcome, "ties")
                    raise ProgramError(f"counted {count:,} {what}, not {outcomes[outcome]:,},")

    def _outcomes(self, size: int) -> Counter[Winners]:
        whole_blocks, remainder = divmod(size, len(self._block))
        outcomes = Counter(played.winners for played in self._block[:remainder])
        for played in self._block:
            outcomes[played.winners] += whole_blocks
        return outcomes

    def _offer(self, size: int) -> None:
        whole_blocks, remainder = divmod(size, len(self._block))
        blocks = [self._text] * whole_blocks + [text_of_rounds(self._block[:remainder])]
        self.solver.workspace.offer(blocks, size)

    def _next_size(self, trial: Timing) -> int | None:
        """Ten times the last size, or less if that would take too long. None if that is enough."""
        size = max(trial.runs)
        # A slow start-up does not count towards the target, or it would hide the time per round.
        startup = trial.startup_seconds or 0
        working = trial.seconds_for(size) - startup
        allowed = (self.solver.timeout - startup) / 2
        # The first step is the longest, since it shows whether larger files work at all.
        target = allowed if size == FILE_SIZE else min(TARGET_SECONDS, allowed)
        factor = 10 if 10 * working <= target else int(target / working)
        largest = MAX_ROUNDS
        if self.solver.reader.verdict_readers:
            largest = min(largest, _MAX_VERDICTS)
        larger = min(size * factor, largest)
        return larger if larger > size else None


def take_turns(stopwatches: Sequence[Stopwatch], on_progress: Callable[[float], None]) -> None:
    """`on_progress` is given the fraction of the turns that are done."""
    for turn in range(TURNS):
        for stopwatch in stopwatches:
            stopwatch.take_turn()
        on_progress((turn + 1) / TURNS)
