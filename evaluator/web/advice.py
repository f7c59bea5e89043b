"""Rewords the reader's advice for the page, which has fields where the command line has flags."""

import re

_REWORDINGS = {
    "give --encoding utf-16": "set Encoding to utf-16",
    "give --encoding": "set Encoding",
    "with --columns": "in the Columns field",
    "with --skip-bad": "by ticking Skip bad lines",
    "give --no-comments": "use the command line, with --no-comments",  # the page has no such field
}
# Advice ends a clause. Matching only there leaves file names and quoted lines alone.
_ADVICE = re.compile(f"({'|'.join(_REWORDINGS)})(?=;|$)")
# A wrong number of cards, for which the reader has found no other cause.
_WRONG_COUNT = re.compile(
    r"(expected \d+ cards, found \d+|for each of \d+ players(, then \d+ for the board)?)$"
)


def for_page(message: str) -> str:
    if _WRONG_COUNT.search(message):
        message += "; check Game and Players"
    return _ADVICE.sub(lambda match: _REWORDINGS[match[0]], message)
