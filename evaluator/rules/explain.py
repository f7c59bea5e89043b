"""Says in words who won a round, and why."""

from collections.abc import Sequence

from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import Score

_ORDINALS = "highest", "second", "third", "fourth", "fifth"

# For each category, what to call the ranks that follow it in a score.
_RANK_ROLES = {
    Category.HIGH_CARD: [f"the {nth} card" for nth in _ORDINALS],
    Category.PAIR: ["the pair", "the first kicker", "the second kicker", "the third kicker"],
    Category.TWO_PAIR: ["the first pair", "the second pair", "the kicker of two pair"],
    Category.TRIPS: ["the trips", "the first kicker of trips", "the second kicker of trips"],
    Category.STRAIGHT: ["the top card of a straight"],
    Category.FLUSH: [f"the {nth} card of a flush" for nth in _ORDINALS],
    Category.FULL_HOUSE: ["the trips of a full house", "the pair of a full house"],
    Category.QUADS: ["the quads", "the kicker of quads"],
    Category.STRAIGHT_FLUSH: ["the top card of a straight flush"],
}


def verdict(winners: Sequence[int], game: Game) -> str:
    """Name the winners, who are counted from 0: "Player 1 wins", or "Players 1 and 2 tie"."""
    *others, last = (str(winner + 1) for winner in winners)
    if not others:
        return f"Player {last} wins"
    outcome = "split the pot" if game.halves else "tie"
    return f"Players {', '.join(others)} and {last} {outcome}"


def hand_names(highs: Sequence[Score], lows: Sequence[Score | None]) -> list[str]:
    """Name each player's hand, with its low if the pot is split."""
    if not lows:
        return [str(high) for high in highs]
    return [f"{high}; {low or 'no low'}" for high, low in zip(highs, lows, strict=True)]


def explanation(winners: Sequence[int], cause: str, game: Game) -> str:
    if cause == "a tie":
        return verdict(winners, game)
    return f"{verdict(winners, game)}, by {cause}"


def first_difference(one: Sequence[int], other: Sequence[int]) -> int:
    """The first position at which two scores differ, or their length if they are equal."""
    for position, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return position
    return len(one)


def decided_by(scores: Sequence[Score], lows: Sequence[Score | None], game: Game) -> str:
    """Name the part of the score that separates the best hand from the next best."""
    if game.halves:
        return _split_pot_decided_by(scores, lows, game)
    best, second = sorted(scores, reverse=True)[:2]
    if best == second:
        return "a tie"
    if _turns_on_wheel(best, second, game) or _turns_on_wheel(second, best, game):
        return _wheel_name(game)
    position = first_difference(best, second)
    if position == 0:
        return "the category"
    return _RANK_ROLES[best.category][position - 1]


def _split_pot_decided_by(highs: Sequence[Score], lows: Sequence[Score | None], game: Game) -> str:
    high_game, low_game = game.halves
    high_cause = decided_by(highs, (), GAMES[high_game])
    qualifying = [low for low in lows if low]
    if not qualifying:
        return f"{high_cause} for the high, with no low"
    if len(qualifying) == 1:
        return f"{high_cause} for the high, with one low"
    low_cause = decided_by(qualifying, (), GAMES[low_game])
    return f"{high_cause} for the high, and {low_cause} for the low"


def _wheel_name(game: Game) -> str:
    """The wheel is the ace and the four lowest ranks: A-2-3-4-5, or A-6-7-8-9 in the short deck."""
    ranks = range(game.lowest, game.lowest + 4)
    return "A-" + "-".join(map(str, ranks))


def _turns_on_wheel(hand: Score, rival: Score, game: Game) -> bool:
    """Whether it is the ace and the four lowest ranks, and it matters if they make a straight."""
    ranks = [abs(rank) for rank in hand[1:]]
    suited = hand.category in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    in_reach = suited or rival.category <= Category.STRAIGHT
    return in_reach and ranks in ([game.lowest + 3], [14, 5, 4, 3, 2], [5, 4, 3, 2, 1])
