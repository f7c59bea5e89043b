"""The examples in the README and the docs run, and print what they show."""

import ast
import doctest
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT, needs_kernel, needs_posix

import evaluator

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
# Times, speeds, engines and threads differ from one run to the next.
VARYING = (
    r"[\d.]+ [mun]?s\b|[\d,]+ per second|avx512|avx2|neon|scalar|\d+ threads?"
    r'|"(seconds|(warm_)?ns_per_round|threads)": [\d.e-]+|"cpu": "[^"]*"'
)
MAIN_WITH_SHORT_TIMING = f"""
import runpy, sys
sys.path.insert(0, {str(ROOT)!r})
if "judge" in sys.argv:
    from evaluator.judge import timing
    timing.MAX_ROUNDS, timing.TURNS = 10_000, 2
runpy.run_path({str(ROOT / "main.py")!r}, run_name="__main__")
"""


def blocks(language):
    for page in PAGES:
        if found := re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            yield pytest.param("\n".join(found), id=page.name, marks=[needs_kernel, needs_posix])


@pytest.fixture
def clone(tmp_path, monkeypatch):
    (tmp_path / "main.py").write_text(MAIN_WITH_SHORT_TIMING)
    for folder in "data", "benchmarks":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)


def check_examples(text, names):
    examples = doctest.DocTestParser().get_doctest(text, names, "docs", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize("text", list(blocks("pycon")))
@pytest.mark.slow
def test_python_examples(clone, text):
    check_examples(text, {})


def docstrings_with_examples():
    """They are read from the source, because doctest's own search misses cached properties."""
    for path in sorted((ROOT / "evaluator").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                text = ast.get_docstring(node) or ""
                if ">>> " in text:
                    name = getattr(node, "name", "module")
                    yield pytest.param(text, id=f"{path.relative_to(ROOT)}:{name}")


@needs_kernel
@needs_posix
@pytest.mark.parametrize("text", list(docstrings_with_examples()))
@pytest.mark.slow
def test_examples_in_docstrings(clone, text):
    check_examples(text, {name: getattr(evaluator, name) for name in evaluator.__all__})


@pytest.mark.parametrize("name", evaluator.__all__)
def test_every_public_name_has_an_example(name):
    assert ">>> " in getattr(evaluator, name).__doc__


@pytest.mark.parametrize("text", list(blocks("console")))
def test_shell_examples(clone, text):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        status = re.search(r"# exits with (\d)$", command)
        run = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        printed, shown = (re.sub(VARYING, "", each).strip() for each in (run.stdout, shown))
        assert printed == shown, command
        assert run.returncode == (int(status[1]) if status else 0), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def run_uci_recipe(rows):
    """Runs the recipe as it is printed, but on these rows."""
    section = (ROOT / "docs" / "recipes.md").read_text("utf-8").partition("## The UCI")[2]
    names = {}
    for example in doctest.DocTestParser().get_examples(section.partition("```\n")[0]):
        exec(example.source, names)
        names["rows"] = rows
    return names["classes"].tolist()


@needs_kernel
@pytest.mark.parametrize("dtype", [np.uint8, np.int8, int])
def test_the_uci_recipe_takes_any_integers_and_refuses_those_out_of_range(dtype):
    royal_flush = np.array([[2, 1, 2, 10, 2, 11, 2, 12, 2, 13, 9]], dtype)
    assert run_uci_recipe(royal_flush) == [9]
    for column, value in (0, 0), (0, 5), (1, 0), (1, 14):
        rows = royal_flush.copy()
        rows[0, column] = value
        with pytest.raises(ValueError, match="invalid entry"):
            run_uci_recipe(rows)


def small_files():
    """The rows of the table that input.md starts with."""
    text = (ROOT / "docs" / "input.md").read_text("utf-8")
    return re.findall(r"^\| `(.*?)` \|(.*?)\| (.*) \|$", text, re.MULTILINE)


@pytest.mark.parametrize(("file", "options", "result"), small_files(), ids=range(12))
def test_the_table_of_small_files(cli, write, file, options, result):
    path = write(file.replace("`<br>`", "\n"))
    status, printed, notes = cli(path, "--each", *options.strip(" `").split())
    if result.startswith("It is an error"):
        assert status == 1
    else:
        assert status == 0 and result[: len("Player 1 wins")] in printed
        assert ("note" in notes) == ("note" in result)
