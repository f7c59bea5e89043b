"""Scores and compares hands, one call at a time, with their input checked."""

from collections.abc import Iterable

from evaluator.errors import InputError
from evaluator.kernel.hands import GAME_TABLES, add_table, kernel_score, kernel_winners
from evaluator.rules.arguments import card_ids, parse_cards
from evaluator.rules.cards import NAMES, Card, Cards, cards_of, rank_of
from evaluator.rules.evaluate import playable_hands, score_best, score_five, score_low_half
from evaluator.rules.games import Category, Game, game_named, size_error, unsplit_game_named
from evaluator.rules.pots import outcomes_of, payouts
from evaluator.rules.scores import Score


def score(cards: Cards, board: Cards | None = None, *, game: str | None = None) -> Score:
    """Score the best five cards that a hand can play.

    Args:
        cards: The player's cards, as text ("As Ks" or "AsKs"), or as card strings or ids.
        board: Three to five cards that all players share, in the same forms.
        game: The game's name. The default takes the best five of five to seven cards, with the
            usual deck and order.

    Returns:
        A `Score`, which is a tuple of the category and the ranks that break ties. Greater wins.

    Raises:
        InputError: A card is unknown or comes twice, the number of cards does not suit the game, or
            the game is unknown or splits the pot.

    >>> score("Ts Th", "6d 6c Ks 2h 3h")
    (2, 10, 6, 13)
    >>> print(score([51, 47, 43, 39, 35]))
    royal flush
    """
    found = kernel_score(GAME_TABLES, cards, board, game)
    if found is not None:
        return found
    return _score_in_python(cards, board, game)


def _score_in_python(cards: Cards, board: Cards | None, game: str | None) -> Score:
    """Scores what the kernel declines, which includes the first hand of each game."""
    unsplit_game_named(game)
    hand = parse_hand(cards, board, game)
    add_table(game)
    return score_best(*hand)


def best_five(
    cards: Cards, board: Cards | None = None, *, game: str | None = None
) -> tuple[str, ...]:
    """Find the five cards that play.

    Args:
        cards, board, game: As for `score`.

    Returns:
        The names of the five cards, most significant first.

    Raises:
        InputError: As for `score`.

    >>> best_five("As 2d", "3c 4h 5s Kd Kh")
    ('5s', '4h', '3c', '2d', 'As')
    """
    unsplit_game_named(game)
    own, shared, rules = parse_hand(cards, board, game)
    five = max(playable_hands(own, shared, rules), key=lambda hand: score_five(hand, rules.name))
    ranks = _ranks_by_significance(score_five(five, rules.name), rules)
    playing = sorted(cards_of(five), key=lambda card: (ranks.index(rank_of(card)), -card))
    return tuple(NAMES[card] for card in playing)


def _ranks_by_significance(best: Score, game: Game) -> list[int]:
    ranks = [abs(rank) for rank in best[1:]]
    if best.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        return [*range(ranks[0], game.lowest - 1, -1), 14]  # the ace of A-2-3-4-5 comes last
    return [14 if rank == 1 else rank for rank in ranks]  # a low game may count the ace as 1


def compare(
    first: Cards, second: Cards, board: Cards | None = None, *, game: str | None = None
) -> int:
    """Compare two hands.

    Args:
        first, second: Each player's cards, in any form that `score` takes. They may share a card.
        board, game: As for `score`, but the game may split the pot.

    Returns:
        1 if the first hand gets more of the pot, -1 if the second does, and otherwise 0.

    Raises:
        InputError: A hand has no cards, or a hand or the board is wrong, as for `score`.

    >>> compare("As Ah", "Ks Kh", "2c 7d 9h")
    1
    """
    winners = kernel_winners(GAME_TABLES, (first, second), board, game)
    if winners is not None:
        if len(winners) == 2:
            return 0
        return 1 if winners[0] == 0 else -1
    one, other = _shares_in_python([first, second], board, game)
    if one == other:
        return 0
    return 1 if one > other else -1


def showdown(
    hands: Iterable[Cards], board: Cards | None = None, *, game: str | None = None
) -> list[int]:
    """Find the winners among several hands.

    Args:
        hands: Each player's cards, in any form that `score` takes.
        board, game: As for `score`, but the game may split the pot.

    Returns:
        All the players who get part of the pot, counted from 0.

    Raises:
        InputError: There are no hands, a hand has no cards, or a hand or the board is wrong, as for
            `score`.

    >>> showdown(["Ah Qd", "As Qh", "3d 4d"], "2c 7d 9h Js Kc")
    [0, 1]
    """
    winners = kernel_winners(GAME_TABLES, hands, board, game)
    if winners is not None:
        return winners
    return [player for player, share in enumerate(shares(hands, board, game=game)) if share]


def shares(
    hands: Iterable[Cards], board: Cards | None = None, *, game: str | None = None
) -> tuple[float, ...]:
    """Divide the pot among several hands.

    Args:
        hands, board, game: As for `showdown`.

    Returns:
        Each player's share of the pot. The shares sum to 1.

    Raises:
        InputError: As for `showdown`.

    >>> shares(["As4cJhJd", "Ad4dKcKd"], "2c3d7hKsQd", game="omaha-hilo")
    (0.25, 0.75)
    """
    hands = _listed(hands)
    winners = kernel_winners(GAME_TABLES, hands, board, game)
    if winners is None:
        return _shares_in_python(hands, board, game)
    pot_shares = [0.0] * len(hands)
    for winner in winners:
        pot_shares[winner] = 1 / len(winners)
    return tuple(pot_shares)


def _shares_in_python(
    hands: list[Cards], board: Cards | None, game: str | None
) -> tuple[float, ...]:
    rules = game_named(game)
    # An iterator can be read only once, so the cards are kept as ids.
    board = () if board is None else card_ids(board)
    hands = [_ids_of_player(hand, player) for player, hand in enumerate(hands)]
    if not rules.halves:
        scores = [score(hand, board, game=game) for hand in hands]
        best = max(scores)
        share = 1 / scores.count(best)
        return tuple(share if hand_score == best else 0.0 for hand_score in scores)
    parsed = [parse_hand(hand, board, game) for hand in hands]
    highs = [score_best(*hand) for hand in parsed]
    lows = [score_low_half(*hand) for hand in parsed]
    payout_of = payouts(rules, len(hands))
    return tuple(payout_of[outcome].share for outcome in outcomes_of(highs, lows))


def _listed(hands: Iterable[Cards]) -> list[Cards]:
    is_list = isinstance(hands, Iterable) and not isinstance(hands, str | memoryview)
    listed = list(hands) if is_list else []
    if not listed:
        raise InputError('expected a list of hands, such as ["As Ks", "Qh Qd"]')
    return listed


def _ids_of_player(hand: Cards, player: int) -> tuple[int, ...]:
    """Refuses an empty seat, which would otherwise play the board and could share the pot."""
    ids = card_ids(hand)
    if not ids:
        raise InputError(f"hand {player} has no cards: leave out a player who is not in the pot")
    return ids


def parse_hand(
    cards: Cards, board: Cards | None, name: str | None
) -> tuple[list[Card], list[Card], Game]:
    """Checks a hand, and returns the arguments that the evaluator takes: own, board and game."""
    game = game_named(name)
    own = parse_cards(cards)
    shared = parse_cards(board)
    if error := size_error(name, len(own), len(shared)):
        raise InputError(error)
    game.check_cards(own + shared)
    return own, shared, game
