"""Copies a program's project into a temporary folder.

The copy has the shape of the whole disk: /home/ann/euler becomes ROOT/home/ann/euler. So a relative
path means the same in the copy as outside it, and stays inside however far it climbs. Installed
packages are not copied but linked, and every other link leads into the copy.
"""

import heapq
import os
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import mkdtemp

from evaluator.errors import InputError
from evaluator.rules.explain import listed

PREFIX = "poker-judge-"  # of our temporary folders
MAX_FILES = 5000
MAX_BYTES = 256 * 1024**2
PACKAGE_FOLDERS = {"node_modules", "site-packages", "dist-packages"}

_SPARE_DEPTH = 8  # folders above the copy, for a path that climbs further than the disk goes
_DEVICE_FOLDERS = Path("/dev"), Path("/proc"), Path("/sys")
_LARGE_FILE = 1024**2  # bytes; larger files get the room that the others leave

FileState = tuple[int, int] | None  # a file's size and the time of its last change, if it exists


class ProjectCopy:
    """The copy. Its methods take the absolute paths of originals, with their links resolved."""

    def __init__(self, temporary: Path) -> None:
        self.temporary = temporary
        self.root = temporary.joinpath(*"_" * _SPARE_DEPTH)
        self.files: list[Path] = []  # the originals that were copied, nearest first
        self.environments: list[Path] = []
        self.is_partial = False  # whether a limit kept anything out
        self._stamps: dict[Path, FileState] = {}

    def path_of(self, original: Path) -> Path:
        drive = "".join(filter(str.isalnum, original.drive))
        return self.root.joinpath(drive, *original.parts[1:])

    def add_file(self, original: Path) -> None:
        path = self.path_of(original)
        with suppress(PermissionError, FileNotFoundError):  # the program could not read it either
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(original, path)
            self.files.append(original)
            self.watch(original)

    def add_folders(self, starts: list[Path]) -> list[Path]:
        """Make the folders and links of the projects that hold `starts`, and list their files."""
        entries = self._nearest_first(starts + self._link_node_modules(starts))
        files = []
        for original in islice(entries, MAX_FILES):
            with suppress(OSError):
                if is_environment(original):
                    self.environments.append(original)
                    self._link(original, original)
                elif original.is_symlink():
                    self._link(original, self.path_of(real_path(original)))
                elif original.is_dir():
                    self.path_of(original).mkdir(parents=True, exist_ok=True)
                else:
                    files.append(original)
        if next(entries, None):
            self.is_partial = True
        return list(dict.fromkeys(files))

    def add_files(self, originals: Sequence[Path]) -> None:
        """Copy as many as there is room for."""
        sizes = {original: stamp[0] for original in originals if (stamp := _stamp_of(original))}
        room = MAX_BYTES
        for original in sorted(sizes, key=lambda original: sizes[original] > _LARGE_FILE):
            if sizes[original] <= room:
                room -= sizes[original]
                self.add_file(original)
            else:
                self.is_partial = True

    def watch(self, original: Path) -> None:
        self._stamps[original] = _stamp_of(original)

    def check_originals(self) -> None:
        """Raise InputError if a watched file has changed, and keep our copy of what it held."""
        changed = [path for path, stamp in self._stamps.items() if _stamp_of(path) != stamp]
        if not changed:
            return
        message = (
            f"We stopped, because {listed(list(map(os.path.relpath, changed)))} changed while it"
            " ran. It seems to reach your own files and not our copy, as it may through an"
            " absolute path or an editable install."
        )
        for original in changed:
            if _stamp_of(self.path_of(original)) == self._stamps[original]:
                saved = shutil.copy2(self.path_of(original), mkdtemp(prefix="poker-saved-"))
                message += f" The earlier {original.name} is saved as {saved}."
        raise InputError(message)

    def _link(self, original: Path, target: Path) -> None:
        with suppress(OSError):  # Windows may not allow links
            self.path_of(original).parent.mkdir(parents=True, exist_ok=True)
            self.path_of(original).symlink_to(target, original.is_dir())

    def _link_node_modules(self, starts: list[Path]) -> list[Path]:
        """Link each package that Node would find. Return the folders of the user's own packages."""
        own = []
        for folder in {above for start in starts for above in (start, *start.parents)}:
            for pattern in "[!.@]*", "@*/*", ".bin/*":
                for package in (folder / "node_modules").glob(pattern):
                    target = real_path(package)
                    if "node_modules" in target.parts:
                        self._link(package, target)
                    else:
                        self._link(package, self.path_of(target))
                        own.append(target)
        return list(filter(os.path.isdir, own))

    def _nearest_first(self, starts: list[Path]) -> Iterator[Path]:
        """All that is in the projects. A folder is as far away as there are entries on the way.

        So in a home folder, a small package beside the program comes before the downloads.
        """
        queue: list[tuple[int, int, list[Path]]] = []
        seen = set()

        def reach(folder: Path, distance: int) -> None:
            if folder not in seen:
                seen.add(folder)
                entries = _entries_of(folder)
                if folder not in starts:
                    distance += len(entries)
                heapq.heappush(queue, (distance, len(seen), entries))

        for start in starts:
            for folder in up_to_the_work_tree(start):
                reach(folder, 0)
        while queue:
            distance, _, entries = heapq.heappop(queue)
            if len(entries) > MAX_FILES // 2:  # one folder must not crowd out all the others
                self.is_partial = True
            for entry in entries[: MAX_FILES // 2]:
                target = real_path(entry) if os.path.islink(entry) else entry
                if is_environment(target):
                    yield entry
                elif os.path.isfile(target):
                    yield from dict.fromkeys([entry, target])
                elif os.path.isdir(target) and not is_left_out(target):
                    yield entry
                    reach(target, distance)


def real_path(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def up_to_the_work_tree(start: Path) -> list[Path]:
    """The folder and those above it in its git work tree, if it is in one."""
    folders = [start, *start.parents]
    for count, folder in enumerate(folders, 1):
        if os.path.exists(folder / ".git"):
            return folders[:count]
    return [start]


def is_left_out(folder: Path) -> bool:
    """Whether it is hidden, or holds installed packages, devices or one of our copies."""
    if folder.name in PACKAGE_FOLDERS:
        return True
    is_hidden = folder.name.startswith((".", "__pycache__", PREFIX)) and os.path.isdir(folder)
    return is_hidden or is_environment(folder) or is_device(folder)


def is_environment(folder: Path) -> bool:
    """Whether it is a virtual environment, or a main part of one. It works only where it is."""
    if folder.name in ("bin", "lib", "Lib", "Scripts"):
        folder = folder.parent
    return any(os.path.exists(folder / name) for name in ("pyvenv.cfg", "conda-meta"))


def is_device(path: Path) -> bool:
    if path.is_relative_to("/dev/shm"):  # which holds ordinary files
        return False
    return any(path.is_relative_to(folder) for folder in _DEVICE_FOLDERS)


def _stamp_of(path: Path) -> FileState:
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return None


def _entries_of(folder: Path) -> list[Path]:
    """Rare kinds of file come first, so that a program's are not lost among 10,000 photos."""
    entries = [entry for entry in folder.glob("*") if entry.name != ".git"]
    counts = Counter(entry.suffix for entry in entries)
    return sorted(entries, key=lambda entry: (counts[entry.suffix], entry.name))
