"""However a file is titled, commented and laid out, its tally is never wrong in silence."""

import csv
import io
import json
import random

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
PLAYER_NAMES = ["p{}", "Player {}", "hand_{}", "P{}_cards", "Player.{}"]
UNKNOWN_NAMES = [("hero", "villain", "table"), ("Black", "White", "Pot"), ("Zoë", "李", "Стол")]
SPREADSHEET_ERRORS = ["NA", "#N/A", "#REF!"]
OTHER_KEYS = {
    "id": [17, "0f1e2d3c-4d5c-4b6a", "9c1d7e2f-0000-4000"],
    "by": ["Ann", "JC", None, 'said "As", #1'],
    "best": [None, None, "As Ks Qs Js Ts"],
    "winner": ["p1", "Player 2", "hero"],
}
EXTRA_COLUMNS = {
    "id": ["17", "#2", "#N/A", "2d"],
    "table": ["Table #3", "Main", "#1"],
    "name": ["Lee, J", "Ann", "Zoë", "O'Neil"],
    "note": [
        "pair of 8s",
        "",
        "ok # checked",
        'said "As"',
        "two\nlines",
        "a rematch of\n{}\nin May",
    ],
    "best": ["As Ks Qs Js Ts"],
}


def remarks(source, chance):
    text = source.choice(REMARKS).format(*source.sample([1, 2], 2))
    return [source.choice(["# ", "#", ""]) + text + "\n"] if source.random() < chance else []


def deal(source, game):
    """A round, by the name of each owner, and who wins it."""
    own, board = oracle.SIZES[game]
    hands, board = oracle.seated(source.sample(oracle.DECK, 2 * own + board), game)
    shares = oracle.shares(hands, board, game)
    return {1: hands[0], 2: hands[1], "board": board}, shares.index(1) if 1 in shares else None


def as_row(fields, delimiter, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerow(fields)
    return text.getvalue()


def table_writer(source, owners):
    """A header, and a function that writes a round under it."""
    columns = owners + source.sample(list(EXTRA_COLUMNS), source.randrange(3))
    source.shuffle(columns)
    delimiter = source.choice(",,;\t| ")
    quoting = source.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    style = source.choice(PLAYER_NAMES)
    names = [style.format(column) if column in (1, 2) else column for column in columns]
    row_name = source.choice([[], [], ["7"]])  # as R writes

    def write(hands, line_above):
        values = {name: source.choice(texts) for name, texts in EXTRA_COLUMNS.items()}
        fields = [hands.get(column, values.get(column)).format(line_above) for column in columns]
        return as_row(row_name + fields, delimiter, quoting)

    return source.choice(["", "", "# "]) + as_row(names, delimiter, quoting), write


def label_writer(source, owners):
    style = source.choice(PLAYER_NAMES)
    as_json, keeps_order = source.random() < 0.5, source.random() < 0.5
    source.shuffle(owners)

    def write(hands, line_above):
        order = owners if keeps_order else source.sample(owners, len(owners))
        labelled = {style.format(who) if who in (1, 2) else who: hands[who] for who in order}
        if as_json:
            return json.dumps({"id": source.randrange(99), **labelled}) + "\n"
        return " ".join(f"{label}: {hand}" for label, hand in labelled.items()) + "\n"

    return "", write


def unknown_header_writer(source, owners):
    """The board may stand anywhere. The hands keep their order, which nothing else could show."""
    owners = (
        owners[:2]
        if len(owners) == 2
        else source.choice([owners, ["board", 1, 2], [1, "board", 2]])
    )
    names = dict(zip([1, 2, "board"], source.choice(UNKNOWN_NAMES), strict=True))
    delimiter, by_card = source.choice(",;\t|"), source.random() < 0.5
    header = []

    def write(hands, line_above):
        fields = {names[who]: hands[who] for who in owners}
        if by_card:
            fields = {
                f"{name}{n}": card
                for name in fields
                for n, card in enumerate(fields[name].split(), 1)
            }
        row = as_row(fields.values(), delimiter, csv.QUOTE_MINIMAL)
        if header:
            return row
        header.append(as_row(fields, delimiter, csv.QUOTE_MINIMAL))
        return header[0] + row

    return "", write


def is_odd(source, rows):
    """An odd row comes early, or else only after the kernel has taken the file over."""
    return len(rows) > (0 if len(rows) < 4 else 150) and source.random() < 0.1


def unknown_label_writer(source, owners):
    names = dict(zip([1, 2, "board"], source.choice(UNKNOWN_NAMES), strict=True))
    style = source.choice(["{}: {}", "{}={};", "{} shows [{}]", "{},{},"])
    rows = []

    def write(hands, line_above):
        order = source.sample(owners, len(owners)) if is_odd(source, rows) else owners
        rows.append(" ".join(style.format(names[who], hands[who]) for who in order))
        return " " * source.randrange(2) + rows[-1] + "\n"

    return "", write


def json_writer(source, owners):
    names = source.choice([*UNKNOWN_NAMES, *[("p1", "p2", "board")] * 3])
    names = dict(zip([1, 2, "board"], names, strict=True))
    shape = source.choice([str, str.split, lambda hand: {"stack": 100, "cards": hand}])
    ensure_ascii, rows = source.random() < 0.5, []

    def write(hands, line_above):
        items = [("n", source.randrange(999)), *((names[who], shape(hands[who])) for who in owners)]
        if is_odd(source, rows):
            items += [(key, source.choice(values)) for key, values in OTHER_KEYS.items()]
            source.shuffle(items)
        rows.append(json.dumps(dict(items), ensure_ascii=ensure_ascii))
        return rows[-1] + "\n"

    return "", write


def plain_writer(source, owners):
    label, delimiter = source.choice(["", "", "Hand #7: "]), source.choice(",;\t| ")
    return "", lambda hands, line_above: label + delimiter.join(hands.values()) + "\n"


def generated(seed):
    """A file's text, its game, and the winner of each round that was written to it."""
    source = random.Random(seed)
    game = source.choice(["five-card", "five-card", "holdem", "omaha5"])
    owners = [1, 2, "board"] if oracle.SIZES[game][1] else [1, 2]
    known = [table_writer, table_writer, label_writer, plain_writer]
    writer = source.choice([*known, unknown_header_writer, unknown_label_writer, json_writer])
    header, write = writer(source, owners)
    lines = [*remarks(source, 0.4), header, *remarks(source, 0.2)]
    winners = []
    for _ in range(source.choice([1, 4, 4, 40, 170])):
        cards, winner = deal(source, game)
        hands = {owner: " ".join(held) for owner, held in cards.items() if held}
        lines.append(write(hands, lines[-1].partition("\n")[0]))
        winners.append(winner)
        lines += remarks(source, 0.003)
    if len(winners) > 2 and source.random() < 0.15:  # rounds whose cards have gone missing
        error = source.choice(SPREADSHEET_ERRORS)
        missing = write(dict.fromkeys(hands, error), "")
        if source.random() < 0.5:
            lines.insert(-2, missing)
        else:
            lines += [missing] * 21
        winners.append(None)
    text = "".join(lines)
    if source.random() < 0.1:
        start, length = source.randrange(len(text)), source.choice([2, 40, 512])
        text = text[:start] + "\0" * length + text[start + length :]
    return text, game, winners


@pytest.mark.slow
def test_a_tally_is_right_or_refused():
    n_right = 0
    for seed in range(450):
        text, game, winners = generated(seed)
        result = outcome(io.StringIO(text), game=game, engine="python")
        if not isinstance(result, tuple):
            truth = len(winners), (winners.count(0), winners.count(1))
            assert (result.rounds, result.wins) == truth, (seed, text)
            n_right += 1
        for engine in kernel.NATIVE_ENGINES:
            assert outcome(io.StringIO(text), game=game, engine=engine) == result, (seed, engine)
    assert n_right > 257  # refusing everything would also never be wrong
