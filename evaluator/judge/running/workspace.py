"""Puts the rounds wherever a program may look for them, and runs it in the copy of its project."""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from evaluator.judge.running.command import Command
from evaluator.judge.running.errors import CrashError
from evaluator.judge.running.layouts import Layout, hand_file_layout, pasted_layout
from evaluator.judge.running.process import Run, run_process
from evaluator.judge.running.project import ProjectCopy, real_path
from evaluator.processes import describe_exit
from evaluator.rules.games import Game

USUAL_FILE_NAMES = "poker.txt", "p054_poker.txt", "0054_poker.txt"

# Many programs assume the length of Project Euler's file, and compilers refuse much longer strings.
FILE_SIZE = 1000

_SPARE_DEPTH = 8  # folders above the copy, for a path that climbs further than the disk goes
_MAX_HAND_FILES = 100  # each is written again for every run
_MAX_SOURCE_BYTES = 1024**2
_SOURCE_BYTES_SEARCHED = 16 * 1024**2
_LINES_PER_BLOCK = 10_000


class Program(NamedTuple):
    """A command, and what the user says about its input."""

    arguments: Sequence[str]  # `{}` stands for the path of the rounds
    extra_files: Sequence[str] = ()  # further relative paths at which to offer the rounds
    count_line: bool = False  # whether the number of rounds goes on a line before them


@contextmanager
def workspace_for(program: Program, game: Game, with_project: bool = True) -> Iterator["Workspace"]:
    """Make a workspace in a temporary folder, which is removed afterwards."""
    with TemporaryDirectory(prefix="poker-judge-", ignore_cleanup_errors=True) as name:
        workspace = Workspace(program, game, real_path(name))
        if with_project:
            workspace.copy_project()
        for path in *USUAL_FILE_NAMES, *program.extra_files:
            workspace.add_place(path)
        yield workspace


class Workspace:
    """A program in the copy of its project. Call `offer` with some rounds, and then `run`."""

    def __init__(self, program: Program, game: Game, temporary: Path) -> None:
        self.program = program
        self.cards_in_round = game.cards_in_round(2)
        climbs = [PurePath(name).parts.count("..") for name in program.extra_files]
        self.copy = ProjectCopy(temporary.joinpath(*"_" * max([_SPARE_DEPTH, *climbs])))
        self.folder = self.copy.path_of(Path.cwd())
        self.folder.mkdir(parents=True)
        self.plain_file = temporary / "plain.txt"  # the rounds on offer, as a plain hand file
        self.hand_files: list[Path] = []  # the originals of the project's own, nearest first
        self.sources: dict[Path, Layout] = {}  # the copies that have rounds pasted into them
        # For every hand file, once the user or a trial has chosen one.
        self.layout = Layout(count_line=True) if program.count_line else None

        self._temporary = temporary
        self._arguments = list(program.arguments)
        self._input_file = temporary / USUAL_FILE_NAMES[0]  # for standard input and `{}`
        self._places = {self._input_file: Layout()}
        self._rounds = 0

    def copy_project(self) -> None:
        command = Command(self.program.arguments, self.copy)
        self._arguments = command.arguments
        named_files = [path for path in command.paths if os.path.isfile(path)]
        for original in named_files:
            self.add_original(original)

        folders = [path if os.path.isdir(path) else path.parent for path in command.paths]
        starts = list(filter(os.path.isdir, [*folders, Path.cwd()]))
        for folder in starts:
            self.copy.path_of(folder).mkdir(parents=True, exist_ok=True)
        found = dict.fromkeys(self.copy.add_folders(starts, self._temporary))
        others = [original for original in found if original not in named_files]
        for original in others:
            if len(self.hand_files) < _MAX_HAND_FILES:
                self._add_if_hand_file(original)
        self.copy.add_files([original for original in others if original not in self.hand_files])
        self.copy.link_node_modules(starts)
        self._find_pasted_rounds()

    def add_original(self, original: Path) -> None:
        """Copy one of the user's files, whatever its size. A hand file gets our rounds instead."""
        if not self._add_if_hand_file(original):
            self.copy.add_file(original)

    def add_place(self, name: str) -> None:
        """Offer the rounds at this relative path too, if it is in the copy."""
        path = real_path(self.folder / name)
        if path.is_relative_to(self._temporary) and path not in self._places:
            with suppress(OSError):  # no file can have that path, so the program opens none
                _write(path, [])
                self._places[path] = self.sources.pop(path, Layout())

    def remove_place(self, name: str) -> None:
        path = real_path(self.folder / name)
        if self._places.pop(path, None):
            path.unlink(missing_ok=True)

    def is_all_plain(self) -> bool:
        """Whether each place gets a plain hand file, unless another layout is chosen."""
        return set(self._places.values()) == {Layout()}

    def offer(self, text: Iterable[bytes], rounds: int) -> None:
        """Put these rounds in every place. `text` is a plain hand file, in blocks."""
        self._rounds = rounds
        _write(self.plain_file, text)
        written = {Layout(): self.plain_file}
        for path, own_layout in self._places.items():
            layout = self.layout or own_layout
            if layout in written:
                # Small files are not linked, since writing to one would change them all.
                _duplicate(written[layout], path, link=rounds > FILE_SIZE)
            else:
                _write(path, layout.text_of(self._blocks(_LINES_PER_BLOCK), rounds))
                written[layout] = path
        for path, layout in self.sources.items():
            first_rounds = next(self._blocks(FILE_SIZE))
            path.write_bytes(b"".join(layout.text_of([first_rounds], rounds)))

    def run(self, timeout: float) -> Run:
        """Run the program on the rounds on offer. Raise ProgramError if it fails."""
        arguments = [word.replace("{}", str(self._input_file)) for word in self._arguments]
        run = run_process(arguments, self.folder, self._input_file, self._rounds, timeout)
        run = run._replace(stdout=self._relative(run.stdout), stderr=self._relative(run.stderr))
        # Some programs return their answer, or nothing in particular, from `main`. So a status
        # other than 0 is a crash only with an error message, or with no output.
        if run.status < 0 or (run.status != 0 and (run.stderr.strip() or not run.stdout)):
            raise CrashError(f"crashed with {describe_exit(run.status)}", printed=run.stderr)
        return run

    def _add_if_hand_file(self, original: Path) -> bool:
        layout = hand_file_layout(original, self.cards_in_round)
        if layout:
            self.hand_files.append(original)
            self._places[self.copy.path_of(original)] = layout
        return layout is not None

    def _find_pasted_rounds(self) -> None:
        for original, text in self.copy.contents(_MAX_SOURCE_BYTES, _SOURCE_BYTES_SEARCHED):
            layout = None if b"\0" in text else pasted_layout(text, self.cards_in_round)
            if layout:
                path = self.copy.path_of(original)
                path.chmod(path.stat().st_mode | stat.S_IWUSR)
                self.sources[path] = layout

    def _blocks(self, lines: int) -> Iterator[bytes]:
        line_size = len("AS ") * self.cards_in_round
        with self.plain_file.open("rb") as file:
            while block := file.read(lines * line_size):
                yield block

    def _relative(self, text: str) -> str:
        """The text with each path in the copy made relative, as the user would know it."""
        if str(self._temporary) not in text:
            return text
        for climbs, folder in enumerate([self.folder, *self.folder.parents]):
            if folder.is_relative_to(self.copy.root):
                text = text.replace(f"{folder}{os.sep}", f"..{os.sep}" * climbs)
        return text


def _write(path: Path, blocks: Iterable[bytes]) -> None:
    _make_room_for(path)
    with path.open("wb") as file:
        file.writelines(blocks)


def _duplicate(source: Path, path: Path, link: bool) -> None:
    _make_room_for(path)
    if link:
        with suppress(OSError):  # the file system has no hard links
            os.link(source, path)
            return
    shutil.copyfile(source, path)


def _make_room_for(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
