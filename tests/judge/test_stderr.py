"""Reading the error messages of other languages."""

import subprocess

import pytest

from evaluator.judge.running.stderr import excerpt_of, missing_path

from .solvers import needs, save

DEEP_JAVA = """public class Main {
    static void go(int n) { if (n == 0) throw new IllegalStateException("bad card"); go(n - 1); }
    public static void main(String[] arguments) { go(500); }
}"""


@pytest.mark.parametrize(
    ("name", "source", "build", "command"),
    [
        pytest.param("Main.java", DEEP_JAVA, "javac", "java Main", marks=needs("java", "javac")),
        pytest.param("a.js", "throw new Error('bad card')", "", "node a.js", marks=needs("node")),
        pytest.param(
            "a.rs",
            'fn main() { panic!("bad card") }',
            "rustc",
            "env RUST_BACKTRACE=1 ./a",
            marks=needs("rustc"),
        ),
    ],
    ids=["java", "node", "rust"],
)
def test_the_message_is_shown_though_a_stack_follows(cli, home, name, source, build, command):
    save(name, source)
    if build:
        subprocess.run([build, name], check=True)
    report = cli("judge", command)[1].splitlines()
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
