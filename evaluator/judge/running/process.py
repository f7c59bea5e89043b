"""Runs a command once, within limits.

The limits guard against accidents, such as an endless loop. They are not a sandbox: the program
can do anything that the user can.
"""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from time import perf_counter
from typing import IO, Any, NamedTuple

from evaluator.errors import Hint, quoted
from evaluator.judge.running.errors import Fault, ProgramError
from evaluator.processes import ProcessTree, delaying_interruptions, start_tree

_TIMEOUT_HINT = Hint("If it is only slow, give a longer", timeout=...)

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SECONDS_BETWEEN_CHECKS = 0.02
_MIN_OUTPUT_LIMIT = 16 * 1024**2  # bytes
_MAX_OUTPUT_LIMIT = 256 * 1024**2
_OUTPUT_PER_INPUT_BYTE = 32
_ERROR_KEPT = 4000  # characters, from each end


class Run(NamedTuple):
    stdout: str
    stderr: str  # if it is long, only its two ends
    status: int
    seconds: float


def run_process(
    arguments: list[str], variables: dict[str, str], folder: Path, input_file: Path, timeout: float
) -> Run:
    """Run a command to its end. Raise ProgramError if it cannot start, or must be stopped."""
    allowance = _OUTPUT_PER_INPUT_BYTE * input_file.stat().st_size
    limit = min(_MIN_OUTPUT_LIMIT + allowance, _MAX_OUTPUT_LIMIT)
    # Python's cached bytecode would hide new rounds in a module that keeps its size and its second.
    variables = variables | {"PWD": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    finished = Event()
    # Output goes to files, because a pipe stays open for as long as any child process lives.
    with input_file.open("rb") as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        with ExitStack() as cleanup:
            # Ctrl-C would leave the program running if it came before the cleanup was set.
            with delaying_interruptions():
                tree = _start(
                    arguments, cwd=folder, env=variables, stdin=stdin, stdout=stdout, stderr=stderr
                )
                cleanup.callback(_close, tree)
                watchdog = cleanup.enter_context(ThreadPoolExecutor(1))
                cleanup.callback(finished.set)
                watched = watchdog.submit(_watch, tree, finished, timeout, [stdout, stderr], limit)
            status = tree.process.wait()
            seconds = perf_counter() - tree.started
        watched.result()
        printed, complaint = _text_of(stdout), _text_of(stderr)
    # Some languages print an error's message before a long stack, and some after it.
    if len(complaint) > 2 * _ERROR_KEPT:
        complaint = f"{complaint[:_ERROR_KEPT]}\n...\n{complaint[-_ERROR_KEPT:]}"
    return Run(printed, complaint, status, seconds)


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


def _watch(
    tree: ProcessTree, finished: Event, timeout: float, outputs: list[IO[bytes]], limit: int
) -> None:
    """End a program that passes a limit. The main thread only waits, so its timing is exact."""
    while not finished.wait(_SECONDS_BETWEEN_CHECKS):
        if sum(os.fstat(file.fileno()).st_size for file in outputs) > limit:
            tree.kill()
            raise ProgramError(Fault.FLOOD, f"kept printing, and was stopped at {limit >> 20} MiB")
        if perf_counter() > tree.started + timeout:
            tree.kill()
            problem = f"did not finish within {timeout:.3g} s"
            raise ProgramError(Fault.HANG, problem, hints=[_TIMEOUT_HINT])


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return _COLOUR.sub("", file.read().decode("utf-8-sig", "replace"))
