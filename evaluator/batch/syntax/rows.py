"""Where a row, its fields and its comment end."""

import re
from collections.abc import Callable
from math import inf

from evaluator.batch.syntax.grammar import count_cards
from evaluator.batch.syntax.messages import NO_COMMENTS
from evaluator.errors import FatalInputError, InputError, quoted

BOM = "\ufeff"

_SPREADSHEET_ERROR = r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?)"


def delimiters_of(row: str) -> str:
    """What may divide the fields of a row, where no header has settled that."""
    return ",;\t|" if re.search("[,;\t|]", re.sub('"[^"]*"?', "", row)) else " "


def has_open_quote(line: str, delimiters: str) -> bool:
    """Whether the line ends in a quoted field. Any other odd quote is text, as in `5" chip`."""
    opening = _open_field(delimiters)
    unquoted = re.sub(f'{opening}"', "_", line)
    return line.count('"') % 2 == 1 and re.search(opening, unquoted) is not None


def check_line_breaks(row: str, delimiters: str, round_size: int) -> None:
    """Refuses a row whose open quote was ended by one that may start a field of a later row."""
    field = f'{_open_field(delimiters)}"(?![^{delimiters} ])'
    # Two ditto marks look like a field that holds a round, and ends in a delimiter.
    doubtful = [text for text in re.findall(field, row) if "\n" in text and text[-2] in ",;\t|"]
    if "\n" in re.sub(field, "", row) or any(count_cards(text) >= round_size for text in doubtful):
        raise FatalInputError("a quoted field is not closed")


def _open_field(delimiters: str) -> str:
    """The pattern of a quote that starts a field, and of all up to the closing quote."""
    padding = "" if delimiters == " " else " *"
    return f'(?<![^{BOM}{delimiters}]){padding}"(?:[^"]++|"")*+'


def split_fields(row: str, delimiter: str) -> list[str]:
    """Cuts a row outside pairs of quotes. A space stands for any run of blanks.

    The `csv` module cannot serve, because it drops the quotes that show whether a `#` is text.
    """
    if delimiter == " ":
        return re.findall(r'(?:"[^"]*"|[^\x00- ])+', row)
    return re.findall(rf'[{delimiter}]((?:"[^"]*"|[^{delimiter}])*)', delimiter[0] + row)


def is_comment(line: str) -> bool:
    return line.lstrip(f"{BOM} \t").startswith("#")


def check_comment(line: str, round_size: int, is_like_a_row: Callable[[str], bool]) -> None:
    """Refuses a line that starts with a value such as `#12` or `#N/A`, and may be a row."""
    value = re.match(r"[^#]*(#+(?![# ])[^\s,;|]*)", line)
    if not value:
        return
    rest = line[value.end() :]
    starts_with_round = count_cards(value[1]) > 0 and count_cards(rest) < round_size
    is_indented = value[1].endswith("#") and rest.startswith("\t")
    has_round = count_cards(line) >= round_size and not (starts_with_round or is_indented)
    if has_round or is_like_a_row(line) or re.fullmatch(_SPREADSHEET_ERROR, value[1]):
        cause = (
            f"{quoted(value[1])} may be a value or a comment: for a comment, add a space after #"
        )
        raise InputError(cause, hints=[NO_COMMENTS])


def without_comment(row: str, round_size: float = inf) -> str:
    """Cuts a row at its comment. A `#` before the first card is text, as in "Hand #12:".

    So is one inside quotes, unless a whole round has come before it.
    """
    pieces = row.split("#")
    n_cards = 0
    n_quotes = 0
    for n_pieces, piece in enumerate(pieces[:-1], 1):
        n_cards += count_cards(piece)
        n_quotes += piece.count('"')
        in_quotes = n_quotes % 2 == 1
        if n_cards >= round_size or (n_cards > 0 and not in_quotes):
            kept = "#".join(pieces[:n_pieces])
            return row if "\n" in row[len(kept) :] else kept  # a comment cannot span lines
    return row
