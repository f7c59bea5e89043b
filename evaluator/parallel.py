"""Runs jobs side by side. The kernel releases the GIL, so threads are enough."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from evaluator.errors import whole_number
from evaluator.system import core_count, result_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from typing import TypeVar

    Item = TypeVar("Item")
    Result = TypeVar("Result")

Progress = Callable[[float, float | None], None]  # work done, and all the work if that is known
Advance = Callable[[float], None]  # work done since the last call

MAX_THREADS = 1024


def no_progress(done: float, total: float | None) -> None:
    """For callers who do not watch."""


def no_advance(more: float) -> None:
    """For callers who do not watch."""


def counting(progress: Progress, total: float | None) -> Advance:
    """Adapts `progress` for work that knows only how much more it has done."""
    done = 0.0

    def advance(more: float) -> None:
        nonlocal done
        done += more
        progress(done, total)

    return advance


def thread_count(asked: int | None) -> int:
    """As many as were asked for, or else one for each core that this process may use."""
    if asked is None:
        return core_count()
    return whole_number("a number of threads", asked, 1, MAX_THREADS)


def on_threads(
    work: Callable[[Item], Result], jobs: Iterable[Item], threads: int
) -> Iterator[Result]:
    """The jobs' results, in order. With one thread, none is started."""
    if threads == 1:
        yield from map(work, jobs)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield from on_executor(work, jobs, pool, ahead=4 * threads)
    finally:
        pool.shutdown(wait=False)


def on_executor(
    work: Callable[[Item], Result], jobs: Iterable[Item], executor: Executor, ahead: int
) -> Iterator[Result]:
    """Like `executor.map`, but with only so many jobs submitted at a time."""
    pending: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            pending.append(executor.submit(work, job))
            if len(pending) > ahead:
                yield result_of(pending.popleft())
        while pending:
            yield result_of(pending.popleft())
    finally:
        for future in pending:
            future.cancel()
