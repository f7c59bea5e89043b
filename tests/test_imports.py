"""Imports run one way, and a tally loads only what it needs."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest
from conftest import ROOT, SAMPLE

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
    {"parallel", "processes", "progress", "system", "errors", "pickles"},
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


@pytest.mark.parametrize("flags", [[], ["-q"]])
def test_a_small_tally_loads_nothing_slow(flags):
    code = "import sys; from evaluator.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-S", "-c", code, SAMPLE, *flags], cwd=ROOT)
    loaded = set(printed.decode().splitlines()[-1].split())
    assert "evaluator.batch.scorer" in loaded
    slow = {"dataclasses", "numpy", "json", "csv", "threading", "concurrent.futures"}
    ours = {
        "evaluator.processes",
        "evaluator.hands",
        "evaluator.odds",
        "evaluator.judge",
        "evaluator.batch.table",
    }
    assert not loaded & (slow | ours)
