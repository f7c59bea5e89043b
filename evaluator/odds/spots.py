"""Reads and checks a spot as users give it: the players, the board and the dead cards."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from evaluator.errors import InputError, counted, quoted
from evaluator.kernel.equity import Player, Range, Spot, usual_cards
from evaluator.odds.ranges import by_name, check_combo_count, parse_range, range_of_mapping
from evaluator.rules import arguments
from evaluator.rules.cards import NAMES, Cards, Mask, cards_in_word, cards_of, mask_of
from evaluator.rules.games import Game, game_named

HandOrRange = Cards | Mapping[str, float]  # what users may pass for one player

_EMOJI_SELECTOR = "\ufe0f"  # phones put this invisible character after a suit's symbol


class RangeError(InputError):
    """Some ranges leave a spot no deal. `seats` has the index of each one's player."""

    seats: Sequence[int] = ()


def combos(
    text: str | Mapping[str, float], *, game: str = "holdem", dead: Cards | None = None
) -> dict[str, float]:
    """Lists the combos of a range.

    Args:
        text: A range, such as "QQ+, AKs:0.5" or "AAxx", or a mapping of hand to weight.
        game: The name of the game.
        dead: Cards that are out of the deck. Combos that use one are left out.

    Returns:
        The weight of each combo, with the highest cards first. `equity` takes this as a range.

    Raises:
        InputError: If the range cannot be read, names more than 500,000 combos, or has none left in
            the deck.

    >>> combos("AA, AKs:0.5", dead="Ac Ad")
    {'AsAh': 1.0, 'AsKs': 0.5, 'AhKh': 0.5}
    >>> len(combos("AAxx", game="omaha"))
    6961
    """
    rules = game_named(game)
    player_range = spot_without_board([text], read_cards(dead), rules).ranges[0]
    check_combo_count(player_range.expanded_count)
    return by_name(player_range.expanded().weight_by_combo())


def read_spot(
    hands: Iterable[HandOrRange], board: Cards | None, dead: Cards | None, game: Game
) -> tuple[list[Player], Mask, Mask]:
    """Returns the players, the board, and the cards that are left in the deck."""
    hands = _list_hands(hands)
    if len(hands) == 1:
        read_player(hands[0], game)  # it may be two hands in one string, which has its own error
        raise InputError('expected at least 2 players, found 1: add an opponent, such as "random"')
    if not 2 <= len(hands) <= game.max_players:
        game.check_players(len(hands))  # this raises the error
    board_cards = read_cards(board)
    dead_cards = read_cards(dead)
    check_sizes(game, len(hands), board_cards.bit_count(), dead_cards.bit_count())
    players = [read_player(hand, game) for hand in hands]
    return players, board_cards, _cards_left(players, board_cards, dead_cards, game)


def build_spot(players: list[Player], board: Mask, deck: Mask, game: Game) -> Spot:
    """Gives each player the range of hands that the deck still allows."""
    ranges = []
    for seat, player in enumerate(players):
        if player.range is None:
            ranges.append(Range.of_hand(player.known, player.unknown, deck))
        else:
            ranges.append(player.range.within(deck))
        if ranges[seat].combo_count == 0:
            cause = "is empty: none of its combos is left in the deck"
            error = RangeError(f"the range {quoted(player.label)} {cause}")
            error.seats = [seat]
            raise error
    return Spot(game, board, deck, tuple(ranges))


def spot_without_board(hands: Iterable[HandOrRange], dead: Mask, game: Game) -> Spot:
    players = [read_player(hand, game) for hand in hands]
    return build_spot(players, 0, _cards_left(players, 0, dead, game), game)


def read_cards(cards: Cards | None) -> Mask:
    mask = usual_cards(cards)
    return mask_of(arguments.parse_cards(cards)) if mask is None else mask


def _list_hands(hands: Iterable[HandOrRange]) -> list[HandOrRange]:
    if isinstance(hands, list):
        return hands
    if isinstance(hands, str | Mapping | memoryview) or not arguments.is_iterable(hands):
        raise InputError('expected a list of hands, such as ["As Ks", "QQ+"]')
    return list(hands)


def check_sizes(game: Game, players: int, board_size: int, dead_count: int) -> None:
    """Refuses a spot that the game cannot deal."""
    if board_size > game.board:
        expected = f"at most {game.board} board cards" if game.board else "no board"
        raise InputError(f"expected {expected} in {game.name}, found {board_size}")
    needed = game.cards_in_round(players)
    left = len(game.ids) - dead_count
    if needed > left:
        raise InputError(f"too few cards in the deck: this deal needs {needed}, and has {left}")


def _cards_left(players: list[Player], board: Mask, dead: Mask, game: Game) -> Mask:
    """Takes the known cards out of the deck. No card may come twice."""
    deck = game.deck_mask
    taken = board | dead
    repeated = board & dead
    for player in players:
        repeated |= taken & player.known
        taken |= player.known
    if repeated or taken | deck != deck:
        game.check_cards(cards_of(taken) + cards_of(repeated))  # this raises the error
    return deck ^ taken


def read_player(hand: HandOrRange, game: Game) -> Player:
    """Reads cards, cards with a "?" for each unknown one, "random", or a range."""
    known = usual_cards(hand)
    if known and known.bit_count() == game.own:
        text = hand if isinstance(hand, str) else "".join(arguments.card_names(hand))
        return _known_player(text, known)
    if isinstance(hand, str):
        try:
            # A range of larger hands can take megabytes, so it is not kept.
            return _read_text_once(hand, game) if game.own == 2 else _read_text(hand, game)
        except InputError:
            arguments.refuse_other_formats(hand)
            raise
    if isinstance(hand, Mapping):
        weights = range_of_mapping(hand, game)
        return Player(counted(len(weights), "combo"), range=Range.of_weights(weights))
    return _read_text(_text_of_cards(hand), game)


@lru_cache(maxsize=4096)  # enough for every two-card hand, in either order
def _known_player(text: str, known: Mask) -> Player:
    return Player(" ".join(text.split()), known)


def _text_of_cards(hand: Iterable[str | int]) -> str:
    """Writes a list of card names, card ids and "?" as one word."""
    items = arguments.items_of(hand) if isinstance(hand, Iterable) else [hand]
    names = []
    for item in items:
        if isinstance(item, str) and item == "?":
            names.append("?")
        else:
            names.extend(NAMES[card] for card in arguments.parse_cards([item]))
    return "".join(names)


def _read_text(text: str, game: Game) -> Player:
    text = text.replace(_EMOJI_SELECTOR, "")
    label = " ".join(text.split())
    if label.lower() == "random" or _is_all_wildcards(label, game):
        return Player(label, unknown=game.own)
    words = arguments.words_of(label.replace("?", " "))
    if _is_range(text, words, game):
        return Player(label, range=Range.of_weights(parse_range(text, game)))

    player = Player(label, mask_of(arguments.parse_cards(words)), unknown=label.count("?"))
    _check_hand_size(player, game)
    return player


# A bot asks about the same few ranges in a loop. A Player is immutable, so callers can share one.
_read_text_once = lru_cache(maxsize=256)(_read_text)


def _is_all_wildcards(word: str, game: Game) -> bool:
    return len(word) == game.own and set(word) <= set("xX*")


def _is_range(text: str, words: list[str], game: Game) -> bool:
    """Tells a range from one hand, whose cards may also have commas between them."""
    if "?" in text:
        return False
    if "+" in text:
        return True
    if any(_is_all_wildcards(term, game) for term in re.split(r"[\s,;]", text)):
        return True  # `words` leaves out "****", as it does all punctuation

    card_counts = [len(cards_in_word(word)) for word in words]
    if 0 in card_counts:
        is_mistyped_hand = 1 in card_counts and len(words) <= game.own  # such as "As Kx"
        return not is_mistyped_hand
    # The text is all cards. "As,Ks" is one hand, but "AsKs,AhKh" is a range of two.
    is_list = "," in text or ";" in text or "\n" in text.strip()
    if game.own == 2 and 2 in card_counts:
        return is_list
    return is_list and sum(card_counts) > game.own


def _check_hand_size(player: Player, game: Game) -> None:
    size = player.known.bit_count() + player.unknown
    if size == game.own:
        return
    if size > game.own and not player.unknown:
        advice = "or commas between the combos of a range"
    else:
        advice = "written together, with a ? for each unknown one"
    raise InputError(
        f"{quoted(player.label)} has {counted(size, 'card')}:"
        f" expected {game.own} in a hand of {game.name}, {advice}"
    )
