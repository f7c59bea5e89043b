"""Builds the test suite: the rounds that a program is judged on."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain, combinations, islice
from pathlib import Path
from typing import NamedTuple

from evaluator.batch.options import Options
from evaluator.batch.results import Round
from evaluator.batch.rounds import rounds as read_rounds
from evaluator.batch.rounds import rounds_in
from evaluator.batch.scan import SourceScan
from evaluator.dealer.card_search import CardIds, find_cards
from evaluator.dealer.deal import dealt_text, line_of
from evaluator.dealer.edge_cases import EdgeCase, Matchup
from evaluator.dealer.ladder import ladder
from evaluator.dealer.tricky import shuffled_round, tricky_rounds
from evaluator.errors import InputError
from evaluator.judge.open_rules import has_wheel, is_tie
from evaluator.rules.arguments import card_ids
from evaluator.rules.explain import is_wheel
from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import scores_by_rating
from evaluator.rules.shuffle import Random

SUITE_SIZE = 1000
RANDOM_ROUNDS = 10_000
MAX_OWN_ROUNDS = 10_000

_TRICKY_ROUNDS = 200  # enough for every edge case
_MATCHUPS_PER_POSITION = 5
_MAX_CHANGES = 3  # in one variation


class Suite(NamedTuple):
    game: Game
    seed: int
    rounds: list[Round]  # the edge cases, and some random rounds
    ordinary_rounds: list[Round]  # rounds that no working program should crash on
    easy_win: Round  # for Player 1. Even a faulty program should get it right.
    easy_loss: Round  # the same hands in the other seats
    easy_tie: Round


@lru_cache(maxsize=4)
def make_suite(game: Game, seed: int) -> Suite:
    """Hard rounds, each with the hands in both seats, and then random rounds up to the size."""
    random = Random(seed)
    hard_cards = list(islice(tricky_rounds(game, 2, seed), _TRICKY_ROUNDS))
    for matchup in [] if game.low or game.halves else _random_matchups(game, random):
        if cards := find_cards(EdgeCase(game.name, [matchup]), random, attempts=1):
            hard_cards.append(shuffled_round(cards, game, 2, random))
    hard = scored_lines(map(line_of, hard_cards), game)
    swapped = scored_lines(map(_line_with_seats_swapped, hard), game)

    dealt = _random(SUITE_SIZE, game, seed)
    some_random = dealt[: SUITE_SIZE - len(hard) - len(swapped)]
    ordinary = [played for played in dealt if _is_ordinary(played, game)]
    easy_win = max((played for played in ordinary if played.winners == (0,)), key=_easiness)
    (easy_loss,) = scored_lines([_line_with_seats_swapped(easy_win)], game)
    easy_tie = min((played for played in hard if is_tie(played)), key=_difficulty_of_tie)
    rounds = hard + swapped + some_random
    return Suite(game, seed, rounds, ordinary, easy_win, easy_loss, easy_tie)


@lru_cache(maxsize=2)  # the programs of a class share them
def further_rounds(game: Game, seed: int) -> list[Round]:
    """The ladder, and random rounds."""
    return scored_lines(map(line_of, ladder(game, seed)), game) + _random(RANDOM_ROUNDS, game, seed)


def own_rounds(path: Path | None, game: Game) -> list[Round]:
    """The first rounds of the user's hand file, if there is one that can be read."""
    if not path:
        return []
    scan = SourceScan(os.path.relpath(path), Options(game=game.name, each=True).checked())
    try:
        return list(islice(chain.from_iterable(map(rounds_in, scan)), MAX_OWN_ROUNDS))
    except (InputError, OSError):
        return []


def line_of_round(played: Round) -> str:
    """The round as a line of a hand file, in the spelling of Project Euler's."""
    if len(played.hands[0]) > GAMES[played.game].own:  # each hand has a board of its own
        return " | ".join(_line([hand]) for hand in played.hands)
    return _line([*played.hands, played.board])


def text_of_rounds(rounds: Iterable[Round]) -> bytes:
    return "".join(line_of_round(played) + "\n" for played in rounds).encode()


def _line(parts: Iterable[tuple[str, ...]]) -> str:
    return " ".join(" ".join(part) for part in parts if part).upper()


def _line_with_seats_swapped(played: Round) -> str:
    first, second = played.hands
    return _line([second, first, played.board])


def scored_lines(lines: Iterable[str], game: Game) -> list[Round]:
    text = "\n".join(lines).encode()
    return list(read_rounds(BytesIO(text), game=game.name)) if text else []


def _random(count: int, game: Game, seed: int) -> list[Round]:
    text = b"".join(dealt_text(count, seed, game, 2, "auto"))
    return scored_lines(text.decode().splitlines(), game)


def _random_matchups(game: Game, random: Random) -> Iterator[Matchup]:
    """Tricky rounds set close scores against each other. These are further apart."""
    scores = sorted(scores_by_rating(game.name).values())
    categories = [[score for score in scores if score.category is c] for c in game.categories]
    for weaker, stronger in 2 * list(combinations(categories, 2)):
        yield random.choice(stronger), random.choice(weaker)
    for members in categories:
        for position in _MATCHUPS_PER_POSITION * list(range(1, len(members[0]))):
            one = random.choice(members)
            alike = [other for other in members if other[:position] == one[:position]]
            if rivals := [other for other in alike if other[position] != one[position]]:
                other = random.choice(rivals)
                yield max(one, other), min(one, other)


def variations(examples: Sequence[Round], count: int, random: Random) -> list[Round]:
    """Up to so many new rounds, each a few changes away from one of the examples."""
    game = GAMES[examples[0].game]
    lines = []
    for _ in range(count):
        example = random.choice(examples)
        cards = [card for part in (*example.hands, example.board) for card in card_ids(part)]
        for _ in range(1 + random.below(_MAX_CHANGES)):
            cards = random.choice([_swap_ranks, _replace_card])(cards, game, random)
        if len(set(cards)) == len(cards) == game.cards_in_round(2):
            lines.append(line_of(shuffled_round(cards, game, 2, random)))
    return scored_lines(dict.fromkeys(lines), game)


def _swap_ranks(cards: CardIds, game: Game, random: Random) -> CardIds:
    """Exchange two ranks in one hand or in the whole round, which keeps the pairs and the suits."""
    start, stop = random.choice([(0, game.own), (game.own, 2 * game.own), (0, len(cards))])
    one = random.choice(cards[start:stop]) // 4
    other = random.choice(game.ids) // 4
    swap = {one: other, other: one}
    swapped = [4 * swap.get(card // 4, card // 4) + card % 4 for card in cards[start:stop]]
    return cards[:start] + swapped + cards[stop:]


def _replace_card(cards: CardIds, game: Game, random: Random) -> CardIds:
    changed = list(cards)
    changed[random.below(len(cards))] = random.choice(game.ids)
    return changed


def _is_ordinary(played: Round, game: Game) -> bool:
    """Whether one player wins outright with a common hand, and no kicker is needed."""
    first, second = played.scores
    if len(played.winners) > 1 or first[:2] == second[:2]:
        return False
    highest = Category.PAIR if game.own + game.board == 5 else Category.TWO_PAIR
    return all(score.category <= highest and not is_wheel(score, game) for score in played.scores)


def _difficulty_of_tie(played: Round) -> tuple[bool, bool, Category]:
    is_split = played.scores[0] != played.scores[1]  # each player takes a half
    return is_split, has_wheel(played), played.scores[0].category


def _easiness(played: Round) -> tuple[bool, bool, int]:
    """A win for Player 1 is easiest if it has the better category, and higher ranks as well."""
    winner, loser = played.scores
    # Aces and tens are the ranks that programs most often put in the wrong place.
    has_plain_ranks = all(abs(rank) not in (1, 10, 14) for rank in winner[1:] + loser[1:])
    return winner[0] > loser[0], has_plain_ranks, winner[1] - loser[1]
