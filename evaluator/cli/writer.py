"""Writes what a command found, in the format that was asked for.

A command's `run` returns a `Report`, and never learns the format. To add a format, add a function
to `WRITERS`, and a printer to each.py, which writes as it reads and so has no report.
"""

import sys
from collections.abc import Callable, Iterable, Mapping

from evaluator.errors import printable

Fields = Mapping[str, object]


class Paragraphs(str):
    """Text of our own that keeps its line ends in a CSV."""


class Report:
    """What a command found.

    Attributes:
        records: The results. Their values may be lists, or further records.
        print_text: Lays the same results out for a person.
        rows: The results as one flat table, if the records are not that already.
        notes: Lines for standard error, which follow the results in any format.
        status: The exit status.
    """

    def __init__(
        self,
        records: Iterable[Fields],
        print_text: Callable[[], None],
        *,
        rows: Iterable[Fields] | None = None,
        notes: Iterable[str] = (),
        status: int = 0,
    ) -> None:
        self.records = records
        self.print_text = print_text
        self.rows = records if rows is None else rows
        self.notes = notes
        self.status = status


def write(report: Report, format: str) -> None:
    WRITERS[format](report)
    sys.stdout.flush()  # so that the notes come last, if both streams go to one place
    for note in report.notes:
        print(printable(note), file=sys.stderr)


def _write_text(report: Report) -> None:
    report.print_text()


def _write_json(report: Report) -> None:
    import json

    for record in report.records:
        print(json.dumps(record))


def _write_csv(report: Report) -> None:
    for number, row in enumerate(report.rows):
        if number == 0:
            print(",".join(row))
        print(",".join(map(csv_cell, row.values())))


WRITERS = {"text": _write_text, "json": _write_json, "csv": _write_csv}


def csv_cell(value: object) -> str:
    """One field. A list is its items between spaces, and text is never taken for a formula."""
    import csv
    import io
    import re

    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    if isinstance(value, str):
        lines = value.splitlines() if isinstance(value, Paragraphs) else [value]
        # In many locales, Excel also starts a cell after a semicolon or a tab.
        guarded = (re.sub(r"""(^|[;\t])(?=[\s"]*[=+@-])""", r"\1'", line) for line in lines)
        value = "\n".join(map(printable, guarded))
    elif isinstance(value, bool):
        value = str(value).lower()
    if value in (None, ""):
        return ""
    cell = io.StringIO()
    csv.writer(cell).writerow([value])
    return cell.getvalue().removesuffix("\r\n")
