"""The catalogue of mistakes that people make when they write a poker evaluator.

Each entry is a sentence and one or more variants, because two programs with the same mistake can
differ in its details. A variant is a change to a correctly evaluated hand: see model.py.

The model applies changes in the order of this file, which is the order in which a program works:
it finds the category, picks the ranks that break a tie, and then compares.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from evaluator.judge.diagnosis import changes as c
from evaluator.judge.diagnosis.changes import by, taken_for, when, within
from evaluator.judge.diagnosis.model import Change
from evaluator.rules.games import Category

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = Category

Entries = dict[str, list[Change]]

_SUIT_ORDERS = "cdhs", "shdc", "dchs"  # as in bridge, the other way round, and as in Big Two
_MISSED_QUADS = [
    taken_for(HIGH_CARD, highest=5),
    c.as_one_pair(0),
    taken_for(TWO_PAIR, 0, 0, 1),
    taken_for(TRIPS, 0, 1),
    taken_for(FULL_HOUSE, 0, 1),
]

# These say only that a hand is missed, and not what becomes of it.
_OMISSIONS: Entries = {
    "It does not count A-2-3-4-5 as a straight.": [when(c.is_wheel, c.no_straight)],
    "It does not count T-J-Q-K-A as a straight.": [
        when(c.is_ten_to_ace, c.no_straight),
        when(c.is_ten_to_ace, within([STRAIGHT], c.no_straight)),
    ],
    "It misses straights, unless perhaps their cards come in order.": [
        c.no_straight,
        when(c.is_unsorted, c.no_straight),
    ],
    "It misses flushes.": [c.no_flush],
}

_CATEGORIES: Entries = {
    "It treats all hands as equal.": [taken_for(HIGH_CARD)],
    "It ignores the categories, and compares every hand by its highest cards.": [
        taken_for(HIGH_CARD, highest=5),
        taken_for(HIGH_CARD, highest=1),
    ],
    # Straights
    "It ranks the straight A-2-3-4-5 by its ace, though it is only five high.": [
        when(c.is_wheel, by(highest=1)),
        when(c.is_wheel, within([STRAIGHT], by(highest=1))),
        within([STRAIGHT, STRAIGHT_FLUSH], by(highest=5)),
    ],
    "It takes A-2-3-4-5 of one suit for a royal flush.": [
        when(c.is_wheel, within([STRAIGHT_FLUSH], c.as_royal_flush))
    ],
    "It takes A-2-3-4-5 of one suit for a plain flush.": [
        when(c.is_wheel, within([STRAIGHT_FLUSH], c.no_straight))
    ],
    "It lets a straight wrap around the ace, as in Q-K-A-2-3.": c.wrapping_around(),
    "It takes any hand that spans five ranks for a straight, even one with a pair.": [
        when(lambda hand: hand.ranks[0] - hand.ranks[4] == 4, c.as_straight)
    ],
    "It takes consecutive ranks for a straight even if some repeat, as in 4-5-5-6-7.": [
        when(c.has_no_gap, c.as_straight)
    ],
    "It takes four ranks in a row for a straight.": [
        when(lambda hand: c.is_run(hand.ranks[:4]), c.as_straight),
        when(lambda hand: c.is_run(hand.ranks[1:]), c.as_straight),
    ],
    # Flushes
    "It takes four cards of a suit for a flush.": [
        when(c.has_four_suited(slice(5)), c.as_flush),
        when(c.has_four_suited(slice(5)), lambda hand: hand.raised_to(FLUSH, hand.ranks)),
        when(c.has_four_suited(slice(4)), c.as_flush),
        when(c.has_four_suited(slice(1, 5)), c.as_flush),
    ],
    "It counts a straight flush as a plain flush.": [
        within([STRAIGHT_FLUSH], c.no_straight),
        within([STRAIGHT_FLUSH], taken_for(FLUSH, 0, highest=5)),
        within([STRAIGHT_FLUSH], taken_for(FLUSH, 0)),
        when(c.is_below_royal, c.no_straight),
    ],
    "It counts a straight flush as a plain straight.": [
        within([STRAIGHT_FLUSH], c.no_flush),
        when(c.is_below_royal, c.no_flush),
    ],
    "It counts a straight flush as neither a straight nor a flush.": [
        within([STRAIGHT_FLUSH], taken_for(HIGH_CARD, highest=5)),
        when(c.is_below_royal, taken_for(HIGH_CARD, highest=5)),
    ],
    "It takes T-J-Q-K-A for a royal flush, whatever the suits.": [
        when(c.is_ten_to_ace, c.as_royal_flush),
        when(lambda hand: hand.ranks[4] >= 10, c.as_royal_flush),
    ],
    "It takes any flush with an ace for a royal flush.": [
        within([FLUSH], when(lambda hand: hand.ranks[0] == c.ACE, c.as_royal_flush))
    ],
    # Repeated ranks
    "It counts two pair as one pair.": [within([TWO_PAIR], c.as_one_pair(n)) for n in (0, 1)],
    "It counts three of a kind as two pair.": [within([TRIPS], taken_for(TWO_PAIR, 0, 1, 2))],
    "It counts three of a kind as a full house.": [within([TRIPS], taken_for(FULL_HOUSE, 0, 1, 2))],
    "It counts a full house as three of a kind.": [within([FULL_HOUSE], taken_for(TRIPS, 0, 1))],
    "It counts a full house as two pair.": [within([FULL_HOUSE], taken_for(TWO_PAIR, 0, 1))],
    "It counts four of a kind as two pair.": [within([QUADS], taken_for(TWO_PAIR, 0, 0, 1))],
    "It counts four of a kind as three of a kind.": [within([QUADS], taken_for(TRIPS, 0, 1))],
    "It counts four of a kind as a full house.": [within([QUADS], taken_for(FULL_HOUSE, 0, 1))],
    "It misses four of a kind when the kicker is lower than the four.": [
        when(c.has_quads_at(0), change) for change in _MISSED_QUADS
    ],
    "It misses four of a kind when the kicker is higher than the four.": [
        when(c.has_quads_at(-1), change) for change in _MISSED_QUADS
    ],
}

_TIEBREAKS: Entries = {
    "It compares hands of one category by their highest cards, not by their pairs or sets first.": [
        within([PAIR, TWO_PAIR, TRIPS, FULL_HOUSE, QUADS], by(highest=5))
    ],
    "It compares one-pair hands by their highest cards, not by the pair first.": [
        within([PAIR], by(highest=5))
    ],
    "It compares two pair by the highest cards, not by the pairs first.": [
        within([TWO_PAIR], by(highest=5))
    ],
    "It compares three of a kind by the highest cards, not by the three first.": [
        within([TRIPS], by(highest=5))
    ],
    "It compares three of a kind by the kickers, not by the three first.": [
        within([TRIPS], by(1, 2)),
        within([TRIPS], by(1)),
    ],
    "It compares full houses by their highest cards, not by the three of a kind first.": [
        within([FULL_HOUSE], by(highest=cards)) for cards in (5, 1)
    ],
    "It compares four of a kind by the highest card, not by the four first.": [
        within([QUADS], by(highest=5))
    ],
    "It compares full houses by the pair before the three of a kind.": [
        within([FULL_HOUSE], by(1, 0)),
        within([FULL_HOUSE], by(1)),
    ],
    "With two pair, it compares the lower pair before the higher.": [
        within([TWO_PAIR], by(1, 0, 2)),
        within([TWO_PAIR], by(1, highest=5)),
    ],
    "With two pair, it lets a high kicker count before the second pair.": [
        within([TWO_PAIR], by(0, highest=5)),
        within([TWO_PAIR], by(0, 2, 1)),
    ],
    "With two pair, it ignores the second pair.": [within([TWO_PAIR], by(0, 2))],
    "With two pair, it compares the kicker before the pairs, or in place of them.": [
        within([TWO_PAIR], by(2)),
        within([TWO_PAIR], by(2, 0, 1)),
    ],
    "With two pair, it adds the ranks of the pairs together.": [within([TWO_PAIR], c.summed(0, 2))],
    "It adds the kickers of a pair together, and does not compare them in turn.": [
        within([PAIR], c.summed(1, 4))
    ],
    "It adds up the ranks of a high-card hand, and does not compare them in turn.": [
        within([HIGH_CARD], c.summed(0, 5))
    ],
    "It adds up the ranks of a flush, and does not compare them in turn.": [
        within([FLUSH], c.summed(0, 5))
    ],
    "It ranks flushes by their suit.": [
        c.by_suit_and(ranks, order) for order in _SUIT_ORDERS for ranks in (5, 0)
    ],
    "It compares the kickers of a pair from the lowest up.": [within([PAIR], by(0, 3, 2, 1))],
    "It compares unpaired hands from the lowest card up.": [
        within([HIGH_CARD], by(4, 3, 2, 1, 0)),
        within([HIGH_CARD, FLUSH], by(4, 3, 2, 1, 0)),
    ],
    # Stopping too soon
    "It compares only the categories, and never the ranks.": [by()],
    "Within a category, it compares only the highest card.": [by(highest=1)],
    "Within a category, it compares only one rank, and ignores all kickers.": [by(0)],
    "Within a category, it stops after two ranks, and ignores the later kickers.": [by(0, 1)],
    "When the pairs or top cards are equal, it looks only at each hand's highest card.": [
        by(0, highest=1)
    ],
    "It never compares the fifth card.": [by(0, 1, 2, 3)],
    # A program may stop at another rank in each category, so every depth is here for each.
    "It treats all high-card hands as equal.": [within([HIGH_CARD], by())],
    "It compares high-card hands by their highest card alone.": [within([HIGH_CARD], by(0))],
    "It compares only the two highest cards of a high-card hand.": [within([HIGH_CARD], by(0, 1))],
    "It ignores the last two cards of a high-card hand.": [within([HIGH_CARD], by(0, 1, 2))],
    "It ignores the fifth card of a high-card hand.": [within([HIGH_CARD], by(0, 1, 2, 3))],
    "It treats all one-pair hands as equal.": [within([PAIR], by())],
    "It ignores the kickers of a pair.": [within([PAIR], by(0))],
    "It compares only the first kicker of a pair.": [within([PAIR], by(0, 1))],
    "It ignores the third kicker of a pair.": [within([PAIR], by(0, 1, 2))],
    "It treats all two-pair hands as equal.": [within([TWO_PAIR], by())],
    "With two pair, it compares only the higher pair.": [within([TWO_PAIR], by(0))],
    "With two pair, it ignores the kicker.": [within([TWO_PAIR], by(0, 1))],
    "It treats all hands with three of a kind as equal.": [within([TRIPS], by())],
    "It ignores the kickers of three of a kind.": [within([TRIPS], by(0))],
    "It ignores the second kicker of three of a kind.": [within([TRIPS], by(0, 1))],
    "It treats all straights as equal.": [
        within([STRAIGHT], by()),
        within([STRAIGHT, STRAIGHT_FLUSH], by()),
    ],
    "It treats all flushes as equal.": [within([FLUSH], by())],
    "It compares flushes by their highest card alone.": [within([FLUSH], by(0))],
    "It compares only the two highest cards of a flush.": [within([FLUSH], by(0, 1))],
    "It compares only the three highest cards of a flush.": [within([FLUSH], by(0, 1, 2))],
    "It ignores the fifth card of a flush.": [within([FLUSH], by(0, 1, 2, 3))],
    "It treats all full houses as equal.": [within([FULL_HOUSE], by())],
    "It ignores the pair of a full house.": [within([FULL_HOUSE], by(0))],
    "It treats all hands with four of a kind as equal.": [within([QUADS], by())],
    "It ignores the kicker of four of a kind.": [within([QUADS], by(0))],
    "It treats all straight flushes as equal.": [
        within([STRAIGHT_FLUSH], by()),
        when(c.is_below_royal, by()),
    ],
}

_ORDERS: Entries = {
    "It compares ranks as letters, so that T beats Q, K, J and A.": c.ranks_ordered(
        "23456789AJKQT"
    ),
    "It ranks the ace below the two.": c.ranks_ordered("A23456789TJQK"),
    "It ranks the ten above the jack.": c.ranks_ordered("23456789JTQKA"),
    "It ranks the queen above the king.": c.ranks_ordered("23456789TJKQA"),
    "It packs ranks into the digits of a decimal number, where those above nine overflow.": [
        c.as_decimal_digits
    ],
    "It has two pair and three of a kind in the wrong order.": [c.swapped(TWO_PAIR, TRIPS)],
    "It has three of a kind and a straight in the wrong order.": [c.swapped(TRIPS, STRAIGHT)],
    "It ranks a straight above a flush.": [c.swapped(STRAIGHT, FLUSH)],
    "It gives a straight and a flush the same value.": [
        within([FLUSH], lambda hand: hand._replace(level=hand.order.index(STRAIGHT)))
    ],
    "It has a flush and a full house in the wrong order.": [c.swapped(FLUSH, FULL_HOUSE)],
    "It ranks a full house above four of a kind.": [c.swapped(FULL_HOUSE, QUADS)],
    "It ranks four of a kind above a straight flush.": [
        c.swapped(QUADS, STRAIGHT_FLUSH),
        when(lambda hand: not c.is_ten_to_ace(hand), c.swapped(QUADS, STRAIGHT_FLUSH)),
    ],
}

# These also decide the rounds that another mistake has turned into ties.
_TIE_RULES: Entries = {
    "It gives a tie to Player 1.": [lambda hand: hand._replace(last_resort=(-hand.seat,))],
    "It gives a tie to Player 2.": [lambda hand: hand._replace(last_resort=(hand.seat,))],
    "It breaks ties by suit.": [
        c.ties_by_suits("cdhs", from_highest_card=False),
        *(c.ties_by_suits(order, from_highest_card=True) for order in _SUIT_ORDERS),
    ],
}


class Mistake(NamedTuple):
    """One variant of an entry. Mistakes sort into the order in which they are applied."""

    id: int  # of the entry
    variant: int
    sentence: str
    change: Change
    is_omission: bool
    is_tie_rule: bool


def _every_variant() -> Iterator[Mistake]:
    ids = count()
    for section in _OMISSIONS, _CATEGORIES, _TIEBREAKS, _ORDERS, _TIE_RULES:
        for (sentence, variants), id in zip(section.items(), ids, strict=False):
            for variant, change in enumerate(variants):
                kind = section is _OMISSIONS, section is _TIE_RULES
                yield Mistake(id, variant, sentence, change, *kind)


MISTAKES = list(_every_variant())
