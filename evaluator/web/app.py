"""The page's routes: each hands a request to the library, and its answer back as JSON."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from evaluator.errors import InputError
from evaluator.rules.cards import RANKS
from evaluator.rules.games import GAMES
from evaluator.web import limits, spots, uploads
from evaluator.web.guard import guarded


async def _setup(request: Request) -> Response:
    games = {
        name: game._asdict() | {"ranks": RANKS[game.lowest - 2 :], "most": game.max_players}
        for name, game in GAMES.items()
    }
    upload = {"limit": limits.FILE_BYTES, "refusal": limits.too_large(limits.FILE_BYTES)}
    return JSONResponse({"games": games, "upload": upload})


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    return JSONResponse({"error": str(error)}, 400)


_ROUTES = [
    Route("/api/setup", _setup),
    Route("/api/tally", uploads.tally, methods=["POST"]),
    Route("/api/rounds", uploads.rounds, methods=["POST"]),
    Route("/api/odds", spots.odds, methods=["POST"]),
    Route("/api/grid", spots.grid),
    Mount("/", StaticFiles(packages=[("evaluator.web", "static")], html=True)),
]
_REFUSALS = dict.fromkeys([InputError, HTTPException, ClientDisconnect], _refusal)
app = guarded(Starlette(routes=_ROUTES, exception_handlers=_REFUSALS))
