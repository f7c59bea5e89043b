"""Searches a program's files for where it expects its rounds."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from evaluator.judge.running.formats import hand_file_format, holds_many_rounds, pasted_format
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

    relative_names: list[str]  # the relative paths in its own files
    absolute_names: list[str]  # the absolute paths in those, and any other that is a hand file's
    has_rounds_compiled_in: bool


def follow_clues(workspace: Workspace) -> Clues:
    """Bring in the files that it names, and make room for our rounds where it has some pasted."""
    cards = workspace.cards_in_round
    # The files that are named like a word of the command count most.
    stems = {PurePath(word).stem for word in workspace.program.arguments}
    relative = []
    absolute = []
    has_rounds_compiled_in = False
    for original, data in list(_contents(workspace)):
        is_own = original.stem in stems
        for name in dict.fromkeys(_names_in(data)):
            if os.path.isabs(os.path.expanduser(name)):
                if is_own or hand_file_format(Path(os.path.expanduser(name)), cards):
                    absolute.append(name)
                continue
            if is_own:
                relative.append(name)
            for path in real_path(name), real_path(original.parent / name):
                if os.path.isfile(path) and (is_own or hand_file_format(path, cards)):
                    workspace.add_original(path)

        if b"\0" in data:
            if is_own or original.suffix == ".class":
                has_rounds_compiled_in |= holds_many_rounds(data, cards)
        elif len(data) <= _MAX_SOURCE_BYTES and (found := pasted_format(data, cards)):
            workspace.pasted[original] = found
    return Clues(list(dict.fromkeys(relative)), absolute, has_rounds_compiled_in)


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
