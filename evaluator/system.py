"""All that differs by operating system."""

import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")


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


def result_of(future: "Future[Result]") -> Result:
    """Windows hears Ctrl-C only between waits, so each is short."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(0.2)
    return future.result()


def split_command(command: str) -> list[str]:
    """Split a command at its spaces, as a shell would. Raise ValueError for an unclosed quote."""
    import shlex

    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash separates folders
    return list(lexer)


def describe_exit(status: int) -> str:
    """Name a process's exit status. On POSIX, a negative one is the signal that ended it."""
    import signal

    if status < 0:
        return f"signal {-status} ({signal.strsignal(-status)})"
    return f"exit status {status}"


@contextmanager
def cleaning_up_if_terminated() -> Iterator[None]:
    """Turn a request to terminate into SystemExit, so that `finally` blocks still run."""
    import signal

    def leave(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    # A signal that is being ignored, as under nohup, stays so.
    numbers = [number for number in _stop_signals() if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def delaying_interruptions() -> Iterator[None]:
    """Hold back Ctrl-C, or a request to terminate, until the block ends. For the main thread."""
    import signal

    # Blocking the signals would not do, because a child process would inherit the mask.
    received: list[int] = []
    handlers = {}
    for number in _stop_signals():
        if callable(signal.getsignal(number)):
            handlers[number] = signal.signal(number, lambda number, frame: received.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])


def _stop_signals() -> list[int]:
    import signal

    if sys.platform == "win32":
        return [signal.SIGINT, signal.SIGTERM]
    return [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


class ProcessGroup:
    """Starts a process in such a way that it can be ended together with all of its children.

    POSIX has process groups for this, and Windows has job objects.
    """

    def __init__(self, arguments: list[str], **settings: Any) -> None:
        import subprocess

        if sys.platform == "win32":
            import ctypes

            self.process = subprocess.Popen(arguments, **settings)
            self._kernel32 = ctypes.WinDLL("kernel32")
            self._kernel32.CreateJobObjectW.restype = ctypes.c_void_p
            self._job = ctypes.c_void_p(self._kernel32.CreateJobObjectW(None, None))
            handle = ctypes.c_void_p(int(self.process._handle))
            self._kernel32.AssignProcessToJobObject(self._job, handle)
        else:
            self.process = subprocess.Popen(arguments, start_new_session=True, **settings)

    def kill(self) -> None:
        """End whichever of the processes are still running."""
        if sys.platform == "win32":
            self._kernel32.TerminateJobObject(self._job, 1)
            self.process.kill()  # in case it could not join the job
        else:
            import signal

            # If all have ended, Linux raises the first of these errors, and macOS may raise either.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self.process.wait()
        if sys.platform == "win32":
            self._kernel32.CloseHandle(self._job)
