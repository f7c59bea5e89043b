"""Learning how a program reports its results."""

import pytest

from evaluator.judge.answers.claims import FIRST, SECOND
from evaluator.judge.answers.counts import Sample, count_readers
from evaluator.judge.answers.outputs import verdict_readers, why_unreadable, without_colour


def wins_then_losses(wins):
    return [True] * wins + [False] * (1000 - wins)


def samples_of(report):
    files = map(wins_then_losses, (613, 287, 3))
    return [Sample(report(won), [FIRST if each else SECOND for each in won]) for won in files]


def find_total_reader(samples):
    return next(iter(count_readers(samples, FIRST)), None)


def find_verdict_reader(samples):
    return next(iter(verdict_readers(samples)), None)


def by_size(wins, losses):
    counts = sorted([(wins, "Player 1"), (losses, "Player 2")], reverse=True)
    return str({player: count for count, player in counts})


@pytest.mark.parametrize(
    "report",
    [
        lambda wins, losses: f"{wins}\n",
        lambda wins, losses: f"Problem 54: player 1 wins {wins:,} of {wins + losses} hands\r\n",
        lambda wins, losses: f"Player 2: {losses}\nPlayer 1: {wins}\nTies: 0",
        lambda wins, losses: f"{wins},{losses}",
        lambda wins, losses: f"{wins}.0\ntook {wins / 7e7} s",
        lambda wins, losses: without_colour(f"{losses % 50} ms, answer = \x1b[32m{wins}\x1b[0m"),
        lambda wins, losses: "".join(f"so far {n}\n" for n in range(1, wins + 1)),
        lambda wins, losses: "5H 5C 6S\n" * losses + f"[{losses}] {wins}",
        by_size,
    ],
)
def test_a_total_is_found_among_other_text(report):
    reader = find_total_reader(samples_of(lambda won: report(sum(won), 1000 - sum(won))))
    assert reader.read(report(50_123, 49_877)) == 50_123
    assert reader.read("") is None


def test_a_count_is_preferred_to_a_share_of_the_pots():
    reader = find_total_reader(samples_of(lambda won: f"Wins {sum(won)}\nPots {sum(won)}.00"))
    assert reader.read("Wins 7\nPots 8.50") == 7


@pytest.mark.parametrize(
    ("win", "loss", "tie"),
    [
        ("Player 1", "Player 2", "Tie"),
        ("1", "-1", "0"),
        ("1", "2", "-1"),
        ("Hand {}: Player 1 wins", "Hand {}: Player 2 wins", "Hand {}: It's a draw!"),
        ("5H 5C KD -> P1", "5H 5C KD -> P2", "5H 5C KD -> tie"),
        ("5H 5C KD: 1", "5H 5C KD: -1", "5H 5C KD: 0"),
        ("Flush v pair, player one wins", "Pair v flush, player two wins", "Pair v pair, a tie"),
    ],
)
def test_verdicts_are_found_among_other_text(win, loss, tie):
    def report(lines):
        numbered = [line.format(number) for number, line in enumerate(lines, 1)]
        return "\n".join(["Poker 1.0", *numbered, "Player 1 wins 376 hands", "Draw: 0"])

    samples = samples_of(lambda won: report(win if each else loss for each in won))
    claims = find_verdict_reader(samples).read(report([loss, tie, win]))
    fits = [[claim.holds(winners) for winners in [(1,), (0, 1), (0,)]] for claim in claims]
    assert fits == [[True, False, False], [False, True, False], [False, False, True]]


@pytest.mark.parametrize(
    ("report", "message"),
    [
        (lambda won: "", "printed nothing"),
        (lambda won: "done", 'no number and no verdict; its last line was "done"'),
        (lambda won: f"376 in {sum(won) // 9} ms", "the same answer whatever"),
        (lambda won: str(1000 - sum(won)), "Player 2's wins"),
        (lambda won: "\n".join(map(str, won[:8])), "8 verdicts for 1,000 easy rounds"),
        (lambda won: str(sum(won) + 1), 'Player 1 won 613 of 1,000, and its last line was "614"'),
    ],
)
def test_output_that_cannot_be_read(report, message):
    samples = samples_of(report)
    assert find_total_reader(samples) is None and find_verdict_reader(samples) is None
    assert message in str(why_unreadable(samples))
