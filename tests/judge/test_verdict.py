"""A wrong program is never called right, nor a right one wrong."""

import pytest
from conftest import ROOT, SAMPLE, needs_kernel
from faulty import RARE

from evaluator.judge import programs, suite
from evaluator.judge.running.workspace import Workspace
from evaluator.rules.games import GAMES

from .solvers import EACH, PRELUDE, PYTHON, cached_suite, save

# A solver with verdicts, counts or both. W, L and T are Player 1's wins, losses and ties.
COUNTING = """
lines = list(sys.stdin)
outcomes = [outcome(line) for line in lines]
W, L, T = map(outcomes.count, (1, -1, 0))
def verdicts(tie="Tie", win="Player 1 wins", loss="Player 2 wins"):
    for each in outcomes:
        print([tie, win, loss][each])
"""
TIEBREAK = """
for line, each in zip(lines, outcomes):
    same = key(line.split()[:5])[0] == key(line.split()[5:])[0]
    prefix = "Tie on rank, next card: " if same and each else ""
    print(prefix + ["Tie", "Player 1 wins", "Player 2 wins"][each])
"""


@pytest.mark.parametrize(
    "body",
    [
        "verdicts('Chop')",
        "verdicts('Nobody wins')",
        "verdicts('Honours even, with the same hands')",
        "verdicts('=', '1', '2')",
        TIEBREAK,
        "print(W, 'wins')\nif T: print(T, 'tie' + 's' * (T > 1))",
        "verdicts(); print(T, 'ties')",
        "print(f'Player 1: {W} wins, {L} losses\\nPlayer 2: {L} wins, {W} losses')",
        "print(f'Player 1: {W} wins, {L + T} losses\\nPlayer 2: {L} wins, {W + T} losses')",
        "for _ in range(T): print('unbroken', 12, 12)\nprint(W, T, L)",
        "verdicts(); print(f'Player 1: {W}\\nPlayer 2: {L}\\nTies: {T}\\nTotal: {len(lines)}')",
        "verdicts(); print(len(set(lines)) % 7 + 12)",
        "from collections import Counter\n"
        "print(dict(Counter(['t', 'p1', 'p2'][o] for o in outcomes)))",
        "print(f'Player 0: {W}\\nPlayer 1: {L}')",
    ],
)
def test_right_programs_whose_ties_are_checked(judge, python, edge_cases_only, body):
    status, report = judge(python(COUNTING + body), "--no-timing")
    assert status == 0, report["error"] or report["mistakes"]
    assert not any("cannot tell" in note for note in report["notes"])


@pytest.mark.parametrize(
    "body", ["verdicts('0', '1', '0')", "print(f'Won: {W}\\nNot won: {L + T}')"]
)
def test_ties_that_cannot_be_checked(judge, python, body):
    status, report = judge(python(COUNTING + body), "--no-timing")
    assert status == 0 and "cannot tell if it takes a tie for a loss" in report["notes"][1]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("verdicts(); print('Player 1 won', W + 1, 'hands')", "Its total is wrong"),
        ("verdicts(); print('Euler 54 gives', W - 1)", "Its total is wrong"),
        ("verdicts(); print(2 * W)", "Its total is wrong"),
        ("verdicts(); print('Total: 0')", "Its total is wrong"),
        ("verdicts(); print('Euler 54 gives', W + T)", "Its total is wrong"),
        ("verdicts(); print(f'Player 1: {L}\\nPlayer 2: {W}')", "Its total is wrong"),
        ("print(f'Player 1: {L}\\nPlayer 2: {W}')", "Its total is wrong"),
        ("print(f'Player 1: {W}\\nPlayer 2: {L}\\nTies: 0')", "Its total is wrong"),
        ("print(f'Player 1: {W}\\nPlayer 2: {L + T}')", "It gives a tie to Player 2."),
        ("print(W, L + T)", "It gives a tie to Player 2."),
    ],
)
def test_every_count_is_checked(judge, python, body, words):
    status, report = judge(python(COUNTING + body), "--no-timing")
    assert status == 3 and report["mistakes"][0].startswith(words)


def test_words_that_we_cannot_read_are_not_wrong(judge, python):
    check = "    if key(line.split()[:5])[0] == [5]:\n        print('Wow!'); continue\n    print"
    status, report = judge(python(EACH.replace("    print", check)), "--no-timing")
    assert (status, report["differences"]) == (1, 0) and "cannot read" in report["error"]


def test_a_tie_that_repeats_the_verdict_before_it(judge, python):
    body = "wins = last = 0\nfor line in sys.stdin:\n"
    body += "    last = outcome(line) or last; wins += last > 0\nprint(wins)"
    status, report = judge(python(body), "--no-timing")
    assert status == 3 and "depends on the other rounds" in report["mistakes"][0]


@pytest.mark.parametrize("printing", ["print(sum(won))", "print(*won, sep='\\n')"])
def test_one_unstable_kind_of_round_is_set_aside(judge, python, printing):
    body = "import random\nlines = list(sys.stdin); random.seed(''.join(lines))\n"
    body += "WHEEL = False\ndef wins(line):\n"
    body += "    if key(line.split()[:5])[0] == key(line.split()[5:])[0] == [3, 3, 3, 2, 2]:\n"
    body += "        return random.random() < 0.5\n    return outcome(line) > 0\n"
    status, report = judge(python(f"{body}won = [*map(wins, lines)]\n{printing}"), "--no-timing")
    assert (status, report["mistakes"]) == (
        3,
        [
            "It gave answers that change, or that depend on other rounds,"
            " on some rounds with a full house.",
            "It does not count A-2-3-4-5 as a straight.",
        ],
    )


# The user's own file, and the ladder


def solver_with(evaluate):
    """Saves a solver that prints only a total, and uses an evaluator of faulty.py."""
    body = f"""
import sys; sys.path.insert(0, {str(ROOT / "tests")!r})
from faulty import *
value = {evaluate}
@oracle.cache
def wins(line):
    cards = [card.capitalize() for card in line.split()]
    return value(cards[:5]) > value(cards[5:])
print(sum(map(wins, sys.stdin)))
"""
    return f"{PYTHON} {save('solve.py', body)}"


def test_the_users_own_file_comes_first(cli, home):
    save("poker.txt", SAMPLE.read_text())
    command = solver_with("lambda h: (0,) if h == 'As 2c Jd 3c Js'.split() else right(h)")
    status, out, _ = cli("judge", command, "--no-timing")
    assert status == 3 and "For poker.txt it gives Player 1 493 wins, but the answer is 492" in out
    assert "This is line 1 of poker.txt." in out


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("middle", ["oops\n", "AS AS AS AS AS 2C 2C 2C 2C 2C\n"])
def test_a_file_of_theirs_that_we_cannot_read(judge, home, middle):
    save("poker.txt", SAMPLE.read_text() + middle + SAMPLE.read_text())
    save("solve.py", PRELUDE + "print(total(open('poker.txt')))")
    status, report = judge(f"{PYTHON} solve.py", "--no-timing")
    assert status == 0 and "poker.txt" not in " ".join(report["notes"])


@needs_kernel
@pytest.mark.slow
def test_the_ladder_finds_one_wrong_entry(judge, home, whole_suite):
    status, report = judge(solver_with("RARE['a pair collides with the next']"), "--no-timing")
    assert status == 3 and report["mistakes"] == [] and report["rounds"] > 30_000


@needs_kernel
@pytest.mark.slow
def test_rare_faults_show_in_a_total():
    game = GAMES["five-card"]
    rounds = cached_suite(game, 54).rounds + suite.ladder_rounds(game, 54)
    rounds += suite.random_rounds(game, 54)

    def shows(evaluate):
        wins = (evaluate(each.hands[0]) > evaluate(each.hands[1]) for each in rounds)
        return any(won != (each.winners == (0,)) for won, each in zip(wins, rounds, strict=True))

    # One entry that is wrong only in one suit or one order is beyond the ladder.
    assert {fault for fault in RARE if not shows(RARE[fault])} <= {
        "one flush is missing in one suit",
        "one pair is wrong if its pair comes first",
    }


# The open rules


def test_a_wheel_that_is_an_ace_high_straight_is_no_open_rule(cli, home):
    out = cli("judge", solver_with("FAULTY['wheel is ace high']"), "--no-timing")[1]
    assert out.startswith("Wrong on") and "no-wheel" not in out


def test_the_hint_for_an_ace_that_is_always_high_works(judge, python):
    command = python("WHEEL = False; print(total(sys.stdin))")
    assert judge(command, "--no-timing", "--game=no-wheel")[0] == 0


def test_the_open_rules_hide_no_rare_fault(cli, home, monkeypatch):
    def ladder_rounds(game, seed):
        assert game.name == "no-wheel"
        return suite.scored_lines(["JS JD JC 3S 3D TS TD TC AS AD"], game)

    monkeypatch.setattr(programs, "ladder_rounds", ladder_rounds)
    evaluate = "lambda h: (3, 11) if right(h) == (6, 11, 3) else right(h, 'no-wheel')"
    status, out, _ = cli("judge", solver_with(evaluate), "--no-timing")
    assert status == 3 and out.startswith("Wrong on")
    assert out.index("full house") < out.index("It does not count A-2-3-4-5")


@pytest.mark.slow
def test_five_mistakes_are_named_in_few_runs(judge, home, monkeypatch):
    runs = []
    run = Workspace.run
    monkeypatch.setattr(Workspace, "run", lambda *arguments: runs.append(1) or run(*arguments))
    faults = ["misses the wheel", "one kicker only", "lower pair first"]
    faults += ["trips by the highest card", "quads are two pair"]
    scores = f"[FAULTY[name](h) for name in {faults}]"
    command = solver_with(f"lambda h: next((s for s in {scores} if s != right(h)), right(h))")
    assert len(judge(command, "--no-timing")[1]["mistakes"]) == 5 and len(runs) < 80
