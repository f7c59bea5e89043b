"""Finds the pot share of each two-card combo that a player may hold."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.kernel.equity import ComboTotals, EquityKernel, Outcomes, Spot, add_outcomes
from evaluator.odds.exact import CountJob, Plan, isomorphic_suits, make_job, split_job
from evaluator.odds.ranges import by_name, class_name, two_cards_of
from evaluator.odds.results import standard_error
from evaluator.parallel import Progress, counting, on_threads
from evaluator.rules.cards import DECK, IDS, ROW, Mask

# The shape is (players, 52, 52, 5). For a combo's two card ids, in either order, it holds the
# fields of `ComboTotals`.
ComboTables = NDArray[np.float64]


class ByHand(NamedTuple):
    """One player's results by hand."""

    shares: dict[str, float]  # by the name of each combo that was dealt
    stderrs: dict[str, float]  # of those shares
    class_shares: dict[str, float]  # by the name of each class, such as "AKs"


def empty_totals(players: int) -> ComboTables:
    return np.zeros((players, len(DECK), len(DECK), len(ComboTotals._fields)))


def count_by_hand(
    plan: Plan, engine: str, threads: int, progress: Progress
) -> tuple[Outcomes, ComboTables]:
    """Carries out a plan like `count_deals`, and also totals the results of each combo.

    The kernel can do that only for the first player that it deals to. So the spot is counted once
    for each player who has more than one hand, with that player moved to the front.
    """
    players = len(plan.order)
    kernel = EquityKernel(engine, plan.spot.game, players)
    boards = kernel.list_boards(plan.spot, plan.isomorphic)
    ranges = dict(zip(plan.order, plan.spot.ranges, strict=True))

    def order_starting_with(player: int) -> list[int]:
        return [player, *(other for other in plan.order if other != player)]

    def whole_job(player: int) -> CountJob:
        own, *opponents = (ranges[each] for each in order_starting_with(player))
        return make_job(plan.spot.with_ranges([own.expanded(), *opponents]), boards, plan.sweep)

    def run(task: tuple[int, CountJob]) -> tuple[int, float, Outcomes, ComboTables]:
        player, job = task
        job_totals = empty_totals(1)
        job_outcomes = kernel.count_deals(job.spot, job.boards, job.sweep, job_totals.data)
        return player, job.cost, job_outcomes, job_totals

    with_several_hands = [player for player in plan.order if ranges[player].expanded_count > 1]
    counted_players = with_several_hands or [plan.order[0]]
    whole_jobs = {player: whole_job(player) for player in counted_players}
    tasks = ((player, job) for player in counted_players for job in split_job(whole_jobs[player]))
    advance = counting(progress, sum(job.cost for job in whole_jobs.values()))

    outcomes = plan.spot.empty_outcomes()
    combo_totals = empty_totals(players)
    for player, cost, job_outcomes, job_totals in on_threads(run, tasks, threads):
        if player == counted_players[0]:  # each player's count finds the same outcomes
            add_outcomes(outcomes, job_outcomes, order_starting_with(player))
        combo_totals[player] += job_totals[0]
        advance(cost)

    for player, player_range in ranges.items():
        if player_range.expanded_count == 1:
            only_combo = player_range.expanded().combos[0]
            _set_only_combo(combo_totals[player], only_combo, outcomes[player])
    return outcomes, combo_totals


def _set_only_combo(totals: NDArray[np.float64], combo: Mask, weights: list[float]) -> None:
    """A player's only combo has all their results. A winner's outcome is the number of winners."""
    pots = sum(weight / winners for winners, weight in enumerate(weights) if winners > 0)
    first, second = two_cards_of(combo)
    totals.fill(0)
    totals[IDS[first], IDS[second]] = ComboTotals(pots, sum(weights))


def results_by_hand(spot: Spot, totals: ComboTables) -> list[ByHand]:
    """Sums up each player's totals into pot shares."""
    isomorphic = isomorphic_suits(spot)
    ranges = [player_range.expanded().combos.tolist() for player_range in spot.ranges]
    results = []
    for player, combos in enumerate(ranges):
        opponents = ranges[:player] + ranges[player + 1 :]
        playable = [combo for combo in combos if not _blocks_a_whole_range(combo, opponents)]
        groups = _isomorphic_groups(playable, isomorphic)
        results.append(_results_of_groups(groups, totals[player]))
    return results


def _blocks_a_whole_range(combo: Mask, ranges: list[list[Mask]]) -> bool:
    """Such a combo is never dealt, though rounding in a sweep may leave it a tiny weight."""
    return any(all(combo & other for other in combos) for combos in ranges)


def _isomorphic_groups(combos: list[Mask], isomorphic: bytes) -> list[list[Mask]]:
    """Groups the combos that differ only by isomorphic suits."""
    groups = defaultdict(list)
    for combo in combos:
        ranks_by_suit = [(combo >> 16 * suit) & ROW for suit in range(4)]
        key = tuple(sorted(zip(isomorphic, ranks_by_suit, strict=True)))
        groups[key].append(combo)
    return list(groups.values())


def _results_of_groups(groups: list[list[Mask]], table: NDArray[np.float64]) -> ByHand:
    """Gives every combo the pot share of its whole group, and adds the groups up into classes.

    An exact count merges isomorphic boards, so one combo's own totals are skewed towards the boards
    that were kept. The totals of its group are right, and all its combos have the same share.
    """
    in_both_orders = table + table.swapaxes(0, 1)
    shares: dict[Mask, float] = {}
    stderrs: dict[Mask, float] = {}
    class_pots: dict[str, float] = defaultdict(float)
    class_deals: dict[str, float] = defaultdict(float)
    for group in groups:
        rows = [
            in_both_orders[IDS[first], IDS[second]] for first, second in map(two_cards_of, group)
        ]
        totals = ComboTotals(*np.sum(rows, axis=0).tolist())
        if totals.deals <= 0:
            continue
        share = _share(totals.pots, totals.deals)
        stderr = _stderr(totals, share)
        for combo in group:
            shares[combo] = share
            stderrs[combo] = stderr
        name = class_name(group[0])
        class_pots[name] += totals.pots
        class_deals[name] += totals.deals
    class_shares = {name: _share(pots, class_deals[name]) for name, pots in class_pots.items()}
    return ByHand(by_name(shares), by_name(stderrs), class_shares)


def _share(pots: float, deals: float) -> float:
    return min(max(pots / deals, 0.0), 1.0)  # rounding may leave it just outside


def _stderr(totals: ComboTotals, share: float) -> float:
    if totals.deals_squared == 0:  # an exact count sums no squares
        return 0.0
    # The sum of (pots - share * deals) ** 2 over the trials, multiplied out.
    squared_deviations = (
        totals.pots_squared - 2 * share * totals.pots_by_deals + share**2 * totals.deals_squared
    )
    return standard_error(max(squared_deviations, 0.0), totals.deals, totals.deals_squared)
