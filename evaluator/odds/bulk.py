"""Many spots in one call. This module reads and checks them, and rows.py answers them."""

from collections.abc import Mapping, Sequence
from functools import partial
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evaluator.arrays import columns
from evaluator.arrays.checks import check_rows
from evaluator.arrays.columns import CardRows
from evaluator.arrays.containers import computed
from evaluator.arrays.pairing import check_indexes, count_rows, for_every_row, refuse_one_card_each
from evaluator.errors import Hint, InputError, counted
from evaluator.kernel import pick_native_engine
from evaluator.kernel.equity import Spot
from evaluator.odds.equity import check_cost, read_method
from evaluator.odds.exact import JOB_COST
from evaluator.odds.rows import SpotRows
from evaluator.odds.spots import HandOrRange, check_sizes, spot_without_board
from evaluator.parallel import thread_count
from evaluator.rules.cards import IDS, Card, mask_of
from evaluator.rules.games import Game, game_named
from evaluator.rules.shuffle import seed_or_any

_DEFAULT_TRIALS = 10_000
_MINUTE = 60e9  # in nanoseconds; a longer count is refused unless it is asked for
_COSTLY_ROW = 8_000  # in nanoseconds; looking for a row's equal takes up to a tenth of this


def equities(
    hands: Any,
    boards: Any = None,
    *,
    against: HandOrRange | Sequence[HandOrRange] | None = None,
    dead: Any = None,
    game: str = "holdem",
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    engine: str = "auto",
    threads: int | None = None,
) -> NDArray[np.float64]:
    """Finds the pot shares in many spots, one for each row.

    Args:
        hands: Known hands, as strings or card ids. Each row has a hand for each player, or if
            `against` is given, just one hand. A single row serves all the boards.
        boards: A board for each row, or one board for all of them.
        against: The range that every row's hand plays against, or a list of ranges with one for
            each opponent.
        dead: Cards that are out of the deck. A string or a flat list of cards applies to every
            row. A list of lists or a two-dimensional array gives each row its own.
        game: The name of the game.
        exact: By default every deal is counted, unless that would take over a minute. True waits
            for a longer count, and False samples 10,000 deals for each row.
        trials: The number of deals to sample for each row.
        seed: Makes a sample repeatable, on any engine and any number of threads.
        engine: The kernel's engine. "auto" is the fastest that this CPU has.
        threads: The number of threads. The default is one for each core.

    Returns:
        An array of pot shares with the shape (rows, players), or (rows,) if `against` is given. A
        share is NaN if the row's cards leave the ranges no possible deal.

    Raises:
        InputError: If an argument cannot be read, a row has a bad, missing or repeated card, the
            arguments' pandas indexes differ, the count would take too long, or the C kernel is
            missing. A bad row is named, counting from 0.

    >>> equities([["AsKs", "QhQd"], ["7c7d", "AhKh"]], ["Qs7s2d", "2c3d9hJs"]).round(3).tolist()
    [[0.256, 0.744], [0.864, 0.136]]
    >>> equities(["AsKs", "7c2c"], "Qs7s2d", against="random").round(3).tolist()
    [0.727, 0.863]
    >>> equities([["KdKh", "QcJc"]] * 2, "Tc9c2h", dead=[[], ["As", "Ah"]])[:, 0].round(3).tolist()
    [0.506, 0.487]
    """
    engine = pick_native_engine(engine, "equities")
    threads = thread_count(threads)
    exact, trials, seed = read_method(exact, trials, seed)
    if trials is None:
        trials = _DEFAULT_TRIALS if exact is False else 0
    rules = game_named(game)

    opponents = _list_of_opponents(against)
    hands, boards, dead = computed(hands), computed(boards), computed(dead)
    players, board_rows = _read_players_and_boards(hands, boards, len(opponents), rules)
    player_count = len(players) + len(opponents)
    row_count = len(board_rows.ids)
    common_dead, dead_rows = columns.read_dead(dead, row_count)
    dead_rows = for_every_row(dead_rows, row_count, "row of dead cards")
    check_indexes(row_count, hands=hands, boards=boards, dead=dead)
    check_sizes(rules, player_count, 0, len(common_dead))
    common = _common_spot(opponents, common_dead, rules)
    dead_ids = [IDS[card] for card in common_dead]
    check_rows(players, board_rows, rules, partial(_size_error, rules), dead_ids, dead_rows)
    _check_cards_left(rules, player_count, dead_rows)

    seed = seed_or_any(seed)
    spots = SpotRows(common, players, board_rows, dead_rows, engine, trials, seed, Event())
    costs = {size: spots.row_cost(size) for size in board_rows.count_by_size()}
    if trials:
        shares = spots.answer_all(costs, threads)
    elif spots.total_cost(costs) > max(row_count * _COSTLY_ROW, JOB_COST):
        different, spot_of_row = spots.without_repeats()
        shares = _count(different, costs, exact, threads)[spot_of_row]
    else:
        shares = _count(spots, costs, exact, threads)
    return shares[:, 0] if opponents else shares


def _count(
    spots: SpotRows, costs: dict[int, float], exact: bool | None, threads: int
) -> NDArray[np.float64]:
    """Counts every row exactly, unless that would take too long."""
    total = spots.total_cost(costs)
    if total > _MINUTE and spots.dead.width > 0:  # a closer estimate may avoid a refusal
        total = spots.cost_with_dead_cards()
    check_cost(total)
    minutes = total / min(threads, thread_count(None)) / _MINUTE
    if minutes > 1 and not exact:
        raise InputError(
            f"counting these spots would take about {counted(round(minutes), 'minute')}",
            hints=[Hint("sample them with", trials=...), Hint("or wait with", exact=True)],
        )
    return spots.answer_all(costs, threads)


def _list_of_opponents(against: Any) -> Sequence[HandOrRange]:
    if against is None:
        return []
    if isinstance(against, str | Mapping):
        return [against]
    if isinstance(against, Sequence) and against:
        return against
    raise InputError('expected a range to play against, or a list of them: ["QQ+", "random"]')


def _read_players_and_boards(
    hands: Any, boards: Any, opponents: int, game: Game
) -> tuple[list[CardRows], CardRows]:
    if opponents == 0:
        players = columns.read_players(hands)
    elif boards is None:
        players = [columns.read_hands(hands)]
    else:
        players = [columns.read_hand_or_hands(hands, game.own)]
    game.check_players(len(players) + opponents)
    board_rows = columns.read_boards(boards)
    row_count = count_rows(players[0], board_rows)
    if board_rows.width == row_count:
        refuse_one_card_each(boards, board_rows, "board")
    players = [for_every_row(hand_rows, row_count, "hand") for hand_rows in players]
    return players, for_every_row(board_rows, row_count, "board")


def _common_spot(opponents: Sequence[HandOrRange], dead: list[Card], game: Game) -> Spot:
    """What all the rows share: the deck, and the opponents, with the widest range last."""
    spot = spot_without_board(opponents, mask_of(dead), game)
    return spot.with_ranges(
        sorted(spot.ranges, key=lambda player_range: player_range.expanded_count)
    )


def _size_error(game: Game, own: int, board: int) -> str | None:
    if own != game.own:
        return f"expected {game.own} cards in a hand of {game.name}, found {own}"
    if board > game.board:
        return f"expected at most {counted(game.board, 'board card')}, found {board}"
    return None


def _check_cards_left(game: Game, players: int, dead: CardRows) -> None:
    """Refuses the first row whose dead cards leave too few for a deal."""
    spare_cards = len(game.ids) - game.cards_in_round(players)
    if dead.width <= spare_cards:
        return
    for row in np.flatnonzero(dead.row_sizes() > spare_cards).tolist():
        try:
            check_sizes(game, players, 0, len(dead.row(row)))
        except InputError as error:
            raise error.at_row(row) from None
