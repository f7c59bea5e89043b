"""Presents a request's body as a file, which a worker thread reads while it is being uploaded."""

from collections.abc import AsyncIterator, Iterator
from io import BufferedReader, RawIOBase
from typing import Any

from anyio import from_thread

from evaluator.batch.archives import unpacked
from evaluator.batch.source import is_archive, reader_of_chunks
from evaluator.errors import InputError


def chunks_of_file(body: AsyncIterator[bytes], name: str) -> Iterator[bytes]:
    """Yields the file's bytes, unpacked if it is an archive. Only a worker thread may iterate."""
    upload_error: Exception | None = None

    def uploaded() -> Iterator[bytes]:
        nonlocal upload_error
        try:
            while (chunk := from_thread.run(anext, body, None)) is not None:
                yield chunk
        except Exception as error:
            upload_error = error
            raise

    if not is_archive(name):
        yield from uploaded()
        return
    try:
        yield from unpacked(BufferedReader(Upload(uploaded(), name)), name)
    except InputError as error:
        # `unpacked` blames the archive for every error, even one such as an upload over the limit.
        raise upload_error or error from None


class Upload(RawIOBase):
    """An uploaded file, which can be read once. It keeps a copy of its first bytes in `start`."""

    def __init__(self, chunks: Iterator[bytes], name: str, bytes_to_keep: int = 0) -> None:
        self.name = name
        self.start = bytearray()
        self._bytes_to_keep = bytes_to_keep
        self._read_into = reader_of_chunks(chunks)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        size = self._read_into(buffer)
        if len(self.start) < self._bytes_to_keep:
            self.start += buffer[:size]
        return size
