"""Range notation for two-card games: "QQ+, AKs, A5s-A2s, AsKs, 15%, 77:0.5"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate, combinations, product
from typing import TypeVar

from evaluator.errors import InputError, quoted
from evaluator.odds.strongest import STRONGEST_FIRST
from evaluator.rules.cards import DECK, NAMES, RANKS, Mask, cards_in_word, cards_of, mask_of
from evaluator.rules.games import GAMES, Game

Range = dict[Mask, float]  # each combo's weight
Value = TypeVar("Value")
_Class = tuple[int, int, str]  # the higher and lower rank, from 0, and "s", "o" or "" for both

_CLASS = "([2-9TJQKA])([2-9TJQKA])([SO]?)"
_NUMBER = r"[0-9]*\.?[0-9]+"
_SMALLEST_WEIGHT = 1e-6  # a product of one for each player, squared, still fits a float

_COMBOS = {NAMES[a] + NAMES[b]: a | b for a, b in combinations(DECK[::-1], 2)}  # best cards first


def parse_range(text: str, game: Game = GAMES["holdem"]) -> Range:
    """Where terms overlap, the last gives the weight. A weight of 0 takes combos out."""
    combos: Range = {}
    for hands, weight in _terms(text):
        combos.update(dict.fromkeys(_combos(hands, game), weight))
    return {combo: weight for combo, weight in combos.items() if weight}


def range_of_mapping(weights: Mapping[str, float], game: Game) -> Range:
    combos: Range = {}
    for hands, weight in weights.items():
        try:
            weight = _checked(float(weight), weight)
        except (TypeError, ValueError):
            raise InputError(f"{quoted(str(hands))}: {_no_weight(weight)}") from None
        if hands in _COMBOS:
            combos[_COMBOS[hands]] = weight
        else:
            combos.update(dict.fromkeys(_combos(str(hands).replace(" ", ""), game), weight))
    return {combo: weight for combo, weight in combos.items() if weight}


def by_name(values: Mapping[Mask, Value]) -> dict[str, Value]:
    return {name: values[combo] for name, combo in _COMBOS.items() if combo in values}


def class_name(combo: Mask) -> str:
    """The class that holds this combo: "AA", "AKs" or "AKo"."""
    low, high = (NAMES[card] for card in cards_of(combo))
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")


def by_class(values: Mapping[str, float]) -> dict[str, float]:
    """The mean over each class's combos."""
    classes = defaultdict(list)
    for name, value in values.items():
        classes[class_name(_COMBOS[name])].append(value)
    return {name: sum(members) / len(members) for name, members in classes.items()}


def notes_on(text: str) -> Iterator[str]:
    """Warns of terms that other tools read in another way."""
    for hands in dict.fromkeys(re.findall(r"\b\w{2,4}\+", text)):
        found = _class(hands[:-1].upper().replace("10", "T"))
        if found and found[0] == found[1] + 1 < 12:
            only, top = RANKS[found[0]] + RANKS[found[1]] + found[2], "AK" + found[2]
            yield f"{hands} means only {only}: for {only} up to {top}, write {top}-{only}"


def _terms(text: str) -> Iterator[tuple[str, float]]:
    if both := re.search(rf"([^\s,;:]*[\w+])[ \t]+({_NUMBER} ?%)(?! ?-)", text):
        advice = f"write {both[1]}:{both[2]} for a weight, or put a comma between two terms"
        raise InputError(f"{quoted(both[0])} is ambiguous: {advice}")
    text = re.sub(r" ?([-:]) ?| (?=%)", r"\1", " ".join(text.split()))
    if other := re.search(rf"([^,; ]+?) ?@ ?({_NUMBER})", text):
        raise InputError(
            f"{quoted(other[0])} is another tool's weight: write {other[1]}:{other[2]}%"
        )
    if other := re.search(rf"({_NUMBER}) ?\(([^,; )]+)[^)]*\)", text):
        raise InputError(
            f"{quoted(other[0])} is another tool's weight: write {other[2]}:{other[1]}"
        )
    for term in re.finditer(rf"\[({_NUMBER})\]([^][:]*)\[/\1\]|[^,; ][^,; []*", text):
        if term[1]:
            yield from product(re.findall("[^,; ]+", term[2]), [_weight(term[1] + "%")])
        else:
            hands, colon, weight = term[0].partition(":")
            yield hands, _weight(weight) if colon else 1.0


def _weight(text: str) -> float:
    if not (match := re.fullmatch(f"({_NUMBER})(%?)", text)):
        raise InputError(_no_weight(text))
    return _checked(float(match[1] + "e-2" * bool(match[2])), text)


def _checked(weight: float, given: object) -> float:
    if weight == 0 or _SMALLEST_WEIGHT <= weight <= 1:
        return weight
    raise InputError(_no_weight(given))


def _no_weight(given: object) -> str:
    return f"expected a weight of 0, or from 0.000001 to 1 or 100%, found {quoted(str(given))}"


def _combos(word: str, game: Game) -> list[Mask]:
    if word.lower() == "random":
        classes = [(high, low, "") for high in range(13) for low in range(high + 1)]
    elif len(cards := cards_in_word(word)) == 2:
        return [mask_of(cards)]
    elif band := re.fullmatch(f"(?:({_NUMBER})%-)?({_NUMBER})%", word):
        return _strongest(sorted([float(band[1] or 0), float(band[2])]), game)
    else:
        classes = _classes(word.upper().replace("10", "T"))
    if not classes:
        raise InputError(f"{quoted(word)} is not a hand or a range: {_advice(word)}")
    return [combo for hand_class in classes for combo in _combos_of(*hand_class)]


def _advice(word: str) -> str:
    if re.fullmatch(r"(?i)([2-9TJQKA][wxyz]){2}.*", word):
        return "x and y stand for suits in other tools; write AKs for AxKx, and AKo for AxKy"
    if "[" in word or "]" in word:
        return "expected a weight that opens and closes alike, as in [50]AKs, AQs[/50]"
    return "expected one such as AsKs, AA, AKs, AKo, QQ+, A2s+, 22-55, A5s-A2s, 15% or 5%-15%"


def _strongest(band: list[float], game: Game) -> list[Mask]:
    """The classes from one percentage of all combos to another, cut where they come nearest."""
    if game.lowest != 2:
        raise InputError(
            f"a percentage ranks hands of the full deck: name the hands in {game.name}"
        )
    if band[1] > 100:
        raise InputError(f"expected at most 100% of hands, found {band[1]:g}%")
    classes = [_combos(name, game) for name in STRONGEST_FIRST]
    totals = [0, *accumulate(map(len, classes))]
    start, stop = (
        min(range(len(totals)), key=lambda cut: abs(100 * totals[cut] / totals[-1] - percent))
        for percent in band
    )
    return [combo for combos in classes[start:stop] for combo in combos]


def _classes(word: str) -> list[_Class]:
    """The classes from one end of a span to the other, or none if the word is no span."""
    ends = [_class(end.strip()) for end in word.removesuffix("+").split("-")]
    first, last = ends[0], ends[-1]
    if not first or not last or len(ends) + word.endswith("+") > 2:
        return []
    high, low, suits = first
    if word.endswith("+"):
        last = (12, 12, "") if high == low else (high, high - 1, suits)
    lows = range(min(low, last[1]), max(low, last[1]) + 1)
    if suits != last[2]:
        return []
    if high - low == last[0] - last[1]:  # pairs, or connectors such as T9s-54s
        return [(rank + high - low, rank, suits) for rank in lows]
    return [(high, rank, suits) for rank in lows] if high == last[0] and high not in lows else []


def _class(word: str) -> _Class | None:
    match = re.fullmatch(_CLASS, word)
    if not match or (match[1] == match[2] and match[3]):
        return None
    low, high = sorted(map(RANKS.index, match.group(1, 2)))
    return high, low, match[3].lower()


@cache
def _combos_of(high: int, low: int, suits: str) -> list[Mask]:
    return [
        DECK[4 * high + first] | DECK[4 * low + second]
        for first, second in product(range(4), repeat=2)
        if (first < second or high != low) and suits in ("", "s" if first == second else "o")
    ]
