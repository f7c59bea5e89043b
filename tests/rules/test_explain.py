import io
import json

import pytest

from evaluator import rounds
from evaluator.rules.explain import decided_by, reason
from evaluator.rules.games import GAMES


def explained(line, game="five-card", players=2):
    (played,) = rounds(io.StringIO(line), game=game, players=players)
    arguments = played.scores, played.lows, GAMES[game]
    return decided_by(*arguments), reason(*arguments)


@pytest.mark.parametrize(
    ("line", "cause", "sentence"),
    [
        ("2s2dKh7c4s AhQd9c8s3d", "the category", "a pair beats a high card"),
        ("6s6dKh7c4s 5h5dAc8s3d", "the rank of a pair", "both have a pair, and sixes beat fives"),
        (
            "KsKh4d4cAs KdKc5h5s2d",
            "the second pair of two pair",
            "both have two pair, and fives beat fours as the second pair",
        ),
        (
            "QsQdAh8c4s QhQcAc7s3d",
            "the second kicker of a pair",
            "both have a pair, and an eight beats a seven as the second kicker",
        ),
        (
            "AsKh9d4c2s AhKd9c4s2d",
            "a tie",
            "both have a high card with the same ranks, and suits do not count",
        ),
        (
            "As2d3c4h5s KcKdKh9s8d",
            "A-2-3-4-5",
            "A-2-3-4-5 is a straight, and a straight beats three of a kind",
        ),
        # In these, it makes no difference whether A-2-3-4-5 is a straight.
        (
            "As2d3c4h5s 9c8d7h6sTd",
            "the rank of a straight",
            "both have a straight, and ten high beats five high,"
            " because the ace of A-2-3-4-5 is low",
        ),
        ("As2s3s4s5s KcKd9h8c7d", "the category", "a straight flush beats a pair"),
        ("As2d3c4h5s KcQd9h8c7d", "the category", "a straight beats a high card"),
    ],
)
def test_reasons(line, cause, sentence):
    assert explained(line) == (cause, sentence)


@pytest.mark.parametrize(
    ("game", "line", "sentence"),
    [
        (
            "no-wheel",
            "As2d3c4h5s KcKd9h8c7d",
            "A-2-3-4-5 is not a straight in this game, and a pair",
        ),
        (
            "deuce-seven",
            "As2d3c4h5s KcKd9h8c7d",
            "an unpaired hand beats a pair when the lowest hand wins",
        ),
        (
            "ace-five",
            "As2d3c4h5s 6c4d3h2cAd",
            "a five beats a six as the highest card when the low",
        ),
        (
            "shortdeck",
            "As9c KhQc 6c7d8hKsKd",
            "A-6-7-8-9 is a straight, and a straight beats three",
        ),
    ],
)
def test_the_wheel_in_other_games(game, line, sentence):
    cause, why = explained(line, game)
    assert cause.startswith("A-") and sentence in why


def test_more_than_two_players():
    line = "6s6dKh7c4s 5h5dAc8s3d AhQd9c8h3c"
    assert explained(line, players=3)[1] == "the best two have a pair, and sixes beat fives"


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        (
            "As4cJhJd Ad4dKcKd 2c3d7hKsQd",
            "Player 2 takes the high half (three of a kind beats a pair), and Players 1 and 2 share"
            " the low half (both have an unpaired hand with the same ranks, and suits do not"
            " count); Player 1 gets 25% and Player 2 gets 75%",
        ),
        (
            "As4cKhKd 9d9cJcJd 2c3d7hKsQd",
            "Player 1 takes the high half (three of a kind beats a pair), and Player 1 takes the"
            " low half (no other low qualifies)",
        ),
        (
            "As4cKhKd 9d9cJcJd 2c9h7hTsKc",
            "no low qualifies, so Player 1 takes the whole pot (both have three of a kind, and"
            " kings beat nines)",
        ),
    ],
)
def test_split_pots(line, sentence):
    assert explained(line, "omaha-hilo")[1] == sentence


def test_show_gives_the_reason(cli):
    hands = "2s2dKh7c4s", "AhQd9c8s3d"
    assert cli("show", *hands)[1].endswith("\nPlayer 1 wins: a pair beats a high card.\n")
    assert (
        json.loads(cli("show", *hands, "--format=json")[1])["reason"] == "a pair beats a high card"
    )
