"""Scores a batch of rounds on the Python engine, with the evaluator in rules/evaluate.py."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement, repeat

from evaluator.batch.options import Options
from evaluator.batch.reader import RoundBatch
from evaluator.kernel.files import RoundResults, Totals
from evaluator.rules.cards import DECK, Card
from evaluator.rules.evaluate import score_best, score_five, score_low_half
from evaluator.rules.games import Category, Game
from evaluator.rules.pots import outcome_columns, payouts
from evaluator.rules.scores import NO_LOW, Score


def score_in_python(batch: RoundBatch, game: Game, options: Options) -> tuple[Totals, RoundResults]:
    *hands, board = batch.hands_and_board(game, options.players)
    highs = []
    lows = []
    for hand in hands:
        rows = _rows_of_cards(hand + board)
        highs.append(_best_scores(rows, game))
        if game.halves:
            lows.append([score_low_half(row[: game.own], row[game.own :], game) for row in rows])
    outcomes = outcome_columns(highs, lows)

    n_outcomes = len(payouts(game, options.players))
    totals = Totals([_histogram(column, n_outcomes) for column in outcomes], [])
    if options.breakdown:
        for scores in highs:
            category_indexes = [abs(score[0]) for score in scores]
            totals.categories.append(_histogram(category_indexes, len(Category)))
    if not options.each:
        return totals, RoundResults([], [], [])
    return totals, RoundResults(
        outcomes=[memoryview(array("h", column)) for column in outcomes],
        ratings=[_ratings(scores) for scores in highs],
        lows=[_ratings(scores) for scores in lows],
    )


def fill_cache(game: Game) -> None:
    """Scores every set of five ranks, as a long file soon does."""
    for lowest_ids in combinations_with_replacement(game.ids[::4], 5):
        if len(set(lowest_ids)) > 1:  # there are no five of a kind
            hand = sum(DECK[card_id + index % 4] for index, card_id in enumerate(lowest_ids))
            for name in game.name, *game.halves[1:]:
                score_five(hand, name)


def _rows_of_cards(id_columns: list[memoryview]) -> list[tuple[Card, ...]]:
    card_columns = ([DECK[card_id] for card_id in bytes(column)] for column in id_columns)
    return list(zip(*card_columns, strict=True))


def _best_scores(rows: list[tuple[Card, ...]], game: Game) -> list[Score]:
    """Scores rows that each hold a player's own cards, then the board."""
    if game.own + game.board == 5:  # there is no choice of cards to make
        return list(map(score_five, map(sum, rows), repeat(game.name)))
    return [score_best(row[: game.own], row[game.own :], game) for row in rows]


def _histogram(values: list[int], size: int) -> list[int]:
    counts = Counter(values)
    return [counts[value] for value in range(size)]


def _ratings(scores: Sequence[Score | None]) -> memoryview:
    return memoryview(array("h", [score.rating if score else NO_LOW for score in scores]))
