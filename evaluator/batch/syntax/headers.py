"""Decides which line is a file's header, and what it says about the order of the cards.

__init__.py lists the numbered rules.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from evaluator.batch.options import plain_name
from evaluator.batch.syntax.grammar import count_cards, hand_boundaries, straddles
from evaluator.batch.syntax.mapping import (
    ColumnMapping,
    Dialect,
    Header,
    NamedColumn,
    left_to_right,
    row_fields,
    split_fields,
)
from evaluator.batch.syntax.names import (
    BOARD,
    VERSUS,
    implied_sizes,
    owners_of,
    players_mentioned,
)
from evaluator.errors import FatalInputError, InputError, quoted
from evaluator.rules.cards import WORD_PATTERN

Sizes = dict[NamedColumn, int]  # the cards in each named column

WAY_OUT = "name the card columns, in the round's order, with --columns"


def choose_mapping(candidates: Sequence[Header], row: str, dialect: Dialect) -> ColumnMapping:
    """Finds the header among the lines above the first round, which is `row`."""
    # The line that names the most is tried first. Among equals, fields go before words, and a later
    # line before an earlier one.
    ranked = sorted(
        candidates,
        key=lambda header: (len(header.columns), header.delimiter != " ", header.line),
        reverse=True,
    )
    if dialect.columns:
        _check_given_names(ranked[0] if ranked else None, dialect)
    lined_up = (line_up(header, row, dialect) for header in ranked)
    mapping = next(filter(None, lined_up), left_to_right(dialect)._replace(first_round=row))
    chosen = mapping.header
    for other in ranked:
        if chosen and other.line == chosen.line:
            continue
        if not (chosen and _names_every_card(chosen, dialect)):
            _refuse_near_miss(other, row, dialect)
        if chosen and disagrees(other, mapping, dialect):
            first, second = sorted([chosen.line, other.line])
            cause = f"the headers on lines {first} and {second} give different orders"
            raise FatalInputError(f"{cause}: remove one of them")
    return mapping


def line_up(header: Header, row: str, dialect: Dialect) -> ColumnMapping | None:
    """Rule 1: a header lines up with the first round, or holds only the names of card columns.

    Returns the mapping that the header gives, or None if the line is a mere title or comment.
    """
    if _is_punctuated(header) and not _names_only_cards(header, dialect):
        return None
    mapping = (
        _by_named_fields(header, row, dialect)
        or _by_other_fields(header, row, dialect)
        or _by_names_alone(header, row, dialect)
        or _by_partial_names(header, row, dialect)
    )
    return mapping._replace(header=header, first_round=row) if mapping else None


def check_agreement(later: Header, mapping: ColumnMapping, dialect: Dialect) -> None:
    """Rule 2: refuses a header below the first round, if it changes which card is whose."""
    if disagrees(later, mapping, dialect):
        before = f"that line {mapping.header.line} gave" if mapping.header else "above it"
        raise FatalInputError(
            f"this header changes the order of the columns {before}: split the file here"
        )


def disagrees(other: Header, mapping: ColumnMapping, dialect: Dialect) -> bool:
    """Whether the line is a second header, and lays the cards out in another way."""
    if mapping.header:
        ours, theirs = ([*map(plain_name, header.names)] for header in (mapping.header, other))
        if ours == theirs or other.text == mapping.header.text:
            return False
        if sorted(ours) == sorted(theirs) and can_be_rearranged(mapping.header):
            return True
    if not _names_much(other, dialect):
        return False
    try:
        rival = line_up(other, mapping.first_round, dialect)
    except InputError:
        return True
    if not rival and other.delimiter != " " and _names_every_card(other, dialect):
        rival = _in_named_order(other, implied_sizes(other, dialect), dialect)  # for other rows
    if not rival:
        return False
    moves_fields = bool(mapping.ignored and rival.sizes and rival.sizes != mapping.sizes)
    return rival.order != mapping.order or moves_fields


def can_be_rearranged(header: Header) -> bool:
    """Whether its names are single words, so that the same words in another order are no title."""
    return all(re.fullmatch(r"\S*", name) for name in header.names)


def _by_named_fields(header: Header, row: str, dialect: Dialect) -> ColumnMapping | None:
    """The usual case: the fields under the known names hold the round, and the rest are ignored."""
    n_names = len(header.names)
    ignored = frozenset(range(n_names)).difference(column.field for column in header.columns)
    found = [count_cards(f) for f in row_fields(row, header.delimiter, ignored, n_names, dialect)]
    sizes = {column: found[column.field] for column in header.columns if column.field < len(found)}
    as_many_fields = len(found) <= n_names <= len(split_fields(row, header.delimiter))
    if _holds_a_round(sizes, dialect) and not any(found[n_names:]):
        # A row may lack a header's last fields. Prose, though, has to line up to its end.
        may_be_prose = header.is_comment or header.delimiter == " "
        lacks_last_word = _is_bare_words(header) and len(found) == n_names - 1
        if may_be_prose and not as_many_fields and not lacks_last_word:
            return None
    elif as_many_fields and _is_sound_despite(sizes, header, dialect):
        sizes = implied_sizes(header, dialect)  # which this row then fails
    else:
        return None
    by_field = {column.field: size for column, size in sizes.items()}
    return _in_named_order(header, sizes, dialect)._replace(
        delimiter=header.delimiter,
        sizes=tuple(by_field.get(field, 0) for field in range(n_names)),
        ignored=ignored,
    )


def _is_sound_despite(sizes: Sizes, header: Header, dialect: Dialect) -> bool:
    """Whether a first row that does not fit is at fault, and not our reading of the names."""
    if header.delimiter == " " or not _names_every_card(header, dialect):
        return False
    implied = implied_sizes(header, dialect)
    if len(implied) == len(header.names):
        return True
    return any(sizes.get(column) == implied[column] for column in implied if column.owner != BOARD)


def _by_other_fields(header: Header, row: str, dialect: Dialect) -> ColumnMapping | None:
    """The fields line up, but the known names do not cover the round: it reads left to right."""
    n_names = len(header.names)
    whole_fields = split_fields(row, header.delimiter)
    if header.delimiter == " " or len(whole_fields) < n_names:
        return None
    is_remark = bool(header.columns) or not can_be_rearranged(header)
    if header.is_comment and is_remark and not _names_much(header, dialect):
        return None  # such as "# Hand 2, continued"
    cardless = {field for field in range(n_names) if not count_cards(whole_fields[field])}
    sizes = [count_cards(f) for f in row_fields(row, header.delimiter, cardless, n_names, dialect)]
    if len(sizes) > n_names:
        return None
    sizes += [0] * (n_names - len(sizes))
    if dialect.columns:
        raise InputError(_given_columns_misfit(header, sizes, dialect))
    if sum(sizes) != dialect.round_size:
        return None
    if dialect.round_size in sizes and not header.columns and not can_be_rearranged(header):
        return None  # a title with a comma, over a round that has a remark beside it
    _check_left_to_right(header, sizes, dialect)
    boundaries = hand_boundaries(dialect.game, dialect.players)
    cuts = [0, *accumulate(sizes)]
    named = {column.field for column in header.columns}
    ignored = frozenset(field for field, size in enumerate(sizes) if not size) - named
    if not ignored or any(straddles(start, stop, boundaries) for start, stop in pairwise(cuts)):
        return left_to_right(dialect)  # the row's own grouping is checked as in any other file
    return left_to_right(dialect)._replace(
        delimiter=header.delimiter, sizes=tuple(sizes), ignored=ignored
    )


def _by_names_alone(header: Header, row: str, dialect: Dialect) -> ColumnMapping | None:
    """The row is not cut as the header is, as under "p2 p1", so the names give only the order."""
    if not _names_every_card(header, dialect):
        return None
    aligns = sum(_align(header, row, dialect) or ()) == dialect.round_size
    if aligns or dialect.columns or _names_only_cards(header, dialect):
        return _in_named_order(header, implied_sizes(header, dialect), dialect)
    return None


def _by_partial_names(header: Header, row: str, dialect: Dialect) -> ColumnMapping | None:
    """For headers such as "board hero villain", which name too little to give an order."""
    if dialect.columns or _names_every_card(header, dialect) or not _names_much(header, dialect):
        return None
    if len(header.columns) == len(header.names):
        sizes: list[int] | None = [0] * len(header.names)
    elif any(column.owner == BOARD for column in header.columns):
        sizes = _align(header, row, dialect)
    else:
        return None
    if sizes is None:
        return None
    _check_left_to_right(header, sizes, dialect)
    return left_to_right(dialect)


def _check_left_to_right(header: Header, sizes: list[int], dialect: Dialect) -> None:
    """Refuses a header whose names contradict reading the cards from left to right."""
    game = dialect.game
    owner_by_card = [player for player in range(dialect.players) for _ in range(game.own)]
    owner_by_card += [BOARD] * game.board
    starts = [0, *accumulate(sizes)]
    holds_anothers_card = any(
        owner != column.owner
        for column in header.columns
        for owner in owner_by_card[starts[column.field] : starts[column.field + 1]]
    )
    owners = [column.owner for column in header.columns if column.owner in owner_by_card]
    card_names = [name for name, size in zip(header.names, sizes, strict=True) if size]
    mentioned = players_mentioned(card_names)
    if holds_anothers_card or owners != sorted(owners) or mentioned != sorted(mentioned):
        cause = f"the cards do not lie as the header on line {header.line} names them"
        raise FatalInputError(f"{cause}: {WAY_OUT}")


def _align(header: Header, row: str, dialect: Dialect) -> list[int] | None:
    """Lines the names up with the row's words, and returns how many cards lie under each."""
    patterns = _row_patterns(row, dialect)
    if _is_bare_words(header):
        patterns.append(patterns[0] + "w")  # the last column may be empty, as a note often is
    for pattern in patterns:
        if sizes := _align_with(header, pattern, dialect):
            return sizes
    return None


def _align_with(header: Header, pattern: str, dialect: Dialect) -> list[int] | None:
    """A known name stands for its cards. Any other stands for one word, or for a hand."""
    implied = {column.field: size for column, size in implied_sizes(header, dialect).items()}
    sizes = []
    for field, name in enumerate(header.names):
        if not name:
            size, expected = 0, ""
        elif field in implied:
            size, expected = implied[field], "c" * implied[field]
        elif pattern.startswith("c"):
            size, expected = dialect.game.own, "c" * dialect.game.own
        else:
            size, expected = 0, "w"
        if not pattern.startswith(expected):
            return None
        pattern = pattern.removeprefix(expected)
        sizes.append(size)
    return None if pattern else sizes


def _row_patterns(row: str, dialect: Dialect) -> list[str]:
    """The row's pattern with its comment cut off, and with it left on, as a # may be a value."""
    return [_pattern_of(dialect.without_comment(row)), _pattern_of(row)]


def _pattern_of(text: str) -> str:
    """Writes "c" for each card and "w" for each other word: "17 AsKs QhQd" is "wcccc"."""
    pattern = ""
    for word in re.split(r"[\s,;|]+", text):
        if n_cards := count_cards(word):
            pattern += "c" * n_cards
        elif re.search(WORD_PATTERN, word) and word.lower().rstrip(".") not in VERSUS:
            pattern += "w"
    return pattern


def _refuse_near_miss(header: Header, row: str, dialect: Dialect) -> None:
    """Refuses a line that would change the reading, and only just fails to line up.

    It may be a title. But it may be a header over a faulty first row, and so we must not guess.
    """
    is_remark = header.is_comment and re.search("[,;] ", header.text)
    if is_remark or not _names_every_card(header, dialect):
        return
    implied = implied_sizes(header, dialect)
    card_fields = {column.field for column in implied}
    names = ["c" if field in card_fields else "w" for field in range(len(header.names))]
    same_runs = _runs(names) in map(_runs, _row_patterns(row, dialect))
    same_delimiter = header.delimiter != " " and header.delimiter in row
    reorders = _in_named_order(header, implied, dialect).reorders
    has_other_cards = not _is_punctuated(header) and _align(header, row, dialect) is not None
    names_are_adjacent = _is_bare_words(header) and _runs(names).count("c") == 1
    if has_other_cards or (reorders and (same_runs or same_delimiter or names_are_adjacent)):
        cause = f"this row does not fit line {header.line}, which looks like a header"
        raise FatalInputError(f"{cause}: correct the row, or remove that line")


def _runs(items: Sequence[str]) -> list[str]:
    return [item for item, _ in groupby(items)]


def _is_bare_words(header: Header) -> bool:
    """Whether each word of the line is one name, as in "p2 p1 note" but not "P2 vs Player 1"."""
    is_spaced = header.delimiter == " " and not header.is_comment
    return is_spaced and tuple(header.text.split()) == header.names


def _is_punctuated(header: Header) -> bool:
    """Whether the line was read as words, though it is a sentence or has fields."""
    return (
        header.delimiter == " " and re.search("[,;|]", header.text.partition(" # ")[0]) is not None
    )


def _names_every_card(header: Header, dialect: Dialect) -> bool:
    named = {column.owner for column in implied_sizes(header, dialect)}
    return named == set(owners_of(dialect))


def _names_only_cards(header: Header, dialect: Dialect) -> bool:
    return len(implied_sizes(header, dialect)) == sum(1 for name in header.names if name)


def _names_much(header: Header, dialect: Dialect) -> bool:
    """Whether it says more about the cards than a remark such as "Hand 2, table 3" does."""
    if _names_every_card(header, dialect) or (dialect.columns and header.columns):
        return True
    named = {column.field for column in header.columns}
    others = [name for field, name in enumerate(header.names) if field not in named]
    if any(re.search(r"\w\s+\w", name) for name in others):
        return False  # these are phrases
    owners = [column.owner for column in header.columns if column.owner in owners_of(dialect)]
    return len(owners) > 1 or BOARD in owners


def _holds_a_round(sizes: Sizes, dialect: Dialect) -> bool:
    game = dialect.game
    if dialect.columns:  # each column may be part of a hand, or several whole hands
        boundaries = hand_boundaries(game, dialect.players)
        cuts = [0, *accumulate(sizes[column] for column in sorted(sizes))]
        in_place = not any(straddles(start, stop, boundaries) for start, stop in pairwise(cuts))
        all_filled = len(sizes) == len(dialect.columns) and all(sizes.values())
        return all_filled and in_place and cuts[-1] == dialect.round_size
    held: Counter[int] = Counter()
    for column, size in sizes.items():
        held[column.owner] += size
    wanted = Counter(
        {owner: game.board if owner == BOARD else game.own for owner in owners_of(dialect)}
    )
    return held == wanted


def _in_named_order(header: Header, sizes: Sizes, dialect: Dialect) -> ColumnMapping:
    """The mapping for lines whose cards come in the order of these columns."""
    columns = [column for column in header.columns if column in sizes]
    cards = [(column, nth) for column in columns for nth in range(sizes[column])]
    in_round_order = sorted(cards)
    order = bytes(in_round_order.index(card) for card in cards)
    starts_a_hand = hand_boundaries(dialect.game, dialect.players)
    boundaries = {0, *accumulate(sizes[column] for column in columns)}
    boundaries |= {index for index, position in enumerate(order) if position in starts_a_hand}
    return ColumnMapping(order, tuple(sorted(boundaries)))


def _check_given_names(header: Header | None, dialect: Dialect) -> None:
    """Refuses --columns unless the likeliest header has each of its names exactly once."""
    names = header.names if header else ()
    plain_names = [plain_name(name) for name in names]
    for name in dialect.columns:
        times = plain_names.count(plain_name(name))
        if times != 1:
            how_many = "more than one" if times else "no"
            present = f"it has {', '.join(map(quoted, names))}" if names else "there is none"
            raise FatalInputError(f"the header has {how_many} column {quoted(name)}: {present}")


def _given_columns_misfit(header: Header, sizes: list[int], dialect: Dialect) -> str:
    game = dialect.game
    held = sum(sizes[column.field] for column in header.columns)
    expected = f"expected {game.own} for each of {dialect.players} players"
    if game.board:
        expected += f", then {game.board} for the board"
    return f"the named columns hold {held} cards: {expected}"
