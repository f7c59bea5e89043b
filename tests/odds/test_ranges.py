import pytest
from conftest import refusal

from evaluator.odds.ranges import class_name, parse_range


@pytest.mark.parametrize(
    ("text", "combos", "classes"),
    [
        ("AA", 6, "AA"),
        ("aks", 4, "AKs"),
        ("KAo", 12, "AKo"),
        ("A10", 16, "ATs ATo"),
        ("QQ+", 18, "QQ KK AA"),
        ("AJo+", 36, "AJo AQo AKo"),
        ("T7s+", 12, "T7s T8s T9s"),
        ("22-55", 24, "22 33 44 55"),
        ("55 - 22", 24, "22 33 44 55"),
        ("A5s-A2s", 16, "A2s A3s A4s A5s"),
        ("T9s-76s", 16, "T9s 98s 87s 76s"),
        ("AsKs, AhKd,", 2, "AKs AKo"),
        ("QQ+,KK,AA", 18, "QQ KK AA"),
        ("QQ+,KK:0", 12, "QQ AA"),
    ],
)
def test_notation(text, combos, classes):
    found = parse_range(text)
    assert len(found) == combos and set(found.values()) == {1}
    assert set(map(class_name, found)) == set(classes.split())


def test_the_last_weight_counts():
    weights = {class_name(combo): w for combo, w in parse_range("random:.1,QQ+:0.5,AA").items()}
    assert len(weights) == 169 and (weights["72o"], weights["QQ"], weights["AA"]) == (0.1, 0.5, 1)


@pytest.mark.parametrize(
    "word",
    [
        "AAs",
        "AKx",
        "A",
        "22-A5s",
        "A5s-A2o",
        "A5s-K2s",
        "22-33-44",
        "22-55+",
        "AA KK",
        "AsKs+",
        "AA-A2",
    ],
)
def test_unknown_words(word):
    assert f'"{word}" is not a hand or a range' in refusal(parse_range, f"QQ,{word}")


@pytest.mark.parametrize("weight", ["", "2", "-1", "nan", "50%", "0.0000001"])
def test_bad_weights(weight):
    assert "expected a weight" in refusal(parse_range, f"QQ:{weight}")
