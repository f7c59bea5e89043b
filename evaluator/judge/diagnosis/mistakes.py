"""The catalogue of mistakes that people make when they write a poker evaluator.

Each entry is a sentence and one or more variants, because two programs with the same mistake can
differ in its details. A variant is a change to a correctly evaluated hand: see model.py.

The model applies changes in the order of this list, which is the order in which a program works:
it finds the category, picks the ranks that break a tie, and then compares.
"""

from typing import NamedTuple

from evaluator.judge.diagnosis import changes as c
from evaluator.judge.diagnosis.changes import when, within
from evaluator.judge.diagnosis.model import Change
from evaluator.rules.games import Category

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = Category

_WITH_REPEATS = PAIR, TWO_PAIR, TRIPS, FULL_HOUSE, QUADS

TIES_TO_FIRST = "It gives a tie to Player 1."
TIES_TO_LAST = "It gives a tie to Player 2."
TIE_RULES = TIES_TO_FIRST, TIES_TO_LAST

CATALOGUE: dict[str, list[Change]] = {
    "It ignores the categories, and compares every hand by its highest cards.": [
        c.as_high_card,
        c.as_highest_card_alone,
    ],
    # Finding straights
    "It does not count A-2-3-4-5 as a straight.": [when(c.is_wheel, c.no_straight)],
    "It ranks the straight A-2-3-4-5 by its ace, though it is only five high.": [
        when(c.is_wheel, c.by_highest_card_alone),
        when(c.is_wheel, within([STRAIGHT], c.by_highest_card_alone)),
        within(c.STRAIGHTS, c.by_highest_cards),
    ],
    "It takes A-2-3-4-5 of one suit for a royal flush.": [
        when(c.is_wheel, within([STRAIGHT_FLUSH], c.as_royal_flush))
    ],
    "It does not count T-J-Q-K-A as a straight.": [
        when(c.is_ten_to_ace, c.no_straight),
        when(c.is_ten_to_ace, within([STRAIGHT], c.no_straight)),
    ],
    "It lets a straight wrap around the ace, as in Q-K-A-2-3.": [
        when(c.wraps_around, c.as_straight),
        when(c.wraps_around, c.as_plain_straight),
        when(c.wraps_around, c.as_low_wrapped_straight),
    ],
    "It takes any hand that spans five ranks for a straight, even one with a pair.": [
        when(c.spans_five_ranks, c.as_straight)
    ],
    "It takes consecutive ranks for a straight even if some repeat, as in 4-5-5-6-7.": [
        when(c.has_no_gap, c.as_straight)
    ],
    "It takes four ranks in a row for a straight.": [
        when(c.highest_four_in_a_row, c.as_straight),
        when(c.lowest_four_in_a_row, c.as_straight),
    ],
    "It misses straights, unless perhaps their cards come in order.": [
        c.no_straight,
        when(c.is_unsorted, c.no_straight),
    ],
    # Finding flushes
    "It takes four cards of a suit for a flush.": [
        when(c.any_four_suited, c.as_flush),
        when(c.any_four_suited, c.as_plain_flush),
        when(c.first_four_suited, c.as_flush),
        when(c.last_four_suited, c.as_flush),
    ],
    "It misses flushes.": [c.no_flush],
    "It counts a straight flush as a plain flush.": [
        within([STRAIGHT_FLUSH], c.no_straight),
        when(c.is_below_royal, c.no_straight),
    ],
    "It counts a straight flush as a plain straight.": [
        within([STRAIGHT_FLUSH], c.no_flush),
        when(c.is_below_royal, c.no_flush),
    ],
    "It takes T-J-Q-K-A for a royal flush, whatever the suits.": [
        when(c.is_ten_to_ace, c.as_royal_flush)
    ],
    "It takes any flush with an ace for a royal flush.": [
        when(c.is_ace_high_flush, c.as_royal_flush)
    ],
    # Finding repeated ranks
    "It counts two pair as one pair.": [
        within([TWO_PAIR], c.two_pair_as_higher_pair),
        within([TWO_PAIR], c.two_pair_as_lower_pair),
    ],
    "It counts three of a kind as two pair.": [c.mistaken_for(TRIPS, TWO_PAIR)],
    "It counts three of a kind as a full house.": [c.mistaken_for(TRIPS, FULL_HOUSE)],
    "It counts a full house as three of a kind.": [c.mistaken_for(FULL_HOUSE, TRIPS)],
    "It counts a full house as two pair.": [c.mistaken_for(FULL_HOUSE, TWO_PAIR)],
    "It counts four of a kind as two pair.": [within([QUADS], c.quads_as_two_pair)],
    "It counts four of a kind as three of a kind.": [c.mistaken_for(QUADS, TRIPS)],
    "It counts four of a kind as a full house.": [c.mistaken_for(QUADS, FULL_HOUSE)],
    # Picking the ranks that decide within a category
    "It compares hands of one category by their highest cards, not by their pairs or sets first.": [
        within(_WITH_REPEATS, c.by_highest_cards)
    ],
    "It compares one-pair hands by their highest cards, not by the pair first.": [
        within([PAIR], c.by_highest_cards)
    ],
    "It compares two pair by the highest cards, not by the pairs first.": [
        within([TWO_PAIR], c.by_highest_cards)
    ],
    "It compares three of a kind by the highest cards, not by the three first.": [
        within([TRIPS], c.by_highest_cards)
    ],
    "It compares full houses by their highest cards, not by the three of a kind first.": [
        within([FULL_HOUSE], c.by_highest_cards),
        within([FULL_HOUSE], c.by_highest_card_alone),
    ],
    "It compares four of a kind by the highest card, not by the four first.": [
        within([QUADS], c.by_highest_cards)
    ],
    "It compares full houses by the pair before the three of a kind.": [
        within([FULL_HOUSE], c.by_positions(1, 0)),
        within([FULL_HOUSE], c.by_positions(1)),
    ],
    "With two pair, it compares the lower pair before the higher.": [
        within([TWO_PAIR], c.by_positions(1, 0, 2))
    ],
    "With two pair, it lets a high kicker count before the second pair.": [
        within([TWO_PAIR], c.by_first_rank_then_highest_cards),
        within([TWO_PAIR], c.by_positions(0, 2, 1)),
    ],
    "With two pair, it ignores the second pair.": [within([TWO_PAIR], c.by_positions(0, 2))],
    "With two pair, it compares the kicker before the pairs, or in place of them.": [
        within([TWO_PAIR], c.by_positions(2)),
        within([TWO_PAIR], c.by_positions(2, 0, 1)),
    ],
    "With two pair, it adds the ranks of the pairs together.": [within([TWO_PAIR], c.summed(0, 2))],
    "It adds the kickers of a pair together, and does not compare them in turn.": [
        within([PAIR], c.summed(1, 4))
    ],
    "It adds up the ranks of unpaired cards, and does not compare them in turn.": [
        within([HIGH_CARD], c.summed(0, 5)),
        within([HIGH_CARD, FLUSH], c.summed(0, 5)),
    ],
    "It compares the kickers of a pair from the lowest up.": [
        within([PAIR], c.by_positions(0, 3, 2, 1))
    ],
    "It compares unpaired hands from the lowest card up.": [
        within([HIGH_CARD], c.by_positions(4, 3, 2, 1, 0)),
        within([HIGH_CARD, FLUSH], c.by_positions(4, 3, 2, 1, 0)),
    ],
    # Stopping too soon
    "It compares only the categories, and never the ranks.": [c.by_positions()],
    "Within a category, it compares only the highest card.": [c.by_highest_card_alone],
    "Within a category, it compares only one rank, and ignores all kickers.": [c.by_positions(0)],
    "Within a category, it stops after two ranks, and ignores the later kickers.": [
        c.by_positions(0, 1)
    ],
    "When the pairs or top cards are equal, it looks only at each hand's highest card.": [
        c.by_first_rank_then_highest_card
    ],
    # A program may stop at another rank in each category, so every depth is here for each.
    "It treats all one-pair hands as equal.": [within([PAIR], c.by_positions())],
    "It ignores the kickers of a pair.": [within([PAIR], c.by_positions(0))],
    "It compares only the first kicker of a pair.": [within([PAIR], c.by_positions(0, 1))],
    "It ignores the third kicker of a pair.": [within([PAIR], c.by_positions(0, 1, 2))],
    "It treats all two-pair hands as equal.": [within([TWO_PAIR], c.by_positions())],
    "With two pair, it compares only the higher pair.": [within([TWO_PAIR], c.by_positions(0))],
    "With two pair, it ignores the kicker.": [within([TWO_PAIR], c.by_positions(0, 1))],
    "It treats all hands with three of a kind as equal.": [within([TRIPS], c.by_positions())],
    "It ignores the kickers of three of a kind.": [within([TRIPS], c.by_positions(0))],
    "It ignores the second kicker of three of a kind.": [within([TRIPS], c.by_positions(0, 1))],
    "It treats all full houses as equal.": [within([FULL_HOUSE], c.by_positions())],
    "It ignores the pair of a full house.": [within([FULL_HOUSE], c.by_positions(0))],
    "It treats all hands with four of a kind as equal.": [within([QUADS], c.by_positions())],
    "It ignores the kicker of four of a kind.": [within([QUADS], c.by_positions(0))],
    "It treats all straight flushes as equal.": [
        within([STRAIGHT_FLUSH], c.by_positions()),
        when(c.is_below_royal, c.by_positions()),
    ],
    "It compares only the two highest cards of a flush.": [within([FLUSH], c.by_positions(0, 1))],
    "It compares only the three highest cards of a flush.": [
        within([FLUSH], c.by_positions(0, 1, 2))
    ],
    "It ignores the fifth card of a flush.": [within([FLUSH], c.by_positions(0, 1, 2, 3))],
    "It compares flushes by their highest card alone.": [within([FLUSH], c.by_positions(0))],
    "It treats all flushes as equal.": [within([FLUSH], c.by_positions())],
    "It treats all straights as equal.": [
        within([STRAIGHT], c.by_positions()),
        within(c.STRAIGHTS, c.by_positions()),
    ],
    "It compares high-card hands by their highest card alone.": [
        within([HIGH_CARD], c.by_positions(0))
    ],
    "It treats all high-card hands as equal.": [within([HIGH_CARD], c.by_positions())],
    "It compares only the two highest cards of a high-card hand.": [
        within([HIGH_CARD], c.by_positions(0, 1))
    ],
    "It compares only the three highest cards of a high-card hand.": [
        within([HIGH_CARD], c.by_positions(0, 1, 2))
    ],
    "It ignores the fifth card of a high-card hand.": [
        within([HIGH_CARD], c.by_positions(0, 1, 2, 3))
    ],
    "It never compares the fifth card.": [c.by_positions(0, 1, 2, 3)],
    # The values of the ranks
    "It compares ranks as letters, so that T beats Q, K, J and A.": [
        c.ranks_ordered("23456789AJKQT"),
        c.ranks_sorted_and_ordered("23456789AJKQT"),
    ],
    "It ranks the ace below the two.": [
        c.ranks_ordered("A23456789TJQK"),
        c.ranks_sorted_and_ordered("A23456789TJQK"),
    ],
    "It ranks the ten above the jack.": [
        c.ranks_ordered("23456789JTQKA"),
        c.ranks_sorted_and_ordered("23456789JTQKA"),
    ],
    "It ranks the queen above the king.": [
        c.ranks_ordered("23456789TJKQA"),
        c.ranks_sorted_and_ordered("23456789TJKQA"),
    ],
    "It packs ranks into the digits of a decimal number, where those above nine overflow.": [
        c.as_decimal_digits
    ],
    # The order of the categories
    "It has two pair and three of a kind in the wrong order.": [c.swapped(TWO_PAIR, TRIPS)],
    "It has three of a kind and a straight in the wrong order.": [c.swapped(TRIPS, STRAIGHT)],
    "It ranks a straight above a flush.": [c.swapped(STRAIGHT, FLUSH)],
    "It gives a straight and a flush the same value.": [c.level_with(FLUSH, STRAIGHT)],
    "It has a flush and a full house in the wrong order.": [c.swapped(FLUSH, FULL_HOUSE)],
    "It ranks a full house above four of a kind.": [c.swapped(FULL_HOUSE, QUADS)],
    "It ranks four of a kind above a straight flush.": [
        c.swapped(QUADS, STRAIGHT_FLUSH),
        when(lambda hand: not c.is_royal(hand), c.swapped(QUADS, STRAIGHT_FLUSH)),
    ],
    # Ties
    TIES_TO_FIRST: [c.first_seat_wins],
    TIES_TO_LAST: [c.last_seat_wins],
    "It breaks ties by suit.": [
        c.by_suits("cdhs", from_highest_card=True),
        c.by_suits("cdhs", from_highest_card=False),
        c.by_suits("shdc", from_highest_card=True),
        c.by_suits("dchs", from_highest_card=True),
    ],
}


class Mistake(NamedTuple):
    """One variant of an entry. Mistakes sort into the order in which they are applied."""

    position: int
    sentence: str
    change: Change


def _every_variant() -> list[Mistake]:
    mistakes: list[Mistake] = []
    for sentence, variants in CATALOGUE.items():
        for change in variants:
            mistakes.append(Mistake(len(mistakes), sentence, change))
    return mistakes


MISTAKES = _every_variant()
