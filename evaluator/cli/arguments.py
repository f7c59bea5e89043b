"""The commands and their options. The defaults are those of each command's `run`."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

from evaluator.cli.output import UsageError
from evaluator.games import GAMES
from evaluator.kernel import ENGINE_NAMES, MAX_SEED, MAX_TRIALS
from evaluator.parallel import MAX_THREADS


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a longer option is added.
        super().__init__(allow_abbrev=False, argument_default=argparse.SUPPRESS, **settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


class _Once(argparse.Action):
    """A second --board might add to the first or replace it, so neither is guessed."""

    def __call__(self, parser: Any, found: Any, value: Any, option: str | None = None) -> None:
        if hasattr(found, self.dest):
            raise UsageError(f"{option} is given twice: write all its cards together")
        setattr(found, self.dest, value)


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"expected {lowest} to {highest}, found {text}")
        return int(text)

    return number


def _sizes(text: str) -> list[int]:
    if not set(text.split(",")) <= {"5", "6", "7"}:
        raise argparse.ArgumentTypeError(f"expected 5, 6, 7 or a list of them, found {text}")
    return [int(size) for size in text.split(",")]


def _flag(text: str) -> dict[str, Any]:
    return {"action": "store_true", "help": text}


def _value(metavar: str, text: str, convert: Callable[[str], object] = str) -> dict[str, Any]:
    return {"metavar": metavar, "help": text, "type": convert}


_OPTIONS = {
    "files": _value("FILE", "one round a line; - is standard input") | {"nargs": "*"},
    "hands": _value("HAND", "one player's cards, written together: AsKs") | {"nargs": "+"},
    "count": _value("N", "how many rounds", _number(0, 10**15)),
    "-q": _flag("print only Player 1's wins") | {"dest": "quiet"},
    "--each": _flag("print every round's winner and hands, in place of the tally"),
    "--breakdown": _flag("count how often each player held each category"),
    "--repeat": _value("N", "report the median and best time of N passes", _number(1, 10**6)),
    "--players": _value("N", "hands in a round (default: 2)", int),
    "--strict": _flag("refuse shared cards, and headers below the first round"),
    "--skip-bad": _flag("count bad lines and go on"),
    "--encoding": _value("NAME", "the files' encoding (default: UTF-8)"),
    "--scheduler": _value("ADDRESS", "run on this Dask cluster"),
    "--board": _value("CARDS", "the shared cards: Qs7s2d") | {"action": _Once},
    "--dead": _value("CARDS", "cards that are out of the deck") | {"action": _Once},
    "--exact": _flag("count every deal, even if that is slow"),
    "--trials": _value("N", "sample this many deals", _number(1, MAX_TRIALS)),
    "--seed": _value("S", "the same seed gives the same result", _number(0, MAX_SEED)),
    "--cards": _value("5,6,7", "cards in a hand: one size or several (default: 5)", _sizes),
    "--port": _value("N", "default: 8054; 0 picks a free one", _number(0, 65535)),
    "--game": _value("GAME", ", ".join(GAMES)) | {"choices": GAMES},
    "--threads": _value("N", "default: one for each core", _number(1, MAX_THREADS)),
    "--engine": {"choices": ENGINE_NAMES, "help": "default: the fastest that this CPU has"},
    "--format": {"choices": ("text", "json", "csv"), "help": "default: text"},
}

_COMMANDS = {
    "tally": (
        "count each player's wins in files (the default command)",
        "files -q --each --breakdown --repeat --players --strict --skip-bad --encoding"
        " --scheduler --game --threads --engine --format",
    ),
    "show": ("name each hand, its best five and the winners", "hands --board --game --format"),
    "equity": (
        "win, tie and pot share for hands (AsKs, 'As?', random) or ranges (QQ+,AKs)",
        "hands --board --dead --exact --trials --seed --game --threads --engine --format",
    ),
    "census": ("count every possible hand", "--cards --game --threads --engine --format"),
    "deal": ("write random rounds", "count --seed --players --game --engine"),
    "serve": ("open a page for odds and tallies, on 127.0.0.1", "--port"),
}


def parse(arguments: list[str]) -> dict[str, object]:
    parser = _Parser(
        prog="poker-evaluator",
        description="Score poker hands. With no command, the arguments are files to tally.",
        epilog="For a command's options: poker-evaluator COMMAND --help",
    )
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, (summary, options) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == arguments[0]:
            for option in options.split():
                command.add_argument(option, **_OPTIONS[option])
            return {"command": name, **vars(command.parse_intermixed_args(arguments[1:]))}
    parser.print_help()
    raise SystemExit(0)
