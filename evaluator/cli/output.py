"""Exit statuses, messages, and what text reports are made of: tables, bars and times."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from evaluator.errors import InputError, printable

# Exit statuses. docs/cli.md lists them.
SUCCESS = 0
FAILURE = 1
WRONG_USAGE = 2
FOUND_DIFFERENCE = 3
INTERRUPTED = 130


class UsageError(Exception):
    """The arguments make no sense together."""


@contextmanager
def checking_options() -> Iterator[None]:
    """What the library refuses here is wrong usage, not bad input."""
    try:
        yield
    except InputError as error:
        raise UsageError(error.message(as_flag)) from None


def as_flag(name: str, value: object) -> str:
    """Spells an option of the library as the command line takes it."""
    flag = name.replace("_", "-")
    if value is False:
        return f"--no-{flag}"
    if value is True or value is ...:
        return f"--{flag}"
    return f"--{flag} {value}"


def say(message: str) -> None:
    """One line on standard error."""
    print(printable(message), file=sys.stderr)


def print_table(rows: Sequence[Sequence[str]], alignment: str) -> None:
    """`alignment` has a < or > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, alignment, widths, strict=True)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())


def print_wrapped(text: str) -> None:
    """Prints a paragraph. On a terminal, its lines break between words, and keep its indent."""
    text = printable(text)
    if not sys.stdout.isatty():
        print(text)
        return
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 100)
    words = text.lstrip()
    indent = text.removesuffix(words)
    lines = textwrap.wrap(words, max(width - len(indent), 20), break_on_hyphens=False)
    print("\n".join(indent + line for line in lines))


def bar(share: float, width: int = 20) -> str:
    block = "█" if (sys.stdout.encoding or "").lower() == "utf-8" else "#"
    return block * round(share * width)


def duration(seconds: float) -> str:
    """A time to three figures: "2.41 ns"."""
    if seconds >= 999.5:
        return f"{seconds:,.0f} s"
    for unit, size in ("s", 1), ("ms", 1e-3), ("us", 1e-6):
        if seconds >= 0.9995 * size:  # this would round up to 1
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def speed(count: int, seconds: float) -> str:
    return f"{duration(seconds / count)} each, {count / seconds:,.0f} per second"
