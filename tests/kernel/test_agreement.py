"""The kernel against the Python reader, wherever a fault falls and however a file is spelled."""

import io
import random
from itertools import combinations

import oracle
import pytest
from conftest import SAMPLE, needs_kernel, outcome
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evaluator import kernel

LINES = SAMPLE.read_bytes().splitlines(keepends=True)[:140]
PLAIN = b"".join(LINES)


def replaced(text, at, new):
    return io.BytesIO(text[:at] + new + text[at + len(new) :])


def test_a_bad_byte_in_any_column_of_any_lane(engine):
    text = PLAIN if engine != "python" else PLAIN[:150]
    for at in range(len(text) - 1):
        assert outcome(replaced(text[:-1], at, b"X"), engine=engine)[0] == at // 30 + 1, at


@pytest.mark.parametrize("column", [0, 1, 2, 14, 15, 16, 27, 28, 29])
def test_every_byte_in_place_of_a_good_one(native, column):
    text = PLAIN[: 30 * 5]
    for byte in range(256):
        found, expected = (
            outcome(replaced(text, 60 + column, bytes([byte])), engine=engine)
            for engine in (native, "python")
        )
        assert found == expected, byte


@pytest.mark.parametrize("breakdown", [False, True])
def test_a_card_repeated_in_any_two_places(native, breakdown):
    for number, (first, second) in enumerate(3 * list(combinations(range(10), 2))):
        card = LINES[number][3 * first :][:2]
        file = replaced(PLAIN, 30 * number + 3 * second, card)
        line, cause = outcome(file, engine=native, strict=True, breakdown=breakdown)
        assert line == number + 1
        assert ("twice" in cause) == (first // 5 == second // 5)


def spelled(source, cards, own, style):
    """One round. The style seeds the choices that a run of lines has in common."""
    fixed = random.Random(style)
    case = fixed.choice([str.upper, str.lower, str])
    cards = [case(card) for card in cards]
    if fixed.random() < 0.2:
        cards = [card.replace("T", "10").replace("7", "07").replace("s", "♠") for card in cards]
    gap = fixed.choice([" ", " ", ",", "", "\t", "|", '","', "_", None])
    groups = [cards[start : start + own] for start in range(0, len(cards), own)]
    hands = [(" " * source.randint(1, 3) if gap is None else gap).join(group) for group in groups]
    start = fixed.choice(["", "", " ", "Black: ", f"{source.randrange(120)},", "é "])
    line = start + fixed.choice([" ", " ", "", " | ", " vs ", ","]).join(hands)
    return line + fixed.choice(["", "", " ", ",win", " # As"]) + fixed.choice(["\n", "\r\n", "\r"])


@st.composite
def files(draw):
    game = draw(st.sampled_from(["five-card", "five-card", "no-wheel", "holdem", "shortdeck"]))
    players, (own, board) = draw(st.sampled_from([2, 2, 2, 3])), oracle.SIZES[game]
    source, lines = random.Random(draw(st.integers())), []
    for _ in range(source.randint(1, 4)):
        style = source.random()
        for _ in range(source.choice([1, 3, 20, 70])):
            cards = oracle.rich_cards(source, game, own * players + board)
            if source.random() < 0.01:
                cards[source.randrange(len(cards))] = source.choice(oracle.DECK)
            lines.append(spelled(source, cards, own, style))
        lines.append(source.choice(["", "", "\n", "# note\n", "Part two\r\n", "Hands as dealt\n"]))
    text = bytearray("".join(lines).encode())
    for _ in range(source.choice([0, 0, 1, 5])):
        at, size = source.randrange(len(text)), source.randrange(3)
        text[at : at + size] = source.choice(
            [b"", b"As", *(bytes([b]) for b in b" |#\n\r01AS\0\xff")]
        )
    options = {name: source.random() < 0.4 for name in ("strict", "skip_bad", "breakdown")}
    return bytes(text), {"game": game, "players": players, **options}


@pytest.mark.kernel
@needs_kernel
@settings(
    max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(files())
def test_random_spellings_with_random_damage(file):
    text, options = file
    expected = outcome(io.BytesIO(text), engine="python", **options)
    for engine in kernel.NATIVE_ENGINES:
        assert outcome(io.BytesIO(text), engine=engine, **options) == expected, engine
