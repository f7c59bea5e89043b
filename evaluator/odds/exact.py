"""Plans an exact count of every deal, and runs it on the kernel in short jobs.

The kernel has two methods. Enumeration tries every combo of each player in turn, and suits any
spot. The sweep sorts the combos on each board, and is quicker for two wide ranges of two cards.

A cost is an estimate in nanoseconds, for one core of a recent CPU. Costs are built from constants
and never measured, so every machine makes the same choice between counting and sampling.
"""

from array import array
from collections.abc import Iterator
from math import ceil, comb, factorial, prod
from typing import NamedTuple

from evaluator.kernel import BOARD_BYTES
from evaluator.kernel.equity import EquityKernel, Outcomes, Range, Spot, add_outcomes
from evaluator.odds.ranges import Weights, two_cards_of
from evaluator.parallel import Progress, counting, on_threads
from evaluator.rules.cards import DECK, ROW, Card, Mask

_BOARDS_PER_VECTOR = 32  # on the widest engine

# The cost of each step on one vector of boards.
_RATING_COST = 25  # rating one combo
_OMAHA_RATING_COST = 125  # the same under Omaha's rule, for each pair of the combo's cards
_COMPARISON_COST = 1.5  # comparing one of the last player's combos with the best of the others
_OUTCOME_COST = 25  # adding up one earlier player's outcomes, after such a run of comparisons
_SWEEP_COST = 250  # sorting one combo and sweeping past it

JOB_COST = 20e6  # short enough to notice Ctrl-C soon, and long enough to hide Python's overhead
_LONG_RANGE = 2_000  # combos; no range of two-card hands has so many
_MAX_EXPANDED = 20_000  # the most hands that are worth listing for a player with unknown cards


class Plan(NamedTuple):
    spot: Spot  # with the players in the order in which the kernel deals to them
    order: list[int]  # each of those players' index in the original spot
    isomorphic: bytes  # see `isomorphic_suits`
    sweep: bool
    cost: float


class CountJob(NamedTuple):
    """One call of the kernel: every deal of a spot on some of the boards."""

    spot: Spot
    boards: memoryview
    sweep: bool
    cost: float


def plan_exact(spot: Spot) -> Plan:
    """Chooses the order of the players and the method, and estimates the cost."""
    isomorphic = isomorphic_suits(spot)
    vectors = _estimate_vectors(spot, isomorphic)

    # The widest range goes last, because the kernel's innermost loop is its quickest.
    order = sorted(range(len(spot.ranges)), key=lambda player: spot.ranges[player].expanded_count)
    ranges = [spot.ranges[player] for player in order]
    if ranges[-2].expanded_count > 1:
        # Each hand will meet several opponents. Listing it lets the kernel rate it only once.
        ranges = [
            each.expanded() if each.expanded_count <= _MAX_EXPANDED else each for each in ranges
        ]
    spot = spot.with_ranges(ranges)
    cost = _enumeration_cost(spot)

    can_sweep = spot.game.own == 2 and len(ranges) == 2
    if can_sweep and cost > _SWEEP_COST * ranges[1].expanded_count:
        aligned = spot.with_ranges(_with_same_combos(*ranges))
        if _sweep_cost(aligned) < cost and not _nearly_always_collide(*aligned.ranges):
            return Plan(aligned, order, isomorphic, True, vectors * _sweep_cost(aligned))
    return Plan(spot, order, isomorphic, False, vectors * cost)


def count_deals(plan: Plan, engine: str, threads: int, progress: Progress) -> Outcomes:
    """Carries out a plan. The result has the players in their original order."""
    kernel = EquityKernel(engine, plan.spot.game, len(plan.order))
    whole = make_job(plan.spot, kernel.list_boards(plan.spot, plan.isomorphic), plan.sweep)
    if whole.cost <= JOB_COST:
        threads = 1

    def run(job: CountJob) -> tuple[Outcomes, float]:
        return kernel.count_deals(job.spot, job.boards, job.sweep), job.cost

    total = plan.spot.empty_outcomes()
    advance = counting(progress, whole.cost)
    for outcomes, cost in on_threads(run, split_job(whole), threads):
        add_outcomes(total, outcomes, plan.order)
        advance(cost)
    return total


# Isomorphic suits


def isomorphic_suits(spot: Spot) -> bytes:
    """For each suit, the lowest suit that is isomorphic to it, which may be the suit itself.

    Two suits are isomorphic if swapping them leaves the spot unchanged. With AsKs against QhQd,
    hearts and diamonds are, so the result for clubs, diamonds, hearts and spades is 0, 1, 1, 3.
    """
    ranges = [player_range.weight_by_combo() for player_range in spot.ranges]

    def are_isomorphic(suit: int, other: int) -> bool:
        for cards in spot.board, spot.deck:
            if _swap_suits(cards, suit, other) != cards:
                return False
        return all(
            weights.get(_swap_suits(combo, suit, other)) == weight
            for weights in ranges
            for combo, weight in weights.items()
        )

    def lowest_isomorphic(suit: int) -> int:
        return next((lower for lower in range(suit) if are_isomorphic(suit, lower)), suit)

    return bytes(map(lowest_isomorphic, range(4)))


def _swap_suits(cards: Mask, suit: int, other: int) -> Mask:
    # Flipping the ranks in which the two suits differ, in both suits, exchanges them.
    difference = ((cards >> 16 * suit) ^ (cards >> 16 * other)) & ROW
    return cards ^ (difference << 16 * suit) ^ (difference << 16 * other)


# Choosing a method


def _estimate_vectors(spot: Spot, isomorphic: bytes) -> int:
    """About how many vectors of boards are left once isomorphic boards have been merged."""
    boards: float = comb(spot.deck.bit_count(), spot.draws)
    suit_orders = prod(factorial(isomorphic.count(suit)) for suit in range(4))
    if suit_orders > 1:
        # Some boards are unchanged by a swap of suits, so somewhat more than this share remain.
        boards = boards // suit_orders * 1.25
    return max(ceil(boards / _BOARDS_PER_VECTOR), 1)


def _enumeration_cost(spot: Spot) -> float:
    """The cost of enumerating every deal on one vector of boards."""
    rating_cost = _RATING_COST
    if spot.game.exactly_two:
        rating_cost = _OMAHA_RATING_COST * comb(spot.game.own, 2)

    cost = 0.0
    deals = 1.0  # the ways to give a hand to each of the players so far
    deals_before_last = 1.0
    drawn = 0  # the unknown cards of those players
    for player_range in spot.ranges:
        deals_before_last = deals
        pool_size = max(player_range.pool.bit_count() - drawn, player_range.unknown)
        deals *= player_range.combo_count * comb(pool_size, player_range.unknown)
        drawn += player_range.unknown
        # A listed combo is rated once, but a hand with unknown cards each time that it is dealt.
        cost += rating_cost * (deals if player_range.unknown else player_range.combo_count)
    cost += deals * _COMPARISON_COST

    # The last player's combos are compared in runs, one for each distinct weight.
    runs = deals_before_last * len(set(spot.ranges[-1].weights))
    return cost + runs * (len(spot.ranges) - 1) * _OUTCOME_COST


def _sweep_cost(spot: Spot) -> float:
    """The cost of sweeping one vector of boards."""
    return spot.ranges[0].combo_count * (_RATING_COST + _SWEEP_COST)


def _with_same_combos(first: Range, second: Range) -> list[Range]:
    """The ranges as a sweep needs them: each lists the combos of both, with 0 for any it lacks."""
    both = [player_range.expanded().weight_by_combo() for player_range in (first, second)]
    combos = array("Q", both[0] | both[1])
    ranges = []
    for weights in both:
        column = array("d", [weights.get(combo, 0) for combo in combos])
        ranges.append(Range(combos.tobytes(), column.tobytes()))
    return ranges


def _nearly_always_collide(first: Range, second: Range) -> bool:
    """Whether 99% of the pairs of combos share a card.

    A sweep counts every pair and subtracts those. It would be left with mostly rounding error.
    """
    ours = first.weight_by_combo()
    theirs = second.weight_by_combo()
    ours_by_card = _weight_by_card(ours)
    theirs_by_card = _weight_by_card(theirs)
    colliding = sum(ours_by_card[card] * theirs_by_card[card] for card in DECK)
    # Two copies of one combo share both cards, so that sum has counted them twice.
    colliding -= sum(ours[combo] * theirs[combo] for combo in ours)
    return colliding >= 0.99 * sum(ours.values()) * sum(theirs.values())


def _weight_by_card(weights: Weights) -> dict[Card, float]:
    totals = dict.fromkeys(DECK, 0.0)
    for combo, weight in weights.items():
        for card in two_cards_of(combo):
            totals[card] += weight
    return totals


# Jobs


def make_job(spot: Spot, boards: memoryview, sweep: bool) -> CountJob:
    vectors = ceil(len(boards) / BOARD_BYTES / _BOARDS_PER_VECTOR)
    cost_per_vector = _sweep_cost(spot) if sweep else _enumeration_cost(spot)
    return CountJob(spot, boards, sweep, vectors * cost_per_vector)


def split_job(job: CountJob) -> Iterator[CountJob]:
    """Short jobs that together count the same deals as this one."""
    halves = _halves(job) if job.cost > JOB_COST else []
    if not halves:
        yield job
    for half in halves:
        yield from split_job(half)


def _halves(job: CountJob) -> list[CountJob]:
    """Halves the boards, or if they fit one vector, a range. Returns [] if it can do neither."""
    vector_bytes = _BOARDS_PER_VECTOR * BOARD_BYTES
    if len(job.boards) > vector_bytes:
        middle = ceil(len(job.boards) / vector_bytes / 2) * vector_bytes
        return [
            job._replace(boards=boards, cost=job.cost * len(boards) / len(job.boards))
            for boards in (job.boards[:middle], job.boards[middle:])
        ]

    ranges = list(job.spot.ranges)
    divisible = [
        player for player, player_range in enumerate(ranges) if player_range.expanded_count > 1
    ]
    if job.sweep or not divisible:
        return []
    # Both halves must rate the other players' combos, so a very long list is the one to divide.
    longest = max(divisible, key=lambda player: ranges[player].combo_count)
    player = longest if ranges[longest].combo_count > _LONG_RANGE else divisible[0]
    whole = ranges[player]
    jobs = []
    for half in whole.halves():
        ranges[player] = half
        share = half.expanded_count / whole.expanded_count
        jobs.append(job._replace(spot=job.spot.with_ranges(ranges), cost=job.cost * share))
    return jobs
