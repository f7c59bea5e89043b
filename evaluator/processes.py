"""Commands, child processes and signals, on each operating system."""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any


def split_command(command: str) -> list[str]:
    """Split a command at its spaces, as a shell would. Raise ValueError for an unclosed quote."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash separates folders
    return list(lexer)


def describe_exit(status: int) -> str:
    """Name a process's exit status. On POSIX, a negative one is the signal that ended it."""
    if status < 0:
        return f"signal {-status} ({signal.strsignal(-status)})"
    return f"exit status {status}"


@contextmanager
def cleaning_up_if_terminated() -> Iterator[None]:
    """Turn a request to terminate into SystemExit, so that `finally` blocks still run."""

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
    if sys.platform == "win32":
        return [signal.SIGINT, signal.SIGTERM]
    return [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


class ProcessGroup:
    """Starts a process in such a way that it can be ended together with all of its children.

    POSIX has process groups for this, and Windows has job objects.
    """

    def __init__(self, arguments: list[str], **settings: Any) -> None:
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
            # If all have ended, Linux raises the first of these errors, and macOS may raise either.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self.process.wait()
        if sys.platform == "win32":
            self._kernel32.CloseHandle(self._job)
