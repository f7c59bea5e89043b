"""Stage 1: from a file of any kind to blocks of whole UTF-8 lines, in constant memory.

Only this module knows that a CR alone can end a line. To the kernel, a line ends with an LF.
"""

import codecs
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from io import BufferedIOBase
from typing import IO, Any

from evaluator.errors import InputError

Source = str | os.PathLike[str] | IO[str] | IO[bytes] | BufferedIOBase
Fill = Callable[[memoryview], int | None]  # like `readinto`

LINE_LIMIT = 64 * 1024
BLOCK_SIZE = 256 * 1024  # stays in the L2 cache between being read and being scored

_UNPACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_LINE_END = re.compile(rb"\n|\r\n?")


def path_of(source: Source) -> str | None:
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


def name_of(source: Source) -> str | None:
    name = getattr(source, "name", None)
    return path_of(source) or (name if isinstance(name, str) else None)


def unpacker_of(path: str) -> str | None:
    return _UNPACKERS.get(os.path.splitext(path)[1].lower())


def read_blocks(source: Source, encoding: str | None) -> Iterator[memoryview]:
    """Each block is valid until the next is asked for. A file that came open stays open."""
    try:
        with _opened(source) as stream:
            yield from whole_lines(_filler(stream, encoding))
    except UnicodeError as error:
        raise InputError(f"cannot decode the text: {error}", None, name_of(source)) from None


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    path = path_of(source)
    if path is None:
        if not hasattr(source, "read"):
            raise InputError(f"expected a path or an open file, found {type(source).__name__}")
        yield source
    elif unpacker := unpacker_of(path):
        with open(path, "rb") as packed, import_module(unpacker).open(packed) as stream:
            try:
                yield stream
            except EOFError:
                raise InputError("the compressed file is cut off", None, path) from None
            except UnicodeError:
                raise
            except Exception as error:  # zlib, gzip, bz2 and lzma share no narrower class
                raise InputError(f"cannot unpack the file: {error}", None, path) from None
    else:
        with open(path, "rb") as stream:
            yield stream


def _filler(stream: Any, encoding: str | None) -> Fill:
    if encoding is None and hasattr(stream, "readinto1"):
        fill: Fill = stream.readinto1
        return fill
    chunks = _utf8_chunks(stream, encoding)

    def fill_from_chunks(space: memoryview) -> int:
        chunk = next(chunks, b"")
        space[: len(chunk)] = chunk
        return len(chunk)

    return fill_from_chunks


def _utf8_chunks(stream: Any, encoding: str | None) -> Iterator[bytes]:
    nothing = stream.read(0)
    chunks = iter(partial(stream.read, BLOCK_SIZE // 8), nothing)  # room to grow as UTF-8
    if not isinstance(nothing, str):
        chunks = codecs.iterdecode(chunks, encoding or "utf-8", "replace")
    return (chunk.encode(errors="replace") for chunk in chunks)


def whole_lines(fill: Fill) -> Iterator[memoryview]:
    """Blocks that end with a line end, and never between the CR and LF of one.

    A line over the limit comes last, cut short but still too long, for the reader to refuse.
    """
    buffer = bytearray(LINE_LIMIT + BLOCK_SIZE + 2)
    view = memoryview(buffer)
    held = 0  # the start of a line, left from the last read
    while held <= LINE_LIMIT + 1 and (size := fill(view[held : held + BLOCK_SIZE])) != 0:
        if size is None:
            raise InputError("the input is set not to block, so its end cannot be found")
        filled = held + size
        stop = buffer.rfind(b"\n", 0, filled) + 1
        stop = buffer.rfind(b"\r", stop, filled - 1) + 1 or stop
        held = filled - stop
        if stop:
            yield view[:stop]
            view[:held] = view[stop:filled]
    if held:
        buffer[held] = ord("\n")
        yield view[: held + 1]


def lines_of(block: memoryview) -> list[bytes]:
    return bytes(block).splitlines()


def first_line_and_rest(block: memoryview) -> tuple[bytes, memoryview]:
    """Where the line ends with a CR alone, the rest is given LFs."""
    end = _LINE_END.search(block)
    assert end
    line, rest = bytes(block[: end.start()]), block[end.end() :]
    if end[0] == b"\r":
        rest = memoryview(bytes(rest).replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    return line, rest


def line_start(file: IO[bytes], at: int, size: int) -> int:
    """The first line start from `at` on. Within a line that is too long, any place far enough."""
    if at in (0, size):
        return at
    file.seek(at - 1)
    end = _LINE_END.search(file.read(LINE_LIMIT + 3))
    return min(at - 1 + (end.end() if end else LINE_LIMIT + 3), size)
