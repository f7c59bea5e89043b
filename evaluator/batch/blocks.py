"""Stage 1: from a file of any kind to blocks of whole UTF-8 lines, in constant memory.

Only this module knows that a CR alone can end a line. To the kernel, a line ends with an LF.
"""

import codecs
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from io import BufferedIOBase
from typing import IO, Any

from evaluator.batch.archives import is_archive, unpacked
from evaluator.errors import InputError
from evaluator.parallel import ahead
from evaluator.system import widen_pipe

Source = str | os.PathLike[str] | IO[str] | IO[bytes] | BufferedIOBase
Fill = Callable[[memoryview], int | None]  # like `readinto`

LINE_LIMIT = 64 * 1024
BLOCK_SIZE = 256 * 1024  # stays in the L2 cache between being read and being scored

_LINE_END = re.compile(rb"\n|\r\n?")


def path_of(source: Source) -> str | None:
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


def name_of(source: Source) -> str | None:
    name = getattr(source, "name", None)
    return path_of(source) or (name if isinstance(name, str) else None)


def read_blocks(
    source: Source, encoding: str | None, overlap: bool = False
) -> Iterator[memoryview]:
    """Each block is valid until the next is asked for. A file that came open stays open.

    With `overlap`, an archive is unpacked on a thread of its own, while the last block is in use.
    """
    path = path_of(source)
    try:
        if path is None:
            yield from whole_lines(_filler(source, encoding))
            return
        with open(path, "rb") as stream:
            if is_archive(path):
                chunks = ahead(unpacked(stream, path)) if overlap else unpacked(stream, path)
                with closing(chunks):
                    text = _as_utf8(chunks, encoding) if encoding else chunks
                    yield from whole_lines(filler_from(text))
            else:
                yield from whole_lines(_filler(stream, encoding))
    except UnicodeError as error:
        raise InputError(f"cannot decode the text: {error}", None, name_of(source)) from None


def _filler(stream: Any, encoding: str | None) -> Fill:
    if not hasattr(stream, "read"):
        raise InputError(f"expected a path or an open file, found {type(stream).__name__}")
    if encoding is None and hasattr(stream, "readinto1"):
        widen_pipe(stream)
        fill: Fill = stream.readinto1
        return fill
    nothing = stream.read(0)
    chunks = iter(partial(stream.read, BLOCK_SIZE // 8), nothing)
    if isinstance(nothing, str):
        return filler_from(chunk.encode(errors="replace") for chunk in chunks)
    return filler_from(_as_utf8(chunks, encoding or "utf-8"))


def _as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    return (
        text.encode(errors="replace") for text in codecs.iterdecode(chunks, encoding, "replace")
    )


def filler_from(chunks: Iterable[bytes]) -> Fill:
    later, left = filter(None, chunks), memoryview(b"")

    def fill(space: memoryview) -> int:
        nonlocal left
        left = left or memoryview(next(later, b""))
        size = min(len(left), len(space))
        space[:size], left = left[:size], left[size:]
        return size

    return fill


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
