"""Results travel: to a new interpreter, and from an earlier release."""

import dataclasses
import io
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from conftest import ROOT, SAMPLE, WIN, needs_kernel

import evaluator
from evaluator import Category, equity, rounds, score, tally

# Versions 1 to 4 were written by commits b1f0368, 0d77242, 6dca1e6 and 9af6a52, and 5 by 3.0.0.
RELEASED = {n: ROOT / "tests" / "released" / f"version-{n}.pickle" for n in range(1, 6)}
TEXT = f"title\n{WIN}\nAS KH QD 7C 2S AH KD QC 7S 2S\n"


def since(first):
    return pytest.mark.parametrize("version", [number for number in RELEASED if number >= first])


def released(version):
    return pickle.loads(RELEASED[version].read_bytes())


def timeless(result):
    if isinstance(result, evaluator.Tally):
        return result._replace(seconds=0)
    return dataclasses.replace(result, seconds=0)


@needs_kernel
@since(1)
def test_released_pickles_equal_new_results(version):
    old = released(version)
    assert (old["score"], str(old["score"])) == (score("AsKsQsJsTs"), "royal flush")
    assert old["short"] == score("AcTc7c6cJc", game="shortdeck")
    assert old["short"].category is old["category"] is Category.FLUSH
    assert (old["error"].line, str(old["error"])) == (4, "4: expected 10 cards, found 1")
    assert old["rounds"] == list(rounds(io.StringIO(TEXT)))
    new = {
        "tally": tally(io.StringIO(TEXT), breakdown=True, engine="python"),
        "exact": equity(["AsKs", "QQ"], "Qs7s2d", engine="scalar"),
        "sampled": equity(["AsKs", "QQ+", "random"], trials=5000, seed=1, engine="scalar"),
    }
    for name, result in new.items():
        assert timeless(old[name]) == timeless(result)
        assert hash(timeless(old[name])) == hash(timeless(result))
    assert (old["tally"] + new["tally"]).rounds == 4


@needs_kernel
@since(3)
def test_released_pickles_of_a_reordering_and_of_shares_by_hand(version):
    old = released(version)
    total = old["reordered"] + tally(SAMPLE)
    assert total.wins == (493, 508)
    (note,) = total.notes
    assert note.line == 1 and note.cause.startswith('"p2,p1" orders the cards')
    new = equity(["AKs", "QQ"], "Qs7s2d", engine="scalar", by_hand=True)
    assert timeless(old["by_hand"]) == timeless(new)


@needs_kernel
@since(2)
def test_released_pickles_of_lows_and_split_pots(version):
    old = released(version)
    low = score("Ac Ad 2h 2s 3c 3d 4h", game="razz")
    assert (old["low"], str(old["low"]), old["low"].rating) == (low, str(low), low.rating)
    line = "As4cJhJd Ad4dKcKd 2c3d7hKsQd"
    assert old["split_rounds"] == list(rounds(io.StringIO(line), game="omaha-hilo"))
    assert old["split_tally"].shares == (0.25, 0.75)
    assert callable(evaluator.score)  # the old module of that name has not replaced it


@since(4)
def test_released_pickles_of_hints_and_judgements(version):
    old = released(version)
    assert str(old["hinted"]).endswith("to leave out such lines, use skip_bad=True")
    assert [bool(result) for result, *_ in old["judgements"]][:2] == [True, False]
    for result, *as_stored in old["judgements"]:  # each beside what its own release said of it
        counts = result.rounds, result.differences
        said = [str(result), *counts, result.examples, result.mistakes, result.ns_per_hand]
        assert said == as_stored


@since(1)
def test_a_new_interpreter_needs_no_import_first(version):
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer)('AsKsQsJsTs'));"
    code += "print(pickle.load(open(sys.argv[1], 'rb'))['tally'].wins)"
    run = [sys.executable, "-c", code, RELEASED[version]]
    printed = subprocess.check_output(run, input=pickle.dumps(score), cwd=ROOT, text=False)
    assert printed.splitlines() == [b"royal flush", b"(1, 0)"]


@needs_kernel
def test_every_export_works_in_a_spawned_process():
    for name in evaluator.__all__:
        assert pickle.loads(pickle.dumps(getattr(evaluator, name))) is getattr(evaluator, name)
    calls = [
        (score, "AsKsQsJsTs"),
        (evaluator.best_five, "AsKsQsJsTs9s"),
        (evaluator.compare, "AsKsQsJsTs", "2c3c4c5c7d"),
        (evaluator.showdown, ["AsKsQsJsTs", "2c3c4c5c7d"]),
        (evaluator.rate, [[0, 1, 2, 3, 4]]),
        (evaluator.census,),
        (evaluator.combos, "QQ+"),
        (evaluator.shares, ["AsKsQsJsTs", "2c3c4c5c7d"]),
    ]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for function, *arguments in calls:
            assert pool.submit(function, *arguments).result() == function(*arguments)
        assert len(pool.submit(evaluator.table, SAMPLE).result()["line"]) == 1000
        assert pool.submit(evaluator.deal, 3).result().shape == (3, 10)
        assert pool.submit(evaluator.equities, [["AsKs", "QhQd"]]).result().sum() == 1
        assert pool.submit(tally, SAMPLE).result().wins == (492, 508)
        assert pool.submit(equity, ["AsKs", "QhQd"]).result().deals == 1712304


@needs_kernel
def test_results_are_immutable():
    total, odds = tally(io.StringIO(TEXT)), equity(["AsKs", "QhQd"], "Qs7s2d")
    assert vars(total)["rounds"] == 2
    for result in total, total.notes[0], next(rounds(SAMPLE)), odds, odds.players[0]:
        for name in vars(result):
            with pytest.raises(AttributeError):
                setattr(result, name, None)
    with pytest.raises(TypeError):
        evaluator.Tally("five-card")
