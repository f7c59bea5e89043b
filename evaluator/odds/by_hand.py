"""Finds the pot share of each two-card combo that a player may hold."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.kernel.equity import EquityKernel, Outcomes, Spot, add_outcomes, in_original_order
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
from evaluator.rules.cards import DECK, IDS, ROW, Mask

# The shape is (players, 52, 52, 2). For a combo's two card ids, in either order, it holds the pots
# that the combo won and the weight of its deals.
ComboTotals = NDArray[np.float64]


class _JobResult(NamedTuple):
    player: int  # who was moved to the front
    outcomes: Outcomes
    combo_totals: NDArray[np.float64]  # of that player alone
    cost: float


def empty_totals(players: int) -> ComboTotals:
    return np.zeros((players, len(DECK), len(DECK), 2))


def count_by_hand(
    plan: Plan, engine: str, threads: int, progress: Progress
) -> tuple[Outcomes, ComboTotals]:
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

    def whole_job(player: int) -> Job:
        opponents = [ranges[other] for other in plan.order if other != player]
        spot = plan.spot.with_ranges([ranges[player].expanded(), *opponents])
        return make_job(spot, boards, plan.sweep)

    def run(task: tuple[int, Job]) -> _JobResult:
        player, job = task
        combo_totals = empty_totals(1)
        outcomes = kernel.count_deals(job.spot, job.boards, job.sweep, combo_totals.data)
        return _JobResult(player, outcomes, combo_totals[0], job.cost)

    with_several_hands = [player for player in plan.order if ranges[player].expanded_count > 1]
    counted_players = with_several_hands or [plan.order[0]]
    whole_jobs = {player: whole_job(player) for player in counted_players}
    tasks = ((player, job) for player in counted_players for job in split_job(whole_jobs[player]))
    advance = counting(progress, sum(job.cost for job in whole_jobs.values()))

    # Every count finds the same outcomes, so they are kept from this player's count alone.
    kept_player = counted_players[0]
    outcomes = plan.spot.empty_outcomes()
    combo_totals = empty_totals(players)
    for result in on_threads(run, tasks, threads):
        if result.player == kept_player:
            add_outcomes(outcomes, result.outcomes)
        combo_totals[result.player] += result.combo_totals
        advance(result.cost)
    outcomes = in_original_order(outcomes, order_starting_with(kept_player))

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
    totals[IDS[first], IDS[second]] = pots, sum(weights)


def shares_by_hand(spot: Spot, totals: ComboTotals) -> list[dict[str, float]]:
    """For each player, the pot share of each combo that was dealt."""
    isomorphic = isomorphic_suits(spot)
    lowest_suits = [min([suit, *lower_isomorphic_suits(isomorphic, suit)]) for suit in range(4)]
    ranges = [player_range.expanded().combos.tolist() for player_range in spot.ranges]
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
        ranks_by_suit = [(combo >> 16 * suit) & ROW for suit in range(4)]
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
