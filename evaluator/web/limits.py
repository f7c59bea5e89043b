"""Bounds the size and the work of a request. docs/web.md states the limits."""

from collections.abc import AsyncIterator
from time import monotonic

from anyio import from_thread
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from evaluator.parallel import Progress

SPOT_BYTES = 32 * 1024
SPOT_SECONDS = 10
FILE_BYTES = 4 * 1024**3
FILE_SECONDS = 120

_ADVICE = "the command line has no such limit"


def too_large(limit: int) -> str:
    return f"the page takes at most {limit:,} bytes here; {_ADVICE}"


async def body_of(request: Request, limit: int) -> AsyncIterator[bytes]:
    """Yield the request's body in chunks, and refuse it as soon as it is known to be too large."""
    declared_size = int(request.headers.get("content-length", 0))
    if declared_size > limit:
        raise HTTPException(413, too_large(limit))
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > limit:
            raise HTTPException(413, too_large(limit))
        yield chunk


def deadline(seconds: float, watched: Request | None = None) -> Progress:
    """Make a progress callback that stops a worker thread by raising an exception in it.

    It raises when the time is up, or when the client of the `watched` request has disconnected.
    """
    due = monotonic() + seconds

    def progress(done: float, total: float | None) -> None:
        if monotonic() > due:
            raise HTTPException(413, f"the page stops after {seconds} seconds; {_ADVICE}")
        if watched and from_thread.run(watched.is_disconnected):
            raise ClientDisconnect

    return progress
