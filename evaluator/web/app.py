"""The page's routes: each hands a request to the library, and its answer back as JSON."""

import json
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import asdict
from io import BufferedIOBase, BytesIO
from typing import Any

from anyio import from_thread
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from evaluator.batch.files import tally_source
from evaluator.batch.options import Options
from evaluator.batch.results import explained
from evaluator.batch.warm import SMALL, warm_ns_per_round
from evaluator.cards import RANKS
from evaluator.errors import InputError
from evaluator.games import GAMES, in_words
from evaluator.hands import score
from evaluator.odds.equity import watched_equity
from evaluator.odds.ranges import class_name, parse_range
from evaluator.web import limits
from evaluator.web.guard import guarded


async def _setup(request: Request) -> Response:
    games = {
        name: game._asdict() | {"ranks": RANKS[game.lowest - 2 :], "most": game.max_players}
        for name, game in GAMES.items()
    }
    upload = {"limit": limits.FILE_BYTES, "refusal": limits.too_large(limits.FILE_BYTES)}
    return JSONResponse({"games": games, "upload": upload})


async def _spot_of(request: Request) -> tuple[list[str], str, str, str]:
    body = b"".join([chunk async for chunk in limits.body_of(request, limits.SPOT_BYTES)])
    with suppress(ValueError, RecursionError):
        match json.loads(body):
            case {"hands": [*hands], "board": str(board), "dead": str(dead), "game": str(game)}:
                if all(isinstance(hand, str) for hand in hands):
                    return hands, board, dead, game
    raise InputError("expected JSON with hands, board, dead and game, all as text")


async def _odds(request: Request) -> Response:
    hands, board, dead, game = await _spot_of(request)
    progress = limits.deadline(limits.SPOT_SECONDS, request)
    result = await run_in_threadpool(watched_equity, hands, board, dead, game, progress=progress)
    players = [asdict(p) | {"name": _made_hand(p.hand, board, game)} for p in result.players]
    return JSONResponse(asdict(result) | {"players": players})


def _made_hand(hand: str, board: str, game: str) -> str | None:
    """What the hand has made so far, if its cards are known and are enough."""
    with suppress(InputError):
        if board.strip() or not GAMES[game].board:
            return str(score(hand, board, game=game))
    return None


def _grid(request: Request) -> Response:
    """How much of each class of hands, from 0 to 1, a range holds."""
    held: defaultdict[str, float] = defaultdict(float)
    for combo, weight in parse_range(request.query_params.get("range", "")).items():
        held[class_name(combo)] += weight
    return JSONResponse({name: weight / len(parse_range(name)) for name, weight in held.items()})


class _Upload(BufferedIOBase):
    """A request's body, as a file that a worker thread can read."""

    def __init__(self, chunks: AsyncIterator[bytes], name: str, small: bool) -> None:
        self.chunks, self.name, self.held = chunks, name, b""
        self.copy = BytesIO() if small else None  # to be timed again

    def readinto1(self, space: Any) -> int:
        self.held = self.held or from_thread.run(anext, self.chunks, b"")
        taken, self.held = self.held[: len(space)], self.held[len(space) :]
        space[: len(taken)] = taken
        return self.copy.write(taken) if self.copy else len(taken)


async def _tally(request: Request) -> Response:
    query, chunks = request.query_params, limits.body_of(request, limits.FILE_BYTES)
    small = int(request.headers.get("content-length", SMALL)) < SMALL
    upload = _Upload(chunks, query.get("name", "upload"), small)  # a label, never opened
    if not (players := query.get("players", "2")).isdecimal() or len(players) > 9:
        raise InputError("expected a whole number of players")
    options = Options(query.get("game", "five-card"), int(players), breakdown=True).checked()
    try:
        progress = limits.deadline(limits.FILE_SECONDS)
        total = await run_in_threadpool(tally_source, upload, options, progress=progress)
    finally:
        async for _ in chunks:  # a browser reads no answer until it has sent all
            pass
    categories = {
        in_words(category): [counts[category] for counts in total.breakdown]
        for category in GAMES[total.game].order
    }
    notes = [explained(note, total) for note in total.notes]
    answer = asdict(total) | {"ties": total.ties, "breakdown": categories, "notes": notes}
    if upload.copy:
        again = [BytesIO(upload.copy.getvalue())], options._replace(breakdown=False)
        answer["warm_ns_per_round"] = await run_in_threadpool(warm_ns_per_round, *again)
    return JSONResponse(answer)


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    return JSONResponse({"error": str(error)}, 400)


_ROUTES = [
    Route("/api/setup", _setup),
    Route("/api/grid", _grid),
    Route("/api/odds", _odds, methods=["POST"]),
    Route("/api/tally", _tally, methods=["POST"]),
    Mount("/", StaticFiles(packages=[("evaluator.web", "static")], html=True)),
]
_REFUSALS = dict.fromkeys([InputError, HTTPException, ClientDisconnect], _refusal)
app = guarded(Starlette(routes=_ROUTES, exception_handlers=_REFUSALS))
