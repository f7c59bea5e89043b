"""Finds legal cards for each edge: lays two hands out, and mends the round a card at a time."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, count
from operator import mul, sub

from evaluator.hands import score, showdown
from evaluator.judge.edge_cases import Edge, agreeing, edges_of
from evaluator.rules.cards import Rank
from evaluator.rules.explain import first_difference
from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import Score
from evaluator.rules.shuffle import Random

Ids = list[int]

_PATIENCE = 100  # changes of a card that bring a layout no nearer
_FRESH_PASSES = 3  # later ones use the same ranks again
_COPIES = {
    Category.PAIR: (2, 1, 1, 1),
    Category.TWO_PAIR: (2, 2, 1),
    Category.TRIPS: (3, 1, 1),
    Category.FULL_HOUSE: (3, 2),
    Category.QUADS: (4, 1),
}


def tricky_rounds(game: Game, players: int, seed: int) -> Iterator[Ids]:
    """Pass after pass over every edge, in random order."""
    random, edges = Random(seed), [(edge, [example]) for edge, example in _possible_edges(game)]
    for passes in count():
        for edge, examples in random.shuffled(edges):
            if passes < _FRESH_PASSES and (found := _search(edge, random, 2)):
                examples.append(found)
            cards = examples[-1] if passes < _FRESH_PASSES else random.choice(examples)
            yield _dressed(cards, game, players, random)


@cache
def _possible_edges(game: Game) -> list[tuple[Edge, Ids]]:
    """Those that the deck allows, each with an example in case a seed finds none of its own."""
    layouts = 5 if game.own + game.board == 5 else 40  # five cards can be laid out exactly
    found = ((edge, _search(edge, Random(0), layouts)) for edge in edges_of(game))
    return [(edge, cards) for edge, cards in found if cards]


def _search(edge: Edge, random: Random, layouts: int) -> Ids | None:
    """Two hands and a board."""
    game = GAMES[edge.game]
    for _ in range(layouts):
        goal = random.choice(edge.pairs)
        held = edge.cards or tuple(_five_of(wanted, game, random) for wanted in goal)
        if cards := _mended(_laid_out(held, game, random), edge, goal, random):
            return cards
    return None


def _mended(cards: Ids, edge: Edge, goal: tuple[Score, Score], random: Random) -> Ids | None:
    """Changes one card at a time, and keeps each change that leaves the round no further off."""
    # Of a named edge, the first hand stays. If it gives a board too, everything does.
    kept = [*chain(*edge.cards)] if len(edge.cards) == 3 else [*chain(*edge.cards[:1])]
    free = [slot for slot, card in enumerate(cards) if card not in kept]
    least, tries = _distance(cards, edge, goal), 0
    while free and any(least) and (tries := tries + 1) < _PATIENCE:
        changed, slot, card = [*cards], random.choice(free), random.choice(GAMES[edge.game].ids)
        if card in kept:
            continue
        if card in cards:
            changed[cards.index(card)] = cards[slot]
        changed[slot] = card
        if (distance := _distance(changed, edge, goal)) <= least:
            tries = 0 if distance < least else tries
            cards, least = changed, distance
    return None if least[0] else cards


def _distance(cards: Ids, edge: Edge, goal: tuple[Score, Score]) -> tuple[int, int]:
    """How far the round is from sitting on the edge at all, and then from sitting on it best."""
    own, (upper, lower) = GAMES[edge.game].own, goal
    first, second, board = cards[:own], cards[own : 2 * own], cards[2 * own :]
    a, b = score(first, board, game=edge.game), score(second, board, game=edge.game)
    if (a[0], b[0]) != (upper[0], lower[0]):  # more ranks lead to a lower category
        over = abs(a[0]) - abs(upper[0]), abs(b[0]) - abs(lower[0])
        ranks = (len({card // 4 for card in hand + board}) for hand in (first, second))
        return 1000 + sum(map(abs, over)), -sum(map(mul, over, ranks))
    miss = 5 * (abs(a[1] - upper[1]) + abs(b[1] - lower[1])) if edge.firm else 0
    miss += (a > b, a == b) != (upper > lower, upper == lower)
    apart = sum(map(abs, map(sub, a + b, upper + lower)))
    if edge.cards:
        return miss, apart
    place = first_difference(upper, lower)
    miss += abs(first_difference(a, b) - place)
    if place and upper[place + 1 :] < lower[place + 1 :]:
        return miss + (a[place + 1 :] > b[place + 1 :]), agreeing(a, b)
    return miss, apart if len(edge.pairs) == 1 else 0


def _five_of(goal: Score, game: Game, random: Random) -> Ids:
    ranks: list[Rank] = [abs(rank) for rank in goal[1:]]
    if goal.category in _COPIES:
        ranks = [r for r, n in zip(ranks, _COPIES[goal.category], strict=True) for _ in range(n)]
    elif len(ranks) == 1:
        ranks = [*range(ranks[0], ranks[0] - 5, -1)]
    suited = goal.category in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    suit = random.below(4)
    return [
        4 * (12 if rank < game.lowest else rank - 2) + (suit if suited else (suit + i) % 4)
        for i, rank in enumerate(ranks)
    ]


def _laid_out(held: tuple[Ids, ...], game: Game, random: Random) -> Ids:
    """As many of the cards as fit, in other suits where they clash, and spare ones in the gaps."""
    first, second, board = (*held, [])[:3]
    if len(held) == 2 and game.board:
        first, second, board = _with_a_board(random.shuffled(first), random.shuffled(second))
    slots: list[int | None] = []
    for part, size in (first, game.own), (board, game.board), (second, game.own):
        for card in part:
            suits = (card & ~3 | (card + shift) & 3 for shift in range(4))
            slots.append(next((other for other in suits if other not in slots), None))
        slots += [None] * (size - len(part))
    cards = []
    for at, laid in enumerate(slots):
        if laid is None:
            left = random.shuffled([card for card in game.ids if card not in slots])
            hand = held[0] if at < game.own + game.board else held[1]
            laid = slots[at] = _least_help(left, hand) if game.low else left[0]
        cards.append(laid)
    return cards[: game.own] + cards[-game.own :] + cards[game.own : -game.own]


def _with_a_board(first: Ids, second: Ids) -> tuple[Ids, Ids, Ids]:
    """Three of each five go on the board, and a rank that both have goes there once."""
    ranks = [card // 4 for card in second]
    first = sorted(first, key=lambda card: card // 4 in ranks)
    for card in first[2:]:
        twins = [other for other in second if other // 4 == card // 4]
        second = [other for other in second if other not in twins[:1]]
    return first[:2], second[:2], (first[2:] + second[2:])[:5]


def _least_help(cards: Ids, low_hand: Ids) -> int:
    """A low stays as it is only if its spare cards repeat its worst ranks."""
    ranks = [card // 4 for card in low_hand]
    return max(cards, key=lambda card: (ranks.count(card // 4), (card // 4 + 1) % 13))


def _dressed(cards: Ids, game: Game, players: int, random: Random) -> Ids:
    """With further players, who lose if they can, and with suits, cards and seats shuffled."""
    own, suits = game.own, random.shuffled(range(4))
    cards = [card & ~3 | suits[card & 3] for card in cards]
    hands, board = [cards[:own], cards[own : 2 * own]], cards[2 * own :]
    while len(hands) < players:
        left = [card for card in game.ids if card not in cards]
        for _ in range(20):
            hand = random.sample(left, own)
            if 2 not in showdown([*hands[:2], hand], board, game=game.name):
                break
        hands.append(hand)
        cards += hand
    return [card for part in [*random.shuffled(hands), board] for card in random.shuffled(part)]
