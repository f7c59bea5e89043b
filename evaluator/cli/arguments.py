"""The commands and their options. The defaults are those of each command's `run`."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from evaluator import __version__
from evaluator.cli.output import UsageError
from evaluator.cli.writer import WRITERS
from evaluator.kernel import ENGINE_NAMES, MAX_SEED, MAX_TRIALS
from evaluator.parallel import MAX_THREADS
from evaluator.rules.games import GAMES


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a longer option is added.
        settings["formatter_class"] = partial(argparse.HelpFormatter, width=80)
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


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, found {text}")
    return float(text)


def _sizes(text: str) -> list[int]:
    if not set(text.split(",")) <= {"5", "6", "7"}:
        raise argparse.ArgumentTypeError(f"expected 5, 6, 7 or a list of them, found {text}")
    return [int(size) for size in text.split(",")]


def _value(metavar: str, text: str, convert: Callable[[str], object] = str) -> dict[str, Any]:
    return {"metavar": metavar, "help": text, "type": convert}


def _flag(text: str) -> dict[str, Any]:
    return {"action": "store_true", "help": text}


_OPTIONS = {
    "files": _value("FILE", "one round a line; - is standard input") | {"nargs": "*"},
    "hands": _value("HAND", "one player's cards, written together: AsKs") | {"nargs": "+"},
    "commands": _value("COMMAND", "in quotes: 'python3 euler54.py'; {} is the path of the rounds")
    | {"nargs": "+"},
    "count": _value("N", "how many rounds", _number(0, 10**15)),
    "-q": _flag("print only Player 1's wins; with --each, only each winner") | {"dest": "quiet"},
    "--each": _flag("print every round's winner and hands, in place of the tally"),
    "--wide": _flag("with --each: one value in each column, for a DataFrame"),
    "--check": _value("ANSWERS", "check a file of verdicts (- is a pipe), a folder, or a total")
    | {"action": "append"},
    "--answers-encoding": _value("NAME", "with --check: the answers' encoding (default: UTF-8)"),
    "--tricky": _flag("deal the edge cases of the rules; the first 200 rounds hold them all"),
    "--file": _value("NAME", "another relative path at which the program looks for the rounds")
    | {"action": "append"},
    "--count-line": _flag("put the number of rounds on the first line"),
    "--timeout": _value("SECONDS", "the longest that one run may take (default: 10)", _seconds),
    "--no-timing": _flag("check the answers only"),
    "--by-hand": _flag("give the pot share of each hand of a range"),
    "--list": _flag("spell each range out, in place of its equity") | {"dest": "spell_out"},
    "--breakdown": _flag("count how often each player held each category"),
    "--repeat": _value("N", "report the median and best time of N passes", _number(1, 10**6)),
    "--players": _value("N", "hands on each line (default: 2)", int),
    "--strict": _flag("refuse a card that two players hold"),
    "--skip-bad": _flag("leave out bad lines, count them, and go on"),
    "--no-comments": _flag("read # as ordinary text")
    | {"dest": "comments", "action": "store_false"},
    "--encoding": _value("NAME", "the hand files' encoding (default: UTF-8)"),
    "--columns": _value("A,B", "the file's names in the round's order, or an order: board,p1,p2"),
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
    "--format": {"choices": WRITERS, "help": "default: text"},
    "--version": {"action": "version", "version": f"poker-evaluator {__version__}"},
}

COMMANDS = {
    "tally": (
        "count each player's wins in files (the default command)",
        "files -q --each --wide --check --answers-encoding --breakdown --repeat --players --strict"
        " --skip-bad --no-comments --encoding --columns --scheduler --game --threads --engine"
        " --format",
    ),
    "judge": (
        "run your own solver: find its wrong rounds, name its mistakes and time it",
        "commands --game --file --count-line --seed --timeout --no-timing --format",
    ),
    "show": (
        "name the hands, or a line of a file, and say who wins and why",
        "hands --board --game --format",
    ),
    "equity": (
        "win, tie and pot share for hands (AsKs, 'As?', random) or ranges (QQ+,AKs)",
        "hands --board --dead --exact --trials --seed --by-hand --list --game --threads --engine"
        " --format",
    ),
    "census": ("count every possible hand", "--cards --game --threads --engine --format"),
    "deal": ("write random rounds", "count --tricky --seed --players --game --engine"),
    "serve": ("open a page for odds and tallies, on 127.0.0.1", "--port"),
}


def parse(arguments: list[str]) -> tuple[str, dict[str, Any]]:
    """The module of this package whose `run` is to be called, and the options that were given."""
    if arguments[:1] in (["-h"], ["--help"]):
        _overview().parse_args(arguments)
    command = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "tally"
    summary, option_names = COMMANDS[command]
    parser = _Parser(prog=f"poker-evaluator {command}", usage=_usage(command), description=summary)
    for name in *option_names.split(), "--version":
        parser.add_argument(name, **_OPTIONS[name])
    options = vars(parser.parse_intermixed_args(arguments))
    if command != "tally":
        return command, options

    # `tally` has two other modes, each with a module of its own.
    _check_tally_options(options)
    if "check" in options:
        return "check", options
    if options.pop("each", False):
        return "each", options
    return "tally", options


def _usage(command: str) -> str:
    """A short line, because the help lists the options anyway."""
    first_name = COMMANDS[command][1].split()[0]
    if first_name.startswith("-"):
        return "%(prog)s [options]"
    operand = _OPTIONS[first_name]
    dots = "..." if "nargs" in operand else ""
    return f"%(prog)s [options] {operand['metavar']}{dots}"


def _check_tally_options(options: dict[str, Any]) -> None:
    """Refuses the options that make no sense together."""
    given = options.keys()
    format = options.get("format", "csv" if "wide" in given else "text")
    if given & {"each", "check"} and given & {"breakdown", "repeat", "scheduler"}:
        raise UsageError("--each and --check do not go with --breakdown, --repeat or --scheduler")
    if "quiet" in given and ("breakdown" in given or format != "text"):
        raise UsageError("-q does not go with --breakdown, --wide or --format")
    if "wide" in given and ("each" not in given or format == "text"):
        raise UsageError("--wide needs --each, and writes csv or json")
    if "answers_encoding" in given and "check" not in given:
        raise UsageError("--answers-encoding needs --check")
    if "check" in given and given & {"each", "quiet"}:
        raise UsageError("--check does not go with --each or -q")


def _overview() -> _Parser:
    parser = _Parser(
        prog="poker-evaluator",
        description="Score poker hands. With no command, the arguments are files to tally.",
        epilog="For a command's options: poker-evaluator COMMAND --help",
    )
    parser.add_argument("--version", **_OPTIONS["--version"])
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, (summary, _) in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
