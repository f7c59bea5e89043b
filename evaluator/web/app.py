"""The page's routes: each passes a request to the library, and returns its answer as JSON."""

import mimetypes

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from evaluator.errors import InputError
from evaluator.rules.games import GAMES
from evaluator.web import limits, spots, uploads
from evaluator.web.advice import message_of
from evaluator.web.games import game_for_page
from evaluator.web.guard import guarded

# The Windows registry may have other types for these, and a browser then refuses the files.
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("text/html", ".html")
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("image/svg+xml", ".svg")


async def _setup(request: Request) -> Response:
    """What the page needs to know as it loads: the games, and the limit on an upload."""
    games = {name: game_for_page(game) for name, game in GAMES.items()}
    upload = {"limit": limits.FILE_BYTES, "refusal": limits.too_large(limits.FILE_BYTES)}
    return JSONResponse({"games": games, "upload": upload})


def _error_response(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    message = message_of(error) if isinstance(error, InputError) else str(error)
    return JSONResponse({"error": message}, 400)


_ROUTES = [
    Route("/api/setup", _setup),
    Route("/api/check", uploads.check, methods=["POST"]),
    Route("/api/tally", uploads.tally, methods=["POST"]),
    Route("/api/rounds", uploads.rounds, methods=["POST"]),
    Route("/api/odds", spots.odds, methods=["POST"]),
    Route("/api/grid", spots.grid),
    Mount("/", StaticFiles(packages=[("evaluator.web", "static")], html=True)),
]
_ERROR_HANDLERS = dict.fromkeys([InputError, HTTPException, ClientDisconnect], _error_response)
app = guarded(Starlette(routes=_ROUTES, exception_handlers=_ERROR_HANDLERS))
