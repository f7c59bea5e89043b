"""Bounds the size and the work of a request. docs/web.md states the limits."""

from collections.abc import AsyncIterator
from time import monotonic

from anyio import from_thread
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from evaluator.parallel import Progress

SPOT_BYTES, SPOT_SECONDS = 32 << 10, 10
FILE_BYTES, FILE_SECONDS = 4 << 30, 120

_WAY_OUT = "the command line has no such limit"


def too_large(limit: int) -> str:
    return f"the page takes at most {limit:,} bytes here; {_WAY_OUT}"


async def body_of(request: Request, limit: int) -> AsyncIterator[bytes]:
    size, promised = 0, int(request.headers.get("content-length", 0))
    if promised <= limit:
        async for chunk in request.stream():
            if (size := size + len(chunk)) > limit:
                break
            yield chunk
    if max(size, promised) > limit:
        raise HTTPException(413, too_large(limit))


def deadline(seconds: float, watched: Request | None = None) -> Progress:
    """Stops a worker thread when its time is up, or when nobody waits for the `watched` request."""
    due = monotonic() + seconds

    def progress(done: float, total: float | None) -> None:
        if monotonic() > due:
            raise HTTPException(413, f"the page stops after {seconds} seconds; {_WAY_OUT}")
        if watched and from_thread.run(watched.is_disconnected):
            raise ClientDisconnect

    return progress
