"""Reads range notation, such as "QQ+, AKs, A5s-A2s, 15%, 77:0.5" or "AAxx, KQJ*:0.5".

A range is a list of terms, and a term is some hands with an optional weight. A combo is one
particular hand, such as AsKs. In every game a term can be a combo or a pattern (patterns.py). In a
game of two-card hands, it can also name classes of hands (classes.py).
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import TypeVar

from evaluator.errors import InputError, counted, quoted
from evaluator.odds.classes import combos_of_classes, strongest_combos
from evaluator.odds.patterns import Pattern, parse_pattern
from evaluator.rules.arguments import other_notation
from evaluator.rules.cards import DECK, IDS, NAMES, RANKS, Card, Mask, cards_in_word, mask_of
from evaluator.rules.games import GAMES, Game
from evaluator.rules.notations import why_not_cards

MAX_COMBOS = 500_000  # in one range; four cards make 270,725

Weights = dict[Mask, float]  # the weight of each combo in a range
Value = TypeVar("Value")

# A range may come from anyone, so no pattern here may take more than linear time to fail. Each has
# only one way to match, and each search can start only at the beginning of a word or a number.
_NUMBER = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
_WORD_START = r"(?<![^\s,;:])"
_NUMBER_START = r"(?<![0-9.])"

_SMALLEST_WEIGHT = 1e-6  # so that a deal's weight, squared, fits a float for any number of players

# Every two-card combo by its name, with the highest cards first.
_TWO_CARD_COMBOS = {NAMES[a] + NAMES[b]: a | b for a, b in combinations(reversed(DECK), 2)}


def parse_range(text: str, game: Game = GAMES["holdem"]) -> Weights:
    """Where terms overlap, the last one gives the weight. A weight of 0 takes combos out."""
    return _weights_of_terms(list(_terms(text, game)), game)


def range_of_mapping(given: Mapping[str, float], game: Game) -> Weights:
    """Reads a mapping of terms to their weights, such as the result of `combos`."""
    check_combo_count(len(given))
    terms = []
    for hands, value in given.items():
        try:
            weight = _checked_weight(float(value), value)
        except (TypeError, ValueError):
            raise InputError(f"{quoted(str(hands))}: {_weight_error(value)}") from None
        terms.append((str(hands).replace(" ", ""), weight))
    return _weights_of_terms(terms, game)


def check_combo_count(count: int) -> None:
    if count > MAX_COMBOS:
        raise InputError(
            f"this range names at least {count:,} combos, and the limit is {MAX_COMBOS:,}:"
            " name more of the cards or ranks"
        )


def _weights_of_terms(terms: list[tuple[str, float]], game: Game) -> Weights:
    if game.own > 2:
        _check_size([hands for hands, _ in terms], game)
    weights: Weights = {}
    for hands, weight in terms:
        for combo in _combos_of_term(hands, game):
            weights[combo] = weight
    return {combo: weight for combo, weight in weights.items() if weight > 0}


def _check_size(terms: list[str], game: Game) -> None:
    """Counts the terms' combos before any are listed. One that several name counts each time."""
    count = 0
    for word in terms:
        pattern = _pattern_of_term(word, game)
        count += pattern.combo_count() if pattern else 1
        check_combo_count(count)


# Names


def by_name(values: Mapping[Mask, Value]) -> dict[str, Value]:
    """The same values under their combos' names, with the highest cards first."""
    if all(combo.bit_count() == 2 for combo in values):
        return {name: values[combo] for name, combo in _TWO_CARD_COMBOS.items() if combo in values}
    cards = {combo: _ids_from_highest(combo) for combo in values}
    names = {}
    for combo in sorted(values, key=cards.__getitem__, reverse=True):
        name = "".join([NAMES[DECK[card]] for card in cards[combo]])
        names[name] = values[combo]
    return names


def _ids_from_highest(combo: Mask) -> list[int]:
    ids = []
    while combo:
        card = combo & -combo  # the lowest bit
        ids.append(IDS[card])
        combo ^= card
    return sorted(ids, reverse=True)


def two_cards_of(combo: Mask) -> tuple[Card, Card]:
    first = combo & -combo  # the lowest bit
    return first, combo ^ first


@cache
def class_name(combo: Mask) -> str:
    """The name of the class that holds this combo, such as "AA", "AKs" or "AKo"."""
    high, low = (NAMES[DECK[card]] for card in _ids_from_highest(combo))
    high_rank, high_suit = tuple(high)
    low_rank, low_suit = tuple(low)
    if high_rank == low_rank:
        return high_rank + low_rank
    return high_rank + low_rank + ("s" if high_suit == low_suit else "o")


# Terms and weights


def _terms(text: str, game: Game) -> Iterator[tuple[str, float]]:
    """Splits a range into its terms, and gives the hands and the weight of each."""
    _refuse_ambiguous_percentage(text)
    text = re.sub(r"[^,;:\n]+", lambda part: _without_spaces_if_one_hand(part[0], game), text)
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


def _without_spaces_if_one_hand(text: str, game: Game) -> str:
    """Between two commas, "As Ks Qd Jd" is one term and not four."""
    hand = "".join(text.split())
    words = text.split()
    if len(words) > 1 and len(cards_in_word(hand)) == game.own and all(map(cards_in_word, words)):
        return hand
    return text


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
    if game.own == 2 and word in _TWO_CARD_COMBOS:  # only a shortcut, for long lists of combos
        return [_TWO_CARD_COMBOS[word]]
    cards = cards_in_word(word)
    if len(cards) == game.own:
        return [mask_of(cards)]

    if game.own == 2:
        band = re.fullmatch(f"(?:({_NUMBER})%-)?({_NUMBER})%", word)  # 15%, or 5%-15%
        if band:
            start, stop = sorted([float(band[1] or 0), float(band[2])])
            return strongest_combos(start, stop, game)
        combos = combos_of_classes(word)
        if combos:
            return combos

    pattern = _pattern_of_term(word, game)
    combos = pattern.combos() if pattern else []
    if not combos:
        raise InputError(f"{quoted(word)} is not a hand or a range: {_advice(word, game)}")
    return combos


def _pattern_of_term(word: str, game: Game) -> Pattern | None:
    if word.lower() == "random":
        return Pattern("", game.own)
    pattern = parse_pattern(word)
    return pattern if pattern and pattern.size == game.own else None


def _advice(word: str, game: Game) -> str:
    """Says what is probably wrong with a term that could not be read."""
    if notation := why_not_cards(word) or other_notation(word.strip("[]")):
        return notation
    if "[" in word or "]" in word:
        return "expected a weight that opens and closes alike, as in [50]AKs, AQs[/50]"
    cards = cards_in_word(word)
    if cards:
        return f"it has {counted(len(cards), 'card')}, and a hand of {game.name} has {game.own}"
    if game.own > 2:
        return _advice_on_patterns(word, game)
    if re.match(f"(?i)([{RANKS}][wxyz]){{2}}", word):
        return "x and y stand for suits in other tools; write AKs for AxKx, and AKo for AxKy"
    return "expected one such as AsKs, AA, AKs, AKo, QQ+, A2s+, 22-55, A5s-A2s, 15% or 5%-15%"


def _advice_on_patterns(word: str, game: Game) -> str:
    example = "AA".ljust(game.own, "x")
    if _pattern_of_term(word, game):
        return "the deck has only four cards of each rank"
    if re.search(f"(?i)[x*][{RANKS}]", word):
        return f"x stands for a suit in other tools, so write the ranks first, as in {example}"
    if cards_in_word(word.rstrip("xX*")):
        return "after known cards, write a ? for each unknown one"
    return f"expected {game.own} cards, or a pattern of {game.own} symbols such as {example}"
