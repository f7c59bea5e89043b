"""Deals the ladder: each score against an equal hand, and against the nearest above and below it.

A wrong entry in a look-up table puts one score out of its place, so that it passes a neighbour or
draws level with it. Each matchup is dealt in both seats, because a count of Player 1's wins shows a
false tie only in a round that Player 1 should win.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import ceil

from evaluator.dealer.card_search import CardIds
from evaluator.dealer.shapes import Shape, hands_of_every_shape, score_of, try_to_deal
from evaluator.hands import score
from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import Score
from evaluator.rules.shuffle import Random

_TRIES_FOR_SUITS = 50
_MIN_DEALS_PER_CATEGORY = 150  # so that each straight flush is likely to come in every suit


def ladder(game: Game, seed: int) -> Iterator[CardIds]:
    """Rounds for two players. A split game has a ladder for each half."""
    random = Random(seed)
    for half in [GAMES[name] for name in game.halves] or [game]:
        hands: dict[Score, list[tuple[Shape, CardIds]]] = defaultdict(list)
        for shape, cards in hands_of_every_shape(half, random):
            hands[score_of(cards, half)].append((shape, cards))
        scores = sorted(hands)
        if game.halves and half.low:
            scores = _qualifying_and_next(scores, game)

        if half.board:
            for each in _with_repeats(scores):
                _, cards = random.choice(hands[each])
                yield from _rounds_on_its_board(cards, half, random)
        else:
            shapes = {each: [shape for shape, _ in hands[each]] for each in scores}
            yield from _rounds_without_a_board(shapes, random)


def _qualifying_and_next(lows: list[Score], game: Game) -> list[Score]:
    unpaired = [low for low in lows if low.category is Category.HIGH_CARD]
    return [low for low in unpaired if abs(low[1]) <= game.qualifier + 1]


def _with_repeats(scores: list[Score]) -> Iterator[Score]:
    """The scores of a small category come several times."""
    sizes = Counter(each.category for each in scores)
    for each in scores:
        yield from [each] * ceil(_MIN_DEALS_PER_CATEGORY / sizes[each.category])


def _rounds_without_a_board(shapes: dict[Score, list[Shape]], random: Random) -> Iterator[CardIds]:
    scores = list(shapes)
    position_of = {each: position for position, each in enumerate(scores)}

    def first_that_fits(shape: Shape, positions: Iterable[int]) -> Shape | None:
        rivals = (random.choice(shapes[scores[position]]) for position in positions)
        return next((rival for rival in rivals if _fit_in_one_deck(shape, rival)), None)

    # Two scores that are each other's nearest give the same matchups, which are dealt only once.
    matchups: dict[tuple[Shape, Shape, int], None] = {}
    repeats: Counter[Score] = Counter()
    for each in _with_repeats(scores):
        repeats[each] += 1
        shape = random.choice(shapes[each])
        position = position_of[each]
        for positions in [position], range(position + 1, len(scores)), reversed(range(position)):
            rival = first_that_fits(shape, positions)
            if rival:
                matchups[shape, rival, repeats[each]] = None
                matchups[rival, shape, repeats[each]] = None

    for first, second, _ in matchups:
        cards = _deal_both(first, second, random)
        if cards:
            yield cards


def _fit_in_one_deck(one: Shape, other: Shape) -> bool:
    ranks = one.ranks + other.ranks
    return max(map(ranks.count, ranks)) <= 4


def _deal_both(first: Shape, second: Shape, random: Random) -> CardIds | None:
    for _ in range(_TRIES_FOR_SUITS):
        first_hand = try_to_deal(first, random)
        second_hand = try_to_deal(second, random, taken=first_hand or ())
        if first_hand and second_hand:
            return first_hand + second_hand
    return None


def _rounds_on_its_board(cards: CardIds, game: Game, random: Random) -> Iterator[CardIds]:
    """The hand against the nearest rivals that its board allows."""
    own = cards[: game.own]
    board = cards[game.own :]
    rivals = {score(hand, board, game=game.name): hand for hand in _rivals(cards, game, random)}
    target = score_of(cards, game)
    above = min((each for each in rivals if each > target), default=None)
    below = max((each for each in rivals if each < target), default=None)

    seatings = [(own, rivals[target])] if target in rivals else []
    for nearest in above, below:
        if nearest:
            seatings += [(own, rivals[nearest]), (rivals[nearest], own)]
    for first, second in seatings:
        yield random.shuffled(first) + random.shuffled(second) + random.shuffled(board)


def _rivals(cards: CardIds, game: Game, random: Random) -> list[CardIds]:
    """Other hands for the same board, with any two ranks, in the board's main suit or out of it."""
    deck = [card for card in random.shuffled(game.ids) if card not in cards]
    # Omaha's further cards copy the ranks of those that do not play in the first hand.
    spare = []
    for idle in cards[2 : game.own]:
        spare.append(min(deck, key=lambda card: abs(card // 4 - idle // 4)))
        deck.remove(spare[-1])

    suits = [card % 4 for card in cards[game.own :]]
    main_suit = max(suits, key=suits.count)
    deck.sort(key=lambda card: card % 4 != main_suit)
    by_rank = defaultdict(list)
    for card in deck:
        by_rank[card // 4].append(card)
    choices = [card for of_rank in by_rank.values() for card in of_rank[:2]]
    return [[*two, *spare] for two in combinations(choices, 2)]
