"""The command line. This package is the only code that prints.

arguments.py picks the module that does what was asked, and `main` calls that module's `run`. For a
plain `poker-evaluator FILE`, that is tally.py. writer.py writes the report that `run` returns.
"""

import gc
import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from evaluator.cli import output
from evaluator.cli.writer import Report, write
from evaluator.errors import InputError
from evaluator.system import is_closed_pipe


def run_as_process(arguments: Sequence[str] | None = None) -> int:
    """`main`, for a process that ends when it returns.

    Searching newly loaded modules for garbage, and again at exit, takes longer than a small tally.
    """
    gc.set_threshold(20_000)
    status = main(arguments)
    gc.freeze()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    _open_closed_streams()
    status = output.SUCCESS
    try:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        report, format = _run(list(sys.argv[1:] if arguments is None else arguments))
        if report:
            status = report.status
            write(report, format)
        sys.stdout.flush()
        return status
    except InputError as error:
        output.say(error.message(output.as_flag))
        return output.FAILURE
    except output.UsageError as error:
        output.say(f"usage: {error}; see --help")
        return output.WRONG_USAGE
    except OSError as error:
        _drop_output()
        if is_closed_pipe(error):
            return status  # a verdict stands, though no one reads it
        cause = error.strerror or str(error)
        output.say(f"{error.filename}: {cause}" if error.filename else cause)
        return output.FAILURE
    except KeyboardInterrupt:
        return output.INTERRUPTED


def _run(arguments: list[str]) -> tuple[Report | None, str]:
    """Returns the command's report, and the format that was asked for."""
    # Loading `argparse` takes longer than a small tally, so a list of files does without it.
    if arguments and all(map(_is_file_name, arguments)):
        from evaluator.cli import tally

        return tally.run(arguments), "text"
    from importlib import import_module

    from evaluator.cli.arguments import parse

    module, options = parse(arguments)
    # --each writes as it reads, and so is the one command that needs to know the format.
    format = "text" if module == "each" else options.pop("format", "text")
    return import_module(f"evaluator.cli.{module}").run(**options), format


def _is_file_name(argument: str) -> bool:
    """An option starts with a dash, and a command is a plain word."""
    return not argument.startswith("-") and not argument.isalpha()


def _open_closed_streams() -> None:
    """A standard stream that the shell has closed is None, so it gets the null device instead."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115


def _drop_output() -> None:
    """If output cannot be written, keep Python from trying again, noisily, as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
