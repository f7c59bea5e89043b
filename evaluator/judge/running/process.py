"""Runs a command once, within limits.

The limits guard against accidents, such as an endless loop. They are not a sandbox: the program
can do anything that the user can.
"""

import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread
from time import perf_counter
from typing import IO, Any, NamedTuple

from evaluator.errors import Hint, quoted
from evaluator.judge.running.errors import Fault, ProgramError
from evaluator.processes import ProcessTree, delaying_interruptions, start_tree

_TIMEOUT_HINT = Hint("If it is only slow, give a longer", timeout=...)

_SECONDS_BETWEEN_CHECKS = 0.02
_MIN_OUTPUT_LIMIT = 16 * 1024**2  # bytes
_MAX_OUTPUT_LIMIT = 256 * 1024**2
_OUTPUT_PER_INPUT_BYTE = 32
_ERROR_BYTES_KEPT = 4000  # from each end


class Run(NamedTuple):
    stdout: str
    stderr: str  # if it is long, only its two ends
    status: int
    seconds: float


def run_process(
    arguments: list[str],
    variables: dict[str, str],
    folder: Path,
    input_file: Path,
    timeout: float,
) -> Run:
    """Run a command to its end. Raise ProgramError if it cannot start, or must be stopped."""
    allowance = _OUTPUT_PER_INPUT_BYTE * input_file.stat().st_size
    output_limit = min(_MIN_OUTPUT_LIMIT + allowance, _MAX_OUTPUT_LIMIT)
    # Python's cached bytecode would hide new rounds in a module that keeps its size and its second.
    variables = variables | {"PWD": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    # Output goes to files, because a pipe stays open for as long as any child process lives.
    with input_file.open("rb") as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        with ExitStack() as cleanup:
            # Ctrl-C would leave the program running if it came before the cleanup was set.
            with delaying_interruptions():
                tree = _start(
                    arguments, cwd=folder, env=variables, stdin=stdin, stdout=stdout, stderr=stderr
                )
                cleanup.callback(_close, tree)
                watchdog = _Watchdog(tree, timeout, [stdout, stderr], output_limit)
                watchdog.start()
                cleanup.callback(watchdog.stop)
            status = tree.process.wait()
            seconds = perf_counter() - tree.started
        if watchdog.error:
            raise watchdog.error
        stdout.seek(0)
        printed = stdout.read().decode("utf-8-sig", "replace")
        return Run(printed, _both_ends(stderr), status, seconds)


def _start(arguments: list[str], **settings: Any) -> ProcessTree:
    try:
        return start_tree(arguments, **settings)
    except OSError as error:
        reason = error.strerror
        advice = "If it is a script, name its interpreter too, as in 'python3 solver.py'."
        if isinstance(error, FileNotFoundError) and not os.path.exists(arguments[0]):
            reason = f"{quoted(arguments[0])} was not found"
            advice = ""
        raise ProgramError(Fault.NO_START, f"could not be started: {reason}", advice) from None


def _close(tree: ProcessTree) -> None:
    with delaying_interruptions():
        tree.close()


class _Watchdog(Thread):
    """Ends a program that passes a limit. The main thread only waits, so its timing is exact."""

    def __init__(
        self, tree: ProcessTree, timeout: float, outputs: list[IO[bytes]], output_limit: int
    ) -> None:
        super().__init__(daemon=True)
        self.tree = tree
        self.timeout = timeout
        self.outputs = outputs
        self.output_limit = output_limit
        self.error: ProgramError | None = None
        self._finished = Event()

    def run(self) -> None:
        deadline = perf_counter() + self.timeout
        while not self._finished.wait(_SECONDS_BETWEEN_CHECKS):
            if sum(map(_size, self.outputs)) > self.output_limit:
                problem = f"kept printing, and was stopped after {self.output_limit >> 20} MiB"
                self.error = ProgramError(Fault.FLOOD, problem)
            elif perf_counter() > deadline:
                problem = f"did not finish within {self.timeout:.3g} s"
                self.error = ProgramError(Fault.HANG, problem, hints=[_TIMEOUT_HINT])
            if self.error:
                self.tree.kill()
                return

    def stop(self) -> None:
        self._finished.set()
        self.join()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _both_ends(file: IO[bytes]) -> str:
    """Some languages print an error's message before a long stack, and some after it."""
    file.seek(0)
    if _size(file) <= 2 * _ERROR_BYTES_KEPT:
        return file.read().decode(errors="replace")
    start = file.read(_ERROR_BYTES_KEPT)
    file.seek(-_ERROR_BYTES_KEPT, os.SEEK_END)
    return b"\n...\n".join([start, file.read()]).decode(errors="replace")
