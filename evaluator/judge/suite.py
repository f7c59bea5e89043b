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
from evaluator.rules.explain import first_difference, is_wheel
from evaluator.rules.games import GAMES, Category, Game
from evaluator.rules.scores import scores_by_rating
from evaluator.rules.shuffle import Random

SUITE_SIZE = 1000
RANDOM_ROUNDS = 10_000
MAX_OWN_ROUNDS = 10_000

_TRICKY_ROUNDS = 200  # enough for every edge case
_MAX_EXTRA_ROUNDS = 200
_MATCHUPS_PER_POSITION = 5
_MAX_CHANGES = 3  # in one variation

# Five-card rounds that tell apart mistakes which otherwise give the same wrong answers.
_DISTINGUISHING_ROUNDS = [
    "3S 3D 3C 3H 2S KC KD KH 4C 5D",  # low quads against higher trips
    "KS KD KC KH 2S 3C 3D 3H 4C 5D",  # high quads against lower trips
    "AS AD AC AH 2S 3C 3D 3H 4C 4D",  # high quads against a low full house
    "5S 5D 5C AH AS 9C 9D 9H 2C 2D",  # the weaker full house has the highest card
    "9S 9D 9C 2H 2S 5C 5D 5H 7C 7D",  # the weaker full house has only the higher pair
    "KS KD 4C 4H 2S 9C 9D 5H 5C 2D",  # the weaker two pair has the higher second pair
    "KS KD 2C 2H 3S QC QD JH JC 3D",  # the weaker two pair has the higher sum
    "KS KD 9C 9H 2S KC KH 4H 4C 5D",  # the second pair decides, and is above both kickers
    "KS KD 5C 5H 2S KC KH 4H 4C AD",  # the second pair decides, against a higher kicker
    "KS KD 5C 5H AS KC KH 4H 4C AD",  # the second pair decides, with equal kickers
    "AS KD QC JH TS 2C 2D 2H 3C 3D",  # the best straight against a full house
    "AS KD QC JH TS 2D 3D 4D 5D 7D",  # the best straight against the worst flush
    "9S 8D 7C 6H 5S 2D 3D 4D 5D 7D",  # a straight that is higher than a flush's top card
    "AS 2D 3C 4H 5S KC QD JH TC 9D",  # A-2-3-4-5 against a king-high straight
    "AS 2D 3C 4H 5S AC KD QH JC TD",  # A-2-3-4-5 against an ace-high straight
    "2S 5S 9S KS JD 3C 3D 4H 7C 8D",  # the first four cards share a suit
    "JD 2S 5S 9S KS 3C 3D 4H 7C 8D",  # the last four cards share a suit
    "5S 6D 7C 8H KS 3C 3D 4H 9C JD",  # the lowest four ranks are in a row
    "2S 9D TC JH QS 3C 3D 4H 7C 8D",  # the highest four ranks are in a row
]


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
    hard_cards = [
        *islice(tricky_rounds(game, 2, seed), _TRICKY_ROUNDS),
        *islice(_random_matchup_rounds(game, random), _MAX_EXTRA_ROUNDS),
    ]
    hard_lines = [line_of(cards) for cards in hard_cards]
    if game.own == 5 and not game.board:
        hard_lines += _DISTINGUISHING_ROUNDS
    hard = scored_lines(hard_lines, game)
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


def _random_matchup_rounds(game: Game, random: Random) -> Iterator[CardIds]:
    """Tricky rounds set close scores against each other. These add scores that are far apart."""
    if game.low or game.halves:
        return
    for matchup in random.shuffled(list(_random_matchups(game, random))):
        cards = find_cards(EdgeCase(game.name, [matchup]), random, attempts=1)
        if cards:
            yield shuffled_round(cards, game, 2, random)


def _random_matchups(game: Game, random: Random) -> Iterator[Matchup]:
    scores = sorted(scores_by_rating(game.name).values())
    categories = [[score for score in scores if score.category is c] for c in game.categories]
    for weaker, stronger in combinations(categories, 2):
        for _ in range(2):
            yield random.choice(stronger), random.choice(weaker)

    for members in categories:
        for position in range(1, len(members[0])):
            for _ in range(_MATCHUPS_PER_POSITION):
                one = random.choice(members)
                rivals = [other for other in members if first_difference(one, other) == position]
                if rivals:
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
