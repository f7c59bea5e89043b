"""The command line. This package is the only code that prints."""

import gc
import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from evaluator.cli.output import UsageError, say
from evaluator.errors import InputError

COMMANDS = ("tally", "show", "equity", "census", "deal", "serve")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    try:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except InputError as error:
        say(str(error))
        return 1
    except UsageError as error:
        say(f"usage: {error}; see --help")
        return 2
    except BrokenPipeError:
        _drop_output()
    except OSError as error:
        say(
            f"{error.filename}: {error.strerror}"
            if error.filename
            else error.strerror or str(error)
        )
        _drop_output()
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(arguments: list[str]) -> None:
    if not arguments or arguments[0] not in (*COMMANDS, "-h", "--help"):
        arguments.insert(0, "tally")
    options: dict[str, object] = {"command": "tally", "files": arguments[1:]}
    # Loading argparse takes longer than tallying a million lines, so bare files go without.
    if arguments[0] != "tally" or any(argument.startswith("-") for argument in arguments):
        from evaluator.cli.arguments import parse

        options = parse(arguments)
    gc.disable()  # modules are no garbage: passes over them would be a tenth of a short run
    command = __import__(f"evaluator.cli.{options.pop('command')}", fromlist=["run"])
    gc.freeze()
    gc.enable()
    command.run(**options)


def _drop_output() -> None:
    """If output cannot be written, keep Python from trying again, noisily, as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
