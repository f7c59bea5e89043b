"""The `deal` command."""

import os
import sys

from evaluator.cli.output import checking_options, say
from evaluator.cli.progress import progress_bar
from evaluator.dealer import deal
from evaluator.games import game_named
from evaluator.parallel import counting


def run(
    count: int,
    seed: int | None = None,
    players: int = 2,
    game: str = "five-card",
    engine: str = "auto",
) -> None:
    rules = game_named(game)
    with checking_options():
        rules.check_players(players)
    size = count * 3 * rules.cards_in_round(players)
    if seed is None:
        seed = int.from_bytes(os.urandom(4))
        say(f"note: dealing with --seed {seed}")
    with progress_bar("B", not sys.stdout.isatty()) as progress:
        advance = counting(progress, size)
        for text in deal(count, seed, rules, players, engine):
            advance(sys.stdout.buffer.write(text))
