"""The catalogue is tested against the evaluators of faulty.py, which share no code with it."""

import io
import random
from functools import cache
from itertools import combinations

import oracle
import pytest
from conftest import SAMPLE
from faulty import FAULTY, ranks, right, when

from evaluator import rounds
from evaluator.judge.answers.claims import FIRST_DOES_NOT_WIN, FIRST_WINS, TIE, Reply, won_by
from evaluator.judge.diagnosis.mistakes import MISTAKES
from evaluator.judge.diagnosis.model import winners_with
from evaluator.judge.diagnosis.naming import diagnose, diagnose_once
from evaluator.judge.suite import make_suite
from evaluator.rules.games import GAMES

from .solvers import judged, totals_by, wrong_lines

# For each faulty evaluator, words from the sentence that should name its mistake.
EXPECTED = {
    "misses the wheel": "does not count A-2-3-4-5",
    "wheel is ace high": "A-2-3-4-5 by its ace",
    "steel wheel is royal": "A-2-3-4-5 of one suit for a royal flush",
    "straights wrap round": "wrap around",
    "straight by its ends": "spans five ranks",
    "four of a suit is a flush": "four cards of a suit",
    "no straight flush": "straight flush as a plain flush",
    "only a royal is a straight flush": "straight flush as a plain straight",
    "no ace-high straight": "does not count T-J-Q-K-A",
    "straight over flush": "a straight above a flush",
    "flush over full house": "a flush and a full house in the wrong order",
    "trips over straight": "three of a kind and a straight in the wrong order",
    "two pair over trips": "two pair and three of a kind in the wrong order",
    "full house is trips": "full house as three of a kind",
    "quads are two pair": "four of a kind as two pair",
    "ignores the second pair": "ignores the second pair",
    "lower pair first": "lower pair before the higher",
    "no kicker with two pair": "two pair, it ignores the kicker",
    "full house by its highest card": "full houses by their highest cards",
    "pair by its highest card": "one-pair hands by their highest cards",
    "trips by the highest card": "three of a kind by the highest cards",
    "one kicker only": "only the first kicker",
    "kickers are summed": "adds the kickers",
    "kickers from the lowest": "kickers of a pair from the lowest",
    "flush by its top card": "flushes by their highest card alone",
    "ignores the fifth card": "fifth card",
    "suits break ties": "by suit",
    "ranks compare as letters": "as letters",
    "ten over jack": "ten above the jack",
    "the ace is low": "ace below the two",
    "quads need a higher kicker": "four of a kind when the kicker is lower",
    "steel wheel is a flush": "A-2-3-4-5 of one suit for a plain flush",
    "any ten to ace is royal": "T-J-Q-K-A for a royal flush",
    "flush by its suit": "flushes by their suit",
    "flush by its sum": "adds up the ranks of a flush",
    "trips by their kickers": "three of a kind by the kickers",
    "two pair by its kicker": "the kicker before the pairs, or in place of them",
    "lower pair, then all five": "lower pair before the higher",
    "ranks are decimal digits": "decimal number",
}


@cache
def suite(game="five-card"):
    return make_suite(GAMES[game], 54).rounds


def totals_of(evaluate, played):
    """The answers as a total reveals them: only whether Player 1 won."""
    won = [evaluate(each.hands[0]) > evaluate(each.hands[1]) for each in played]
    claims = [FIRST_WINS if first_won else FIRST_DOES_NOT_WIN for first_won in won]
    return list(map(Reply, played, claims))


def verdicts_of(evaluate, played, tie=TIE):
    answers = []
    for each in played:
        first, second = map(evaluate, each.hands)
        claim = tie if first == second else won_by((0,) if first > second else (1,))
        answers.append(Reply(each, claim))
    return answers


def findings(answers):
    return diagnose_once(answers).findings(answers)


def named(answers):
    return [finding.sentence for finding in findings(answers) if finding.is_named]


def confirmed_names(evaluate, answers_of=totals_of):
    """Those that pass their fresh rounds."""
    answers = answers_of(evaluate, suite())
    diagnosis = diagnose(answers, 54)
    while diagnosis.wanted:
        diagnosis = diagnose(
            [*diagnosis.evidence, *answers_of(evaluate, diagnosis.wanted)], 54, diagnosis
        )
    found = diagnosis.findings(answers)
    assert sum(len(each.rounds) for each in found) == sum(not each.is_right for each in answers)
    return [finding.sentence for finding in found if finding.is_named]


def assert_names(sentences, *faults):
    assert len(sentences) == len(faults) and " Or: " not in "".join(sentences), sentences
    for fault in faults:
        assert any(EXPECTED[fault] in sentence for sentence in sentences), (fault, sentences)


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTY)
def test_each_fault_is_named(fault):
    answers = totals_of(FAULTY[fault], suite())
    diagnosis = diagnose(answers, 54)
    fresh = totals_of(FAULTY[fault], diagnosis.wanted)
    (found,) = diagnose(answers + fresh, 54, diagnosis).findings(answers)
    assert_names([found.sentence], fault)
    assert fresh and len(found.rounds) == sum(not answer.is_right for answer in answers)


def both(one, other):
    """Each fault spoils its own hands."""
    return lambda hand: FAULTY[other if FAULTY[one](hand) == right(hand) else one](hand)


@pytest.mark.slow
@pytest.mark.parametrize(
    "faults",
    [
        ("straight over flush", "ignores the second pair"),
        ("misses the wheel", "full house by its highest card"),
        ("straight by its ends", "one kicker only"),
        ("straights wrap round", "flush by its top card"),
        ("lower pair first", "kickers are summed"),
        ("quads are two pair", "no straight flush"),
        ("wheel is ace high", "pair by its highest card"),
        ("ignores the fifth card", "no kicker with two pair"),
    ],
    ids=" + ".join,
)
def test_two_faults_are_both_named(faults):
    assert_names(named(verdicts_of(both(*faults), suite())), *faults)


@pytest.mark.slow
def test_two_faults_that_together_resemble_a_third():
    def evaluate(hand):
        category, *tiebreak = FAULTY["no straight flush"](hand)
        return {4: 5, 5: 4}.get(category, category), *tiebreak

    assert_names(named(totals_of(evaluate, suite())), "no straight flush", "straight over flush")


def test_no_known_mistake_spoils_the_padding():
    padding = make_suite(GAMES["five-card"], 54).easy_win
    for evaluate in FAULTY.values():
        assert evaluate(padding.hands[0]) > evaluate(padding.hands[1])


def test_stopping_too_soon_and_then_favouring_a_player():
    untied = [each for each in suite() if len(each.winners) == 1]
    sentences = named(verdicts_of(FAULTY["one kicker only"], untied, tie=won_by((1,))))
    assert sentences == ["It compares only the first kicker of a pair."]


def test_one_contradiction_rules_a_mistake_out():
    answers = verdicts_of(FAULTY["straight over flush"], suite())
    wrong = [answer for answer in answers if not answer.is_right]
    corrected = Reply(wrong[0].round, won_by(wrong[0].round.winners))
    found = [finding.sentence for finding in findings([*answers, corrected])]
    assert "A flush did not beat a straight." in found and "a straight above a flush" not in str(
        found
    )


def test_an_unknown_mistake_is_described_beside_a_known_one():
    def evaluate(hand):
        is_black_flush = right(hand)[0] == 5 and hand[0][1] in "cs"
        return (0, *ranks(hand)) if is_black_flush else FAULTY["lower pair first"](hand)

    first, *others = [finding.sentence for finding in findings(totals_of(evaluate, suite()))]
    assert_names([first], "lower pair first")
    assert (
        others[0].startswith("A flush did not beat") and others[-1] == "It is wrong in other ways."
    )


@pytest.mark.slow
def test_guesses_are_given_no_name():
    coin = random.Random(1)
    assert named(totals_of(lambda hand: coin.random(), suite()[::4])) == []


def test_thin_evidence_gives_the_alternatives():
    (played,) = rounds(io.StringIO("9S 9D 9C 2H 2S 5C 5D 5H AC AD"))
    rest = verdicts_of(right, list(rounds(SAMPLE)))
    (sentence,) = named([Reply(played, won_by((1,))), *rest])
    assert (
        "by their highest cards" in sentence
        and "Or: It compares full houses by the pair" in sentence
    )


@pytest.mark.slow
def test_a_game_with_a_board():
    def strength(own, board):
        return max(map(FAULTY["straight over flush"], combinations(own + board, 5)))

    answers = []
    for played in suite("holdem")[:100]:
        first, second = (strength(own, played.board) for own in played.hands)
        answers.append(Reply(played, FIRST_WINS if first > second else FIRST_DOES_NOT_WIN))
    assert_names(named(answers), "straight over flush")


@pytest.mark.slow
def test_the_model_without_changes_is_correct():
    for game in "five-card", "holdem":
        for played in suite(game)[::10]:
            shares = oracle.shares(played.hands, played.board, game)
            assert winners_with(played, []) == tuple(p for p in (0, 1) if shares[p])


@pytest.mark.slow
def test_the_suite_exposes_every_variant_and_tells_the_entries_apart():
    # Only with a board can two players have the same three or four of a kind.
    lines = [
        "AS 3D KS 3C 9C 9D 9H 7S 2C",
        "KS 3D QS 3C 9C 9D 9H AS 2C",
        "KS KD QS QD 9C 9D 9H AS 2C",
        "KS 3D QS 3C 9C 9D 9H 9S 2C",
    ]
    both = suite() + list(rounds(io.StringIO("\n".join(lines)), game="holdem"))
    sentences = {tuple(played.winners for played in both): "no mistake"}
    for mistake in MISTAKES:
        answers = tuple(winners_with(played, [mistake.change]) for played in both)
        assert sentences.setdefault(answers, mistake.sentence) == mistake.sentence


def test_a_program_with_no_categories():
    (sentence,) = named(verdicts_of(lambda hand: ranks(hand)[0], suite()))
    assert "ignores the categories" in sentence


@pytest.mark.slow
def test_a_large_unknown_fault_is_not_put_down_to_small_known_ones():
    def lowest_category_wins(hand):
        return -right(hand)[0], ranks(hand)[0]

    assert named(verdicts_of(lowest_category_wins, suite())) == []


@pytest.mark.slow
def test_a_symptom_of_an_unknown_fault_is_not_named():
    """Low quads lose to a high full house here, but they lose to a flush too."""

    def counts_in_order_of_rank(hand):
        category = right(hand)[0]
        values = ranks(hand)
        counts = [values.count(value) for value in values]
        return {4: [3, 3, 3, 1, 2], 5: [3, 3, 3, 1, 3], 8: [5]}.get(category, counts), values

    sentences = named(totals_of(counts_in_order_of_rank, suite()))
    assert "It counts four of a kind as a full house." not in sentences
    assert any(EXPECTED["wheel is ace high"] in sentence for sentence in sentences)


@pytest.mark.slow
@pytest.mark.parametrize(
    "evaluate",
    [
        FAULTY["two pair by its kicker"],
        when(2, lambda score, hand: (2, sum(ranks(hand)))),
        when(2, lambda score, hand: (2, score[1] * score[2], score[3])),
        when(1, lambda score, hand: (1, score[1], score[2] * score[3] * score[4])),
        when(0, lambda score, hand: (0, score[1], sum(score[2:]))),
        when(6, lambda score, hand: (6, score[1] + score[2])),
    ],
)
def test_a_fault_that_is_not_in_the_catalogue_gets_no_name(monkeypatch, evaluate):
    others = [each for each in MISTAKES if "kicker before the pairs" not in each.sentence]
    monkeypatch.setattr("evaluator.judge.diagnosis.naming.MISTAKES", others)
    assert confirmed_names(evaluate) == []


@pytest.mark.slow
@pytest.mark.parametrize("answers_of", [totals_of, verdicts_of])
@pytest.mark.parametrize("thorough", [0, 2])
def test_stopping_after_one_rank_in_most_categories(answers_of, thorough):
    def evaluate(hand):
        category = right(hand)[0]
        if category == 4:
            return (4,)
        return right(hand) if category == thorough else right(hand)[:2]

    sentences = confirmed_names(evaluate, answers_of)
    words = {0: "high-card hands by", 1: "kickers of a pair", 2: "only the higher", 5: "flushes by"}
    stopped = [text for category, text in words.items() if category != thorough]
    assert [text for text in stopped if text in " ".join(sentences)] == stopped
    assert "It treats all straights as equal." in sentences


@pytest.mark.slow
def test_one_rank_but_both_pairs():
    def evaluate(hand):
        return right(hand)[: 3 if right(hand)[0] == 2 else 2]

    result = judged(totals_by(evaluate))
    assert "With two pair, it ignores the kicker." in result.mistakes
    assert "stops after two ranks" not in str(result) and all(
        each.is_named for each in result.findings
    )
    assert sum(len(each.rounds) for each in result.findings) == len(wrong_lines(evaluate))


@pytest.mark.slow
@pytest.mark.parametrize(
    "unknown",
    [
        when(0, lambda score, hand: (0, score[1], sum(score[2:]))),
        when(0, lambda score, hand: (0, score[1], score[5], *score[2:5])),
        when(1, lambda score, hand: (1, score[1], score[2] * score[3] * score[4])),
        when(5, lambda score, hand: (5, score[1], sum(score[2:]))),
        when(2, lambda score, hand: (2, sum(ranks(hand)))),
    ],
)
def test_a_missed_wheel_keeps_its_name_and_its_count_beside_an_unknown_fault(monkeypatch, unknown):
    five = oracle.five
    monkeypatch.setattr("faulty.right", lambda hand: five(hand, "no-wheel"))
    result = judged(totals_by(unknown))
    (wheel,) = [each for each in result.findings if each.is_named]
    assert wheel.sentence == "It does not count A-2-3-4-5 as a straight."
    assert set(wheel.rounds) < set(suite())
