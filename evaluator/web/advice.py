"""Words an error for the page, where the library's options are fields."""

from evaluator.errors import InputError, counted

_FIELDS = {
    "game": "Game",
    "players": "Players",
    "encoding": "Encoding",
    "columns": "Columns",
    "skip_bad": "Skip bad lines",
    "comments": "# is ordinary text",
}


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
