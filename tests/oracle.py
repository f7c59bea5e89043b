"""Poker the plain way, by sorting and counting. It shares nothing with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]  # by id
VALUES = {card: RANKS.index(card[0]) + 2 for card in DECK}

SIZES = {  # own cards, and the board
    "five-card": (5, 0),
    "no-wheel": (5, 0),
    "holdem": (2, 5),
    "stud": (7, 0),
    "omaha": (4, 5),
    "omaha5": (5, 5),
    "omaha6": (6, 5),
    "shortdeck": (2, 5),
    "shortdeck-trips": (2, 5),
    "deuce-seven": (5, 0),
    "ace-five": (5, 0),
    "razz": (7, 0),
    "omaha-low": (4, 5),
    "omaha5-low": (5, 5),
}
WHOLE_POT = list(SIZES)
HALVES = {
    "stud-hilo": ("stud", "razz"),
    "omaha-hilo": ("omaha", "omaha-low"),
    "omaha5-hilo": ("omaha5", "omaha5-low"),
}
SIZES |= {game: SIZES[high] for game, (high, _) in HALVES.items()}
ACE_FIVE = ["ace-five", "razz", "omaha-low", "omaha5-low"]
_PATTERNS = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}
_SWAPS = {"shortdeck": {5: 6, 6: 5}, "shortdeck-trips": {5: 6, 6: 5, 3: 4, 4: 3}}


def deck_of(game):
    return DECK[16:] if game.startswith("shortdeck") else DECK


def five(cards, game="five-card"):
    values = tuple(sorted([VALUES[card] for card in cards], reverse=True))
    return _score(values, len({card[1] for card in cards}) == 1, game)


@cache
def _score(values, flush, game):
    if game == "deuce-seven":
        return tuple(-n for n in _score(values, flush, "no-wheel"))
    if game in ACE_FIVE:
        low = [1 if value == 14 else value for value in values]
        ranks = sorted(set(low), key=lambda rank: (low.count(rank), rank), reverse=True)
        return tuple(-n for n in (_PATTERNS.get(tuple(map(low.count, ranks)), 0), *ranks))
    groups = sorted([(count, value) for value, count in Counter(values).items()], reverse=True)
    counts, ranks = zip(*groups, strict=True)
    low_straight = (14, 9, 8, 7, 6) if game.startswith("shortdeck") else (14, 5, 4, 3, 2)
    if counts in _PATTERNS:
        category = _PATTERNS[counts]
    elif ranks == low_straight and game != "no-wheel":
        category, ranks = 8 if flush else 4, ranks[1:2]
    elif ranks[0] - ranks[4] == 4:
        category, ranks = 8 if flush else 4, ranks[:1]
    else:
        category = 5 if flush else 0
    return (_SWAPS.get(game, {}).get(category, category), *ranks)


def best(own, board, game):
    return _best(tuple(own), tuple(board), game)


@cache  # each engine asks about the same hands
def _best(own, board, game):
    if game.startswith("omaha"):
        pairs, triples = combinations(own, 2), list(combinations(board, 3))
        return max(five(two + three, game) for two in pairs for three in triples)
    return max(five(cards, game) for cards in combinations([*own, *board], 5))


def low_half(own, board, game):
    low = best(own, board, HALVES[game][1])
    return low if low >= (0, -8, -7, -6, -5, -4) else None


def shares(hands, board, game):
    halves = [[best(hand, board, HALVES.get(game, [game])[0]) for hand in hands]]
    if game in HALVES and any(lows := [low_half(hand, board, game) or () for hand in hands]):
        halves.append(lows)
    return [
        sum(Fraction(half[p] == max(half), half.count(max(half)) * len(halves)) for half in halves)
        for p in range(len(hands))
    ]


def seated(cards, game):
    """The hands and the board of a round."""
    own, board = SIZES[game]
    held = len(cards) - board
    return [cards[at : at + own] for at in range(0, held, own)], cards[held:]


def rich_cards(random, game, count):
    """Cards from a few suits or neighbouring ranks, so that rare hands and ties are common."""
    deck = deck_of(game)
    ranks = sorted({card[0] for card in deck}, key=RANKS.index)
    start = random.randrange(-1, len(ranks) - 2)  # from -1, the ace is low
    near = [ranks[i % len(ranks)] for i in range(start, start + random.choice([3, 5, 7, 13]))]
    suits = random.sample("cdhs", random.choice([1, 2, 4]))
    liked = [card for card in deck if card[0] in near and card[1] in suits]
    cards = random.sample(liked, min(len(liked), count - random.randrange(3)))
    cards += random.sample([card for card in deck if card not in cards], count - len(cards))
    return random.sample(cards, count)
