"""The command line, from a clone. With no arguments, it tallies the sample file."""

import os
import sys

from evaluator.cli import run_as_process

if __name__ == "__main__":
    arguments = sys.argv[1:]
    if not arguments:
        arguments = [os.path.relpath(os.path.join(os.path.dirname(__file__), "data", "poker.txt"))]
        print(f"Tallying {arguments[0]}. Name another file, or - to read a pipe.", file=sys.stderr)
    sys.exit(run_as_process(arguments))
