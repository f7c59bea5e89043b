"""Learning how a program reports its results. A right program is never called wrong."""

import pytest

from evaluator.judge.fitting import learn
from evaluator.judge.running.errors import ProgramError

from .solvers import Script, five_card_suite, judged

# W, L and T are Player 1's wins, losses and ties.
COUNTING = """
lines = list(sys.stdin)
outcomes = [outcome(line) for line in lines]
W, L, T = map(outcomes.count, (1, -1, 0))
def verdicts(tie="Tie", win="Player 1 wins", loss="Player 2 wins"):
    for number, each in enumerate(outcomes):
        print([tie, win, loss][each].format(n=number + 1, cards=lines[number].strip()))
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
        "verdicts('Honours even, with the same hands')",
        "verdicts('=', '1', '2')",
        "verdicts('0', '1', '-1')",
        "verdicts('Unentschieden', 'Spieler 1 gewinnt', 'Spieler 2 gewinnt')",
        "print('Poker 1.0'); verdicts('Hand {n}: a draw!', 'Hand {n}: P1', 'Hand {n}: P2')",
        "verdicts('{cards} -> tie', '{cards} -> left', '{cards} -> right')",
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
        "print(f'{W},{L}')",
    ],
)
@pytest.mark.slow
def test_right_programs_whose_ties_are_checked(body):
    result = judged(COUNTING + body)
    assert result and not result.hides_ties, str(result)


@pytest.mark.parametrize(
    "body",
    [
        "verdicts('0', '1', '0')",
        "print(f'wins: {W}\\nno win: {L + T}')",
        "print(f'Problem 54: player 1 wins {W:,} of {len(lines)} hands\\r')",
        "print(f'{W}.0\\ntook {W / 7e7} s')",
        "print(f'{L % 50} ms, answer = {W}')",
        "for n in range(W): print('so far', n + 1)",
        "for _ in range(W): print('gewonnen')",
        "print(f'Wins {W}\\nPots {W + T / 2:.2f}')",
        "for each in filter(None, outcomes): print(each)\nprint('Total', W)",
    ],
)
@pytest.mark.slow
def test_right_programs_whose_ties_cannot_be_checked(body):
    result = judged(COUNTING + body)
    assert result and "cannot tell if it takes a tie for a loss" in str(result), str(result)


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
        ("print(f'Spieler 1: {W}\\nSpieler 2: {L + T}')", "It gives a tie to Player 2."),
        ("verdicts(*['Spieler %d gewinnt' % n for n in (2, 1, 2)])", "It gives a tie to Player 2."),
        ("verdicts('White wins.', 'Black wins.', 'White wins.')", "It gives a tie to Player 2."),
        ("print(f'{{ P1: {W}, P2: {L + T} }}')", "It gives a tie to Player 2."),
        ("print(W + T)", "It gives a tie to Player 1."),
    ],
)
def test_every_count_is_checked(body, words):
    result = judged(COUNTING + body)
    assert not result and result.mistakes[0].startswith(words), str(result)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("", "printed nothing on standard output. Have it print"),
        ("if len(set(lines)) > 2: print('a flush')\nprint('done')", "neither the right total"),
        ("print('done')", 'the same for different files of easy rounds: its last line was "done"'),
        ("print(f'376 in {W // 9} ms')", "the same for different"),
        ("print(L)", "Player 2's wins"),
        ("verdicts('Tie', 'Player 2', 'Player 1')", "Player 2's wins"),
        ("verdicts('Remis', 'Spieler 2 gewinnt', 'Spieler 1 gewinnt')", "Player 2's wins"),
        ("verdicts('True', 'False', 'True')", "Player 2's wins"),
        ("print(W + 1)", 'Player 1 won 613 of 1,000, and its last line was "614"'),
    ],
)
def test_output_that_cannot_be_read(body, message):
    with pytest.raises(ProgramError, match=message):
        learn(Script(COUNTING + body), five_card_suite(), 10)
