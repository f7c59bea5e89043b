"""The pot share of each combo that a player may hold."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from evaluator.kernel.equity import EquityKernel
from evaluator.odds.exact import Job, Plan, job_of, split, twins_of
from evaluator.odds.ranges import by_name
from evaluator.odds.spots import Seat, Spot
from evaluator.parallel import Progress, counting, on_threads
from evaluator.rules.cards import DECK, IDS, LANE, Mask

Takings = NDArray[np.float64]  # [player][card][card]: the pots taken, and the weight of the deals


def no_takings(players: int) -> Takings:
    return np.zeros((players, len(DECK), len(DECK), 2))


def count_takings(plan: Plan, engine: str, threads: int, progress: Progress) -> Takings:
    """Counts the spot again with each player first: in one sweep, or a combo at a time."""
    spot, players = plan.spot, len(plan.order)
    loops, takings = EquityKernel(engine, spot.game, players), no_takings(players)
    boards = loops.boards(spot, plan.twins)

    def wholes() -> Iterator[tuple[int, Job]]:
        for at, player in enumerate(plan.order):
            seat, others = spot.seats[at].spelled_out(), spot.seats[:at] + spot.seats[at + 1 :]
            for first in [seat] if plan.sweep else map(Seat.holding, seat.combos):
                yield player, job_of(spot._replace(seats=(first, *others)), boards, plan.sweep)

    def run(task: tuple[int, Job]) -> tuple[int, Job, Takings, list[float]]:
        player, job = task
        swept = no_takings(1 if plan.sweep else 0)
        outcomes = loops.count_deals(job.spot, job.boards, plan.sweep, swept.ravel().data)
        return player, job, swept, outcomes[0]

    tasks = list(wholes())
    advance = counting(progress, sum(whole.cost for _, whole in tasks))
    jobs = ((player, job) for player, whole in tasks for job in split(whole, plan.sweep))
    for player, job, swept, outcomes in on_threads(run, jobs, threads):
        if plan.sweep:
            takings[player] += swept[0]
        else:
            pots = sum(weight / winners for winners, weight in enumerate(outcomes) if winners)
            takings[player][_ids(max(job.spot.seats[0].combos))] += pots, sum(outcomes)
        advance(job.cost)
    return takings


def shares_by_hand(spot: Spot, takings: Takings) -> list[dict[str, float]]:
    """Combos that differ only by like suits have one share, and were counted on parts of it."""
    twins, shares = twins_of(spot), []
    ranges = [seat.spelled_out().combos for seat in spot.seats]
    for player, combos in enumerate(ranges):
        taken = takings[player] + takings[player].swapaxes(0, 1)
        others, alike = ranges[:player] + ranges[player + 1 :], defaultdict(list)
        for combo in combos:
            if all(any(not combo & other for other in rivals) for rivals in others):
                alike[_shape(combo, twins)].append(combo)
        found: dict[Mask, float] = {}
        for group in alike.values():
            pots, deals = np.sum([taken[_ids(combo)] for combo in group], axis=0).tolist()
            found |= dict.fromkeys(group, min(max(pots / deals, 0.0), 1.0)) if deals > 0 else {}
        shares.append(by_name(found))
    return shares


def _ids(combo: Mask) -> tuple[int, int]:
    return IDS[combo & -combo], IDS[combo & combo - 1]


def _shape(combo: Mask, twins: bytes) -> tuple[tuple[int, int], ...]:
    def first_twin(suit: int) -> int:
        return suit if twins[suit] == suit else first_twin(twins[suit])

    return tuple(sorted((first_twin(suit), combo >> 16 * suit & LANE) for suit in range(4)))
