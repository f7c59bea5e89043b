"""The page's questions about a spot."""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from evaluator.errors import InputError
from evaluator.hands import parse_hand
from evaluator.odds.equity import watched_equity
from evaluator.odds.ranges import by_class, class_name, notes_on, parse_range
from evaluator.rules.evaluate import score_best, score_low_half
from evaluator.rules.explain import hand_names
from evaluator.rules.games import GAMES, game_named
from evaluator.web import limits


async def odds(request: Request) -> Response:
    hands, board, dead, game = await _spot_of(request)
    progress, by_hand = (
        limits.deadline(limits.SPOT_SECONDS, request),
        "by_hand" in request.query_params,
    )
    result = await run_in_threadpool(
        watched_equity, hands, board, dead, game, by_hand=by_hand, progress=progress
    )
    players = [
        asdict(p) | {"name": _made_hand(p.hand, board, game), "by_class": by_class(p.by_hand or {})}
        for p in result.players
    ]
    notes = [note for hand in hands for note in notes_on(hand)]
    return JSONResponse(asdict(result) | {"players": players, "notes": notes})


def grid(request: Request) -> Response:
    """How much of each class of hands, from 0 to 1, a range holds."""
    query, held = request.query_params, defaultdict[str, float](float)
    for combo, weight in parse_range(query.get("range", ""), game_named(query.get("game"))).items():
        held[class_name(combo)] += weight
    return JSONResponse({name: weight / len(parse_range(name)) for name, weight in held.items()})


async def _spot_of(request: Request) -> tuple[list[str], str, str, str]:
    body = b"".join([chunk async for chunk in limits.body_of(request, limits.SPOT_BYTES)])
    with suppress(ValueError, RecursionError):
        match json.loads(body):
            case {"hands": [*hands], "board": str(board), "dead": str(dead), "game": str(game)}:
                if all(isinstance(hand, str) for hand in hands):
                    return hands, board, dead, game
    raise InputError("expected JSON with hands, board, dead and game, all as text")


def _made_hand(hand: str, board: str, game: str) -> str | None:
    """What the hand has made so far, if its cards are known and are enough."""
    with suppress(InputError):
        if board.strip() or not GAMES[game].board:
            cards = parse_hand(hand, board, game)
            lows = [score_low_half(*cards)] if GAMES[game].halves else []
            return hand_names([score_best(*cards)], lows)[0]
    return None
