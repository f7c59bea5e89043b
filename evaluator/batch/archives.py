"""Unpacks a compressed file, and makes sure that all of it is read."""

import os
from collections.abc import Callable, Generator, Iterator
from functools import partial
from gzip import BadGzipFile, GzipFile
from typing import IO, Any

from evaluator.errors import InputError

_CHUNK_SIZE = 256 * 1024


def unpacked(packed: IO[bytes], name: str) -> Generator[bytes, None, None]:
    """Yields the contents of a .gz, .bz2 or .xz file in chunks."""
    try:
        yield from _chunks(packed, os.path.splitext(name)[1].lower())
    except EOFError:
        raise InputError("the compressed file is cut off", None, name) from None
    except BadGzipFile:
        raise InputError(
            "cannot unpack the file: it is damaged, or is not gzip", None, name
        ) from None
    except Exception as error:  # zlib, gzip, bz2 and lzma share no narrower class
        raise InputError(f"cannot unpack the file: {error}", None, name) from None


def on_second_thread(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
    """Yields the same chunks, but unpacks each on another thread while the last is in use."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, chunks, None)
        while (chunk := coming.result()) is not None:
            coming = pool.submit(next, chunks, None)
            yield chunk


def _chunks(packed: IO[bytes], suffix: str) -> Iterator[bytes]:
    if suffix == ".gz":
        return iter(partial(GzipFile(fileobj=packed).read1, _CHUNK_SIZE), b"")
    if suffix == ".bz2":
        from bz2 import BZ2Decompressor

        return _every_stream(packed, BZ2Decompressor)
    from lzma import LZMADecompressor

    return _every_stream(packed, LZMADecompressor)


def _every_stream(packed: IO[bytes], new_decompressor: Callable[[], Any]) -> Iterator[bytes]:
    """Unpacks each of the streams that an archive may hold, one after another.

    `bz2.open` and `lzma.open` would stop in silence at padding or damage before a later stream.
    """
    data = packed.read(_CHUNK_SIZE)
    while data:
        data = data.lstrip(b"\0")  # padding between streams
        if data:
            data = yield from _one_stream(packed, new_decompressor(), data)
        if not data:
            data = packed.read(_CHUNK_SIZE)


def _one_stream(packed: IO[bytes], decompressor: Any, data: bytes) -> Generator[bytes, None, bytes]:
    """Unpacks the stream that starts with `data`, and returns the bytes read past its end."""
    while not decompressor.eof:
        if decompressor.needs_input and not data:
            data = packed.read(_CHUNK_SIZE)
            if not data:
                raise EOFError
        yield decompressor.decompress(data, _CHUNK_SIZE)
        data = b""
    unused: bytes = decompressor.unused_data
    return unused
