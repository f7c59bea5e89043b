"""Commands, child processes and signals, on each operating system."""

import ctypes
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import Any

# From the headers of Linux and of Windows.
_PR_SET_CHILD_SUBREAPER = 36
_CREATE_SUSPENDED = 0x4
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000

_PYTHON = "python" if sys.platform == "win32" else "python3"
_INTERPRETERS = {
    ".py": _PYTHON,
    ".js": "node",
    ".mjs": "node",
    ".rb": "ruby",
    ".pl": "perl",
    ".php": "php",
}


def split_command(command: str) -> list[str]:
    """Split a command at its spaces, as a shell would. Raise ValueError for an unclosed quote."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash separates folders
        lexer.quotes = '"'  # an apostrophe may be part of a name
    return list(lexer)


def with_interpreter(arguments: list[str]) -> list[str]:
    """Put the usual interpreter before a script, unless it is executable and names its own."""
    script = Path(arguments[0])
    if script.suffix not in _INTERPRETERS or not os.path.isfile(script):
        return arguments
    can_run = sys.platform != "win32" and os.access(script, os.R_OK | os.X_OK)
    if can_run and script.read_bytes().startswith(b"#!"):
        return [os.path.join(os.curdir, script), *arguments[1:]]
    return [_INTERPRETERS[script.suffix], *arguments]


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
        return [signal.SIGINT, signal.SIGTERM, signal.SIGBREAK]
    return [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT]


class ProcessTree:
    """A process that can be ended together with all that it started. `start_tree` makes one."""

    def __init__(self, arguments: list[str], **settings: Any) -> None:
        self.started = perf_counter()
        self.process = subprocess.Popen(arguments, **settings)

    def kill(self) -> None:
        """End the first process, at least. Any thread may call this."""
        self.process.kill()

    def close(self) -> None:
        """End every process that is left."""
        self.kill()
        self.process.wait()


def start_tree(arguments: list[str], **settings: Any) -> ProcessTree:
    """Start a command, with the settings that `subprocess.Popen` takes."""
    tree = {"win32": _JobObject, "linux": _AdoptedSession}.get(sys.platform, _ListedSession)
    return tree(arguments, **settings)


class _Session(ProcessTree):
    """A POSIX session. Its first process group has every child that has not moved to another."""

    def __init__(self, arguments: list[str], **settings: Any) -> None:
        super().__init__(arguments, start_new_session=True, **settings)

    def kill(self) -> None:
        # If all have ended, Linux raises the first of these errors, and macOS may raise either.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)


class _ListedSession(_Session):
    """Finds the session's other process groups, such as that of `timeout`, with `ps`."""

    def close(self) -> None:
        super().close()
        listing = subprocess.run(["ps", "-A", "-o", "pid="], capture_output=True, check=False)
        for pid in map(int, listing.stdout.split()):
            with suppress(ProcessLookupError, PermissionError):
                if os.getsid(pid) == self.process.pid:
                    os.kill(pid, signal.SIGKILL)


class _AdoptedSession(_Session):
    """On Linux we adopt the orphans, and so find even those that have left the session."""

    def __init__(self, arguments: list[str], **settings: Any) -> None:
        self._spared = _children()
        _adopt_orphans(True)
        try:
            super().__init__(arguments, **settings)
        except OSError:
            _adopt_orphans(False)
            raise

    def close(self) -> None:
        super().close()
        # As each orphan ends, its own children become ours.
        while orphans := _children() - self._spared:
            for pid in orphans:
                try:
                    os.kill(pid, signal.SIGKILL)
                except PermissionError:  # it runs as another user
                    self._spared.add(pid)
                else:
                    os.waitpid(pid, 0)
        _adopt_orphans(False)


def _adopt_orphans(wanted: bool) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(wanted))


def _children() -> set[int]:
    """The ids of this process's children, on Linux."""
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return set()  # as is usual, and that saves reading about every process
    children = set()
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            after_the_name = stat.read_bytes().rpartition(b")")[2]
            _state, parent, *_ = after_the_name.split()
            if int(parent) == os.getpid():
                children.add(int(stat.parent.name))
    return children


class _BasicJobLimits(ctypes.Structure):
    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("active_processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
    )


class _JobLimits(ctypes.Structure):
    """Windows's JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which we set only the flags."""

    _fields_ = (
        ("basic", _BasicJobLimits),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits", ctypes.c_size_t * 4),
    )


class _JobObject(ProcessTree):
    """A Windows job object. It ends its processes as it closes, even if we are killed."""

    def __init__(self, arguments: list[str], **settings: Any) -> None:
        windows: Any = ctypes  # its types lack WinDLL and WinError on other systems
        self._kernel32 = windows.WinDLL("kernel32")
        self._kernel32.CreateJobObjectW.restype = ctypes.c_void_p
        # It starts suspended, so that it can have no child before it is in the job.
        super().__init__(arguments, creationflags=_CREATE_SUSPENDED, **settings)
        handle = ctypes.c_void_p(int(self.process._handle))  # type: ignore[attr-defined]
        self._job = ctypes.c_void_p(self._kernel32.CreateJobObjectW(None, None))
        if not (
            self._end_on_close() and self._kernel32.AssignProcessToJobObject(self._job, handle)
        ):
            error = windows.WinError()
            self.close()
            raise error
        windows.WinDLL("ntdll").NtResumeProcess(handle)

    def close(self) -> None:
        self._kernel32.CloseHandle(self._job)
        super().close()

    def _end_on_close(self) -> bool:
        limits = _JobLimits(_BasicJobLimits(flags=_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE))
        kind = _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION
        set_limits = self._kernel32.SetInformationJobObject
        return bool(set_limits(self._job, kind, ctypes.pointer(limits), ctypes.sizeof(limits)))
