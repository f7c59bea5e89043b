import oracle
import pytest
from conftest import needs_kernel, refusal

from evaluator import combos, equity
from evaluator.odds.ranges import class_name, parse_range
from evaluator.odds.strongest import STRONGEST_FIRST


@pytest.mark.parametrize(
    ("text", "count", "classes"),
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
def test_notation(text, count, classes):
    found = parse_range(text)
    assert len(found) == count and set(found.values()) == {1}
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
        "5-15%",
        "[50]AA",
        "AsKs+",
        "AA-A2",
    ],
)
def test_unknown_words(word):
    assert f'"{word}" is not a hand or a range' in refusal(parse_range, f"QQ,{word}")


@pytest.mark.parametrize("weight", ["", "2", "-1", "nan", "150%", "0.0000001"])
def test_bad_weights(weight):
    assert "expected a weight" in refusal(parse_range, f"QQ:{weight}")


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("15%", "77+,A7s+,K9s+,QTs+,JTs,ATo+,KTo+,QJo"),
        ("5% - 15 %", "15%,5%:0"),
        ("100%", "random"),
        ("22\n5%", "5%,22"),
        ("QQ+; AKs\r\nAQs  22 - 33,", "QQ+,AKs,AQs,22,33"),
        ("AsKs\nAhKh", "AsKs,AhKh"),
        ("AKs:50% QQ : 12.5%", "AKs:0.5,QQ:0.125"),
        ("AA,[50]AKs, AQs[/50],[33.3]22[/33.3] KK", "AA,KK,AKs:0.5,AQs:0.5,22:0.333"),
        ({"KsAs": 0.5, "Ah Kh": 1, "QQ": 0.25, "QsQh": 0}, "AsKs:0.5,AhKh,QQ:0.25,QsQh:0"),
        ("As?", ",".join(f"As{card}" for card in oracle.DECK if card != "As")),
    ],
    ids=range(10),
)
def test_ranges_as_people_write_them(text, plain):
    assert combos(text) == combos(plain)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AsKs QhQd", "has 4 cards: expected 2"),
        ("QQ+,AxKx", "write AKs for AxKx"),
        ("[50]AKs[/40]", "opens and closes alike"),
        ("[50]AKs:0.5[/50]", "opens and closes alike"),
        ("AA 100%, KK 50%", "write AA:100% for a weight"),
        ("101%", "at most 100%"),
        ("0%", "is empty"),
        ({"AsKs": float("nan")}, '"AsKs": expected a weight'),
        ({"AsKs": None}, "expected a weight"),
        ({"AsAs": 1}, "As appears twice"),
    ],
)
def test_ranges_that_are_refused(text, message):
    assert message in refusal(combos, text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("KK, AA@50", "AA:50%"),
        ("AA@0.5", "AA:0.5"),
        ("AA @ .25", "AA:.25"),
        ("AA@0.5%", "AA:0.5%"),
        ("AA@1", "AA:1 for the full weight, or AA:1% for a hundredth"),
        ("AA,0.8(AKs, AQs)", "AKs:0.8"),
        ("80(AKs)", "AKs:80%"),
    ],
)
def test_advice_on_the_weights_of_other_tools(text, advice):
    assert refusal(combos, text).endswith(f"another tool's weight: write {advice}")


LONG = 200_000  # quadratic time would take minutes on this, where linear time takes milliseconds


@pytest.mark.parametrize(
    "text",
    [
        "1" * LONG,
        "A" * LONG,
        "AA:" + "1" * LONG + "x",
        "AA " + "1" * LONG,
        "[" + "1" * LONG,
        "1.1" * LONG,
        "1(" * LONG,
        "1(" + "A" * LONG,
        "A@" * LONG,
        "A:" * LONG,
        "[1]" * LONG,
        "A" + " " * LONG + "x",
        "1" * LONG + "%-" + "1" * LONG,
    ],
    ids=lambda text: text[:6],
)
@pytest.mark.slow
def test_a_long_bad_range_is_refused_with_a_short_message(text):
    assert len(refusal(combos, text)) < 300


def test_ranges_in_other_games():
    assert list(combos("AA,22", game="shortdeck", dead="AcAd")) == ["AsAh"]
    assert "full deck" in refusal(combos, "15%", game="shortdeck")


@pytest.mark.parametrize(
    ("text", "alone", "span"),
    [
        ("76s+", "76s", "AKs-76s"),
        ("QQ+, 109o+:0.5", "T9o", "AKo-T9o"),
        ("[50]qk+[/50]", "KQ", "AK-KQ"),
        ({"32S+": 1}, "32s", "AKs-32s"),
    ],
)
def test_a_plus_after_connectors_is_refused_with_both_spellings(text, alone, span):
    assert f"write {alone} for that class alone, or {span} for" in refusal(combos, text)
    assert combos(alone).keys() < combos(span).keys()


def test_a_plus_that_has_one_reading():
    assert combos("AKs+") == combos("AKs")
    assert combos("86s+") == combos("86s,87s")


@needs_kernel
def test_the_order_of_strength():
    assert len(parse_range(",".join(STRONGEST_FIRST))) == 1326 and len(STRONGEST_FIRST) == 169
    spots = [[name, "random", "random", "random"] for name in STRONGEST_FIRST]
    shares = [equity(spot, trials=100_000, seed=2).players[0].equity for spot in spots]
    assert all(share > max(shares[at:]) - 0.008 for at, share in enumerate(shares))


@needs_kernel
def test_a_mapping_is_a_range():
    text = "QQ+:0.5,AKs"
    found, expected = (equity([hand, "JJ"], "2c7d9h").players[0] for hand in (combos(text), text))
    assert (found.hand, found.equity) == ("22 combos", pytest.approx(expected.equity))
