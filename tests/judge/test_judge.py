"""The `judge` command on real processes. Each program is written into a temporary folder."""

import csv
import io
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import MAIN, needs_kernel, needs_posix
from faulty import FAULTY, right

from evaluator.judge.running import solver
from evaluator.rules.games import GAMES

from .solvers import EACH, cached_suite

# It reads exactly 1,000 lines, ranks a straight above a flush, and returns its answer from main.
C_SOLVER = r"""
#include <stdio.h>
#include <string.h>
static long value(FILE *file) {
    const char *order = "23456789TJQKA";
    int count[13] = {0}, suits = 0, kinds = 0, most = 0, bits = 0;
    for (int i = 0; i < 5; i++) {
        char card[3];
        if (fscanf(file, "%2s", card) != 1) return 0;
        int rank = strchr(order, card[0]) - order;
        kinds += !count[rank]++;
        if (count[rank] > most) most = count[rank];
        bits |= 1 << rank;
        suits |= 1 << (card[1] - 'A');
    }
    long ranks = 0;
    for (int n = 4; n; n--)
        for (int rank = 12; rank >= 0; rank--)
            if (count[rank] == n) ranks = ranks * 13 + rank;
    int flush = !(suits & (suits - 1)), straight = bits / (bits & -bits) == 31 || bits == 0x100F;
    if (bits == 0x100F) ranks = 0;
    int category = straight ? (flush ? 8 : 5) : flush ? 4
                 : kinds == 2 ? most + 3 : kinds == 3 ? most : 5 - kinds;
    return category * 1000000L + ranks;
}
int main(void) {
    FILE *file = fopen("0054_poker.txt", "r");
    int wins = 0;
    for (int i = 0; i < 1000; i++) {
        long first = value(file);
        wins += first > value(file);
    }
    printf("Euler 54: %d\n", wins);
    return wins % 100;
}
"""

# It takes a path, and compares only the highest cards.
SHELL_SOLVER = """
awk '{
    first = second = 0
    for (i = 1; i <= 10; i++) {
        rank = index("23456789TJQKA", substr($i, 1, 1))
        if (i <= 5) first += rank; else second += rank
    }
    print "Hand " NR ": " (first > second ? "P1" : first < second ? "P2" : "draw")
}' "$1"
"""


def wrong_lines(evaluate):
    """The suite's rounds in which this evaluator differs on whether Player 1 wins."""
    lines = []
    for played in cached_suite(GAMES["five-card"], 54).rounds:
        first, second = played.hands
        if (evaluate(first) > evaluate(second)) != (right(first) > right(second)):
            lines.append(" ".join(first + second).upper())
    return sorted(lines)


@needs_kernel
def test_a_correct_solver(cli, python):
    status, out, _ = cli("judge", python("print('Wins:', total(open('p054_poker.txt')))"))
    lines = out.splitlines()
    assert status == 0 and lines[0].startswith("Right on all 1,")
    assert lines[1].startswith("They cover the edge cases, each score against its neighbours")
    assert lines[2].endswith("so we cannot tell if it takes a tie for a loss.")
    assert [line.split("  ")[1] for line in lines[5:9]] == [
        "in 1,000 rounds",
        "in 10,000 rounds",
        "without the start-up",
        "range of 5 runs",
    ]
    assert "poker-evaluator" in lines[4] and lines[9].startswith("Start-up")


def test_the_wrong_rounds_are_found_from_totals(judge, python):
    command = python("WHEEL = False; print(total(open('poker.txt')))")
    status, report = judge(command, "--no-timing")
    report["examples"].sort()
    assert report.pop("rounds") > 1000 and report.pop("notes")[0].startswith("Right, if the ace")
    assert (status, report) == (
        3,
        {
            "command": command,
            "differences": len(wrong_lines(FAULTY["misses the wheel"])),
            "examples": wrong_lines(FAULTY["misses the wheel"]),
            "mistakes": ["It does not count A-2-3-4-5 as a straight."],
            "startup_seconds": None,
            "ns_per_round": None,
            "error": None,
            "ns_per_round_low": None,
            "ns_per_round_high": None,
            "our_ns_per_round": None,
            "our_startup_seconds": None,
        },
    )


@pytest.mark.skipif(not shutil.which("cc"), reason="it needs a C compiler")
def test_a_c_solver_that_reads_exactly_1000_lines(cli, judge, write):
    subprocess.run(["cc", "-o", "solver", write(C_SOLVER, "solver.c")], check=True)
    status, report = judge("./solver")
    assert (status, report["ns_per_round"], report["error"]) == (3, None, None)
    assert report["mistakes"] == ["It ranks a straight above a flush."]
    assert sorted(report["examples"]) == wrong_lines(FAULTY["straight over flush"])
    out = cli("judge", "./solver")[1]
    assert "a flush beats a straight" in out and "reads only the first 1,000 lines" in out


@needs_posix
@pytest.mark.slow
def test_a_shell_solver_with_a_mistake_that_has_no_name(cli, write, monkeypatch):
    # More would only take longer.
    monkeypatch.setattr("evaluator.judge.diagnosis.theories._MAX_MISTAKES", 1)
    status, out, _ = cli("judge", f"sh {write(SHELL_SOLVER, 'solver.sh')} {{}}", "--no-timing")
    assert status == 3 and "A pair lost to a high card." in out and "wrong in other ways" in out


def test_a_count_line_and_another_file_name(judge, python, write):
    mine = write("untouched", "hands.txt")
    body = "file = open('../data/hands.txt', 'r+'); n = int(next(file)); lines = list(file)\n"
    body += "assert n == len(lines); print(total(lines)); open('hands.txt', 'w')"
    options = "--count-line", "--file=../data/hands.txt", "--file=hands.txt"
    status, report = judge(python(body), *options)
    assert (status, report["differences"]) == (0, 0) and report["startup_seconds"] > 0
    assert Path(mine).read_text() == "untouched"


@pytest.mark.parametrize(
    ("body", "messages"),
    [
        ("sys.argv[1]", ["crashed with exit status 1 on ordinary", "{}", "--file", "IndexError"]),
        ("open('hands.txt'); 1 / 0", ['our rounds at "hands.txt"', "ZeroDivisionError"]),
        ("open('table.bin')", ["No such file", "table.bin"]),
        ("", ["printed nothing", "evaluator.verify"]),
        ("print('no input'); sys.exit(4)", ["failed with exit status 4", "no input"]),
        ("while True: pass", ["did not finish within 0.5 s", "--timeout"]),
        ("while True: print('x' * 9999)", ["kept printing"]),
        ("print('done')", ["no number"]),
        ("print(376)", ["same answer", "{}", "--file"]),
    ],
)
def test_programs_that_cannot_be_judged(judge, python, body, messages):
    status, report = judge(python(body), "--timeout", 0.5 if "pass" in body else 10)
    assert (status, report["rounds"], report["differences"]) == (1, None, None)
    assert [message for message in messages if message not in report["error"]] == []


@needs_posix
def test_programs_that_cannot_be_started(cli, write):
    assert cli("judge", "./missing")[:2] == (
        1,
        'Not judged.\nIt could not be started: "./missing" was not found.\n',
    )
    assert "name its interpreter" in cli("judge", write("print(1)", "solver.py"))[1]
    assert "signal 9" in cli("judge", "sh -c 'kill -9 $$'")[1]


@pytest.mark.parametrize(
    ("on_a_tie", "sentence"),
    [
        ("raise ValueError('\\x1b[2Jequal')", "It crashed with exit status 1 on ties."),
        ("continue", "It printed no verdict on ties."),
        ("while True: pass", "within 2 s on ties. (1 round)"),
    ],
)
def test_failing_only_on_ties(cli, python, on_a_tie, sentence):
    body = EACH.replace("    print", f"    if outcome(line) == 0:\n        {on_a_tie}\n    print")
    status, out, _ = cli("judge", python(body), "--no-timing", "--timeout=2")
    assert out.startswith("Right, if there are no ties.")
    assert status == 3 and sentence in out and "Players 1 and 2 tie" in out and "untested" in out
    assert "\x1b" not in out and ("| ValueError" in out) == ("raise" in on_a_tie)


def on_a_flush(statement):
    check = f"    if key(line.split()[:5])[0] == [3, 3, 3, 1, 3]:\n        {statement}\n    print"
    return "import time\ndelay = 1.5" + EACH.replace("    print", check)


@pytest.mark.slow
def test_a_slow_first_flush_is_not_a_hang(judge, python, monkeypatch):
    monkeypatch.setattr(solver.Solver, "short_timeout", 0.5)
    assert judge(python(on_a_flush("time.sleep(delay); delay = 0")), "--no-timing")[0] == 0


def test_a_hang_is_confirmed_at_the_full_timeout(cli, python, monkeypatch):
    monkeypatch.setattr(solver.Solver, "short_timeout", 0.3)
    check = "    while key(line.split()[:5]) == ([5], [12, 11, 10, 9, 8]): pass\n    print"
    body = EACH.replace("    print", check)
    out = cli("judge", python(body), "--no-timing", "--timeout=1")[1]
    assert "did not finish within 1 s on " in out and "a straight flush" in out
    assert "give a longer --timeout." in out


def test_being_slow_on_a_whole_file_is_not_wrong(judge, python):
    body = "import time\nlines = list(sys.stdin)\n"
    body += "flushes = [line for line in lines if key(line.split()[:5])[0] == [3, 3, 3, 1, 3]]\n"
    body += "if flushes and len(set(lines)) > 400: time.sleep(60)\nprint(total(lines))"
    status, report = judge(python(body), "--no-timing", "--timeout=1.5")
    assert status == 1 and "give a longer --timeout" in report["error"]


def test_crashing_on_one_category(judge, python):
    check = "    assert key(line.split()[:5])[0] != [4, 4, 4, 4, 1]\n    print"
    status, report = judge(python(EACH.replace("    print", check)), "--no-timing")
    assert status == 3 and 3 <= len(report["examples"]) <= 8
    assert report["mistakes"] == [
        "It crashed with exit status 1 on some rounds with four of a kind."
    ]


@needs_kernel
def test_verdicts_for_exactly_1000_lines(cli, python):
    status, out, _ = cli("judge", python(EACH.replace("sys.stdin", "list(sys.stdin)[:1000]")))
    assert status == 0 and "reads only the first 1,000 lines" in out


def test_a_total_stands_in_for_missing_verdicts(judge, python):
    body = "lines = list(sys.stdin)\nfor line in lines:\n"
    body += "    if outcome(line): print(outcome(line))\nprint('Total', total(lines))"
    assert judge(python(body), "--no-timing")[0] == 0


def test_rules_that_the_puzzle_leaves_open(cli, python):
    body = "WHEEL = False" + EACH.replace('"Tie"', '"Player 2"')
    out = cli("judge", python(body), "--no-timing")[1]
    assert "It gives a tie to Player 2." in out and "It does not count A-2-3-4-5" in out
    assert out.startswith("Right, if the ace is always high and there are no ties.\n")
    assert out.endswith("give --game no-wheel.\n")


def test_miscounting_the_ends_of_the_file(judge, python):
    status, report = judge(python("lines = list(sys.stdin); print(total(lines[1:] + lines[-1:]))"))
    assert (status, report["differences"]) == (3, 2)
    assert report["mistakes"] == [
        "It skips the first line of the file.",
        "It counts the last line of the file twice.",
    ]


def test_a_skipped_first_line_may_be_meant_for_the_count(cli, judge, python):
    command = python("input(); print(total(sys.stdin))")
    assert "give --count-line." in cli("judge", command, "--no-timing")[1]
    assert judge(command, "--no-timing", "--count-line")[0] == 0


def test_answers_that_depend_on_other_rounds(cli, python):
    body = "wins = last = 0\nfor line in sys.stdin:\n"
    body += "    last = outcome(line) or -last; wins += last > 0\nprint(wins)"
    status, out, _ = cli("judge", python(body), "--no-timing")
    assert status == 3 and "depend on other rounds, on ties" in out


def test_a_class_is_ranked(cli, python):
    commands = ["./missing", python("WHEEL = False" + EACH, "bad.py"), python(EACH, "good.py")]
    status, out, _ = cli("judge", *commands)
    rows = out.splitlines()
    assert status == 3 and len(rows) == 5 and "poker-evaluator" in rows[4]
    assert "good.py  right " in rows[1] and "A-2-3-4-5" in rows[2] and "not judged" in rows[3]

    status, out, _ = cli("judge", commands[0], commands[2], "--format=csv", "--no-timing")
    table = list(csv.DictReader(io.StringIO(out)))
    assert status == 1 and [row["differences"] for row in table] == ["", "0"]


@pytest.mark.slow
def test_another_game(judge):
    command = subprocess.list2cmdline([*MAIN, "--each", "-q", "--game=no-wheel"])
    assert "Player 2's wins" in judge(command, "--game=deuce-seven")[1]["error"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solver", "--file=/tmp/poker.txt"], "relative path"),
        (["solver", "--file=.."], "relative path"),
        (["solver", "--timeout=0"], "seconds above 0"),
        (["solver 'x"], "No closing quotation"),
        ([""], "empty"),
        pytest.param(["python3", "solver.py"], '"python3 solver.py"', marks=needs_posix),
    ],
)
def test_wrong_usage(cli, write, arguments, message):
    write("", "solver.py")
    status, _, err = cli("judge", *arguments)
    assert status == 2 and message in err
