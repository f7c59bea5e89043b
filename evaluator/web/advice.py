"""Spells the library's options as the page's fields."""

_FIELDS = {
    "game": "Game",
    "players": "Players",
    "encoding": "Encoding",
    "columns": "Columns",
    "skip_bad": "Skip bad lines",
    "comments": "# is ordinary text",
}


def as_field(name: str, value: object) -> str:
    field = _FIELDS.get(name, name)
    if isinstance(value, bool):
        return f'the box "{field}"'
    if value is ...:
        return f"the {field} field"
    return f"{value} in the {field} field"
