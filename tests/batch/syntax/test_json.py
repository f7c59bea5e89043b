"""A JSON object is read by its keys."""

import io
import json

import pytest
from conftest import WIN, outcome

A, B = WIN[:14], WIN[15:]
C = "Ks Qs Js Ts 9s"
UUID = "0f1e2d3c-4d5c-4b6a-8c9d-00000000002d"


def read(*records, ensure_ascii=True, **options):
    lines = [r if isinstance(r, str) else json.dumps(r, ensure_ascii=ensure_ascii) for r in records]
    return outcome(io.StringIO("\n".join(lines)), **options)


def deep(good, odd):
    """The odd record stands where the kernel meets it, amid lines of many widths."""
    return [*({"n": n**2, **good} for n in range(200)), odd, good]


@pytest.mark.parametrize(
    ("good", "odd"),
    [
        ({"p1": A, "p2": B}, {"id": UUID, "by": "JC", "p2": B, "best": C, "p1": A}),
        ({"p1": A, "p2": B}, {"Player 2": B, "Player 1": A.split()}),
        ({"p1": A, "p2": B}, {"p1": A, "note": 'a 5" chip, #1', "p2": B, "p3": None}),
        ({"p1": A, "p2": B}, {"p1": A.replace("S", "♠"), "p2": B, "won": {"p1": "pair of 8s"}}),
        ({"hero": A, "villain": B}, {"villain": B, "id": UUID, "hero": A}),
        ({"id": UUID, "hero": A, "villain": B}, {"winner": "p2", "hero": A, "villain": B}),
        ({"p2_str": B, "p1_str": A}, {"id": UUID, "p1_str": A, "p2_str": B}),
        ({"p2": {"cards": B}, "p1": {"cards": A}}, {"p1": {"id": UUID, "cards": A}, "p2": B}),
        ({"a": {"cards": A}, "b": {"cards": B}}, {"b": {"cards": B}, "a": {"cards": A}}),
        ({"hands": [A.split(), B.split()]}, {"best": A, "hands": [A, B]}),
        ({"Zoë": A, "李": B}, {"李": B, "Zoë": A}),
        (
            {"seats": [{"name": "Ann", "cards": A}, {"name": "Bo", "cards": B}]},
            {"seats": [{"name": "Bo", "cards": A}, {"cards": B, "name": "Ann"}]},
        ),
        (
            {"seats": [{"name": "p2", "cards": B}, {"name": "p1", "cards": A}]},
            {"seats": [{"name": "p1", "cards": A}, {"name": "p2", "cards": B}]},
        ),
        ({f"c{n}": card for n, card in enumerate(WIN.split())},) * 2,
    ],
    ids=range(14),
)
@pytest.mark.parametrize("ensure_ascii", [False, True])
@pytest.mark.slow
def test_the_keys_decide(engine, good, odd, ensure_ascii):
    found = read(*deep(good, odd), ensure_ascii=ensure_ascii, engine=engine, skip_bad=True)
    assert (found.wins, found.bad, found.skipped) == ((202, 0), 0, 0)


@pytest.mark.parametrize(
    ("good", "odd"),
    [
        ({"p1": A, "p2": B}, {"p1": A, "p2": None, "best": B}),
        ({"p1": A, "p2": B}, {"p1": None, "p2": A, "p3": B}),
        ({"p1": A, "p2": B}, {"p1": "", "p2": WIN}),
        ({"p1": A, "p2": B}, {"p1": A, "p2": B, "note": "#1", "p3": C}),
        ({"p1": A, "p2": B}, {"p1": A, "p2": B[:-3], "by": "JC"}),
        ({"p1": A, "p2": B}, f'{{"p1": "{A}", "p2": "{B}", "p2": "{C}"}}'),
        ({"p1": A, "p2": B}, f'{{"p1": "{A}", "p2": "{B}"}}' * 2),
        ({"p1": A, "p2": B}, f'{{"p1": "{A}", # "p2": "{B}"}}'),
        ({"hero": A, "villain": B}, {"hero": A, "best": B}),
        ({"hero": A, "villain": B}, f'{{"villain": "{B}", "hero": "{A}"'),
        ({"a": {"cards": A}, "b": {"cards": B}}, {"a": {}, "x": {"cards": A}, "b": {"cards": B}}),
        ({"hands": [A, B]}, {"hands": [A[:-3], f"{A[-2:]} {B}"]}),
        ({"seats": [{"x": A}, {"x": B}]}, {"seats": [{"x": A}, {"x": B}, {"x": C}]}),
        ({"SB": A, "BB": B}, {"BTN": C, "SB": A, "BB": B}),
        ({"hands": {"1": A, "2": B, "3": None}}, {"hands": {"1": A, "2": B, "3": C.split()}}),
        ({"ann": A, "bo": B}, {"ann": A, "bo": B, **dict(zip("vwxyz", C.split(), strict=True))}),
    ],
    ids=range(16),
)
@pytest.mark.slow
def test_each_key_must_hold_its_own_hand(engine, good, odd):
    assert read(*deep(good, odd), engine=engine)[0] == 201
    found = read(*deep(good, odd), engine=engine, skip_bad=True)
    assert (found.wins, found.bad) == ((201, 0), 1)


@pytest.mark.parametrize(
    "record",
    [
        {"p1": A, "p2": None, "best": B},
        {"p1": None, "p2": A, "p3": B},
        {"p1": "", "p2": WIN},
        {"hero": A, "villain": B, "best": C},
        {"x": B, "p1": A},
        {"players": [{"cards": B, "name": "p2"}, {"cards": A, "name": "p1"}]},
        {"a": {"cards": B, "name": "p2"}, "b": {"cards": A, "name": "p1"}},
    ],
    ids=range(7),
)
def test_a_first_round_in_doubt(record):
    assert read(record)[0] == 1


def test_objects_in_an_array_or_a_log_and_given_keys(engine):
    record = json.dumps({"id": UUID, "us": A, "best": C, "them": B})
    lines = ["[", *[f"  {record},"] * 100, f"INFO 12:30 {record}  # As", "]"]
    assert read(*lines, columns="them,us", engine=engine).wins == (0, 101)


def test_json_that_is_nested_too_deeply_is_only_text(engine):
    line = f'{{"p1": "{A}", "x": {"[" * 5000}{"]" * 5000}, "p2": "{B}"}}'
    assert read({"p1": A, "p2": B}, line, engine=engine).wins == (2, 0)


def test_keys_that_change_with_the_players_can_be_read_by_seat(engine):
    records = {"Ann": A, "Bo": B}, {"Cy": A, "Di": B}
    assert "to read by seat, use --columns p1,p2" in read(*records, engine=engine)[1]
    assert read(*records, columns="p1,p2", engine=engine).wins == (2, 0)
