"""The kernel against the Python reader, wherever a fault falls and however a file is spelled."""

import io
import json
import random
import re
from itertools import combinations, product
from string import ascii_lowercase

import oracle
import pytest
import spellings
from conftest import SAMPLE, needs_kernel, outcome

from evaluator import kernel
from evaluator.batch.source import BLOCK_SIZE

LINES = SAMPLE.read_bytes().splitlines(keepends=True)[:140]
PLAIN = b"".join(LINES)


def replaced(text, at, new):
    return io.BytesIO(text[:at] + new + text[at + len(new) :])


@pytest.mark.slow
def test_a_bad_byte_in_any_column_of_any_lane(engine):
    text = PLAIN if engine != "python" else PLAIN[:150]
    for at in range(len(text) - 1):
        assert outcome(replaced(text[:-1], at, b"X"), engine=engine)[0] == at // 30 + 1, at


@pytest.mark.parametrize(
    ("lines_above", "label", "columns"),
    [
        (2, b"", [0, 1, 2, 14, 15, 16, 27, 28, 29]),
        (70, b"", [0, 14, 28, 29]),
        (70, b":", [0, 1, 2]),
    ],
    ids=["variable-width", "euler", "fixed-width"],
)
@pytest.mark.slow
@needs_kernel
@pytest.mark.kernel
def test_every_byte_in_place_of_a_good_one(lines_above, label, columns):
    lines = [label + line for line in LINES[: lines_above + 3]]
    start = len(b"".join(lines[:lines_above]) + label)
    text = b"".join(lines)
    for column, byte in product(columns, range(256)):
        at = start + column
        expected = outcome(replaced(text, at, bytes([byte])), engine="python")
        for engine in kernel.NATIVE_ENGINES:
            assert outcome(replaced(text, at, bytes([byte])), engine=engine) == expected, byte


def test_a_repeated_card_however_the_sorted_hands_interleave(native):
    nine = ["2C", "3D", "5H", "7S", "8C", "TD", "JH", "KS", "AC"]
    lines = []
    n_in_one_hand = 0
    for repeated in range(9):
        ten = nine[: repeated + 1] + nine[repeated:]
        for places in combinations(range(10), 5):
            first = [ten[place] for place in places]
            second = [ten[place] for place in range(10) if place not in places]
            lines.append(" ".join(first + second).encode() + b"\n")
            n_in_one_hand += first.count(nine[repeated]) != 1
    # The good lines between them let the kernel return to its fastest path.
    total = outcome(io.BytesIO((PLAIN * 2).join([b"", *lines])), engine=native, skip_bad=True)
    assert (total.bad, total.shared) == (n_in_one_hand, len(lines) - n_in_one_hand)


@pytest.mark.parametrize("breakdown", [False, True])
def test_a_card_repeated_in_any_two_places(native, breakdown):
    for number, (first, second) in enumerate(3 * list(combinations(range(10), 2))):
        card = LINES[number][3 * first :][:2]
        file = replaced(PLAIN, 30 * number + 3 * second, card)
        line, cause = outcome(file, engine=native, strict=True, breakdown=breakdown)
        assert line == number + 1
        assert ("twice" in cause) == (first // 5 == second // 5)


UNICODE_PIECES = [*"é李Жſ１²—·\xa0\u0301\ufeff\ufe0f♠♞🔥🂡🃏𠀀", "Th", "Zo", "10"]


def spelled(source, cards, own, style):
    """One round. The style seeds the choices that a run of lines has in common."""
    fixed = random.Random(style)
    case = fixed.choice([str.upper, str.lower, str])
    cards = [case(card) for card in cards]
    if fixed.random() < 0.3:
        spade = fixed.choice(["♠", "♤\ufe0f", "s"])
        cards = [card.replace("T", "10").replace("7", "07").replace("s", spade) for card in cards]
    gap = fixed.choice([" ", " ", ",", "", "\t", "|", '","', "_", "·", None])
    groups = [cards[start : start + own] for start in range(0, len(cards), own)]
    hands = [(" " * source.randint(1, 3) if gap is None else gap).join(group) for group in groups]
    start = fixed.choice(["", "", " ", "Black: ", f"{source.randrange(120)},", "é ", "No #7 "])
    if fixed.random() < 0.2:
        start = "".join(source.choices(UNICODE_PIECES, k=source.randint(1, 3))) + ": "
    line = start + fixed.choice([" ", " ", "", " | ", " vs ", ",", "\t", "] ["]).join(hands)
    return line + fixed.choice(["", "", " ", ",win", " # As"]) + fixed.choice(["\n", "\r\n", "\r"])


ODD_LINES = ["", "", "\n", "# note\n", "Part two\r\n", "Hands as dealt\n", ",,,\n", "? ?\n", "17\n"]
ODD_LINES += ["p1,p2\n", "Hand 2, table 3\n", "AsKsx\n", "# p2 p1\n", "\0\0", "♠ ♥\n"]
ODD_LINES += ["#", " # ", "Hand #", '"#",p2,p1\n', "Table #3 as 2c\n", "empty,best\n"]
ODD_LINES += ["id p2 p1\n", "...\n", "#2c,", "#REF!\n", "#\t", "#a,b,c\n", "P2: "]
ODD_LINES += ["#12,", "#N/A ", '"two\nlines",', '5" ', "Player 2 beats Player 1\n", "a\nb\n\nc\n"]
ODD_LINES[9:9] = ["Раздача 5 — финал\n", "— —\n", "€ €\n", "?? — ??\n", "é p2 p1\n", "Théo\n"]
DAMAGE = [
    b"",
    b"As",
    b"\0\0",
    "♠".encode(),
    "é".encode(),
    "—".encode(),
    "李".encode()[:2],
    b"\xe0\x83\xa9",  # an overlong é
    b"\xf8\x90\x80\x80",
    *(bytes([b]) for b in b' |##\n\r01AS,;"\0\xe2\x99\xef\xff'),
]


CHANCES = {"strict": 0.3, "skip_bad": 0.7, "breakdown": 0.4, "comments": 0.85}


BREAKS = ["\n", "\r\n", '"a\nb"', '"a ""b""\n\n#c"', '"a\nb,"', '"a\rb\n"', ' "a\nb"']
REMARKS = ["NA", "as is", "p2", "Kd Kh", "#3", "a, b", "é", "-"]


def table_of(source, game, players):
    """A header, and rows that mostly fit it."""
    own, board = oracle.SIZES[game]
    columns = [(f"p{p + 1}", slice(p * own, (p + 1) * own)) for p in range(players)]
    columns += [("board", slice(own * players, None))] * bool(board)
    if source.random() < 0.5:
        columns = [
            (f"{name}_{i + 1}", slice(part.start + i, part.start + i + 1))
            for name, part in columns
            for i in range(board if name == "board" else own)
        ]
    columns += source.sample([("best", slice(1)), ("empty", slice(0))], source.randrange(3))
    source.shuffle(columns)
    delimiter, gap = source.choice(",;\t| "), source.choice(["", " ", ","])
    quote, ten = source.choice(["", '"']), source.choice(["T", "10"])
    names = [name for name, _ in columns]
    if source.random() < 0.4:  # names that we do not know
        names = [f"col{letter}" for letter in ascii_lowercase[: len(names)]]
    lines = [delimiter.join(names) + "\n"]
    for _ in range(source.choice([3, 70, 200])):
        cards = oracle.rich_cards(source, game, own * players + board)
        remark = source.choice(REMARKS) if source.random() < 0.1 else ""
        cells = (gap.join(cards[part]) or remark for _, part in columns)
        row = delimiter.join(quote + cell + quote for cell in cells)
        if source.random() < 0.1:  # a line break, most often inside quotes
            row = row.replace(source.choice(['""', gap or "s"]), source.choice(BREAKS), 1)
        lines.append(row.replace("T", ten) + "\n")
        if source.random() < 0.03:
            lines.append(
                source.choice([lines[0], " ".join(cards) + "\n", *ODD_LINES[:9], *ODD_LINES[-19:]])
            )
    return lines


LABELS = [
    "p{}",
    "Player {}",
    '"hand_{}"',
    "P.{}",
    "player {} cards",
    "Zoë p{}",
    "seat {}",
    "hero{}",
    "Зоя{}",
]
NOT_LABELS = ["", "", "", "", "", "Hand 2 ", "p7 ", "river ", "Turner ", "Player one ", "é", "#"]


def labelled_lines(source, game, players):
    """Rounds whose labels mostly keep the first round's order."""
    own, board = oracle.SIZES[game]
    style = source.choice(LABELS)
    parts = [(style.format(p + 1), slice(p * own, (p + 1) * own)) for p in range(players)]
    parts += [(source.choice(["Board", ""]), slice(own * players, None))] * bool(board)
    if source.random() < 0.5:
        source.shuffle(parts)
    lines = []
    for number in range(source.choice([3, 70, 200])):
        cards = oracle.rich_cards(source, game, own * players + board)
        is_odd = source.random() < 0.1
        pieces = []
        for label, part in source.sample(parts, len(parts)) if is_odd else parts:
            if is_odd:
                label = source.choice(NOT_LABELS) + source.choice([label, label, label.upper(), ""])
            pieces.append(f"{label}: {' '.join(cards[part])}")
        lines.append(f"{number % 12} {', '.join(pieces)}{source.choice(['', ' p2 wins'])}\n")
        if source.random() < 0.1:
            lines.append(source.choice(ODD_LINES))
    return lines


OTHER_VALUES = [None, 7, "JC", "4d5c-x", 'a "#" {b:', "\\", "é♠", {"p1": 3}, "p2", ["As", "Ks"]]


def json_lines(source, game, players):
    """Objects whose keys mostly keep the first round's order."""
    own, board = oracle.SIZES[game]
    style = source.choice(["p{}", "p{}", "hero{}", "é{}", "p{}_x"])
    parts = [(style.format(p + 1), slice(p * own, (p + 1) * own)) for p in range(players)]
    parts += [("board", slice(own * players, None))] * bool(board)
    shape = source.choice([" ".join, list, lambda hand: {"by": 1, "cards": "".join(hand)}])
    ensure_ascii = source.random() < 0.5
    lines = []
    for number in range(source.choice([3, 70, 200])):
        cards = oracle.rich_cards(source, game, own * players + board)
        items = [("id", number), *((key, shape(cards[part])) for key, part in parts)]
        while items and source.random() < 0.15:
            key = source.choice(["x", "x", "p9", *dict(items)])
            value = source.choice([*OTHER_VALUES, items.pop()[1]] if number % 2 else OTHER_VALUES)
            items.insert(source.randrange(len(items) + 1), (key, value))
        lines.append(json.dumps(dict(items), ensure_ascii=ensure_ascii) + "\n")
        if source.random() < 0.05:
            lines.append(source.choice(ODD_LINES))
    return lines


def generated(seed):
    source = random.Random(seed)
    game = source.choice(["five-card", "five-card", "no-wheel", "holdem", "shortdeck"])
    players, (own, board) = source.choice([1, 2, 2, 2, 2, 3]), oracle.SIZES[game]
    writer = source.choice(
        [table_of, table_of, labelled_lines, labelled_lines, json_lines, None, None]
    )
    lines = writer(source, game, players) if writer else []
    for _ in range(0 if lines else source.randint(1, 4)):
        style = source.choice([source.random(), None])
        for _ in range(source.choice([1, 3, 20, 70, 140])):
            cards = oracle.rich_cards(source, game, own * players + board)
            if source.random() < 0.01:
                cards[source.randrange(len(cards))] = source.choice(oracle.DECK)
            lines.append(spelled(source, cards, own, style or source.random()))
        lines.append(source.choice(ODD_LINES))
    text = bytearray("".join(lines).encode())
    for _ in range(source.choice([0, 0, 1, 5, 40])):
        at, size = source.randrange(len(text)), source.randrange(3)
        text[at : at + size] = source.choice(DAMAGE)
    options = {name: source.random() < chance for name, chance in CHANCES.items()}
    if writer and source.random() < 0.2:
        own_names = ["hero1", "hero2", "hero3"] if writer is labelled_lines else ["p1", "p2", "p3"]
        options["columns"] = own_names[:players] + ["board"] * bool(board)
    return bytes(text), {"game": game, "players": players, **options}


@pytest.mark.kernel
@needs_kernel
@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(range(40, 220), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_random_spellings_with_random_damage(seeds):
    for seed in seeds:
        text, options = generated(seed)
        expected = outcome(io.BytesIO(text), engine="python", **options)
        for engine in kernel.NATIVE_ENGINES:
            assert outcome(io.BytesIO(text), engine=engine, **options) == expected, (seed, engine)


@pytest.mark.slow
def test_every_character_beside_a_card(native):
    """A letter spoils the card that it touches, and any other character does not."""
    characters = [chr(code) for code in range(0x80, 0x20000) if not 0xD800 <= code < 0xE000]
    characters = [c for c in characters if c not in "♣♦♥♠♧♢♡♤" and not "🂠" <= c <= "\U0001f0ff"]
    line = LINES[0].decode()
    text = line + "".join(character + line for character in characters)
    total = outcome(io.BytesIO(text.encode()), engine=native, skip_bad=True)
    letters = sum(bool(re.match(r"\w", character)) for character in characters)
    assert (total.rounds, total.bad) == (1 + len(characters) - letters, letters)


@pytest.mark.parametrize("edge", [1000, BLOCK_SIZE])
@pytest.mark.slow
def test_every_offset_from_a_vectors_and_a_blocks_edge(native, write, edge):
    mixed = spellings.spelled([line.decode().strip() for line in LINES[:70]], "mixed").encode()
    tail = b"10H 9\xe2\x99 x\r\n".join(
        [LINES[0].replace(b"H", "♥".encode()), mixed, b"title\n", mixed]
    )
    filler = b"".join(LINES[0] if n % 7 else b"#" * 999 + b"\n" for n in range(2000))
    start = filler[: filler.rindex(b"\n", 0, edge + 30 - 999) + 1] if edge > 1000 else LINES[0]
    expected = outcome(io.BytesIO(start + b"\n" + tail), engine="python", skip_bad=True)
    assert expected.bad == 4
    for offset in range(70):
        text = start + b" " * (edge - len(start) - offset) + b"\n" + tail
        with open(write(text), "rb") as stream:
            for source in stream, "poker.txt":
                found = outcome(source, engine=native, skip_bad=True)
                notes = tuple(note._replace(file=None) for note in found.notes)
                assert found._replace(notes=notes) == expected
