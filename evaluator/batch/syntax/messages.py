"""Says why a line is not a round, and what would help."""

import re
from collections.abc import Sequence

from evaluator.batch.counts import SKIP_BAD
from evaluator.batch.options import Options
from evaluator.batch.syntax.grammar import count_cards
from evaluator.batch.syntax.names import BOARD, names_in
from evaluator.errors import FatalInputError, Hint, InputError, counted, quoted
from evaluator.rules.cards import CARD_PATTERN, WORD_PATTERN, cards_in_word
from evaluator.rules.games import GAMES
from evaluator.rules.notations import (
    JOKERS,
    is_like_a_card,
    is_numbers,
    why_not_card,
    why_not_round,
)

COLUMNS = Hint("to name the card columns in the round's order, use", columns=...)
NO_COMMENTS = Hint("if # is ordinary text here, use", comments=False)

ZEROED = "NUL bytes, as a crash or a broken download leaves, may hide rounds"
USUAL_ORDER = "write the hands in the players' order, and the board last"

_USUAL_GAMES = "five-card", "stud", "holdem", "omaha", "omaha5", "omaha6"


def check_is_text(line: str) -> None:
    """Refuses what a crash, a broken download, another encoding or another format leaves."""
    if re.search(r"(?:[\t -~]\x00){3}", line):
        hint = Hint("save it as UTF-8, or use", encoding="utf-16")
        raise InputError("this looks like UTF-16 text", hints=[hint])
    if re.search(r"[\x01-\x08\x0e-\x19\x1c-\x1f]", line.replace("\x1b[", "")):
        raise InputError("this is not text: save a spreadsheet as CSV, and unpack an archive")
    if "\0\0" in line:
        raise InputError(ZEROED)


def check_notation(line: str, round_size: int) -> None:
    """Refuses a line in which we find no cards, if it has a round in some other form."""
    check_is_text(line)
    if notation := why_not_round(line, round_size):
        raise InputError(notation)


def wrong_count(text: str, row: str, options: Options, hints: Sequence[Hint] = ()) -> InputError:
    """`text` is the part of the row that is read. The hints are for a row with no other fault."""
    check_is_text(text)
    found = count_cards(text)
    missing = options.round_size - found
    cause = f"expected {options.round_size} cards, found {found}"
    if notation := why_not_round(text, options.round_size):
        return InputError(f"{cause}; {notation}")
    if typo := typo_in(text, missing):
        return InputError(cause + typo)
    if missing > 0 and count_cards(row) > found:
        return InputError(f"{cause}; # starts a comment", hints=[NO_COMMENTS])
    return InputError(cause, hints=hints)


def wrong_first_round(
    text: str, row: str, above: list[str], has_names: bool, options: Options
) -> InputError:
    """Also says which options would fit the row, and the names on it or above it."""
    found = count_cards(text)
    hints = what_would_fit(found, set(), options)
    if has_names and found > options.round_size and not options.columns:
        hints.append(COLUMNS)
    return wrong_count(text, row, options, hints)


def wrong_field(field: str, name: str, size: int) -> str | None:
    """What is wrong with a field that should hold so many cards, if anything."""
    found = count_cards(field)
    if found == size:
        return None
    cause = f"expected {counted(size, 'card')} under {quoted(name)}, found {found}"
    return cause + typo_in(field, size - found)


def check_board_is_named(names: str, options: Options) -> None:
    """Where a hand is as large as the board, only a name can tell them apart."""
    is_named = any(name.owner == BOARD for name in names_in(names, options))
    if options.rules.own == options.rules.board and not is_named:
        cause = "a hand is as large as the board, and no name says which cards are the board"
        raise FatalInputError(cause, hints=[COLUMNS])


def typo_in(text: str, n_missing: int) -> str:
    """A clause that blames a word, if mistyped cards account for all that are missing."""
    if n_missing <= 0:
        return ""
    words = re.findall(rf"(?>{WORD_PATTERN})(?!:)|[{JOKERS}]", text)
    others = [word for word in words if not cards_in_word(word)]
    for word in others:
        if reason := why_not_card(word):
            return f"; {quoted(word)} is not a card: {reason}"
    packed = [word for word in others if is_damaged_hand(word)]
    single = [word for word in others if is_like_a_card(word)]
    if packed or len(single) == n_missing:
        return f"; {quoted((packed or single)[0])} is not a card"
    return ""


def is_damaged_hand(text: str) -> bool:
    """No ordinary word starts with two cards, or holds four in a row, though "Jacks" has two."""
    return bool(re.search(rf"\b(?:{CARD_PATTERN}){{2}}|(?:{CARD_PATTERN}){{4}}", text))


def what_would_fit(n_cards: int, named: set[int], options: Options) -> list[Hint]:
    """The games and numbers of players that have so many cards, and need the fewest changes."""
    ways = []
    for name in dict.fromkeys([options.game, *_USUAL_GAMES]):
        players, spare = divmod(n_cards - GAMES[name].board, GAMES[name].own)
        if not spare and 1 <= players <= GAMES[name].max_players:
            way = {"game": name, "players": players}
            ways.append({key: way[key] for key in way if way[key] != getattr(options, key)})
    nearest = [way for way in ways if way and len(way) == min(map(len, ways))]
    lead = f"{n_cards} cards fit"
    return [Hint("or" if index else lead, **way) for index, way in enumerate(nearest)]


def sizes_of(options: Options) -> str:
    game = options.rules
    return " + ".join(str(size) for size in [game.own] * options.players + [game.board] if size)


def missing_column(name: str, above: Sequence[str]) -> InputError:
    cause = f"no column, key or label is named {quoted(name)}"
    if above:
        cause += f"; the line above is {quoted(above[-1])}"
    hint = Hint("give each name once, between commas, or leave out", columns=...)
    return FatalInputError(cause, hints=[hint])


def columns_do_not_fit(options: Options) -> InputError:
    cause = f"the given names do not divide the cards into {sizes_of(options)}"
    return FatalInputError(cause, hints=[COLUMNS])


def not_a_round(line: str) -> str:
    return quoted(line.strip("\ufeff \t")) + " is not a round"


def no_rounds(
    lead: str, first_bad: InputError | None, titles: Sequence[tuple[int, str]]
) -> InputError:
    """Adds the best clue to why a file has no rounds."""
    if first_bad:
        cause = f"{lead}; on line {first_bad.line}, {first_bad.cause}"
        return FatalInputError(cause, hints=[h for h in first_bad.hints if h is not SKIP_BAD])
    if not titles:
        return FatalInputError(f"{lead}: it has only blank lines and comments", hints=[NO_COMMENTS])
    for number, title in titles:
        if is_numbers(title):
            cause = "the cards are numbers: write each as a rank and a suit, such as AS"
            return FatalInputError(f"{lead}; on line {number}, {cause}")
    number, title = titles[0]
    hints = [Hint("if the text is not UTF-8, use", encoding=...)] if "\ufffd" in title else []
    return FatalInputError(f"{lead}; on line {number}, {not_a_round(title)}", hints=hints)
