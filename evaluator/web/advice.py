"""Words an error for the page, where the library's options are fields."""

from contextlib import suppress
from io import BytesIO

from evaluator.batch.options import Options
from evaluator.batch.scan import SourceScan
from evaluator.errors import Hint, InputError, counted

_FIELDS = {
    "game": "Game",
    "players": "Players",
    "encoding": "Encoding",
    "columns": "Columns",
    "skip_bad": "Skip bad lines",
    "comments": "# is ordinary text",
}

_CLEAR_ENCODING = Hint("clear", encoding=...)
_CLEAR_COLUMNS = Hint("give each name once, between commas, or clear", columns=...)


def message_of(error: InputError) -> str:
    """The error's message, which ends by naming Game or Players if it offers a value for them."""
    message = error.message(_as_field)
    offered = {name for hint in error.hints for name in hint.options}
    fields = [_FIELDS[name] for name in ("game", "players") if name in offered]
    if fields:
        message += f" (see {' and '.join(fields)} above)"
    return message


def _as_field(name: str, value: object) -> str:
    field = _FIELDS.get(name, name)
    match name, value:
        case _, bool():
            return f'the box "{field}"'
        case "game", str(game):
            return game
        case "players", int(players):
            return counted(players, "player")
    if value is ...:
        return f"the {field} field"
    return f"{value} in the {field} field"


def blaming_leftovers(error: InputError, start: bytes, options: Options) -> InputError:
    """Blames Encoding or Columns, if that is all that keeps the file's start from being read.

    The fields keep their values from one file to the next.
    """
    if not (options.encoding or options.columns) or _has_a_round(start, options):
        return error
    if options.columns and _has_a_round(start, options._replace(columns=None)):
        return InputError(error.cause, error.line, error.file, hints=[_CLEAR_COLUMNS])
    as_utf8 = options._replace(encoding=None)
    if _has_a_round(start, as_utf8) or _has_a_round(start, as_utf8._replace(columns=None)):
        cause = f"the text is UTF-8, and not {options.encoding}"
        return InputError(cause, None, error.file, hints=[_CLEAR_ENCODING])
    return error


def _has_a_round(start: bytes, options: Options) -> bool:
    with suppress(InputError):
        return any(batch.rounds.n_rounds for batch in SourceScan(BytesIO(start), options))
    return False
