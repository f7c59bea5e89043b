"""Plans an exact equity: which boards to list, how the seats meet, and what that will cost.

Costs are nanoseconds on one core of a recent CPU. They are constants, not readings, so that the
choice between counting and sampling depends on the input alone.
"""

from array import array
from collections.abc import Iterator
from math import ceil, comb, prod
from typing import NamedTuple

from evaluator import kernel
from evaluator.kernel.equity import EquityKernel, Outcomes
from evaluator.odds.spots import Seat, Spot, add_outcomes
from evaluator.parallel import Progress, on_threads
from evaluator.rules.cards import DECK, LANE, Card, Mask

_LANES = 32  # boards in the widest vector

# For a vector of boards:
_GRADE_COST = 25  # scoring a holding, or one of an Omaha hand's choices twice
_MEET_COST = 1.5  # counting one of the last seat's holdings
_SEAT_COST = 25  # settling one of the other seats, each time they change
_SWEEP_COST = 250  # sorting and passing over a combo

JOB_COST = 20e6  # short enough for Ctrl-C, and long enough to hide Python's part
_MOST_LISTED = 20_000  # under the kernel's limit on a seat's holdings


class Plan(NamedTuple):
    spot: Spot  # with the seats in the order in which they are filled
    order: list[int]  # the player in each seat
    twins: bytes  # for each suit, the nearest lower one that the spot treats alike, or itself
    sweep: bool
    cost: float


class Job(NamedTuple):
    spot: Spot
    boards: memoryview
    cost: float


def plan_exact(spot: Spot) -> Plan:
    twins = twins_of(spot)
    # With like suits, about one board in every so many orders of them is left.
    orders = prod(1 + _twins_below(twins, suit) for suit in range(4))
    boards = comb(spot.deck.bit_count(), spot.draws) // orders * (1.25 if orders > 1 else 1)
    vectors = ceil(boards / _LANES) or 1

    order = sorted(range(len(spot.seats)), key=lambda player: spot.seats[player].choices)
    seats = [spot.seats[player] for player in order]
    if seats[-2].choices > 1:  # a seat's holdings will be met again, so score each just once
        seats = [seat.spelled_out() if seat.choices <= _MOST_LISTED else seat for seat in seats]
    spot = spot._replace(seats=tuple(seats))
    cost = _walk_cost(spot)

    if spot.game.own == 2 and len(seats) == 2 and cost > _SWEEP_COST * seats[1].choices:
        aligned = spot._replace(seats=_aligned(*map(Seat.spelled_out, seats)))
        if _sweep_cost(aligned) < cost and _often_fit(*aligned.seats):
            return Plan(aligned, order, twins, True, vectors * _sweep_cost(aligned))
    return Plan(spot, order, twins, False, vectors * cost)


def count_deals(plan: Plan, engine: str, threads: int, progress: Progress) -> Outcomes:
    spot, loops = plan.spot, EquityKernel(engine, plan.spot.game, len(plan.order))
    whole = job_of(spot, loops.boards(spot, plan.twins), plan.sweep)

    def run(job: Job) -> tuple[Outcomes, float]:
        return loops.count_deals(job.spot, job.boards, plan.sweep), job.cost

    total, done = spot.no_outcomes(), 0.0
    jobs = split(whole, plan.sweep)
    for part, cost in on_threads(run, jobs, threads if whole.cost > JOB_COST else 1):
        add_outcomes(total, part)
        done += cost
        progress(done, whole.cost)
    return [total[plan.order.index(player)] for player in range(len(total))]


def needs_no_plan(draws: int, all_known: bool) -> bool:
    """The kernel finds its own boards for up to two cards, and for known hands before the flop."""
    return draws <= 2 or (draws == 5 and all_known)


def count_known(spot: Spot, engine: str) -> Outcomes:
    total = spot.no_outcomes()
    add_outcomes(total, EquityKernel(engine, spot.game, len(spot.seats)).count_known(spot))
    return total


def twins_of(spot: Spot) -> bytes:
    ranges = [seat.combos for seat in spot.seats]

    def alike(low: int, high: int) -> bool:
        def swapped(cards: Mask) -> Mask:
            difference = (cards >> 16 * low ^ cards >> 16 * high) & LANE
            return cards ^ difference << 16 * low ^ difference << 16 * high

        return all(swapped(cards) == cards for cards in (spot.board, spot.deck)) and all(
            combos.get(swapped(combo)) == weight
            for combos in ranges
            for combo, weight in combos.items()
        )

    return bytes(max((low for low in range(s) if alike(low, s)), default=s) for s in range(4))


def _twins_below(twins: bytes, suit: int) -> int:
    return 0 if twins[suit] == suit else 1 + _twins_below(twins, twins[suit])


def _aligned(*seats: Seat) -> tuple[Seat, ...]:
    """The seats with the same holdings, at a weight of 0 where one lacks them."""
    ranges = [seat.combos for seat in seats]
    holdings = array("Q", ranges[0] | ranges[1])
    weights = (array("d", [combos.get(combo, 0) for combo in holdings]) for combos in ranges)
    return tuple(Seat(holdings.tobytes(), column.tobytes()) for column in weights)


def _often_fit(first: Seat, second: Seat) -> bool:
    """A sweep subtracts the pairs that collide. If nearly all do, rounding is all that is left."""
    one, other = first.combos, second.combos
    colliding = -sum(weight * other[combo] for combo, weight in one.items())  # counted twice below
    holding_one, holding_other = _weight_by_card(one), _weight_by_card(other)
    colliding += sum(weight * holding_other[card] for card, weight in holding_one.items())
    return colliding < 0.99 * sum(one.values()) * sum(other.values())


def _weight_by_card(combos: dict[Mask, float]) -> dict[Card, float]:
    weights = dict.fromkeys(DECK, 0.0)
    for combo, weight in combos.items():
        weights[combo & -combo] += weight
        weights[combo & combo - 1] += weight
    return weights


def _walk_cost(spot: Spot) -> float:
    game = spot.game
    grade = _GRADE_COST * (comb(game.own, 2) * 5 if game.exactly_two else 1)
    cost, tables, taken = 0.0, 1.0, 0  # `tables`: the ways to fill the seats so far
    for seat in spot.seats:
        before = tables
        tables *= seat.listed * comb(max(seat.pool.bit_count() - taken, seat.unknown), seat.unknown)
        cost += grade * (tables if seat.unknown else seat.listed)
        taken += seat.unknown
    runs = len(set(array("d", spot.seats[-1].weights)))
    return cost + tables * _MEET_COST + before * runs * (len(spot.seats) - 1) * _SEAT_COST


def _sweep_cost(spot: Spot) -> float:
    return spot.seats[0].listed * (_GRADE_COST + _SWEEP_COST)


def job_of(spot: Spot, boards: memoryview, sweep: bool) -> Job:
    vectors = ceil(len(boards) / kernel.BOARD_BYTES / _LANES)
    return Job(spot, boards, vectors * (_sweep_cost(spot) if sweep else _walk_cost(spot)))


def split(job: Job, sweep: bool) -> Iterator[Job]:
    """Short jobs that cover this one: split by boards while it can be, then by holdings."""
    spot, boards, cost = job
    vector = _LANES * kernel.BOARD_BYTES
    open_seats = [index for index, seat in enumerate(spot.seats) if seat.choices > 1]
    if cost <= JOB_COST or (len(boards) <= vector and (sweep or not open_seats)):
        yield job
    elif len(boards) > vector:
        middle = ceil(len(boards) / vector / 2) * vector
        for half in boards[:middle], boards[middle:]:
            yield from split(Job(spot, half, cost * len(half) / len(boards)), sweep)
    else:
        index, seat = open_seats[0], spot.seats[open_seats[0]]
        for part in _halves(seat):
            seats = (*spot.seats[:index], part, *spot.seats[index + 1 :])
            share = part.choices / seat.choices
            yield from split(Job(spot._replace(seats=seats), boards, cost * share), sweep)


def _halves(seat: Seat) -> tuple[Seat, Seat]:
    if seat.unknown:  # those who draw the pool's lowest card, and those who do not
        card = seat.pool & -seat.pool
        without = seat._replace(pool=seat.pool ^ card)
        return Seat.holding(max(seat.combos) | card, seat.unknown - 1, without.pool), without
    middle = seat.listed // 2 * 8
    holdings, weights = seat.holdings, seat.weights
    return Seat(holdings[:middle], weights[:middle]), Seat(holdings[middle:], weights[middle:])
