"""Finds the ranges that are to blame when a spot has no deal."""

from evaluator.errors import quoted
from evaluator.kernel.equity import Player, Spot
from evaluator.odds.sampling import acceptance_rate
from evaluator.odds.spots import RangeError


def collision_error(spot: Spot, players: list[Player], engine: str, is_certain: bool) -> RangeError:
    """`is_certain` says that every deal was tried, and not only a random search made."""
    ranged = [seat for seat, player in enumerate(players) if player.range is not None]
    seats = _colliding_seats(spot, ranged, engine)
    labels = ", ".join(quoted(players[seat].label) for seat in seats)
    cause = f"these ranges cannot be dealt together: {labels}"
    error = RangeError(cause if is_certain else f"{cause} (a long search found no deal)")
    error.seats = seats
    return error


def _colliding_seats(spot: Spot, ranged: list[int], engine: str) -> list[int]:
    """Leaves out each range without which the others still have no deal."""

    def has_a_deal(seats: list[int], quick: bool) -> bool:
        smaller = spot.with_ranges(spot.ranges[seat] for seat in seats)
        return acceptance_rate(smaller, engine, quick) > 0

    needed = ranged
    for seat in reversed(ranged):
        others = [other for other in needed if other != seat]
        if not has_a_deal(others, quick=True):
            needed = others
    # A quick search can miss a rare deal.
    if needed != ranged and has_a_deal(needed, quick=False):
        return ranged
    return needed
