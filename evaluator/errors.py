"""The one exception for bad input, and how users' text is shown in messages."""

from collections.abc import Callable, Sequence
from operator import index

_LONGEST_QUOTE = 60

# Spells an option and its value for one kind of user: as an argument, a flag or a page's field.
Spelling = Callable[[str, object], str]


class Hint:
    """A way out of an error: some words, and then the options that would help.

    An option has the name of its Python argument. Its value is `...` if the user must choose one.
    """

    def __init__(self, words: str, **options: object) -> None:
        self.words = words
        self.options = options

    def spelled(self, spell: Spelling) -> str:
        options = " with ".join(spell(name, value) for name, value in self.options.items())
        return f"{self.words} {options}"


def as_argument(name: str, value: object) -> str:
    if value is ...:
        return f"{name}=..."
    return f'{name}="{value}"' if isinstance(value, str) else f"{name}={value}"


class InputError(ValueError):
    """Input that cannot be read: a bad card, line, range or argument. It is a `ValueError`.

    Attributes:
        cause: What is wrong, in words.
        line: The number of the bad line, from 1, or None if the fault is not in one line of a file.
        file: The file's name, or None.
        row: The index of the bad row of an array, from 0, or None.
        hints: The ways out. Each has `words`, and the `options` that would help, as a dict.

    >>> try:
    ...     score("As As Kd Qh 2c")
    ... except InputError as error:
    ...     print(error)
    As appears twice
    """

    def __init__(
        self,
        cause: str,
        line: int | None = None,
        file: str | None = None,
        *,
        row: int | None = None,
        hints: Sequence[Hint] = (),
    ) -> None:
        super().__init__(cause, line, file)
        self.cause = cause
        self.line = line
        self.file = file
        self.row = row
        self.hints = tuple(hints)

    def at_line(self, line: int | None, file: str | None) -> "InputError":
        """The same error, from a caller that knows where it lies."""
        return InputError(self.cause, line, file, hints=self.hints)

    def at_row(self, row: int) -> "InputError":
        return InputError(self.cause, row=row, hints=self.hints)

    def message(self, spell: Spelling) -> str:
        """The place, the cause and the ways out, with each option spelled in the caller's way."""
        text = "; ".join([self.cause, *(hint.spelled(spell) for hint in self.hints)])
        if self.row is not None:
            text = f"row {self.row}: {text}"
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return printable(f"{place}: {text}" if place else text)

    def __str__(self) -> str:
        return self.message(as_argument)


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


def _is_boolean(number: object) -> bool:
    """Whether it is a boolean of Python or of an array library, which could pass for 0 or 1."""
    plain = number.item() if hasattr(number, "item") else number
    return isinstance(plain, bool)


def whole_number(name: str, value: int, lowest: int, highest: int) -> int:
    """The value as a plain int, if it is one and lies in range."""
    try:
        if lowest <= index(value) <= highest and not _is_boolean(value):
            return index(value)
    except TypeError:
        pass
    raise InputError(f"expected {name} from {lowest:,} to {highest:,}, found {value!r}")
