"""Searches a program's files for where it expects its rounds."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from evaluator.judge.running.formats import (
    FileFormat,
    hand_file_format,
    holds_many_rounds,
    pasted_format,
)
from evaluator.judge.running.project import real_path
from evaluator.judge.running.workspace import Workspace

DATA_SUFFIXES = ".txt", ".dat", ".in", ".csv"

_MAX_SOURCE_BYTES = 1024**2
_MAX_FILE_BYTES = 16 * 1024**2
_BYTES_SEARCHED = 32 * 1024**2
_LONGEST_PATH = 200
_DATA_SUFFIX = re.compile(
    rf"(?:{'|'.join(map(re.escape, DATA_SUFFIXES))})(?=[\"'`\0-\x1f])".encode()
)
# The string that ends a text. Most languages join it to another with one of the first few marks.
_LAST_STRING = re.compile(rb"(?P<joined>[+.&,*]\s*[\"'`])?(?P<name>[^\"'`\0-\x1f]*)\Z")


class Clues(NamedTuple):
    """What the strings in a project's source code and binaries say."""

    pasted: dict[Path, FileFormat]  # the originals that have rounds pasted into them
    left_behind: list[Path]  # the user's files that it names, but that the copy lacks
    relative_names: list[str]  # the relative paths in its own files
    absolute_names: list[str]  # the absolute paths in its own files
    absolute_hand_file: str | None  # an absolute path in any file, at which there is a hand file
    has_rounds_compiled_in: bool


def find_clues(workspace: Workspace) -> Clues:
    cards = workspace.cards_in_round
    contents = dict(_contents(workspace))
    # The files that are named like a word of the command count most.
    stems = {PurePath(word).stem for word in workspace.program.arguments}
    own_files = [original for original in contents if original.stem in stems]
    names = {original: list(_names_in(contents[original])) for original in [*own_files, *contents]}
    own_names = dict.fromkeys(name for original in own_files for name in names[original])

    def is_hand_file(path: Path) -> bool:
        return os.path.isfile(path) and bool(hand_file_format(path, cards))

    left_behind = []
    absolute_hand_file = None
    for original in names:
        for name in names[original]:
            if _is_absolute(name):
                if not absolute_hand_file and is_hand_file(Path(os.path.expanduser(name))):
                    absolute_hand_file = name
                continue
            for path in real_path(name), real_path(original.parent / name):
                is_needed = os.path.isfile(path) if original in own_files else is_hand_file(path)
                if is_needed and not workspace.copy.path_of(path).exists():
                    left_behind.append(path)

    pasted = {}
    has_rounds_compiled_in = False
    for original, data in contents.items():
        if b"\0" not in data:
            if len(data) <= _MAX_SOURCE_BYTES and (found := pasted_format(data, cards)):
                pasted[original] = found
        elif original in own_files or original.suffix == ".class":
            has_rounds_compiled_in |= holds_many_rounds(data, cards)

    return Clues(
        pasted,
        left_behind,
        [name for name in own_names if not _is_absolute(name)],
        [name for name in own_names if _is_absolute(name)],
        absolute_hand_file,
        has_rounds_compiled_in,
    )


def _contents(workspace: Workspace) -> Iterator[tuple[Path, bytes]]:
    """The copied files that may be this program's, nearest first, up to a limit."""
    room = _BYTES_SEARCHED
    for original in filter(workspace.may_be_its_own, workspace.copy.files):
        with suppress(OSError):
            size = original.stat().st_size
            if size <= min(_MAX_FILE_BYTES, room):
                room -= size
                yield original, original.read_bytes()


def _names_in(data: bytes) -> Iterator[str]:
    """The strings that end like the name of a data file."""
    for suffix in _DATA_SUFFIX.finditer(data):
        string = _LAST_STRING.search(data[max(suffix.start() - _LONGEST_PATH, 0) : suffix.end()])
        assert string
        name = string["name"].replace(b"\\\\", b"\\").decode(errors="replace")
        # In `here + "/grid.txt"`, the slash does not start a path.
        is_tail = string["joined"] and not os.path.exists(name)
        yield name.lstrip("/\\") if is_tail else name


def _is_absolute(name: str) -> bool:
    return os.path.isabs(os.path.expanduser(name))
