import csv
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from itertools import combinations
from math import comb
from unittest.mock import Mock

import numpy as np
import oracle
import pytest
from conftest import needs_kernel, refusal

import evaluator
from evaluator import card_ids, equity, kernel
from evaluator.kernel.equity import EquityKernel
from evaluator.odds import exact, spots
from evaluator.odds.equity import equity_with_progress
from evaluator.odds.results import player_results
from evaluator.odds.spots import build_spot, read_spot
from evaluator.parallel import no_progress
from evaluator.rules.games import GAMES

pytestmark = needs_kernel

# game, board, dead, hands; shares, deals, wins, ties. From OMPEval and poker-equity.
# fmt: off
PUBLISHED = [
    ('holdem', '', '', 'AsKs QhQd',
     [0.462144572, 0.537855428], 1712304, [787966, 917606], [6732, 6732]),
    ('holdem', '', '', 'AdAh AcAs',
     [0.5, 0.5], 1712304, [37210, 37210], [1637884, 1637884]),
    ('holdem', '', '', 'AsKs QhQd 7c6c',
     [0.377943088, 0.395720895, 0.226336017],
     1370754, [517365, 541734, 309549], [2106, 2106, 2106]),
    ('holdem', '', 'QcQs', 'AsKs QhQd',
     [0.543635474, 0.456364526], 1370754, [742209, 622582], [5963, 5963]),
    ('holdem', 'Qs7s2d', '', 'AsKs random',
     [0.726829815, 0.273170185], 1070190, [773989, 288487], [7714, 7714]),
    ('holdem', '2c7d9hJsKc', '', 'AhAd Qh3d Qd3h',
     [1.0, 0.0, 0.0], 1, [1, 0, 0], [0, 0, 0]),
    ('holdem', 'AsKsQsJsTs', '', '2h3h 4d5d 7c8c',
     [0.333333333, 0.333333333, 0.333333333], 1, [0, 0, 0], [1, 1, 1]),
    ('holdem', '', '', 'AA random',
     [0.852037133, 0.147962867], None, [], []),
    ('holdem', '', '', 'QQ+,AKs 22+,A2s+,KTs+,ATo+',
     [0.715302783, 0.284697217], None, [], []),
    ('holdem', 'Kc7d2h', '', 'AA,72o KK,QQ',
     [0.563066563, 0.436933437], None, [], []),
    ('holdem', '', '', 'AA QQ AKo',
     [0.761346715, 0.187419884, 0.051233401], None, [], []),
    ('holdem', '', 'AsTs', 'AA QQ AKo',
     [0.734954787, 0.210302574, 0.05474264], None, [], []),
    ('omaha', '', '', 'AsAhKsKh JdTd9c8c',
     [0.614813151, 0.385186849], 1086008, [667649, 418273], [86, 86]),
    ('omaha', '2d5cQhJs', '', '5dQsQc7d KdKhAdKs',
     [0.875, 0.125], 40, [35, 5], [0, 0]),
    ('omaha5', '2d5cQh', '', 'AsAhKsKh3c JdTd9c8c7h',
     [0.704453441, 0.295546559], 741, [522, 219], [0, 0]),
    ('shortdeck', '', '', 'AsKs QhQd',
     [0.54277322, 0.45722678], 201376, [108298, 91071], [2007, 2007]),
    ('omaha-hilo', '', '', 'AsAh2s3h KdKcQdJc',
     [0.693754558, 0.306245442], 1086008, [661068, 240230], [184710, 184710]),
    ('omaha-hilo', '4s8c3s', '', 'AsAd3d2s KhKc5d6d Ah2hQcJc',
     [0.567192192, 0.167417417, 0.265390390], 666, [0, 37, 0], [621, 149, 587]),
    ('omaha5-hilo', '2c7dKh', '', 'As3s4dQhQc KdKc8h9hTs',
     [0.423076923, 0.576923077], 741, [45, 159], [537, 537]),
    ('razz', '', '', 'As2s3d7h9c?? 2c4c5h6dKd??',
     [0.538785402, 0.461214598], 671580, [361797, 309702], [81, 81]),
    ('razz', '', '', 'AsAd2h2s3cKd? 4c4d5h5s6cQd?',
     [0.307692308, 0.692307692], 1560, [480, 1080], [0, 0]),
    ('stud-hilo', '', '', 'As2s3d7h9c?? KcKh5h6dKd??',
     [0.287295631, 0.712704369], 671580, [7686, 293382], [370512, 370512]),
    ('deuce-seven', '', '', '9s7d5c4h2s 8h6d4s3c?',
     [0.790697674, 0.209302326], 43, [34, 9], [0, 0]),
]
# fmt: on

# Every class of hands, with many different weights.
WEIGHTED = "22+," + ",".join(
    f"{low}{high}:0.{number}" for number, (low, high) in enumerate(combinations(oracle.RANKS, 2), 1)
)


def shares(result):
    return [player.equity for player in result.players]


def counts(result):
    return [result.deals, *(n for p in result.players for n in (p.wins, p.ties, p.equity))]


@pytest.mark.parametrize("row", PUBLISHED, ids=lambda row: " ".join(row[:4]))
@pytest.mark.slow
def test_published_equities(native, row):
    game, board, dead, hands, expected, deals, wins, ties = row
    result = equity(hands.split(), board, dead=dead, game=game, engine=native)
    assert result.exact and shares(result) == pytest.approx(expected, abs=1e-9)
    if deals:
        assert result.deals == deals
        assert [player.wins for player in result.players] == wins
        assert [player.ties for player in result.players] == ties


def every_deal(ranges, deck):
    """Each way to give the players their hands: the hands, the cards left, and the weight.

    A player's range is the weight of each combo, and the number of cards that they still draw.
    """
    if not ranges:
        yield [], deck, 1
        return
    weights, unknown = ranges[-1]
    for hands, left, weight in every_deal(ranges[:-1], deck):
        for combo, combo_weight in weights.items():
            is_known = len(weights) == 1 and not set(combo) & set(deck)
            if not is_known and not set(combo) <= set(left):
                continue
            for drawn in combinations([card for card in left if card not in combo], unknown):
                hand = [*combo, *drawn]
                rest = [card for card in left if card not in hand]
                yield [*hands, hand], rest, weight * combo_weight


def brute_force(ranges, board, deck, game):
    """What `counts` should give, from the oracle's verdict on one deal at a time."""
    deals = 0
    wins, ties, pots = Counter(), Counter(), Counter()
    for hands, left, weight in every_deal(ranges, deck):
        for drawn in combinations(left, oracle.SIZES[game][1] - len(board)):
            deals += weight
            for player, share in enumerate(oracle.shares(hands, [*board, *drawn], game)):
                pots[player] += weight * float(share)
                if share == 1:
                    wins[player] += weight
                elif share > 0:
                    ties[player] += weight
    expected = [deals]
    for player in range(len(ranges)):
        expected += [wins[player], ties[player], pots[player] / deals]
    return expected


def random_spot(source, game):
    """Most of the deck is dead, which keeps a spot small whatever is still to come."""
    own, board_size = oracle.SIZES[game]
    players = source.choice([2, 2, 3])
    draws = source.randint(0, board_size)
    # Each player has a range, or this many unknown cards.
    kinds = [source.choice([0, 0, 1, 2, "range"]) for _ in range(players)]
    unknown = sum(2 if kind == "range" else kind for kind in kinds)
    if draws + unknown > 6 or own > 2:  # there would be too many deals for the oracle
        kinds[1:] = [kind if kind == kinds[0] == "range" else 0 for kind in kinds[1:]]
    if own > 2 and "range" in kinds:
        draws = min(draws, 1)
    deck = oracle.rich_cards(source, game, own * players + board_size + source.choice([1, 3]))
    dead = [card for card in oracle.deck_of(game) if card not in deck]
    board = [deck.pop() for _ in range(board_size - draws)]
    known = [[] if kind == "range" else [deck.pop() for _ in range(own - kind)] for kind in kinds]

    hands, ranges = [], []
    reserved = list(deck)  # each range has one combo of its own, so that some deal exists
    for kind, held in zip(kinds, known, strict=True):
        if kind == "range":
            choices = [[reserved.pop() for _ in range(own)]]
            choices += [source.sample(deck, own) for _ in range(5)]
            weights = {tuple(sorted(combo)): source.choice([1, 1, 0.5, 0.03]) for combo in choices}
            hands.append(",".join(f"{''.join(combo)}:{w}" for combo, w in weights.items()))
            ranges.append((weights, 0))
        else:
            hands.append("".join(held) + "?" * kind)
            ranges.append(({tuple(held): 1}, kind))
    return hands, board, dead, brute_force(ranges, board, deck, game)


@pytest.mark.kernel
@pytest.mark.parametrize("game", oracle.SIZES)
@pytest.mark.slow
def test_small_spots_against_brute_force(game, monkeypatch):
    source = random.Random(game)
    for number in range(30 if oracle.SIZES[game][0] == 2 else 8):
        hands, board, dead, expected = random_spot(source, game)
        monkeypatch.setattr(exact, "JOB_COST", 2000 if number % 2 else 1e9)  # split, and whole
        for engine in kernel.NATIVE_ENGINES:
            result = equity(hands, board, dead=dead, game=game, engine=engine)
            by_plan = replace(result, players=planned(hands, board, dead, game, engine))
            assert counts(by_plan) == pytest.approx(expected), (hands, board, dead)
            assert result.exact and counts(result) == pytest.approx(expected), (hands, board, dead)
            sample = equity(
                hands, board, dead=dead, game=game, engine=engine, trials=20_000, seed=1
            )
            for player, share in zip(sample.players, shares(result), strict=True):
                assert abs(player.equity - share) <= 4 * player.stderr + 2e-4, (hands, board, dead)


@pytest.mark.parametrize(
    ("hands", "board", "game"),
    [
        (["22+:0.3,A2+,KTs+:0.7", "random:0.5,QQ+,AsKs:0"], "Kc7d2h", "holdem"),
        (["random", "As?"], "Kc7d6h9s", "shortdeck-trips"),
    ],
)
def test_sweeping_equals_enumerating(native, monkeypatch, hands, board, game):
    spot = build_spot(*read_spot(hands, board, None, GAMES[game]), GAMES[game])
    results = []
    for cost, sweep in (0, True), (1e9, False):
        monkeypatch.setattr(exact, "_SWEEP_COST", cost)
        assert exact.plan_exact(spot).sweep == sweep
        results.append(counts(equity(hands, board, game=game, engine=native)))
    assert results[0] == pytest.approx(results[1], rel=1e-10)


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "shortdeck-trips"])
@pytest.mark.slow
@pytest.mark.kernel
def test_counting_a_random_hand_by_ranks_equals_listing_it(game):
    source = random.Random(game)
    for size in [3, 4, 5, 5] * 6:
        cards = oracle.rich_cards(source, game, 4 + size)
        hands = [cards[:2], cards[2:4]][: 1 + size % 2]
        found = [
            counts(equity([*hands, any_two], cards[4:], game=game, engine=engine))
            for any_two in ("??", "random,")
            for engine in kernel.NATIVE_ENGINES
        ]
        assert all(each == found[0] for each in found)
        if size == 5:
            deck = [card for card in oracle.deck_of(game) if card not in cards]
            ranges = [*(({tuple(hand): 1}, 0) for hand in hands), ({(): 1}, 2)]
            assert found[0] == pytest.approx(brute_force(ranges, cards[4:], deck, game))


@pytest.mark.parametrize(
    ("hands", "game"),
    [
        ("AsAh KdKc", "holdem"),
        ("AsKs QsJs 9s8s", "shortdeck"),
        ("AsAhAdAc KsKhKdKc", "omaha"),
        ("AsAh2s2h QsQhJsJh", "omaha-hilo"),
    ],
)
def test_merging_boards_equals_listing_them(native, hands, game):
    merged = equity(hands.split(), game=game, engine=native)
    assert merged.players == planned(hands.split(), None, None, game, native)


def planned(hands, board, dead, game, engine):
    """The players' results from a planned count, on a list of boards."""
    players, *cards = read_spot(hands, board, dead, GAMES[game])
    spot = build_spot(players, *cards, GAMES[game])
    outcomes = exact.count_deals(exact.plan_exact(spot), engine, 1, no_progress)
    return player_results(players, outcomes, spot.game)


@pytest.fixture
def no_planning(monkeypatch):
    monkeypatch.delattr(import_module("evaluator.odds.equity"), "build_spot")


@pytest.mark.parametrize("game", oracle.SIZES)
def test_known_hands_need_no_plan(native, game, no_planning):
    source = random.Random(game)
    own, full_board = oracle.SIZES[game]
    for players in [2, 3, 4] * 4:
        cards = oracle.rich_cards(source, game, own * players + full_board + 2)
        hands = [cards[own * player :][:own] for player in range(players)]
        board = cards[own * players : -2][: source.randint(3, 5)]
        dead = cards[-2:][: source.randint(0, 2)]
        for spell in "".join, "  ".join, list, card_ids, lambda names: np.array(card_ids(names)):
            spot = [spell(hand) for hand in hands], spell(board) if board else None
            given_dead = spell(dead) if dead else None
            result = equity(*spot, dead=given_dead, game=game, engine=native)
            assert repr(result.players) == repr(planned(*spot, given_dead, game, native))
            assert result.deals == comb(
                len(oracle.deck_of(game)) - own * players - len(board) - len(dead),
                full_board - len(board),
            )


@pytest.mark.parametrize(
    ("hands", "game"),
    [
        (["AsKs", "22+,A2s+,KTs+,ATo+"], "holdem"),
        (["22+:0.25,A2s+,KsQs:0.5", "AhKd"], "holdem"),
        (["AA,KsQs", "AhKd", "AK:0.5"], "shortdeck"),
        (["As?", "QQ"], "holdem"),
        (["AAKK,QQJJ:0.5", "As2s3dKd"], "omaha-hilo"),
    ],
)
def test_small_ranges_need_no_plan(native, hands, game, no_planning):
    for board in "Qs7s6d", "Qs7s6dKh", "Qs7s6dKh8c":
        for dead in None, "9c Qd":
            result = equity(hands, board, dead=dead, game=game, engine=native)
            assert repr(result.players) == repr(planned(hands, board, dead, game, native))


def test_a_range_is_read_once_for_each_game(monkeypatch):
    parse = Mock(wraps=spots.parse_range)
    monkeypatch.setattr(spots, "parse_range", parse)
    text = "55-77,  Q9s"  # no other test spells a range so
    for board, deals in ("AhKhQh8d9c", 20), ("6h6s7h8d9c", 13), ("AhKhQh8d9c", 20):
        assert equity(["AsKs", text], board).deals == deals
    assert parse.call_count == 1
    assert equity(["AsKs", text], "AhKhQh8d9c", game="shortdeck").deals == 14


def test_a_caller_cannot_change_a_range_that_is_kept():
    hands, board = ["AsKs", "QQ+:0.5,AK"], "2c7d9hJs3d"
    expected = counts(equity(hands, board))
    evaluator.combos(hands[1]).clear()
    equity(hands, board, by_hand=True).players[1].by_hand.clear()
    kept = spots.read_player(hands[1], GAMES["holdem"]).range
    kept.combos[0] = kept.weights[0] = 0
    kept.weight_by_combo().clear()
    assert counts(equity(hands, board)) == expected

    weights = {"QQ": 1}
    before = equity(["AsKs", weights], board).deals
    weights["JJ"] = 1
    assert (before, equity(["AsKs", weights], board).deals) == (6, 9)


@pytest.mark.kernel
def test_threads_share_the_ranges_that_are_kept():
    # There are more ranges than are kept, so some are dropped while other threads use them.
    ranges = [f"QQ+,AK,76s:0.{number:03}" for number in range(1, 301)]
    calls = [(["AsKs", text], board) for text in ranges for board in ("Qh7d2c", "AhKd6s5c")]
    expected = [counts(equity(*call)) for call in calls]
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda call: counts(equity(*call)), calls * 2)
    assert list(found) == expected * 2


@pytest.mark.parametrize("board", ["", "Qs", "Qs7s2d"])
def test_known_hands_in_other_spellings(native, board):
    plain = equity(["AsKs", "QhQd"], board, dead="3s", engine=native)
    hands = iter(["A♠K♠", iter([42, 41])])
    other = equity(hands, board.replace("s", "♠"), dead={7}, engine=native)
    assert counts(other) == counts(plain)
    assert [player.hand for player in other.players] == ["A♠K♠", "QhQd"]


def test_how_often_each_half_is_won(native):
    hands, board = [["As", "Ad", "3d", "2s"], ["Ah", "2h", "Qc", "Jc"]], ["4s", "8c", "Ks", "Kd"]
    rivers = [card for card in oracle.DECK if card not in board + hands[0] + hands[1]]
    highs = [[oracle.best(h, [*board, r], "omaha") for h in hands] for r in rivers]
    lows = [[oracle.low_half(h, [*board, r], "omaha-hilo") or () for h in hands] for r in rivers]
    for p, player in enumerate(equity(hands, board, game="omaha-hilo", engine=native).players):
        assert player.high_wins == sum(row[p] == max(row) for row in highs)
        assert player.low_wins == sum(row[p] == max(row) for row in lows if any(row))
        assert player.low_wins > 0


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (["22+:0.3,A2+,KTs+:0.7", "40%,QQ+:0.5,AsKs:0"], "Kc7d2h"),  # a sweep
        (["15%", "50%"], "Kc7c2h9h"),
        (["AsKs", "TT+,AQs+"], ""),
        (["QQ+,AK", "JJ+:0.5,AKs", "As?"], "Jc7d2h3s"),
        (["AA,KK", "AsAh,AsAd,AsAc,KsQs"], "2c3c4d"),
        (["QQ+:0.5,AKs", "random"], "Kc7c2h9h"),
        (["AsKs", "random"], "Kc7c2h9h2d"),
        (["AK", "AdKh", "AK,QQ:0.5"], "QcJd2h"),  # ties of three
        (["AsKs", "QhQd"], "Qs7s2d"),
    ],
)
@pytest.mark.kernel
@pytest.mark.slow
def test_by_hand(hands, board):
    results = [equity(hands, board, by_hand=True, engine=e) for e in kernel.NATIVE_ENGINES]
    samples = [
        equity(hands, board, by_hand=True, engine=engine, trials=300_000, seed=1).players
        for engine in kernel.NATIVE_ENGINES
    ]
    assert all(sample == samples[0] for sample in samples)
    plain = equity(hands, board)
    assert plain.players[0].by_hand is None
    assert all(counts(result) == pytest.approx(counts(plain), rel=1e-12) for result in results)
    for p, player in enumerate(results[0].players):
        expected, pots = {}, 0
        for combo, weight in evaluator.combos(hands[p], dead=board).items():
            with suppress(evaluator.InputError):  # it cannot be dealt
                alone = equity([*hands[:p], combo, *hands[p + 1 :]], board)
                expected[combo] = alone.players[p].equity
                pots += player.by_hand[combo] * weight * alone.deals
        assert pots / results[0].deals == pytest.approx(player.equity)
        for result in results:
            assert result.players[p].by_hand == pytest.approx(expected, abs=1e-9)
        assert samples[0][p].by_hand == pytest.approx(expected, abs=0.15)


def test_by_hand_against_brute_force(native):
    board = ["Jc", "7d", "2h", "3s"]
    ranges = [  # the widest is first, so that the plan reorders the players
        {("As", "Ks"): 1, ("Jd", "Td"): 0.5, ("9h", "8c"): 1},
        {("Ac", "Kc"): 1},
        {("As", "Qs"): 1, ("Ad", "Kd"): 0.25},
    ]
    hands = [{"".join(combo): weight for combo, weight in each.items()} for each in ranges]
    deck = [card for card in oracle.DECK if card not in board]
    result = equity(hands, board, by_hand=True, engine=native)
    for number, player in enumerate(result.players):
        expected = {}
        for combo in ranges[number]:
            alone = [(weights, 0) for weights in ranges]
            alone[number] = ({combo: 1}, 0)
            pot_shares = brute_force(alone, board, deck, "holdem")[3::3]
            expected["".join(combo)] = pot_shares[number]
        assert player.by_hand == pytest.approx(expected)


def test_a_class_that_is_a_whole_range_has_its_share(cli):
    out = cli("equity", "AsKs,AhKh:0.01", "QdQc", "--board=2s7s9d", "--by-hand")[1]
    aces_row = next(line for line in out.splitlines() if line.startswith("A "))
    assert "53.84%" in out and aces_row.split()[2] == "53.8"


@pytest.mark.parametrize(
    ("opponent", "sweep_cost"), [("QQ,AsQs,Ah9h:0.3", 0), ("QQ,AsQs,Ah9h:0.3", 1e9), ("As?", 1e9)]
)
def test_a_class_counts_each_combo_as_often_as_it_is_dealt(
    native, monkeypatch, opponent, sweep_cost
):
    monkeypatch.setattr(exact, "_SWEEP_COST", sweep_cost)
    classes = {"AKs": "AKs:0.05,AsKs,AhKh:0.5", "88": "88:0.2,8s8h", "JTo": "JTo"}
    hands, board = [",".join(classes.values()), opponent], "2s7s9d"
    expected = {
        name: shares(equity([combos, opponent], board))[0] for name, combos in classes.items()
    }
    for options, margin in ({}, 1e-12), ({"trials": 400_000, "seed": 1}, 0.01):
        _, found = equity_with_progress(
            hands, board, None, "holdem", engine=native, by_hand=True, **options
        )
        assert found[0].class_shares == pytest.approx(expected, abs=margin)


@pytest.mark.parametrize(
    "hands",
    [
        ["AK,99:0.2", "AK,QQ"],  # with many ties
        ["AsKs,2c2d:0.002,9h9d:0.001", "AsQs,7c6c:0.001,JhTh:0.003"],  # importance sampling
    ],
)
def test_a_combos_standard_error_is_the_spread_of_its_samples(hands):
    truth = equity(hands, "Jc7d2h", by_hand=True).players[0].by_hand
    squares = []
    for seed in range(100):
        _, (found, _) = equity_with_progress(
            hands, "Jc7d2h", None, "holdem", trials=20_000, seed=seed, by_hand=True
        )
        for combo, share in found.shares.items():
            if found.stderrs[combo] < 0.05:  # rarer combos have too few trials to judge
                squares.append(((share - truth[combo]) / found.stderrs[combo]) ** 2)
    assert len(squares) >= 100 and 0.7 < sum(squares) / len(squares) < 1.3


def test_csv_gives_each_combo_its_own_standard_error(cli):
    spot = "equity", "AsKs,AhKh:0.01", "QdQc", "--board=2s7s9d", "--by-hand", "--format=csv"
    sampled = csv.DictReader(cli(*spot, "--trials=101000", "--seed=1")[1].splitlines())
    for row, trials in zip(sampled, [100_000, 1000, 101_000], strict=True):
        share = float(row["combo_equity"])
        binomial_error = (share * (1 - share) / trials) ** 0.5
        assert float(row["stderr"]) == pytest.approx(binomial_error, rel=0.05)
    assert {row["stderr"] for row in csv.DictReader(cli(*spot)[1].splitlines())} == {"0.0"}


class StoppedError(Exception):
    pass


@pytest.mark.parametrize("hands", [["random", "random"], [WEIGHTED] * 2, ["random", "22+,A2+,K2+"]])
def test_ranges_without_suits_are_exact_by_default(hands, monkeypatch):
    def stop(*arguments):  # the count itself would take a second or two
        raise StoppedError

    monkeypatch.setattr(EquityKernel, "count_deals", stop)
    with pytest.raises(StoppedError):
        equity(hands, threads=1)


def test_a_large_spot_is_sampled_by_default():
    result = equity(["AsKs", "random", "random", "random"])
    assert (result.exact, result.deals) == (False, 1_000_000)


def test_ways_to_give_a_hand():
    expected = counts(equity(["As?", "QhQd"], "2c7d9h"))
    assert counts(equity([["As", "?"], [42, 41]], [0, 21, 30])) == expected
    assert counts(equity(["? a♠", "Qh, Qd"], "2c 7d 9h", threads=2)) == expected


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        ("QQ+,AK JJ+,AK AQ+,KK+", ""),
        ("AA,KK:0.1 AA,QQ:0.5 AK,AsQs", "Jc7d2h"),
        ("AA,AK,72:0.01 AA,AK,83:0.02 AA,KK,AK AA,AK,KK", "Jc7d2h"),  # most draws collide
        ("AsKs,2c2d:0.000001 AsQs,7c6c:0.000001", ""),  # all but the rarest collide
        ("AsKs:0.5 AsQs,AhQh random", "Jc7d2h"),
    ],
)
@pytest.mark.kernel
def test_samples_fall_near_the_truth_and_repeat(hands, board):
    truth = equity(hands.split(), board, exact=True)
    sample = equity(hands.split(), board, trials=100_003, seed=7, threads=1)
    assert (sample.exact, sample.deals, sample.seed) == (False, 100_003, 7)
    for player, known in zip(sample.players, truth.players, strict=True):
        assert abs(player.equity - known.equity) < 4 * player.stderr < 0.02
        assert player.wins / sample.deals == pytest.approx(known.wins / truth.deals, abs=0.02)
    for engine in kernel.NATIVE_ENGINES:
        again = equity(hands.split(), board, trials=100_003, seed=7, engine=engine, threads=3)
        assert again.players == sample.players


def test_importance_sampling_scales_every_count_to_the_trials():
    hands = ["AsAh2s3h,KdKcQdJc:0.001", "AsAd2d3d,QsQhJsJh:0.001"]  # nearly always collide
    truth = equity(hands, "4s8cKs", game="omaha-hilo", exact=True)
    sample = equity(hands, "4s8cKs", game="omaha-hilo", trials=100_000, seed=1)
    for player, known in zip(sample.players, truth.players, strict=True):
        assert abs(player.equity - known.equity) < 4 * player.stderr < 0.02
        for count in "wins", "ties", "high_wins", "low_wins":
            chance = getattr(known, count) / truth.deals
            assert getattr(player, count) / sample.deals == pytest.approx(chance, abs=0.02), count


def test_importance_sampling_weighs_the_shares_by_hand():
    hands = ["AsKs,2c2d:0.002,9h9d:0.001", "AsQs,7c6c:0.001,JhTh:0.003"]
    truth = equity(hands, "Jc7d2h", by_hand=True, exact=True)
    sample = equity(hands, "Jc7d2h", by_hand=True, trials=100_000, seed=1)
    for player, known in zip(sample.players, truth.players, strict=True):
        assert player.by_hand == pytest.approx(known.by_hand, abs=0.02)


def test_the_standard_error_is_the_spread_of_the_samples():
    truth = equity(["AsKs", "QhQd"]).players[0].equity
    samples = [equity(["AsKs", "QhQd"], trials=5000, seed=seed).players[0] for seed in range(400)]
    squares = [((player.equity - truth) / player.stderr) ** 2 for player in samples]
    assert 0.8 < sum(squares) / len(squares) < 1.2


def test_a_long_sample_is_the_same_on_any_threads(native):
    one, many = (
        equity(["random"] * 9, trials=300_000, seed=3, threads=n, engine=e)
        for n, e in [(1, "auto"), (4, native)]
    )
    assert one.players == many.players
    assert all(abs(player.equity - 1 / 9) < 4 * player.stderr for player in one.players)


def test_one_query_never_changes_the_next():
    equity(["QQ+:0.5", "AK"], "AsKsQs", dead="Ah")
    # Each of the 16 combos of AK leaves 6 QQ, 3 KK and 3 AA, and 990 turns and rivers.
    assert equity(["QQ+", "AK"], "2c7d9h").deals == 16 * 12 * 990


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        ("As Ks Qh Qd", {}, '"As" has 1 card: expected 2'),
        ("AsKs", {}, 'found 1: add an opponent, such as "random"'),
        ("AsKsQhQd", {}, "has 4 cards"),
        ("", {}, "players from 2 to 23, found 0"),
        ("AsKs AsQd", {}, "As appears twice"),
        ("AsKs QhQd", {"dead": "Qh"}, "Qh appears twice"),
        ("AsKs QhQd", {"board": "2c3c2c"}, "2c appears twice"),
        ("AsKs QhQd", {"board": "2c3c4c5c6c7c"}, "at most 5 board cards"),
        ("AsKs QhQd", {"board": "6c7c8c", "game": "shortdeck", "dead": "5s"}, "5s is not in"),
        ("AsKs QhQd", {"dead": [*range(41), 43, 44, 45]}, "too few cards in the deck"),
        ("AsKs QhQd2c", {}, "has 3 cards"),
        ("AsKsQsJsTs 2c3c4c5c7d", {"game": "five-card", "board": "9d"}, "no board in five-card"),
        ("AsKs QQ+,XY", {}, '"XY" is not a hand or a range'),
        ("KsKh AA", {"board": "AsAhAd"}, 'the range "AA" is empty'),
        ("AA AA AA", {}, 'cannot be dealt together: "AA", "AA", "AA"'),
        ("AA AA AA", {"board": "2c7d9hJs"}, "cannot be dealt together"),
        ("AsKs QQ:0", {"board": "2c7d9hJs"}, 'the range "QQ:0" is empty'),
        ("AA AA AA", {"trials": 10}, "cannot be dealt together"),
        ("QQ+ " * 7, {}, "cannot be dealt together"),
        ("AsKs:0.5 AsKs:0.5 random", {"trials": 10}, "cannot be dealt together"),
        ("random " * 23, {"dead": "2c2d"}, "too few cards in the deck"),
        ("random " * 6, {"exact": True}, "days on one core"),
        ("AA KK", {"exact": True, "trials": 5}, "one or the other"),
        ("random random", {"game": "omaha", "by_hand": True}, "needs a game of two-card hands"),
        ("AA KK", {"seed": -1}, "a seed from 0"),
        ("AA KK", {"board": "2c3c4c5c6c7c"}, "at most 5 board cards"),
        ("random random", {"game": "stud", "board": "2c"}, "no board in stud"),
        ("AA KK", {"game": "omaha"}, "or a pattern of 4 symbols such as AAxx"),
    ],
)
def test_bad_spots(hands, options, message):
    assert message in refusal(equity, hands.split(), **options)


@pytest.mark.parametrize(
    ("hands", "options", "blamed"),
    [
        ("random AA KsKh AA Qs? AA", {}, '"AA", "AA", "AA"'),
        ("KK AA 50% AA AA", {"trials": 10}, '"AA", "AA", "AA"'),
        ("AA QQ AKs AsAh", {"board": "2c7d9hTs3s"}, '"AA", "AKs"'),
        ("AAAx KKQQ random AAKK", {"game": "omaha"}, '"AAAx", "AAKK"'),
    ],
)
def test_only_the_ranges_that_collide_are_blamed(hands, options, blamed):
    message = refusal(equity, hands.split(), **options)
    assert message.removesuffix(" (a long search found no deal)").endswith(f"together: {blamed}")


def test_ranges_with_a_rare_deal_are_not_blamed_alone():
    def with_ace(ace, ranks):
        return ",".join(ace + rank + suit for rank in ranks for suit in "cdhs")

    # These four fit together only if the first two hold their pairs, which the fifth prevents.
    hands = [with_ace(ace, "23456789T") + pair for ace, pair in [("As", ",KsKh"), ("Ah", ",QsQh")]]
    hands += [with_ace(ace, "23456789TJ") for ace in ("As", "Ah")]
    assert '"KsKd,KsKc"' in refusal(equity, [*hands, "KsKd,KsKc"], trials=10)


def test_each_front_end_spells_the_way_out(cli):
    hands = ["random"] * 6
    assert refusal(equity, hands, exact=True).endswith("with trials=...")
    assert cli("equity", *hands, "--exact")[2].endswith("with --trials\n")


def test_hands_must_be_a_list():
    assert "list of hands" in refusal(equity, "AA KK")
    assert "list of hands" in refusal(equity, None)


def test_weighted_ranges_that_always_or_nearly_always_collide():
    others = [rank + suit for rank in "34568TJQK" for suit in "cdhs"]
    aces = ",".join(f"As{card}:0.{number % 9 + 1}" for number, card in enumerate(others))
    assert "cannot be dealt together" in refusal(equity, [aces, aces], "2c7d9h")
    rare = equity([aces, f"{aces},7s7h:0.000001"], "2c7d9h")
    assert shares(rare) == pytest.approx(shares(equity([aces, "7s7h"], "2c7d9h")), abs=1e-12)


def test_a_unanimous_sample_claims_no_certainty():
    player = equity(["AsAh", "7c2d"], "AcKd7h", trials=20, seed=1).players[0]
    assert (player.equity, player.stderr) == (1, 1 / 20)
