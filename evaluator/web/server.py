"""Runs the page's routes under uvicorn."""

from socket import socket

import uvicorn

from evaluator.web.app import app

_SHUTDOWN_SECONDS = 1


class PageServer(uvicorn.Server):
    """A quiet server that stops promptly at Ctrl-C."""

    def __init__(self) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_level="critical",
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        # A request ends by itself once its client is gone. If it were cancelled instead, while its
        # worker thread waited for more of an upload, asyncio would print a traceback.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
