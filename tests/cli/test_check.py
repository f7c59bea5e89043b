import json

import pytest
from conftest import LOSS, SAMPLE, WIN, run_main

TIE = "AS KH QD 7C 2S AH KD QC 7S 2H"
ROUNDS = f"title\n{WIN}\n{LOSS}\n\n{TIE}\n"


@pytest.fixture
def check(cli, write):
    return lambda answers, *more, rounds=ROUNDS: cli(
        write(rounds), "--check", write(answers, "answers"), *more
    )


@pytest.mark.parametrize(
    "answers",
    [
        "1|2|0",
        "Player 1|PLAYER 2|Tie",
        "P1 wins|p2 wins!|draw",
        "Black wins. - with pair: Aces|White|Tie.",
        "left|right|none",
        "Win|Loss|Tie",
        "1|-1|0",
        "True|False|false",
        "1|0|0",
        '\ufeff"1"\r||  2 # a remark\r|tie\r|',
    ],
)
def test_ways_to_answer(check, answers):
    assert check(answers.replace("|", "\n"))[:2] == (0, "No difference in 3 rounds\n")


@pytest.mark.parametrize(
    ("answers", "lines"),
    [
        ("1 0 2", [3, 5]),
        ("0 -1 0", [2]),
        ("1 1 0", [3]),
        ("1 0 tie", [3]),
        ("true false true", [5]),
    ],
)
def test_a_zero_means_what_the_whole_file_shows(check, answers, lines):
    status, out, _ = check(answers.replace(" ", "\n"), "--format=json")
    report = json.loads(out)
    assert (status, report["rounds"], report["differences"]) == (3, 3, len(lines))
    assert report["lines"] == lines and sum(report["causes"].values()) == len(lines)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("1\n2\n", "answers: expected 3 answers, one for each round, found 2"),
        ("1\n2\n0\n1\n1", "answers: expected 3 answers, one for each round, found 5"),
        ("", "found 0"),
        ("1\n3\n0", 'answers:2: "3" is no verdict'),
        ("Player 1 wins: False\n", "answers:1: "),
        ("2\n\nloss\n", 'answers:3: "loss" is written unlike the answers above it'),
        ("1\n2\n0".encode("utf-16"), "looks like UTF-16"),
        ("1" * 70_000, "over 64 KiB"),
    ],
    ids=range(8),
)
def test_answers_that_cannot_be_marked(check, answers, message):
    status, out, err = check(answers)
    assert (status, out) == (1, "") and message in err


def test_the_report(check):
    assert check("1\n1\n2")[1].splitlines() == [
        "2 differences in 3 rounds",
        "",
        "Line 3: Player 2 wins, by the category. Your answer: Player 1 wins.",
        "  Player 1  9h 8h 4d 3c 2d  high card, nine-eight-four-three-two",
        "  Player 2  As Ah Kd 7c 2s  pair of aces, king-seven-two kickers",
        "",
        "Line 5: Players 1 and 2 tie. Your answer: Player 2 wins.",
        "  Player 1  As Kh Qd 7c 2s  high card, ace-king-queen-seven-two",
        "  Player 2  Ah Kd Qc 7s 2h  high card, ace-king-queen-seven-two",
        "",
        "What decided those rounds:",
        "  1  the category",
        "  1  a tie",
    ]


@pytest.mark.parametrize("swap", ["21", "01"])
def test_swapped_players(cli, check, swap):
    key, rounds = cli(SAMPLE, SAMPLE, "--each", "-q")[1], SAMPLE.read_text() * 2
    status, out, err = check(key.translate(str.maketrans("12", swap)), rounds=rounds)
    assert (status, out.count("Your answer")) == (3, 10) and "swapped, or counted from 0" in err
    report = json.loads(check("1\n" * 2000, "--format=json", rounds=rounds)[1])
    assert (report["differences"], len(report["lines"])) == (1016, 1000)
    assert check("1\n" * 2000, rounds=rounds)[2] == ""


def test_answers_from_a_pipe(cli):
    done = run_main(SAMPLE, SAMPLE, "--check", "-", input=cli(SAMPLE, "--each", "-q")[1] * 2)
    assert (done.returncode, done.stdout) == (0, "No difference in 2,000 rounds\n")


def test_other_games(check):
    three = "AsKs QhQd QcQs 2c3d7h9sJd"
    for answer, status in ("tie", 0), ("loss", 0), ("3", 3):
        assert check(answer, "--game=holdem", "--players=3", rounds=three)[0] == status
    out = check("2", "--game=omaha-hilo", rounds="As4cJhJd Ad4dKcKd 2c3d7hKsQd")[1]
    assert "split the pot, by the category for the high, and a tie for the low" in out
    assert "; seven-four-three-two-ace low" in out and "Board     2c 3d 7h Ks Qd" in out
