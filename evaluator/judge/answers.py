"""Checks someone's verdicts, one a line, against the rounds of a file."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.batch.source import LINE_LIMIT, Source, lines_of, name_of, read_blocks
from evaluator.errors import InputError, counted, quoted
from evaluator.rules.explain import decided_by
from evaluator.rules.games import GAMES

KEPT = 1000  # differences that are kept whole


class Claim(NamedTuple):
    text: str
    holds: Callable[[tuple[int, ...]], bool]  # given the winners


class Difference(NamedTuple):
    round: Round
    claim: str
    cause: str


@dataclass
class Marks:
    """The differences so far, if the answers are written one way."""

    claims: dict[str, Claim]
    rounds: int = 0
    ties: int = 0
    wrong_wins: int = 0  # among the rounds that one player won
    first: list[Difference] = field(default_factory=list)
    causes: Counter[str] = field(default_factory=Counter)

    def mark(self, found: Round, word: str) -> None:
        claim, tied = self.claims[word], len(found.winners) > 1
        self.rounds += 1
        self.ties += tied
        if not claim.holds(found.winners):
            cause = decided_by(found.scores, found.lows, GAMES[found.game])
            self.causes[cause] += 1
            self.wrong_wins += not tied
            if len(self.first) < KEPT:
                self.first.append(Difference(found, claim.text, cause))

    @property
    def look_swapped(self) -> bool:
        return self.wrong_wins >= max(0.9 * (self.rounds - self.ties), 3)


def check(rounds: Iterable[Round], answers: Source, players: int) -> Marks:
    """A 0 may be a tie or a loss, so every way to read the answers is marked until one is left."""
    ways, name = [Marks(claims) for claims in _ways_to_answer(players)], name_of(answers)
    known = {word for way in ways for word in way.claims}
    rounds, given = iter(rounds), 0
    for number, line in _lines(answers):
        if (word := _word(line)) not in known:
            raise InputError(_no_verdict(line, players), number, name)
        if not (ways := [way for way in ways if word in way.claims]):
            raise InputError(f"{quoted(line)} is written unlike the answers above it", number, name)
        given += 1
        if found := next(rounds, None):
            for way in ways:
                way.mark(found, word)
    if (expected := ways[0].rounds + sum(1 for _ in rounds)) != given:
        cause = f"expected {counted(expected, 'answer')}, one for each round, found {given:,}"
        raise InputError(cause, None, name)
    return ways[0]


def _ways_to_answer(players: int) -> list[dict[str, Claim]]:
    """Whether Player 1 won, who won, and how Player 1 did. The first that fits is meant."""

    def win(player: int) -> Claim:
        return Claim(f"Player {player + 1} wins", (player,).__eq__)

    def spelled(claims: dict[str, Claim]) -> dict[str, Claim]:
        return {word: claim for words, claim in claims.items() for word in words.split()}

    ties = "0 tie draw none"
    whether = {"1 true": win(0), "0 false": Claim("Player 1 does not win", (0,).__ne__)}
    who = {f"{p + 1} p{p + 1}": win(p) for p in range(players)}
    who |= {"black left": win(0), "white right": win(1)} if players == 2 else {}
    who[ties] = Claim("a tie", lambda winners: len(winners) > 1)
    how = {
        "1 win": win(0),
        "-1 loss lose": Claim("Player 1 loses", lambda winners: 0 not in winners),
        ties: Claim("Player 1 ties", lambda winners: 0 in winners and len(winners) > 1),
    }
    return [spelled(whether), spelled(who), spelled(how)]


def _lines(answers: Source) -> Iterator[tuple[int, str]]:
    lines = (line for block in read_blocks(answers, None) for line in lines_of(block))
    for number, line in enumerate(lines, 1):
        if len(line) > LINE_LIMIT:
            raise InputError(
                "the line is over 64 KiB: expected a verdict", number, name_of(answers)
            )
        if text := line.decode("utf-8-sig", "replace").partition("#")[0].strip():
            yield number, text


@lru_cache(256)
def _word(line: str) -> str:
    """From "Player 2 wins." to "p2"."""
    text = line.lower().strip("\"'.,;! \t").removeprefix("+")
    text = re.sub(r"\s+(wins|won)\b(\W+with\b.*)?$", "", text)
    text = re.sub(r"^(player|p|hand)[\s_]*(?=\d|one$|two$)", "p", text)
    return {"pone": "p1", "ptwo": "p2"}.get(text, text)


def _no_verdict(line: str, players: int) -> str:
    if "\0" in line:
        return "this looks like UTF-16 text: save the answers as UTF-8"
    expected = f"a player from 1 to {players}, tie, win, loss, true or false"
    return f"{quoted(line)} is no verdict: expected {expected}"
