"""Groups failures and wrong answers by what they show."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evaluator.batch.results import Round
from evaluator.errors import counted
from evaluator.judge.answers.claims import FIRST_DOES_NOT_WIN, Reply
from evaluator.judge.open_rules import has_wheel, is_open, is_open_tie, is_tie
from evaluator.judge.running.errors import ProgramError, excerpt_of
from evaluator.judge.suite import line_of_round
from evaluator.rules.explain import category_phrase, decided_by, explanation, is_wheel, wheel_name
from evaluator.rules.games import GAMES, Category

_MOST_HEADINGS = 4  # for symptoms


class Finding(NamedTuple):
    """Something that is wrong with a program, as one paragraph of its report."""

    sentence: str
    rounds: Sequence[Round] = ()  # a miscount has none
    details: Sequence[str] = ()  # lines that show the first of the rounds, starting with its cards
    is_named: bool = True  # if not, the sentence only says what the rounds have in common
    is_open: bool = False  # whether the rules that the exercise leaves open could account for it

    @property
    def heading(self) -> str:
        count = f" ({counted(len(self.rounds), 'round')})" if self.rounds else ""
        return self.sentence + count


class Failure(NamedTuple):
    """A round on which a program gives no answer."""

    round: Round
    error: ProgramError


class FailureGroup(NamedTuple):
    """Rounds on which a program fails in the same way. The pickles of release 2.0 hold these."""

    sentence: str
    rounds: list[Round]
    printed: str  # its error message for the first of them

    def finding(self) -> Finding:
        details = _example(self.rounds[0]) + excerpt_of(self.printed).quotation
        is_open = all(map(is_open_tie, self.rounds))
        return Finding(self.sentence, self.rounds, details, is_open=is_open)


def finding_of(sentence: str, wrong: Sequence[Reply]) -> Finding:
    rounds = [answer.round for answer in wrong]
    details = [*_example(rounds[0]), f"Its answer: {wrong[0].claim.text}."]
    if rounds[0].file:
        details.append(f"This is line {rounds[0].line} of {rounds[0].file}.")
    return Finding(sentence, rounds, details, is_open=all(map(is_open, wrong)))


def _example(played: Round) -> list[str]:
    if len(played.hands) == 1:
        return [line_of_round(played), f"The hand is: {played.scores[0]}."]
    why = explanation(played.winners, played.scores, played.lows, GAMES[played.game])
    return [line_of_round(played), f"{why}."]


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


def group_failures(failures: Iterable[Failure]) -> list[Finding]:
    groups = defaultdict(list)
    for failure in failures:
        groups[failure.error.id].append(failure)

    findings = []
    for alike in groups.values():
        error = alike[0].error
        rounds = [failure.round for failure in alike]
        where, *_ = shared_traits(rounds) or ["some rounds"]
        group = FailureGroup(f"It {error.problem} on {where}.", rounds, error.printed)
        findings.append(group.finding())
    return findings


def group_by_symptom(wrong: Sequence[Reply]) -> list[Finding]:
    """Group wrong answers by what they show, such as "A flush did not beat a straight"."""
    groups = defaultdict(list)
    for answer in clearest_first(wrong):
        groups[_symptom(answer.round)].append(answer)
    ranked = sorted(groups, key=lambda text: (all(map(is_open, groups[text])), -len(groups[text])))
    n_shown = _MOST_HEADINGS if len(ranked) <= _MOST_HEADINGS else _MOST_HEADINGS - 1
    shown = {text: groups[text] for text in ranked[:n_shown]}
    if rest := [answer for text in ranked[n_shown:] for answer in groups[text]]:
        shown["It is wrong in other ways."] = rest
    return [finding_of(text, group)._replace(is_named=False) for text, group in shown.items()]


def _matchup(played: Round) -> tuple[Category, Category]:
    """The categories of the best hand and of the next best."""
    best, second = sorted(played.scores, reverse=True)[:2]
    return best.category, second.category


def _symptom(played: Round) -> str:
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
    better, worse = category_phrase(best, game), category_phrase(second, game)
    return f"{better.capitalize()} did not beat {worse}."


def clearest_first(answers: Sequence[Reply]) -> list[Reply]:
    """The best example is from the user's own file, and says more than "Player 1 does not win"."""
    return sorted(answers, key=lambda each: (not each.round.file, each.claim is FIRST_DOES_NOT_WIN))
