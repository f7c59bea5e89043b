"""What a user says of one player: cards, some cards and "?", "random", or a range."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from evaluator.errors import InputError, counted, quoted
from evaluator.odds.ranges import Range, parse_range, range_of_mapping
from evaluator.rules.cards import NAMES, Card, Cards, cards_in_word, parse_cards, words_of
from evaluator.rules.games import Game

Hand = Cards | Mapping[str, float]


class Player(NamedTuple):
    label: str
    known: list[Card]
    unknown: int = 0
    combos: Range | None = None


def read_player(hand: Hand, game: Game) -> Player:
    if not isinstance(hand, str):
        if isinstance(hand, Mapping):
            if game.own != 2:
                raise InputError(f"{game.name} takes no ranges")
            combos = range_of_mapping(hand, game)
            return Player(counted(len(combos), "combo"), [], 0, combos)
        items = list(hand) if isinstance(hand, Iterable) else [hand]
        hand = "".join(
            "?" if i == "?" else "".join(NAMES[c] for c in parse_cards([i])) for i in items
        )
    if len(known := cards_in_word(hand)) == game.own:
        return Player(hand, known)
    label = " ".join(hand.replace("\ufe0f", "").split())
    if label.lower() == "random":
        return Player(label, [], game.own)

    words = words_of(label.replace("?", " "))
    all_cards = all(map(cards_in_word, words)) and "+" not in label
    # "As,Ks" is one hand, but "AsKs,AhKh" is a range of two.
    parted = "," in label or ";" in label or "\n" in hand.strip()
    listed = parted and any(len(cards_in_word(word)) > 1 for word in words)
    if game.own == 2 and "?" not in label and (listed or not all_cards):
        return Player(label, [], 0, parse_range(hand.replace("\ufe0f", ""), game))

    if game.own != 2 and not all_cards:
        raise InputError(f"{quoted(label)} is not cards, and {game.name} takes no ranges")
    known, unknown = parse_cards(words), label.count("?")
    if len(known) + unknown != game.own:
        if game.own == 2 < len(known) and not unknown:
            advice = "or commas between the combos of a range"
        else:
            advice = "written together, with a ? for each unknown one"
        raise InputError(
            f"{quoted(label)} has {counted(len(known) + unknown, 'card')}: expected {game.own} in"
            f" a hand of {game.name}, {advice}"
        )
    return Player(label, known, unknown)
