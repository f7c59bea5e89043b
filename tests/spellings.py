"""Ways to write a round, each of which must stay on the vector path."""

import random
import re

_SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
_HOLLOW = dict(zip("CDHS", "♧♢♡♤", strict=True))
NAMES = ["Zoë", "李", "Théo", "Adèle", "Дмитрий", "Thảo", "محمد", "Ōs—🔥", "Ж\xa0\uff1a"]


def tens(line):
    return line.replace("T", "10")


def suits(line, symbols, after=""):
    return re.sub("[CDHS]", lambda suit: symbols[suit[0]] + after, line)


def packed(line):
    return f"{line[:14]},{line[15:]}".replace(" ", "")


VARIABLE_WIDTH = {
    "tens": lambda line, source: tens(line),
    "zero padded": lambda line, source: tens(re.sub("([2-9])", r"0\1", line)).lower(),
    "ragged": lambda line, source: re.sub(" ", lambda _: source.choice([" ", "   ", "\t"]), line),
    "index": lambda line, source: f"{source.randrange(10 ** source.randint(1, 12))},{line}",
    "label": lambda line, source: f"{source.choice(['Al', 'Ashley', 'AsKsy'])}: {line}",
    "result": lambda line, source: f"{line},{source.choice(['win', 'three of a kind', 'that'])}",
    "wide": lambda line, source: f"{'x' * source.randrange(900)} {line}",
    "quoted": lambda line, source: '"' + tens(line).replace(" ", '","') + '"\r',
    "packed": lambda line, source: tens(packed(line)),
    "bars": lambda line, source: "|" + tens(line).replace(" ", "|") + "|",
    "symbols": lambda line, source: suits(tens(line), source.choice([_SYMBOLS, _HOLLOW])),
    "packed symbols": lambda line, source: suits(tens(packed(line)), _SYMBOLS),
    "selectors": lambda line, source: suits(line, _SYMBOLS, "\ufe0f"),
    "comments": lambda line, source: f"{line} # {'As é ' * source.randrange(300)}",
    "number signs": lambda line, source: f"Hand #{source.randrange(999)}: {line}",
    "alphabets": lambda line, source: f"{source.choice(NAMES)}: {line} {source.choice(NAMES)}",
    "blank lines": lambda line, source: line + source.choice(["\n", "\n-----", "\n# a note", ""]),
}
_WAYS = list(VARIABLE_WIDTH.values())
VARIABLE_WIDTH["mixed"] = lambda line, source: source.choice(_WAYS)(line, source)


def spelled(lines, name):
    source = random.Random(name)
    return "".join(VARIABLE_WIDTH[name](line, source) + "\n" for line in lines)
