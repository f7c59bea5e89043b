"""Prints the benchmarks as Markdown tables, or publishes them in docs/performance.md."""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.chart import bar_chart
from benchmarks.process import TITLE
from benchmarks.timing import ROOT

SECTIONS = ["process", "rounds", "spellings", "columns", "hands", "equity", "spots"]
MARK = "<!-- From here on, this page is written by `make bench BENCH=--publish`. -->"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", help=f"default: {' '.join(SECTIONS)}")
parser.add_argument("--publish", action="store_true", help="run all, and rewrite the docs' figures")
arguments = parser.parse_args()

tables = []
for section in SECTIONS if arguments.publish else arguments.sections or SECTIONS:
    with tempfile.TemporaryDirectory() as folder:
        for table in import_module(f"benchmarks.{section}").tables(Path(folder)):
            print(table.markdown(), end="\n\n", flush=True)
            tables.append(table)

if arguments.publish:
    page = ROOT / "docs" / "performance.md"
    method = page.read_text().partition(MARK)[0]
    page.write_text("\n\n".join([method + MARK, *(table.markdown() for table in tables)]) + "\n")
    chart = bar_chart(next(table for table in tables if table.title == TITLE))
    (ROOT / "docs" / "speed.svg").write_text(chart)
