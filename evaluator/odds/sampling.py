"""Plans a Monte Carlo equity. Trials run in numbered jobs, each with its own random stream, so
the result does not depend on which thread or engine runs them."""

from math import ceil, comb
from typing import TYPE_CHECKING

from evaluator.kernel import NOTHING
from evaluator.kernel.equity import EquityKernel, Outcomes
from evaluator.odds.spots import Seat, Spot, add_outcomes
from evaluator.parallel import Progress, on_threads

if TYPE_CHECKING:
    from evaluator.odds.by_hand import Takings

_JOB_COST = 8e6  # nanoseconds, roughly
_BATCH = 64  # trials that the kernel deals at once
_FAIR_ENOUGH = 0.05  # when fewer draws than this fit together, steering is the quicker way


def chance_of_fitting(spot: Spot, engine: str) -> float:
    """About how often the ranges, drawn each by itself, share no card. Zero if they never did."""
    if sum(bool(max(seat.combos) & spot.deck) for seat in spot.seats) < 2:
        return 1.0
    spot, combos = _prepared(spot)[0], sum(seat.listed for seat in spot.seats)
    loops = EquityKernel(engine, spot.game, len(spot.seats))
    for trials in 200, 200_000_000 // (combos + 1000):
        outcomes, _ = loops.sample(spot, 0, range(trials), True)
        if any(outcomes[0]):
            return sum(outcomes[0]) / trials
    return 0.0


def default_trials(spot: Spot, fitting: float, budget: float) -> int:
    """A million, or as many thousands as so many nanoseconds allow."""
    return 1000 * min(1000, ceil(budget / trial_cost(spot, fitting) / 1000))


def sample_deals(
    spot: Spot,
    fitting: float,
    trials: int,
    seed: int,
    engine: str,
    threads: int,
    progress: Progress,
    takings: "Takings | None" = None,
) -> tuple[Outcomes, Outcomes]:
    """The outcomes, summed by the trials' weights and by the squares of those."""
    spot, order = _prepared(spot)
    loops, steered = EquityKernel(engine, spot.game, len(order)), fitting < _FAIR_ENOUGH
    size = ceil(_JOB_COST / trial_cost(spot, fitting) / _BATCH) * _BATCH
    firsts = range(0, trials, size)

    def run(first: int) -> tuple[list[Outcomes], "Takings | None"]:
        taken = None if takings is None else 0 * takings
        room = NOTHING if taken is None else taken.data
        return loops.sample(spot, seed, range(first, trials)[:size], steered, room), taken

    sums, squares = spot.no_outcomes(), spot.no_outcomes()
    parts = on_threads(run, firsts, min(threads, len(firsts)))
    for first, ((part_sums, part_squares), taken) in zip(firsts, parts, strict=True):
        add_outcomes(sums, part_sums)
        add_outcomes(squares, part_squares)
        if takings is not None and taken is not None:
            takings[order] += taken
        progress(min(first + size, trials), trials)
    seats = [order.index(player) for player in range(len(order))]
    return [sums[seat] for seat in seats], [squares[seat] for seat in seats]


def _prepared(spot: Spot) -> tuple[Spot, list[int]]:
    """The spot with the narrowest ranges drawn first and each one's top weight at 1, and the
    player in each seat."""
    order = sorted(range(len(spot.seats)), key=lambda player: spot.seats[player].listed)
    seats = []
    for player in order:
        seat = spot.seats[player]
        top = max(seat.combos.values())
        combos = {combo: weight / top for combo, weight in seat.combos.items()}
        seats.append(Seat.of(combos, seat.unknown, seat.pool))
    return spot._replace(seats=tuple(seats)), order


def trial_cost(spot: Spot, fitting: float) -> float:
    game = spot.game
    scoring = len(spot.seats) * (comb(game.own, 2) * 3 if game.exactly_two else 5)
    if fitting < _FAIR_ENOUGH:
        return scoring + 2 * sum(seat.listed for seat in spot.seats)
    # A holding is drawn about as many times as the mean weight is less than 1.
    weights = [seat.combos.values() for seat in spot.seats]
    draws = sum(len(column) * max(column) / sum(column) for column in weights)
    return scoring + 3 * draws / fitting
