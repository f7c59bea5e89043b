"""The routes that read a hand file. The file comes with each request, and is never stored."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedReader, BytesIO, RawIOBase
from itertools import islice
from typing import IO, Any

from anyio import from_thread
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from evaluator.batch.archives import unpacked
from evaluator.batch.options import Options
from evaluator.batch.results import Round
from evaluator.batch.rounds import rounds_in
from evaluator.batch.scan import SourceScan
from evaluator.batch.source import is_archive, reader_of_chunks
from evaluator.batch.tally import count_wins
from evaluator.batch.warm import SMALL, warm_ns_per_round
from evaluator.errors import InputError
from evaluator.rules.explain import explanation, hand_names
from evaluator.rules.games import GAMES, category_name
from evaluator.web import limits

ROUNDS_PER_PAGE = 10

_MAX_DIGITS = 15

Json = dict[str, Any]
Work = Callable[[Iterator[bytes], str, Options], Json]  # takes a file's bytes, name and options


async def tally(request: Request) -> Response:
    """The tally of the uploaded file."""
    is_small = int(request.headers.get("content-length", SMALL)) < SMALL
    return await _respond(request, partial(_tally, is_small=is_small))


async def rounds(request: Request) -> Response:
    """One page of the uploaded file's rounds."""
    first_line = _number(request, "line", default=1)
    return await _respond(request, partial(_page, first_line=first_line))


async def _respond(request: Request, work: Work) -> Response:
    """Do the work on another thread, which reads the file while it is still being uploaded."""
    body = limits.body_of(request, limits.FILE_BYTES)
    name = request.query_params.get("name", "upload")  # only a label: it is never opened

    def next_chunk() -> bytes:
        return from_thread.run(anext, body, b"")

    try:
        options = _options_of(request)
        chunks: Iterator[bytes] = iter(next_chunk, b"")
        if is_archive(name):
            chunks = unpacked(_as_file(chunks, name), name)
        return JSONResponse(await run_in_threadpool(work, chunks, name, options))
    finally:
        # A browser does not read the response until it has sent the whole body.
        async for _ in body:
            pass


def _options_of(request: Request) -> Options:
    query = request.query_params
    options = Options(
        game=query.get("game", "five-card"),
        players=_number(request, "players", default=2),
        skip_bad=bool(query.get("skip_bad")),
        encoding=query.get("encoding") or None,
        columns=query.get("columns") or None,
    )
    return options.checked()


def _number(request: Request, key: str, default: int) -> int:
    text = request.query_params.get(key, str(default))
    if not text.isdecimal() or len(text) > _MAX_DIGITS:
        raise InputError(f"expected a whole number for the {key}")
    return int(text)


class _ChunkStream(RawIOBase):
    """Presents an iterator of bytes as a file."""

    def __init__(self, chunks: Iterator[bytes], name: str) -> None:
        self.name = name
        self._read_into = reader_of_chunks(chunks)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        return self._read_into(buffer)


def _as_file(chunks: Iterator[bytes], name: str) -> IO[bytes]:
    return BufferedReader(_ChunkStream(chunks, name))


def _tally(chunks: Iterator[bytes], name: str, options: Options, is_small: bool) -> Json:
    # A small file is kept in memory, so that it can be timed again when warm. A small archive may
    # turn out to hold a large file, so the copy has a limit too.
    copy = BytesIO()

    def copying() -> Iterator[bytes]:
        for chunk in chunks:
            if is_small and copy.tell() < SMALL:
                copy.write(chunk)
            yield chunk

    file = _as_file(copying(), name)
    progress = limits.deadline(limits.FILE_SECONDS)
    counts = count_wins(file, options._replace(breakdown=True), progress=progress)

    game = GAMES[counts.game]
    answer = counts._asdict()
    answer["ties"] = counts.ties
    answer["breakdown"] = {
        category_name(category): [player[category] for player in counts.breakdown]
        for category in game.categories
    }
    answer["notes"] = counts.note_sentences()
    answer["shares"] = counts.shares if game.halves else None
    if is_small and copy.tell() < SMALL:
        answer["warm_ns_per_round"] = warm_ns_per_round([BytesIO(copy.getvalue())], options)
    return answer


def _page(chunks: Iterator[bytes], name: str, options: Options, first_line: int) -> Json:
    """The rounds from a line on, and the lines at which the previous and the next page start."""
    progress = limits.deadline(limits.FILE_SECONDS)
    scan = SourceScan(_as_file(chunks, name), options._replace(each=True), progress)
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
    return {
        "line": played.line,
        "hands": played.hands,
        "board": played.board,
        "winners": played.winners,
        "names": hand_names(played.scores, played.lows),
        "verdict": explanation(played.winners, played.scores, played.lows, game),
    }
