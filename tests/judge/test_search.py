"""The search, on solvers in this process. A wrong program is never called right."""

import pytest
from conftest import SAMPLE, needs_kernel
from faulty import FAULTY, RARE, right

from evaluator import rounds
from evaluator.judge import programs, suite

from .solvers import EACH, Script, five_card_suite, judged, totals_by, wrong_lines

ON_A_FLUSH = "key(line.split()[:5])[0] == [3, 3, 3, 1, 3]"


def each_but(condition, statement):
    return EACH.replace("    print", f"    if {condition}:\n        {statement}\n    print")


def test_the_wrong_rounds_are_found_from_totals():
    result = judged(totals_by(FAULTY["straight over flush"]))
    assert sorted(result.examples) == wrong_lines(FAULTY["straight over flush"])
    assert (result.rounds, result.differences) == (1000, len(result.examples))
    assert result.mistakes == ["It ranks a straight above a flush."]
    assert str(result).endswith(
        "More mistakes may show once these are mended, as we then test further."
    )


@pytest.mark.parametrize("body", ["print(total(%s))", EACH.replace("sys.stdin", "%s")])
def test_a_program_that_reads_only_1000_lines_is_given_no_more(monkeypatch, body):
    monkeypatch.setattr(programs, "further_rounds", lambda *_: five_card_suite().rounds * 3)
    script = Script(body % "list(sys.stdin)[:1000]")
    result = judged(script)
    assert result and result.rounds == 4000
    assert [text.count(b"\n") for text in script.files if text.count(b"\n") != 1000] == [20_000]


def test_a_counter_that_overflows_blames_no_round(monkeypatch):
    monkeypatch.setattr(programs, "further_rounds", lambda *_: five_card_suite().rounds * 3)
    assert judged("print(total(sys.stdin) % 1024)")


@pytest.mark.slow
def test_five_mistakes_are_named_in_few_runs():
    faults = ["misses the wheel", "one kicker only", "lower pair first"]
    faults += ["trips by the highest card", "quads are two pair"]

    def evaluate(hand):
        scores = (FAULTY[name](hand) for name in faults)
        return next((each for each in scores if each != right(hand)), right(hand))

    script = totals_by(evaluate)
    assert len(judged(script).mistakes) == 5 and len(script.files) < 70


# Failures


@pytest.mark.parametrize(
    ("on_a_tie", "sentence"),
    [
        ("raise ValueError('\\x1b[2Jequal')", "It crashed with exit status 1 on ties."),
        ("continue", "It printed no verdict on ties."),
        ("sleep(60)", "within 10 s on ties. (1 round)"),
    ],
)
def test_failing_only_on_ties(on_a_tie, sentence):
    out = str(judged(each_but("outcome(line) == 0", on_a_tie)))
    assert out.startswith("Right, if there are no ties.")
    assert sentence in out and "Players 1 and 2 tie" in out and "untested" in out
    assert "\x1b" not in out and ("| ValueError" in out) == ("raise" in on_a_tie)


def test_a_slow_first_flush_is_not_a_hang():
    assert judged("delay = 5" + each_but(ON_A_FLUSH, "sleep(delay); delay = 0"))


def test_a_hang_is_confirmed_at_the_full_timeout():
    script = Script(each_but("key(line.split()[:5]) == ([5], [12, 11, 10, 9, 8])", "sleep(60)"))
    out = str(judged(script))
    assert "did not finish within 10 s on some rounds with a straight flush" in out
    assert "give a longer timeout=" in out and script.seconds < 60


def test_being_slow_on_a_whole_file_is_not_wrong():
    body = f"lines = list(sys.stdin)\nflushes = [line for line in lines if {ON_A_FLUSH}]\n"
    body += "if flushes and len(set(lines)) > 400: sleep(60)\nprint(total(lines))"
    result = judged(body)
    assert result.differences == 0 and "give a longer timeout" in str(result.error)


def test_crashing_on_one_category():
    result = judged(each_but("key(line.split()[:5])[0] == [4, 4, 4, 4, 1]", "1 / 0"))
    assert 3 <= len(result.examples) <= 8
    assert result.mistakes == ["It crashed with exit status 1 on some rounds with four of a kind."]


def test_words_that_we_cannot_read_are_not_wrong():
    result = judged(each_but("key(line.split()[:5])[0] == [5]", "print('Wow!'); continue"))
    assert result.differences == 0 and "cannot read" in str(result.error)


def test_miscounting_the_ends_of_the_file():
    result = judged("lines = list(sys.stdin); print(total(lines[1:] + lines[-1:]))")
    assert result.differences == 2 and result.mistakes == [
        "It skips the first line of the file.",
        "It counts the last line of the file twice.",
    ]


@pytest.mark.parametrize("on_a_tie", ["-last", "last"])
def test_answers_that_depend_on_other_rounds(on_a_tie):
    body = "wins = last = 0\nfor line in sys.stdin:\n"
    body += f"    last = outcome(line) or {on_a_tie}; wins += last > 0\nprint(wins)"
    assert "depends on the other rounds" in judged(body).mistakes[0]


@pytest.mark.parametrize("printing", ["print(sum(won))", "print(*won, sep='\\n')"])
@pytest.mark.slow
def test_one_unstable_kind_of_round_is_set_aside(printing):
    body = "import random\nlines = list(sys.stdin); coin = random.Random(''.join(lines))\n"
    body += "WHEEL = False\ndef wins(line):\n"
    body += "    if key(line.split()[:5])[0] == key(line.split()[5:])[0] == [3, 3, 3, 2, 2]:\n"
    body += "        return coin.random() < 0.5\n    return outcome(line) > 0\n"
    assert judged(f"{body}won = [*map(wins, lines)]\n{printing}").mistakes == [
        "It gave answers that change, or that depend on other rounds,"
        " on some rounds with a full house.",
        "It does not count A-2-3-4-5 as a straight.",
    ]


# The user's own file, and the ladder


def test_the_users_own_file_comes_first():
    spoiled = ["As", "2c", "Jd", "3c", "Js"]
    script = totals_by(lambda hand: (0,) if hand == spoiled else right(hand))
    out = str(judged(script, own=list(rounds(SAMPLE))))
    assert "poker.txt it gives Player 1 493 wins, but the answer is 492" in out
    assert f"This is line 1 of {SAMPLE}." in out


@needs_kernel
@pytest.mark.slow
def test_the_ladder_finds_one_wrong_entry(real_ladder):
    result = judged(totals_by(RARE["a pair collides with the next"]))
    assert result.differences and result.mistakes == [] and result.rounds > 30_000


@needs_kernel
@pytest.mark.slow
def test_rare_faults_show_in_a_total():
    tests = five_card_suite()
    played = tests.rounds + suite.further_rounds(tests.game, 54)

    def shows(evaluate):
        wins = (evaluate(each.hands[0]) > evaluate(each.hands[1]) for each in played)
        return any(won != (each.winners == (0,)) for won, each in zip(wins, played, strict=True))

    # One entry that is wrong only in one suit or one order is beyond the ladder.
    beyond = {"one flush is missing in one suit", "one pair is wrong if its pair comes first"}
    assert [fault for fault in RARE.keys() - beyond if not shows(RARE[fault])] == []


# The open rules


def test_rules_that_the_puzzle_leaves_open():
    out = str(judged("WHEEL = False" + EACH.replace('"Tie"', '"Player 2"')))
    assert "It gives a tie to Player 2." in out and "It does not count A-2-3-4-5" in out
    assert out.startswith("Right, if the ace is always high and there are no ties.\n")
    assert out.endswith('give game="no-wheel".')


def test_a_wheel_that_is_an_ace_high_straight_is_no_open_rule():
    out = str(judged(totals_by(FAULTY["wheel is ace high"])))
    assert out.startswith("Wrong on") and "no-wheel" not in out


def test_the_open_rules_hide_no_rare_fault(monkeypatch):
    def further_rounds(game, seed):
        assert game.name == "no-wheel"
        return suite.scored_lines(["JS JD JC 3S 3D TS TD TC AS AD"], game)

    def evaluate(hand):
        return (3, 11) if right(hand) == (6, 11, 3) else right(hand, "no-wheel")

    monkeypatch.setattr(programs, "further_rounds", further_rounds)
    out = str(judged(totals_by(evaluate)))
    assert out.startswith("Wrong on")
    assert out.index("full house") < out.index("It does not count A-2-3-4-5")
