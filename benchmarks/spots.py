"""Small spots, in bulk and one call at a time; and the low games."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter
from unittest.mock import patch

import eval7
import numpy as np
import poker_equity
from pokerfast import equity as pokerfast

from benchmarks.pinning import as_suits_pokerfast
from benchmarks.rounds import NAMES
from benchmarks.timing import VERSUS, Table, median_time, ratio_cells, side_by_side, versus
from evaluator import deal, equities, equity

STREETS = {"flop": 3, "turn": 4, "river": 5}
ROWS = 200
RANGES = ["QQ+,AKs", "22+,A2s+,KTs+,ATo+", "22+,A2+,K2s+,K9o+,Q8s+,QTo+,J8s+,JTo,T9s"]
LOW_SPOTS = {
    "omaha-hilo": ("omaha_hi_lo", "AsAh2s3h KdKcQdJc"),
    "razz": ("razz", "As2s3d7h9c?? 2c4c5h6dKd??"),
    "stud-hilo": ("stud_hi_lo", "As2s3d7h9c?? KcKh5h6dKd??"),
}


def tables(folder: Path) -> Iterator[Table]:
    dealt = deal(ROWS, game="holdem", seed=1)
    rows = [[NAMES[card] for card in cards] for cards in dealt.tolist()]
    hands = [["".join(cards[:2]), "".join(cards[2:4])] for cards in rows]
    boards = {street: ["".join(cards[4:][:n]) for cards in rows] for street, n in STREETS.items()}

    def compared(name: str, runs: dict[str, partial[object]], count: int = ROWS) -> list[str]:
        times, shares = as_suits_pokerfast(runs)
        assert np.allclose(*(np.ravel(found) for found in shares.values()), atol=1e-6), name
        return versus(name, times, count)

    def one_by_one(street: str) -> list[object]:
        spots = zip(hands, boards[street], strict=True)
        return [pokerfast.equity(pair, board, threads=1) for pair, board in spots]

    def singly(street: str) -> list[object]:
        spots = zip(hands, boards[street], strict=True)
        return [[p.equity for p in equity(*spot, threads=1).players] for spot in spots]

    bulk, firsts = [], [pair[0] for pair in hands]
    for street in STREETS:
        ours = partial(equities, firsts, boards[street], against="random", threads=1)
        spots = list(zip(firsts, boards[street], strict=True))
        theirs = partial(pokerfast.equity_vs_random_many, spots)
        bulk.append(compared(f"a hand v random, {street}", {"ours": ours, "pokerfast": theirs}))
    copies = 50  # for enough rows that the call's own cost is not most of the time
    ours = partial(equities, hands * copies, boards["flop"] * copies, threads=1)
    runs = {"ours": ours, "pokerfast": partial(lambda: [one_by_one("flop") for _ in range(copies)])}
    bulk.append(compared("two known hands, flop", runs, ROWS * copies))
    yield Table("`equities` from text, one thread, a row", VERSUS, bulk)

    columns = ["", "Time", "Against", "Ratio", "Spread"]
    repeats = [_repeated_row(), _different_row("flop", 2_000), _different_row("turn", 50_000)]
    yield Table("Equal spots in `equities`, against `random`, one thread", columns, repeats)

    calls = [
        compared(s, {"ours": partial(singly, s), "pokerfast": partial(one_by_one, s)})
        for s in STREETS
    ]
    yield Table("One call of `equity`, two known hands", VERSUS, calls)

    calls = [_range_row(text, rows) for text in RANGES]
    yield Table("One call of `equity`, a hand against a range on the river", VERSUS, calls)

    def low(game: str, hands: str) -> float:
        return equity(hands.split(), game=game, exact=True, threads=1).players[0].equity

    def low_by_peer(game: str, hands: str) -> object:
        known = hands.replace("?", "").split()
        return poker_equity.exact_from_text(game, known)["players"][0]["equity"]

    lows = [
        compared(
            f"`{game}`, {hands.replace(' ', ' v ')}",
            {"ours": partial(low, game, hands), "poker-equity": partial(low_by_peer, name, hands)},
            1,
        )
        for game, (name, hands) in LOW_SPOTS.items()
    ]
    yield Table("Exact equity in low and split games, one thread", VERSUS, lows)


def _repeated_row() -> list[str]:
    """One spot's time is a mean, as hands differ. The long call is timed only once."""
    hands = deal(10_000_000, game="holdem", seed=1)[:, :2]
    sample = hands[:16]
    ours = partial(equities, against="random", threads=1)
    times, shares = side_by_side({"one": lambda: [ours([hand])[0] for hand in sample]}, 3)
    began = perf_counter()
    all_shares = ours(hands)
    total = np.array([perf_counter() - began])
    assert np.array_equal(all_shares[: len(sample)], shares["one"])
    one = times["one"] / len(sample)
    cells = [median_time(total), f"one such spot, {median_time(one)}", *ratio_cells(total, one)]
    return [f"{len(hands):,} hands before the flop", *cells]


def _different_row(street: str, count: int) -> list[str]:
    """What the search for equal spots costs where there are almost none."""
    cards = deal(count, game="holdem", seed=1)
    boards = cards[:, 4:][:, : STREETS[street]]
    ours = partial(equities, cards[:, :2], boards, against="random", threads=1)
    runs = {"with": ours, "without": patch("evaluator.odds.bulk._COSTLY_ROW", np.inf)(ours)}
    times, shares = side_by_side(runs, 11)
    assert np.array_equal(shares["with"], shares["without"])
    cells = [median_time(times["with"]), f"no search, {median_time(times['without'])}"]
    return [f"{len(cards):,} random rows, {street}", *cells, *ratio_cells(*times.values())]


def _range_row(text: str, rows: list[list[str]]) -> list[str]:
    """eval7 gets its cards and its range ready made, and we get text."""
    spots = [("".join(cards[:2]), "".join(cards[4:])) for cards in rows]
    cards = [[eval7.Card(name) for name in names] for names in rows]
    prepared_spots = [(each[:2], each[4:]) for each in cards]
    prepared = eval7.HandRange(text)
    count = eval7.py_hand_vs_range_exact
    runs = {
        "ours": lambda: [equity([hand, text], board).players[0].equity for hand, board in spots],
        "eval7": lambda: [count(hand, prepared, board) for hand, board in prepared_spots],
    }
    times, shares = side_by_side(runs, 51)
    assert np.allclose(shares["ours"], shares["eval7"], atol=1e-6), text
    return versus(f"{text} ({len(prepared)} combos)", times, len(rows))
