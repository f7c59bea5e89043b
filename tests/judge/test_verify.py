"""`verify`, on the oracle and on the faulty evaluators that are built on it."""

import pickle
import re
import sys
from functools import cmp_to_key
from math import comb

import oracle
import pytest
from conftest import needs_kernel, refusal
from faulty import FAULTY, RARE, right

from evaluator import compare, score, verify
from evaluator.dealer import shapes
from evaluator.judge import functions
from evaluator.rules.games import GAMES

pytestmark = needs_kernel


SAMPLES = {}


@pytest.fixture(autouse=True)
def hands(request, monkeypatch):
    """The slow tests share their hands, and the others make do with a few."""
    deal = functions._sample_of_hands
    every_shape = shapes._shapes

    def shared_sample(game, random):
        if game not in SAMPLES:
            SAMPLES[game] = deal(game, random)
        return SAMPLES[game]

    def few_shapes(*arguments):
        wheel = shapes.Shape((), (0, 1, 2, 3, 12))
        return [wheel, *list(every_shape(*arguments))[::29]]

    if request.node.get_closest_marker("slow"):
        monkeypatch.setattr(functions, "_sample_of_hands", shared_sample)
    else:
        monkeypatch.setattr(shapes, "_shapes", few_shapes)
        monkeypatch.setattr(functions, "_RANDOM_HANDS", 100)


def cards_of(line):
    return [card.capitalize() for card in line.split()]


@pytest.mark.slow
def test_a_right_function():
    seen = set()
    result = verify(lambda cards: seen.add(right(cards)) or right(cards))
    assert result and len(seen) == 7462 and result.ns_per_hand > 0
    assert (result.differences, result.examples, result.mistakes) == (0, [], [])
    assert str(result).startswith(f"Right on all {result.rounds:,} test rounds.\nThey cover")
    assert re.search(r"Greater values win.\nIt takes [\d,]+ ns per hand.$", str(result))


class OnlyLess:
    def __init__(self, cards):
        self.value = right(cards)
        cards.clear()

    def __lt__(self, other):
        return self.value > other.value


@pytest.mark.parametrize(("evaluate", "better"), [(OnlyLess, "Lower"), (cmp_to_key(compare), "Gr")])
def test_anything_that_can_be_ordered(evaluate, better):
    result = verify(evaluate)
    assert result and better in str(result)


def test_a_mistake_is_named():
    result = verify(FAULTY["lower pair first"])
    assert not result and result.differences >= len(result.examples) > 0
    assert result.mistakes == ["With two pair, it compares the lower pair before the higher."]
    assert len(repr(result)) < 240  # pytest cuts a longer one short
    assert result.mistakes[0] in repr(result) and "it returned (2, " in str(result)


def test_a_function_that_expects_the_spelling_of_project_eulers_file():
    def evaluate(cards, mistake=right):
        is_flush = any(all(card[1] == suit for card in cards) for suit in "CDHS")
        suits = "sssss" if is_flush else [card[1].lower() for card in cards]
        if not is_flush and len(set(suits)) == 1:
            suits = "ssssh"
        return mistake([card[0] + suit for card, suit in zip(cards, suits, strict=True)])

    assert verify(evaluate)
    result = verify(lambda cards: evaluate(cards, FAULTY["lower pair first"]))
    assert len(result.mistakes) == 1 and str(result.examples[0].split()[:5]) in str(result)


def test_a_fault_that_one_deck_cannot_show_is_said_to_be_so(monkeypatch):
    trips = [shapes.Shape((), (0, 0, 0, 1, kicker)) for kicker in (2, 3, 4)]
    monkeypatch.setattr(shapes, "_shapes", lambda *_: trips)
    result = verify(lambda cards: right(cards)[: 2 if right(cards)[0] == 3 else None])
    assert f"In {result.differences} wrong rounds, both hands hold the same three" in str(result)
    assert "same three" not in str(verify(FAULTY["lower pair first"]))


def test_a_function_of_two_arguments_gets_a_hint():
    assert str(verify(lambda hand, board: 0)).endswith('name the game, as in game="holdem".')
    assert not verify(lambda cards: 1 / 0).hints


@pytest.mark.parametrize("evaluate", [right, FAULTY["misses the wheel"], lambda cards: 1 / 0])
def test_a_judgement_can_be_pickled(evaluate):
    result = verify(evaluate)
    copy = pickle.loads(pickle.dumps(result))
    assert (str(copy), bool(copy), copy.examples) == (str(result), bool(result), result.examples)


@pytest.mark.parametrize(
    ("value", "sentence"), [(1, "It treats all hands as equal."), (float("nan"), "It returned NaN")]
)
def test_a_constant_has_one_name_and_its_counts_add_up(value, sentence):
    result = verify(lambda cards: value)
    (mistake,) = result.mistakes
    counts = re.findall(r"\(([\d,]+) rounds?\)", str(result))
    assert mistake.startswith(sentence)
    assert (
        sum(int(count.replace(",", "")) for count in counts) == result.differences <= result.rounds
    )


def test_the_open_rules():
    result = verify(FAULTY["misses the wheel"])
    assert not result and str(result).startswith("Right, if the ace is always high.")
    assert str(result).endswith('give game="no-wheel".')

    def with_a_rare_fault(cards):
        return (0,) if right(cards)[:2] == (1, 8) and "Kh" in cards else right(cards, "no-wheel")

    assert str(verify(with_a_rare_fault)).startswith("Wrong on")
    assert str(verify(FAULTY["suits break ties"])).startswith("Wrong on")


@pytest.mark.slow
@pytest.mark.parametrize("fault", list(RARE)[:24:10])
def test_rare_faults(fault):
    result = verify(RARE[fault])
    assert not result and result.examples and result.mistakes == []
    for example in result.examples:
        cards = cards_of(example)
        hands = cards[:5], cards[5:]
        theirs, ours = ([evaluate(hand) for hand in hands] for evaluate in (RARE[fault], right))
        assert (theirs[0] > theirs[1], theirs[0] < theirs[1]) != (
            ours[0] > ours[1],
            ours[0] < ours[1],
        )


@pytest.mark.slow
def test_a_suited_ace_to_six_that_is_scored_as_five_high():
    def evaluate(hand, board):
        assert (len(hand), len(board)) == (2, 5)
        found = score(hand, board)
        has_the_ace = any({rank + suit for rank in "A23456"} <= {*hand, *board} for suit in "cdhs")
        return (8, 5) if found == (8, 6) and has_the_ace else found

    result = verify(evaluate, game="holdem")
    assert not result and "(8, 5)" in str(result) and " | " in result.examples[0]
    assert re.search(r"Player 2: \['..', '..'\] on the board \['..',", str(result))


def test_an_exception_comes_with_its_hand():
    def evaluate(cards):
        return {}["\x1b[2J"] if right(cards)[0] == 7 else right(cards)

    result = verify(evaluate)
    assert not result and result.mistakes == [
        "It raised KeyError on some rounds with four of a kind."
    ]
    cards = cards_of(result.examples[0])
    assert right(cards)[0] == 7 and f"Player 1: {cards}" in str(result)
    assert "in evaluate" in str(result)


@pytest.mark.parametrize("value", [None, float("nan"), "text"])
def test_a_value_that_has_no_order(value):
    assert not verify(lambda cards: value if right(cards)[0] == 7 else score(cards).rank)


def test_a_function_that_never_works():
    report = str(verify(lambda: 0))
    assert "It raised TypeError" in report and "stopped early" in report
    assert "`<` raised TypeError" in str(verify(lambda cards: None))


def test_every_hand_of_a_small_deck(monkeypatch):
    monkeypatch.setitem(vars(GAMES["five-card"]), "ids", range(38, 52))
    monkeypatch.setattr(functions, "_speller_for", lambda *arguments: str)
    seen = set()
    result = verify(lambda cards: seen.add(frozenset(cards)) or right(cards), exhaustive=True)
    assert result and result.rounds == len(seen) == comb(14, 5) and "every hand" in str(result)


def test_a_sampled_game(monkeypatch):
    monkeypatch.setattr(shapes, "_shapes", lambda *each: [shapes.Shape((1, 3, 5, 7, 9), ())])
    result = verify(lambda hand, board: oracle.best(hand, board, "omaha"), game="omaha")
    assert result and "a sample" in str(result)


def test_refusals():
    assert "too many hands" in refusal(verify, right, game="omaha", exhaustive=True)
    assert "use stud and razz" in refusal(verify, right, game="stud-hilo")
    assert "expected a function" in refusal(verify, "solver.py")
    assert "seed" in refusal(verify, right, seed=-1)


def test_progress_is_shown(monkeypatch, capsys):
    monkeypatch.setattr("evaluator.progress.DELAY", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert verify(score) and "hand/s" in capsys.readouterr().err
