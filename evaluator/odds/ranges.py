"""Range notation for two-card games: "QQ+, AKs, A5s-A2s, AsKs, 77:0.5"."""

import re
from functools import cache
from itertools import product

from evaluator.cards import DECK, NAMES, RANKS, Mask, cards_in_word, cards_of, mask_of
from evaluator.errors import InputError, quoted

Range = dict[Mask, float]  # each combo's weight
_Class = tuple[int, int, str]  # the higher and lower rank, from 0, and "s", "o" or "" for both

_CLASS = "([2-9TJQKA])([2-9TJQKA])([SO]?)"
_SMALLEST_WEIGHT = 1e-6  # a product of one for each player, squared, still fits a float


def parse_range(text: str) -> Range:
    """Where terms overlap, the last gives the weight. A weight of 0 takes combos out."""
    combos: Range = {}
    for term in text.split(","):
        hands, colon, weight = (part.strip() for part in term.partition(":"))
        if hands or colon:
            combos.update(dict.fromkeys(_combos(hands), _weight(weight) if colon else 1.0))
    return {combo: weight for combo, weight in combos.items() if weight}


def class_name(combo: Mask) -> str:
    """The class that holds this combo: "AA", "AKs" or "AKo"."""
    low, high = (NAMES[card] for card in cards_of(combo))
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")


def _weight(text: str) -> float:
    weight = float(text) if re.fullmatch(r"[0-9]*\.?[0-9]+", text) else -1
    if weight == 0 or _SMALLEST_WEIGHT <= weight <= 1:
        return weight
    raise InputError(f"expected a weight of 0, or from 0.000001 to 1, found {quoted(text)}")


def _combos(word: str) -> list[Mask]:
    if word.lower() == "random":
        classes = [(high, low, "") for high in range(13) for low in range(high + 1)]
    elif len(cards := cards_in_word(word)) == 2:
        return [mask_of(cards)]
    else:
        classes = _classes(word.upper().replace("10", "T"))
    if not classes:
        raise InputError(
            f"{quoted(word)} is not a hand or a range: "
            "expected one such as AsKs, AA, AKs, AKo, QQ+, A2s+, 22-55 or A5s-A2s"
        )
    return [combo for hand_class in classes for combo in _combos_of(*hand_class)]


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
