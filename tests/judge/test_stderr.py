"""Reading the error messages of other languages."""

import pytest

from evaluator.judge.running.errors import excerpt_of, missing_path

from .solvers import needs, save


@needs("node")
def test_the_message_is_shown_though_a_stack_follows(misfit, home):
    save("a.js", "const go = n => { if (!n) throw new Error('bad card'); go(n - 1) }; go(500)")
    report = misfit("node a.js").splitlines()
    assert len(report) <= 8 and any(line.endswith("bad card") for line in report)
    assert "poker-judge-" not in "".join(report)


@pytest.mark.parametrize(
    ("printed", "message"),
    [
        (
            "Traceback:\n  raise KeyError\nKeyError: 1\n\nAnd then:\nValueError: 2\n",
            "ValueError: 2",
        ),
        ("panic: bad card\n\ngoroutine 1:\n" + "main.go()\n" * 9, "panic: bad card"),
        ("thread 'main' panicked at a.rs:1:2:\nbad card\nnote: run with", "bad card"),
        ("java.lang.Exception: bad\n" + "\tat Main.go\n" * 9, "java.lang.Exception: bad"),
        ("first\nlast words\n", "last words"),
    ],
)
def test_the_line_with_the_message(printed, message):
    excerpt = excerpt_of(printed)
    assert excerpt.message == message and message in excerpt.lines


@pytest.mark.parametrize(
    "printed",
    [
        "FileNotFoundError: [Errno 2] No such file or directory: 'in/54.txt'",
        "FileNotFoundError: in/54.txt not found.",
        "Error: ENOENT: no such file or directory, open 'in/54.txt'",
        "java.io.FileNotFoundException: in/54.txt (No such file or directory)",
        "java.nio.file.NoSuchFileException: in/54.txt\r\n\tat Main",
        "System.IO.FileNotFoundException: Could not find file 'in/54.txt'.",
        "panic: open in/54.txt: no such file or directory",
        "No such file or directory @ rb_sysopen - in/54.txt (Errno::ENOENT)",
        "PHP Warning: fopen(in/54.txt): Failed to open stream: No such file or directory",
        "solver: in/54.txt: openFile: does not exist (No such file or directory)",
        "cat: in/54.txt: No such file or directory",
    ],
)
def test_a_missing_path(printed):
    assert missing_path(printed) == "in/54.txt"


def test_a_missing_script_is_not_missing_data():
    assert not missing_path("python3: can't open file 'a.py': [Errno 2] No such file or directory")
