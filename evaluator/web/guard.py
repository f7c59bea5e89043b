"""Keeps other sites out: any page in the user's browser can aim a request at 127.0.0.1."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _is_ours(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    # Another name for this address would be DNS rebinding.
    if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", host):
        return False
    if scope["path"] == "/" and headers.get("sec-fetch-dest") == "document":
        return True  # a link to a spot, followed from anywhere
    from_here = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
    return from_here and headers.get("origin") in (None, f"http://{host}")


def guarded(app: ASGIApp) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = JSONResponse({"error": "this server answers only its own page"}, 403)
        await (app if _is_ours(scope) else refusal)(scope, receive, send_with_headers)

    return guard
