"""`tally --check`: where someone's answers differ from ours, and what those rounds turn on."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

from evaluator.batch.counts import Counts, total_of
from evaluator.batch.results import Round
from evaluator.batch.rounds import rounds_in
from evaluator.batch.scan import SourceScan
from evaluator.cli import output
from evaluator.cli.inputs import print_notes, reading_options, reading_progress, sources_of
from evaluator.errors import counted, printable
from evaluator.judge import answers
from evaluator.judge.answers import Difference, Marks
from evaluator.parallel import Progress
from evaluator.rules.explain import explanation, hand_names
from evaluator.rules.games import GAMES

_SHOWN = 10


def run(
    files: Sequence[str] = (),
    *,
    check: str,
    threads: int | None = None,  # accepted, but the rounds are read in order on one thread
    format: str = "text",
    **reading: Any,
) -> int:
    options = reading_options(reading, each=True)
    sources = sources_of(files)
    if check == "-" and sys.stdin.buffer in sources:
        raise output.UsageError("the rounds and the answers cannot both come from standard input")
    parts: list[Counts] = []

    def rounds(progress: Progress) -> Iterator[Round]:
        for source in sources:
            scan = SourceScan(source, options, progress)
            for batch in scan:
                yield from rounds_in(batch)
            parts.append(scan.counts())

    with reading_progress(reading) as progress:
        answer_file = sys.stdin.buffer if check == "-" else check
        marks = answers.check(rounds(progress), answer_file, options.players)
    print_notes(total_of(parts))
    return report(marks, format, len(sources) > 1)


def report(marks: Marks, format: str, several_files: bool) -> int:
    """Returns the exit status."""
    differences, causes = marks.causes.total(), dict(marks.causes.most_common())
    if marks.look_swapped:
        hint = "the players may be swapped, or counted from 0"
        output.say(f"note: nearly every answer is the opposite of ours: {hint}")
    if format == "json":
        lines = [difference.round.line for difference in marks.first]
        fields = {"rounds": marks.rounds, "differences": differences}
        output.print_json({**fields, "lines": lines, "causes": causes})
    elif not differences:
        print(f"No difference in {counted(marks.rounds, 'round')}")
    else:
        shown = f"; the first {_SHOWN} follow" * (differences > _SHOWN)
        print(f"{counted(differences, 'difference')} in {counted(marks.rounds, 'round')}{shown}")
        for difference in marks.first[:_SHOWN]:
            _print_difference(difference, several_files)
        print("\nWhat decided those rounds:")
        output.print_table([("", f"{n:,}", cause) for cause, n in causes.items()], "<><")
    return 3 if differences else 0


def _print_difference(difference: Difference, several_files: bool) -> None:
    found = difference.round
    place = printable(f"{found.file}:{found.line}") if several_files else f"Line {found.line}"
    ours = explanation(found.winners, difference.cause, GAMES[found.game])
    print(f"\n{place}: {ours}. Your answer: {difference.claim}.")
    names = hand_names(found.scores, found.lows)
    rows = [("", f"Player {p + 1}", " ".join(hand), names[p]) for p, hand in enumerate(found.hands)]
    output.print_table(
        rows + [("", "Board", " ".join(found.board), "")] * bool(found.board), "<<<<"
    )
