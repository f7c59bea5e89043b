"""Searches a program's files for where it expects its rounds."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from evaluator.judge.running.layouts import hand_file_layout, holds_many_rounds
from evaluator.judge.running.project import real_path
from evaluator.judge.running.workspace import Workspace

DATA_SUFFIXES = ".txt", ".dat", ".in", ".csv"

_MAX_FILE_BYTES = 16 * 1024**2
_BYTES_SEARCHED = 32 * 1024**2
_LONGEST_PATH = 200
_DATA_SUFFIX = re.compile(
    rf"(?:{'|'.join(map(re.escape, DATA_SUFFIXES))})(?=[\"'`\0-\x1f])".encode()
)
_STRING_DELIMITER = re.compile(rb"[\"'`\0-\x1f]")


class Clues:
    """The paths of data files that are strings in the project's source code or binaries."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._cards_in_round = workspace.cards_in_round
        self._contents = dict(workspace.copy.contents(_MAX_FILE_BYTES, _BYTES_SEARCHED))
        # A class folder holds many programs, so the files that are named like this one count most.
        stems = {PurePath(word).stem for word in workspace.program.arguments}
        self._own_files = [original for original in self._contents if original.stem in stems]

    def files_left_behind(self) -> list[Path]:
        """The user's files that the program names by a relative path, but the copy lacks."""
        found = []
        for original in self._contents:
            for name in self._names_in(original):
                for folder in Path.cwd(), original.parent:
                    path = real_path(folder / name)
                    is_needed = original in self._own_files or self._is_hand_file(path)
                    if is_needed and not _is_absolute(name) and self._is_left_behind(path):
                        found.append(path)
        return list(dict.fromkeys(found))

    def absent_names(self) -> list[str]:
        """The relative paths in its own files at which there is nothing."""
        names = [name for name in self._own_names() if not _is_absolute(name)]
        return [name for name in names if not os.path.exists(self._workspace.folder / name)]

    def absolute_hand_file(self) -> str | None:
        """An absolute path that it names, at which the user has a hand file."""
        for original in *self._own_files, *self._contents:
            for name in filter(_is_absolute, self._names_in(original)):
                if self._is_hand_file(Path(os.path.expanduser(name))):
                    return name
        return None

    def own_absolute_path(self) -> str | None:
        return next(filter(_is_absolute, self._own_names()), None)

    def has_rounds_compiled_in(self) -> bool:
        for original, data in self._contents.items():
            is_code = original in self._own_files or original.suffix == ".class"
            if is_code and b"\0" in data and holds_many_rounds(data, self._cards_in_round):
                return True
        return False

    def _own_names(self) -> list[str]:
        return list(
            dict.fromkeys(name for file in self._own_files for name in self._names_in(file))
        )

    def _names_in(self, original: Path) -> Iterator[str]:
        data = self._contents[original]
        for suffix in _DATA_SUFFIX.finditer(data):
            before = data[max(suffix.start() - _LONGEST_PATH, 0) : suffix.end()]
            name = _STRING_DELIMITER.split(before)[-1].replace(b"\\\\", b"\\")
            yield name.decode(errors="replace")

    def _is_hand_file(self, path: Path) -> bool:
        return os.path.isfile(path) and bool(hand_file_layout(path, self._cards_in_round))

    def _is_left_behind(self, path: Path) -> bool:
        return os.path.isfile(path) and not os.path.exists(self._workspace.copy.path_of(path))


def _is_absolute(name: str) -> bool:
    return os.path.isabs(os.path.expanduser(name))
