"""A file's rounds as a table of NumPy arrays, for DataFrames."""

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from evaluator.batch.counts import Tally, warn_of_notes
from evaluator.batch.options import Options
from evaluator.batch.scan import Scan
from evaluator.batch.shards import ShardedFile
from evaluator.batch.source import Source, open_source

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from evaluator.batch.growing_table import GrowingTable

# Small enough for a shard's columns to stay in the cache until they are copied.
SHARD_SIZE = 2 << 20


def table(
    source: Source,
    *,
    game: str = "five-card",
    players: int = 2,
    strict: bool = False,
    skip_bad: bool = False,
    encoding: str | None = None,
    columns: Sequence[str] | None = None,
    cards: bool = False,
    engine: str = "auto",
    threads: int | None = None,
    comments: bool = True,
) -> "dict[str, NDArray[Any]]":
    """Score a hand file into a table with a row for each round.

    Args:
        source: A path, or a file that is open in text or binary mode.
        cards: Also give a column of ids for each card: `p1_card1`, ..., `board1`, ...
        game, players, strict, skip_bad, encoding, columns, comments: As for `tally`.
        engine, threads: As for `tally`.

    Returns:
        A dict of NumPy arrays, which pandas, polars and pyarrow take as it is. The columns are
        `line`, `winner` (0 for a shared pot), and for each player `p1_share`, `p1_category`,
        `p1_rating` and, in a split game, `p1_low_rating`. With one player, there is no
        `winner` or `p1_share`. Each of `tally`'s notes is given as a `UserWarning`.

    Raises:
        InputError: An argument or a line is wrong, or the file has no rounds.
        OSError: The file cannot be opened or read.

    >>> results = table("data/poker.txt")
    >>> results["winner"][:5].tolist()
    [2, 1, 2, 2, 2]
    """
    from evaluator.batch.growing_table import GrowingTable

    options = Options(
        game=game,
        players=players,
        strict=strict,
        skip_bad=skip_bad,
        encoding=encoding,
        engine=engine,
        columns=columns,
        comments=comments,
        each=True,
    ).checked()
    threads = options.usable_threads(threads)
    result = GrowingTable(options, cards)
    with open_source(source, options.encoding) as file:
        if file.is_large:
            counts = _fill_by_shards(result, ShardedFile(file, options), threads)
        else:
            scan = Scan(options, file.name)
            result.extend(scan.run_whole(file, threads=threads))
            counts = scan.counts()
    warn_of_notes(counts)
    return result.finished()


def _fill_by_shards(result: "GrowingTable", sharded: ShardedFile, threads: int) -> Tally:
    result.extend(sharded.scan_head())
    # Growing an array is slow, so reserve an eighth more rows than the head suggests.
    expected_rows = result.n_rows * sharded.size // sharded.head_size
    result.reserve(expected_rows + expected_rows // 8)
    shards = sharded.shards(SHARD_SIZE)
    if threads == 1:  # then no batch need be copied to wait for its turn
        for shard in shards:
            result.extend(sharded.read_in_turn(shard))
        return sharded.finish()
    with closing(sharded.on_threads(shards, threads, result.lasting_copy)) as parts:
        for shard, part in zip(shards, parts, strict=True):
            lines_before = sharded.head.reader.counts.lines
            if part and sharded.add(part):
                result.extend(part.batches, lines_before)
            else:
                result.extend(sharded.read_in_turn(shard))
    return sharded.finish()
