"""What differs by operating system, apart from running programs, which is in processes.py."""

from __future__ import annotations

import errno
import os
import sys
from contextlib import suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from concurrent.futures import Future
    from typing import IO, TypeVar

    Result = TypeVar("Result")


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cpu_name() -> str:
    with suppress(OSError), open("/proc/cpuinfo") as info:
        for line in info:
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    import platform

    return platform.processor() or platform.machine()


def widen_pipe(stream: IO[bytes]) -> None:
    """Lets the writer of a pipe run well ahead, so that it never waits while we score."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError, ValueError, AttributeError):  # it is no pipe
            fcntl.fcntl(stream.fileno(), fcntl.F_SETPIPE_SZ, 1 << 20)


def read_at(stream: IO[bytes], size: int, offset: int) -> bytes:
    """Reads from a regular file. On POSIX, this does not move the file's position."""
    if sys.platform == "win32":
        os.lseek(stream.fileno(), offset, os.SEEK_SET)
        return os.read(stream.fileno(), size)
    return os.pread(stream.fileno(), size, offset)


def duplicate(stream: IO[bytes]) -> IO[bytes]:
    """The same open file, for another thread to `read_at`, even if its path now names another."""
    if sys.platform == "win32":
        # Each thread needs its own position there. But an open file cannot be replaced.
        return open(stream.name, "rb")
    return open(os.dup(stream.fileno()), "rb")


def expanded(pattern: str) -> list[str]:
    """The files that `*.txt` stands for. Shells on Windows leave that to the program."""
    if os.path.exists(pattern) or not {"*", "?"} & {*pattern}:
        return [pattern]
    from glob import glob

    return sorted(glob(pattern.replace("[", "[[]"))) or [pattern]


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def result_of(future: Future[Result]) -> Result:
    """Windows hears Ctrl-C only between waits, so each is short."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(0.2)
    return future.result()
