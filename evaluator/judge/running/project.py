"""Copies a program's project into a temporary folder.

The copy has the shape of the whole disk: /home/ann/euler becomes ROOT/home/ann/euler. So a relative
path means the same in the copy as outside it, and stays inside however far it climbs.
"""

import heapq
import os
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

MAX_FILES = 5000
MAX_BYTES = 256 * 1024**2

_LARGE_FILE = 1024**2  # bytes; larger files get the room that the others leave
_DEVICE_FOLDERS = Path("/dev"), Path("/proc"), Path("/sys")


class ProjectCopy:
    """The copy. Its methods take the absolute paths of originals, with their links resolved."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files: list[Path] = []  # the originals that were copied
        self.is_partial = False  # whether a limit kept anything out

    def path_of(self, original: Path) -> Path:
        drive = "".join(filter(str.isalnum, original.drive))
        return self.root.joinpath(drive, *original.parts[1:])

    def add_file(self, original: Path) -> None:
        path = self.path_of(original)
        with suppress(PermissionError, FileNotFoundError):  # the program could not read it either
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(original, path)
            self.files.append(original)

    def add_folders(self, starts: Sequence[Path], own_folder: Path) -> list[Path]:
        """Make the folders and links of the projects that hold `starts`, and list their files.

        `own_folder` is our temporary folder, which may lie in one of them.
        """
        files = []
        for count, original in enumerate(self._nearest_first(starts, own_folder)):
            if count == MAX_FILES:
                self.is_partial = True
                break
            path = self.path_of(original)
            with suppress(OSError):
                if original.is_symlink():
                    # A link to the original would let the program write to it.
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.symlink_to(self.path_of(real_path(original)), original.is_dir())
                elif original.is_dir():
                    path.mkdir(parents=True, exist_ok=True)
                elif original.is_file():
                    files.append(original)
        return files

    def add_files(self, originals: Sequence[Path]) -> None:
        """Copy as many as there is room for."""
        sizes = {}
        for original in originals:
            with suppress(OSError):
                sizes[original] = original.stat().st_size
        room = MAX_BYTES
        for original in sorted(sizes, key=lambda original: sizes[original] > _LARGE_FILE):
            if sizes[original] <= room:
                room -= sizes[original]
                self.add_file(original)
            else:
                self.is_partial = True

    def link_node_modules(self, starts: Sequence[Path]) -> None:
        """Node looks for packages in every folder above a script, so one link serves the copy.

        It lies above all that was copied, where none of the program's relative paths leads.
        """
        candidates = [
            above / "node_modules" for start in starts for above in (start, *start.parents)
        ]
        packages = next(filter(os.path.isdir, candidates), None)
        if packages:
            with suppress(OSError):  # Windows may not allow links
                (self.root.parent / "node_modules").symlink_to(packages, target_is_directory=True)

    def contents(self, largest: int, total: int) -> Iterator[tuple[Path, bytes]]:
        """The copied files of up to `largest` bytes, nearest first, to a `total` of bytes."""
        for original in self.files:
            with suppress(OSError):
                size = original.stat().st_size
                if size <= min(largest, total):
                    total -= size
                    yield original, original.read_bytes()

    def _nearest_first(self, starts: Sequence[Path], own_folder: Path) -> Iterator[Path]:
        """All that is in the projects. A folder is as far away as there are entries on the way.

        So in a home folder, a small package beside the program comes before the downloads.
        """
        queue: list[tuple[int, int, list[Path]]] = []
        seen = {own_folder}

        def reach(folder: Path, distance: int) -> None:
            if folder not in seen:
                seen.add(folder)
                entries = _entries_of(folder)
                if folder not in starts:
                    distance += len(entries)
                heapq.heappush(queue, (distance, len(seen), entries))

        for start in starts:
            for folder in _up_to_the_work_tree(start):
                reach(folder, 0)
        while queue:
            distance, _, entries = heapq.heappop(queue)
            if len(entries) > MAX_FILES // 2:  # one folder must not crowd out all the others
                self.is_partial = True
            for entry in entries[: MAX_FILES // 2]:
                target = real_path(entry) if os.path.islink(entry) else entry
                if _is_left_out(target) or target == own_folder:
                    continue
                yield entry
                if os.path.isdir(target):
                    reach(target, distance)
                if target != entry:
                    yield target


def real_path(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def is_environment(folder: Path) -> bool:
    """Whether it is a virtual environment, which works only where it was made."""
    return any(os.path.exists(folder / name) for name in ("pyvenv.cfg", "conda-meta"))


def is_device(path: Path) -> bool:
    if path.is_relative_to("/dev/shm"):  # which holds ordinary files
        return False
    return any(path.is_relative_to(folder) for folder in _DEVICE_FOLDERS)


def _is_left_out(path: Path) -> bool:
    if path.name in (".git", "__pycache__", "node_modules"):
        return True
    if os.path.isdir(path):
        return path.name.startswith(".") or is_environment(path) or is_device(path)
    return not os.path.isfile(path)


def _up_to_the_work_tree(start: Path) -> list[Path]:
    """The folder and those above it in its git work tree, if it is in one."""
    folders = [start, *start.parents]
    for count, folder in enumerate(folders, 1):
        if os.path.exists(folder / ".git"):
            return folders[:count]
    return [start]


def _entries_of(folder: Path) -> list[Path]:
    """Rare kinds of file come first, so that a program's are not lost among 10,000 photos."""
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    kinds = {name: os.path.splitext(name)[1] for name in names}
    counts = Counter(kinds.values())
    names.sort(key=lambda name: (counts[kinds[name]], name))
    return [folder / name for name in names[:MAX_FILES]]
