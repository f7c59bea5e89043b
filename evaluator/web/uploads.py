"""The page's questions about a file, which comes with each of them and is never stored."""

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
from evaluator.rules.explain import decided_by, explanation, hand_names
from evaluator.rules.games import GAMES, category_name
from evaluator.web import limits

PAGE = 10  # rounds

Answer = dict[str, Any]


async def tally(request: Request) -> Response:
    small = int(request.headers.get("content-length", SMALL)) < SMALL
    return await _answer(request, partial(_tally, small=small))


async def rounds(request: Request) -> Response:
    return await _answer(request, partial(_page, start=_number(request, "line", 1)))


async def _answer(
    request: Request, work: Callable[[Iterator[bytes], str, Options], Answer]
) -> Response:
    query, body = request.query_params, limits.body_of(request, limits.FILE_BYTES)
    name = query.get("name", "upload")  # a label, never opened
    try:
        options = Options(
            query.get("game", "five-card"),
            _number(request, "players", 2),
            skip_bad=bool(query.get("skip_bad")),
            encoding=query.get("encoding") or None,
            columns=query.get("columns") or None,
        ).checked()
        chunks: Iterator[bytes] = iter(lambda: from_thread.run(anext, body, b""), b"")
        if is_archive(name):
            chunks = unpacked(_as_file(chunks, name), name)
        return JSONResponse(await run_in_threadpool(work, chunks, name, options))
    finally:
        async for _ in body:  # a browser reads no answer until it has sent all
            pass


def _number(request: Request, key: str, default: int) -> int:
    if not (text := request.query_params.get(key, str(default))).isdecimal() or len(text) > 15:
        raise InputError(f"expected a whole number for the {key}")
    return int(text)


class _Chunks(RawIOBase):
    def __init__(self, chunks: Iterator[bytes], name: str) -> None:
        self.fill, self.name = reader_of_chunks(chunks), name

    def readable(self) -> bool:
        return True

    def readinto(self, space: Any) -> int | None:
        return self.fill(space)


def _as_file(chunks: Iterator[bytes], name: str) -> IO[bytes]:
    return BufferedReader(_Chunks(chunks, name))


def _tally(chunks: Iterator[bytes], name: str, options: Options, small: bool) -> Answer:
    copy = BytesIO()  # to be timed again

    def copied() -> Iterator[bytes]:
        for chunk in chunks:
            copy.write(chunk if small and copy.tell() < SMALL else b"")
            yield chunk

    file, progress = _as_file(copied(), name), limits.deadline(limits.FILE_SECONDS)
    total = count_wins(file, options._replace(breakdown=True), progress=progress)
    game = GAMES[total.game]
    categories = {
        category_name(c): [counts[c] for counts in total.breakdown] for c in game.categories
    }
    answer = total._asdict() | {"ties": total.ties, "breakdown": categories}
    answer["notes"] = total.note_sentences()
    answer["shares"] = total.shares if game.halves else None
    if small and copy.tell() < SMALL:
        answer["warm_ns_per_round"] = warm_ns_per_round([BytesIO(copy.getvalue())], options)
    return answer


def _page(chunks: Iterator[bytes], name: str, options: Options, start: int) -> Answer:
    """The rounds from a line on, and where the pages before and after them start."""
    progress, before = limits.deadline(limits.FILE_SECONDS), deque[int](maxlen=PAGE)

    def from_start() -> Iterator[Round]:
        for columns in SourceScan(_as_file(chunks, name), options._replace(each=True), progress):
            above = bisect_left(lines := columns.rounds.lines, start)
            before.extend(lines[max(above - PAGE, 0) : above])
            if above < len(lines):
                yield from islice(rounds_in(columns), above, None)

    found = [*islice(from_start(), PAGE + 1)]
    return {
        "rounds": [*map(_described, found[:PAGE])],
        "previous": before[0] if before else None,
        "next": found[PAGE].line if len(found) > PAGE else None,
    }


def _described(found: Round) -> Answer:
    game = GAMES[found.game]
    return {
        **{key: getattr(found, key) for key in ("line", "hands", "board", "winners")},
        "names": hand_names(found.scores, found.lows),
        "verdict": explanation(found.winners, decided_by(found.scores, found.lows, game), game),
    }
