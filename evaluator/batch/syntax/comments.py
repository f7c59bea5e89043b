"""Where a comment starts."""

from evaluator.batch.syntax.grammar import count_cards

BLANKS = "\ufeff \t"  # may stand before a line's text: a byte-order mark, spaces and tabs


def is_comment(line: str) -> bool:
    return line.lstrip(BLANKS).startswith("#")


def without_comment(line: str, round_size: int) -> str:
    """Rule 4: cuts a line at its first `#`, but not at one that would hide a round.

    Such a `#` is text if it comes before the first card, as in "Hand #12:", or is inside quotes. A
    round with a card or two missing counts as a round here, so that it is refused and not skipped.
    """
    pieces = line.split("#")
    if len(pieces) == 1 or count_cards(line) < round_size - 2:
        return pieces[0]
    n_cards = 0
    n_quotes = 0
    for n_pieces, piece in enumerate(pieces, 1):
        n_cards += count_cards(piece)
        n_quotes += piece.count('"')
        in_quotes = n_quotes % 2 == 1
        if n_cards >= round_size or (n_cards > 0 and not in_quotes):
            return "#".join(pieces[:n_pieces])
    return line
