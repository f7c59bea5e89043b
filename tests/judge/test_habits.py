"""Solvers that find their rounds in each of the usual ways, run as their authors would."""

import os
import subprocess
from pathlib import Path

import pytest
from conftest import SAMPLE, needs_kernel, needs_posix

from evaluator.judge.running import project, workspace

from .solvers import PRELUDE, PYTHON, needs, save

pytestmark = pytest.mark.usefixtures("edge_cases_only")

ROUNDS = SAMPLE.read_text()
LINES = ROUNDS.splitlines()

# These three compare hands correctly. Each defines wins(line), and lacks only its input.
JAVA = """
import java.nio.file.*;
import java.util.*;
public class Main {
    static String key(String hand) {
        int[] count = new int[13];
        Set<Character> suits = new HashSet<>();
        for (String card : hand.trim().split(" ")) {
            count["23456789TJQKA".indexOf(card.charAt(0))]++;
            suits.add(card.charAt(1));
        }
        String shape = "", ranks = "";
        for (int n = 4; n > 0; n--)
            for (int rank = 12; rank >= 0; rank--)
                if (count[rank] == n) { shape += n; ranks += (char) ('b' + rank); }
        if (ranks.equals("nedcb")) ranks = "edcba";
        boolean straight = ranks.length() == 5 && ranks.charAt(0) - ranks.charAt(4) == 4;
        if (suits.size() == 1) shape = straight ? "5" : "313";
        else if (straight) shape = "312";
        return shape + " " + ranks;
    }
    public static void main(String[] arguments) throws Exception {
        int wins = 0;
        for (String line : INPUT)
            if (key(line.substring(0, 14)).compareTo(key(line.substring(14))) > 0) wins++;
        System.out.println(wins);
    }
}
"""
NODE = """
const fs = require("fs"), path = require("path");
function key(hand) {
    const values = hand.map(card => "23456789TJQKA".indexOf(card[0]) + 1);
    const copies = value => values.filter(other => other === value).length;
    let ranks = [...new Set(values)].sort((a, b) => copies(b) - copies(a) || b - a);
    let shape = ranks.map(copies).join("");
    if (ranks.join() === "13,4,3,2,1") ranks = [4, 3, 2, 1, 0];
    const straight = ranks[0] - ranks[4] === 4;
    if (hand.every(card => card[1] === hand[0][1])) shape = straight ? "5" : "313";
    else if (straight) shape = "312";
    return shape + " " + ranks.map(rank => rank.toString(16)).join("");
}
const rounds = INPUT.map(line => line.split(" "));
console.log(rounds.filter(cards => key(cards.slice(0, 5)) > key(cards.slice(5))).length);
"""
C = r"""
#include <stdio.h>
#include <string.h>
static long key(const char *hand) {
    const char *order = "23456789TJQKA";
    int count[13] = {0}, kinds = 0, most = 0, bits = 0, flush = 1;
    for (const char *card = hand; card < hand + 15; card += 3) {
        int rank = strchr(order, card[0]) - order;
        kinds += !count[rank]++;
        if (count[rank] > most) most = count[rank];
        bits |= 1 << rank;
        flush &= card[1] == hand[1];
    }
    long ranks = 0;
    for (int n = 4; n && bits != 0x100F; n--)
        for (int rank = 12; rank >= 0; rank--)
            if (count[rank] == n) ranks = ranks * 13 + rank;
    int straight = bits / (bits & -bits) == 31 || bits == 0x100F;
    int category = straight ? (flush ? 8 : 4) : flush ? 5
                 : kinds == 2 ? most + 3 : kinds == 3 ? most : 5 - kinds;
    return category * 1000000L + ranks;
}
int main(void) {
    int wins = 0;
    INPUT wins += key(line) > key(line + 15);
    printf("%d\n", wins);
}
"""
C_READING = 'char line[99]; FILE *file = fopen("%s", "r"); while (fgets(line, 99, file))'


@pytest.fixture
def is_right(judge):
    def is_right(command):
        status, report = judge(command, "--no-timing")
        assert status == 0 and report["rounds"] >= 1000, report["error"] or report["mistakes"]

    return is_right


BESIDE = "from pathlib import Path; file = (Path(__file__).parent / %r).open()"
SPLIT = "file = open('%s', newline='').read().split(%r)"
BY_SLICE = "file = [line[:-2] for line in %s]"


@pytest.mark.parametrize("has_the_file", [True, False])
@pytest.mark.parametrize(
    ("reading", "path", "text"),
    [
        (BESIDE % "poker.txt", "src/poker.txt", ROUNDS),
        (BESIDE % "../data/p054.txt", "data/p054.txt", ROUNDS),
        ("file = open('../data/p054.txt')", "../data/p054.txt", ROUNDS),
        ("file = open('inputs/54 hands.txt')", "inputs/54 hands.txt", ROUNDS),
        (SPLIT % ("hands", "\n"), "hands", ROUNDS.strip()),
        (SPLIT % ("poker.txt", "\r\n"), "poker.txt", "\r\n".join(LINES)),
        (BY_SLICE % "open('p.txt', newline='')", "p.txt", ROUNDS.replace("\n", "\r\n")),
        ("file = open('in.txt'); file = [next(file) for _ in range(int(next(file)))]", "in.txt",
         f"5\n{ROUNDS[:150]}"),
    ],
    ids=["beside", "above", "outside", "space", "unended", "crlf split", "crlf slice", "count"],
)  # fmt: skip
def test_a_data_file(is_right, home, reading, path, text, has_the_file):
    save("src/solve.py", f"{PRELUDE}{reading}\nprint(total(file))")
    if has_the_file:
        save(path, text)
    is_right(f"{PYTHON} src/solve.py")


@pytest.mark.parametrize("text", [f"Hands\n{ROUNDS}", f"1000\r\n{ROUNDS}"], ids=["title", "count"])
def test_a_file_in_the_folder_that_the_program_could_not_read(is_right, home, text):
    save("poker.txt", text)
    save("solve.py", PRELUDE + "print(total(open('poker.txt')))")
    is_right(f"{PYTHON} solve.py")


@needs_kernel
def test_a_timed_file_keeps_its_line_ends(judge, home, monkeypatch):
    monkeypatch.setattr(workspace, "_LINES_PER_BLOCK", 300)
    save("54.txt", "\r\n".join(LINES))
    save("solve.py", PRELUDE + SPLIT % ("54.txt", "\r\n") + "\nprint(total(file))")
    status, report = judge(f"{PYTHON} solve.py")
    assert (status, report["error"]) == (0, None) and report["startup_seconds"] is not None


def test_a_file_that_it_writes_is_not_taken_for_its_input(is_right, home):
    body = (
        "lines = sys.stdin.read().split('\\n'); print(total(lines)); open('log.txt', 'x').close()"
    )
    save("solve.py", f"{PRELUDE}{body}\nimport os; os.remove('log.txt')")
    is_right(f"{PYTHON} solve.py")


def test_a_hand_file_keeps_its_spelling(is_right, home):
    rows = [",".join(card.capitalize() for card in line.split()) for line in LINES]
    save("hands.csv", "\ufeff" + "\n".join(rows) + "\n")
    body = "text = open('hands.csv', encoding='utf-8').read()\n"
    body += "assert text[0] == '\\ufeff' and text[2].islower() and ' ' not in text\n"
    save("solve.py", PRELUDE + body + "print(total(text[1:].replace(',', ' ').splitlines()))")
    is_right(f"{PYTHON} solve.py")


@pytest.mark.parametrize(
    "pasted",
    [
        f'"""\n{ROUNDS}""".strip().split("\\n")',
        f"{ROUNDS!r}.splitlines()",
        repr(LINES[:200]),
        f"[' '.join(a + b) for a, b in {[[row.split()[:5], row.split()[5:]] for row in LINES]}]",
    ],
    ids=["lines", "escapes", "list", "nested"],
)
@pytest.mark.parametrize("in_a_module", [False, True])
def test_pasted_rounds(is_right, home, pasted, in_a_module):
    # Neither an example nor a table of single hands is the input.
    others = f"assert outcome({LINES[0]!r}) < 0\ntable = {[line[:14] for line in LINES[:400]]}\n"
    others += f"assert table[0] == {LINES[0][:14]!r}\n"
    data = f"rounds = {pasted}\n"
    if in_a_module:
        save("data.py", data)
        data = "from data import rounds\n"
    save("solve.py", f"{PRELUDE}{others}{data}print(total(rounds))")
    is_right(f"{PYTHON} solve.py")


@needs_kernel
def test_pasted_rounds_are_timed_at_their_own_length(cli, home):
    save("solve.py", f"{PRELUDE}print(total({LINES}))")
    status, out, _ = cli("judge", f"{PYTHON} solve.py")
    assert status == 0 and "has the rounds in its source" in out and "in 1,000 rounds" in out


@pytest.mark.parametrize("name", ["poker.txt", "../other/mine.txt", "{home}/mine.txt"])
def test_a_hand_file_as_an_argument(is_right, home, name):
    name = name.format(home=home.as_posix())
    save(name, ROUNDS)
    save("solve.py", PRELUDE + "print(total(open(sys.argv[1])))")
    is_right(f'{PYTHON} solve.py "{name}"')


def test_a_program_that_would_hang_without_its_file(is_right, home):
    save("../data/54.txt", ROUNDS)
    body = "import os\nwhile not os.path.exists('../data/54.txt'): pass\n"
    save("solve.py", PRELUDE + body + "print(total(open('../data/54.txt')))")
    is_right(f"{PYTHON} solve.py")


def test_a_module(is_right, home):
    save("solve/__main__.py", "from .rules import total\nprint(total(open('data/54.txt')))")
    save("solve/rules.py", PRELUDE)
    save("data/54.txt", ROUNDS)
    is_right(f"{PYTHON} -m solve")


def test_the_whole_work_tree_is_there(is_right, home):
    save("../.git/HEAD", "")
    save("../lib/rules.py", PRELUDE)
    body = "import os, sys; sys.path.append('../lib'); assert not os.path.exists('../.git')\n"
    save("solve.py", body + "from rules import total; print(total(sys.stdin))")
    is_right(f"{PYTHON} solve.py")


def test_a_count_on_standard_input(cli, home):
    body = "for _ in range(int(input())): print(['Tie', 'Player 1', 'Player 2'][outcome(input())])"
    save("solve.py", PRELUDE + body)
    status, out, _ = cli("judge", f"{PYTHON} solve.py", "--no-timing")
    assert status == 0 and "number of rounds on the first line" in out


def test_a_missing_file_that_is_reported_calmly(is_right, home):
    body = "try: print(total(open('hands')))\nexcept OSError as error: print(error)"
    save("solve.py", PRELUDE + body)
    is_right(f"{PYTHON} solve.py")


@needs_posix
def test_a_virtual_environment_runs_where_it_is(is_right, home):
    save("venv/pyvenv.cfg", "")
    save("venv/bin/python", f'#!/bin/sh\ntest "$0" = {home}/venv/bin/python && exec {PYTHON} "$@"')
    os.chmod("venv/bin/python", 0o755)
    save(
        "solve.py",
        PRELUDE + "import os; assert not os.path.exists('venv'); print(total(sys.stdin))",
    )
    is_right("venv/bin/python solve.py")


@needs("java", "javac")
def test_a_java_class(is_right, home):
    save("Main.java", JAVA.replace("INPUT", 'Files.readAllLines(Paths.get("res/hands.txt"))'))
    save("res/hands.txt", ROUNDS)
    subprocess.run(["javac", "Main.java"], check=True)
    is_right("java Main")


@needs("node")
def test_node_without_the_extension(is_right, home):
    reading = 'fs.readFileSync(path.join(__dirname, "../data/54.txt"), "utf8").split("\\n")'
    save("src/54.js", NODE.replace("INPUT", reading))
    save("data/54.txt", ROUNDS.strip())
    is_right("node src/54")


@needs_posix
@needs("node")
def test_node_packages_are_found_but_not_copied(is_right, home, monkeypatch):
    monkeypatch.setattr(project, "MAX_FILES", 4)
    save("node_modules/lines/index.js", 'module.exports = text => text.trim().split("\\n")')
    writing = 'fs.mkdirSync("node_modules/.cache", {recursive: true})'
    save("a.js", NODE.replace("INPUT", 'require("lines")(fs.readFileSync(0, "utf8"))') + writing)
    is_right("node a.js")
    assert os.listdir("node_modules") == ["lines"]


def compile_c(reading):
    subprocess.run(["cc", "-o", "solver", save("main.c", C.replace("INPUT", reading))], check=True)


@needs("cc")
@pytest.mark.parametrize(
    ("path", "has_the_file"),
    [("data/p054.txt", True), ("../data/p054.txt", True), ("hands.txt", False)],
)
def test_a_compiled_program_that_crashes_without_its_file(is_right, home, path, has_the_file):
    compile_c(C_READING % path)
    if has_the_file:
        save(path, ROUNDS)
    is_right("./solver")


@needs("cc")
def test_rounds_that_are_compiled_in(judge, home):
    rounds = ",\n".join(f'"{line}"' for line in LINES)
    compile_c(f"const char *all[] = {{{rounds}, 0}}, *line; for (int i = 0; (line = all[i]); i++)")
    assert judge("./solver")[1]["error"].startswith("It has its rounds compiled in")


@needs_posix
@pytest.mark.parametrize("has_the_file", [True, False])
def test_an_absolute_path(judge, home, has_the_file):
    path = home / "hands.txt"
    if has_the_file:
        save(path, ROUNDS)
    save("solve.py", f"{PRELUDE}print(total(open('{path}')))")
    assert judge(f"{PYTHON} solve.py")[1]["error"] == (
        f'It opens the absolute path "{path}", so it cannot see our rounds.'
        " Make that path relative."
    )


@needs_posix
def test_an_absolute_path_that_its_error_does_not_name(judge, home):
    save("solve.py", f"try: open('{home}/54.txt')\nexcept OSError: raise SystemExit('No luck')")
    assert f'absolute path "{home}/54.txt"' in judge(f"{PYTHON} solve.py")[1]["error"]


def test_a_huge_folder_is_copied_only_in_part(judge, is_right, home, monkeypatch):
    monkeypatch.setattr(project, "MAX_FILES", 40)
    monkeypatch.setattr(project, "MAX_BYTES", 10_000)
    for number in range(100):
        save(f"{number}.jpg", "")
        save(f"downloads/{number}.zip", "")
    save("film.mp4", "x" * 10_001)
    save("downloads/table.zip", "needed")
    save("rules/five/__init__.py", PRELUDE)
    body = "import os, sys; from rules.five import total\n"
    body += "assert sum(len(files) for _, _, files in os.walk('.')) < 50\n"
    body += (
        "assert not os.path.exists('film.mp4') and open('downloads/table.zip').read() == 'needed'\n"
    )
    save("solve.py", body + "print(total(sys.stdin))")
    is_right(f"{PYTHON} solve.py")

    Path("solve.py").write_text("import absent")
    assert "We copy up to 40 files" in judge(f"{PYTHON} solve.py")[1]["error"]
