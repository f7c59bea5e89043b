"""A file's rounds one by one, as Round objects."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

from evaluator.batch.counts import warn_of_notes
from evaluator.batch.options import Options
from evaluator.batch.results import Round
from evaluator.batch.scan import SourceScan
from evaluator.batch.scorer import ScoredBatch
from evaluator.batch.source import Source
from evaluator.rules.cards import NAMES
from evaluator.rules.pots import winners_finder
from evaluator.rules.scores import scores_by_rating

_NAME_BY_ID = list(NAMES.values())


def rounds(
    source: Source,
    *,
    game: str = "five-card",
    players: int = 2,
    strict: bool = False,
    skip_bad: bool = False,
    encoding: str | None = None,
    columns: Sequence[str] | None = None,
    comments: bool = True,
) -> Iterator[Round]:
    """Read and score the rounds of a hand file lazily, in constant memory.

    Args:
        source: A path, or a file that is open in text or binary mode.
        game, players, strict, skip_bad, encoding, columns, comments: As for `tally`.

    Returns:
        An iterator with a `Round` for each round. At the end of the file, it gives each of
        `tally`'s notes as a `UserWarning`.

    Raises:
        InputError: An argument is wrong. The iterator raises it too, when it reaches a bad line or
            the end of a file that has no rounds.
        OSError: The iterator cannot open or read the file.

    >>> for played in rounds("data/poker.txt"):
    ...     if played.scores[0].category is Category.FULL_HOUSE:
    ...         print(played.line, played.winners)
    192 (0,)
    """
    options = Options(
        game=game,
        players=players,
        strict=strict,
        skip_bad=skip_bad,
        encoding=encoding,
        columns=columns,
        comments=comments,
        each=True,
    )
    return _rounds_of(SourceScan(source, options.checked()))


def _rounds_of(scan: SourceScan) -> Iterator[Round]:
    for batch in scan:
        yield from rounds_in(batch)
    warn_of_notes(scan.counts())


def rounds_in(batch: ScoredBatch) -> Iterator[Round]:
    """Turns a batch's columns into rows, lazily."""
    game = batch.game
    players = len(batch.ratings)
    *hand_columns, board_columns = batch.rounds.hands_and_board(game, players)
    hands = _rows(_card_names(columns) for columns in hand_columns)
    boards = _card_names(board_columns)
    winners = map(winners_finder(game, players), _rows(batch.outcomes))
    scores = _scores(batch.ratings, game.name)
    lows = _scores(batch.lows, game.halves[1]) if game.halves else repeat(())
    lines = batch.rounds.line_numbers
    return map(
        Round, repeat(game.name), repeat(batch.file), lines, winners, scores, hands, boards, lows
    )


def _card_names(id_columns: list[memoryview]) -> Iterator[tuple[str, ...]]:
    return _rows(map(_NAME_BY_ID.__getitem__, column) for column in id_columns)


def _scores(rating_columns: list[memoryview], game: str) -> Iterator[tuple[Any, ...]]:
    """A low that does not qualify has a rating that no score has, and so becomes None."""
    return _rows(map(scores_by_rating(game).get, column) for column in rating_columns)


def _rows(columns: Iterable[Iterable[Any]]) -> Iterator[tuple[Any, ...]]:
    """With no columns, as for a game with no board, every row is empty."""
    columns = list(columns)
    return zip(*columns, strict=True) if columns else repeat(())
