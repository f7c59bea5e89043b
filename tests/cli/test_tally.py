import csv
import gzip
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest
from conftest import LOSS, MAIN, SAMPLE, WIN, needs_posix, run_main

import evaluator
from evaluator import progress, rounds
from evaluator.cli import output

TIE = "AS KH QD 7C 2S AH KD QC 7S 2H"


def test_the_report(cli, engine):
    status, out, err = cli(SAMPLE, "--engine", engine)
    assert (status, err) == (0, "")
    assert out.startswith(
        "Player 1 wins  492  49.2%\nPlayer 2 wins  508  50.8%\nTies             0   0.0%\n"
    )
    assert re.search(
        rf"\n1,000 comparisons in .+: .+ each, [\d,]+ per second \({engine}, 1 thread\)", out
    )
    assert cli("tally", "-q", SAMPLE, SAMPLE)[1] == "984\n"
    assert "median of 3, best" in cli(SAMPLE, "--repeat", 3)[1]


def test_json_and_csv(cli):
    report = json.loads(cli(SAMPLE, "--format", "json", "--repeat", 4, "--breakdown")[1])
    counts = {"rounds": 1000, "wins": [492, 508], "ties": 0, "skipped": 0, "bad": 0, "shared": 0}
    assert report.items() >= {"game": "five-card", "threads": 1, **counts}.items()
    assert 0 < report["best_seconds"] <= report["seconds"]
    assert report["ns_per_round"] == pytest.approx(report["seconds"] * 1e6)
    assert [sum(column) for column in zip(*report["breakdown"].values(), strict=True)] == [
        1000,
        1000,
    ]
    rows = list(csv.DictReader(io.StringIO(cli(SAMPLE, "--format", "csv", "--breakdown")[1])))
    assert [row["wins"] for row in rows] == ["492", "508"]
    assert [int(row["pair"]) for row in rows] == report["breakdown"]["pair"]
    assert re.search(r"\npair +448 +44.8% +[█#]+ +445", cli(SAMPLE, "--breakdown")[1])


def test_each(cli, write, engine):
    path = write(f"title\n{WIN}\n\n{TIE}\n", "=a,b.txt")
    assert cli(path, "--each", "--engine", engine)[1].splitlines() == [
        "2: Player 1 wins: pair of aces, king-seven-two kickers"
        " | high card, nine-eight-four-three-two",
        "4: Players 1 and 2 tie: " + " | ".join(["high card, ace-king-queen-seven-two"] * 2),
    ]
    assert cli(path, path, "--each")[1].count("=a,b.txt:2: ") == 2
    rows = list(csv.DictReader(io.StringIO(cli(path, path, "--each", "--format=csv")[1])))
    assert [(row["file"], row["winners"]) for row in rows] == [
        ("'=a,b.txt", "1"),
        ("'=a,b.txt", "1 2"),
    ] * 2
    assert (rows[0]["scores"], rows[0]["game"]) == ("1 14 13 7 2 | 0 9 8 4 3 2", "five-card")
    assert rows[1]["names"].split(" | ") == ["high card, ace-king-queen-seven-two"] * 2
    lines = cli(write(SAMPLE.read_bytes() * 10), "--each", "--format=json", "--engine", engine)[1]
    assert [json.loads(line)["line"] for line in lines.splitlines()] == list(range(1, 10_001))


def test_notes_go_to_standard_error(cli, write):
    path = write(f"title\n{WIN}\nAs\n2c\n{WIN[:15]}{WIN[:14]}\n")
    assert cli(path, "-q", "--skip-bad") == (
        0,
        "1\n",
        'note: skipped 1 line: poker.txt:1: "title" is not a round\n'
        "note: left out 2 lines as bad: first at poker.txt:3: expected 10 cards, found 1\n"
        "note: scored 1 line with a shared card: poker.txt:5: two players hold As\n",
    )


@needs_posix
def test_an_error_is_one_line_and_no_tally(cli, write):
    bad = write(f"{WIN}\n{LOSS.replace('AS', '1S')}\n", "bad.txt")
    message = 'bad.txt:2: expected 10 cards, found 9; "1S" is not a card\n'
    assert cli(SAMPLE, bad) == (1, "", message)
    assert cli("missing\x1b[2J") == (1, "", "missing\\x1b[2J: No such file or directory\n")
    assert cli(".") == (1, "", ".: Is a directory\n")
    assert "\\x1b[2J" in cli(write(f"title \x1b[2J\n{WIN}"))[2]


@needs_posix
@pytest.mark.skipif(hasattr(os, "geteuid") and os.geteuid() == 0, reason="root may read any file")
def test_no_read_permission(cli, write):
    os.chmod(write(WIN), 0)
    assert cli("poker.txt") == (1, "", "poker.txt: Permission denied\n")


@pytest.mark.parametrize(
    "arguments",
    [
        "x --each -q --wide",
        "x --wide",
        "x --each --wide --format=text",
        "x --each --repeat 2",
        "x --check y --each",
        "- --check -",
        "equity AA --list --exact",
        "x -q --format=json",
        "- --repeat 2",
        "x --repeat 0",
        "x --game badugi",
        "x --stri",
        "--game omaha equity AsAhKsKh random",
        "equity AsKs QQ --board Qs7s2d --board 3h",
        "equity AsKs QQ --dead Qc --dead Qd",
        "equity AsKs QQ --trials 1e6",
        "x --players 11",
        "x --encoding nope",
        "deal 1 --players 0",
    ],
)
def test_usage_errors(cli, arguments):
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1) and err.startswith("usage: ")


def test_help(cli, capsys):
    for arguments, word in (["--help"], "census"), (["equity", "-h"], "--trials"):
        with pytest.raises(SystemExit, match="0"):
            cli(*arguments)
        assert word in capsys.readouterr().out


def test_standard_input(cli, monkeypatch):
    assert run_main("-q", input=SAMPLE.read_text()).stdout == "492\n"
    assert run_main("-", input="As\n").stderr == "<stdin>:1: expected 10 cards, found 1\n"
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    assert cli()[0] == 2


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        run = subprocess.run([*MAIN, SAMPLE], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (1, "No space left on device\n")


@needs_posix
def test_a_terminal_shows_progress_and_ctrl_c_stops_the_run():
    screen, terminal = os.openpty()
    subprocess.run(["stty", "cols", "80", "rows", "24"], stdin=terminal, check=True)
    command = [*MAIN, SAMPLE, "--repeat=1000000", "--engine=python"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as run:
        os.close(terminal)
        shown = b""
        while b"%|" not in shown:
            shown += os.read(screen, 1000)
        run.send_signal(signal.SIGINT)
        assert (run.wait(30), run.stdout.read()) == (130, b"")
    os.close(screen)


@needs_posix
def test_ctrl_c_stops_a_stalled_pipe_with_an_archives_name(tmp_path):
    path = tmp_path / "f.gz"
    os.mkfifo(path)
    packed = gzip.compress(SAMPLE.read_bytes() * 100, compresslevel=0)
    with subprocess.Popen([*MAIN, path, "--threads=2"]) as run, open(path, "wb") as pipe:
        pipe.write(packed[:-1000])  # more than the pipe holds, so the reading has begun
        pipe.flush()
        run.send_signal(signal.SIGINT)
        assert run.wait(30) == 130


@pytest.mark.parametrize("game", ["ace-five", "deuce-seven", "omaha-hilo", "stud-hilo"])
def test_no_cell_of_each_is_a_formula(cli, write, engine, game):
    path = write(cli("deal", 100, "--seed=1", "--game", game)[1])
    printed = cli(path, "--each", "--format=csv", "--game", game, "--engine", engine)[1]
    rows = list(csv.DictReader(printed.splitlines()))
    assert not [cell for row in rows for cell in row.values() if cell.startswith("-")]
    for row, found in zip(rows, rounds(path, game=game), strict=True):
        scores = " | ".join(" ".join(map(str, score)) for score in found.scores)
        assert row["scores"] == ("'" + scores if scores.startswith("-") else scores)


@pytest.mark.parametrize(
    ("delay", "has_tqdm", "shown"), [(0, True, True), (9, True, False), (0, False, False)]
)
def test_when_the_bar_shows(cli, monkeypatch, delay, has_tqdm, shown):
    monkeypatch.setattr(progress, "DELAY", delay)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    if not has_tqdm:
        monkeypatch.setitem(sys.modules, "tqdm", None)
    _, out, err = cli(SAMPLE, SAMPLE, "-q")
    assert (out, "%|" in err) == ("984\n", shown)


def test_durations():
    times = [output.duration(seconds) for seconds in (1234.5, 0.99999, 0.0123, 2.414e-9, 5e-10)]
    assert times == ["1,234 s", "1 s", "12.3 ms", "2.41 ns", "0.5 ns"]


@pytest.mark.parametrize(
    ("redirect", "status", "printed"), [("- <&-", 1, ""), (">&-", 0, ""), ("2>&-", 0, "1\n")]
)
@needs_posix
def test_a_closed_standard_stream(write, redirect, status, printed):
    path = write(f"title\n{WIN}\n")
    done = subprocess.run(
        f"{shlex.join(MAIN)} -q {path} {redirect}", shell=True, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (status, printed)
    assert "Traceback" not in done.stderr


def test_the_warm_time(cli, write, engine, monkeypatch):
    path = write(f"Hands as dealt\n{WIN}\n")
    assert re.search(r"\nWarm, .*: [\d.]+ [nu]s each\n$", cli(path, "--engine", engine)[1])
    report = json.loads(cli(path, "--format=json", "--strict", "--engine", engine)[1])
    assert report["warm_ns_per_round"] > 0 and report["rounds"] == 1
    assert "warm" not in cli(path, "--format=json", "--repeat=1")[1]
    assert "Warm" not in run_main("-", input=WIN).stdout
    monkeypatch.setattr("evaluator.batch.warm.SMALL", 2 * os.path.getsize(path))
    assert "Warm" in cli(path)[1] and "Warm" not in cli(path, path)[1]


def test_a_figure_can_be_cited(cli):
    report = json.loads(cli(SAMPLE, "--format=json")[1])
    assert report["version"] == evaluator.__version__ and report["cpu"]
    assert run_main("--version").stdout == f"poker-evaluator {evaluator.__version__}\n"
