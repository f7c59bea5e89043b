"""The `serve` command."""

import os
import socket
import sys
import webbrowser

from evaluator.errors import InputError

HOST = "127.0.0.1"


def run(port: int = 8054) -> None:
    try:
        from evaluator.web.server import PageServer
    except ImportError:
        cause = 'serve needs the web extra: in the clone, run `make serve` or pip install ".[web]"'
        raise InputError(cause) from None
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"cannot serve on port {port}: {cause}; try another --port") from None
    # Without this, a small answer waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"http://{HOST}:{listener.getsockname()[1]}/"
    print(f"Serving {address} until Ctrl-C", flush=True)
    if sys.stdout.isatty():
        os.environ.pop("TERM", None)  # or a text browser may take over the terminal
        webbrowser.open(address)
    PageServer().run([listener])
