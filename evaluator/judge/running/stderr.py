"""Reads the error messages of programs in the common languages."""

import re
from typing import NamedTuple

_LINES_SHOWN = 5
_UNDERLINE = " \t^~"  # a line of only these says nothing

# The frames of a stack are indented, and the line that names the error is not.
_NAMES_AN_ERROR = re.compile(
    r"(?:Exception in thread .*? |Caused by: |Uncaught )?[\w.$]*(?:Error|Exception)\b"
    r"|panic: |fatal error: "
)
_RUST_PANIC = re.compile(r"thread .* panicked at .*:$")  # the message is on the next line

_MISSING_PATHS = (
    r"(?i)no such file or directory(?::|, open) ['\"](.+)['\"]",  # Python and Node
    r"(?m)(?:^|Exception: )((?:\w:)?[^:\n]+) \((?:No such file|The system cannot find)",  # Java
    r"NoSuchFileException: (.+)",  # Java
    r"Could not find (?:file|a part of the path) '(.+)'",  # .NET
    r"open (.+): no such file",  # Go
    r"rb_sysopen - (.+) \(Errno::ENOENT",  # Ruby
    r"\((.{1,200})\): [Ff]ailed to open stream: No such file",  # PHP
    r"([\w./-]{1,200}\.\w+)['\"]?(?:: No such file|: \w+: does not exist| not found)",  # others
)


class Excerpt(NamedTuple):
    """The part of a program's complaint that is worth showing."""

    lines: list[str]
    message: str  # the one of them that says what went wrong


def excerpt_of(printed: str) -> Excerpt:
    """The last few lines, unless a stack has pushed the message above them."""
    lines = [line.rstrip() for line in printed.splitlines() if line.strip(_UNDERLINE)]
    if not lines:
        return Excerpt([], "")
    # Where one error led to another, the last is the most telling.
    start = message = len(lines) - 1
    for index, line in enumerate(lines):
        if _NAMES_AN_ERROR.match(line):
            start = message = index
        elif index and _RUST_PANIC.match(lines[index - 1]):
            start, message = index - 1, index
    start = min(start, max(len(lines) - _LINES_SHOWN, 0))
    return Excerpt(lines[start : start + _LINES_SHOWN], lines[message].strip())


def missing_path(printed: str) -> str | None:
    """The path of a file that the program says it cannot find."""
    for pattern in _MISSING_PATHS:
        found = re.search(pattern, printed)
        if found and found[1].strip().isprintable():
            return found[1].strip().replace("\\\\", "\\")  # Python doubles each backslash
    return None
