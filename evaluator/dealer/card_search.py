"""Finds legal cards for an edge case, by hill climbing.

The first guess deals each player five cards that make the wanted score. That can fail, because both
players may need the same card, and a board or spare cards may make a better hand. So the search
then changes one card at a time, and keeps each change that leaves the round no further from its
target.

Cards are ids here: 4 * rank + suit. A round is the first hand, the second hand and then the board.
A seed's rounds never change, so neither may the order in which random numbers are drawn.
"""

from typing import NamedTuple

from evaluator.dealer.edge_cases import EdgeCase, Matchup, later_ranks_for_winner
from evaluator.hands import score
from evaluator.rules.explain import COPIES, first_difference
from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import Score
from evaluator.rules.shuffle import Random

CardIds = list[int]

_MAX_TRIES_WITHOUT_PROGRESS = 99
_WRONG_CATEGORY = 1000  # an error larger than any within the right categories
_WRONG_FIRST_RANK = 5  # the error for each step by which a first rank is off


class _Distance(NamedTuple):
    """How far a round is from its target. Distances compare as tuples, and smaller is better."""

    error: int  # zero if the round is an example of the edge case
    tiebreak: int  # among rounds with the same error, smaller is closer to the ideal


def find_cards(case: EdgeCase, random: Random, attempts: int) -> CardIds | None:
    """Return two hands and a board that show the edge case, or None if every attempt fails."""
    game = GAMES[case.game]
    for _ in range(attempts):
        target = random.choice(case.matchups)
        wanted = case.cards or tuple(_five_cards_for(each, game, random) for each in target)
        cards = _climb(_first_guess(wanted, game, random), case, target, random)
        if cards:
            return cards
    return None


def with_suit(card: int, suit: int) -> int:
    return 4 * _rank(card) + suit


def _rank(card: int) -> int:
    """The card's rank, from 0 for a two to 12 for an ace."""
    return card // 4


# The first guess


def _five_cards_for(target: Score, game: Game, random: Random) -> CardIds:
    """Five cards that make this score."""
    ranks: list[int] = []
    if target.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        top = abs(target[1])
        ranks += range(top, top - 5, -1)
    else:
        for rank, copies in zip(target[1:], COPIES[target.category], strict=True):
            ranks += [abs(rank)] * copies

    is_flush = target.category in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    suit = random.below(4)
    cards = []
    for rank in ranks:
        if rank < game.lowest:
            rank = 14  # it is an ace that plays low
        cards.append(4 * (rank - 2) + suit)
        if not is_flush:
            suit = (suit + 1) % 4
    return cards


def _first_guess(wanted: tuple[CardIds, ...], game: Game, random: Random) -> CardIds:
    """A legal round with as many of the wanted cards as fit, and spare cards in the gaps."""
    if len(wanted) == 3:
        first, second, board = wanted
    elif game.board:
        first, second, board = _share_a_board(
            random.shuffled(wanted[0]), random.shuffled(wanted[1])
        )
    else:
        first, second = wanted
        board = []

    # The board is filled before the second hand, so that it gets the suits that it wants.
    slots: list[int | None] = []
    for part, size in (first, game.own), (board, game.board), (second, game.own):
        for card in part:
            slots.append(_unused_card_of_same_rank(card, slots))
        slots += [None] * (size - len(part))

    second_start = game.own + game.board
    for position, slot in enumerate(slots):
        if slot is None:
            hand = wanted[0] if position < second_start else wanted[1]
            slots[position] = _spare_card(hand, slots, game, random)

    cards = [card for card in slots if card is not None]
    return cards[: game.own] + cards[second_start:] + cards[game.own : second_start]


def _share_a_board(first: CardIds, second: CardIds) -> tuple[CardIds, CardIds, CardIds]:
    """Split two five-card hands into two cards for each player and a board.

    Three cards of each hand go to the board. A rank that both hands hold needs to go only once.
    """
    second_ranks = [_rank(card) for card in second]
    first = sorted(first, key=lambda card: _rank(card) in second_ranks)  # common ranks go last
    board = first[2:]
    second = list(second)
    for card in board:
        same_rank = [other for other in second if _rank(other) == _rank(card)]
        if same_rank:
            second.remove(same_rank[0])
    board += second[2:]
    return first[:2], second[:2], board[:5]


def _unused_card_of_same_rank(card: int, used: list[int | None]) -> int | None:
    """The card itself if it is free, or else its rank in the next suit that is free."""
    for step in range(4):
        candidate = with_suit(card, (card + step) % 4)
        if candidate not in used:
            return candidate
    return None


def _spare_card(hand: CardIds, used: list[int | None], game: Game, random: Random) -> int:
    """A card to fill a gap beside the five cards of `hand`."""
    deck = random.shuffled([card for card in game.ids if card not in used])
    if not game.low:
        return deck[0]

    # Nearly any new rank would improve a low, so repeat one of its ranks, the highest if possible.
    hand_ranks = [_rank(card) for card in hand]

    def uselessness(card: int) -> tuple[int, int]:
        rank_with_ace_low = (_rank(card) + 1) % 13
        return hand_ranks.count(_rank(card)), rank_with_ace_low

    return max(deck, key=uselessness)


# The climb


def _climb(cards: CardIds, case: EdgeCase, target: Matchup, random: Random) -> CardIds | None:
    """Improve the round a card at a time. Return None if it never becomes the edge case."""
    fixed = _fixed_cards(case)
    free_positions = [position for position, card in enumerate(cards) if card not in fixed]
    best = _distance(cards, case, target)
    tries = 0
    while free_positions and best != (0, 0) and tries < _MAX_TRIES_WITHOUT_PROGRESS:
        tries += 1
        position = random.choice(free_positions)
        card = random.choice(GAMES[case.game].ids)
        if card in fixed:
            continue
        changed = _with_card_at(cards, position, card)
        distance = _distance(changed, case, target)
        if distance < best:
            tries = 0
        if distance <= best:
            cards = changed
            best = distance
    return cards if best.error == 0 else None


def _fixed_cards(case: EdgeCase) -> CardIds:
    """The cards that may not change: a sample's first hand, or all of it if it has a board."""
    if not case.cards:
        return []
    if len(case.cards) == 2:
        return case.cards[0]
    first, second, board = case.cards
    return first + second + board


def _with_card_at(cards: CardIds, position: int, card: int) -> CardIds:
    """A copy of the round with the card at that position. If it was elsewhere, the two swap."""
    changed = list(cards)
    if card in cards:
        changed[cards.index(card)] = cards[position]
    changed[position] = card
    return changed


def _distance(cards: CardIds, case: EdgeCase, target: Matchup) -> _Distance:
    own = GAMES[case.game].own
    hands = cards[:own], cards[own : 2 * own]
    board = cards[2 * own :]
    first = score(hands[0], board, game=case.game)
    second = score(hands[1], board, game=case.game)
    if first[0] == target[0][0] and second[0] == target[1][0]:
        return _distance_between_ranks((first, second), target, case)

    error = _WRONG_CATEGORY
    tiebreak = 0
    for hand, actual, wanted in zip(hands, (first, second), target, strict=True):
        categories_too_high = abs(actual[0]) - abs(wanted[0])
        error += abs(categories_too_high)
        # Holding more different ranks tends to lower a hand's category, and fewer to raise it.
        different_ranks = len({_rank(card) for card in hand + board})
        tiebreak -= categories_too_high * different_ranks
    return _Distance(error, tiebreak)


def _distance_between_ranks(actual: Matchup, target: Matchup, case: EdgeCase) -> _Distance:
    """The distance of a round whose two categories are already right."""
    first, second = actual
    first_target, second_target = target

    error = 0
    if case.exact_ranks:
        steps_off = abs(first[1] - first_target[1]) + abs(second[1] - second_target[1])
        error += _WRONG_FIRST_RANK * steps_off
    if _winner(actual) != _winner(target):
        error += 1
    if case.cards:
        return _Distance(error, _rank_gap(actual, target))

    deciding = first_difference(first_target, second_target)
    error += abs(first_difference(first, second) - deciding)

    # Where the target's later ranks favour the loser, the round's should too.
    later = slice(deciding + 1, None)
    if deciding > 0 and first_target[later] < second_target[later]:
        if first[later] > second[later]:
            error += 1
        return _Distance(error, later_ranks_for_winner(first, second))

    if len(case.matchups) > 1:
        return _Distance(error, 0)  # any ranks will do
    return _Distance(error, _rank_gap(actual, target))


def _winner(matchup: Matchup) -> int | None:
    first, second = matchup
    if first == second:
        return None
    return 0 if first > second else 1


def _rank_gap(actual: Matchup, target: Matchup) -> int:
    """The sum of the differences between the round's ranks and the target's."""
    ranks = zip(actual[0] + actual[1], target[0] + target[1], strict=True)
    return sum(abs(rank - wanted) for rank, wanted in ranks)
