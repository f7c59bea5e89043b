"""Every game, on every engine, against the oracle's maximum over five-card choices."""

import io
import json
import random
from collections import Counter
from functools import cache

import numpy as np
import oracle
import pytest
from conftest import refusal

from evaluator import Score, best_five, rate, rounds, score, tally
from evaluator.rules.games import GAMES

every_game = pytest.mark.parametrize("game", oracle.WHOLE_POT)


def test_the_oracle_knows_every_game():
    assert {name: (game.own, game.board) for name, game in GAMES.items()} == oracle.SIZES


@cache
def hands_of(game, count):
    """For each size of board: the number of own cards, and hands with their boards."""
    (own, most), source = oracle.SIZES[game], random.Random(game)
    return [
        (own, [oracle.rich_cards(source, game, own + board) for _ in range(count)])
        for board in (range(3, 6) if most else [0])
    ]


@every_game
@pytest.mark.kernel
@pytest.mark.slow
def test_score_and_best_five(game):
    for own, hands in hands_of(game, 150):
        for cards in hands:
            expected = oracle.best(cards[:own], cards[own:], game)
            assert score(cards[:own], cards[own:], game=game) == expected
            five = best_five(cards[:own], cards[own:], game=game)
            assert len({*five} & {*cards}) == 5 and oracle.five(five, game) == expected


@every_game
@pytest.mark.slow
def test_rate(game, native):
    for own, hands in hands_of(game, 400 if "omaha" in game else 1500):
        ids = np.array([[oracle.DECK.index(card) for card in cards] for cards in hands])
        ratings = rate(ids[:, :own], ids[:, own:], game=game, engine=native).tolist()
        expected = [oracle.best(cards[:own], cards[own:], game) for cards in hands]
        assert [Score.from_rating(rating, game=game) for rating in ratings] == expected
        seen = {abs(found[0]) for found in expected}
        assert seen >= {*range(1, 3 if game in oracle.ACE_FIVE else 9)}, "the sample is too poor"


@every_game
@pytest.mark.parametrize("players", [2, 3, "most"])
@pytest.mark.slow
def test_tally_rounds_and_each(game, players, engine, cli, write):
    own, board = oracle.SIZES[game]
    count = 70 if players == "most" or "omaha" in game else 200
    count //= 5 if engine == "python" else 1  # it has no vectors to fill
    players = (len(oracle.deck_of(game)) - board) // own if players == "most" else players
    source = random.Random(players)
    deals = [oracle.rich_cards(source, game, own * players + board) for _ in range(count)]
    scores = [
        [oracle.best(deal[p * own :][:own], deal[own * players :], game) for p in range(players)]
        for deal in deals
    ]
    winners = [[p for p in range(players) if row[p] == max(row)] for row in scores]
    path = write("\n".join(map(" ".join, deals)))

    total = tally(path, game=game, players=players, engine=engine, breakdown=True)
    assert total.wins == tuple(winners.count([player]) for player in range(players))
    assert total.ties == sum(len(some) > 1 for some in winners)
    for player, counts in enumerate(total.breakdown):
        places = Counter(abs(row[player][0]) for row in scores)
        assert [counts[category] for category in GAMES[game].order] == [places[i] for i in range(9)]

    out = cli(
        path, "--each", "--format=json", "--game", game, "--players", players, "--engine", engine
    )
    listed = [json.loads(line) for line in out[1].splitlines()]
    assert [list(map(tuple, row["scores"])) for row in listed] == scores
    assert [[winner - 1 for winner in row["winners"]] for row in listed] == winners
    if engine == "python":
        assert [
            list(found.winners) for found in rounds(path, game=game, players=players)
        ] == winners


def test_cards_that_a_game_forbids(engine):
    def error(game, good, bad):
        return refusal(tally, io.StringIO(f"{good}\n" * 99 + bad), game=game, engine=engine)

    good = "As Ks Qh Qd 6c 7c 8d Th Jh"
    assert error("shortdeck", good, good.replace("Jh", "5h")).startswith("100: 5h is not in the")
    assert error("holdem", good, good.replace("Jh", "Qd")) == "100: Qd appears twice"
    assert error("holdem", good, good.replace("Jh", "6c")) == "100: 6c appears twice"
    assert "from 1 to 23, found 24" in refusal(tally, "any", game="holdem", players=24)
