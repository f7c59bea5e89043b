"""The one exception for bad input, and how users' text is shown in messages."""

from operator import index

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """Input that cannot be read: a bad card, line, range or argument. It is a `ValueError`.

    Attributes:
        cause: What is wrong, in words.
        line: The number of the bad line, from 1, or None if the fault is not in one line of a file.
        file: The file's name, or None.

    >>> try:
    ...     score("As As Kd Qh 2c")
    ... except InputError as error:
    ...     print(error)
    As appears twice
    """

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause, line, file)
        self.cause = cause
        self.line = line
        self.file = file

    def __str__(self) -> str:
        location = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return printable(f"{location}: {self.cause}" if location else self.cause)


class FatalInputError(InputError):
    """A fault of a whole file, which `skip_bad` cannot fix by leaving out a line."""


def printable(text: str) -> str:
    """The text with control characters spelled out, so that a terminal cannot obey them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    """The text in quotes, cut short if it is long."""
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 3] + "..."
    return f'"{text}"'


def counted(count: int, noun: str) -> str:
    """A count with its noun: "1 card", or "1,000 cards"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def whole_number(name: str, value: int, lowest: int, highest: int) -> int:
    """The value as a plain int, if it is one and lies in range."""
    try:
        if not isinstance(value, bool) and lowest <= index(value) <= highest:
            return index(value)
    except TypeError:
        pass
    raise InputError(f"expected {name} from {lowest:,} to {highest:,}, found {value!r}")
