"""What the commands that read hand files share: their options, sources, progress and notes."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from evaluator import kernel
from evaluator.batch.counts import Tally
from evaluator.batch.options import Options
from evaluator.batch.source import Source
from evaluator.cli.output import UsageError, checking_options, say
from evaluator.parallel import Progress
from evaluator.progress import progress_bar
from evaluator.system import expanded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SLOW_IN_PYTHON = 1 << 20  # bytes


def reading_options(arguments: dict[str, Any], each: bool = False) -> Options:
    """Checks the arguments that say how a file is read."""
    # An engine that this machine lacks is an input error. Any other fault here is wrong usage.
    kernel.pick_engine(arguments.get("engine", "auto"))
    with checking_options():
        return Options(**arguments, each=each).checked()


def sources_of(files: Sequence[str]) -> list[Source]:
    """The files to read. A dash, or no file at all, is standard input."""
    if not files and sys.stdin.isatty():
        raise UsageError("poker-evaluator FILE..., or pipe the rounds in")
    paths = [path for pattern in files for path in expanded(pattern)] or ["-"]
    for path in paths:
        if not os.path.exists(path) and path != "-":
            _refuse_command(path)
    return [sys.stdin.buffer if path == "-" else path for path in paths]


def _refuse_command(word: str) -> None:
    from evaluator.cli.arguments import COMMANDS

    if word in COMMANDS:
        raise UsageError(f"the command {word} must come before its options")


@contextmanager
def reading_progress(arguments: dict[str, Any], with_bar: bool = True) -> Iterator[Progress]:
    """Shows a progress bar, and says why reading is slow if that is for lack of the kernel."""
    with progress_bar("B", with_bar) as progress:
        if arguments.get("engine", "auto") == "auto" and not kernel.NATIVE_ENGINES:
            yield _noting_slowness(progress)
        else:
            yield progress


def _noting_slowness(progress: Progress) -> Progress:
    noted = False

    def watch(done: float, total: float | None) -> None:
        nonlocal noted
        if not noted and (total or done) >= _SLOW_IN_PYTHON:
            noted = True
            cause = f"the C kernel {kernel.WHY_MISSING}, so this runs hundreds of times slower"
            say(f"note: {cause}: {kernel.HOW_TO_BUILD}")
        progress(done, total)

    return watch


def print_notes(counts: Tally) -> None:
    for sentence in counts.note_sentences():
        say(f"note: {sentence}")
