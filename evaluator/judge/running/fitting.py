"""Tries the usual ways of giving a program its rounds, and says why if none of them works."""

import os
from collections.abc import Iterator
from pathlib import PurePath

from evaluator.judge.running import project
from evaluator.judge.running.clues import DATA_SUFFIXES, Clues
from evaluator.judge.running.errors import HangError, ProgramError, SameAnswerError, StartError
from evaluator.judge.running.layouts import Layout
from evaluator.judge.running.solver import Solver
from evaluator.judge.running.stderr import missing_path
from evaluator.judge.running.workspace import Workspace
from evaluator.judge.suite import Suite

_MAX_PATHS_TRIED = 3
_LINE_ENDS = (
    Layout(),
    Layout(after=b""),
    Layout(separator=b"\r\n", after=b"\r\n"),
    Layout(separator=b"\r\n", after=b""),
)


def fitted_solver(workspace: Workspace, suite: Suite, timeout: float) -> Solver:
    """A solver that reads our rounds. Raise ProgramError if the program cannot be made to."""
    fitting = _Fitting(workspace)
    for _ in fitting.arrangements():
        try:
            return Solver(workspace, suite, timeout)
        except ProgramError as error:
            fitting.errors.append(error)
            # No other way would start it, and each other way would wait as long again.
            if isinstance(error, StartError | HangError):
                break
    raise fitting.explanation()


class _Fitting:
    """The ways of offering the rounds, and the program's error with each that has been tried."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.clues = Clues(workspace)
        self.errors: list[ProgramError] = []
        self._first_guess: int | None = None  # the errors from this index on may be our own doing
        self._invented: list[str] = []  # paths that it missed, and that got our rounds

    def arrangements(self) -> Iterator[None]:
        """Arrange the workspace in each way in turn. It goes on only after another error."""
        for original in self.clues.files_left_behind():
            self.workspace.add_original(original)
        yield
        yield from self._with_what_it_misses()
        if self._missing_absolute_path(self.errors[-1]):
            return

        self._first_guess = len(self.errors)
        for name in self.clues.absent_names()[:_MAX_PATHS_TRIED]:
            self.workspace.add_place(name)
            yield
            self.workspace.remove_place(name)
        for layout in self._other_layouts():
            self.workspace.layout = layout
            yield

    def explanation(self) -> ProgramError:
        error = self.errors[: self._first_guess][-1]
        if isinstance(error, StartError):
            return error
        path = self._missing_absolute_path(error)
        if isinstance(error, SameAnswerError):
            path = path or self.clues.absolute_hand_file()
            if not path and self.clues.has_rounds_compiled_in():
                advice = "Make it read them from a file, or give a command that compiles it too."
                return ProgramError("has its rounds compiled in, so it cannot see ours", advice)
        if path:
            problem = f'opens the absolute path "{path}", so it cannot see our rounds'
            return ProgramError(problem, "Make that path relative.")
        error.advice = " ".join([*self._circumstances(), error.advice]).strip()
        return error

    def _with_what_it_misses(self) -> Iterator[None]:
        """Supply each file that its error says is missing: the user's own, or else our rounds."""
        tried: list[str] = []
        while len(tried) < _MAX_PATHS_TRIED:
            name = missing_path(self.errors[-1].printed)
            if not name or os.path.isabs(name) or name in tried:
                return
            tried.append(name)
            if os.path.isfile(name):
                self.workspace.add_original(project.real_path(name))
            elif _may_hold_rounds(name):
                self.workspace.add_place(name)
                self._invented.append(name)
            else:
                return
            yield

    def _other_layouts(self) -> list[Layout]:
        if self.workspace.program.count_line:
            return [layout._replace(count_line=True) for layout in _LINE_ENDS[1:]]
        line_ends = _LINE_ENDS[1:] if self.workspace.is_all_plain() else _LINE_ENDS
        return [*line_ends, Layout(count_line=True)]

    def _missing_absolute_path(self, error: ProgramError) -> str | None:
        name = missing_path(error.printed)
        return name if name and os.path.isabs(name) and _may_hold_rounds(name) else None

    def _circumstances(self) -> Iterator[str]:
        for name in self._invented:
            yield f'We put our rounds at "{name}", which it could not find.'
        path = self.clues.own_absolute_path()
        if path:
            yield f'If it opens the absolute path "{path}", make that relative.'
        if self.workspace.copy.is_partial:
            limit = f"{project.MAX_FILES:,} files and {project.MAX_BYTES // 1024**2} MiB"
            yield f"We copy up to {limit} of a project, so it may need a folder of its own."


def _may_hold_rounds(name: str) -> bool:
    return PurePath(name).suffix.lower() in ("", *DATA_SUFFIXES)
