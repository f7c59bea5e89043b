"""Points a command and its variables at the copy of its project, and away from the originals."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from evaluator.judge.running import project
from evaluator.judge.running.project import ProjectCopy, real_path

# A program gets no other variables, since it could print the user's secrets into the report.
# docs/checking.md has the same list.
PASSED_VARIABLES = (
    *("PATH", "HOME", "TMPDIR", "TEMP", "TMP", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE"),
    *("PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_ROOT", "PYENV_VERSION"),
    *("JAVA_HOME", "CLASSPATH", "NODE_PATH", "GOROOT", "GOPATH", "GOCACHE", "DOTNET_ROOT"),
    *("CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "GEM_HOME", "GEM_PATH", "PERL5LIB"),
    *("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"),
    *("SYSTEMROOT", "COMSPEC", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROGRAMFILES"),
)

# What may come before a path in one word: an option's name and "=", or a letter, as in -o/tmp/x.
_OPTION = re.compile(r"[\w.-]+=|-[A-Za-z](?=/)|")
_REST_OF_PATH = r"""[^\s'";&|<>():]*"""
_PATH_IN_CODE = re.compile(rf"""(?<=['"])/\w[^'"]*(?=['"])|(?<![^\s=<>(;])~?/\w{_REST_OF_PATH}""")


def passed_variables() -> dict[str, str]:
    return {name: os.environ[name] for name in PASSED_VARIABLES if name in os.environ}


class Command:
    """A command as it is run in the copy."""

    def __init__(self, words: Sequence[str], copy: ProjectCopy) -> None:
        self._copy = copy
        self._project = project.up_to_the_work_tree(Path.cwd())[-1]
        self.paths: list[Path] = []  # the originals that it names, whether they exist or not
        self.arguments = [self._executable(words[0])]
        for previous, word in pairwise(words):
            is_code = previous == "-c" and not os.path.exists(word)  # as in: sh -c '...'
            redirected = self._code(word) if is_code else self._argument(word)
            self.arguments.append(self._project_replaced(redirected))
        self.variables = {
            name: self._list(value) if name == "PYTHONPATH" else self._project_replaced(value)
            for name, value in passed_variables().items()
        }

    def prefer_copy_to_editable_installs(self) -> None:
        """Python looks in PYTHONPATH before it follows such an install to the original."""
        environments = {*self._copy.environments, Path(self.arguments[0]).parent.parent}
        folders = [folder for each in environments for folder in _editable_folders(each)]
        paths = [str(self._copy.path_of(each)) for each in folders if self._is_in_project(each)]
        if paths:
            given = self.variables.get("PYTHONPATH")
            self.variables["PYTHONPATH"] = os.pathsep.join([given, *paths] if given else paths)

    def _executable(self, name: str) -> str:
        name = os.path.expanduser(name)
        found = shutil.which(name) or name
        if not os.path.isfile(found):
            return name
        if self._is_installed(found):
            return os.path.abspath(found)
        self.paths.append(real_path(found))
        return str(self._copy.path_of(real_path(found)))

    def _code(self, code: str) -> str:
        def redirect(path: re.Match[str]) -> str:
            return self._path(path[0]) if os.path.exists(os.path.expanduser(path[0])) else path[0]

        return _PATH_IN_CODE.sub(redirect, code)

    def _argument(self, word: str) -> str:
        if os.path.exists(word):
            return self._path(word)
        value = _OPTION.sub("", word, count=1)
        return word.removesuffix(value) + self._list(value)

    def _list(self, paths: str) -> str:
        return os.pathsep.join(map(self._path, paths.split(os.pathsep)))

    def _path(self, text: str) -> str:
        """Any text may be a path, but it is changed only if it would lead out of the copy."""
        name = os.path.expanduser(text)
        as_written = Path(os.path.abspath(name))
        if self._is_installed(name):
            return str(as_written)
        if project.is_device(as_written) or _only_looks_absolute(name):
            return text
        original = real_path(name)
        self.paths.append(original)
        in_copy = self._copy.path_of(original)
        if Path(os.path.normpath(self._copy.path_of(Path.cwd()) / name)) == in_copy:
            return text
        return os.path.join(in_copy, "") if name.endswith(os.sep) else str(in_copy)

    def _project_replaced(self, text: str) -> str:
        """The text with the copy's path wherever it has the project's."""

        def redirect(found: re.Match[str]) -> str:
            path, start, rest = found[0], found[1], found[2]
            if not self._is_in_project(real_path(path)) or self._is_installed(path):
                return path
            return f"{self._copy.path_of(real_path(start))}{rest}"

        # The shell's name for the working folder may go through a link.
        spellings = {str(self._project), os.environ.get("PWD") or str(self._project)}
        starts = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        return re.sub(rf"(?<![\w.-])({starts})({_REST_OF_PATH})", redirect, text)

    def _is_in_project(self, path: Path) -> bool:
        """The home folder holds the user's tools as well, so it is never taken for one project."""
        if Path.home().is_relative_to(self._project):
            return False
        inside = [each for each in (path, *path.parents) if self._project in each.parents]
        return path.is_relative_to(self._project) and not any(map(project.is_left_out, inside))

    def _is_installed(self, name: str) -> bool:
        """Whether it is a package or a tool, such as an interpreter, which is used where it is."""
        original = real_path(name)
        if project.PACKAGE_FOLDERS.intersection(original.parts):
            return True
        if not os.path.isfile(name) or not os.access(name, os.X_OK):
            return False
        folder = Path(os.path.abspath(name)).parent
        if folder.name in ("bin", "Scripts") and project.is_environment(folder):
            return True
        if folder == Path.cwd() or self._is_in_project(original):
            return False
        is_in_a_bin = os.path.isabs(name) and folder.name == "bin"
        return is_in_a_bin or folder in map(Path, os.get_exec_path())


def _only_looks_absolute(name: str) -> bool:
    """Whether it only starts with a slash, like awk's /pattern/, or an option on Windows."""
    folder = Path(os.path.dirname(name))
    if not folder.root:
        return False
    return not folder.is_absolute() or not os.path.exists(Path(*folder.parts[:2]))


def _editable_folders(environment: Path) -> Iterator[Path]:
    """Where its editable installs import from. Each lists a folder, or maps packages to paths."""
    for packages in *environment.glob("lib/*/site-packages"), environment / "Lib/site-packages":
        for listing in packages.glob("*.pth"):
            lines = listing.read_text(errors="replace").splitlines()
            yield from map(real_path, filter(os.path.isabs, lines))
        for finder in packages.glob("__editable__*.py"):
            for name in re.findall(r": '([^']+)'", finder.read_text(errors="replace")):
                yield real_path(name).parent
