"""Rule 3, within a round: what the labels before its hands say about their order."""

import re
from itertools import accumulate, pairwise

from evaluator.batch.options import Options
from evaluator.batch.syntax import messages
from evaluator.batch.syntax.grammar import count_cards
from evaluator.batch.syntax.layout import Layout, arranged
from evaluator.batch.syntax.names import BOARD, VERSUS, Name, labels_in, names_in, owners_in
from evaluator.errors import Hint, InputError, quoted
from evaluator.rules.cards import PLAYING_CARDS, WORD_PATTERN

Labels = dict[int, Name]  # by the number of cards before each

_SEAT_NUMBER = r"[ _.#-]+[0-9](?![^\W_]|[♠-♧])"  # "Seat 1" is one label


def labels_of(text: str, options: Options) -> Labels:
    """The last name before each card that has one."""
    names = labels_in(text, options)
    stretches = pairwise([0, *(name.start for name in names)])
    positions = accumulate(count_cards(text[start:stop]) for start, stop in stretches)
    labels = dict(zip(positions, names, strict=True))
    labels.pop(options.round_size, None)
    return labels


def by_labels(labels: Labels, options: Options) -> Layout | None:
    """The layout of a round that labels every hand, if there is only one way to read it."""
    readings = [labels]
    owners = owners_in(options)
    if labels and options.rules.board and BOARD not in owners and len(owners) == options.players:
        # The user's names may be the players' alone, and the board come last with no label.
        board = max(labels.values())._replace(card=options.round_size)
        board_start = options.round_size - options.rules.board
        readings.append(dict(sorted(({board_start: board} | labels).items())))
    layouts: dict[bytes, Layout] = {}
    for reading in readings:
        sizes = [stop - start for start, stop in pairwise([*reading, options.round_size])]
        if layout := arranged(list(reading.values()), sizes, options):
            layouts.setdefault(layout.order, layout)
    return layouts.popitem()[1] if len(layouts) == 1 else None


def with_first_labels(layout: Layout, text: str, options: Options) -> Layout:
    """Records the first round's labels, which later rounds are held to."""
    labels = labels_of(text, options)
    if by_labels(labels, options) and not (layout.table or layout.by_seat):
        layout = layout._replace(needs_labels=layout.reorders or bool(options.columns))
    elif _has_player_between_hands(labels):
        return layout
    is_numbered = 0 in labels and labels[0].may_number_the_round
    if is_numbered and not _has_player_between_hands(labels) and not layout.needs_labels:
        del labels[0]
    # The kernel takes the rounds that have these labels, and leaves any others to Python.
    return layout._replace(labels=tuple((start, name.text) for start, name in labels.items()))


def with_unknown_labels(layout: Layout, text: str, options: Options) -> Layout:
    """Records the words that tell the first round's hands apart, as Black and White do."""
    words = _words_by_position(text)
    starts = options.rules.boundaries(options.players)[: options.players + 1]
    *hands, board = (words.get(start, []) for start in starts)
    # In "Ann won ... Bo lost ...", the labels are the second words from the end, by their capitals.
    candidates = zip(*map(reversed, hands), strict=False)
    for labels in sorted(candidates, key=lambda words: not all(map(str.istitle, words))):
        if options.players > 1 and len({label.lower() for label in labels}) == options.players:
            if options.rules.board and board:
                messages.check_board_is_named(" ".join(board), options)
            return layout._replace(player_one=layout.player_one or labels[0], unknown_labels=labels)
    return layout


def _words_by_position(text: str) -> dict[int, list[str]]:
    """The words that may be labels, by the number of cards before them."""
    words: dict[int, list[str]] = {}
    position = 0
    for match in re.finditer(f"({WORD_PATTERN})(?:{_SEAT_NUMBER})?", text.translate(PLAYING_CARDS)):
        word = match[1]
        if n_cards := count_cards(word):
            position += n_cards
        elif word[0].isalpha() and word.lower() not in VERSUS:
            words.setdefault(position, []).append(match[0])
    return words


def layout_of_line(text: str, layout: Layout, options: Options) -> Layout:
    """A line's own labels decide. If they are not complete, they must agree with the layout."""
    labels = labels_of(text, options)
    has_labels = labels or layout.needs_labels or layout.unknown_labels
    if not has_labels or count_cards(text) != options.round_size:
        return layout
    if not (layout.table or layout.by_seat) and (labelled := by_labels(labels, options)):
        return labelled._replace(delimiter=layout.delimiter)
    if layout.needs_labels:
        raise InputError("expected a label before each hand, as the first round has")
    for position, name in labels.items():
        _check_place(name, position, layout, options)
    if _has_player_between_hands(labels) and layout.is_contradicted_by(names_in(text, options)):
        raise InputError("the players are named in another order: put each name before its hand")
    if layout.unknown_labels:
        _check_unknown_labels(text, layout, options)
    return layout


def _check_place(name: Name, position: int, layout: Layout, options: Options) -> None:
    owner = layout.owners[position]
    if name.owner == owner or (position == 0 and name.may_number_the_round):
        return
    if name.owner not in owners_in(options):
        cause = f"{quoted(name.text)} is not one of the {options.players} players"
        raise InputError(cause, hints=[messages.by_seat(options)])
    cause = f"{quoted(name.text)} is out of its place: {messages.USUAL_ORDER}"
    raise InputError(cause, hints=[messages.COLUMNS])


def _check_unknown_labels(text: str, layout: Layout, options: Options) -> None:
    """Refuses a round in which one of the first round's labels stands before another hand."""
    game = options.rules
    for position, name in labels_of(text, options._replace(columns=layout.unknown_labels)).items():
        owner = layout.owners[position]
        if name.owner != owner and (owner != BOARD or game.board == game.own):
            cause = f"{quoted(name.text)} is before another hand than in the first round"
            by_label = Hint("to read by label, use", columns=",".join(layout.unknown_labels))
            raise InputError(cause, hints=[by_label, messages.by_seat(options)])


def _has_player_between_hands(labels: Labels) -> bool:
    return any(position > 0 and name.owner != BOARD for position, name in labels.items())
