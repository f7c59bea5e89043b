"""A line of a hand file, pasted as the arguments of a command."""

from itertools import accumulate, pairwise

from evaluator.batch.options import Options
from evaluator.batch.syntax.grammar import count_cards
from evaluator.batch.syntax.headers import find_layout
from evaluator.batch.syntax.reading import read_round
from evaluator.batch.syntax.rows import is_comment, without_comment
from evaluator.errors import Hint, InputError
from evaluator.rules.cards import DECK, NAMES
from evaluator.rules.games import GAMES


def split_pasted_line(arguments: list[str], name: str | None) -> tuple[list[str], str] | None:
    """Returns the hands and the board if the arguments are a line of a file, in quotes or not.

    It returns None if they are to be read as one hand each.
    """
    game = GAMES[name or "five-card"]
    line = " ".join(arguments)
    if is_comment(line):
        raise InputError("the line starts with #, so it is a comment: remove the # to score it")
    line = without_comment(line, game.cards_in_round(2))
    n_cards = count_cards(line)
    nearest_players = round((n_cards - game.board) / game.own)
    players = min(max(nearest_players, 2), game.max_players)
    boundaries = game.boundaries(players)

    if len(arguments) > 1 and _are_separate_hands(arguments, len(line), boundaries):
        return None
    barred_hands = [part for part in line.split("|") if count_cards(part) > 1]
    if n_cards <= max(7, game.own + game.board) and len(barred_hands) <= 2:
        return None  # few enough to be one hand

    options = Options(game.name, players)
    try:
        card_ids, _ = read_round(line, find_layout([], line, options), options, is_first=True)
    except InputError as error:  # the number of players follows from the cards, and is no option
        ways = [hint for hint in error.hints if hint.options.keys() == {"game"}]
        hints = [Hint(error.hints[0].words, **way.options) for way in ways[:1]] + ways[1:]
        raise InputError(error.cause, hints=hints) from None
    cards = [NAMES[DECK[card_id]] for card_id in card_ids]
    *hands, board = (" ".join(cards[start:stop]) for start, stop in pairwise(boundaries))
    return hands, board


def _are_separate_hands(arguments: list[str], length: int, boundaries: tuple[int, ...]) -> bool:
    """Whether each argument is a whole hand, or reading them as one line would regroup the cards.

    Only the first `length` characters count, as a comment follows them.
    """
    sizes = []
    for argument in arguments:
        if length > 0:
            sizes.append(count_cards(argument[:length]))
        length -= len(argument) + 1
    if min(sizes, default=0) >= 5:
        return True
    spans = pairwise([0, *accumulate(sizes)])
    groups = [(start, stop) for start, stop in spans if stop - start > 1]
    return any(start not in boundaries or stop not in boundaries for start, stop in groups)
