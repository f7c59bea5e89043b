"""Puts the rounds wherever a program may look for them, and runs it in the copy of its project."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from shutil import copymode
from tempfile import TemporaryDirectory
from typing import NamedTuple

from evaluator.dealer.deal import BYTES_PER_CARD
from evaluator.judge.running.command import Command, passed_variables
from evaluator.judge.running.formats import FILE_SIZE, FileFormat, hand_file_format
from evaluator.judge.running.process import Run, run_process
from evaluator.judge.running.project import PREFIX, ProjectCopy, real_path
from evaluator.rules.games import Game

_USUAL_FILE_NAMES = "poker.txt", "p054_poker.txt", "0054_poker.txt"
_MAX_HAND_FILES = 100  # each is written again for every run
_MAX_BYTES_ON_OFFER = 300 * 1024**2  # in all the places together


class Program(NamedTuple):
    """A command, and what the user says about its input."""

    command: str  # as the user gave it
    arguments: Sequence[str]  # `{}` stands for the path of the rounds
    extra_files: Sequence[str] = ()  # further relative paths at which to offer the rounds
    count_line: bool = False  # whether the number of rounds goes on a line before them


class Workspace:
    """Where a program runs. At first it holds only the file for standard input and `{}`."""

    def __init__(self, program: Program, game: Game, cleanup: ExitStack) -> None:
        folder = TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True)
        temporary = real_path(cleanup.enter_context(folder))
        self.program = program
        self.cards_in_round = game.cards_in_round(2)
        self.copy = ProjectCopy(temporary)
        self.folder = self.copy.path_of(Path.cwd())
        self.folder.mkdir(parents=True)
        self.hand_files: list[Path] = []  # the originals of the project's own, nearest first
        self.pasted: dict[Path, FileFormat] = {}  # the originals with rounds pasted into them
        # For every hand file, once one has been chosen.
        self.format = FileFormat(count_line=True) if program.count_line else None
        self.on_run: Callable[[], None] = lambda: None  # for a progress bar

        self._arguments = list(program.arguments)
        self._variables = passed_variables()
        self._input_file = temporary / _USUAL_FILE_NAMES[0]
        self._places = {self._input_file: FileFormat()}
        self._namesakes: set[Path] = set()

    def copy_project(self) -> None:
        command = Command(self.program.arguments, self.copy)
        named_files = [path for path in command.paths if os.path.isfile(path)]
        for original in named_files:
            self.add_original(original)

        folders = [path if os.path.isdir(path) else path.parent for path in command.paths]
        starts = list(filter(os.path.isdir, [*folders, Path.cwd()]))
        for folder in starts:
            self.copy.path_of(folder).mkdir(parents=True, exist_ok=True)
        others = [path for path in self.copy.add_folders(starts) if path not in named_files]
        for original in others:
            if len(self.hand_files) < _MAX_HAND_FILES:
                self._add_if_hand_file(original)
        self.copy.add_files([original for original in others if original not in self.hand_files])
        for name in *_USUAL_FILE_NAMES, *self.program.extra_files:
            self.add_place(name)

        command.prefer_copy_to_editable_installs()
        self._arguments = command.arguments
        self._variables = command.variables
        self._namesakes = _namesakes(named_files, self.hand_files, others)

    def may_be_its_own(self, original: Path) -> bool:
        """Whether a file is this program's, as far as we know, and not that of a classmate."""
        return self._namesakes.isdisjoint([original, *original.parents])

    def add_original(self, original: Path) -> None:
        """Copy one of the user's files, whatever its size. A hand file gets our rounds instead."""
        is_there = original in self.hand_files or self.copy.path_of(original).exists()
        if not is_there and not self._add_if_hand_file(original):
            self.copy.add_file(original)

    def add_place(self, name: str) -> None:
        """Offer the rounds at this relative path too, if it is in the copy."""
        path = real_path(self.folder / name)
        if path.is_relative_to(self.copy.temporary) and path not in self._places:
            with suppress(OSError):  # no file can have that path, so the program opens none
                _write(path, b"")
                self._places[path] = FileFormat()

    def remove_place(self, name: str) -> None:
        path = real_path(self.folder / name)
        if self._places.pop(path, None):
            path.unlink(missing_ok=True)

    def most_rounds(self) -> int:
        """How many there is room for on the disk."""
        return _MAX_BYTES_ON_OFFER // (len(self._places) * self._line_size)

    def run(self, rounds: bytes, timeout: float) -> Run:
        """Run the program on the rounds of a plain hand file."""
        self.on_run()
        for original, format in self.pasted.items():
            path = self.copy.path_of(original)
            _write(path, format.text_of(rounds[: FILE_SIZE * self._line_size]))
            copymode(original, path)
        # Each place has a file of its own, since a program may write to one as it reads another.
        for path, format in self._places.items():
            _write(path, (self.format or format).text_of(rounds))

        arguments = [word.replace("{}", str(self._input_file)) for word in self._arguments]
        run = run_process(arguments, self._variables, self.folder, self._input_file, timeout)
        for path in self._places:
            _write(path, b"")  # a class of programs would otherwise fill the disk
        return run._replace(stdout=self._relative(run.stdout), stderr=self._relative(run.stderr))

    @property
    def _line_size(self) -> int:
        return BYTES_PER_CARD * self.cards_in_round

    def _add_if_hand_file(self, original: Path) -> bool:
        format = hand_file_format(original, self.cards_in_round)
        if format:
            self.hand_files.append(original)
            self.copy.watch(original)
            self._places[self.copy.path_of(original)] = format
        return format is not None

    def _relative(self, text: str) -> str:
        """The text with each path in the copy made relative, as the user would know it."""
        if str(self.copy.temporary) not in text:
            return text
        for climbs, folder in enumerate([self.folder, *self.folder.parents]):
            if folder.is_relative_to(self.copy.root):
                text = text.replace(f"{folder}{os.sep}", f"..{os.sep}" * climbs)
        return text


def _namesakes(named: list[Path], hand_files: list[Path], others: list[Path]) -> set[Path]:
    """The other files that have the name of the program's, and the folders that hold only those."""
    own = [path for path in named if path not in hand_files]
    names = {path.name for path in own}
    files = {path for path in others if path.name in names}
    own_folders = {folder for path in own for folder in path.parents}
    return files | ({path.parent for path in files} - own_folders)


def _write(path: Path, text: bytes) -> None:
    """The program may have removed the file, or put a link in its place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_bytes(text)
