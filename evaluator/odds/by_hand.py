"""Finds the pot share of each two-card combo that a player may hold."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from evaluator.kernel.equity import EquityKernel, Range, Spot
from evaluator.odds.exact import (
    Job,
    Plan,
    isomorphic_suits,
    lower_isomorphic_suits,
    make_job,
    split_job,
)
from evaluator.odds.ranges import by_name, two_cards_of
from evaluator.parallel import Progress, counting, on_threads
from evaluator.rules.cards import DECK, IDS, LANE, Mask

# The shape is (players, 52, 52, 2). For a combo's two card ids, in either order, it holds the pots
# that the combo won and the weight of its deals.
ComboTotals = NDArray[np.float64]


def empty_totals(players: int) -> ComboTotals:
    return np.zeros((players, len(DECK), len(DECK), 2))


def count_by_hand(plan: Plan, engine: str, threads: int, progress: Progress) -> ComboTotals:
    """Counts the spot again with each player first: in one sweep, or a combo at a time."""
    spot = plan.spot
    kernel = EquityKernel(engine, spot.game, len(plan.order))
    boards = kernel.list_boards(spot, plan.isomorphic)

    def whole_jobs() -> Iterator[tuple[int, Job]]:
        for position, player in enumerate(plan.order):
            hands = spot.ranges[position].expanded()
            others = spot.ranges[:position] + spot.ranges[position + 1 :]
            firsts = [hands] if plan.sweep else map(Range.of_hand, hands.combos)
            for first in firsts:
                yield player, make_job(spot.with_ranges([first, *others]), boards, plan.sweep)

    def run(task: tuple[int, Job]) -> tuple[int, Job, ComboTotals, list[float]]:
        player, job = task
        swept = empty_totals(1 if job.sweep else 0)
        outcomes = kernel.count_deals(job.spot, job.boards, job.sweep, swept.ravel().data)
        return player, job, swept, outcomes[0]

    tasks = list(whole_jobs())
    advance = counting(progress, sum(whole.cost for _, whole in tasks))
    jobs = ((player, job) for player, whole in tasks for job in split_job(whole))
    totals = empty_totals(len(plan.order))
    for player, job, swept, outcomes in on_threads(run, jobs, threads):
        if job.sweep:
            totals[player] += swept[0]
        else:
            pots = sum(weight / winners for winners, weight in enumerate(outcomes) if winners)
            first, second = two_cards_of(job.spot.ranges[0].combos[0])
            totals[player, IDS[first], IDS[second]] += pots, sum(outcomes)
        advance(job.cost)
    return totals


def shares_by_hand(spot: Spot, totals: ComboTotals) -> list[dict[str, float]]:
    """For each player, the pot share of each combo that was dealt."""
    isomorphic = isomorphic_suits(spot)
    lowest_suits = [min([suit, *lower_isomorphic_suits(isomorphic, suit)]) for suit in range(4)]
    ranges = [hands.expanded().combos.tolist() for hands in spot.ranges]
    shares = []
    for player, combos in enumerate(ranges):
        opponents = ranges[:player] + ranges[player + 1 :]
        playable = [combo for combo in combos if not _blocks_a_whole_range(combo, opponents)]
        groups = _isomorphic_groups(playable, lowest_suits)
        shares.append(by_name(_shares_of_groups(groups, totals[player])))
    return shares


def _blocks_a_whole_range(combo: Mask, ranges: list[list[Mask]]) -> bool:
    """Such a combo is never dealt, though rounding in a sweep may leave it a tiny weight."""
    return any(all(combo & other for other in combos) for combos in ranges)


def _isomorphic_groups(combos: list[Mask], lowest_suits: list[int]) -> list[list[Mask]]:
    """Groups the combos that differ only by isomorphic suits.

    `lowest_suits` has, for each suit, the lowest suit that is isomorphic to it.
    """
    groups = defaultdict(list)
    for combo in combos:
        ranks_by_suit = [(combo >> 16 * suit) & LANE for suit in range(4)]
        key = tuple(sorted(zip(lowest_suits, ranks_by_suit, strict=True)))
        groups[key].append(combo)
    return list(groups.values())


def _shares_of_groups(groups: list[list[Mask]], totals: NDArray[np.float64]) -> dict[Mask, float]:
    """Gives every combo the pot share of its whole group.

    An exact count merges isomorphic boards, so one combo's own totals are skewed towards the boards
    that were kept. The totals of its group are right, and all its combos have the same share.
    """
    in_both_orders = (totals + totals.swapaxes(0, 1)).tolist()
    shares: dict[Mask, float] = {}
    for group in groups:
        pots = 0.0
        deals = 0.0
        for combo in group:
            first, second = two_cards_of(combo)
            combo_pots, combo_deals = in_both_orders[IDS[first]][IDS[second]]
            pots += combo_pots
            deals += combo_deals
        if deals > 0:
            share = min(max(pots / deals, 0.0), 1.0)  # rounding may leave it just outside
            shares.update(dict.fromkeys(group, share))
    return shares
