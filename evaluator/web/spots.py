"""The routes that work out odds. A spot is the players' hands, the board and any dead cards."""

import json
from collections import defaultdict
from dataclasses import asdict

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from evaluator.errors import InputError
from evaluator.hands import parse_hand
from evaluator.odds.equity import equity_with_progress
from evaluator.odds.ranges import class_name, parse_range
from evaluator.rules.evaluate import score_best, score_low_half
from evaluator.rules.explain import hand_names
from evaluator.rules.games import GAMES, game_named
from evaluator.web import limits
from evaluator.web.advice import message_of
from evaluator.web.faults import faulty_rows
from evaluator.web.queries import number_in_query


async def odds(request: Request) -> Response:
    """Each player's equity in the spot that the request's body describes."""
    hands, board, dead, game = await _read_spot(request)
    seed = number_in_query(request, "seed", default=None)
    try:
        result, by_hand = await run_in_threadpool(
            equity_with_progress,
            hands,
            board,
            dead,
            game,
            seed=seed,
            by_hand="by_hand" in request.query_params,
            progress=limits.deadline(limits.SPOT_SECONDS, request),
        )
    except InputError as error:
        rows = await run_in_threadpool(faulty_rows, error, hands, board, dead, game)
        return JSONResponse({"error": message_of(error), "rows": rows}, 400)

    answer = asdict(result)
    for fields, player in zip(answer["players"], result.players, strict=True):
        fields["name"] = _made_hand(player.hand, board, game)
    for seat, found in enumerate(by_hand):
        answer["players"][seat]["by_class"] = found.class_shares
    return JSONResponse(answer)


def grid(request: Request) -> Response:
    """For each class of hands, such as AKs, the fraction of its combos that a range holds."""
    query = request.query_params
    game = game_named(query.get("game"))
    if game.own != 2:  # the grid always shows two-card hands
        game = game_named("holdem")
    combos = parse_range(query.get("range", ""), game)
    weights: dict[str, float] = defaultdict(float)
    for combo, weight in combos.items():
        weights[class_name(combo)] += weight
    fractions = {name: weight / len(parse_range(name)) for name, weight in weights.items()}
    return JSONResponse(fractions)


async def _read_spot(request: Request) -> tuple[list[str], str, str, str]:
    """The hands, the board, the dead cards and the game."""
    chunks = [chunk async for chunk in limits.body_of(request, limits.SPOT_BYTES)]
    try:
        spot = json.loads(b"".join(chunks))
    except (ValueError, RecursionError):
        spot = None
    match spot:
        case {"hands": [*hands], "board": str(board), "dead": str(dead), "game": str(game)}:
            if all(isinstance(hand, str) for hand in hands):
                return hands, board, dead, game
    raise InputError("expected JSON with hands, board, dead and game, all as text")


def _made_hand(hand: str, board: str, game: str) -> str | None:
    """Name what the hand has made so far, if its cards are known and there are enough of them."""
    if GAMES[game].board and not board.strip():
        return None
    try:
        own, shared, rules = parse_hand(hand, board, game)
    except InputError:
        return None
    high = score_best(own, shared, rules)
    lows = [score_low_half(own, shared, rules)] if rules.halves else []
    return hand_names([high], lows)[0]
