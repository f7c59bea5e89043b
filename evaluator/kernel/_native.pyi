from collections.abc import Callable
from typing import TypeVar

from _typeshed import ReadableBuffer, WriteableBuffer

_Function = TypeVar("_Function")
_Spot = tuple[bytes, int, int, tuple[tuple[bytes, bytes, int, int], ...]]

def engines() -> list[str]: ...
def scan(
    engine: str,
    rules: bytes,
    block: ReadableBuffer,
    allow_shared: bool,
    breakdown: bool,
    totals: WriteableBuffer,
    each: WriteableBuffer,
    /,
) -> int: ...
def deal(rules: bytes, seed: int, first: int, rounds: int, /) -> bytes: ...
def rate(engine: str, rules: bytes, rows: ReadableBuffer, ratings: WriteableBuffer, /) -> int: ...
def census(engine: str, rules: bytes, top: int, /) -> bytes: ...
def boards(
    known: int, deck: int, draws: int, merged: bool, suits: bytes, /
) -> tuple[bytearray, int]: ...
def enumerate(engine: str, spot: _Spot, boards: ReadableBuffer, sweep: bool, /) -> bytes: ...
def sample(
    engine: str, spot: _Spot, seed: int, stream: int, trials: int, steered: bool, /
) -> tuple[bytes, bytes]: ...
def bind_score(score: _Function, describe: Callable[[str | None], object], /) -> _Function: ...
