"""The one exception for bad input, and how users' text is shown in messages."""

from operator import index


class InputError(ValueError):
    """Input that cannot be read. `line` counts from 1, and is None outside a file."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause, line, file)
        self.cause, self.line, self.file = cause, line, file

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return printable(f"{place}: {self.cause}" if place else self.cause)


class FatalInputError(InputError):
    """A fault of a whole file, which leaving out a line would not mend."""


def printable(text: str) -> str:
    """The text with control characters spelled out, so that a terminal cannot obey them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def whole_number(name: str, value: int, lowest: int, highest: int) -> int:
    """The value as a plain int, if it is one and lies in range."""
    try:
        if not isinstance(value, bool) and lowest <= index(value) <= highest:
            return index(value)
    except TypeError:
        pass
    raise InputError(f"expected {name} from {lowest:,} to {highest:,}, found {value!r}")
