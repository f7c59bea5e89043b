import csv
import io
import json
import os
import subprocess

import pytest
from conftest import LOSS, MAIN, SAMPLE, WIN, needs_posix, run_main
from faulty import FAULTY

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
        "Hand 1: Player 1 wins|Hand 2: Player 2 wins|Hand 3: Tie",
        "1: 1|2: 2|3: Tie",
        "Round #1 - P1|Round #2 - P2|Round #3 - draw # a remark",
        "Player one wins!|The winner is Player 2|It is a tie!",
        "1|2|0|1",
        "P1|P2|Chop",
        "P1|P2|Nobody wins|Player 1: 1 wins, 1 losses|Total: 3",
        "P1|P2|tie|Player 1 wins 1 hand",
        "P1|P2|tie|Player 1: 1|Player 2: 1|Ties: 1",
        '\ufeff"1"\r||  2 # a remark\r|tie\r|',
    ],
)
def test_ways_to_answer(check, answers):
    status, out, _ = check(answers.replace("|", "\n"))
    verdict, *caveats = out.splitlines()
    assert (status, verdict) == (0, "Right on all 3 test rounds.")
    assert len(caveats) == (answers in ("True|False|false", "1|0|0"))
    assert all("cannot tell if it takes a tie for a loss" in line for line in caveats)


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
        ("1\n2\n3", 'answers:3: "3" is no verdict'),
        ("1\n2\n0\n2", "found 4"),
        ("1: P1\n3: tie\n2: P2", "answers:3: answer 2 follows answer 3"),
        ("Problem 54 gives 376", "expected 3 answers, one for each round, found 0"),
        ('{"winners": null}', "is no verdict"),
    ],
    ids=range(13),
)
def test_answers_that_cannot_be_marked(check, answers, message):
    status, out, err = check(answers)
    assert (status, out) == (1, "") and message in err


def test_the_report(check):
    assert check("2\n2\n2\n1", rounds=ROUNDS + TIE)[1].splitlines() == [
        "Wrong on 3 of 4 test rounds.",
        "",
        "A pair did not beat a high card. (1 round)",
        f"    {WIN}",
        "    Player 1 wins: a pair beats a high card.",
        "    Its answer: Player 2 wins.",
        "    This is line 2 of poker.txt.",
        "",
        "It missed a tie. (2 rounds)",
        f"    {TIE}",
        "    Players 1 and 2 tie: both have a high card with the same ranks,"
        " and suits do not count.",
        "    Its answer: Player 2 wins.",
        "    This is line 5 of poker.txt.",
        "",
        "Wrong for these lines of poker.txt: 2, 5, 6",
    ]


def test_one_short_file_still_has_a_row_of_marks(check):
    status, out, err = check("1\noops\n0", "--format=csv")
    (row,) = csv.DictReader(io.StringIO(out))
    assert (status, row["rounds"], row["right"]) == (1, "3", "1")
    assert row["error"].startswith('line 2: "oops"') and 'answers:2: "oops"' in err


def test_a_bad_round_is_not_blamed_on_the_answers(check):
    status, out, err = check("1\n2\n1", "--format=csv", rounds=f"{WIN}\n{WIN[3:]}\n{WIN}\n")
    assert (status, out) == (1, "") and err.startswith("poker.txt:2:")


def test_one_player_has_no_one_to_beat(cli, check):
    assert check("1", "--players=1", rounds=WIN[:14])[0] == 2


@pytest.mark.parametrize("swap", ["21", "01"])
def test_swapped_players(cli, check, swap):
    key, rounds = cli(SAMPLE, SAMPLE, "--each", "-q")[1], SAMPLE.read_text() * 2
    status, out, _ = check(key.translate(str.maketrans("12", swap)), rounds=rounds)
    assert status == 3 and "swapped, or counted from 0" in out


def test_only_the_first_1000_differences_are_listed(check, monkeypatch):
    monkeypatch.setattr(
        "evaluator.judge.diagnosis.model._MAX_EVALUATIONS", 2
    )  # a diagnosis would be slow
    _, out, _ = check("1\n" * 2000, "--format=json", rounds=SAMPLE.read_text() * 2)
    report = json.loads(out)
    assert (report["differences"], len(report["lines"])) == (1016, 1000) and "swapped" not in out
    out = check("1\n" * 2000, rounds=SAMPLE.read_text() * 2)[1].splitlines()
    assert out[-2].count(",") == 999 and out[-1] == "The list leaves out the last 16 wrong rounds."


def test_answers_from_a_pipe(cli):
    done = run_main(SAMPLE, SAMPLE, "--check", "-", input=cli(SAMPLE, "--each", "-q")[1] * 2)
    assert (done.returncode, done.stdout) == (0, "Right on all 2,000 test rounds.\n")


@pytest.mark.parametrize(("total", "status"), [(1, 3), (2, 0)])
def test_a_closed_pipe_does_not_change_the_status(write, total, status):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*MAIN, write(f"{WIN}\n{WIN}\n"), f"--check={total}"], stdout=writer)
    os.close(writer)
    assert done.returncode == status


def test_other_games(check):
    three = "AsKs QhQd QcQs 2c3d7h9sJd"
    for answer, status in ("tie", 0), ("loss", 0), ("3", 3):
        assert check(answer, "--game=holdem", "--players=3", rounds=three)[0] == status
    out = check("2", "--game=omaha-hilo", rounds="As4cJhJd Ad4dKcKd 2c3d7hKsQd")[1]
    assert "Player 2 takes the high half" in out and "Player 2 gets 75%" in out
    assert "AS 4C JH JD AD 4D KC KD 2C 3D 7H KS QD" in out


@pytest.mark.parametrize("copies", [1, 2])
@pytest.mark.parametrize(
    "options", [[], ["--format=csv"], ["--format=json"], ["--wide"], ["--wide", "--format=json"]]
)
def test_our_own_output_is_accepted(cli, write, options, copies):
    files = [write(ROUNDS, "my #1 rounds.txt")] * copies
    answers = write(cli(*files, "--each", *options)[1], "answers")
    assert cli(*files, "--check", answers)[:2] == (0, f"Right on all {3 * copies} test rounds.\n")
    swapped = [write(f"{LOSS}\n{TIE}\n{WIN}\n")] * copies
    assert cli(*swapped, "--check", answers)[1].startswith(f"Wrong on {3 * copies} of")


def test_a_tie_names_its_players(check):
    three = "AsKs QhQd QcQs 2c3d7h9sJd"
    for answer, status in ("1: Players 2 and 3 tie", 0), ("1: Players 1 and 3 tie", 3):
        assert check(answer, "--game=holdem", "--players=3", rounds=three)[0] == status


def test_the_rounds_and_the_answers_each_have_an_encoding(check):
    rounds = ROUNDS.encode("utf-16")
    assert check("1\n2\n0\n", "--encoding=utf-16", rounds=rounds)[0] == 0
    status, _, error = check("1\n2\n0\n".encode("utf-16"), "--encoding=utf-16", rounds=rounds)
    assert status == 1 and "give --answers-encoding utf-16" in error
    answers = "1\r\n2\r\n0\r\n".encode("utf-16")
    assert check(answers, "--answers-encoding=utf-16")[0] == 0
    assert check(answers, "--answers-encoding=utf-16", "--encoding=utf-16", rounds=rounds)[0] == 0
    assert check(answers, "--answers-encoding=nonsense")[0] == 2


@pytest.mark.parametrize(
    ("closing", "status"),
    [
        ("Total: 2", 0),
        ("Player 1: 2|Player 2: 1|Ties: 1", 0),
        ("Player 1 won 2 of 4 hands, Player 2 won 1.", 0),
        ("Player 1: 2 wins, 1 losses|Player 2: 1 wins, 2 losses", 0),
        ("Took 12 ms|Player 1 wins 50.0%", 0),
        ("Total: 7", 3),
        ("Player 1: 1|Player 2: 2", 3),
        ("Player 1: 2|Player 2: 2", 3),
        ("P1 2, P2 1, 3 ties", 3),
    ],
)
def test_closing_totals_are_checked(check, closing, status):
    answers = f"1|2|0|1|{closing}".replace("|", "\n")
    found, out, _ = check(answers, rounds=ROUNDS + WIN)
    assert found == status and ("Its total is wrong" in out) == (status == 3)
    assert ("did not check its closing line" in out) == ("ms" in closing)
    (row,) = csv.DictReader(io.StringIO(check(answers, "--format=csv", rounds=ROUNDS + WIN)[1]))
    assert row["right"] == "4" and (row["differences"] == "0") == (status == 0)


def test_the_total_of_wrong_answers_is_held_against_them(check):
    assert "Its total" not in check("1\n1\n0\nPlayer 1: 2\nPlayer 2: 0")[1]
    assert "answers give Player 1 2 wins" in check("1\n1\n0\nPlayer 1: 1")[1]


def test_a_total_that_many_mistakes_give(cli, write):
    out = cli(write("KS KD 9C 9H 2S KC KH 4H 4C 5D"), "--check=0")[1]
    assert "Many known mistakes give 0" in out and "two pair" not in out


def faulty_verdicts(fault, text):
    verdicts = []
    for line in text.splitlines():
        cards = [card.capitalize() for card in line.split()]
        first = FAULTY[fault](cards[:5])
        second = FAULTY[fault](cards[5:])
        verdicts.append("tie" if first == second else "1" if first > second else "2")
    return verdicts


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        ("straight by its ends", "It takes any hand that spans five ranks for a straight"),
        ("straight over flush", "It ranks a straight above a flush."),
        ("misses the wheel", "It does not count A-2-3-4-5 as a straight."),
    ],
)
def test_the_mistake_is_named(cli, check, fault, sentence):
    tricky = cli("deal", 200, "--tricky", "--seed=1")[1]
    answers = faulty_verdicts(fault, tricky)
    out = check("\n".join(answers), rounds=tricky)[1]
    assert sentence in out
    assert out.startswith("Right, if the ace is always high.") == (fault == "misses the wheel")

    truth = cli("poker.txt", "--each", "-q")[1].split()
    report = json.loads(check("\n".join(answers), "--format=json", rounds=tricky)[1])
    assert report["lines"] == [i + 1 for i in range(200) if answers[i] != truth[i]]
    assert len(report["mistakes"]) == 1 and report["mistakes"][0].startswith(sentence)
    if fault == "misses the wheel":
        assert list(report["causes"].values()) == [report["differences"]]


def test_json_gives_a_reason_for_each_difference(check):
    assert json.loads(check("1\n1\n0", "--format=json")[1])["details"] == [
        {"line": 3, "winners": [2], "reason": "a pair beats a high card", "answer": "Player 1 wins"}
    ]


def test_no_mistake_is_named_from_part_of_the_evidence(check, monkeypatch):
    monkeypatch.setattr("evaluator.judge.diagnosis.model._MAX_EVALUATIONS", 4)
    report = json.loads(check("1\n1\n0", "--format=json")[1])
    assert not report["mistakes"] and "only for files of up to 2 rounds" in report["notes"][-1]


def test_a_clean_pass_on_easy_rounds_suggests_judge(cli, check):
    assert "no tie and no A-2-3-4-5" in check("1\n2", rounds=f"{WIN}\n{LOSS}")[2]
    assert "poker-evaluator judge" in check("1\n2\n0")[2]
    wheel = "AS 2D 3C 4H 5S 9C 8D 7H 6S TD"
    assert check("1\n2\n0\n2", rounds=ROUNDS + wheel)[2].count("judge") == 0


def test_a_class(cli, write):
    os.makedirs("class/.git")
    submissions = {
        "ann": "1\n2\n0",
        "bo": "1\n1\n0",
        "cy": "1\n2",
        "di": "1\noops\n0",
        ".git/config": "x",
        ".hidden": "x",
    }
    for name, answers in submissions.items():
        write(answers, f"class/{name}")
    arguments = write(ROUNDS), "--check=class", "--check=missing"

    status, out, _ = cli(*arguments, "--format=json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert status == 3 and rows[1]["lines"] == [3]
    assert [(row["right"], row["differences"], bool(row["error"])) for row in rows] == [
        (3, 0, False),
        (2, 1, False),
        (2, 0, True),
        (1, 0, True),
        (0, 0, True),
    ]
    table = list(csv.DictReader(io.StringIO(cli(*arguments, "--format=csv")[1])))
    assert [(row["file"], int(row["right"])) for row in table] == [
        (row["file"], row["right"]) for row in rows
    ]
    lines = cli(*arguments)[1].splitlines()
    assert lines[6:] == ["", "Wrong in class/bo for these lines of poker.txt: 3"]
    assert lines[4].split()[1:6] == ["1", "0", "2", "line", "2:"]


def test_every_file_counts_towards_the_exit_status(cli, write):
    files = {"good": "1\n2\n0", "bad": "2\n2\n0", "short": "1"}
    for name, answers in files.items():
        write(answers, name)
    for first, status in ("good", 0), ("bad", 3), ("short", 1):
        assert cli(write(ROUNDS), "--check", first, "--check", "good")[0] == status
    os.mkdir("empty")
    assert "no files of answers" in cli("poker.txt", "--check=empty")[2]
    assert cli("poker.txt", "--check=good", "--check=1")[0] == 2


def test_a_total(cli, write):
    assert cli(SAMPLE, "--check=492")[:2] == (
        0,
        "492 is right: Player 1 wins 492 of 1,000 rounds\n",
    )
    total = faulty_verdicts("pair by its highest card", SAMPLE.read_text()).count("1")
    status, out, _ = cli(SAMPLE, "--check", total)
    assert status == 3 and f"{total} is wrong" in out and "one-pair hands by their highest" in out

    assert "No single known mistake" in cli(write(ROUNDS), "--check=9")[1]
    report = json.loads(cli(write(f"{WIN}\n{LOSS}\n{LOSS}"), "--check=2", "--format=json")[1])
    assert (report["expected"], report["mistakes"]) == (1, ["It counts Player 2's wins."])
    # A file of that name is still read as answers.
    assert cli(write(ROUNDS), "--check", write("1\n2\n0", "379"))[0] == 0


def test_every_wrong_line_is_given_in_every_format(cli, check):
    answers = cli(SAMPLE, "--each", "-q")[1].split()
    lines = list(range(7, 1000, 100))
    for line in lines:
        answers[line - 1] = {"1": "2", "2": "1"}[answers[line - 1]]

    def report(format):
        return check("\n".join(answers), f"--format={format}", rounds=SAMPLE.read_text())[1]

    (row,) = csv.DictReader(io.StringIO(report("csv")))
    assert json.loads(report("json"))["lines"] == list(map(int, row["lines"].split())) == lines
    assert report("text").endswith(f"lines of poker.txt: {', '.join(map(str, lines))}\n")


@pytest.mark.parametrize(
    ("text", "differences", "why"),
    [
        ("492\n", 0, "492 is right"),
        ("The answer is 492.", 0, "492 is right"),
        ("Total: 1,000\nPlayer 1: 492\nPlayer 2: 508", 0, "492 is right"),
        ("Player 1 wins 508 hands", 1, "508 is wrong"),
        ("Player 1: 492\nPlayer 2: 500", 1, "Its total is wrong"),
        ("Player 2: 492", 0, "expected 1,000 answers"),
    ],
)
@pytest.mark.slow
def test_a_file_that_holds_only_a_total(cli, write, text, differences, why):
    os.mkdir("class")
    write(text, "class/ann")
    status, out, _ = cli(SAMPLE, "--check=class")
    assert why in out and status == cli(SAMPLE, "--check=class/ann")[0]
    row = json.loads(cli(SAMPLE, "--check=class", "--format=json")[1])
    assert row["differences"] == differences and (status == 0) == (why == "492 is right")


@needs_posix
def test_a_linked_subfolder_is_marked(cli, write):
    os.mkdir("class")
    os.mkdir("elsewhere")
    write("1\n2\n0", "elsewhere/answers")
    os.symlink("../elsewhere", "class/ann")
    os.symlink("../class", "elsewhere/loop")
    out = cli(write(ROUNDS), "--check=class")[1]
    assert [row.split() for row in out.splitlines()[1:]] == [["class/ann/answers", "3", "0", "0"]]
