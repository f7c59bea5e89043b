import pytest

from evaluator.rules.games import GAMES
from evaluator.rules.scores import score_of_rating, scores_by_rating


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if not game.halves])
def test_every_rating_unpacks_to_its_score(name):
    for rating, expected in scores_by_rating(name).items():
        found = score_of_rating(GAMES[name], rating)
        assert (found, type(found)) == (expected, type(expected))
