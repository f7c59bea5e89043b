"""Plans a Monte Carlo sample, and runs it on the kernel in short jobs.

Each job has its own random stream, chosen by the number of its first trial. So the result does not
depend on which thread or engine runs which job. Costs are in nanoseconds, as in exact.py.

The kernel normally draws a combo from each range, and draws all of them again if two share a card.
That is rejection sampling, and the share of draws that it keeps is the acceptance rate. If that
rate is very low, it uses importance sampling instead: it draws only from the combos that are still
available, and gives each trial a weight that corrects the bias.
"""

from math import ceil, comb
from typing import TYPE_CHECKING

from evaluator.kernel.equity import EquityKernel, Outcomes, Range, Spot, add_outcomes
from evaluator.parallel import Progress, on_threads

if TYPE_CHECKING:
    from evaluator.odds.by_hand import ComboTables

# These constants decide the jobs, so changing one changes the sample that a seed gives.
_JOB_COST = 8e6
_TRIALS_PER_BATCH = 64  # the kernel deals this many at once
_MIN_ACCEPTANCE = 0.05  # below this rate, importance sampling is considered
_DRAW_COST = 3  # drawing one combo from a range
_SCAN_COST = 2  # checking whether one combo is still available, in importance sampling
_SCORING_COST = 5  # scoring one hand
_OMAHA_SCORING_COST = 3  # the same under Omaha's rule, for each pair of the hand's cards

# The search for a possible deal. Each of its trials scans every combo, so longer ranges get fewer.
_QUICK_SEARCH_TRIALS = 200
_LONG_SEARCH_COST = 400_000_000
_SEARCH_TRIAL_COST = 2_000  # allowed for each trial, on top of its scan

_MAX_DEFAULT_TRIALS = 1_000_000


def acceptance_rate(spot: Spot, engine: str, quick: bool = False) -> float:
    """Estimates how often one draw from each range makes a deal. It is 0 if no deal was found."""
    # Known cards have left the deck, so only combos that are still in it can collide.
    open_ranges = [
        player_range for player_range in spot.ranges if player_range.combos[0] & spot.deck
    ]
    if len(open_ranges) < 2:
        return 1.0

    spot, _ = _narrowest_first(spot)
    kernel = EquityKernel(engine, spot.game, len(spot.ranges))
    combos = sum(player_range.combo_count for player_range in spot.ranges)
    long_search_trials = _LONG_SEARCH_COST // (_SEARCH_TRIAL_COST + combos * _SCAN_COST)
    searches = [_QUICK_SEARCH_TRIALS] if quick else [_QUICK_SEARCH_TRIALS, long_search_trials]
    for trials in searches:
        # The mean weight of an importance sample's trials is the acceptance rate.
        sums, _ = kernel.sample(spot, 0, range(trials), by_importance=True)
        if any(sums[0]):
            return sum(sums[0]) / trials
    return 0.0


def trial_cost(spot: Spot, acceptance: float) -> float:
    """The cost of dealing and scoring one trial."""
    game = spot.game
    cost_per_hand = _OMAHA_SCORING_COST * comb(game.own, 2) if game.exactly_two else _SCORING_COST
    scoring = len(spot.ranges) * cost_per_hand
    if _prefers_importance_sampling(spot, acceptance):
        return scoring + _importance_cost(spot)
    return scoring + _attempt_cost(spot) / acceptance


def _prefers_importance_sampling(spot: Spot, acceptance: float) -> bool:
    if acceptance >= _MIN_ACCEPTANCE:
        return False
    if spot.game.own == 2:
        return True
    # Ranges of larger hands can be so long that many attempts cost less than one scan of them.
    return _importance_cost(spot) * acceptance < _attempt_cost(spot)


def _importance_cost(spot: Spot) -> float:
    """The cost of drawing one trial's combos by importance sampling, which scans every range."""
    return _SCAN_COST * sum(player_range.combo_count for player_range in spot.ranges)


def _attempt_cost(spot: Spot) -> float:
    """The cost of one attempt in rejection sampling."""
    return _DRAW_COST * sum(_draws_per_combo(player_range) for player_range in spot.ranges)


def _draws_per_combo(player_range: Range) -> float:
    """A drawn combo is kept with a chance in proportion to its weight, or else drawn again."""
    weights = player_range.weights
    return len(weights) * max(weights) / sum(weights)


def default_trials(spot: Spot, acceptance: float, budget: float) -> int:
    """A million trials, or as many thousands as cost about `budget`."""
    thousands = ceil(budget / trial_cost(spot, acceptance) / 1000)
    return min(1000 * thousands, _MAX_DEFAULT_TRIALS)


def sample_deals(
    spot: Spot,
    acceptance: float,
    trials: int,
    seed: int,
    engine: str,
    threads: int,
    progress: Progress,
    by_hand: "ComboTables | None" = None,
) -> tuple[Outcomes, Outcomes]:
    """Returns the sums of the trials' weights by outcome, and the sums of their squares.

    If `by_hand` is given, each combo's results are added to it.
    """
    spot, order = _narrowest_first(spot)
    kernel = EquityKernel(engine, spot.game, len(order))
    by_importance = _prefers_importance_sampling(spot, acceptance)
    batches_per_job = ceil(_JOB_COST / trial_cost(spot, acceptance) / _TRIALS_PER_BATCH)
    trials_per_job = batches_per_job * _TRIALS_PER_BATCH
    starts = range(0, trials, trials_per_job)

    def run(start: int) -> tuple[Outcomes, Outcomes, "ComboTables | None"]:
        job = range(start, min(start + trials_per_job, trials))
        if by_hand is None:
            return *kernel.sample(spot, seed, job, by_importance), None
        job_by_hand = by_hand.copy()
        job_by_hand.fill(0)
        return *kernel.sample(spot, seed, job, by_importance, job_by_hand.data), job_by_hand

    sums = spot.empty_outcomes()
    squares = spot.empty_outcomes()
    results = on_threads(run, starts, min(threads, len(starts)))
    for start, (job_sums, job_squares, job_by_hand) in zip(starts, results, strict=True):
        add_outcomes(sums, job_sums, order)
        add_outcomes(squares, job_squares, order)
        if by_hand is not None and job_by_hand is not None:
            by_hand[order] += job_by_hand
        progress(min(start + trials_per_job, trials), trials)
    return sums, squares


def _narrowest_first(spot: Spot) -> tuple[Spot, list[int]]:
    """Reorders the players. Returns the new spot, and each one's index in the original."""
    order = sorted(range(len(spot.ranges)), key=lambda player: spot.ranges[player].combo_count)
    return spot.with_ranges(spot.ranges[player] for player in order), order
