"""The usual Python answer to Project Euler 54. Run it on a file to print Player 1's wins."""

import sys
from collections import Counter

VALUES = {rank: value for value, rank in enumerate("23456789TJQKA", 2)}
CATEGORY_BY_COUNTS = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}


def score(hand: list[str]) -> tuple[int, tuple[int, ...]]:
    held = Counter(VALUES[card[0]] for card in hand)
    groups = sorted([(count, rank) for rank, count in held.items()], reverse=True)
    counts, ranks = zip(*groups, strict=True)
    if len(ranks) < 5:
        return CATEGORY_BY_COUNTS[counts], ranks
    if ranks == (14, 5, 4, 3, 2):
        ranks = (5, 4, 3, 2, 1)
    is_straight = ranks[0] - ranks[4] == 4
    if len({card[1] for card in hand}) == 1:
        return (8 if is_straight else 5), ranks
    return (4 if is_straight else 0), ranks


def count_wins(path: str) -> int:
    with open(path) as file:
        return sum(score(cards[:5]) > score(cards[5:]) for cards in map(str.split, file))


if __name__ == "__main__":
    print(count_wins(sys.argv[1]))
