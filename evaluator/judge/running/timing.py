"""Times a program as a whole process, on files of growing size, and checks each answer.

The time of a run is a fixed start-up plus a time for each round. The smallest and the largest run
give both: they are the intercept and the slope of the line through the two.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from evaluator import kernel
from evaluator.batch.results import Round
from evaluator.batch.tally import tally
from evaluator.dealer.deal import dealt_text
from evaluator.judge.running.errors import ProgramError
from evaluator.judge.running.process import Run
from evaluator.judge.running.solver import Solver
from evaluator.judge.running.workspace import FILE_SIZE, Program, Workspace, workspace_for
from evaluator.judge.suite import text_of_rounds
from evaluator.rules.games import Game
from evaluator.rules.shuffle import Random

TARGET_SECONDS = 2.0  # for the largest run
MAX_ROUNDS = 10_000_000  # about 300 MB

_TINY_FILE = 20  # rounds; its time is nearly all start-up
_MAX_ROUNDS_IN_PYTHON = 100_000  # without the kernel, dealing and checking more takes too long
_MAX_VERDICTS = 1_000_000  # reading more takes too long
_MAX_REPEATS = 3
_SECONDS_FOR_REPEATS = 0.6
_MIN_GROWTH = 1.2  # a largest run that is not this much longer than the smallest is only noise
_REPEATED_BLOCK = 10_000  # rounds

# Gives the text of a file of so many rounds, in blocks. A smaller file is the start of a larger.
Deal = Callable[[int], Iterable[bytes]]


class Point(NamedTuple):
    rounds: int
    seconds: float


class WrongTotalError(ProgramError):
    def __init__(self, total: int, expected: int) -> None:
        super().__init__(f"gave Player 1 {total:,} wins, where the answer is {expected:,}")
        self.total = total


@dataclass
class Timing:
    points: list[Point] = field(default_factory=list)  # smallest first

    @property
    def seconds_per_round(self) -> float | None:
        """The time that each further round adds, or None if the runs do not show it."""
        if len(self.points) < 2:
            return None
        first = self.points[0]
        last = self.points[-1]
        if last.seconds < _MIN_GROWTH * first.seconds:
            return None
        return (last.seconds - first.seconds) / (last.rounds - first.rounds)

    @property
    def startup_seconds(self) -> float | None:
        if len(self.points) < 2:
            return None
        first = self.points[0]
        return max(first.seconds - first.rounds * (self.seconds_per_round or 0), 0)


class Stop(NamedTuple):
    """The size of file at which timing had to stop, and why."""

    rounds: int
    error: ProgramError


def random_deal(game: Game, seed: int) -> Deal:
    return lambda count: dealt_text(count, seed, game, 2, "auto")


def repeating_deal(rounds: Sequence[Round]) -> Deal:
    """Deal only these rounds, in random order. A faulty program is timed on those it gets right."""
    random = Random(0)
    block = [random.choice(rounds) for _ in range(_REPEATED_BLOCK)]
    text = text_of_rounds(block)

    def deal(count: int) -> Iterator[bytes]:
        whole_blocks, remainder = divmod(count, _REPEATED_BLOCK)
        for _ in range(whole_blocks):
            yield text
        yield text_of_rounds(block[:remainder])

    return deal


def time_solver(
    solver: Solver, deal: Deal, timeout: float, on_point: Callable[[], None]
) -> tuple[Timing, Stop | None]:
    """Time larger and larger files, until a run is long enough or goes wrong."""
    timing = Timing()
    largest = _largest_file() if solver.total_reader else min(_largest_file(), _MAX_VERDICTS)
    size: int | None = _TINY_FILE
    while size:
        # A program that expects 1,000 lines may fail on fewer, or wait for the rest.
        is_optional = size == _TINY_FILE
        limit = solver.short_timeout if is_optional else timeout
        try:
            point = measure(solver.workspace, solver.total_in, deal, size, solver.suite.game, limit)
        except ProgramError as error:
            if not is_optional:
                return timing, Stop(size, error)
        else:
            timing.points.append(point)
        on_point()
        size = FILE_SIZE if size == _TINY_FILE else _next_size(timing, largest, timeout)
    return timing, None


def time_ourselves(program: Program, game: Game, seed: int, sizes: Iterable[int]) -> Timing:
    """Time a program that prints only our own total, at these sizes and at the extremes."""

    def read_total(run: Run, rounds: int) -> int:
        return int(run.stdout)

    deal = random_deal(game, seed)
    every_size = sorted({_TINY_FILE, *sizes, _largest_file()})
    with workspace_for(program, game, with_project=False) as workspace:
        return Timing([measure(workspace, read_total, deal, n, game, 600) for n in every_size])


def measure(
    workspace: Workspace,
    read_total: Callable[[Run, int], int],
    deal: Deal,
    size: int,
    game: Game,
    timeout: float,
) -> Point:
    """The best time of a few runs on one file. Raise ProgramError if any run goes wrong."""
    times: list[float] = []
    workspace.offer(deal(size), size)
    expected = tally(workspace.plain_file, game=game.name).wins[0]
    while len(times) < _MAX_REPEATS and sum(times) < _SECONDS_FOR_REPEATS:
        run = workspace.run(timeout)
        total = read_total(run, size)
        if total != expected:
            raise WrongTotalError(total, expected)
        times.append(run.seconds)
    return Point(size, min(times))


def wins_in(text: bytes, game: Game) -> int:
    return tally(BytesIO(text), game=game.name).wins[0]


def _largest_file() -> int:
    return MAX_ROUNDS if kernel.NATIVE_ENGINES else min(MAX_ROUNDS, _MAX_ROUNDS_IN_PYTHON)


def _next_size(timing: Timing, largest: int, timeout: float) -> int | None:
    """Ten times the last size, or less if that would take too long. None if it is time to stop."""
    last = timing.points[-1]
    # A slow start-up does not count towards the target, or it would hide the time for each round.
    startup = timing.startup_seconds or 0
    working = last.seconds - startup
    target = min(TARGET_SECONDS, (timeout - startup) / 2)
    factor = 10 if 10 * working <= target else int(target / working)
    if len(timing.points) == 1:
        factor = max(factor, 2)  # one run cannot separate the start-up from the rest
    size = min(last.rounds * factor, largest)
    return size if size > last.rounds else None
