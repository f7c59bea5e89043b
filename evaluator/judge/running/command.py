"""Points the paths in a command at the copy of its project, so that it leaves the originals be."""

import os
import re
import shutil
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from evaluator.judge.running.project import ProjectCopy, is_device, is_environment, real_path

# What may come before a path in one word: an option's name and "=", or a letter, as in -o/tmp/x.
_OPTION = re.compile(r"[\w.-]+=|-[A-Za-z](?=/)|")


class Command:
    """A command as it is run in the copy."""

    def __init__(self, words: Sequence[str], copy: ProjectCopy) -> None:
        self._copy = copy
        self.paths: list[Path] = []  # the originals that it names, whether they exist or not
        self.arguments = [self._executable(words[0])]
        for previous, word in pairwise(words):
            is_code = previous == "-c" and not os.path.exists(word)  # as in: sh -c '...'
            self.arguments.append(word if is_code else self._argument(word))

    def _executable(self, name: str) -> str:
        name = os.path.expanduser(name)
        found = shutil.which(name) or name
        if not os.path.isfile(found):
            return name
        if _is_tool(found):
            return os.path.abspath(found)
        self.paths.append(real_path(found))
        return str(self._copy.path_of(real_path(found)))

    def _argument(self, word: str) -> str:
        if os.path.exists(word):
            return self._path(word)
        value = _OPTION.sub("", word, count=1)
        paths = [self._path(part) for part in value.split(os.pathsep)]  # a class path is a list
        return word.removesuffix(value) + os.pathsep.join(paths)

    def _path(self, text: str) -> str:
        """Any text may be a path, but it is changed only if it would lead out of the copy."""
        name = os.path.expanduser(text)
        as_written = Path(os.path.abspath(name))
        if _is_tool(name):
            return str(as_written)
        if is_device(as_written) or _only_looks_absolute(name):
            return text
        original = real_path(name)
        self.paths.append(original)
        in_copy = self._copy.path_of(original)
        if Path(os.path.normpath(self._copy.path_of(Path.cwd()) / name)) == in_copy:
            return text
        return os.path.join(in_copy, "") if name.endswith(os.sep) else str(in_copy)


def _only_looks_absolute(name: str) -> bool:
    """Whether it only starts with a slash, like awk's /pattern/, or an option on Windows."""
    folder = Path(os.path.dirname(name))
    if not folder.root:
        return False
    return not folder.is_absolute() or not os.path.exists(Path(*folder.parts[:2]))


def _is_tool(name: str) -> bool:
    """Whether it is an installed program, such as an interpreter, which runs where it is."""
    if not os.path.isfile(name) or not os.access(name, os.X_OK):
        return False
    folder = Path(os.path.abspath(name)).parent
    if folder == Path.cwd():
        return False
    is_on_the_path = folder in map(Path, os.get_exec_path())
    is_in_a_bin = os.path.isabs(name) and folder.name == "bin"
    return is_on_the_path or is_in_a_bin or is_environment(folder.parent)
