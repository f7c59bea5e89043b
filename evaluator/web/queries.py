"""Reads values from a request's query string."""

from typing import TypeVar

from starlette.requests import Request

from evaluator.batch.options import Options
from evaluator.errors import InputError

Default = TypeVar("Default")

_MAX_DIGITS = 20  # enough for a 64-bit seed


def number_in_query(request: Request, key: str, default: Default) -> int | Default:
    text = request.query_params.get(key)
    if text is None:
        return default
    if not text.isdecimal() or len(text) > _MAX_DIGITS:
        raise InputError(f"expected a whole number for the {key}")
    return int(text)


def options_in_query(request: Request) -> Options:
    """How to read the uploaded file."""
    query = request.query_params
    options = Options(
        game=query.get("game", "five-card"),
        players=number_in_query(request, "players", default=2),
        skip_bad=bool(query.get("skip_bad")),
        encoding=query.get("encoding") or None,
        columns=query.get("columns") or None,
        comments=not query.get("no_comments"),
    )
    return options.checked()
