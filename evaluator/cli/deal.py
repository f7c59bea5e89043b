"""The `deal` command: writes a hand file to standard output."""

import sys

from evaluator.cli.output import checking_options, say
from evaluator.dealer.deal import BYTES_PER_CARD, dealt_text
from evaluator.parallel import counting
from evaluator.progress import progress_bar
from evaluator.rules.games import game_named
from evaluator.rules.shuffle import seed_or_any


def run(
    count: int,
    seed: int | None = None,
    players: int = 2,
    game: str = "five-card",
    engine: str = "auto",
    tricky: bool = False,
) -> None:
    rules = game_named(game)
    with checking_options():
        rules.check_players(players, fewest=1)
    if seed is None:
        seed = seed_or_any(None)
        say(f"note: dealing with --seed {seed}")

    total_bytes = count * rules.cards_in_round(players) * BYTES_PER_CARD
    # On a terminal, the rounds themselves show the progress.
    with progress_bar("B", wanted=not sys.stdout.isatty()) as progress:
        advance = counting(progress, total_bytes)
        for text in dealt_text(count, seed, rules, players, engine, tricky):
            sys.stdout.buffer.write(text)
            advance(len(text))
