"""Runs someone's program on a file of rounds, in a temporary folder and within limits.

The limits guard against accidents, such as an endless loop. They are not a sandbox: the program
can do anything that the user can.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event, Thread
from time import perf_counter
from typing import IO, NamedTuple

from evaluator.errors import quoted
from evaluator.judge.running.errors import CrashError, HangError, ProgramError, RunawayError
from evaluator.processes import ProcessGroup, delaying_interruptions, describe_exit

USUAL_FILE_NAMES = "poker.txt", "p054_poker.txt", "0054_poker.txt"

_SECONDS_BETWEEN_CHECKS = 0.02
_MIN_OUTPUT_LIMIT = 16 * 1024**2  # bytes
_MAX_OUTPUT_LIMIT = 256 * 1024**2
_OUTPUT_PER_ROUND = 1024
_ERROR_BYTES_KEPT = 2000
_ERROR_LINES_KEPT = 5


class Run(NamedTuple):
    stdout: str
    status: int
    seconds: float


class Program(NamedTuple):
    """A command, and how it likes its input."""

    arguments: Sequence[str]  # `{}` stands for the path of the rounds
    extra_files: Sequence[str] = ()  # further relative paths at which to offer the rounds
    count_line: bool = False  # whether the number of rounds goes on a line before them

    @contextmanager
    def offered(self, text: Iterable[bytes], rounds: int) -> Iterator["Workspace"]:
        """Write the rounds into a new temporary folder, which is removed afterwards."""
        with TemporaryDirectory(prefix="poker-judge-", ignore_cleanup_errors=True) as root:
            # The folder is nested deeply enough that a path such as ../data/poker.txt stays inside.
            depth = max((PurePath(name).parts.count("..") for name in self.extra_files), default=0)
            folder = Path(root, *["work"] * depth)
            folder.mkdir(parents=True, exist_ok=True)

            path = folder / USUAL_FILE_NAMES[0]
            with path.open("wb") as file:
                if self.count_line:
                    file.write(b"%d\n" % rounds)
                file.writelines(text)
            for name in *USUAL_FILE_NAMES[1:], *self.extra_files:
                _link_or_copy(path, Path(os.path.normpath(folder / name)))
            yield Workspace(self, path, rounds)


class Workspace(NamedTuple):
    """A program, and a temporary file of rounds for it to read."""

    program: Program
    path: Path
    rounds: int

    def run(self, timeout: float) -> Run:
        """Run the program to its end. Raise ProgramError if it fails or must be stopped."""
        # Output goes to files, because a pipe stays open for as long as any child process lives.
        with self.path.open("rb") as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            with ExitStack() as cleanup:
                # Ctrl-C would leave the program running if it came before the cleanup was set.
                with delaying_interruptions():
                    started = perf_counter()
                    group = self._start(stdin, stdout, stderr)
                    cleanup.callback(group.close)
                    watchdog = _Watchdog(group, timeout, [stdout, stderr], self._output_limit())
                    watchdog.start()
                    cleanup.callback(watchdog.stop)
                status = group.process.wait()
                seconds = perf_counter() - started
            if watchdog.error:
                raise watchdog.error

            errors = _last_lines(stderr)
            # Some programs return their answer, or nothing in particular, from `main`. So a status
            # other than 0 is a crash only with an error message, or with no output.
            if status < 0 or (status != 0 and (errors or _size(stdout) == 0)):
                raise CrashError(f"crashed with {describe_exit(status)}", printed=errors)
            stdout.seek(0)
            return Run(stdout.read().decode("utf-8-sig", "replace"), status, seconds)

    def _start(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> ProcessGroup:
        arguments = [word.replace("{}", str(self.path)) for word in self.program.arguments]
        folder = self.path.parent
        # Python would otherwise leave a __pycache__ folder beside the user's modules.
        environment = os.environ | {"PWD": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
        try:
            return ProcessGroup(
                arguments, cwd=folder, env=environment, stdin=stdin, stdout=stdout, stderr=stderr
            )
        except FileNotFoundError:
            name = quoted(self.program.arguments[0])
            raise ProgramError(f"could not be started: {name} was not found") from None
        except OSError as error:
            advice = "If it is a script, name its interpreter too, as in 'python3 solver.py'."
            raise ProgramError(f"could not be started: {error.strerror}", advice) from None

    def _output_limit(self) -> int:
        return min(_MIN_OUTPUT_LIMIT + _OUTPUT_PER_ROUND * self.rounds, _MAX_OUTPUT_LIMIT)


def with_absolute_paths(arguments: Sequence[str], offered: Sequence[str]) -> list[str]:
    """Make the arguments that name existing files absolute, so that they work from any folder."""
    name, *rest = arguments
    executable = shutil.which(name) or name
    absolute = [os.path.abspath(executable) if os.path.isfile(executable) else name]
    for argument in rest:
        if os.path.exists(argument) and argument not in offered:
            argument = os.path.abspath(argument)
        absolute.append(argument)
    return absolute


class _Watchdog(Thread):
    """Ends a program that passes a limit. The main thread only waits, so its timing is exact."""

    def __init__(
        self, group: ProcessGroup, timeout: float, outputs: list[IO[bytes]], output_limit: int
    ) -> None:
        super().__init__(daemon=True)
        self.group = group
        self.timeout = timeout
        self.outputs = outputs
        self.output_limit = output_limit
        self.error: RunawayError | None = None
        self._finished = Event()

    def run(self) -> None:
        deadline = perf_counter() + self.timeout
        while not self._finished.wait(_SECONDS_BETWEEN_CHECKS):
            if sum(map(_size, self.outputs)) > self.output_limit:
                limit = f"{self.output_limit / 1024**2:.0f} MiB"
                self.error = RunawayError(f"kept printing, and was stopped after {limit}")
            elif perf_counter() > deadline:
                self.error = HangError(f"did not finish within {self.timeout:.3g} s")
            if self.error:
                self.group.kill()
                return

    def stop(self) -> None:
        self._finished.set()
        self.join()


def _link_or_copy(source: Path, target: Path) -> None:
    if target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target)
    except OSError:  # the file system has no hard links
        shutil.copyfile(source, target)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _last_lines(file: IO[bytes]) -> str:
    file.seek(max(_size(file) - _ERROR_BYTES_KEPT, 0))
    lines = file.read().decode(errors="replace").strip("\r\n").splitlines()
    return "\n".join(lines[-_ERROR_LINES_KEPT:])
