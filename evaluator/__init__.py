"""Score poker hands: a file of them, an array of them, or one at a time."""

import sys

from evaluator.arrays import rate
from evaluator.batch.files import rounds, tally
from evaluator.batch.results import Round, Tally
from evaluator.errors import InputError
from evaluator.games import Category
from evaluator.hands import best_five, compare, score, showdown
from evaluator.odds.census import census
from evaluator.odds.equity import Equity, equity
from evaluator.score import Score

__version__ = "1.1.0"
__all__ = ["Category", "Equity", "InputError", "Round", "Score", "Tally"]
__all__ += [
    "best_five",
    "census",
    "compare",
    "equity",
    "rate",
    "rounds",
    "score",
    "showdown",
    "tally",
]

# Pickles from version 1.0 name these modules.
sys.modules["evaluator.scores"] = sys.modules[Score.__module__]
sys.modules["evaluator.batch.tallies"] = sys.modules[Tally.__module__]
sys.modules["evaluator.batch.listing"] = sys.modules[Round.__module__]
