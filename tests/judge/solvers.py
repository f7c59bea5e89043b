"""The parts of a correct solver, and what else the tests of `judge` share."""

import shutil
import sys
from functools import cache
from pathlib import Path

import pytest

from evaluator.judge.suite import make_suite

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

cached_suite = cache(make_suite)


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode())
    return name


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return pytest.mark.skipif(bool(missing), reason=f"it needs {' and '.join(missing)}")
