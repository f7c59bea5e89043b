"""Score poker hands: a file of them, an array of them, or one at a time."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from evaluator.batch.files import rounds, table, tally
from evaluator.batch.results import Round, Tally
from evaluator.errors import InputError
from evaluator.games import Category
from evaluator.hands import best_five, compare, score, shares, showdown
from evaluator.score import Score

if TYPE_CHECKING:
    from evaluator.arrays import rate
    from evaluator.dealer import deal
    from evaluator.odds.bulk import equities
    from evaluator.odds.census import census
    from evaluator.odds.equity import Equity, equity
    from evaluator.odds.spots import combos

__version__ = "1.1.0"
__all__ = ["Category", "Equity", "InputError", "Round", "Score", "Tally"]
__all__ += ["best_five", "compare", "score", "shares", "showdown"]
__all__ += ["deal", "rate", "rounds", "table", "tally"]
__all__ += ["census", "combos", "equities", "equity"]

# A tally needs none of these, so each is imported when it is first used.
_MODULES = {"rate": "arrays", "deal": "dealer", "census": "odds.census", "combos": "odds.spots"}
_MODULES |= {"equities": "odds.bulk", "equity": "odds.equity", "Equity": "odds.equity"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'evaluator' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"evaluator.{_MODULES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return [*{*globals(), *__all__}]


# Pickles from version 1.0 name these modules.
sys.modules["evaluator.scores"] = sys.modules[Score.__module__]
sys.modules["evaluator.batch.tallies"] = sys.modules[Tally.__module__]
sys.modules["evaluator.batch.listing"] = sys.modules[Round.__module__]
