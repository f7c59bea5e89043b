"""Judges a Python function that gives each hand a value. sweep.py calls it and checks the order."""

import reprlib
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, cycle, islice
from math import comb
from operator import call, itemgetter
from typing import Any

from evaluator.batch.results import Round
from evaluator.dealer.card_search import with_suit
from evaluator.dealer.shapes import hands_of_every_shape
from evaluator.errors import Hint, InputError, counted
from evaluator.judge.diagnosis.findings import Finding, group_failures
from evaluator.judge.diagnosis.naming import diagnose
from evaluator.judge.judgement import Judgement
from evaluator.judge.open_rules import ACE_HIGH_GAME, open_rules_behind
from evaluator.judge.suite import make_suite
from evaluator.judge.sweep import CardNames, Speller, Sweep
from evaluator.progress import progress_bar
from evaluator.rules.cards import NAMES, RANKS
from evaluator.rules.games import GAMES, Game, unsplit_game_named
from evaluator.rules.shuffle import Random, seed_or_any

_NAME_BY_ID = list(NAMES.values())
_RANDOM_HANDS = 20_000
_HANDS_PER_BATCH = 200
_ORDERS = 997
_EASY_HANDS = 20
_LACKS_ONE = "missing 1 required positional argument"  # as Python says
_TWO_ARGUMENTS = Hint(
    "It takes two arguments. If they are two hands, wrap it in functools.cmp_to_key."
    " If they are a hand and a board, name the game, as in",
    game="holdem",
)


def verify(
    evaluate: Callable[..., Any],
    *,
    game: str = "five-card",
    exhaustive: bool = False,
    seed: int = 54,
) -> Judgement:
    """Test a function that gives each hand a value, and name its mistakes.

    Args:
        evaluate: Is called as `evaluate(cards)`, or in a game with a board as
            `evaluate(hand, board)`, with lists of names such as "As", or "AS" if it does better
            with those. It may return anything that `<` can order, and either the greater or the
            lower value may be the better.
        game: The game's name.
        exhaustive: Try every hand of five or seven cards. By default, it tries every combination
            of ranks, every set of ranks in a flush, and some random hands.
        seed: Picks the suits, the order of the cards, and the random hands.

    Returns:
        A `Judgement`, which is true if the function is right, and prints as a report. An exception
        in the function is not raised, but reported with the hand that caused it.

    Raises:
        InputError: `evaluate` cannot be called, the game is unknown or splits the pot, or it has
            too many hands for `exhaustive`.

    >>> assert verify(lambda cards: score(cards).rank)
    """
    rules = unsplit_game_named("five-card" if game is None else game)
    seed = seed_or_any(seed)
    if not callable(evaluate):
        raise InputError(f"expected a function to verify, found {reprlib.repr(evaluate)}")
    if exhaustive and rules.exactly_two:
        raise InputError(f"{rules.name} has too many hands to try them all")

    spell = _speller_for(evaluate, rules, seed)
    sweep = _swept(Sweep(evaluate, rules, spell), exhaustive, seed)
    result = _judgement(sweep, seed)
    if result.open_rules:
        # That is only true if nothing else is wrong under the other rule.
        ace_high = _swept(Sweep(evaluate, GAMES[ACE_HIGH_GAME], spell), exhaustive, seed)
        if ace_high.differences:
            result.open_rules = None
    if result or result.open_rules:
        better = "Lower" if sweep.lower_wins else "Greater"
        result.scope.append(f"They cover {_coverage(rules, exhaustive)}. {better} values win.")
    if not rules.board and any(_LACKS_ONE in each.error.printed for each in sweep.failures):
        result.hints.append(_TWO_ARGUMENTS)
    if not sweep.failures:
        result.scope.append(f"It takes {result.ns_per_hand:,.0f} ns per hand.")
    return result


def _speller_for(evaluate: Callable[..., Any], game: Game, seed: int) -> Speller:
    """Easy hands, with flushes among them, show whether it wants "7S" as in poker.txt, or "7s"."""
    random = Random(seed)
    decks = [game.ids] * _EASY_HANDS + [game.ids[suit::4] for suit in range(4)]
    hands = [_names(random.sample(deck, game.own + game.board)) for deck in decks]

    def differences(spell: Speller) -> int:
        sweep = Sweep(evaluate, game, spell)
        sweep.add(hands)
        sweep.compare_scores()
        return sweep.differences

    usual = differences(str)
    return str.upper if usual and differences(str.upper) < usual else str


def _coverage(game: Game, exhaustive: bool) -> str:
    if exhaustive:
        return f"every hand of {game.own + game.board} cards"
    if game.exactly_two:
        return "a sample of the hands, which was dealt to reach each score"
    return "every combination of ranks, every set of ranks in a flush, and random hands"


def _swept(sweep: Sweep, exhaustive: bool, seed: int) -> Sweep:
    game = sweep.game
    sample = [] if exhaustive else _sample_of_hands(game, Random(seed))
    hands = iter(sample) if sample else _every_hand(game, Random(seed))
    total = len(sample) or comb(len(game.ids), game.own + game.board)
    with progress_bar("hand") as progress:
        while not sweep.has_seen_enough and (batch := list(islice(hands, _HANDS_PER_BATCH))):
            sweep.add(batch)
            progress(sweep.hands, total)
    sweep.has_stopped_early = sweep.hands < total
    sweep.compare_scores()
    return sweep


def _sample_of_hands(game: Game, random: Random) -> list[CardNames]:
    size = game.own + game.board
    hands = []
    for shape, cards in hands_of_every_shape(game, random):
        shifts = range(4) if shape.suited or size == 5 else [0]
        for shift in shifts:
            shifted = [with_suit(card, (card + shift) % 4) for card in cards]
            hands.append(random.shuffled(shifted[: game.own]) + shifted[game.own :])
    hands += [random.sample(game.ids, size) for _ in range(_RANDOM_HANDS)]
    # In order, the hands that come before too many exceptions would all be alike.
    return list(map(_names, random.shuffled(hands)))


def _every_hand(game: Game, random: Random) -> Iterator[CardNames]:
    """The order of the cards keeps changing, so that any card can come in any position."""
    size = game.own + game.board
    orders = [itemgetter(*random.shuffled(range(size))) for _ in range(_ORDERS)]
    return map(call, cycle(orders), combinations(_names(random.shuffled(game.ids)), size))


def _names(cards: Iterable[int]) -> CardNames:
    return tuple([_NAME_BY_ID[card] for card in cards])


def _judgement(sweep: Sweep, seed: int) -> Judgement:
    result = Judgement(sweep.hands, ns_per_hand=1e9 * sweep.seconds / sweep.hands)
    findings = group_failures(sweep.failures)
    if sweep.conflicts:
        # Neighbours show that a function is wrong, but it takes the edge cases to show why.
        evidence = sweep.answers_to(make_suite(sweep.game, seed).rounds)
        diagnosis = diagnose(evidence, seed)
        while diagnosis.wanted:
            evidence = evidence + sweep.answers_to(diagnosis.wanted)
            diagnosis = diagnose(evidence, seed, diagnosis)
        answers = list(filter(diagnosis.is_counted, evidence))
        result.rounds = sweep.hands + len(answers)
        findings = diagnosis.findings(answers + sweep.wrong_answers()) + findings
        rules = open_rules_behind(evidence)
        # A function that breaks ties gives equal hands different values, which is never right.
        if rules and not rules.ties:
            result.open_rules = rules
    result.findings = [_with_cards_as_passed(finding, sweep) for finding in findings]
    result.rounds_that_differ = len(result.wrong_rounds)
    if not sweep.game.board and (count := sum(map(_needs_a_board, result.wrong_rounds))):
        same_sets = f"In {counted(count, 'wrong round')}, both hands hold the same three of a kind."
        result.notes.append(f"{same_sets} One deck can deal that only in a game with a board.")
    if sweep.has_stopped_early:
        result.notes.append("We stopped early, because it was wrong so often.")
    return result


def _needs_a_board(played: Round) -> bool:
    ranks = [[card[0] for card in hand] for hand in played.hands]
    return len(ranks) == 2 and any(min(each.count(rank) for each in ranks) >= 3 for rank in RANKS)


def _with_cards_as_passed(finding: Finding, sweep: Sweep) -> Finding:
    example = finding.rounds[0]
    lines = []
    for player, own in enumerate(example.hands, 1):
        arguments = map(str, sweep.arguments(own + example.board))
        lines.append(f"Player {player}: {' on the board '.join(arguments)}")
    return finding._replace(details=[*lines, *finding.details[1:]])
