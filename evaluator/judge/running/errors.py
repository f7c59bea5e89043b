"""The ways in which a program can fail, and how to read what it says in the common languages."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from evaluator.errors import Hint, InputError, Spelling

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


class Fault(Enum):
    NO_START = auto()
    CRASH = auto()
    HANG = auto()
    FLOOD = auto()  # it printed without end
    SILENCE = auto()  # it left out an answer
    UNREADABLE = auto()  # it answered in a way that we have not learned, and may well be right
    SAME_ANSWER = auto()  # it does not read our rounds
    INCONSISTENT = auto()  # what it printed fits no one set of answers to the rounds
    MISCOUNT = auto()


class ProgramError(InputError):
    """A program gave no usable answer.

    `problem` follows the word "It", as in "It crashed". `advice` is in whole sentences, and
    `printed` is what the program itself said. A `code`, such as an exit status, tells apart two
    errors that have the same fault.
    """

    def __init__(
        self,
        fault: Fault,
        problem: str,
        advice: str = "",
        *,
        hints: Sequence[Hint] = (),
        printed: str = "",
        code: object = None,
    ) -> None:
        super().__init__(f"It {problem}", hints=hints)
        self.fault = fault
        self.id = fault, code
        self.problem = problem
        self.advice = advice
        self.printed = printed

    def message(self, spell: Spelling) -> str:
        ways_out = [f"{hint.spelled(spell)}." for hint in self.hints]
        return " ".join(filter(None, [f"{self.cause}.", self.advice, *ways_out]))


class Excerpt(NamedTuple):
    """The part of a program's complaint that is worth showing."""

    lines: list[str]
    message: str  # the one of them that says what went wrong

    @property
    def quotation(self) -> list[str]:
        return [f"| {line.expandtabs(4)}" for line in self.lines]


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
