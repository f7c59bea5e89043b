"""The `judge` command on real processes. Each program is written into a temporary folder."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import MAIN, SAMPLE, needs_kernel, needs_posix
from faulty import FAULTY

from evaluator import __version__
from evaluator.judge.running.workspace import Workspace
from evaluator.processes import with_interpreter

from .solvers import EACH, PRELUDE, save, wrong_lines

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


@needs_kernel
@pytest.mark.slow
def test_a_right_program_climbs_the_real_ladder_in_20_runs(
    judge, python, write, real_ladder, monkeypatch
):
    runs = []
    run = Workspace.run
    monkeypatch.setattr(Workspace, "run", lambda *arguments: runs.append(1) or run(*arguments))
    write(SAMPLE.read_text())
    status, report = judge(python("print('Wins:', total(open('poker.txt')))"), "--no-timing")
    assert status == 0 and report["rounds"] > 30_000 and len(runs) <= 20
    assert report["own_file_right"] and report["notes"] == [
        "They cover poker.txt, the edge cases, each score against its neighbours"
        " and random rounds.",
        "For poker.txt it gives Player 1 492 wins, which is right.",
        "It says only whether Player 1 wins, so we cannot tell if it takes a tie for a loss.",
    ]


@pytest.mark.slow
def test_the_record_of_a_faulty_program(judge, python):
    command = python("WHEEL = False; print(total(open('poker.txt')))")
    status, report = judge(command, "--no-timing")
    report["examples"].sort()
    assert (
        report.pop("report").startswith("Right, if") and report.pop("cpu") and report.pop("engine")
    )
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
            "own_file_right": None,
            "version": __version__,
        },
    )
    assert judge(command, "--no-timing", "--game=no-wheel")[0] == 0


@pytest.mark.skipif(not shutil.which("cc"), reason="it needs a C compiler")
def test_a_c_solver_that_reads_exactly_1000_lines(judge, write):
    subprocess.run(["cc", "-o", "solver", write(C_SOLVER, "solver.c")], check=True)
    status, report = judge("./solver")
    assert (status, report["ns_per_round"], report["error"]) == (3, None, None)
    assert report["mistakes"] == ["It ranks a straight above a flush."]
    assert sorted(report["examples"]) == wrong_lines(FAULTY["straight over flush"])
    assert any("so it was timed on 1,000" in note for note in report["notes"])


def test_a_count_line_and_another_file_name(judge, python, write):
    mine = write("untouched", "hands.txt")
    body = "file = open('../data/hands.txt', 'r+'); n = int(next(file)); lines = list(file)\n"
    body += "assert n == len(lines); print(total(lines)); open('hands.txt', 'w')"
    options = "--count-line", "--file=../data/hands.txt", "--file=hands.txt"
    status, report = judge(python(body), *options, "--no-timing")
    assert (status, report["differences"]) == (0, 0)
    assert Path(mine).read_text() == "untouched"


def test_a_count_on_standard_input(cli, python):
    body = "for _ in range(int(input())): print(['Tie', 'Player 1', 'Player 2'][outcome(input())])"
    status, out, _ = cli("judge", python(body), "--no-timing")
    assert status == 0 and "number of rounds on the first line" in out


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("lines = sys.stdin.read().split('\\n')", "no line end after the last round"),
        ("lines = [*open(0, newline='')]\nwhile '\\r' not in lines[0]: pass", "a CRLF after each"),
    ],
)
def test_other_line_ends_are_tried_after_a_crash_or_a_hang_and_noted(judge, python, body, words):
    status, report = judge(python(body + "\nprint(total(lines))"), "--no-timing", "--timeout=1")
    assert status == 0 and f"It failed until we gave it {words}" in report["notes"][-1]


def test_a_skipped_first_line_may_be_meant_for_the_count(cli, judge, python):
    command = python("input(); print(total(sys.stdin))")
    assert "give --count-line." in cli("judge", command, "--no-timing")[1]
    assert judge(command, "--no-timing", "--count-line")[0] == 0


@pytest.mark.filterwarnings("error")
def test_a_file_of_theirs_that_we_cannot_read(judge, python, write):
    write(SAMPLE.read_text() + "oops\n" + SAMPLE.read_text())
    status, report = judge(python("print(total(open('poker.txt')))"), "--no-timing")
    assert status == 0 and "poker.txt" not in " ".join(report["notes"])


@needs_posix
def test_a_script_is_run_with_its_usual_interpreter(cli, home):
    save("class/ann/poker.py", PRELUDE + "print(total(sys.stdin))")
    assert cli("judge", "class/ann/poker.py", "--no-timing")[0] == 0
    for name, interpreter in {
        "a.js": "node",
        "a.rb": "ruby",
        "a.pl": "perl",
        "a.php": "php",
    }.items():
        assert with_interpreter([save(name, ""), "{}"]) == [interpreter, name, "{}"]
    os.chmod(save("own.py", "#!/opt/pypy"), 0o755)
    assert with_interpreter(["own.py"]) == ["./own.py"]


def test_a_class_is_ranked(cli, python):
    commands = ["./missing", python("WHEEL = False" + EACH, "bad.py"), python(EACH, "good.py")]
    status, out, _ = cli("judge", *commands, "--no-timing")
    names, good, bad, missing = out.splitlines()
    assert status == 3 and names.split() == ["Command", "Result", "Why"]
    assert good.endswith("good.py  right") and "A-2-3-4-5" in bad and "not judged" in missing


@pytest.mark.slow
def test_another_game(judge):
    command = subprocess.list2cmdline([*MAIN, "--each", "-q", "--game=deuce-seven"])
    assert judge(command, "--game=deuce-seven", "--no-timing")[0] == 0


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


@pytest.mark.slow
def test_a_program_for_high_hands_has_its_players_swapped_in_a_low_game(judge, python):
    assert "Player 2's wins" in judge(python(EACH), "--game=deuce-seven")[1]["error"]
