"""The parts of a judgement's report. A paragraph is a list of lines."""

from collections.abc import Iterator, Sequence

from evaluator.batch.results import Round
from evaluator.errors import InputError, Spelling, counted
from evaluator.judge.diagnosis.findings import FailureGroup, Finding, Total
from evaluator.judge.running.stderr import Excerpt, excerpt_of
from evaluator.judge.suite import line_of_round
from evaluator.rules.explain import explanation, listed
from evaluator.rules.games import GAMES

_UNNAMED_GROUPS_SHOWN = 3
_LINE_NUMBERS_SHOWN = 10
_INDENT = "    "


def on_coverage(parts: Sequence[str]) -> str:
    return f"They cover {listed(parts)}."


def on_finding(finding: Finding) -> list[str]:
    rounds = finding.rounds
    answer = f"{_INDENT}Its answer: {finding.answers[0].claim.text}."
    return [*_with_example(finding.sentence, rounds), answer, *_places(rounds)]


def on_failures(group: FailureGroup) -> list[str]:
    return _with_example(group.sentence, group.rounds) + quotation(excerpt_of(group.printed))


def on_unnamed(groups: Sequence[Finding]) -> Iterator[list[str]]:
    yield from map(on_finding, groups[:_UNNAMED_GROUPS_SHOWN])
    rest = sum(len(group.answers) for group in groups[_UNNAMED_GROUPS_SHOWN:])
    if rest:
        yield [f"It is wrong in other ways on {counted(rest, 'round')}."]


def on_suspects(total: Total) -> Iterator[list[str]]:
    if total.suspects:
        heading = f"Known mistakes that give {total.claimed:,} on these rounds:"
        yield [heading, *(f"  {sentence}" for sentence in total.suspects)]
    if total.has_many_suspects:
        yield [f"Many known mistakes give {total.claimed:,}, so the total cannot tell which it is."]
    elif total.suspects == []:
        yield [f"No single known mistake gives {total.claimed:,} on these rounds."]


def quotation(excerpt: Excerpt) -> list[str]:
    return [f"{_INDENT}| {line.expandtabs(4)}" for line in excerpt.lines]


def without_file(error: InputError, spell: Spelling) -> str:
    """The message of an error, for a row that already names the file."""
    message = error.at_line(None, None).message(spell)
    return f"line {error.line}: {message}" if error.line else message


def first_of(sentences: Sequence[str]) -> str:
    if len(sentences) == 1:
        return sentences[0]
    return f"{sentences[0]} (and {len(sentences) - 1} more)"


def _with_example(sentence: str, rounds: Sequence[Round]) -> list[str]:
    example = rounds[0]
    if len(example.hands) == 1:
        why = f"The hand is: {example.scores[0]}"
    else:
        why = explanation(example.winners, example.scores, example.lows, GAMES[example.game])
    heading = f"{sentence} ({counted(len(rounds), 'round')})"
    return [heading, _INDENT + line_of_round(example), f"{_INDENT}{why}."]


def _places(rounds: Sequence[Round]) -> list[str]:
    """Where the example is, and the rounds like it, if they are from a file of the user's."""
    example, *others = rounds
    if example.file is None:
        return []
    place = f"{_INDENT}This is line {example.line} of {example.file}."
    numbers = sorted(played.line for played in others if played.file == example.file)
    if not numbers:
        return [place]
    shown = [str(number) for number in numbers[:_LINE_NUMBERS_SHOWN]]
    if len(numbers) > len(shown):
        shown.append("...")
    return [f"{place} See also {', '.join(shown)}"]
