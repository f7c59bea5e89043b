"""A line of a hand file, pasted as the arguments of a command."""

from itertools import accumulate, pairwise, takewhile

from evaluator.batch.syntax.grammar import NoRound, cards_in, hand_edges, read_line
from evaluator.errors import InputError
from evaluator.rules.cards import DECK, NAMES
from evaluator.rules.games import GAMES


def split_pasted_line(arguments: list[str], name: str | None) -> tuple[list[str], str] | None:
    """The hands and the board, if the arguments are a line of a file, in quotes or not."""
    game, line = GAMES[name or "five-card"], " ".join(arguments)
    sizes = [len(cards_in(word)) for word in takewhile(lambda word: word[:1] != "#", arguments)]
    size = len(cards_in(line.partition("#")[0]))
    players = min(max(round((size - game.board) / game.own), 2), game.max_players)
    edges, spans = hand_edges(game, players), pairwise([0, *accumulate(sizes)])
    if len(arguments) > 1:
        regrouped = any(stop - start > 1 and {start, stop} - {*edges} for start, stop in spans)
        if regrouped or min(sizes, default=0) >= 5:
            return None
    barred = sum(len(cards_in(part)) > 1 for part in line.split("|")) > 2
    if size <= max(7, game.own + game.board) and not barred:
        return None
    try:
        ids = read_line(line, game, edges, may_be_title=False)
    except InputError as error:
        hint = "" if name or "is not a card" in error.cause else "; for another game, give --game"
        raise InputError(error.cause + hint) from None
    assert not isinstance(ids, NoRound)
    *hands, board = (
        " ".join(NAMES[DECK[card]] for card in ids[start:stop]) for start, stop in pairwise(edges)
    )
    return hands, board
