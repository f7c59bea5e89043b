"""The routes that read a hand file. The file comes with each request, and is never stored."""

from bisect import bisect_left
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader, BytesIO
from itertools import islice
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from evaluator.batch.options import Options
from evaluator.batch.results import Round
from evaluator.batch.rounds import rounds_in
from evaluator.batch.scan import SourceScan
from evaluator.batch.tally import count_wins
from evaluator.batch.warm import SMALL, warm_ns_per_round
from evaluator.rules.explain import explanation, hand_names
from evaluator.rules.games import GAMES, category_name
from evaluator.web import limits
from evaluator.web.queries import number_in_query, options_in_query
from evaluator.web.streams import Upload, chunks_of_file

ROUNDS_PER_PAGE = 10

Json = dict[str, Any]
Work = Callable[[Upload, Options], Json]


class _RestNotSentError(Exception):
    """Stops the reader at the end of a file's start, so that it does not see a cut-off file."""


async def check(request: Request) -> Response:
    """Looks for an error in the start of a file. The answer is empty if there is none."""

    async def start_of_file() -> AsyncIterator[bytes]:
        async for chunk in limits.body_of(request, limits.FILE_BYTES):
            yield chunk
        raise _RestNotSentError

    return await _respond(request, start_of_file(), _check)


async def tally(request: Request) -> Response:
    """The tally of the uploaded file."""
    body = limits.body_of(request, limits.FILE_BYTES)
    return await _respond(request, body, _tally)


async def rounds(request: Request) -> Response:
    """One page of the uploaded file's rounds."""
    first_line = number_in_query(request, "line", default=1)
    body = limits.body_of(request, limits.FILE_BYTES)
    return await _respond(request, body, partial(_page, first_line=first_line))


async def _respond(request: Request, body: AsyncIterator[bytes], work: Work) -> Response:
    """Do the work on another thread, which reads the file while it is still being uploaded."""
    name = request.query_params.get("name", "upload")  # only a label: it is never opened
    # A small file is kept whole, so that it can be timed again when warm.
    is_small = int(request.headers.get("content-length", SMALL)) < SMALL
    try:
        options = options_in_query(request)
        upload = Upload(chunks_of_file(body, name), name, SMALL + 1 if is_small else 0)
        return JSONResponse(await run_in_threadpool(work, upload, options))
    finally:
        # A browser does not read the response until it has sent the whole body.
        with suppress(_RestNotSentError):
            async for _ in body:
                pass


def _check(upload: Upload, options: Options) -> Json:
    progress = limits.deadline(limits.FILE_SECONDS)
    with suppress(_RestNotSentError):
        count_wins(BufferedReader(upload), options, progress=progress)
    return {}


def _tally(upload: Upload, options: Options) -> Json:
    progress = limits.deadline(limits.FILE_SECONDS)
    counts = count_wins(BufferedReader(upload), options._replace(breakdown=True), progress=progress)

    game = GAMES[counts.game]
    answer = counts._asdict()
    answer["ties"] = counts.ties
    answer["breakdown"] = {
        category_name(category): [player[category] for player in counts.breakdown]
        for category in game.categories
    }
    answer["notes"] = counts.note_sentences()
    answer["shares"] = counts.shares if game.halves else None
    if 0 < len(upload.start) <= SMALL:
        answer["warm_ns_per_round"] = warm_ns_per_round([BytesIO(upload.start)], options)
    return answer


def _page(upload: Upload, options: Options, first_line: int) -> Json:
    """The rounds from a line on, and the lines at which the previous and the next page start."""
    progress = limits.deadline(limits.FILE_SECONDS)
    scan = SourceScan(BufferedReader(upload), options._replace(each=True), progress)
    previous_lines: deque[int] = deque(maxlen=ROUNDS_PER_PAGE)

    def rounds_from_first_line() -> Iterator[Round]:
        for batch in scan:
            lines = batch.rounds.line_numbers
            skipped = bisect_left(lines, first_line)
            previous_lines.extend(lines[max(skipped - ROUNDS_PER_PAGE, 0) : skipped])
            if skipped < len(lines):
                yield from islice(rounds_in(batch), skipped, None)

    # One round more than a page shows whether there is a next page.
    found = list(islice(rounds_from_first_line(), ROUNDS_PER_PAGE + 1))
    return {
        "rounds": [_describe(played) for played in found[:ROUNDS_PER_PAGE]],
        "previous": previous_lines[0] if previous_lines else None,
        "next": found[-1].line if len(found) > ROUNDS_PER_PAGE else None,
    }


def _describe(played: Round) -> Json:
    game = GAMES[played.game]
    verdict = ""
    if len(played.hands) > 1:
        verdict = explanation(played.winners, played.scores, played.lows, game)
    return {
        "line": played.line,
        "hands": played.hands,
        "board": played.board,
        "winners": played.winners,
        "names": hand_names(played.scores, played.lows),
        "verdict": verdict,
    }
