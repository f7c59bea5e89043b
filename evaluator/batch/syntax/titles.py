"""Rule 3, for a line that is no round: what its names say about the order of the cards."""

import re
from itertools import accumulate, pairwise

from evaluator.batch.options import Options
from evaluator.batch.syntax import messages
from evaluator.batch.syntax.grammar import count_cards
from evaluator.batch.syntax.labels import labels_of
from evaluator.batch.syntax.layout import Layout, Line, Table, arranged
from evaluator.batch.syntax.names import BOARD, Name, names_in, other_words, owners_in
from evaluator.batch.syntax.rows import is_comment
from evaluator.errors import FatalInputError, quoted


def is_remark(line: str, first_round: str, options: Options) -> bool:
    """Whether it is a comment with more words than the round has columns, plus one."""
    n_names = len(names_in(line, options))
    n_values = sum(1 for word in re.findall(r"[^\s,;|]+", first_round) if not count_cards(word))
    n_columns = max(n_names, len(owners_in(options))) + n_values
    n_words = n_names + len(other_words(line, options))
    return options.comments and is_comment(line) and n_words > n_columns + 1


def by_names_alone(line: Line, options: Options) -> Layout | None:
    """Each name stands for a hand, a street or a card. Given names may have other words beside."""
    text = line.text.partition(" # ")[0]
    if other_words(text, options) and not options.columns:
        return None
    names = names_in(text, options)
    game = options.rules
    boards = [[game.board], [3, 1, 1], [1] * game.board] if game.board else [[]]
    for hand in [game.own], [1] * game.own:
        for sizes in (hand * options.players + board for board in boards):
            if len(sizes) == len(names):
                size_of = dict(zip(sorted(names), sizes, strict=True))
                if layout := arranged(names, [size_of[name] for name in names], options):
                    return layout._replace(header=line)
    return None


def given_order(lines: list[Line], first_round: str, options: Options) -> Layout | None:
    """Our own names, given for a file that lacks them, are the order of its cards.

    It returns None if the file has all the given names.
    """
    assert options.columns
    found = [name for names in _names_by_line(lines, first_round, options) for name in names]
    indexes = {name.street for name in found}
    missing = [given for index, given in enumerate(options.columns) if index not in indexes]
    if not missing:
        return None
    known = options._replace(columns=None)
    listed = ",".join(options.columns)
    layout = by_names_alone(Line(0, listed), known)
    layout = layout or by_names_alone(Line(0, f"{listed},board"), known)
    if (
        not layout
        or any(name.owner != BOARD for name in found)
        or any(map(layout.is_contradicted_by, _names_by_line(lines, first_round, known)))
    ):
        raise messages.missing_column(missing[0], [line.text for line in lines])
    pairs = zip(names_in(listed, known), names_in(listed, options), strict=False)
    given_owner = {name.owner: given.owner for name, given in pairs}
    owners = tuple(given_owner.get(owner, BOARD) for owner in layout.owners)
    return layout._replace(owners=owners, by_seat=True, header=None)


def _names_by_line(lines: list[Line], first_round: str, options: Options) -> list[list[Name]]:
    labels = list(labels_of(first_round, options).values())
    return [*(names_in(line.text, options) for line in lines), labels]


def check_names(line: Line, tables: list[Table], layout: Layout, options: Options) -> None:
    """Rule 3: refuses a line above the first round whose names contradict the layout."""
    names = names_in(line.text, options)
    if (
        layout.is_contradicted_by(names)
        or any(_heads_anothers_cards(table, layout, options) for table in tables)
        or (not tables and not layout.reorders and _puts_board_early(line.text, names, layout))
    ):
        cause = f"the cards do not lie as line {line.number}, {quoted(line.text)}, names them"
        raise FatalInputError(f"{cause}: if it is a title, remove it", hints=[messages.COLUMNS])


def _puts_board_early(line: str, names: list[Name], layout: Layout) -> bool:
    """Whether words follow the board's name, in a line that does not name everyone."""
    if {name.owner for name in names} == set(layout.owners):
        return False
    ends = [name.end for name in names if name.owner == BOARD]
    return bool(ends and re.search(r"\w", line[ends[-1] :]))


def _heads_anothers_cards(table: Table, layout: Layout, options: Options) -> bool:
    starts = accumulate(table.sizes, initial=0)
    for field, start, size in zip(table.names, starts, table.sizes, strict=False):
        named = {name.owner for name in names_in(field, options)}
        if named and size and named.isdisjoint(layout.owners[start : start + size]):
            return True
    return False


def changes_the_order(line: str, layout: Layout, options: Options) -> bool:
    """Whether a later line is the header's words, or a header's names, in another order."""
    if layout.header:
        ours, theirs = (re.findall(r"[^\W_]+", text.lower()) for text in (layout.header.text, line))
        if ours != theirs and sorted(ours) == sorted(theirs):
            return True
    fields = re.split(r"[,;|\t]", line)
    names = [name for field in fields for name in _listed_names(field, options)]
    return layout.is_contradicted_by(names)


def _listed_names(field: str, options: Options) -> list[Name]:
    """The names that fill a field or stand side by side, unlike those in a sentence."""
    names = names_in(field, options)
    gaps = [field[one.end : other.start] for one, other in pairwise(names)]
    side_by_side = gaps and not re.search(r"[^\W_]", "".join(gaps))
    return names if side_by_side or not other_words(field, options) else []
