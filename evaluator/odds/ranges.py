"""Reads range notation, such as "QQ+, AKs, A5s-A2s, AsKs, 15%, 77:0.5".

A range is a list of terms, and a term is some hands with an optional weight. A combo is one
particular hand, such as AsKs. A class is all the two-card combos that have the same ranks and are
suited or offsuit alike, such as AKs.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate, combinations, product
from typing import NamedTuple, TypeVar

from evaluator.errors import InputError, quoted
from evaluator.odds.strongest import STRONGEST_FIRST
from evaluator.rules.cards import DECK, NAMES, RANKS, Card, Mask, cards_in_word, cards_of, mask_of
from evaluator.rules.games import GAMES, Game

Weights = dict[Mask, float]  # the weight of each combo in a range
Value = TypeVar("Value")

# A range may come from anyone, so no pattern here may take more than linear time to fail. Each has
# only one way to match, and each search can start only at the beginning of a word or a number.
_NUMBER = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
_WORD_START = r"(?<![^\s,;:])"
_NUMBER_START = r"(?<![0-9.])"

_SMALLEST_WEIGHT = 1e-6  # so that a deal's weight, squared, fits a float for any number of players
_ACE = RANKS.index("A")

# Every two-card combo by its name, with the highest cards first.
_TWO_CARD_COMBOS = {NAMES[a] + NAMES[b]: a | b for a, b in combinations(reversed(DECK), 2)}


class _HandClass(NamedTuple):
    high: int  # ranks count from 0 for a deuce
    low: int
    suits: str = ""  # "s" for suited, "o" for offsuit, or "" for both


def parse_range(text: str, game: Game = GAMES["holdem"]) -> Weights:
    """Where terms overlap, the last one gives the weight. A weight of 0 takes combos out."""
    weights: Weights = {}
    for hands, weight in _terms(text):
        weights.update(dict.fromkeys(_combos_of_term(hands, game), weight))
    return _without_zeros(weights)


def range_of_mapping(given: Mapping[str, float], game: Game) -> Weights:
    """Reads a mapping of terms to their weights, such as the result of `combos`."""
    weights: Weights = {}
    for hands, value in given.items():
        try:
            weight = _checked_weight(float(value), value)
        except (TypeError, ValueError):
            raise InputError(f"{quoted(str(hands))}: {_weight_error(value)}") from None
        if hands in _TWO_CARD_COMBOS:
            weights[_TWO_CARD_COMBOS[hands]] = weight
        else:
            combos = _combos_of_term(str(hands).replace(" ", ""), game)
            weights.update(dict.fromkeys(combos, weight))
    return _without_zeros(weights)


def _without_zeros(weights: Weights) -> Weights:
    return {combo: weight for combo, weight in weights.items() if weight > 0}


# Names


def by_name(values: Mapping[Mask, Value]) -> dict[str, Value]:
    """The same values under their combos' names, with the highest cards first."""
    return {name: values[combo] for name, combo in _TWO_CARD_COMBOS.items() if combo in values}


def two_cards_of(combo: Mask) -> tuple[Card, Card]:
    first = combo & -combo  # the lowest bit
    return first, combo ^ first


def class_name(combo: Mask) -> str:
    """The name of the class that holds this combo, such as "AA", "AKs" or "AKo"."""
    (low_rank, low_suit), (high_rank, high_suit) = (tuple(NAMES[c]) for c in cards_of(combo))
    if high_rank == low_rank:
        return high_rank + low_rank
    return high_rank + low_rank + ("s" if high_suit == low_suit else "o")


def by_class(values: Mapping[str, float]) -> dict[str, float]:
    """From a value for each combo's name, the mean value of each class."""
    classes = defaultdict(list)
    for name, value in values.items():
        classes[class_name(_TWO_CARD_COMBOS[name])].append(value)
    return {name: sum(members) / len(members) for name, members in classes.items()}


def notes_on(text: str) -> Iterator[str]:
    """Warns of terms such as 76s+, which some other tools read as 76s, 87s and so on up to AKs."""
    for term in dict.fromkeys(re.findall(r"\b\w{2,4}\+", text)):
        found = _parse_class(_normalise_ranks(term.removesuffix("+")))
        if found and found.high == found.low + 1 and found.high != _ACE:
            only = RANKS[found.high] + RANKS[found.low] + found.suits
            top = "AK" + found.suits
            yield f"{term} means only {only}: for {only} up to {top}, write {top}-{only}"


# Terms and weights


def _terms(text: str) -> Iterator[tuple[str, float]]:
    """Splits a range into its terms, and gives the hands and the weight of each."""
    _refuse_ambiguous_percentage(text)
    # Spaces separate terms, except around a dash or a colon and before a percent sign.
    text = re.sub(r" ?([-:]) ?| (?=%)", r"\1", " ".join(text.split()))
    _refuse_weights_of_other_tools(text)

    group = rf"\[(?P<percent>{_NUMBER})\](?P<members>[^][:]*)\[/(?P=percent)\]"  # [50]AA, KK[/50]
    single_term = r"[^,; ][^,; []*"
    for match in re.finditer(f"{group}|{single_term}", text):
        if match["percent"]:
            weight = _parse_weight(match["percent"] + "%")
            for hands in re.findall("[^,; ]+", match["members"]):
                yield hands, weight
        else:
            hands, colon, weight_text = match[0].partition(":")
            yield hands, _parse_weight(weight_text) if colon else 1.0


def _refuse_ambiguous_percentage(text: str) -> None:
    """In "AKs 50%", the percentage could be a weight, or the strongest half of all hands."""
    match = re.search(rf"{_WORD_START}([^\s,;:]*[\w+])[ \t]+({_NUMBER} ?%)(?! ?-)", text)
    if match:
        hands, percentage = match.groups()
        advice = f"write {hands}:{percentage} for a weight, or put a comma between two terms"
        raise InputError(f"{quoted(match[0])} is ambiguous: {advice}")


def _refuse_weights_of_other_tools(text: str) -> None:
    after_an_at = rf"{_WORD_START}(?P<hands>[^,;: ]+?) ?@ ?(?P<weight>{_NUMBER}%?)"  # AA@50
    brackets = r"\((?P<hands>[^,; ()]+)(?:[,; ][^()]*)?\)"
    before_brackets = f"{_NUMBER_START}(?P<weight>{_NUMBER}) ?{brackets}"  # 0.8(AKs, AQs)
    match = re.search(after_an_at, text) or re.search(before_brackets, text)
    if match:
        spelling = _our_spelling(match["hands"], match["weight"])
        raise InputError(f"{quoted(match[0])} is another tool's weight: write {spelling}")


def _our_spelling(hands: str, weight: str) -> str:
    """Some tools write a weight as a fraction and others as a percentage, so its size decides."""
    if weight.endswith("%") or float(weight) < 1:
        return f"{hands}:{weight}"
    if float(weight) > 1:
        return f"{hands}:{weight}%"
    return f"{hands}:1 for the full weight, or {hands}:1% for a hundredth"


def _parse_weight(text: str) -> float:
    number = text.removesuffix("%")
    if not re.fullmatch(_NUMBER, number):
        raise InputError(_weight_error(text))
    if text.endswith("%"):
        number += "e-2"  # unlike dividing by 100, this makes 33.3% exactly equal to 0.333
    return _checked_weight(float(number), text)


def _checked_weight(weight: float, given: object) -> float:
    if weight == 0 or _SMALLEST_WEIGHT <= weight <= 1:
        return weight
    raise InputError(_weight_error(given))


def _weight_error(given: object) -> str:
    return f"expected a weight of 0, or from 0.000001 to 1 or 100%, found {quoted(str(given))}"


# The hands of one term


def _combos_of_term(word: str, game: Game) -> list[Mask]:
    cards = cards_in_word(word)
    if len(cards) == 2:
        return [mask_of(cards)]
    band = re.fullmatch(f"(?:({_NUMBER})%-)?({_NUMBER})%", word)  # 15%, or 5%-15%
    if band:
        start, stop = sorted([float(band[1] or 0), float(band[2])])
        return _strongest_combos(start, stop, game)

    if word.lower() == "random":
        classes = [_HandClass(high, low) for high in range(13) for low in range(high + 1)]
    else:
        classes = _parse_classes(_normalise_ranks(word))
    if not classes:
        raise InputError(f"{quoted(word)} is not a hand or a range: {_advice(word)}")
    return [combo for hand_class in classes for combo in _combos_of_class(hand_class)]


def _advice(word: str) -> str:
    if re.fullmatch(r"(?i)([2-9TJQKA][wxyz]){2}.*", word):
        return "x and y stand for suits in other tools; write AKs for AxKx, and AKo for AxKy"
    if "[" in word or "]" in word:
        return "expected a weight that opens and closes alike, as in [50]AKs, AQs[/50]"
    return "expected one such as AsKs, AA, AKs, AKo, QQ+, A2s+, 22-55, A5s-A2s, 15% or 5%-15%"


def _strongest_combos(start: float, stop: float, game: Game) -> list[Mask]:
    """The classes, strongest first, that come nearest to lying between these two percentages."""
    if game.lowest != 2:
        raise InputError(
            f"a percentage ranks hands of the full deck: name the hands in {game.name}"
        )
    if stop > 100:
        raise InputError(f"expected at most 100% of hands, found {stop:g}%")
    classes = _classes_by_strength()
    combos_before = [0, *accumulate(map(len, classes))]

    def nearest_boundary(percent: float) -> int:
        distances = [abs(100 * count / combos_before[-1] - percent) for count in combos_before]
        return distances.index(min(distances))

    chosen = classes[nearest_boundary(start) : nearest_boundary(stop)]
    return [combo for combos in chosen for combo in combos]


@cache
def _classes_by_strength() -> list[list[Mask]]:
    return [_combos_of_term(name, GAMES["holdem"]) for name in STRONGEST_FIRST]


def _normalise_ranks(word: str) -> str:
    return word.upper().replace("10", "T")


def _parse_classes(word: str) -> list[_HandClass]:
    """Reads a class ("AKS"), a class and a plus ("QQ+"), or a span ("22-55"). Returns [] if bad."""
    if word.endswith("+"):
        first = _parse_class(word.removesuffix("+"))
        if first is None:
            return []
        if first.high == first.low:
            return _classes_between(first, _HandClass(_ACE, _ACE))
        return _classes_between(first, first._replace(low=first.high - 1))

    first_text, dash, last_text = word.partition("-")
    first = _parse_class(first_text)
    last = _parse_class(last_text) if dash else first
    if first is None or last is None:
        return []
    return _classes_between(first, last)


def _classes_between(first: _HandClass, last: _HandClass) -> list[_HandClass]:
    """Both classes and all those between them. Returns [] if they do not make a span."""
    if first.suits != last.suits:
        return []
    lows = range(min(first.low, last.low), max(first.low, last.low) + 1)
    gap = first.high - first.low
    if gap == last.high - last.low:  # both ranks move, as in 22-55 and T9s-54s
        return [_HandClass(low + gap, low, first.suits) for low in lows]
    if first.high == last.high and first.high not in lows:  # only the kicker moves: A5s-A2s
        return [first._replace(low=low) for low in lows]
    return []


def _parse_class(word: str) -> _HandClass | None:
    match = re.fullmatch(f"([{RANKS}])([{RANKS}])([SO]?)", word.strip())
    if not match:
        return None
    low, high = sorted([RANKS.index(match[1]), RANKS.index(match[2])])
    suits = match[3].lower()
    if high == low and suits:
        return None  # a pair is never suited, so it takes no letter
    return _HandClass(high, low, suits)


@cache
def _combos_of_class(hand_class: _HandClass) -> list[Mask]:
    high, low, suits = hand_class
    suit_pairs: list[tuple[int, ...]] = list(product(range(4), repeat=2))
    if high == low:
        suit_pairs = list(combinations(range(4), 2))
    elif suits == "s":
        suit_pairs = [(first, second) for first, second in suit_pairs if first == second]
    elif suits == "o":
        suit_pairs = [(first, second) for first, second in suit_pairs if first != second]
    return [DECK[4 * high + first] | DECK[4 * low + second] for first, second in suit_pairs]
