"""The ways in which a program can fail to give an answer."""

from collections.abc import Sequence

from evaluator.errors import Hint, InputError, Spelling


class ProgramError(InputError):
    """A program gave no usable answer.

    `problem` follows the word "It", as in "It crashed". `advice` is in whole sentences, and
    `printed` is what the program itself said.
    """

    def __init__(
        self, problem: str, advice: str = "", *, hints: Sequence[Hint] = (), printed: str = ""
    ) -> None:
        super().__init__(f"It {problem}", hints=hints)
        self.problem = problem
        self.advice = advice
        self.printed = printed

    def message(self, spell: Spelling) -> str:
        ways_out = [f"{hint.spelled(spell)}." for hint in self.hints]
        return " ".join(filter(None, [f"{self.cause}.", self.advice, *ways_out]))


class CrashError(ProgramError):
    """The program ended with an error."""


class RunawayError(ProgramError):
    """The program had to be stopped, because it ran too long or printed too much."""


class HangError(RunawayError):
    """The program ran too long."""


class StartError(ProgramError):
    """The command could not be started."""


class SameAnswerError(ProgramError):
    """The program does not read the rounds that it is given."""


class UnreadableError(ProgramError):
    """The program gave an answer, but not in a way that we have learned. It may well be right."""


class InconsistentError(ProgramError):
    """What the program does with a file fits no one set of answers to its rounds."""

    def __init__(self) -> None:
        super().__init__("gave answers that change, or that depend on other rounds,")
