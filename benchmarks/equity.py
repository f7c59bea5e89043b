"""Equity, against each peer that can answer the spot."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import poker_equity
from pokerfast import equity as pokerfast
from xiapl.card import Card
from xiapl.simulation import SimulationOptions, calculate_equity
from xiapl.utils import cards_to_mask

from benchmarks.timing import VERSUS, Table, side_by_side, versus
from evaluator import equity
from evaluator.cli.output import duration

TRIALS = 4_000_000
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
    yield Table("Equity on two threads", ["", "One", "Two", "Speed-up"], list(_thread_rows()))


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
        times, shares = side_by_side(runs, passes)
        assert max(shares.values()) - min(shares.values()) < 1e-6, shares
        yield versus(hands.replace(" ", " v ") + f" on {board}" * bool(board), times)


def _sampled_rows() -> Iterator[list[str]]:
    for hands in "AsKs QhQd", "AsKs" + " random" * 5, "QQ+,AKs 22+,ATo+ 55+,KTs+":
        counts = {"pokerfast": 0}  # it runs for a set time, so its best pass has the most trials

        def by_pokerfast(hands: str = hands, counts: dict[str, int] = counts) -> float:
            share, trials = _pokerfast_sampled(hands)
            counts["pokerfast"] = max(counts["pokerfast"], trials)
            return share

        runs: dict[str, Share] = {"ours": partial(_ours, hands, trials=TRIALS)}
        runs["pokerfast"] = by_pokerfast
        if hands == "AsKs QhQd":
            runs["xiapl"] = partial(_xiapl, hands, TRIALS)
        times, shares = side_by_side(runs, 15)
        assert max(shares.values()) - min(shares.values()) < 0.003, shares
        each = {name: time / counts.get(name, TRIALS) for name, time in times.items()}
        yield versus(
            hands.replace(" random" * 5, " 5-random").replace(" ", " v ").replace("-", " "), each
        )


def _thread_rows() -> Iterator[list[str]]:
    for hands, trials in ("AA random", None), ("random random", None), ("AsKs QhQd", 30_000_000):
        runs = {
            str(threads): partial(equity, hands.split(), trials=trials, seed=1, threads=threads)
            for threads in (1, 2)
        }
        one, two = side_by_side(runs)[0].values()
        spot = hands.replace(" ", " v ") + (f", {trials:,} trials" if trials else ", exact")
        yield [spot, duration(one), duration(two), f"{one / two:.2f}x"]
