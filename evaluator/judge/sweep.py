"""Calls a function on many hands, and checks the order of the values that it returns.

Each hand is compared with the last one that had the same score, and each score with the next
better. If all of those agree with our order, so would any other two hands that were tried. So only
one value for each score has to be kept.
"""

import reprlib
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import pairwise
from numbers import Real
from time import perf_counter
from typing import Any

from evaluator.batch.results import Round
from evaluator.hands import score
from evaluator.judge.answers.claims import CLAIMS, FIRST, SECOND, TIED, Reply, Winners
from evaluator.judge.diagnosis.findings import Failure
from evaluator.judge.running.errors import Fault, ProgramError
from evaluator.rules.games import Game
from evaluator.rules.scores import Score

CardNames = tuple[str, ...]  # a player's own cards, and then the board
Valued = tuple[CardNames, Any]  # a hand, and what the function returned for it
Speller = Callable[[str], str]  # turns "As" into the name that a function expects

_MAX_FAILURES = 100
_MAX_CONFLICTS = 1000


class Sweep:
    """Give it batches of hands with `add`, and then call `compare_scores`."""

    def __init__(self, evaluate: Callable[..., Any], game: Game, spell: Speller) -> None:
        self.evaluate = evaluate
        self.game = game
        self.spell = spell
        self.hands = 0
        self.seconds = 0.0  # in the function
        self.lower_wins = False
        self.has_stopped_early = False
        self.failures: list[Failure] = []
        self.conflicts: list[tuple[Valued, Valued]] = []  # the comparisons that were wrong
        self._latest: dict[Score, Valued] = {}

    @property
    def differences(self) -> int:
        return len(self.failures) + len(self.conflicts)

    @property
    def has_seen_enough(self) -> bool:
        return len(self.failures) >= _MAX_FAILURES or len(self.conflicts) >= _MAX_CONFLICTS

    def add(self, hands: list[CardNames]) -> None:
        self.hands += len(hands)
        for valued in self._call_on(hands):
            ours = self._score(valued[0])
            if ours in self._latest:
                self._compare(valued, self._latest[ours], TIED)
            self._latest[ours] = valued

    def compare_scores(self) -> None:
        ladder = [self._latest[each] for each in sorted(self._latest)]
        # Hands that are far apart show which way the values run, even if it has some mistakes.
        votes: Counter[Winners] = Counter()
        for better, worse in zip(ladder[len(ladder) // 2 :], ladder, strict=False):
            with suppress(Exception):
                votes[self._winners(better, worse)] += 1
        self.lower_wins = votes[SECOND] > votes[FIRST]
        for worse, better in pairwise(ladder):
            if len(self.failures) < _MAX_FAILURES:
                self._compare(better, worse, FIRST)

    def wrong_answers(self) -> list[Reply]:
        return [self._answer(self._round(a[0], b[0]), a, b) for a, b in self.conflicts]

    def answers_to(self, rounds: Iterable[Round]) -> list[Reply]:
        """What the function says of each round. One on which it fails is left out."""
        answers = []
        for played in rounds:
            with suppress(Exception):
                hands = [own + played.board for own in played.hands]
                first, second = [(hand, self.evaluate(*self.arguments(hand))) for hand in hands]
                if not _is_nan(first[1]) and not _is_nan(second[1]):
                    answers.append(self._answer(played, first, second))
        return answers

    def arguments(self, hand: CardNames) -> list[list[str]]:
        """New lists for each call, which the function is free to change."""
        cards = list(map(self.spell, hand))
        own = self.game.own
        return [cards[:own], cards[own:]] if self.game.board else [cards]

    def _call_on(self, hands: list[CardNames]) -> list[Valued]:
        """The hands for which the function gives a value."""
        calls = list(map(self.arguments, hands))
        returned = []
        started = perf_counter()
        for hand, arguments in zip(hands, calls, strict=True):
            try:
                returned.append((hand, self.evaluate(*arguments)))
            except Exception as error:
                self._add_failure("raised", error, hand)
        self.seconds += perf_counter() - started
        unordered = [hand for hand, value in returned if _is_nan(value)]
        nan = ProgramError(Fault.SILENCE, "returned NaN")
        self.failures += [Failure(self._round(hand), nan) for hand in unordered]
        return [valued for valued in returned if not _is_nan(valued[1])]

    def _compare(self, first: Valued, second: Valued, expected: Winners) -> None:
        try:
            if self._winners(first, second) != expected:
                self.conflicts.append((first, second))
        except Exception as error:
            self._add_failure("gave values whose `<` raised", error, first[0], second[0])

    def _winners(self, first: Valued, second: Valued) -> Winners:
        if first[1] < second[1]:
            return FIRST if self.lower_wins else SECOND
        if second[1] < first[1]:
            return SECOND if self.lower_wins else FIRST
        return TIED

    def _answer(self, played: Round, first: Valued, second: Valued) -> Reply:
        claim = CLAIMS[self._winners(first, second)]
        values = f"it returned {reprlib.repr(first[1])} and {reprlib.repr(second[1])}"
        return Reply(played, claim._replace(text=f"{claim.text} ({values})"))

    def _add_failure(self, verb: str, error: Exception, *hands: CardNames) -> None:
        problem = f"{verb} {type(error).__name__}"
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if frame.filename != __file__]
        printed = traceback.format_list(theirs[-1:]) + traceback.format_exception_only(error)
        code = type(error), len(hands)
        failure = ProgramError(Fault.CRASH, problem, printed="".join(printed), code=code)
        self.failures.append(Failure(self._round(*hands), failure))

    def _score(self, hand: CardNames) -> Score:
        return score(hand[: self.game.own], hand[self.game.own :], game=self.game.name)

    def _round(self, *hands: CardNames) -> Round:
        """Each of the hands keeps its own board, and they may have cards in common."""
        scores = tuple(map(self._score, hands))
        winners = tuple(seat for seat, each in enumerate(scores) if each == max(scores))
        return Round(self.game.name, None, 0, winners, scores, hands, ())


def _is_nan(value: object) -> bool:
    """NaN is neither less nor greater than anything, so it would pass for a tie."""
    return isinstance(value, Real) and value != value
