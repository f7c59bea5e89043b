"""Reads a verdict from a line of text, such as "Hand 7: Player 2 wins!".

A line is first reduced to a word, such as "p2", "tie" or "0". What the word claims depends on the
style of the whole file: "0" is a tie among 1s and 2s, but may be a loss among 1s alone.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from evaluator.judge.answers.claims import FIRST_DOES_NOT_WIN, FIRST_WINS, TIE, Claim, won_by

# "7:", "Hand 7:" or "Round #7 -". In our own list of rounds, a file's name may come first.
_LABEL = re.compile(
    r"(?P<file>.+?:(?=\d+: player))?"
    r"(?:(?:hand|round|game|line|case|deal|test)\s*)?#?(?P<number>\d{1,15})"
    r"(?:\s*[:,)]\s*|\.\s+|\s+-\s+|\s+)"
)
_ONE_PLAYER = re.compile(r"(?:player|p|hand)[\s_]*(\d+|one|two)")
_SEVERAL_PLAYERS = re.compile(r"players ((?:\d+, )*\d+ and \d+) (?:tie|split the pot)(?::.*)?")
_A_TIE = re.compile(
    r"(?:it is |it['\u2019]?s )?(?:a )?(?:tie|tied|draw|chop|split|split pot)(?: game| hand)?"
    r"|(?:nobody|no one) wins|no winner"
)
_WINNER_IS = re.compile(r"^(?:the )?(?:winner|result)(?: is:?|:)\s*")
# " wins", then perhaps the winning hand. Our own list of rounds names all hands, between bars.
_WINS = re.compile(r"\s+(?:wins|won|is the winner)\b(?:\W+with\b.*|: .* \| .*)?$")
NUMBER_WORDS = {"one": "1", "two": "2"}


class Verdict(NamedTuple):
    word: str
    label: int | None = None  # the number that the line gives its round, if any


class Style(NamedTuple):
    """One way to write verdicts: the claim that each word makes."""

    claims: dict[str, Claim]
    names_winners: bool = False  # so it also has words for ties, such as "p1+p3"

    def claim_of(self, word: str) -> Claim | None:
        if self.names_winners and "+" in word:
            return _claim_of_several(word)
        return self.claims.get(word)


def styles_for(players: int) -> list[Style]:
    """The styles of answer. Where a file fits more than one, the first is meant."""
    who_won = dict.fromkeys(["0", "tie", "none"], TIE)
    for player in range(players):
        who_won[f"{player + 1}"] = who_won[f"p{player + 1}"] = won_by((player,))
    if players == 2:
        who_won["black"] = who_won["left"] = who_won["p1"]
        who_won["white"] = who_won["right"] = who_won["p2"]

    loses = Claim("Player 1 loses", lambda winners: 0 not in winners)
    ties = Claim("Player 1 ties", lambda winners: 0 in winners and len(winners) > 1)
    how_first_did = {"1": FIRST_WINS, "win": FIRST_WINS, "0": ties, "tie": ties, "none": ties}
    how_first_did |= dict.fromkeys(["-1", "loss", "lose"], loses)

    whether_first_won = {"1": FIRST_WINS, "true": FIRST_WINS}
    whether_first_won |= dict.fromkeys(["0", "false"], FIRST_DOES_NOT_WIN)
    return [Style(whether_first_won), Style(who_won, names_winners=True), Style(how_first_did)]


def read_verdict(line: str, styles: list[Style]) -> Verdict | None:
    """The verdict on the line, or None if none of the styles has such a word."""
    text = line.strip().lower()
    verdict = Verdict(_word_of(text))
    if _is_known(verdict.word, styles):
        return verdict

    label = _LABEL.match(text)
    if label is None:
        return None
    word = _word_of(text[label.end() :])
    if not _is_known(word, styles):
        return None
    # The numbers start again with each file, so after a file's name they do not label the round.
    return Verdict(word, None if label["file"] else int(label["number"]))


def _is_known(word: str, styles: list[Style]) -> bool:
    return any(style.claim_of(word) for style in styles)


@lru_cache(maxsize=256)
def _word_of(text: str) -> str:
    """Reduce a verdict in lower case to one word: "player 2 wins." becomes "p2"."""
    text = text.strip("\"'.,;! \t").removeprefix("+")
    several = _SEVERAL_PLAYERS.fullmatch(text)
    if several:
        return "+".join(f"p{number}" for number in re.findall(r"\d+", several[1]))

    text = _WINNER_IS.sub("", text)
    if _A_TIE.fullmatch(text):
        return "tie"
    text = _WINS.sub("", text)
    player = _ONE_PLAYER.fullmatch(text)
    if player:
        return "p" + NUMBER_WORDS.get(player[1], player[1])
    return text


@lru_cache(maxsize=256)
def _claim_of_several(word: str) -> Claim | None:
    if not re.fullmatch(r"p\d{1,2}(\+p\d{1,2})+", word):
        return None
    return won_by(tuple(sorted(int(part[1:]) - 1 for part in word.split("+"))))
