"""Score poker hands: a file of them, an array of them, or one at a time."""

# Tallying a small file is mostly start-up, so each name loads on first use, and `typing` too.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from evaluator.arrays import rate as rate
    from evaluator.batch.listing import Round as Round
    from evaluator.batch.listing import rounds as rounds
    from evaluator.batch.sources import tally as tally
    from evaluator.batch.tallies import Tally as Tally
    from evaluator.errors import InputError as InputError
    from evaluator.games import Category as Category
    from evaluator.hands import best_five as best_five
    from evaluator.hands import compare as compare
    from evaluator.hands import score as score
    from evaluator.hands import showdown as showdown
    from evaluator.odds.census import census as census
    from evaluator.odds.equity import Equity as Equity
    from evaluator.odds.equity import equity as equity
    from evaluator.scores import Score as Score
else:
    _HOMES = {
        "Category": "games",
        "Equity": "odds.equity",
        "InputError": "errors",
        "Round": "batch.listing",
        "Score": "scores",
        "Tally": "batch.tallies",
        "best_five": "hands",
        "census": "odds.census",
        "compare": "hands",
        "equity": "odds.equity",
        "rate": "arrays",
        "rounds": "batch.listing",
        "score": "hands",
        "showdown": "hands",
        "tally": "batch.sources",
    }
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'evaluator' has no attribute {name!r}")
        home = __import__(f"evaluator.{_HOMES[name]}", fromlist=[name])
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return __all__
