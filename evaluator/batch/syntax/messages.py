"""Says why a line is not a round, and what would help."""

import re
from collections.abc import Sequence

from evaluator.batch.counts import SKIP_BAD
from evaluator.batch.options import Options
from evaluator.batch.syntax.grammar import count_cards, groups_fit
from evaluator.batch.syntax.names import BOARD, every_name_in, names_in
from evaluator.errors import FatalInputError, Hint, InputError, counted, quoted
from evaluator.rules import notations
from evaluator.rules.cards import CARD_PATTERN, PLAYING_CARDS, WORD_PATTERN, cards_in_word
from evaluator.rules.games import GAMES

COLUMNS = Hint("to name the card columns in the round's order, use", columns=...)
NO_COMMENTS = Hint("if # is ordinary text here, use", comments=False)

ZEROED = "NUL bytes, as a crash or a broken download leaves, may hide rounds"
USUAL_ORDER = "write the hands in the players' order, and the board last"

_NOT_TEXT = "this is not text: save a spreadsheet as CSV, and unpack an archive"
_USUAL_GAMES = "five-card", "stud", "omaha", "omaha5", "omaha6"  # after hold'em
_PNG_OR_TAR = r"^\ufffdPNG$|\0ustar"
# An indented key or string, or else several objects in one array.
_PART_OF_JSON = r'\s+(?:[\[{]?"[^"]*"\s*:.*|"[^"]*",?)|\[\s*\{.*\},\s*\{.*'


def check_is_text(line: str) -> None:
    """Refuses what a crash, a broken download, another encoding or another format leaves."""
    if re.search(_PNG_OR_TAR, line):
        raise FatalInputError(_NOT_TEXT)
    if re.search(r"(?:[\t -~]\x00){3}", line):
        hint = Hint("save it as UTF-8, or use", encoding="utf-16")
        raise InputError("this looks like UTF-16 text", hints=[hint])
    if re.search(r"[\x01-\x08\x0e-\x19\x1c-\x1f]", line.replace("\x1b[", "")):
        raise InputError(_NOT_TEXT)
    if "\0\0" in line:
        raise InputError(ZEROED)


def check_notation(line: str, round_size: int) -> None:
    """Refuses a line in which we find no cards, if it has a round in some other form."""
    check_is_text(line)
    if notation := notations.why_not_round(line, round_size):
        raise InputError(notation)


def wrong_count(text: str, row: str, options: Options, hints: Sequence[Hint] = ()) -> InputError:
    """`text` is the part of the row that is read. The hints are for a row with no other fault."""
    check_is_text(text)
    found = count_cards(text)
    missing = options.round_size - found
    cause = f"expected {options.round_size} cards, found {found}"
    if notation := notations.why_not_round(text, options.round_size):
        return InputError(f"{cause}; {notation}")
    if typo := typo_in(text, missing):
        return InputError(cause + typo)
    if missing > 0 and count_cards(row) > found:
        return InputError(f"{cause}; # starts a comment", hints=[NO_COMMENTS])
    return InputError(
        cause + _extra_in(text, options.rules.boundaries(options.players)), hints=hints
    )


def wrong_first_round(
    text: str, row: str, above: list[str], has_names: bool, options: Options
) -> InputError:
    """Also says which options would fit the row, and the names on it or above it."""
    found = count_cards(text)
    if re.fullmatch(_PART_OF_JSON, row):
        cause = "this looks like a JSON array that spans lines, or has several rounds on one"
        return InputError(f"{cause}: write each round on a line of its own")
    # A title may name one player in passing, so only a line that names several counts.
    named = [{name.owner for name in every_name_in(line, options)} for line in [*above, text]]
    named = [owners for owners in named if {0, 1} <= owners and not options.columns]
    hints = what_would_fit(found, named[-1] if named else set(), options)
    if has_names and found > options.round_size and not options.columns:
        hints.append(COLUMNS)
    return wrong_count(text, row, options, hints)


def wrong_field(field: str, name: str, size: int) -> str | None:
    """What is wrong with a field that should hold so many cards, if anything."""
    found = count_cards(field)
    if found == size:
        return None
    cause = f"expected {counted(size, 'card')} under {quoted(name)}, found {found}"
    return cause + typo_in(field, size - found) + _extra_in(field, (0, size))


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
    words = re.findall(rf"(?>{WORD_PATTERN})(?!:)|[{notations.JOKERS}]", text)
    others = [word for word in words if not cards_in_word(word)]
    for word in others:
        if reason := notations.why_not_card(word):
            return f"; {quoted(word)} is not a card: {reason}"
    packed = [word for word in others if is_damaged_hand(word)]
    single = [word for word in others if notations.is_like_a_card(word)]
    if packed or len(single) == n_missing:
        return f"; {quoted((packed or single)[0])} is not a card"
    return ""


def _extra_in(text: str, boundaries: Sequence[int]) -> str:
    """A clause that names the card without which the others fall into hands, if one is extra."""
    runs: list[list[str]] = [[]]  # of cards that stand together
    for word in re.findall(rf"{WORD_PATTERN}|[,;|\t\]]", text.translate(PLAYING_CARDS)):
        if cards_in_word(word):
            runs[-1] += re.findall(CARD_PATTERN, word)
        elif runs[-1]:
            runs.append([])
    cards = [card for run in runs for card in run]
    if len(cards) <= boundaries[-1]:
        return ""
    n_extra = len(cards) - boundaries[-1]
    extra = cards[-n_extra]
    for suspect in sorted((run for run in runs if len(run) >= n_extra), key=len, reverse=True):
        sizes = [len(run) - n_extra if run is suspect else len(run) for run in runs]
        if groups_fit(sizes, boundaries):
            extra = suspect[-n_extra]  # the last of the shortest runs is the likeliest
    return (
        f"; {quoted(extra)} is extra" if n_extra == 1 else f"; the first extra is {quoted(extra)}"
    )


def is_damaged_hand(text: str) -> bool:
    """No ordinary word starts with two cards, or holds four in a row, though "Jacks" has two."""
    return bool(re.search(rf"\b(?:{CARD_PATTERN}){{2}}|(?:{CARD_PATTERN}){{4}}", text))


def what_would_fit(n_cards: int, named: set[int], options: Options) -> list[Hint]:
    """Each usual game that has so many cards, and has the owners that the file names, if any."""
    hints: list[Hint] = []
    for name in dict.fromkeys(["holdem", options.game, *_USUAL_GAMES]):
        game = GAMES[name]
        players, spare = divmod(n_cards - game.board, game.own)
        if spare or not 1 <= players <= game.max_players:
            continue
        if named and (
            named - {BOARD} != set(range(players)) or (BOARD in named and not game.board)
        ):
            continue
        way = {"game": name, "players": players}
        if changes := {key: way[key] for key in way if way[key] != getattr(options, key)}:
            hints.append(Hint("or" if hints else f"{n_cards} cards fit", **changes))
    return hints


def sizes_of(options: Options) -> str:
    game = options.rules
    return " + ".join(str(size) for size in [game.own] * options.players + [game.board] if size)


def by_seat(options: Options) -> Hint:
    seats = (f"p{player + 1}" for player in range(options.players))
    return Hint("to read by seat, use", columns=",".join(seats))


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
        if notation := notations.why_not_title(title):
            return FatalInputError(f"{lead}; on line {number}, {notation}")
    number, title = titles[0]
    hints = [Hint("if the text is not UTF-8, use", encoding=...)] if "\ufffd" in title else []
    return FatalInputError(f"{lead}; on line {number}, {not_a_round(title)}", hints=hints)
