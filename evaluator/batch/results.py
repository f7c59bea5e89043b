"""One scored round of a file, as users get it."""

from dataclasses import dataclass

# Pickles from release 1.2 look for these two here.
from evaluator.batch.counts import Note as Note
from evaluator.batch.counts import Tally as Tally
from evaluator.rules.games import GAMES
from evaluator.rules.pots import outcomes_of, payouts
from evaluator.rules.scores import Score


@dataclass(frozen=True)
class Round:
    """One line of a file, scored, as `rounds` yields it. It is immutable.

    Attributes:
        game: The game's name.
        file: The file's name, or None if it has none.
        line: The line's number, from 1.
        winners: All the players who get part of the pot, counted from 0.
        scores: Each player's `Score`; in a split game, that of the high half.
        hands: Each player's own cards.
        board: The cards that all players share, if the game has any.
        lows: In a split game, each player's low `Score`, or None if it does not qualify.

    >>> first = next(rounds("data/poker.txt"))
    >>> first.line, first.winners, first.hands[1]
    (1, (1,), ('As', '2c', 'Jd', '3c', 'Js'))
    """

    game: str
    file: str | None
    line: int
    winners: tuple[int, ...]
    scores: tuple[Score, ...]
    hands: tuple[tuple[str, ...], ...]
    board: tuple[str, ...]
    lows: tuple[Score | None, ...] = ()

    @property
    def shares(self) -> tuple[float, ...]:
        """Each player's share of the pot. They sum to 1."""
        payout_of = payouts(GAMES[self.game], len(self.scores))
        return tuple(payout_of[outcome].share for outcome in outcomes_of(self.scores, self.lows))
