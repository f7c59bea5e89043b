"""The changes that make up the catalogue of mistakes. Each spoils a correct evaluation.

Functions that take an Evaluation are tests or changes themselves. The others make one.
"""

from collections.abc import Callable, Sequence

from evaluator.judge.diagnosis.model import Change, Evaluation, Ranks
from evaluator.rules.cards import RANKS, SUITS
from evaluator.rules.games import Category

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = Category
ACE = 14

Test = Callable[[Evaluation], bool]


def when(test: Test, change: Change) -> Change:
    """Apply the change only to the hands that pass the test."""
    return lambda hand: change(hand) if test(hand) else hand


def within(categories: Sequence[Category], change: Change) -> Change:
    """Apply the change only to hands of these categories."""
    return lambda hand: change(hand) if hand.category in categories else hand


# Tests of a hand


def is_wheel(hand: Evaluation) -> bool:
    return hand.category in (STRAIGHT, STRAIGHT_FLUSH) and hand.tiebreak[0] != hand.ranks[0]


def is_ten_to_ace(hand: Evaluation) -> bool:
    return hand.ranks == (14, 13, 12, 11, 10)


def is_below_royal(hand: Evaluation) -> bool:
    return hand.category is STRAIGHT_FLUSH and not is_ten_to_ace(hand)


def has_no_gap(hand: Evaluation) -> bool:
    """Whether the different ranks are consecutive, as in 7-6-6-5-4."""
    return is_run(sorted(set(hand.ranks), reverse=True))


def is_run(falling: Sequence[int]) -> bool:
    return list(falling) == list(range(falling[0], falling[0] - len(falling), -1))


def is_unsorted(hand: Evaluation) -> bool:
    dealt = [RANKS.index(card[0]) for card in hand.cards]
    return dealt != sorted(dealt)


def has_four_suited(among: slice) -> Test:
    def test(hand: Evaluation) -> bool:
        suits = [card[1] for card in hand.cards[among]]
        return max(map(suits.count, SUITS)) >= 4

    return test


def has_quads_at(end: int) -> Test:
    """Whether it has four of a kind at this end of its ranks: 0 for the high, or -1 for the low."""
    return lambda hand: hand.category is QUADS and hand.tiebreak[0] == hand.ranks[end]


# Changes to the tiebreak


def by(*positions: int, highest: int = 0) -> Change:
    """Keep these positions of the tiebreak, in this order, then so many of the highest cards."""

    def change(hand: Evaluation) -> Evaluation:
        kept = [hand.tiebreak[position] for position in positions if position < len(hand.tiebreak)]
        return hand._replace(tiebreak=(*kept, *hand.ranks[:highest]))

    return change


def summed(start: int, stop: int) -> Change:
    """Replace a slice of the tiebreak with its sum."""

    def change(hand: Evaluation) -> Evaluation:
        ranks = hand.tiebreak
        return hand._replace(tiebreak=(*ranks[:start], sum(ranks[start:stop]), *ranks[stop:]))

    return change


def as_decimal_digits(hand: Evaluation) -> Evaluation:
    """Pack the ranks into one number in base 10, where a rank above nine carries."""
    number = sum(rank * 10 ** (5 - position) for position, rank in enumerate(hand.tiebreak))
    return hand._replace(tiebreak=(number,))


def ranks_ordered(lowest_first: str) -> list[Change]:
    """Value the ranks in this order. The kickers may be sorted by it, or in the right way."""
    values = {rank: lowest_first.index(letter) for rank, letter in enumerate(RANKS, 2)}

    def value(rank: int) -> int:
        return values.get(rank, rank)  # an earlier change may have left a sum, which is no rank

    def revalued(hand: Evaluation) -> Evaluation:
        return hand._replace(tiebreak=tuple(map(value, hand.tiebreak)))

    def sorted_too(hand: Evaluation) -> Evaluation:
        rising = sorted(hand.tiebreak, key=lambda rank: (hand.ranks.count(rank), value(rank)))
        return hand._replace(tiebreak=tuple(map(value, reversed(rising))))

    return [revalued, sorted_too]


def by_suit_and(ranks: int, lowest_first: str) -> Change:
    """Compare flushes by their suit, and then by so many of their ranks."""

    def change(hand: Evaluation) -> Evaluation:
        suit = lowest_first.index(hand.cards[0][1])
        return hand._replace(tiebreak=(suit, *hand.tiebreak[:ranks]))

    return within([FLUSH], change)


def ties_by_suits(lowest_first: str, from_highest_card: bool) -> Change:
    def change(hand: Evaluation) -> Evaluation:
        cards = [(RANKS.index(card[0]), lowest_first.index(card[1])) for card in hand.cards]
        cards.sort(reverse=from_highest_card)
        return hand._replace(last_resort=tuple([suit for _, suit in cards]))

    return change


# Changes of category


def taken_for(category: Category, *positions: int, highest: int = 0) -> Change:
    """Put the hand in another category, with the tiebreak that `by` gives."""
    new_tiebreak = by(*positions, highest=highest)
    return lambda hand: hand.counted_as(category, new_tiebreak(hand).tiebreak)


def no_straight(hand: Evaluation) -> Evaluation:
    left = {STRAIGHT: HIGH_CARD, STRAIGHT_FLUSH: FLUSH}.get(hand.category)
    return hand if left is None else hand.counted_as(left, hand.ranks)


def no_flush(hand: Evaluation) -> Evaluation:
    left = {FLUSH: HIGH_CARD, STRAIGHT_FLUSH: STRAIGHT}.get(hand.category)
    return hand if left is None else hand.counted_as(left, hand.tiebreak)


def as_straight(hand: Evaluation) -> Evaluation:
    """Count the hand as a straight up to its highest card, or as a straight flush if suited."""
    return hand.raised_to(STRAIGHT_FLUSH if hand.category is FLUSH else STRAIGHT, hand.ranks[:1])


def as_flush(hand: Evaluation) -> Evaluation:
    """Count the hand as a flush, or as a straight flush if it is a straight."""
    if hand.category is STRAIGHT:
        return hand.counted_as(STRAIGHT_FLUSH, hand.tiebreak)
    return hand.raised_to(FLUSH, hand.ranks)


def as_royal_flush(hand: Evaluation) -> Evaluation:
    return hand.counted_as(STRAIGHT_FLUSH, [ACE])


def as_one_pair(position: int) -> Change:
    """See only the pair at this position of the tiebreak."""

    def change(hand: Evaluation) -> Evaluation:
        pair = hand.tiebreak[position]
        return hand.counted_as(PAIR, [pair, *(rank for rank in hand.ranks if rank != pair)])

    return change


def wrapping_around() -> list[Change]:
    """Count J-Q-K-A-2, Q-K-A-2-3 and K-A-2-3-4 as straights, in each of the likely ways."""
    ends: dict[Ranks, int] = {(14, 13, 12, 11, 2): 2, (14, 13, 12, 3, 2): 3, (14, 13, 4, 3, 2): 4}
    changes: list[Change] = [
        as_straight,
        lambda hand: hand.raised_to(STRAIGHT, [ACE]),
        lambda hand: as_straight(hand)._replace(tiebreak=(ends[hand.ranks],)),
    ]
    return [when(lambda hand: hand.ranks in ends, change) for change in changes]


def swapped(one: Category, other: Category) -> Change:
    """Exchange two categories in their order."""

    def change(hand: Evaluation) -> Evaluation:
        return hand._replace(level=hand.order.index(other if hand.category is one else one))

    return within([one, other], change)
