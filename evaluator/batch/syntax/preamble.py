"""The lines above a file's first round: its titles, its comments and its header."""

import re
from collections.abc import Iterator

from evaluator.batch.counts import MOST_TITLES, SKIP_BAD
from evaluator.batch.options import Options
from evaluator.batch.syntax import messages
from evaluator.batch.syntax.grammar import MOST_CARDS_IN_A_TITLE, count_cards
from evaluator.batch.syntax.layout import Layout, Line
from evaluator.batch.syntax.names import names_in, owners_in
from evaluator.batch.syntax.rows import check_comment
from evaluator.batch.syntax.titles import changes_the_order
from evaluator.errors import InputError


class Preamble:
    """Keeps the lines until the first round shows which of them is the header."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.lines: list[Line] = []  # all that may be the header
        self.named_lines: dict[str, Line] = {}  # those that name everyone, by their punctuation
        self._titles: list[Line] = []
        self._comments: list[Line] = []

    def add(self, line: Line, is_comment: bool) -> None:
        (self._comments if is_comment else self._titles).append(line)
        if count_cards(line.text) > MOST_CARDS_IN_A_TITLE:
            return
        self.lines.append(line)
        named = {name.owner for name in names_in(line.text, self.options)}
        if named == set(owners_in(self.options)):
            self.named_lines[re.sub(r"[^\W_]", "", line.text)] = line

    def titles(self, header: Line | None = None) -> list[Line]:
        return [line for line in self._titles if not header or line.text != header.text]

    def skipped(self, layout: Layout) -> list[Line]:
        """The titles, unless they are so many that they must be rounds that we could not read."""
        titles = self.titles(layout.header)
        return titles if len(titles) <= MOST_TITLES else []

    def faults(self, layout: Layout) -> Iterator[InputError]:
        """An error for each line that proves to be bad, now that the layout is known."""
        if not self.skipped(layout):
            for line in self.titles(layout.header):
                cause = f"{messages.not_a_round(line.text)}, and more than {MOST_TITLES} such lines"
                cause += " stand above the first round"
                yield InputError(cause, line.number, hints=[SKIP_BAD])
        header = layout.header
        for line in self._comments:
            if header and line.number > header.number:
                try:
                    check_comment(line.text, self.options.round_size, layout.is_like_a_row)
                except InputError as error:
                    yield error.at_line(line.number, None)

    def repeatable(self, layout: Layout) -> frozenset[str]:
        """The lines that may come again between rounds, as they do where files were joined."""
        bad = {error.line for error in self.faults(layout)}
        texts = {line.text for line in self.lines if line.number not in bad}
        return frozenset(
            text for text in texts if not changes_the_order(text, layout, self.options)
        )
