"""Deals fresh rounds to test a name, by varying the rounds that suggested it."""

from collections.abc import Sequence

from evaluator.batch.results import Round
from evaluator.dealer.card_search import CardIds
from evaluator.dealer.deal import line_of
from evaluator.dealer.tricky import shuffled_round
from evaluator.judge.suite import scored_lines
from evaluator.rules.arguments import card_ids
from evaluator.rules.games import GAMES, Game
from evaluator.rules.shuffle import Random

_MAX_CHANGES = 3


def variations(examples: Sequence[Round], count: int, random: Random) -> list[Round]:
    """About so many new rounds, each a few changes away from one of the examples."""
    game = GAMES[examples[0].game]
    lines = []
    for _ in range(count):
        example = random.choice(examples)
        first, second = example.hands
        cards = [*card_ids(first), *card_ids(second), *card_ids(example.board)]
        for _ in range(1 + random.below(_MAX_CHANGES)):
            cards = random.choice([_swap_ranks, _replace_card])(cards, game, random)
        if len(set(cards)) == len(cards) == game.cards_in_round(2):
            lines.append(line_of(shuffled_round(cards, game, 2, random)))
    return scored_lines(dict.fromkeys(lines), game)


def _swap_ranks(cards: CardIds, game: Game, random: Random) -> CardIds:
    """Exchange two ranks in one hand or in the whole round, which keeps the pairs and the suits."""
    start, stop = random.choice([(0, game.own), (game.own, 2 * game.own), (0, len(cards))])
    one = random.choice(cards[start:stop]) // 4
    other = random.choice(game.ids) // 4
    swap = {one: other, other: one}
    swapped = [4 * swap.get(card // 4, card // 4) + card % 4 for card in cards[start:stop]]
    return cards[:start] + swapped + cards[stop:]


def _replace_card(cards: CardIds, game: Game, random: Random) -> CardIds:
    changed = list(cards)
    changed[random.below(len(cards))] = random.choice(game.ids)
    return changed
