"""What a program can say about a round, and whether it is true."""

from collections.abc import Callable
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.rules.explain import listed

Winners = tuple[int, ...]  # the players who get part of the pot, counted from 0

# The outcomes of a round between two players.
FIRST: Winners = (0,)
SECOND: Winners = (1,)
TIED: Winners = (0, 1)


class Claim(NamedTuple):
    """A statement about a round's winners. Some, such as "Player 1 does not win", fit several."""

    text: str
    holds: Callable[[Winners], bool]


class Reply(NamedTuple):
    """A round, and what a program said about it."""

    round: Round
    claim: Claim

    @property
    def is_right(self) -> bool:
        return self.claim.holds(self.round.winners)


def won_by(claimed: Winners) -> Claim:
    """The claim that exactly these players win."""
    numbers = listed([str(player + 1) for player in claimed])
    text = f"Player {numbers} wins" if len(claimed) == 1 else f"Players {numbers} tie"
    return Claim(text, lambda winners: winners == claimed)


FIRST_WINS = won_by(FIRST)
FIRST_DOES_NOT_WIN = Claim("Player 1 does not win", lambda winners: winners != FIRST)
TIE = Claim("a tie", lambda winners: len(winners) > 1)
CLAIMS = {FIRST: FIRST_WINS, SECOND: won_by(SECOND), TIED: TIE}


def hides_a_tie(answer: Reply) -> bool:
    """Whether it answers a tie as it would a loss, which is not wrong."""
    return answer.claim is FIRST_DOES_NOT_WIN and len(answer.round.winners) > 1
