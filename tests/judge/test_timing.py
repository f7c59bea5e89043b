"""Timing, and its reports. A script's clock moves only when it sleeps."""

import csv
import io
import json

import pytest
from conftest import SAMPLE, needs_kernel, needs_posix
from faulty import FAULTY

from evaluator import __version__, rounds
from evaluator.cli import judge as judge_command
from evaluator.cli.judge_report import print_ranking, print_report
from evaluator.judge import programs, timing
from evaluator.judge.fitting import learn
from evaluator.judge.judgement import Judgement
from evaluator.judge.open_rules import has_wheel, is_tie
from evaluator.judge.programs import Entry, judge_solver
from evaluator.judge.timing import Stopwatch, Timing, take_turns

from .solvers import EACH, PRELUDE, PYTHON, Script, five_card_suite, save, totals_by

pytestmark = needs_kernel

READING = "lines = list(sys.stdin)\n"


def timed(script, most_rounds=10_000):
    """Its entry. The script then holds only the files that it was timed on."""
    solver = learn(script, five_card_suite(), 10)
    entry = Entry("solver", judge_solver(solver, []), Timing())
    script.files.clear()
    take_turns([Stopwatch(solver, entry.result, entry.timing, most_rounds)])
    programs._add_timing_error(entry.timing.error, entry.result)
    return entry


def test_a_cache_gains_nothing_since_no_timed_round_comes_twice():
    script = Script(READING + "sleep(0.25 + 1e-5 * len(set(lines))); print(total(lines))")
    times = timed(script).timing
    lines = b"".join(script.files).splitlines()
    assert len(lines) == len(set(lines)) > 30_000
    assert (times.per_round.median, times.startup.median) == pytest.approx((1e-5, 0.25))


def test_the_rounds_that_an_open_rule_decides_are_left_out():
    script = Script(
        "WHEEL = False\n" + READING + "assert all(map(outcome, lines)); print(total(lines))"
    )
    _, result, times = timed(script)
    played = list(rounds(io.BytesIO(script.files[-1])))
    assert result.open_rules and times.large and len(played) == 10_000
    assert not any(is_tie(each) or has_wheel(each) for each in played)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("print(total(lines) % 1024)", "It counted"),
        ("assert len(set(lines)) < 2000; print(total(lines))", "It crashed with exit status 1"),
    ],
)
def test_a_timed_run_can_make_a_right_program_wrong(body, words):
    _, result, times = timed(Script(READING + body))
    (mistake,) = result.mistakes
    assert mistake.startswith(words) and mistake.endswith("on a timed file of 10,000 rounds.")
    assert str(result).startswith("Wrong, though not on any one") and not times.small


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("print(total(lines[:1000]))", "does not read all of 10,000 rounds"),
        ("del lines[1000:]" + EACH.replace("sys.stdin", "lines"), "does not read all of 10,000"),
        ("assert len(lines) <= 1000; print(total(lines))", "crashed with exit status 1 on a timed"),
        ("sleep(len(lines) / 150); print(total(lines))", "did not finish within 10 s"),
    ],
)
@pytest.mark.slow
def test_a_program_with_room_for_only_1000_rounds_is_timed_on_those(body, limit):
    _, result, times = timed(Script(READING + body))
    assert result and times.small and (times.per_round, times.startup) == (None, None)
    assert limit in times.notes[0] and times.notes[0].endswith("so it was timed on 1,000.")


@pytest.mark.slow
def test_a_program_with_mistakes_need_only_read_the_whole_file():
    script = totals_by(FAULTY["pair by its highest card"])
    _, result, times = timed(script, most_rounds=2000)
    assert len(result.mistakes) == 1 and times.size == 2000

    script.code = compile("print(sum(map(wins, list(sys.stdin)[:1500])))", "solver.py", "exec")
    assert timed(script, most_rounds=2000).timing.size == 1000


def test_a_program_that_crashes_on_some_rounds_is_not_timed():
    body = "assert all(key(line.split()[:5])[0] != [3, 3, 3, 1, 1] for line in lines)"
    _, result, times = timed(Script(f"{READING}{body}\nprint(total(lines))"))
    assert not times.small and result.notes[-1].startswith("It was not timed, because it crashed")


def test_a_slow_start_up_does_not_hide_the_time_per_round():
    script = Script(READING + "sleep(3 + 1e-4 * len(lines)); print(total(lines))")
    assert timed(script).timing.size == 10_000


# Reports


def times_of(*microseconds, startup=0.01):
    """One turn for each of these times per round."""
    small = [startup + each / 1000 for each in microseconds]
    return Timing(small, [startup + each for each in microseconds], size=1_000_000)


def right(command, times, **fields):
    return Entry(command, Judgement(1000, **fields), times)


@pytest.fixture
def table(capsys):
    def table(print_it, *arguments):
        print_it(*arguments)
        rows, _, below = capsys.readouterr().out.partition("\n\n")
        return [" ".join(row.split()) for row in rows.splitlines()], below.splitlines()

    return table


def test_a_line_for_each_program(table):
    entries = [
        right("slow", times_of(8, 9, 10), hides_ties=True, own_file_right=True),
        right("close", times_of(2.5, 3, 3.5), hides_ties=True),
        right("buggy", times_of(4, 4, 4), rounds_that_differ=12, own_file_right=False),
        right("fast", times_of(2, 2.25, 3)),
    ]
    assert table(print_ranking, entries, times_of(0.002, 0.002, 0.003)) == (
        [
            "Command Result Own file Per comparison Range Start-up Ratio Notes",
            "fast right 2.25 us 2 us to 3 us 10 ms 1.00",
            "close right 3 us 2.5 us to 3.5 us 10 ms level [1]",
            "slow right right 9 us 8 us to 10 us 10 ms 4.00 [1]",
            "buggy 12 of 1,000 wrong wrong 4 us 4 us to 4 us 10 ms 1.78",
            "poker-evaluator 2 ns 2 ns to 3 ns 10 ms",
        ],
        ["[1] It says only whether Player 1 wins, so we cannot tell if it takes a tie for a loss."],
    )


def test_a_fixed_buffer_is_compared_with_the_others_on_1000_rounds(table):
    in_c = right("./c", Timing([0.001] * 3, limit="does not read all of 10,000 rounds"))
    ours = times_of(0.002, 0.002, 0.002, startup=0.03)
    rows, below = table(print_ranking, [right("a.py", times_of(9, 9, 9)), in_c], ours)
    assert rows == [
        "Command Result Per comparison Range Start-up 1,000 rounds Ratio Notes",
        "./c right 1 ms 1.00 [1]",
        "a.py right 9 us 9 us to 9 us 10 ms 19 ms 19",
        "poker-evaluator 2 ns 2 ns to 2 ns 30 ms",
    ]
    assert "compare whole runs on 1,000 rounds" in below[0] and "timed on 1,000" in below[1]
    rows, _ = table(print_report, in_c, ours)
    assert rows[1:] == ["./c right 1 ms", "poker-evaluator 2 ns 2 ns to 2 ns 30 ms"]


@pytest.mark.parametrize("lowest", [-0.004, 0, 0.0001])
def test_a_time_that_is_lost_in_the_noise_is_not_given(lowest):
    entry = right("./c", times_of(lowest, 0.002, 0.004, 0.009, 0.0166))
    record = judge_command._record(entry, times_of(1, 1, 1))
    assert {record[f"ns_per_round{end}"] for end in ("_low", "", "_high")} == {None}
    assert "lost in the noise" in record["notes"][0] and " ns" not in record["report"]
    assert record["startup_seconds"] == pytest.approx(0.01)


@pytest.mark.parametrize(("cpu_seconds", "is_busy"), [(1, True), (2.9, False), (0, False)])
def test_a_busy_machine(cpu_seconds, is_busy):
    times = times_of(1, 1, 1)
    times.cpu_seconds = cpu_seconds
    assert ("too busy" in "".join(times.notes)) == is_busy


# Real processes


@needs_posix
def test_a_program_may_copy_its_input_to_the_usual_file(judge, home):
    save("solve.py", PRELUDE + "print(total(open('poker.txt')))")
    save("run.sh", f"cat > poker.txt; {PYTHON} solve.py")
    status, report = judge("sh run.sh")
    assert status == 0 and "poker-evaluator" in report["report"]


def test_marks_and_feedback_for_a_class(cli, home, monkeypatch):
    monkeypatch.setattr(timing, "MAX_ROUNDS", 2000)
    save("ann/poker.py", PRELUDE + "print(total(open('poker.txt')))")
    save("bo/poker.py", PRELUDE + "print(total(list(open('poker.txt'))[1:]))")
    save("bo/poker.txt", SAMPLE.read_text().partition("\n")[2])
    commands = [f"{PYTHON} {name}/poker.py" for name in ("ann", "bo")]
    status, out, _ = cli("judge", *commands, "--format=csv")
    ann, bo = csv.DictReader(io.StringIO(out))
    assert status == 3 and (ann["own_file_right"], bo["own_file_right"]) == ("", "false")
    assert "\nRight on all" in ann["report"] and "Command " in ann["report"]
    assert "\n\nIt skips the first line of the file.\n" in bo["report"]

    record = json.loads(cli("judge", "./missing", "--format=json")[1])
    tally = json.loads(cli(SAMPLE, "--format=json")[1])
    assert record["version"] == __version__ and record["report"].startswith("Not judged.\n")
    assert (record["cpu"], record["engine"]) == (tally["cpu"], tally["engine"])
