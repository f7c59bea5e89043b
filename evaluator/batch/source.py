"""Turns a path or an open file into blocks of whole UTF-8 lines, in constant memory.

To the kernel, a line ends with an LF. It stops at a CR alone, and this module converts that.
"""

from __future__ import annotations

import codecs
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager

from evaluator.errors import Hint, InputError
from evaluator.records import Record
from evaluator.system import duplicate, read_at, widen_pipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedIOBase
    from typing import IO, Any, TypeAlias

Source: TypeAlias = "str | os.PathLike[str] | IO[str] | IO[bytes] | BufferedIOBase"
ReadInto = Callable[[memoryview], int | None]  # like a file's `readinto`

LINE_LIMIT = 64 * 1024
BLOCK_SIZE = 256 * 1024  # stays in the L2 cache between being read and being scored

_DOES_NOT_BLOCK = "the input is set not to block, so its end cannot be found"


def path_of(source: Source) -> str | None:
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    return None


def name_of(source: Source) -> str | None:
    """What to call the source in a message."""
    name = getattr(source, "name", None)
    return path_of(source) or (name if isinstance(name, str) else None)


def encoding_hint(encoding: str) -> Hint:
    return Hint(f"if the text is not {encoding}, change or leave out", encoding=...)


def is_archive(path: str) -> bool:
    return os.path.splitext(path)[1].lower() in (".gz", ".bz2", ".xz")


class InputFile:
    """An open source.

    `size` is None unless this is a plain file: a regular one, which we opened, and whose bytes are
    its text. Only a plain file can be read in byte ranges.
    """

    def __init__(self, stream: Any, name: str | None, encoding: str | None) -> None:
        self.stream = stream
        self.name = name
        self.encoding = encoding
        self.is_compressed = False
        self.size: int | None = None

    @property
    def is_large(self) -> bool:
        """Whether it is a plain file of several blocks, and so worth reading in byte ranges."""
        return self.size is not None and self.size > BLOCK_SIZE

    @contextmanager
    def for_thread(self) -> Iterator[InputFile]:
        """This plain file, for a thread that may still be reading when its opener has given up."""
        with duplicate(self.stream) as stream:
            file = InputFile(stream, self.name, self.encoding)
            file.size = self.size
            yield file

    def blocks(self, threads: int = 1) -> Iterator[memoryview]:
        """Yields the text from start to end. Each block is valid until the next is asked for."""
        try:
            if self.is_compressed:
                yield from self._unpacked_blocks(threads)
            else:
                yield from whole_lines(self._utf8_reader())
        except UnicodeError as error:
            hints = [encoding_hint(self.encoding)] if self.encoding else []
            raise InputError(
                f"cannot decode the text: {error}", None, self.name, hints=hints
            ) from None

    def _unpacked_blocks(self, threads: int) -> Iterator[memoryview]:
        from evaluator.batch.archives import on_second_thread, unpacked

        chunks = unpacked(self.stream, self.name or "")
        # A thread that waits on a stalled pipe could not be stopped by Ctrl-C.
        if threads > 1 and self.stream.seekable():
            chunks = on_second_thread(chunks)
        with closing(chunks):
            text = _as_utf8(chunks, self.encoding) if self.encoding else chunks
            yield from whole_lines(reader_of_chunks(text))

    def _utf8_reader(self) -> ReadInto:
        if self.encoding is None and hasattr(self.stream, "readinto1"):
            if self.size is None:
                widen_pipe(self.stream)
            read_into: ReadInto = self.stream.readinto1
            return read_into
        end_of_file = self.stream.read(0)  # "" from a text file, and b"" from a binary one
        chunks = iter(self._next_chunk, end_of_file)
        if isinstance(end_of_file, str):
            return reader_of_chunks(chunk.encode(errors="replace") for chunk in chunks)
        return reader_of_chunks(_as_utf8(chunks, self.encoding or "utf-8"))

    def _next_chunk(self) -> Any:
        chunk = self.stream.read(BLOCK_SIZE // 8)
        if chunk is None:
            raise InputError(_DOES_NOT_BLOCK)
        return chunk


@contextmanager
def open_source(source: Source, encoding: str | None) -> Iterator[InputFile]:
    """Opens a path for the length of the `with` block. A file that came open stays open."""
    path = path_of(source)
    if path is None:
        if not hasattr(source, "read"):
            raise InputError(f"expected a path or an open file, found {type(source).__name__}")
        yield InputFile(source, name_of(source), encoding)
        return
    with open(path, "rb") as stream:
        file = InputFile(stream, path, encoding)
        file.is_compressed = is_archive(path)
        status = os.fstat(stream.fileno())
        if stat.S_ISREG(status.st_mode) and not file.is_compressed and encoding is None:
            file.size = status.st_size
        yield file


def read_blocks(source: Source, encoding: str | None) -> Iterator[memoryview]:
    """Opens a source and yields its blocks."""
    with open_source(source, encoding) as file:
        yield from file.blocks()


class ByteRange(Record):
    """Whole lines of a plain file, not yet read. The kernel reads them without Python's help."""

    file: InputFile
    start: int
    stop: int

    def first_block(self) -> memoryview:
        """Reads the first block of the range into memory, for Python to look at."""
        offset = self.start

        def read_into(space: memoryview) -> int:
            nonlocal offset
            wanted = min(len(space), self.stop - offset)
            data = read_at(self.file.stream, wanted, offset)
            if wanted and not data:
                raise InputError("the file shrank while it was being read", None, self.file.name)
            space[: len(data)] = data
            offset += len(data)
            return len(data)

        return next(whole_lines(read_into))


def lines_starting_in(file: InputFile, start: int, stop: int, size: int) -> ByteRange:
    """The lines that start from byte `start` and before byte `stop`, in a file of `size` bytes."""
    return ByteRange(file, _next_line_start(file, start, size), _next_line_start(file, stop, size))


def _next_line_start(file: InputFile, offset: int, size: int) -> int:
    if offset in (0, size):
        return offset
    # Start one byte early, in case a line starts exactly at the offset.
    window = 1 + LINE_LIMIT + len(b"\r\n")
    before_lf, lf, _ = read_at(file.stream, window, offset - 1).partition(b"\n")
    lines = (before_lf + lf).splitlines(keepends=True)  # a CR may end a line too
    # If no line ends in the window, the line is too long, and its first part will be refused.
    distance = len(lines[0]) if lines else 1
    return min(offset - 1 + distance, size)


def _as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    for text in codecs.iterdecode(chunks, encoding, "replace"):
        yield text.encode(errors="replace")


def reader_of_chunks(chunks: Iterable[bytes]) -> ReadInto:
    """Makes a `readinto` function that reads the chunks one after another."""
    remaining_chunks = filter(None, chunks)
    unread = memoryview(b"")

    def read_into(space: memoryview) -> int:
        nonlocal unread
        if not unread:
            unread = memoryview(next(remaining_chunks, b""))
        size = min(len(unread), len(space))
        space[:size] = unread[:size]
        unread = unread[size:]
        return size

    return read_into


def whole_lines(read_into: ReadInto) -> Iterator[memoryview]:
    """Yields blocks that end with a line end, and never between the CR and LF of one.

    A line over the limit comes last, cut short but still too long, for the reader to refuse.
    """
    buffer = bytearray(LINE_LIMIT + BLOCK_SIZE + 2)
    view = memoryview(buffer)
    carried = 0  # the bytes of an unfinished line, kept at the front from the last read
    while carried <= LINE_LIMIT + 1:
        size = read_into(view[carried : carried + BLOCK_SIZE])
        if size is None:
            raise InputError(_DOES_NOT_BLOCK)
        if size == 0:
            break
        filled = carried + size
        stop = _after_last_line_end(buffer, filled)
        carried = filled - stop
        if stop:
            yield view[:stop]
            view[:carried] = view[stop:filled]
    if carried:
        buffer[carried] = ord("\n")
        yield view[: carried + 1]


def _after_last_line_end(buffer: bytearray, filled: int) -> int:
    last_lf = buffer.rfind(b"\n", 0, filled)
    # A CR in the last byte does not count, because its LF may come with the next read.
    last_cr = buffer.rfind(b"\r", last_lf + 1, filled - 1)
    return max(last_lf, last_cr) + 1


def lines_of(block: memoryview) -> list[bytes]:
    return bytes(block).splitlines()


def first_line_and_rest(block: memoryview) -> tuple[bytes, memoryview]:
    """Splits off the first line. If it ends with a CR alone, the rest is converted to LFs."""
    import re

    line_end = re.search(rb"\n|\r\n?", block)
    assert line_end
    line = bytes(block[: line_end.start()])
    rest = block[line_end.end() :]
    if line_end[0] == b"\r":
        rest = memoryview(bytes(rest).replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    return line, rest
