"""Opens a compressed file, and makes sure that all of it is read."""

import os
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import IO, Any

from evaluator.errors import InputError

_CHUNK = 256 * 1024


def is_archive(path: str) -> bool:
    return _suffix(path) in (".gz", ".bz2", ".xz")


def unpacked(packed: IO[bytes], name: str) -> Generator[bytes, None, None]:
    try:
        yield from _chunks(packed, _suffix(name))
    except EOFError:
        raise InputError("the compressed file is cut off", None, name) from None
    except Exception as error:  # zlib, gzip, bz2 and lzma share no narrower class
        raise InputError(f"cannot unpack the file: {error}", None, name) from None


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _chunks(packed: IO[bytes], suffix: str) -> Iterator[bytes]:
    if suffix == ".gz":
        from gzip import GzipFile

        return iter(partial(GzipFile(fileobj=packed).read1, _CHUNK), b"")
    if suffix == ".bz2":
        from bz2 import BZ2Decompressor

        return _every_stream(packed, BZ2Decompressor)
    from lzma import LZMADecompressor

    return _every_stream(packed, LZMADecompressor)


def _every_stream(packed: IO[bytes], new_decompressor: Callable[[], Any]) -> Iterator[bytes]:
    """`bz2.open` and `lzma.open` take padding or damage before a later stream for the end."""
    data = b""
    while data or (data := packed.read(_CHUNK)):
        if not (data := data.lstrip(b"\0")):
            continue
        stream = new_decompressor()
        while not stream.eof:
            if stream.needs_input and not (data := data or packed.read(_CHUNK)):
                raise EOFError
            yield stream.decompress(data, _CHUNK)
            data = b""
        data = stream.unused_data
