"""The kernel's table of results, which both exact and sampled equity add up.

`outcomes[p][k]` is the weight of the deals in which player p is one of k winners; k = 0 is a loss.
"""

from evaluator.kernel import MAX_PLAYERS

Outcomes = list[list[float]]


def no_outcomes(players: int) -> Outcomes:
    return [[0] * (players + 1) for _ in range(players)]


def add_outcomes(total: Outcomes, packed: bytes) -> None:
    part = memoryview(packed).cast("d")
    for player, row in enumerate(total):
        for winners in range(len(row)):
            weight = part[player * (MAX_PLAYERS + 1) + winners]
            # Whole counts stay exact past 2**53. Rounding may leave a weight just below zero.
            row[winners] += int(weight) if weight.is_integer() else max(weight, 0)
