"""Who won a round and why, in words."""

from collections.abc import Sequence

from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import Score

_ORDINALS = "highest", "second", "third", "fourth", "fifth"
_KICKERS = "the first kicker", "the second kicker", "the third kicker"
_PLACES = {  # what follows the category in a score
    Category.HIGH_CARD: [f"the {nth} card" for nth in _ORDINALS],
    Category.PAIR: ["the pair", *_KICKERS],
    Category.TWO_PAIR: ["the first pair", "the second pair", "the kicker of two pair"],
    Category.TRIPS: ["the trips", *(f"{kicker} of trips" for kicker in _KICKERS[:2])],
    Category.STRAIGHT: ["the top card of a straight"],
    Category.FLUSH: [f"the {nth} card of a flush" for nth in _ORDINALS],
    Category.FULL_HOUSE: ["the trips of a full house", "the pair of a full house"],
    Category.QUADS: ["the quads", "the kicker of quads"],
    Category.STRAIGHT_FLUSH: ["the top card of a straight flush"],
}


def verdict(winners: Sequence[int], game: Game) -> str:
    *others, last = (str(winner + 1) for winner in winners)
    if not others:
        return f"Player {last} wins"
    return f"Players {', '.join(others)} and {last} {'split the pot' if game.halves else 'tie'}"


def hand_names(highs: Sequence[Score], lows: Sequence[Score | None]) -> list[str]:
    """Each player's hand, with its low if the pot is split."""
    if not lows:
        return [str(high) for high in highs]
    return [f"{high}; {low or 'no low'}" for high, low in zip(highs, lows, strict=True)]


def explanation(winners: Sequence[int], cause: str, game: Game) -> str:
    return verdict(winners, game) + f", by {cause}" * (cause != "a tie")


def first_difference(one: Sequence[int], other: Sequence[int]) -> int:
    """The first place in which two scores differ, or their length."""
    return next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))


def decided_by(scores: Sequence[Score], lows: Sequence[Score | None], game: Game) -> str:
    """What parts the best hand from the next best."""
    if game.halves:
        high_game, low_game = map(GAMES.__getitem__, game.halves)
        high, qualified = decided_by(scores, (), high_game), [low for low in lows if low]
        if len(qualified) < 2:
            return f"{high} for the high, with {'one' if qualified else 'no'} low"
        return f"{high} for the high, and {decided_by(qualified, (), low_game)} for the low"
    best, second = sorted(scores, reverse=True)[:2]
    if best == second:
        return "a tie"
    if _turns_on_wheel(best, second, game) or _turns_on_wheel(second, best, game):
        return "-".join(["A", *map(str, range(game.lowest, game.lowest + 4))])
    return ["the category", *_PLACES[best.category]][first_difference(best, second)]


def _turns_on_wheel(hand: Score, rival: Score, game: Game) -> bool:
    """Whether it is the ace and the four lowest ranks, and it matters if they make a straight."""
    ranks = [abs(rank) for rank in hand[1:]]
    suited = hand.category in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    in_reach = suited or rival.category <= Category.STRAIGHT
    return in_reach and ranks in ([game.lowest + 3], [14, 5, 4, 3, 2], [5, 4, 3, 2, 1])
