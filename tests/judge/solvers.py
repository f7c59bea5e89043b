"""The parts of a correct solver, and what else the tests of `judge` share."""

import io
import shutil
import sys
import traceback
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from faulty import right

from evaluator.errors import Hint
from evaluator.judge.fitting import learn
from evaluator.judge.programs import judge_solver
from evaluator.judge.running.errors import Fault, ProgramError
from evaluator.judge.running.process import Run
from evaluator.judge.suite import make_suite
from evaluator.rules.games import GAMES

PYTHON = f'"{sys.executable}" -S'

# What the Python solvers share: outcome(line) is 1, -1 or 0, for a win, a loss or a tie.
PRELUDE = """
import sys
WHEEL = True
known = {}
def key(hand):
    ranks = ["23456789TJQKA".index(card[0]) for card in hand]
    ranks = sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
    if WHEEL and ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    shape = [ranks.count(rank) for rank in ranks]
    straight = shape[0] == 1 and ranks[0] - ranks[4] == 4
    flush = len({card[1] for card in hand}) == 1
    if straight or flush:
        shape = [5] if straight and flush else [3, 3, 3, 1, 2 + flush]
    return shape, ranks
def outcome(line):
    if line not in known:
        one, two = key(line.split()[:5]), key(line.split()[5:10])
        known[line] = (one > two) - (one < two)
    return known[line]
def total(lines):
    return sum(outcome(line) > 0 for line in lines)
"""
EACH = """
for line in sys.stdin:
    print(["Tie", "Player 1", "Player 2"][outcome(line)])
"""


def five_card_suite():
    return make_suite(GAMES["five-card"], 54)


class Script:
    """Runs a Python solver in this process. Its clock moves only when it calls `sleep`."""

    def __init__(self, body, **names):
        self.code = compile(body, "solver.py", "exec")
        self.names = names
        exec(PRELUDE, self.names)
        self.files = []
        self.seconds = 0

    def __call__(self, text, timeout):
        self.files.append(text)
        started = self.seconds
        printed = io.StringIO()

        def sleep(seconds):
            self.seconds = min(self.seconds + seconds, started + timeout)
            if self.seconds == started + timeout:
                hints = [Hint("If it is only slow, give a longer", timeout=...)]
                raise ProgramError(Fault.HANG, f"did not finish within {timeout} s", hints=hints)

        self.names["sys"] = SimpleNamespace(stdin=io.StringIO(text.decode()))
        self.names["print"] = lambda *values, **options: print(*values, **options, file=printed)
        self.names["sleep"] = sleep
        try:
            exec(self.code, self.names)
        except ProgramError:
            raise
        except Exception as error:
            return Run(printed.getvalue(), traceback.format_exception_only(error)[0], 1, 0)
        return Run(printed.getvalue(), "", 0, self.seconds - started)


def totals_by(evaluate):
    """A solver that prints only a total, and uses an evaluator of faulty.py."""

    @cache
    def wins(line):
        cards = [card.capitalize() for card in line.split()]
        return evaluate(cards[:5]) > evaluate(cards[5:])

    return Script("print(sum(map(wins, sys.stdin)))", wins=wins)


def judged(script, own=()):
    """The judgement of a script, or of the body of one."""
    runner = Script(script) if isinstance(script, str) else script
    return judge_solver(learn(runner, five_card_suite(), 10), own)


def wrong_lines(evaluate):
    """The suite's rounds in which this evaluator differs on whether Player 1 wins."""
    lines = []
    for played in five_card_suite().rounds:
        first, second = played.hands
        if (evaluate(first) > evaluate(second)) != (right(first) > right(second)):
            lines.append(" ".join(first + second).upper())
    return sorted(lines)


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode())
    return name


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return pytest.mark.skipif(bool(missing), reason=f"it needs {' and '.join(missing)}")
