"""The fourth step: times programs as whole processes, on fresh random rounds.

The time of a run is a fixed start-up plus a time for each round. A small and a large file give
both: they are the intercept and the slope of the line through the two runs. The programs take
turns, so that a busy spell on the machine slows them all, and each turn gives one such line.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import compress, count, islice
from statistics import quantiles
from typing import NamedTuple

from evaluator import kernel
from evaluator.batch.options import Options
from evaluator.batch.scan import SourceScan
from evaluator.batch.tally import tally
from evaluator.dealer.deal import dealt_text
from evaluator.judge.judgement import Judgement
from evaluator.judge.open_rules import GAMES_WITH_OPEN_RULES
from evaluator.judge.running.errors import Fault, ProgramError
from evaluator.judge.running.formats import FILE_SIZE
from evaluator.judge.running.solver import Solver
from evaluator.rules.explain import is_wheel
from evaluator.rules.games import Game
from evaluator.rules.scores import scores_by_rating

TURNS = 5
MAX_ROUNDS = 10_000_000 if kernel.NATIVE_ENGINES else 20_000  # Python deals slowly

_TARGET_SECONDS = 1.0  # for the rounds of the large file
_MAX_VERDICTS = 200_000  # reading more takes too long
_BUSY_FACTOR = 1.5
_CPU_CLOCK_ERROR = 0.1  # seconds, over all of a program's runs
_BUSY = "Its runs took far longer than their CPU time, so the machine may be too busy to time it."


class Spread(NamedTuple):
    """A time that was measured once in each turn."""

    low: float
    median: float
    high: float
    noise: float  # the interquartile range

    @property
    def is_clear(self) -> bool:
        return self.low > self.noise


def spread_of(seconds: Sequence[float]) -> Spread | None:
    if not seconds:
        return None
    lower, median, upper = quantiles(seconds, method="inclusive")
    return Spread(min(seconds), median, max(seconds), upper - lower)


@dataclass
class Timing:
    small: list[float] = field(default_factory=list)  # the seconds for FILE_SIZE rounds, by turn
    large: list[float] = field(default_factory=list)  # and for `size` rounds, if that is more
    size: int = FILE_SIZE
    cpu_seconds: float = 0  # in all of those runs, if the system says
    limit: str = ""  # why it was given no larger file, in words that follow "It"
    error: ProgramError | None = None  # why it was not timed

    @property
    def small_run(self) -> Spread | None:
        return spread_of(self.small)

    @property
    def per_round(self) -> Spread | None:
        return spread_of(self._slopes())

    @property
    def startup(self) -> Spread | None:
        turns = zip(self.small, self._slopes(), strict=False)
        return spread_of([seconds - FILE_SIZE * slope for seconds, slope in turns])

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.limit and self.small:
            notes.append(f"It {self.limit}, so it was timed on {self.size:,}.")
        if self.per_round and not self.per_round.is_clear:
            notes.append("Its time per comparison is lost in the noise.")
        wall_seconds = sum(self.small + self.large)
        if 0 < self.cpu_seconds < (wall_seconds - _CPU_CLOCK_ERROR) / _BUSY_FACTOR:
            notes.append(_BUSY)
        return notes

    def _slopes(self) -> list[float]:
        turns = zip(self.small, self.large, strict=False)
        return [(large - small) / (self.size - FILE_SIZE) for small, large in turns]


class Stopwatch:
    """Times one program, of which we know what `result` says, and fills in `timing`."""

    def __init__(self, solver: Solver, result: Judgement, timing: Timing, most_rounds: int) -> None:
        self.solver = solver
        self.result = result
        self.timing = timing
        self._most_rounds = min(most_rounds, MAX_ROUNDS)
        if solver.reader.verdicts:
            self._most_rounds = min(self._most_rounds, _MAX_VERDICTS)
        self._seeds = (solver.suite.seed ^ number for number in count(1))

    def take_turn(self) -> None:
        timing = self.timing
        if timing.error:
            return
        try:
            if not timing.small:
                self._find_size()
            cpu_before = _cpu_seconds()
            timing.small.append(self._seconds_for(FILE_SIZE))
            if timing.size > FILE_SIZE:
                timing.large.append(self._seconds_for(timing.size))
            timing.cpu_seconds += _cpu_seconds() - cpu_before
        except ProgramError as error:
            timing.error = error
            timing.small.clear()
            timing.large.clear()

    def _find_size(self) -> None:
        """Try files up to ten times the last, until a run is long enough or goes wrong."""
        first = self._seconds_for(FILE_SIZE)
        growth = 10 if 10 * first < self.solver.timeout else 2
        while growth > 1 and self.timing.size < self._most_rounds:
            size = min(self.timing.size * growth, self._most_rounds)
            try:
                working = self._seconds_for(size) - first
            except ProgramError as error:
                # A fixed buffer or a timeout is no mistake, if the program suits the puzzle's file.
                if error.fault is not Fault.HANG and self.solver.reads_all_of(size):
                    raise
                self.timing.limit = error.problem
                if error.fault is Fault.MISCOUNT:
                    self.timing.limit = f"does not read all of {size:,} rounds"
                return
            self.timing.size = size
            growth = int(_TARGET_SECONDS / max(working, _TARGET_SECONDS / 10))

    def _seconds_for(self, size: int) -> float:
        game = self.solver.suite.game
        text = _fresh_rounds(size, game, next(self._seeds), with_open_rules=bool(self.result))
        expected = tally(BytesIO(text), game=game.name).wins[0]
        try:
            run = self.solver.run(text)
            wins = self.solver.reader.first_wins_in(run.stdout)
            if wins is None:
                raise ProgramError(Fault.UNREADABLE, "printed no total that we can read")
            if wins != expected and not self._is_excused(size):
                problem = f"counted {wins:,} wins for Player 1, not {expected:,},"
                raise ProgramError(Fault.MISCOUNT, problem)
        except ProgramError as error:
            error.problem += f" on a timed file of {size:,} rounds"
            raise
        return run.seconds

    def _is_excused(self, size: int) -> bool:
        """Known mistakes excuse a wrong total, provided that the program reads the whole file."""
        if self.result or self.result.open_rules:
            return False
        return size <= self.timing.size or self.solver.reads_all_of(size)


def take_turns(stopwatches: Sequence[Stopwatch]) -> None:
    for _ in range(TURNS):
        for stopwatch in stopwatches:
            stopwatch.take_turn()


def _cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _fresh_rounds(size: int, game: Game, seed: int, with_open_rules: bool) -> bytes:
    file = BytesIO()
    if with_open_rules or game.name not in GAMES_WITH_OPEN_RULES:
        file.writelines(dealt_text(size, seed, game, 2, "auto"))
    else:
        file.writelines(islice(_without_open_rules(2 * size, game, seed), size))
    return file.getvalue()


def _without_open_rules(count: int, game: Game, seed: int) -> Iterator[bytes]:
    """Of so many random rounds, the lines of those that are not ties, and have no A-2-3-4-5."""
    scores = scores_by_rating(game.name)
    wheels = {rating for rating, score in scores.items() if is_wheel(score, game)}
    for block in dealt_text(count, seed, game, 2, "auto"):
        batches = SourceScan(BytesIO(block), Options(game=game.name, each=True).checked())
        ratings = (pair for batch in batches for pair in zip(*batch.ratings, strict=True))
        kept = [pair[0] != pair[1] and wheels.isdisjoint(pair) for pair in ratings]
        yield from compress(block.splitlines(keepends=True), kept)
