"""Imports run one way, and a tally loads only what it needs."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

from conftest import ROOT, SAMPLE, needs_kernel

# As in CONTRIBUTING.md. A part may import only itself and the parts in later rows.
LAYERS = [
    {"cli"},
    {"web"},
    {"judge"},
    {"dealer"},
    {"batch", "odds"},
    {"hands", "arrays"},
    {"kernel"},
    {"rules"},
    {"parallel", "processes", "progress", "system", "errors", "records", "pickles"},
]
PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "evaluator").rglob("*.py")
}


def imports_of(module):
    """Every module of ours that it imports, inside functions and for type checking too."""
    found = set()
    for node in ast.walk(ast.parse(PATHS[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                found.add(submodule if submodule in PATHS else node.module)
    return found & PATHS.keys() - {"evaluator"}


GRAPH = {module: imports_of(module) for module in PATHS if module != "evaluator"}


def layer_of(module):
    return next(row for row, parts in enumerate(LAYERS) if module.split(".")[1] in parts)


def test_no_module_imports_from_a_higher_layer():
    pairs = [(module, other) for module, others in GRAPH.items() for other in others]
    assert ("evaluator.batch.scan", "evaluator.batch.reader") in pairs
    assert [pair for pair in pairs if layer_of(pair[1]) < layer_of(pair[0])] == []


def test_there_is_no_import_cycle():
    assert len(list(TopologicalSorter(GRAPH).static_order())) == len(GRAPH)


PLAIN_TALLY = {
    "": "errors parallel pickles progress records system",
    ".cli": "inputs output report tally writer",
    ".batch": "counts options reader scan scorer source tally warm",
    ".kernel": "_native files",
    ".rules": "cards games pots",
}
STANDARD = "__future__ collections.abc contextlib enum errno functools gc io os"


def loaded_by(code):
    command = [sys.executable, "-S", "-c", f"import sys; {code}; print(*sys.modules)"]
    return set(subprocess.check_output(command, cwd=ROOT, text=True).splitlines()[-1].split())


@needs_kernel
def test_a_plain_tally_loads_only_the_listed_modules():
    allowed = loaded_by(f"import {STANDARD.replace(' ', ', ')}")
    allowed |= loaded_by("import evaluator")  # and its stand-ins for the modules of old pickles
    for package, names in PLAIN_TALLY.items():
        allowed |= {f"evaluator{package}", *(f"evaluator{package}.{n}" for n in names.split())}
    loaded = loaded_by(f"from evaluator.cli import main; main([{str(SAMPLE)!r}])")
    assert "evaluator.batch.scorer" in loaded
    assert loaded - allowed == set() and not loaded & {"re", "typing", "argparse", "importlib"}


@needs_kernel
def test_one_score_does_not_list_them_all():
    code = "from evaluator import score; from evaluator.rules.scores import scores_by_rating as all"
    code += "; score('AsKsQsJsTs'); score('2c3c4c5c7d'); assert not all.cache_info().currsize"
    assert "typing" not in loaded_by(code)
