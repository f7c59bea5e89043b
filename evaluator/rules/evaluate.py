"""The evaluator: from a card mask to a Score. It defines poker, and every engine is held to it.

Nothing is sorted or counted. Folding a hand's four suit rows together shows its shape:

                  AKQJT98765432
    clubs         ....1...1....
    diamonds      ....1........
    hearts        ........1....
    spades        .1...........
    present       .1..1...1....   OR: three ranks, so two pair or trips
    odd           .1...........   XOR: held once or three times
    repeated      ....1...1....   in two rows at once
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

from evaluator.rules.cards import ROW, Card, Mask, Rank, RankMask, ranks_in
from evaluator.rules.games import GAMES, Category, Game, Low
from evaluator.rules.scores import Score, make_score


def score_five(hand: Mask, game: str) -> Score:
    """The score of exactly five cards."""
    clubs, diamonds, hearts, spades = hand & ROW, hand >> 16 & ROW, hand >> 32 & ROW, hand >> 48
    minors, majors = clubs | diamonds, hearts | spades
    present = minors | majors
    odd = clubs ^ diamonds ^ hearts ^ spades
    repeated = clubs & diamonds | hearts & spades | minors & majors
    suited = (clubs or diamonds or hearts or spades).bit_count() == 5
    return _score_shape(present, odd, repeated, suited, game)


@cache  # 2,598,960 hands have only 7,462 shapes
def _score_shape(
    present: RankMask, odd: RankMask, repeated: RankMask, suited: bool, game: str
) -> Score:
    rules = GAMES[game]
    top = straight_top(present, rules)
    if rules.low is Low.ACE_FIVE:
        present, odd, repeated = map(_ace_as_one, (present, odd, repeated))
        top, suited = None, False
    trips, kickers = repeated & odd, ranks_in(present ^ repeated)
    match present.bit_count():
        case 5 if top:
            category, ranks = Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, [top]
        case 5:
            category, ranks = Category.FLUSH if suited else Category.HIGH_CARD, kickers
        case 4:
            category, ranks = Category.PAIR, ranks_in(repeated) + kickers
        case 3:
            category = Category.TRIPS if trips else Category.TWO_PAIR
            ranks = ranks_in(repeated) + kickers
        case _ if trips:
            category, ranks = Category.FULL_HOUSE, ranks_in(trips) + ranks_in(repeated ^ trips)
        case _:
            category, ranks = Category.QUADS, ranks_in(repeated) + kickers
    return make_score(category, ranks, rules)


def _ace_as_one(ranks: RankMask) -> RankMask:
    """Moves the ace to the bottom bit: AKQJT98765432 becomes KQJT98765432A."""
    return (ranks << 1 | ranks >> 12) & 0x1FFF


def straight_top(ranks: RankMask, game: Game) -> Rank | None:
    """The top card of the straight that these five ranks make, if they make one."""
    if ranks == game.wheel:
        return game.lowest + 3
    # A bit survives only if the four below it are set too.
    run = ranks & ranks << 1 & ranks << 2 & ranks << 3 & ranks << 4
    return ranks_in(run)[0] if run else None


def playable_hands(own: Sequence[Card], board: Sequence[Card], game: Game) -> Iterator[Mask]:
    """Every five cards that a player may play."""
    if game.exactly_two:
        splits = product(combinations(own, 2), combinations(board, 3))
        return (sum(two + three) for two, three in splits)
    return map(sum, combinations([*own, *board], 5))


def score_best(own: Sequence[Card], board: Sequence[Card], game: Game) -> Score:
    """The score of the best five cards that a player may play."""
    return max(score_five(five, game.name) for five in playable_hands(own, board, game))


def score_low_half(own: Sequence[Card], board: Sequence[Card], game: Game) -> Score | None:
    """A split game's best low, if that qualifies."""
    low = score_best(own, board, GAMES[game.halves[1]])
    return low if low.category is Category.HIGH_CARD and -low[1] <= game.qualifier else None
