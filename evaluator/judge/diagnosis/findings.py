"""Groups wrong answers by what they show, and orders the groups for a report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.judge.answers.claims import FIRST_DOES_NOT_WIN, Answer
from evaluator.judge.open_rules import has_wheel, is_tie
from evaluator.judge.running.errors import ProgramError
from evaluator.rules.explain import category_phrase, decided_by, is_wheel, wheel_name
from evaluator.rules.games import GAMES, Category


class Finding(NamedTuple):
    """Wrong answers that have something in common. The first is the clearest example."""

    sentence: str
    answers: list[Answer]

    @property
    def rounds(self) -> list[Round]:
        return [answer.round for answer in self.answers]


class Failure(NamedTuple):
    """A round on which a program gives no answer."""

    round: Round
    error: ProgramError


class FailureGroup(NamedTuple):
    """Rounds on which a program fails in the same way."""

    sentence: str
    rounds: list[Round]
    printed: str  # its error message for the first of them


class Total(NamedTuple):
    """Player 1's wins, as claimed and as they are."""

    claimed: int
    expected: int
    suspects: list[str] | None  # the mistakes that give the claim; None if they were not tried
    has_many_suspects: bool = False  # too many to mean anything, so they are not listed


def kind_of(played: Round) -> str:
    """The kind of comparison that decides the round. A mistake tends to spoil only a few kinds."""
    game = GAMES[played.game]
    cause = decided_by(played.scores, played.lows, game)
    best, second = _matchup(played)
    if best == second or has_wheel(played):
        return cause
    return f"{cause}, with {category_phrase(best, game)}"


def traits_of(played: Round) -> list[str]:
    """What a program may fail on, with the likeliest first. Each completes "It crashed on"."""
    game = GAMES[played.game]
    traits = []
    if is_tie(played):
        traits.append("ties")
    if has_wheel(played):
        traits.append(f"rounds with {wheel_name(game)}")
    for category in sorted({score.category for score in played.scores}, reverse=True):
        traits.append(f"some rounds with {category_phrase(category, game)}")
    return traits


def shared_traits(rounds: Sequence[Round]) -> list[str]:
    first, *others = map(traits_of, rounds)
    return [trait for trait in first if all(trait in traits for traits in others)]


def group_failures(failures: Iterable[Failure]) -> list[FailureGroup]:
    by_problem: dict[str, list[Failure]] = defaultdict(list)
    for failure in failures:
        by_problem[failure.error.problem].append(failure)

    groups = []
    for problem, alike in by_problem.items():
        rounds = [failure.round for failure in alike]
        where, *_ = shared_traits(rounds) or ["some rounds"]
        sentence = f"It {problem} on {where}."
        groups.append(FailureGroup(sentence, rounds, alike[0].error.printed))
    return groups


def group_by_symptom(wrong: Sequence[Answer]) -> list[Finding]:
    """Group wrong answers by what they show, such as "A flush lost to a straight"."""
    # A total shows only that Player 1 did not win. Where the same hands lost outright from the
    # other seat, the two groups are one.
    outright_losses = {_matchup(answer.round) for answer in wrong if not _may_mean_a_tie(answer)}
    groups: dict[str, list[Answer]] = defaultdict(list)
    for answer in wrong:
        lost_outright = _matchup(answer.round) in outright_losses
        groups[_symptom(answer.round, lost_outright)].append(answer)
    return largest_first([Finding(text, clearest_first(group)) for text, group in groups.items()])


def _may_mean_a_tie(answer: Answer) -> bool:
    everyone = tuple(range(len(answer.round.scores)))
    return answer.claim.holds(everyone)


def _matchup(played: Round) -> tuple[Category, Category]:
    """The categories of the best hand and of the next best."""
    best, second = sorted(played.scores, reverse=True)[:2]
    return best.category, second.category


def _symptom(played: Round, lost_outright: bool) -> str:
    game = GAMES[played.game]
    cause = decided_by(played.scores, played.lows, game)
    if game.halves:
        return f"It misjudged pots that are decided by {cause}."
    if len(played.winners) > 1:
        return "It missed a tie."

    best, second = _matchup(played)
    if best == second:
        return f"It misjudged rounds that are decided by {cause}."
    if is_wheel(max(played.scores), game):
        return f"It misjudged rounds that {wheel_name(game)} wins."
    verb = "lost to" if lost_outright else "did not beat"
    return f"{category_phrase(best, game).capitalize()} {verb} {category_phrase(second, game)}."


def clearest_first(answers: list[Answer]) -> list[Answer]:
    """The best example is from the user's own file, and says more than "Player 1 does not win"."""
    return sorted(answers, key=lambda each: (not each.round.file, each.claim is FIRST_DOES_NOT_WIN))


def largest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: len(finding.answers), reverse=True)
