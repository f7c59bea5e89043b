"""Keeps results that earlier releases pickled loading.

A pickle names the module of each class in it, and some of those modules have moved.
Each old path gets a stand-in that forwards to the new one. The stand-ins are not files, because
importing a file called `evaluator/score.py` would replace the function `evaluator.score`.
"""

import sys
from types import ModuleType

_SCORE_NAMES = {"Score": "rules.scores:Score", "trusted_score": "rules.scores:released_score"}

# For each old module, the names that pickles use, and where each is now.
_MOVED = {
    # Release 1.0
    "scores": _SCORE_NAMES,
    "batch.tallies": {"Tally": "batch.counts:Tally", "Note": "batch.counts:Note"},
    "batch.listing": {"Round": "batch.results:Round"},
    # Release 1.1
    "score": _SCORE_NAMES,
    "games": {"Category": "rules.games:Category", "Low": "rules.games:Low"},
    # Release 2.0
    "judge.running.timing": {"Timing": "judge.timing:Timing"},
}


class _MovedModule(ModuleType):
    def __getattr__(self, name: str) -> object:
        from importlib import import_module

        names = _MOVED[self.__name__.removeprefix("evaluator.")]
        if name not in names:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        new_module, new_name = names[name].split(":")
        return getattr(import_module(f"evaluator.{new_module}"), new_name)


def register_released_modules() -> None:
    for module in _MOVED:
        sys.modules[f"evaluator.{module}"] = _MovedModule(f"evaluator.{module}")
