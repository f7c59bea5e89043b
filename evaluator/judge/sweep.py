"""Calls a function on many hands, and checks the order of the values that it returns.

Each hand is compared with the last one that had the same score, and each score with the next
better. If all of those agree with our order, so would any other two hands that were tried. So only
one value for each score has to be kept.
"""

import reprlib
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from time import perf_counter
from typing import Any

from evaluator.batch.results import Round
from evaluator.hands import score
from evaluator.judge.answers.claims import FIRST, SECOND, TIE, TIED, Answer, Claim, Winners, won_by
from evaluator.judge.diagnosis.findings import Failure
from evaluator.judge.running.errors import ProgramError
from evaluator.rules.games import Category, Game
from evaluator.rules.scores import Score

Hand = tuple[str, ...]  # a player's own cards, and then the board
Valued = tuple[Hand, Any]  # a hand, and what the function returned for it

_MAX_FAILURES = 100
_CONFLICTS_KEPT = 20  # for each category


class Sweep:
    """Give it batches of hands with `add`, and then call `compare_scores`."""

    def __init__(self, evaluate: Callable[..., Any], game: Game) -> None:
        self.evaluate = evaluate
        self.game = game
        self.hands = 0
        self.seconds = 0.0  # in the function
        self.lower_wins = False
        self.failures: list[Failure] = []
        self.conflicts: Counter[Category] = Counter()  # comparisons that were wrong
        self._examples: list[tuple[Valued, Valued]] = []
        self._latest: dict[Score, Valued] = {}

    @property
    def has_failed_too_often(self) -> bool:
        return len(self.failures) >= _MAX_FAILURES

    def add(self, hands: list[Hand]) -> None:
        self.hands += len(hands)
        hands, values = self._call_on(hands)
        latest = self._latest
        for ours, valued in zip(self._scores(hands), zip(hands, values, strict=True), strict=True):
            previous = latest.get(ours, valued)
            value = valued[1]
            try:
                # NaN is neither less nor greater than anything, but it is no value for a tie.
                if value < previous[1] or previous[1] < value or value != value:
                    self._add_conflict(ours, valued, previous)
                latest[ours] = valued
            except Exception as error:
                self._add_failure([valued[0], previous[0]], error)

    def compare_scores(self) -> None:
        scores = sorted(self._latest)
        ladder = [self._latest[each] for each in scores]
        # Hands that are far apart show which way the values run, even if it has some mistakes.
        far_apart = zip(ladder[len(ladder) // 2 :], ladder, strict=False)
        votes: Counter[Winners] = Counter()
        for better, worse in far_apart:
            with suppress(Exception):
                votes[self._winners(better, worse)] += 1
        self.lower_wins = votes[SECOND] > votes[FIRST]

        for ours, (worse, better) in zip(scores[1:], pairwise(ladder), strict=True):
            try:
                if self._winners(better, worse) != FIRST:
                    self._add_conflict(ours, better, worse)
            except Exception as error:
                self._add_failure([better[0], worse[0]], error)

    def wrong_answers(self) -> list[Answer]:
        """An example for each conflict that was kept."""
        scores = sorted(self._latest)
        answers = []
        for conflict in self._examples:
            for first, second in self._clearest_first(conflict, scores):
                answer = self._answer(self._round([first[0], second[0]]), first, second)
                if answer and not answer.is_right:
                    answers.append(answer)
                    break
        return list({answer.round: answer for answer in answers}.values())

    def answers_to(self, rounds: Iterable[Round]) -> list[Answer]:
        """What the function says of each round. One on which it raises an exception is left out."""
        answers = []
        for played in rounds:
            with suppress(Exception):
                hands = [own + played.board for own in played.hands]
                values = [self.evaluate(*arguments) for arguments in self._arguments(hands)]
                first, second = zip(hands, values, strict=True)
                answers.append(self._answer(played, first, second))
        return [answer for answer in answers if answer]

    def _call_on(self, hands: list[Hand]) -> tuple[list[Hand], list[Any]]:
        """The hands for which the function returns, and what it returns."""
        calls = self._arguments(hands)
        values = []
        answered = []
        started = perf_counter()
        for hand, arguments in zip(hands, calls, strict=True):
            try:
                values.append(self.evaluate(*arguments))
                answered.append(hand)
            except Exception as error:
                self._add_failure([hand], error)
        self.seconds += perf_counter() - started
        return answered, values

    def _arguments(self, hands: list[Hand]) -> list[tuple[list[str], ...]]:
        """New lists for each call, which the function is free to change."""
        return list(zip(*(map(list, part) for part in self._parts(hands)), strict=True))

    def _scores(self, hands: list[Hand]) -> list[Score]:
        return list(map(partial(score, game=self.game.name), *self._parts(hands)))

    def _parts(self, hands: list[Hand]) -> list[list[Hand]]:
        """The own cards of each hand, and then the boards, if the game has one."""
        if not self.game.board:
            return [hands]
        own = self.game.own
        return [[hand[:own] for hand in hands], [hand[own:] for hand in hands]]

    def _winners(self, first: Valued, second: Valued) -> Winners:
        if first[1] < second[1]:
            return FIRST if self.lower_wins else SECOND
        if second[1] < first[1]:
            return SECOND if self.lower_wins else FIRST
        return TIED

    def _answer(self, played: Round, first: Valued, second: Valued) -> Answer | None:
        values = f"it returned {reprlib.repr(first[1])} and {reprlib.repr(second[1])}"
        try:
            winners = self._winners(first, second)
        except Exception:
            return None
        claim = TIE if winners == TIED else won_by(winners)
        if first[1] != first[1] or second[1] != second[1]:
            claim = Claim("none", lambda winners: False)
        return Answer(played, Claim(f"{claim.text} ({values})", claim.holds))

    def _clearest_first(
        self, conflict: tuple[Valued, Valued], scores: list[Score]
    ) -> Iterator[tuple[Valued, Valued]]:
        """Of two equal hands with different values, the faulty one often passes a neighbour."""
        ours, other = self._scores([hand for hand, _ in conflict])
        if ours == other:
            position = scores.index(ours)
            for neighbour in scores[max(position - 1, 0) : position + 2]:
                if neighbour != ours:
                    yield from ((valued, self._latest[neighbour]) for valued in conflict)
        yield conflict

    def _add_conflict(self, ours: Score, first: Valued, second: Valued) -> None:
        self.conflicts[ours.category] += 1
        if self.conflicts[ours.category] <= _CONFLICTS_KEPT:
            self._examples.append((first, second))

    def _add_failure(self, hands: list[Hand], error: Exception) -> None:
        name = type(error).__name__
        problem = f"raised {name}" if len(hands) == 1 else f"gave values whose `<` raised {name}"
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if frame.filename != __file__]
        printed = traceback.format_list(theirs[-1:]) + traceback.format_exception_only(error)
        played = self._round(list(dict.fromkeys(hands)))
        self.failures.append(Failure(played, ProgramError(problem, printed="".join(printed))))

    def _round(self, hands: list[Hand]) -> Round:
        """Each of the hands keeps its own board, and they may have cards in common."""
        scores = tuple(self._scores(hands))
        winners = tuple(seat for seat, each in enumerate(scores) if each == max(scores))
        return Round(self.game.name, None, 0, winners, scores, tuple(hands), ())
