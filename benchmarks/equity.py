"""Equity, against each peer that can answer the spot."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import poker_equity
from pokerfast import equity as pokerfast
from xiapl.card import Card
from xiapl.range import Range
from xiapl.simulation import (
    GameType,
    RangeEquityMode,
    SimulationOptions,
    calculate_equity,
    calculate_range_equity,
)
from xiapl.utils import cards_to_mask

from benchmarks.pinning import as_suits_pokerfast
from benchmarks.timing import VERSUS, Table, median_time, ratio_cells, side_by_side, versus
from evaluator import equity

TRIALS = 4_000_000
OMAHA_TRIALS = 1_000_000
Share = Callable[[], float]  # the first player's


def _ours(hands: str, board: str = "", game: str = "holdem", trials: int | None = None) -> float:
    exact = trials is None
    result = equity(hands.split(), board, game=game, exact=exact, trials=trials, threads=1)
    return result.players[0].equity


def _pokerfast(hands: str, board: str = "") -> float:
    return float(pokerfast.equity(hands.split(), board, threads=1)[0])


def _pokerfast_sampled(hands: str) -> tuple[float, int]:
    """Its wrapper drops the number of trials, so this calls the library under it."""
    import ctypes

    ranges = (ctypes.c_char_p * len(hands.split()))(*hands.encode().split())
    shares, trials = (ctypes.c_double * len(ranges))(), ctypes.c_uint64()
    pokerfast._load().pf_equity(ranges, len(ranges), b"", b"", 0, 0, 1, 0.25, shares, trials)
    return shares[0], trials.value


def _xiapl(hands: str, trials: int | None = None) -> float:
    masks = [
        cards_to_mask([Card.from_string(h[:2]), Card.from_string(h[2:])]) for h in hands.split()
    ]
    options = SimulationOptions.mc_seeded(trials, 1) if trials else SimulationOptions.exact()
    options.threads = 1
    return float(calculate_equity(masks, 0, options).players[0].equity)


def _poker_equity_omaha(hands: str) -> float:
    return float(poker_equity.exact_from_text("omaha", hands.split())["players"][0]["equity"])


def tables(folder: Path) -> Iterator[Table]:
    yield Table("Exact equity, one thread", VERSUS, list(_exact_rows()))
    yield Table("Monte Carlo, one thread, a trial", VERSUS, list(_sampled_rows()))
    yield Table(
        "Equity by hand, one thread", ["", "Without", "With", "Ratio", "Spread"], [_by_hand_row()]
    )
    yield Table(
        "Equity on two threads", ["", "One", "Two", "Speed-up", "Spread"], list(_thread_rows())
    )


def _exact_rows() -> Iterator[list[str]]:
    omaha = "AsAhKsKh JdTd9c8c"
    spots = [("AsKs QhQd", "", 101), ("AsKs random", "Qs7s2d", 101), ("AA random", "", 5)]
    spots += [("QQ+,AKs 22+,A2s+,KTs+,ATo+", "", 5), ("AA QQ AKo", "", 5), (omaha, "", 5)]
    for hands, board, passes in spots:
        game = "omaha" if hands == omaha else "holdem"
        runs: dict[str, Share] = {"ours": partial(_ours, hands, board, game)}
        if game == "omaha":
            runs["poker-equity"] = partial(_poker_equity_omaha, hands)
        else:
            runs["pokerfast"] = partial(_pokerfast, hands, board)
        if hands == "AsKs QhQd":
            runs["xiapl"] = partial(_xiapl, hands)
        times, shares = as_suits_pokerfast(runs, passes)
        assert max(shares.values()) - min(shares.values()) < 1e-6, shares
        name = hands.replace(" ", " v ")
        yield versus(f"{name} on {board}" if board else name, times)


def _sampled_rows() -> Iterator[list[str]]:
    yield _sampled_holdem_row("AsKs v QhQd", "AsKs QhQd")
    yield _sampled_holdem_row("AsKs v 5 random", "AsKs random random random random random")
    yield _sampled_holdem_row("QQ+,AKs v 22+,ATo+ v 55+,KTs+", "QQ+,AKs 22+,ATo+ 55+,KTs+")
    yield _sampled_omaha_row()


def _sampled_holdem_row(name: str, hands: str) -> list[str]:
    pokerfast_trials = []  # it runs for a set time, so each pass has its own number of trials

    def by_pokerfast() -> float:
        share, count = _pokerfast_sampled(hands)
        pokerfast_trials.append(count)
        return share

    runs: dict[str, Share] = {"ours": partial(_ours, hands, trials=TRIALS)}
    runs["pokerfast"] = by_pokerfast
    if hands == "AsKs QhQd":
        runs["xiapl"] = partial(_xiapl, hands, TRIALS)
    times, shares = side_by_side(runs, 15)
    assert max(shares.values()) - min(shares.values()) < 0.003, shares
    trials = {"ours": TRIALS, "xiapl": TRIALS, "pokerfast": pokerfast_trials[1:]}
    return versus(name, {peer: time / trials[peer] for peer, time in times.items()})


def _sampled_omaha_row() -> list[str]:
    """Each run includes reading the range."""
    known = "JdTd9c8c"

    def by_xiapl() -> float:
        ranges = [Range.from_string(text, game=GameType.Plo) for text in ("AA**", known)]
        options = SimulationOptions.mc_seeded(OMAHA_TRIALS, 1)
        options.threads = 1
        result = calculate_range_equity(*ranges, 0, options, RangeEquityMode.AggregateOnly)
        return float(result.hero_aggregate_equity)

    def by_poker_equity() -> float:
        hands = ["AA**", known]
        result = poker_equity.chunk_from_text("omaha", hands, samples=OMAHA_TRIALS, threads=1)
        return float(result["players"][0]["equity"])

    runs = {
        "ours": partial(_ours, f"AAxx {known}", game="omaha", trials=OMAHA_TRIALS),
        "xiapl": by_xiapl,
        "poker-equity": by_poker_equity,
    }
    times, shares = side_by_side(runs, 3)
    assert max(shares.values()) - min(shares.values()) < 0.004, shares
    return versus(f"Omaha, AAxx v {known}", times, OMAHA_TRIALS)


def _by_hand_row() -> list[str]:
    spot = partial(equity, ["QQ+,AKs", "random"], threads=1)
    times, results = side_by_side({"without": spot, "with": partial(spot, by_hand=True)}, 5)
    assert results["with"].players[0].equity == results["without"].players[0].equity
    durations = map(median_time, times.values())
    return ["QQ+,AKs v random, exact", *durations, *ratio_cells(times["with"], times["without"])]


def _thread_rows() -> Iterator[list[str]]:
    for hands, trials in ("AA random", None), ("random random", None), ("AsKs QhQd", 30_000_000):
        runs = {
            str(threads): partial(equity, hands.split(), trials=trials, seed=1, threads=threads)
            for threads in (1, 2)
        }
        one, two = side_by_side(runs)[0].values()
        spot = hands.replace(" ", " v ") + (f", {trials:,} trials" if trials else ", exact")
        yield [spot, median_time(one), median_time(two), *ratio_cells(one, two)]
