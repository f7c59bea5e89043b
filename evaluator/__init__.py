"""Score poker hands: a file of them, an array of them, or one at a time."""

from typing import TYPE_CHECKING

from evaluator.batch.reader import Round, rounds
from evaluator.batch.sources import tally
from evaluator.batch.tallies import Tally
from evaluator.errors import InputError
from evaluator.games import Category
from evaluator.hands import best_five, compare, score, showdown
from evaluator.scores import Score

__all__ = [
    "Category",
    "Equity",
    "InputError",
    "Round",
    "Score",
    "Tally",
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

# Tallying a small file is mostly start-up, so these load on first use.
if TYPE_CHECKING:
    from evaluator.arrays import rate
    from evaluator.odds.census import census
    from evaluator.odds.equity import Equity, equity
else:
    _LAZY = {
        "rate": "arrays",
        "census": "odds.census",
        "equity": "odds.equity",
        "Equity": "odds.equity",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'evaluator' has no attribute {name!r}")
        return getattr(__import__(f"evaluator.{_LAZY[name]}", fromlist=[name]), name)

    def __dir__() -> list[str]:
        return __all__
