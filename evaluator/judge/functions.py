"""Judges a Python function that gives each hand a value. sweep.py calls it and checks the order."""

import reprlib
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice
from math import comb
from operator import itemgetter
from typing import Any

from evaluator.dealer.card_search import with_suit
from evaluator.dealer.shapes import hands_of_every_shape
from evaluator.errors import InputError
from evaluator.judge.diagnosis.findings import group_failures
from evaluator.judge.diagnosis.naming import Trials
from evaluator.judge.judgement import Judgement
from evaluator.judge.open_rules import ACE_HIGH_GAME, open_rules_behind
from evaluator.judge.suite import make_suite
from evaluator.judge.sweep import Hand, Sweep
from evaluator.progress import progress_bar
from evaluator.rules.cards import NAMES
from evaluator.rules.games import GAMES, Game, unsplit_game_named
from evaluator.rules.shuffle import Random, seed_or_any

_NAME_BY_ID = list(NAMES.values())
_RANDOM_HANDS = 20_000
_HANDS_PER_BATCH = 200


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
            `evaluate(hand, board)`, with lists of names such as "As". It may return anything that
            `<` can order, and either the greater or the lower value may be the better.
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

    sweep = _swept(evaluate, rules, exhaustive, seed)
    result = _judgement(sweep, seed)
    if result.open_rules:
        # That is only true if nothing else is wrong under the other rule.
        ace_high = _swept(evaluate, GAMES[ACE_HIGH_GAME], exhaustive, seed)
        if ace_high.conflicts or ace_high.failures:
            result.open_rules = None
    if result or result.open_rules:
        better = "Lower" if sweep.lower_wins else "Greater"
        result.scope.append(f"They cover {_coverage(rules, exhaustive)}. {better} values win.")
    return result


def _coverage(game: Game, exhaustive: bool) -> str:
    if exhaustive:
        return f"every hand of {game.own + game.board} cards"
    if game.exactly_two:
        return "a sample of the hands, which was dealt to reach each score"
    return "every combination of ranks, every set of ranks in a flush, and random hands"


def _swept(evaluate: Callable[..., Any], game: Game, exhaustive: bool, seed: int) -> Sweep:
    random = Random(seed)
    size = game.own + game.board
    if exhaustive:
        total = comb(len(game.ids), size)
        batches = _every_hand(game, random)
    else:
        sample = _sample_of_hands(game, random)
        total = len(sample)
        batches = _in_batches(sample)

    sweep = Sweep(evaluate, game)
    with progress_bar("hand") as progress:
        for batch in batches:
            sweep.add(batch)
            progress(sweep.hands, total)
            if sweep.has_failed_too_often:
                break
    sweep.compare_scores()
    return sweep


def _sample_of_hands(game: Game, random: Random) -> list[Hand]:
    size = game.own + game.board
    hands = []
    for shape, cards in hands_of_every_shape(game, random):
        shifts = range(4) if shape.suited or size == 5 else [0]
        for shift in shifts:
            shifted = [with_suit(card, (card + shift) % 4) for card in cards]
            hands.append(random.shuffled(shifted[: game.own]) + shifted[game.own :])
    hands += [random.sample(game.ids, size) for _ in range(_RANDOM_HANDS)]
    # In order, the hands that come before too many exceptions would all be alike.
    return [tuple([_NAME_BY_ID[card] for card in cards]) for cards in random.shuffled(hands)]


def _every_hand(game: Game, random: Random) -> Iterator[list[Hand]]:
    """Each batch has its cards in another order, so that any card can come in any position."""
    size = game.own + game.board
    deck = random.shuffled([_NAME_BY_ID[card] for card in game.ids])
    for batch in _in_batches(combinations(deck, size)):
        reorder = itemgetter(*random.shuffled(range(size)))
        yield list(map(reorder, batch))


def _in_batches(hands: Iterable[Hand]) -> Iterator[list[Hand]]:
    remaining = iter(hands)
    while batch := list(islice(remaining, _HANDS_PER_BATCH)):
        yield batch


def _judgement(sweep: Sweep, seed: int) -> Judgement:
    result = Judgement(
        rounds=sweep.hands,
        differences=sweep.conflicts.total() + len(sweep.failures),
        failures=group_failures(sweep.failures),
        ns_per_hand=1e9 * sweep.seconds / sweep.hands,
    )
    if sweep.has_failed_too_often:
        result.notes.append("We stopped early, because it kept raising exceptions.")
    if sweep.conflicts:
        _add_diagnosis(sweep, seed, result)
    return result


def _add_diagnosis(sweep: Sweep, seed: int, result: Judgement) -> None:
    """Neighbours show that a function is wrong, but it takes the edge cases to show why."""
    answers = sweep.answers_to(make_suite(sweep.game, seed).rounds)
    trials = Trials(lambda rounds, expect: sweep.answers_to(rounds), seed)
    trials.run(lambda theory: answers)
    answers += trials.unexplained()
    wrong = [answer for answer in answers if not answer.is_right]

    conflicts = sweep.wrong_answers()
    result.rounds = sweep.hands + len(answers)
    result.differences = sweep.conflicts.total() + len(sweep.failures) + len(wrong)
    result.wrong_answers = wrong + conflicts
    result.diagnosis = trials.diagnosis(answers + conflicts)
    rules = open_rules_behind(answers)
    # A function that breaks ties gives equal hands different values, which is never right.
    if rules and not rules.ties:
        result.open_rules = rules
