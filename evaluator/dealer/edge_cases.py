"""Lists a game's edge cases: the comparisons that evaluators tend to get wrong.

Most follow from the rules. Put a game's scores in order, and take two neighbours, such as
(pair, 5, 4, 3, 2) and (pair, 4, A, K, Q). One position of the score decides between them, and the
later positions favour the loser, so a program that compares in the wrong order picks the wrong
hand. The other edge cases are written out as cards in sample_hands.py.

The rounds that a seed deals depend on a game's list and on its order, so neither may change.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from evaluator.dealer import sample_hands
from evaluator.rules.arguments import parse_cards
from evaluator.rules.cards import IDS, RANKS
from evaluator.rules.evaluate import score_best
from evaluator.rules.explain import first_difference
from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import Score, scores_by_rating

Matchup = tuple[Score, Score]  # the scores of two players


class EdgeCase(NamedTuple):
    game: str  # the game that scores it, which in a split game is one of the halves
    matchups: list[Matchup]  # a round should come as close as it can to any one of these
    exact_ranks: bool = False  # each score's first rank must match, as well as its category
    cards: tuple[list[int], ...] = ()  # of a sample: two hands, and perhaps a board, as card ids


@cache
def edge_cases_of(game: Game) -> list[EdgeCase]:
    if game.halves:
        high_game = GAMES[game.halves[0]]
        return edge_cases_of(high_game) + _low_half_cases(game)
    scores = sorted(scores_by_rating(game.name).values())
    return [*_cases_from_scores(game.name, scores), *_cases_from_samples(game)]


def later_ranks_for_winner(winner: Score, loser: Score) -> int:
    """Count the positions after the deciding one in which the winner is level or ahead.

    The fewer there are, the more likely the round is to mislead a faulty program.
    """
    start = first_difference(winner, loser) + 1
    later = zip(winner[start:], loser[start:], strict=False)
    return sum(1 for winner_rank, loser_rank in later if winner_rank >= loser_rank)


def _low_half_cases(game: Game) -> list[EdgeCase]:
    """The edge cases among a split game's qualifying lows, and those of the qualifier itself."""
    low_game = game.halves[1]
    scores = sorted(scores_by_rating(low_game).values())
    unpaired = [low for low in scores if low.category is Category.HIGH_CARD]
    qualifying = [low for low in unpaired if abs(low[1]) <= game.qualifier]
    too_high = [low for low in unpaired if abs(low[1]) > game.qualifier]

    cases = list(_cases_from_scores(low_game, qualifying))
    # The worst low that qualifies meets the best and the worst that do not.
    cases.append(EdgeCase(low_game, [(qualifying[0], too_high[-1])]))
    cases.append(EdgeCase(low_game, [(qualifying[0], too_high[0])]))
    return [case._replace(exact_ranks=True) for case in cases]


def _cases_from_scores(game: str, scores: list[Score]) -> Iterator[EdgeCase]:
    """The edge cases among these scores, which are in order from worst to best."""
    by_category: dict[Category, list[Score]] = defaultdict(list)
    for score in scores:
        by_category[score.category].append(score)

    for lower, upper in pairwise(by_category.values()):
        yield EdgeCase(game, [(upper[0], lower[-1])])
        # The closest two scores may need five aces between them, so the next closest are added.
        yield EdgeCase(game, [(upper[1], lower[-1])])
        yield EdgeCase(game, [(upper[-1], lower[0])])

    for members in by_category.values():
        yield EdgeCase(game, [(members[-1], members[0])])  # the best against the worst
        yield EdgeCase(game, [(score, score) for score in members])  # any tie

    for category, members in by_category.items():
        yield from _cases_between_neighbours(game, category, members)


def _cases_between_neighbours(
    game: str, category: Category, scores: list[Score]
) -> Iterator[EdgeCase]:
    """The edge cases for each position that can decide between two scores of one category."""
    by_position: dict[int, list[Matchup]] = defaultdict(list)
    for loser, winner in pairwise(scores):
        by_position[first_difference(winner, loser)].append((winner, loser))

    for position, matchups in by_position.items():
        if category in (Category.PAIR, Category.STRAIGHT) and position == 1:
            # These test the order of the ranks, so every rank meets the next.
            for matchup in matchups:
                yield EdgeCase(game, [matchup], exact_ranks=True)
        else:
            fewest = min(later_ranks_for_winner(*matchup) for matchup in matchups)
            hardest = [m for m in matchups if later_ranks_for_winner(*m) == fewest]
            yield EdgeCase(game, hardest)


def _cases_from_samples(game: Game) -> Iterator[EdgeCase]:
    lowest_five = RANKS[game.lowest - 2 :][:5]
    into_deck = str.maketrans("23456", lowest_five)
    for sample in _samples_for(game):
        parts = [parse_cards(word) for word in sample.translate(into_deck).split()]
        if len(parts) == 3:
            board = parts[2]
            rules = game
        else:
            board = []
            rules = game._replace(exactly_two=False)
        first = score_best(parts[0], board, rules)
        second = score_best(parts[1], board, rules)
        # A straight keeps its top card, so that A-2-3-4-5 does not become another straight.
        is_straight = first.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH)
        ids = tuple([IDS[card] for card in part] for part in parts)
        yield EdgeCase(game.name, [(first, second)], exact_ranks=is_straight, cards=ids)


def _samples_for(game: Game) -> list[str]:
    if game.low and game.own + game.board > 5:
        return []  # the player would choose five other cards, and avoid the trap
    if game.exactly_two:
        return sample_hands.FIVE_CARDS + sample_hands.OMAHA
    if game.board:
        return sample_hands.FIVE_CARDS + sample_hands.BOARDS
    if game.own == 7:
        return sample_hands.FIVE_CARDS + sample_hands.STUD
    return sample_hands.FIVE_CARDS
