"""A progress bar for work that lasts over a second, on a terminal only."""

from __future__ import annotations

import sys
from _thread import allocate_lock  # `threading.Lock`, without the time that importing it takes
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from evaluator.parallel import Progress, no_progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DELAY = 1.0
_STYLE: dict[str, Any] = {"leave": False, "unit_scale": True}


@contextmanager
def progress_bar(unit: str | None = None, wanted: bool = True) -> Iterator[Progress]:
    """With no unit, the bar shows only the share that is done."""
    if not wanted or not sys.stderr.isatty():
        yield no_progress
        return
    due = monotonic() + DELAY
    lock = allocate_lock()  # several threads may report at once
    bar: Any = None

    def progress(done: float, total: float | None) -> None:
        nonlocal bar, due
        if monotonic() < due:
            return
        with lock:
            if bar is None:
                try:
                    from tqdm import tqdm
                except ImportError:  # a bare clone goes without
                    due = float("inf")
                    return
                layout = None if unit else "{percentage:3.0f}%|{bar}| {remaining} left"
                bar = tqdm(initial=done, total=total, unit=unit or "", **_STYLE, bar_format=layout)
            bar.total = total
            bar.update(min(done, total or done) - bar.n)

    try:
        yield progress
    finally:
        with lock:
            due = float("inf")
            if bar is not None:
                bar.close()
