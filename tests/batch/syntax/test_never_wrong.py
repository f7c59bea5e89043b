"""However a file is titled, commented and laid out, its tally is never wrong in silence."""

import csv
import io
import random
from collections import Counter

import oracle
import pytest
from conftest import outcome

from evaluator import kernel

REMARKS = [
    "won by player {0}, player {1} lost",
    "see hand {0}, hand {1} above",
    "Player {0} beats Player {1} again",
    "Hand {0}, table 3",
    "Player {0} is Ann; Player {1} is Bob",
    "the board was kind to p{0}",
    "Session #{0}",
    "Hands as dealt",
    "flop, then turn, then river",
    "p{0} cheats",
]
PLAYER_NAMES = ["p{}", "Player {}", "hand_{}", "P{}_cards"]
EXTRA_COLUMNS = {
    "id": ["17", "#2", "#N/A", "2d"],
    "table": ["Table #3", "Main", "#1"],
    "name": ["Lee, J", "Ann", "Zoë", "O'Neil"],
    "note": ["pair of 8s", "", "ok # checked", 'said "As"'],
    "best": ["As Ks Qs Js Ts"],
}


def remark(source):
    text = source.choice(REMARKS).format(*source.sample([1, 2], 2))
    return source.choice(["# ", "#", ""]) + text + "\n"


def deal(source, game):
    """A round, by the name of each owner, and who wins it."""
    own, board = oracle.SIZES[game]
    hands, board = oracle.seated(source.sample(oracle.DECK, 2 * own + board), game)
    shares = oracle.shares(hands, board, game)
    return {1: hands[0], 2: hands[1], "board": board}, shares.index(1) if 1 in shares else None


def as_row(fields, delimiter, quoting):
    if delimiter == " ":
        return " ".join(fields) + "\n"
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerow(fields)
    return text.getvalue()


def generated(seed):
    """A file's text, its game, and the winner of the round on each line that has one."""
    source = random.Random(seed)
    game = source.choice(["five-card", "five-card", "holdem", "omaha5"])
    columns = [1, 2, "board"] if oracle.SIZES[game][1] else [1, 2]
    delimiter = source.choice(",,;\t| ")
    quoting = source.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    lines = [remark(source) for _ in range(source.randrange(3))]
    label = ""
    if source.random() < 0.7:
        columns += source.sample(list(EXTRA_COLUMNS), source.randrange(3))
        source.shuffle(columns)
        style = source.choice(PLAYER_NAMES)
        names = [style.format(column) if column in (1, 2) else column for column in columns]
        lines.append(source.choice(["", "", "# "]) + as_row(names, delimiter, quoting))
        is_bare = " " not in style and not lines[-1].startswith("#")
        lines += [remark(source) for _ in range(source.randrange(2))]
    else:
        label = source.choice(["", "", "Hand #7: "])

    winners = []
    for _ in range(source.choice([1, 4, 40])):
        cards, winner = deal(source, game)
        fields = []
        for column in columns:
            if column in cards:
                fields.append(" ".join(cards[column]))
            elif delimiter == " ":  # with no quoting, a value is one word
                value = source.choice(EXTRA_COLUMNS[column]).replace(" ", "")
                may_be_empty = column == columns[-1] and is_bare
                fields.append(value if value or may_be_empty else "none")
            else:
                fields.append(source.choice(EXTRA_COLUMNS[column]))
        lines.append(label + as_row(fields, delimiter, quoting))
        winners.append(winner)
        if source.random() < 0.05:
            lines.append(remark(source))
    return "".join(lines), game, winners


def judged(result, winners):
    if isinstance(result, tuple):
        return "refused"
    true_wins = (winners.count(0), winners.count(1))
    if (result.rounds, result.wins) == (len(winners), true_wins):
        return "right"
    lost = len(winners) - result.rounds
    is_subset = all(found <= true for found, true in zip(result.wins, true_wins, strict=True))
    is_noted = any("--no-comments" in note.cause for note in result.notes)
    return "noted" if is_subset and 0 < lost <= result.skipped and is_noted else "WRONG"


@pytest.mark.slow
def test_a_tally_is_right_or_refused_or_notes_what_it_lost():
    verdicts = Counter()
    for seed in range(600):
        text, game, winners = generated(seed)
        result = outcome(io.StringIO(text), game=game, engine="python")
        verdict = judged(result, winners)
        assert verdict != "WRONG", (seed, text)
        verdicts[verdict] += 1
        for engine in kernel.NATIVE_ENGINES:
            assert outcome(io.StringIO(text), game=game, engine=engine) == result, (seed, engine)
    # Refusing everything would also never be wrong.
    assert verdicts["right"] > 400 and verdicts["noted"] > 10, verdicts
