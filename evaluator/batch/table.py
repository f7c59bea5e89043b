"""A file's rounds as a table of NumPy arrays, for DataFrames."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from evaluator.batch.counts import Tally, warn_of_notes
from evaluator.batch.options import Options
from evaluator.batch.scan import Scan
from evaluator.batch.scorer import ScoredBatch
from evaluator.batch.shards import Part, Shard, ShardedFile
from evaluator.batch.source import InputFile, Source, open_source
from evaluator.rules.pots import payouts

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Table = dict[str, NDArray[Any]]

# Small enough for a shard's columns to stay in the cache until they are copied.
SHARD_SIZE = 1 << 20
_MOST_SPARE_ROWS = 1 << 19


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
) -> "Table":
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
        `winner` or `p1_share`. Each of `tally`'s notes is given
        as a `UserWarning`.

    Raises:
        InputError: An argument or a line is wrong, or the file has no rounds.
        OSError: The file cannot be opened or read.

    >>> results = table("data/poker.txt")
    >>> results["winner"][:5].tolist()
    [2, 1, 2, 2, 2]
    """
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
    result = GrowingTable()
    with open_source(source, options.encoding) as file:
        if file.is_large:
            counts = _fill_on_threads(result, ShardedFile(file, options), threads, cards)
        else:
            scan = Scan(options, file.name)
            for batch in scan.run_whole(file, threads=threads):
                result.extend(_table_of(batch, cards))
            counts = scan.counts()
    warn_of_notes(counts)
    return result.finished()


def _fill_on_threads(
    result: "GrowingTable", sharded: ShardedFile, threads: int, cards: bool
) -> Tally:
    for batch in sharded.scan_head():
        result.extend(_table_of(batch, cards))
    # Growing an array is slow, so reserve an eighth more rows than the head suggests.
    expected_rows = result.n_rows * sharded.size // sharded.head_size
    result.reserve(expected_rows + expected_rows // 8)

    def scan_shard(file: InputFile, shard: Shard) -> tuple[Part | None, list["Table"]]:
        tables: list[Table] = []

        def keep(batches: Iterator[ScoredBatch]) -> None:
            tables.extend(_table_of(batch, cards) for batch in batches)

        return shard.scan(file, sharded.advance, keep), tables

    shards = sharded.shards(SHARD_SIZE)
    with closing(sharded.on_threads(scan_shard, shards, threads)) as scanned:
        for shard, (part, tables) in zip(shards, scanned, strict=True):
            lines_before = sharded.head.reader.counts.lines
            if sharded.add(part):
                for rows in tables:
                    result.extend(rows, lines_before)
            else:
                for batch in sharded.read_again(shard):
                    result.extend(_table_of(batch, cards))
    return sharded.finish()


def _table_of(batch: ScoredBatch, cards: bool) -> "Table":
    import numpy as np

    from evaluator.arrays.ratings import category_by_rating

    game = batch.game
    players = len(batch.ratings)
    share_by_outcome = np.array([payout.share for payout in payouts(game, players)], np.float32)
    winner = np.zeros(batch.rounds.n_rounds, np.int8)
    columns: Table = {"line": np.array(batch.rounds.line_numbers, np.int64), "winner": winner}
    for player in range(players):
        prefix = f"p{player + 1}"
        ratings = np.asarray(batch.ratings[player])
        outcomes = np.asarray(batch.outcomes[player]).astype(np.intp)
        # Looking the winner up is several times faster than testing each round's share.
        winner_by_outcome = np.zeros(len(share_by_outcome), np.int8)
        winner_by_outcome[share_by_outcome == 1] = player + 1
        # Every index is in range, and "wrap" is the mode that does not spend time checking.
        winner += winner_by_outcome.take(outcomes, mode="wrap")
        shares = share_by_outcome.take(outcomes, mode="wrap")
        categories = category_by_rating(game.name).take(ratings.view(np.uint16), mode="wrap")
        columns[f"{prefix}_share"] = shares
        columns[f"{prefix}_category"] = categories
        columns[f"{prefix}_rating"] = ratings
        if game.halves:
            columns[f"{prefix}_low_rating"] = np.asarray(batch.lows[player])
    if players == 1:
        del columns["winner"], columns["p1_share"]
    if cards:
        prefixes = [f"p{player + 1}_card" for player in range(players)] + ["board"]
        groups = batch.rounds.hands_and_board(game, players)
        for prefix, id_columns in zip(prefixes, groups, strict=True):
            for number, ids in enumerate(id_columns, 1):
                columns[f"{prefix}{number}"] = np.array(ids)
    return columns


class GrowingTable:
    """Joins tables end to end. Its arrays grow in place, so no second copy is ever held."""

    def __init__(self) -> None:
        self.columns: Table = {}
        self.n_rows = 0

    def reserve(self, capacity: int) -> None:
        """Makes room for so many rows. Memory that is never written costs nothing."""
        import numpy as np

        for name, column in self.columns.items():
            larger = np.empty(max(capacity, self.n_rows), column.dtype)
            larger[: self.n_rows] = column[: self.n_rows]
            self.columns[name] = larger

    def extend(self, part: "Table", lines_before: int = 0) -> None:
        start = self.n_rows
        stop = start + len(part["line"])
        for name, values in part.items():
            if name not in self.columns:
                self.columns[name] = values[:0].copy()
            column = self.columns[name]
            if len(column) < stop:
                column.resize(stop + min(stop, _MOST_SPARE_ROWS), refcheck=False)
            column[start:stop] = values
        if lines_before:
            self.columns["line"][start:stop] += lines_before
        self.n_rows = stop

    def finished(self) -> "Table":
        for column in self.columns.values():
            column.resize(self.n_rows, refcheck=False)
        return self.columns
