"""Keeps other sites out: any page in the user's browser can aim a request at 127.0.0.1."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _is_from_our_page(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    # Any other name for this address could come from DNS rebinding.
    if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", host):
        return False
    if scope["path"] == "/" and headers.get("sec-fetch-dest") == "document":
        return True  # a link to the page may be followed from anywhere
    if headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return False
    return headers.get("origin") in (None, f"http://{host}")


def guarded(app: ASGIApp) -> ASGIApp:
    """Wrap the app so that it refuses other sites, and adds security headers to every response."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SECURITY_HEADERS)
            await send(message)

        if _is_from_our_page(scope):
            await app(scope, receive, send_with_headers)
        else:
            refusal = JSONResponse({"error": "this server answers only its own page"}, 403)
            await refusal(scope, receive, send_with_headers)

    return guard
