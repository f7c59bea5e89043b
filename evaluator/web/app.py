"""The page's routes: each hands a request to the library, and its answer back as JSON."""

import json
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from io import BufferedReader, RawIOBase
from typing import Any

from anyio import from_thread
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from evaluator.batch.options import Options
from evaluator.batch.sources import tally_source
from evaluator.batch.tallies import explained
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
    players = [
        vars(player) | {"name": _made_hand(player.hand, board, game)} for player in result.players
    ]
    return JSONResponse(vars(result) | {"players": players})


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


class _Upload(RawIOBase):
    """A request's body, as a file that a worker thread can read."""

    def __init__(self, chunks: AsyncIterator[bytes], name: str) -> None:
        self.chunks, self.name, self.held = chunks, name, b""

    def readable(self) -> bool:
        return True

    def readinto(self, space: Any) -> int:
        self.held = self.held or from_thread.run(self._next_chunk)
        taken, self.held = self.held[: len(space)], self.held[len(space) :]
        space[: len(taken)] = taken
        return len(taken)

    async def _next_chunk(self) -> bytes:
        return await anext(self.chunks, b"")


async def _tally(request: Request) -> Response:
    query, chunks = request.query_params, limits.body_of(request, limits.FILE_BYTES)
    upload = BufferedReader(_Upload(chunks, query.get("name", "upload")))  # a label, never opened
    try:
        players = int(query.get("players", 2))
    except ValueError:
        raise InputError("expected a whole number of players") from None
    options = Options(query.get("game", "five-card"), players, breakdown=True)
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
    return JSONResponse(vars(total) | {"ties": total.ties, "breakdown": categories, "notes": notes})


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
