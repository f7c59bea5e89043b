"""Serves the page's own files."""

from os import PathLike
from pathlib import Path
from typing import Any

from starlette.responses import Response
from starlette.staticfiles import StaticFiles

_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class PageFiles(StaticFiles):
    """The files in static/, with content types that do not depend on the system.

    Starlette asks the system for them. The Windows registry sometimes says that .js is text/plain,
    and a browser then refuses to run the modules.
    """

    def __init__(self) -> None:
        super().__init__(packages=[("evaluator.web", "static")], html=True)

    def file_response(self, full_path: str | PathLike[str], *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(full_path, *args, **kwargs)
        content_type = _CONTENT_TYPES.get(Path(full_path).suffix)
        if content_type:
            response.headers["Content-Type"] = content_type
        return response
