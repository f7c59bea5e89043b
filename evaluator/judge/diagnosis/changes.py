"""The changes that make up the catalogue of mistakes. Each turns a correct Hand into a faulty one.

Functions that take a Hand are changes themselves. The others make a change from their arguments.
"""

from collections.abc import Callable, Collection, Sequence

from evaluator.judge.diagnosis.model import Change, Hand, Ranks
from evaluator.rules.cards import RANKS, SUITS
from evaluator.rules.games import Category

ACE = 14
STRAIGHTS = Category.STRAIGHT, Category.STRAIGHT_FLUSH

Test = Callable[[Hand], bool]


def when(test: Test, change: Change) -> Change:
    """Apply the change only to the hands that pass the test."""
    return lambda hand: change(hand) if test(hand) else hand


def within(categories: Collection[Category], change: Change) -> Change:
    """Apply the change only to hands of these categories."""
    return lambda hand: change(hand) if hand.category in categories else hand


# Tests of a hand


def is_wheel(hand: Hand) -> bool:
    return hand.category in STRAIGHTS and hand.tiebreak[0] != hand.ranks[0]


def is_ten_to_ace(hand: Hand) -> bool:
    return hand.ranks == (14, 13, 12, 11, 10)


def is_below_royal(hand: Hand) -> bool:
    return hand.category is Category.STRAIGHT_FLUSH and not is_ten_to_ace(hand)


def is_royal(hand: Hand) -> bool:
    return hand.category is Category.STRAIGHT_FLUSH and is_ten_to_ace(hand)


def is_ace_high_flush(hand: Hand) -> bool:
    return hand.category is Category.FLUSH and hand.ranks[0] == ACE


def spans_five_ranks(hand: Hand) -> bool:
    return hand.ranks[0] - hand.ranks[4] == 4


def has_no_gap(hand: Hand) -> bool:
    """Whether the different ranks are consecutive, as in 7-6-6-5-4."""
    return _is_run(sorted(set(hand.ranks), reverse=True))


def highest_four_in_a_row(hand: Hand) -> bool:
    return _is_run(hand.ranks[:4])


def lowest_four_in_a_row(hand: Hand) -> bool:
    return _is_run(hand.ranks[1:])


def is_unsorted(hand: Hand) -> bool:
    dealt = [RANKS.index(card[0]) for card in hand.cards]
    return dealt != sorted(dealt)


def any_four_suited(hand: Hand) -> bool:
    suits = [card[1] for card in hand.cards]
    return max(map(suits.count, SUITS)) >= 4


def first_four_suited(hand: Hand) -> bool:
    return _is_suited(hand.cards[:4])


def last_four_suited(hand: Hand) -> bool:
    return _is_suited(hand.cards[1:])


def _is_run(falling: Sequence[int]) -> bool:
    return list(falling) == list(range(falling[0], falling[0] - len(falling), -1))


def _is_suited(cards: Sequence[str]) -> bool:
    return len({card[1] for card in cards}) == 1


# Changes of category


def no_straight(hand: Hand) -> Hand:
    if hand.category is Category.STRAIGHT:
        return hand.counted_as(Category.HIGH_CARD, hand.ranks)
    if hand.category is Category.STRAIGHT_FLUSH:
        return hand.counted_as(Category.FLUSH, hand.ranks)
    return hand


def no_flush(hand: Hand) -> Hand:
    if hand.category is Category.FLUSH:
        return hand.counted_as(Category.HIGH_CARD, hand.ranks)
    if hand.category is Category.STRAIGHT_FLUSH:
        return hand.counted_as(Category.STRAIGHT, hand.tiebreak)
    return hand


def as_straight(hand: Hand) -> Hand:
    """Count the hand as a straight up to its highest card, or as a straight flush if suited."""
    category = Category.STRAIGHT_FLUSH if hand.category is Category.FLUSH else Category.STRAIGHT
    return hand.raised_to(category, hand.ranks[:1])


def as_plain_straight(hand: Hand) -> Hand:
    return hand.raised_to(Category.STRAIGHT, hand.ranks[:1])


def as_flush(hand: Hand) -> Hand:
    """Count the hand as a flush, or as a straight flush if it is a straight."""
    if hand.category is Category.STRAIGHT:
        return hand.counted_as(Category.STRAIGHT_FLUSH, hand.tiebreak)
    return as_plain_flush(hand)


def as_plain_flush(hand: Hand) -> Hand:
    return hand.raised_to(Category.FLUSH, hand.ranks)


def as_royal_flush(hand: Hand) -> Hand:
    return hand.counted_as(Category.STRAIGHT_FLUSH, [ACE])


# The ranks of J-Q-K-A-2, Q-K-A-2-3 and K-A-2-3-4, and the rank on which each run ends.
_END_OF_WRAPPED_RUN: dict[Ranks, int] = {
    (14, 13, 12, 11, 2): 2,
    (14, 13, 12, 3, 2): 3,
    (14, 13, 4, 3, 2): 4,
}


def wraps_around(hand: Hand) -> bool:
    return hand.ranks in _END_OF_WRAPPED_RUN


def as_low_wrapped_straight(hand: Hand) -> Hand:
    return as_straight(hand)._replace(tiebreak=(_END_OF_WRAPPED_RUN[hand.ranks],))


def mistaken_for(actual: Category, taken_for: Category) -> Change:
    return within([actual], lambda hand: hand.counted_as(taken_for, hand.tiebreak))


def as_high_card(hand: Hand) -> Hand:
    return hand.counted_as(Category.HIGH_CARD, hand.ranks)


def as_highest_card_alone(hand: Hand) -> Hand:
    return hand.counted_as(Category.HIGH_CARD, hand.ranks[:1])


def quads_as_two_pair(hand: Hand) -> Hand:
    quads, kicker = hand.tiebreak
    return hand.counted_as(Category.TWO_PAIR, [quads, quads, kicker])


def two_pair_as_higher_pair(hand: Hand) -> Hand:
    return _as_pair_of(hand.tiebreak[0], hand)


def two_pair_as_lower_pair(hand: Hand) -> Hand:
    return _as_pair_of(hand.tiebreak[1], hand)


def _as_pair_of(pair: int, hand: Hand) -> Hand:
    kickers = [rank for rank in hand.ranks if rank != pair]
    return hand.counted_as(Category.PAIR, [pair, *kickers])


# Changes to the order of the categories


def swapped(one: Category, other: Category) -> Change:
    def change(hand: Hand) -> Hand:
        opposite = other if hand.category is one else one
        return hand._replace(level=hand.order.index(opposite))

    return within([one, other], change)


def level_with(category: Category, other: Category) -> Change:
    return within([category], lambda hand: hand._replace(level=hand.order.index(other)))


# Changes to the tiebreak


def by_highest_cards(hand: Hand) -> Hand:
    return hand._replace(tiebreak=hand.ranks)


def by_highest_card_alone(hand: Hand) -> Hand:
    return hand._replace(tiebreak=hand.ranks[:1])


def by_first_rank_then_highest_cards(hand: Hand) -> Hand:
    return hand._replace(tiebreak=hand.tiebreak[:1] + hand.ranks)


def by_first_rank_then_highest_card(hand: Hand) -> Hand:
    return hand._replace(tiebreak=hand.tiebreak[:1] + hand.ranks[:1])


def by_positions(*positions: int) -> Change:
    """Keep only these positions of the tiebreak, in this order."""

    def change(hand: Hand) -> Hand:
        kept = [hand.tiebreak[i] for i in positions if i < len(hand.tiebreak)]
        return hand._replace(tiebreak=tuple(kept))

    return change


def summed(start: int, stop: int) -> Change:
    """Replace a slice of the tiebreak with its sum."""

    def change(hand: Hand) -> Hand:
        ranks = hand.tiebreak
        return hand._replace(tiebreak=(*ranks[:start], sum(ranks[start:stop]), *ranks[stop:]))

    return change


def as_decimal_digits(hand: Hand) -> Hand:
    """Pack the ranks into one number in base 10, where a rank above nine carries."""
    number = sum(rank * 10 ** (4 - position) for position, rank in enumerate(hand.tiebreak))
    return hand._replace(tiebreak=(number,))


def ranks_ordered(lowest_first: str) -> Change:
    """Compare each rank of the tiebreak by its position in this text."""
    values = _rank_values(lowest_first)
    return lambda hand: hand._replace(tiebreak=_revalued(hand.tiebreak, values))


def ranks_sorted_and_ordered(lowest_first: str) -> Change:
    """Like `ranks_ordered`, but the kickers are also sorted by the wrong order."""
    values = _rank_values(lowest_first)

    def change(hand: Hand) -> Hand:
        def significance(rank: int) -> tuple[int, int]:
            return hand.ranks.count(rank), values.get(rank, rank)

        tiebreak = sorted(hand.tiebreak, key=significance, reverse=True)
        return hand._replace(tiebreak=_revalued(tiebreak, values))

    return change


def _rank_values(lowest_first: str) -> dict[int, int]:
    return {rank: lowest_first.index(letter) for rank, letter in enumerate(RANKS, 2)}


def _revalued(tiebreak: Sequence[int], values: dict[int, int]) -> Ranks:
    # An earlier change may have left a number that is not a rank, such as a sum.
    return tuple([values.get(rank, rank) for rank in tiebreak])


# Changes that break true ties


def first_seat_wins(hand: Hand) -> Hand:
    return hand._replace(last_resort=(-hand.seat,))


def last_seat_wins(hand: Hand) -> Hand:
    return hand._replace(last_resort=(hand.seat,))


def by_suits(lowest_first: str, from_highest_card: bool) -> Change:
    def change(hand: Hand) -> Hand:
        cards = [(RANKS.index(card[0]), lowest_first.index(card[1])) for card in hand.cards]
        cards.sort(reverse=from_highest_card)
        return hand._replace(last_resort=tuple([suit for _, suit in cards]))

    return change
