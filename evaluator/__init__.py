"""Score poker hands: a file of them, an array of them, or one at a time.

>>> import evaluator
>>> evaluator.tally("data/poker.txt").wins
(492, 508)
>>> print(evaluator.score("As Ks Qs Js Ts"))
royal flush
"""

from evaluator.pickles import register_released_modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from evaluator.arrays import rate as rate
    from evaluator.arrays.ratings import categories as categories
    from evaluator.batch.counts import Tally as Tally
    from evaluator.batch.results import Round as Round
    from evaluator.batch.rounds import rounds as rounds
    from evaluator.batch.table import table as table
    from evaluator.batch.tally import tally as tally
    from evaluator.dealer.deal import deal as deal
    from evaluator.errors import InputError as InputError
    from evaluator.hands import best_five as best_five
    from evaluator.hands import compare as compare
    from evaluator.hands import score as score
    from evaluator.hands import shares as shares
    from evaluator.hands import showdown as showdown
    from evaluator.judge.functions import verify as verify
    from evaluator.judge.judgement import Judgement as Judgement
    from evaluator.odds.bulk import equities as equities
    from evaluator.odds.census import census as census
    from evaluator.odds.equity import Equity as Equity
    from evaluator.odds.equity import equity as equity
    from evaluator.odds.spots import combos as combos
    from evaluator.rules.arguments import card_ids as card_ids
    from evaluator.rules.arguments import card_names as card_names
    from evaluator.rules.games import Category as Category
    from evaluator.rules.scores import Score as Score

__version__ = "3.0.0"

# Each public name is imported from its module on first use, so a program loads only what it calls.
_MODULE_OF = {
    "tally": "batch.tally",
    "Tally": "batch.counts",
    "rounds": "batch.rounds",
    "Round": "batch.results",
    "table": "batch.table",
    "score": "hands",
    "best_five": "hands",
    "compare": "hands",
    "shares": "hands",
    "showdown": "hands",
    "card_ids": "rules.arguments",
    "card_names": "rules.arguments",
    "Score": "rules.scores",
    "Category": "rules.games",
    "rate": "arrays",
    "categories": "arrays.ratings",
    "deal": "dealer.deal",
    "equity": "odds.equity",
    "Equity": "odds.equity",
    "equities": "odds.bulk",
    "combos": "odds.spots",
    "census": "odds.census",
    "verify": "judge.functions",
    "Judgement": "judge.judgement",
    "InputError": "errors",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'evaluator' has no attribute {name!r}")
    from importlib import import_module

    value = getattr(import_module(f"evaluator.{_MODULE_OF[name]}"), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


register_released_modules()
