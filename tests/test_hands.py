import copy
import inspect
import pickle
from itertools import pairwise

import numpy as np
import oracle
import pytest
from conftest import refusal

import evaluator
from evaluator import (
    Category,
    Score,
    best_five,
    card_ids,
    card_names,
    compare,
    score,
    shares,
    showdown,
)
from evaluator.rules.scores import released_score

pytestmark = pytest.mark.kernel

SHOWDOWNS = [  # game, board, hands, and the winners from 1, as PokerKit 0.7.7 has them
    ("five-card", "", "As2h3d4c5s 2s3h4d5c6s", [2]),
    ("five-card", "", "As2h3d4c5s KsKhKd9c8s", [1]),
    ("five-card", "", "Ah2h3h4h5h 9s9h9d9cKs", [1]),
    ("five-card", "", "KsQd3c2hAs 2s2d4c5h7s", [2]),
    ("five-card", "", "6s6h3s3hAs 7h7s2h2sAc", [2]),
    ("five-card", "", "KsKh4d4cAs KdKc5h5s2d", [2]),
    ("five-card", "", "9s9hKdJc3s 9d9cKhJs2d", [1]),
    ("five-card", "", "AsJs9s5s3s AhJh9h5h3h", [1, 2]),
    ("five-card", "", "3s3h3d2c2s 2h2dAsAhKd 4c5c6c7c9c", [1]),
    ("holdem", "9c7s5h5s3c", "8hKs 4dQs", [1]),
    ("holdem", "3c7c7d7h7s", "2d5h 4d6h", [2]),
    ("holdem", "3d6dTdJdAd", "2d4c 5sTc", [1, 2]),
    ("holdem", "4c5d6h7s8c", "AhKd 2h2d", [1, 2]),
    ("holdem", "5h5d8c8s2d", "KhKd Ac3c", [1]),
    ("holdem", "KsKh4s4h9c", "Kd4d 9s9h", [1]),
    ("holdem", "9cThJhQh2h", "Kh3d Ah4h", [2]),
    ("holdem", "3h4h5h6h7h", "8h8d AhKh", [1]),
    ("holdem", "2c3d3h4s5c", "6d6h AsAd", [1]),
    ("holdem", "2c7d9hJsKc", "AhQd AsQh 3d4d", [1, 2]),
    ("omaha", "AhKh9h4h2c", "Qh8s7s6d 3s3d5cJc", [2]),
    ("omaha", "7c7d7h7s2d", "AsKdQh9c 3c3d8h9s", [2]),
    ("omaha", "2d5cQhJs9d", "QsQc5d7d KdKhAdTs", [2]),
    ("omaha5", "2d5cQhJs9d", "3s3c4d8hTd AhAdKc4s6c", [1]),
    ("omaha6", "2d5cQhJs9d", "3s3c4d6h8hTd AhAdKc4s6c7c", [1]),
    ("shortdeck", "6c7d8hKsKd", "As9c KhQc", [1]),
    ("shortdeck", "6c7d8hKsQd", "As9c 9dTc", [2]),
    ("shortdeck", "6c7cJcJd7h", "AcTc JsQd", [1]),
    ("stud", "", "AsAh9d9c4s4hKd KsKhQdQcJsJh2d", [1]),
]


@pytest.mark.parametrize(("game", "board", "hands", "winners"), SHOWDOWNS)
def test_showdowns(game, board, hands, winners):
    assert [winner + 1 for winner in showdown(hands.split(), board, game=game)] == winners


def test_the_public_names():
    functions = "score best_five compare showdown tally rounds rate equity census"
    functions += " table deal equities combos shares card_ids card_names categories verify"
    classes = "Score Category Tally Round Equity Judgement InputError"
    assert sorted(evaluator.__all__) == sorted(f"{functions} {classes}".split())
    assert all(callable(getattr(evaluator, name)) for name in evaluator.__all__)
    assert not hasattr(evaluator, "Game") and "equities" in dir(evaluator)
    assert list(inspect.signature(score).parameters) == ["cards", "board", "game"]


@pytest.mark.parametrize(
    ("hand", "expected", "rating", "name"),
    [
        ("AsKsQsJsTs", (8, 14), 30720, "royal flush"),
        ("As2s3s4s5s", (8, 5), 26112, "straight flush, five high"),
        ("AsAhAdAcKs", (7, 14, 13), 24779, "four of a kind, aces, king kicker"),
        ("TsThTdAcAs", (6, 10, 14), 16524, "full house, tens over aces"),
        ("Js9s8s7s6s", (5, 11, 9, 8, 7, 6), 8944, "flush, jack-nine-eight-seven-six"),
        ("As2h3s4s5s", (4, 5), 1536, "straight, five high"),
        ("TsThTdAcKs", (3, 10, 14, 13), -6067, "three of a kind, tens, ace-king kickers"),
        ("TsTh6d6cKs", (2, 10, 6, 13), -15861, "two pair, tens and sixes, king kicker"),
        ("JsJhKd9c8s", (1, 11, 13, 9, 8), -19776, "pair of jacks, king-nine-eight kickers"),
        ("7s5h4d3c2s", (0, 7, 5, 4, 3, 2), -32721, "high card, seven-five-four-three-two"),
    ],
)
def test_scores_ratings_and_names(hand, expected, rating, name):
    found = score(hand)
    assert (found, found.rating, str(found)) == (expected, rating, name)
    assert found.category is Category(expected[0])
    assert hash(found) == hash(expected)


@pytest.mark.parametrize("game", oracle.WHOLE_POT)
@pytest.mark.slow
def test_ratings_keep_the_order_and_round_trip(game):
    scores = {}
    for rating in range(-0x8000, 0x8000):
        try:
            scores[rating] = Score.from_rating(rating, game=game)
        except evaluator.InputError:
            continue
    assert len(scores) == (1404 if "short" in game else 6175 if game in oracle.ACE_FIVE else 7462)
    assert all(low < high for low, high in pairwise(scores.values()))
    assert all(found.rating == rating for rating, found in scores.items())


@pytest.mark.parametrize("rating", [0, 1, 40000, -40000, 1536.0, True, "1536"])
def test_what_is_no_rating_is_refused(rating):
    assert "rating" in refusal(Score.from_rating, rating)


@pytest.mark.parametrize(
    "copied",
    [lambda s: pickle.loads(pickle.dumps(s)), copy.deepcopy, lambda s: type(s)(iter(s))],
)
def test_a_copy_of_a_score_keeps_its_game(copied):
    flush = copied(score("AcTc7c6cJc", game="shortdeck"))
    assert (flush[0], flush.category, flush.rating >> 13) == (6, Category.FLUSH, 2)


def test_a_score_is_a_real_hand_and_stays_so():
    assert f"{Score((4, 5)):>20}" == " straight, five high"
    for values in "As Ks Qs Js Ts", (4, 4), (0, 14, 13, 12, 11, 10), (9, 14), ():
        assert "no hand has this score" in refusal(Score, values)
    with pytest.raises(AttributeError):
        score("AsKsQsJsTs").mine = True
    with pytest.raises(AttributeError):
        score("AsKsQsJsTs").rating = 0


def test_a_score_holds_only_integers():
    for values in (2.0, 10, 6, 13), (2, 10, 6, 13.0), np.array([2, 10, 6, 13], float):
        assert "no hand has this score" in refusal(Score, values)
    two_pair = Score(np.array([2, 10, 6, 13], np.int8))
    assert (repr(two_pair), two_pair.rating) == ("(2, 10, 6, 13)", -15861)


def test_trips_play_over_a_straight_where_they_beat_it():
    cards = "9c9d9hTsJs8c7d"
    assert score(cards, game="shortdeck") == (4, 11)
    assert score(cards, game="shortdeck-trips").category is Category.TRIPS


@pytest.mark.parametrize(
    "cards",
    [
        "As Ks Th 7d 2c",
        "asKSth7D2C",
        "[As Ks Th 7d 2c]",
        "Black: 'As'|'Ks';Th-7d_2c # or Qs",
        "🂡🂮🂺🃇🃒",
        " A♠, K♠\ufe0f,10♥  07♦\t2♣\n",
        ["As", "Ks", "Th", "7d", "2c"],
        ("AsKs", "10h", 21, 0),
        [51, 47, 34, 21, 0],
        np.array([51, 47, 34, 21, 0], np.int8),
        {51, 47, 34, 21, 0},
    ],
)
def test_ways_to_give_cards(cards):
    assert score(cards) == score(cards=cards) == (0, 14, 13, 10, 7, 2)


@pytest.mark.parametrize(
    ("cards", "board", "game", "message"),
    [
        ("As As Kd Qh 2c", None, None, "As appears twice"),
        ("As Ks", "As Qh 2c", None, "As appears twice"),
        ([0, 0, 1, 2, 3], None, None, "2c appears twice"),
        ("As Ks Qd 1h 2c", None, None, '"1h" is not a card'),
        ("AsKsQdJh2", None, None, '"AsKsQdJh2" is not a card'),
        ("As Ks Qd Jh \ud800c", None, None, "is not a card"),
        ("As Ks Qd Jh", None, None, "expected 5 to 7 cards, board included, found 4"),
        ("AsKsQdJh9c8c7c6c", None, None, "found 8"),
        ([0, 1, 2, 3, 52], None, None, "a card id from 0 to 51, found 52"),
        ([0, 1, 2, 3, -1], None, None, "found -1"),
        ([0, 1, 2, 3, 2**70], None, None, "a card id"),
        ([0, 2, 3, 4, True], None, None, "found True"),
        ([0, 1, 2, 3, 4.0], None, None, "found 4.0"),
        (b"\0\1\2\3\4", None, None, "found bytes"),
        (5, None, None, "found int"),
        (np.arange(10).reshape(2, 5), None, None, "a card id"),
        ("AsKsQsJsTs", None, [], "unknown game"),
        ("As2s", "Qs7s8d", "shortdeck", "2s is not in the shortdeck deck"),
        ("AsKsQsJs", None, "omaha", "expected a board of 3 to 5 cards, found none"),
        ("AsKsQs", "2c3c4c", "omaha", "expected 4 cards in a hand of omaha, found 3"),
        ("AsKsQsJs", "2c3c4c", None, "may be Omaha"),
        ("AsKsQsJsTs", "2c3c4c", "five-card", "has no board"),
        ("AsKsQsJsTs9s", None, "five-card", "expected 5 cards"),
        ("AsKs", "2c3c4c5c6c7c", "holdem", "found 6"),
        ("AsKsQsJsTs", None, "badugi", 'unknown game "badugi": expected one of five-card,'),
    ],
)
def test_bad_hands(cards, board, game, message):
    assert message in refusal(score, cards, board, game=game)
    assert message in refusal(best_five, cards, board, game=game)


@pytest.mark.parametrize(
    ("cards", "board", "game", "expected"),
    [
        ("2c Kd Kh 9s 2d", None, None, "Kh Kd 2d 2c 9s"),
        ("As 2d", "3c 4h 5s Kd Kh", None, "5s 4h 3c 2d As"),
        ("Ks Kh", "4s 4h 4d Kd 2c", None, "Ks Kh Kd 4s 4h"),
        ("Ah 9h", "2h 3h 7h Jh 9c", None, "Ah Jh 9h 7h 3h"),
        ("As 9c", "6c 7d 8h", "shortdeck", "9c 8h 7d 6c As"),
        ("AsKdQh9c", "7c7d7h2d", "omaha", "7h 7d 7c As Kd"),
    ],
)
def test_best_five(cards, board, game, expected):
    assert best_five(cards, board, game=game) == tuple(expected.split())


def test_compare_and_showdown():
    assert compare("AsAh", "KsKh", iter(["2c", "7d", "9h"])) == 1
    assert compare("KsKh", "AsAh", "2c7d9h") == -1
    assert compare("AsKh", "AsKd", "2c7d9h") == 0  # players may share a card
    assert "list of hands" in refusal(showdown, "AsKs QhQd")
    assert "list of hands" in refusal(showdown, [])
    assert "list of hands" in refusal(showdown, None)


@pytest.mark.parametrize("empty", [None, "", " ", [], (), np.array([], int), "# folded"])
def test_a_hand_with_no_cards_takes_no_part_in_a_showdown(empty):
    board = "5h 6s 7d 8c 9h"
    assert refusal(shares, ["2c 3d", empty], board).startswith("hand 1 has no cards")
    assert refusal(showdown, [empty, "2c 3d"], board).startswith("hand 0 has no cards")
    assert refusal(compare, "2c 3d", empty, board).startswith("hand 1 has no cards")
    assert score(empty, board) == (4, 9)  # the board alone still has a score


def test_show_refuses_an_empty_seat_but_names_a_board_alone(cli):
    board = ["--board", "5h 6s 7d 8c 9h"]
    assert cli("show", "2c3d", "", *board) == (1, "", "Player 2: the hand has no cards\n")
    assert "straight, nine high" in cli("show", "", *board)[1]


@pytest.mark.parametrize(
    "typo",
    ["AsKx", "AxKs", "askx", "ASKX", "Askx", "AsK", "AsKsQ", "AssK", "AKsQd", "AsKs9", "AsKxQd"],
)
def test_mistyped_cards_before_a_colon_are_not_a_label(typo):
    assert refusal(score, f"{typo}: Qs Js Ts 9s 8s").startswith(f'"{typo}" is not a card')
    assert refusal(evaluator.combos, f"{typo}: Qs Js")  # and not read as the hand QsJs


@pytest.mark.parametrize(
    "label",
    [
        *["Black", "Player 1", "Seat_3", "hand12", "UTG", "LastHand", "Zoë", "Адам"],
        *["Adam", "ADAM", "adam", "Ash", "Chad", "Thad 2", "Jacks", "Khan", "JCB", "AdamK", "AKs"],
    ],
)
def test_a_label_may_have_a_card_inside_it(label):
    assert score(f"{label}: Qs Js Ts 9s 8s") == (8, 12)


@pytest.mark.parametrize(
    ("hand", "game", "rank"),
    [
        # The first hand of each category, and the last hand, in Cactus Kev's numbering.
        ("AsKsQsJsTs", None, 1),
        ("AsAhAdAcKs", None, 11),
        ("AsAhAdKcKs", None, 167),
        ("AsKsQsJs9s", None, 323),
        ("AsKhQsJsTs", None, 1600),
        ("AsAhAdKcQs", None, 1610),
        ("AsAhKdKcQs", None, 2468),
        ("AsAhKdQcJs", None, 3326),
        ("AsKhQdJc9s", None, 6186),
        ("7s5h4d3c2s", None, 7462),
        # Without the wheel there is one straight flush fewer, and one more flush and high card.
        ("AsAhAdAcKs", "no-wheel", 10),
        ("As5h4d3c2s", "no-wheel", 6678),
        ("7s5h4d3c2s", "no-wheel", 7462),
        ("7s5h4d3c2s", "deuce-seven", 1),
        ("AsKsQsJsTs", "deuce-seven", 7462),
        ("As5s4s3s2s", "ace-five", 1),
        ("KsKhKdKcQs", "ace-five", 6175),
        ("Js9h8d7c6s", "shortdeck", 1404),
    ],
)
def test_ranks(hand, game, rank):
    found = score(hand, game=game)
    assert found.rank == rank
    assert pickle.loads(pickle.dumps(found)).rank == type(found)(found).rank == rank
    assert Score.from_rating(found.rating, game=game).rank == rank


def test_a_released_pickle_of_a_score_that_only_no_wheel_has():
    ace_high = released_score(tuple(Category), (0, 14, 5, 4, 3, 2))
    assert ace_high.rank == Score(ace_high).rank == 6678


def test_card_ids_and_names():
    names = tuple(rank + suit for rank in "23456789TJQKA" for suit in "cdhs")
    assert card_ids(" ".join(names)) == card_ids(names) == tuple(range(52))
    assert card_names(range(52)) == card_names(np.arange(52, dtype="u1")) == names
    assert (card_ids(""), card_ids("AsAs")) == ((), (51, 51))
    assert refusal(card_ids, "As Kx") == '"Kx" is not a card'
    assert refusal(card_names, [-1]) == "expected a card id from 0 to 51, found -1"
