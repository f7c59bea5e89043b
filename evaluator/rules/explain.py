"""Says in words who won a round, and why."""

from collections import defaultdict
from collections.abc import Sequence

from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import RANK_NAMES, Score, plural

_ORDINALS = "highest", "second", "third", "fourth", "fifth"

# What each rank of a score is called, after its category. An empty role needs no words.
_ROLES = {
    Category.HIGH_CARD: [f"{nth} card" for nth in _ORDINALS],
    Category.PAIR: ["", "first kicker", "second kicker", "third kicker"],
    Category.TWO_PAIR: ["first pair", "second pair", "kicker"],
    Category.TRIPS: ["", "first kicker", "second kicker"],
    Category.STRAIGHT: [""],
    Category.FLUSH: [f"{nth} card" for nth in _ORDINALS],
    Category.FULL_HOUSE: ["three of a kind", "pair"],
    Category.QUADS: ["", "kicker"],
    Category.STRAIGHT_FLUSH: [""],
}

# How many cards a hand holds of each rank in its score.
COPIES = {
    Category.HIGH_CARD: (1, 1, 1, 1, 1),
    Category.PAIR: (2, 1, 1, 1),
    Category.TWO_PAIR: (2, 2, 1),
    Category.TRIPS: (3, 1, 1),
    Category.FLUSH: (1, 1, 1, 1, 1),
    Category.FULL_HOUSE: (3, 2),
    Category.QUADS: (4, 1),
}

_CATEGORY_PHRASES = {
    Category.HIGH_CARD: "a high card",
    Category.PAIR: "a pair",
    Category.TWO_PAIR: "two pair",
    Category.TRIPS: "three of a kind",
    Category.STRAIGHT: "a straight",
    Category.FLUSH: "a flush",
    Category.FULL_HOUSE: "a full house",
    Category.QUADS: "four of a kind",
    Category.STRAIGHT_FLUSH: "a straight flush",
}

_STRAIGHTS = Category.STRAIGHT, Category.STRAIGHT_FLUSH
_OPPOSITE_FOR_WHEEL = {
    Category.STRAIGHT: Category.HIGH_CARD,
    Category.HIGH_CARD: Category.STRAIGHT,
    Category.STRAIGHT_FLUSH: Category.FLUSH,
    Category.FLUSH: Category.STRAIGHT_FLUSH,
}


def verdict(winners: Sequence[int], game: Game) -> str:
    """Name the winners, who are counted from 0: "Player 1 wins", or "Players 1 and 2 tie"."""
    if len(winners) == 1:
        outcome = "wins"
    elif game.halves:
        outcome = "split the pot"
    else:
        outcome = "tie"
    return f"{_name_players(winners)} {outcome}"


def hand_names(highs: Sequence[Score], lows: Sequence[Score | None]) -> list[str]:
    """Name each player's hand, with its low if the pot is split."""
    if not lows:
        return [str(high) for high in highs]
    return [f"{high}; {low or 'no low'}" for high, low in zip(highs, lows, strict=True)]


def explanation(
    winners: Sequence[int], scores: Sequence[Score], lows: Sequence[Score | None], game: Game
) -> str:
    """The verdict and its reason: "Player 1 wins: a pair beats a high card"."""
    return f"{verdict(winners, game)}: {reason(scores, lows, game)}"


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
    if _wheel_decides(best, second, game):
        return wheel_name(game)
    position = first_difference(best, second)
    if position == 0:
        return "the category"
    role = _ROLES[best.category][position - 1] or "rank"
    if best.category is Category.HIGH_CARD:
        return f"the {role}"
    return f"the {role} of {category_phrase(best.category, game)}"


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


def wheel_name(game: Game) -> str:
    """The wheel is the ace and the four lowest ranks: A-2-3-4-5, or A-6-7-8-9 in the short deck."""
    ranks = range(game.lowest, game.lowest + 4)
    return "A-" + "-".join(map(str, ranks))


def is_wheel(score: Score, game: Game) -> bool:
    """Whether the hand is the ace and the four lowest ranks, be that a straight or not."""
    ranks = [abs(rank) for rank in score[1:]]
    return ranks in ([game.lowest + 3], [14, 5, 4, 3, 2], [5, 4, 3, 2, 1])


def _wheel_decides(best: Score, second: Score, game: Game) -> bool:
    """Whether the best hand would fail to win under the opposite rule for the wheel."""
    if not is_wheel(best, game) and not is_wheel(second, game):
        return False
    return _with_opposite_wheel_rule(best, game) <= _with_opposite_wheel_rule(second, game)


def _with_opposite_wheel_rule(score: Score, game: Game) -> tuple[int, ...]:
    """The score, if a wheel were a straight where it is not one, and were not where it is."""
    if not is_wheel(score, game):
        return score
    top = game.lowest + 3
    ace_high = [14, top, top - 1, top - 2, top - 3]
    ranks = ace_high if score.category in _STRAIGHTS else [top]
    values = [game.order.index(_OPPOSITE_FOR_WHEEL[score.category]), *ranks]
    if game.low:
        return tuple(-value for value in values)
    return tuple(values)


def reason(scores: Sequence[Score], lows: Sequence[Score | None], game: Game) -> str:
    """Explain a round's result in a clause, such as "a pair beats a high card"."""
    if game.halves:
        return _split_pot_reason(scores, lows, game)
    best, second = sorted(scores, reverse=True)[:2]
    if best.category != second.category:
        return _reason_between_categories(best, second, game)

    both = "both" if len(scores) == 2 else "the best two"
    if best == second:
        kind = category_phrase(best.category, game)
        return f"{both} have {kind} with the same ranks, and suits do not count"
    return f"{both} have {_reason_within_category(best, second, game)}"


def category_phrase(category: Category, game: Game) -> str:
    """The category as it is named in a sentence: "a flush", or "two pair"."""
    if game.low and category is Category.HIGH_CARD:
        return "an unpaired hand"
    return _CATEGORY_PHRASES[category]


def _reason_between_categories(best: Score, second: Score, game: Game) -> str:
    text = f"{category_phrase(best.category, game)} beats {category_phrase(second.category, game)}"
    if game.low:
        text += " when the lowest hand wins"
    if not _wheel_decides(best, second, game):
        return text
    if game.ace_low and not game.low:
        return f"{wheel_name(game)} is a straight, and {text}"
    return f"{wheel_name(game)} is not a straight in this game, and {text}"


def _reason_within_category(best: Score, second: Score, game: Game) -> str:
    """What follows "both have", for two hands of one category that do not tie."""
    category = best.category
    position = first_difference(best, second)
    winning = RANK_NAMES[abs(best[position])]
    losing = RANK_NAMES[abs(second[position])]
    roles = _ROLES[category]

    if category in _STRAIGHTS:
        text = f"{winning} high beats {losing} high"
    elif COPIES[category][position - 1] > 1:
        text = f"{plural(winning)} beat {plural(losing)}"
    else:
        text = f"{_with_article(winning)} beats {_with_article(losing)}"
    if roles[position - 1]:
        text += f" as the {roles[position - 1]}"
    if game.low:
        text += " when the lowest hand wins"

    if category in _STRAIGHTS and is_wheel(second, game):
        text += f", because the ace of {wheel_name(game)} is low"
    elif _wheel_decides(best, second, game):
        text += f", because {wheel_name(game)} is not a straight in this game"
    return f"{category_phrase(category, game)}, and {text}"


def _split_pot_reason(highs: Sequence[Score], lows: Sequence[Score | None], game: Game) -> str:
    """Say who takes each half and why, and then what share that gives each of them."""
    high_game, low_game = game.halves
    high_winners = _holders_of_best(highs)
    high_reason = reason(highs, (), GAMES[high_game])
    qualifying = [low for low in lows if low]
    if not qualifying:
        text = f"no low qualifies, so {_players_take(high_winners)} the whole pot ({high_reason})"
        halves = [high_winners, high_winners]
    else:
        low_winners = _holders_of_best(lows)
        if len(qualifying) == 1:
            low_reason = "no other low qualifies"
        else:
            low_reason = reason(qualifying, (), GAMES[low_game])
        text = (
            f"{_players_take(high_winners)} the high half ({high_reason}),"
            f" and {_players_take(low_winners)} the low half ({low_reason})"
        )
        halves = [high_winners, low_winners]

    shares: dict[int, float] = defaultdict(float)
    for winners in halves:
        for winner in winners:
            shares[winner] += 0.5 / len(winners)
    if len(shares) == 1:
        return text
    parts = [f"Player {player + 1} gets {100 * shares[player]:.3g}%" for player in sorted(shares)]
    return f"{text}; {listed(parts)}"


def _holders_of_best(scores: Sequence[Score | None]) -> list[int]:
    best = max(score for score in scores if score)
    return [player for player, score in enumerate(scores) if score == best]


def _players_take(players: Sequence[int]) -> str:
    verb = "takes" if len(players) == 1 else "share"
    return f"{_name_players(players)} {verb}"


def _name_players(players: Sequence[int]) -> str:
    noun = "Player" if len(players) == 1 else "Players"
    return f"{noun} {listed([str(player + 1) for player in players])}"


def listed(items: Sequence[str]) -> str:
    """Join items as a sentence does: "1, 2 and 3"."""
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} and {items[-1]}"


def _with_article(rank: str) -> str:
    return f"an {rank}" if rank in ("ace", "eight") else f"a {rank}"
