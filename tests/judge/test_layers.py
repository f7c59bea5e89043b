"""Only the command line knows how its options are spelled."""

import ast
import re

from conftest import ROOT


def test_no_text_in_judge_names_a_flag():
    texts = [
        node.value
        for path in (ROOT / "evaluator" / "judge").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert "It missed a tie." in texts
    assert [text for text in texts if re.search(r"--[a-z]", text)] == []
