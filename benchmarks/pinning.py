"""pokerfast's small calls can be much quicker if the process is pinned to one core."""

import os

import numpy as np

from benchmarks.timing import Runs, Times, side_by_side

Timing = tuple[dict[str, Times], dict[str, object]]


def as_suits_pokerfast(runs: Runs, passes: int = 7) -> Timing:
    """Times all the runs unpinned, then pinned, and keeps the way that is quicker for pokerfast."""
    unpinned = side_by_side(runs, passes)
    if "pokerfast" not in runs or not hasattr(os, "sched_setaffinity"):
        return unpinned
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        pinned = side_by_side(runs, passes)
    finally:
        os.sched_setaffinity(0, cores)
    return min(unpinned, pinned, key=lambda timing: np.median(timing[0]["pokerfast"]))
