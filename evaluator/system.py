"""All that differs by operating system."""

import os
import re
import sys
from contextlib import suppress
from typing import IO


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cpu_name() -> str:
    with suppress(OSError), open("/proc/cpuinfo") as info:
        if named := re.search(r"model name\s*: (.+)", info.read()):
            return named[1]
    import platform

    return platform.processor() or platform.machine()


def widen_pipe(stream: IO[bytes]) -> None:
    """Lets the writer of a pipe run well ahead, so that it never waits while we score."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError, ValueError, AttributeError):  # it is no pipe
            fcntl.fcntl(stream.fileno(), fcntl.F_SETPIPE_SZ, 1 << 20)
