"""Solvers that find their rounds in each of the usual ways, run as their authors would."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SAMPLE, needs_posix

from evaluator.judge.running import project

from .solvers import PRELUDE, PYTHON, needs, save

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
@pytest.mark.slow
def test_a_data_file(fits, home, reading, path, text, has_the_file):
    save("src/solve.py", f"{PRELUDE}{reading}\nprint(total(file))")
    if has_the_file:
        save(path, text)
    fits(f"{PYTHON} src/solve.py")


@pytest.mark.parametrize("text", [f"Hands\n{ROUNDS}", f"1000\r\n{ROUNDS}"], ids=["title", "count"])
def test_a_file_in_the_folder_that_the_program_could_not_read(fits, home, text):
    save("poker.txt", text)
    save("solve.py", PRELUDE + "print(total(open('poker.txt')))")
    fits(f"{PYTHON} solve.py")


def test_a_file_that_it_writes_is_not_taken_for_its_input(fits, home):
    body = (
        "lines = sys.stdin.read().split('\\n'); print(total(lines)); open('log.txt', 'x').close()"
    )
    save("solve.py", f"{PRELUDE}{body}\nimport os; os.remove('log.txt')")
    fits(f"{PYTHON} solve.py")


def test_a_hand_file_keeps_its_spelling(fits, home):
    rows = [",".join(card.capitalize() for card in line.split()) for line in LINES]
    save("hands.csv", "\ufeff" + "\n".join(rows) + "\n")
    body = "text = open('hands.csv', encoding='utf-8').read()\n"
    body += "assert text[0] == '\\ufeff' and text[2].islower() and ' ' not in text\n"
    save("solve.py", PRELUDE + body + "print(total(text[1:].replace(',', ' ').splitlines()))")
    fits(f"{PYTHON} solve.py")


@pytest.mark.parametrize(
    "pasted",
    [
        f'"""\n{ROUNDS}""".strip().split("\\n")',
        f"{ROUNDS!r}.splitlines()",
        repr(LINES[:200]),
        f"[' '.join(a + b) for a, b in {[[row.split()[:5], row.split()[5:]] for row in LINES]}]",
        "[" + "".join(f"array{tuple(line.split())},\n" for line in LINES) + "]",
    ],
    ids=["lines", "escapes", "list", "nested", "words between"],
)
@pytest.mark.parametrize("in_a_module", [False, True])
@pytest.mark.slow
def test_pasted_rounds(fits, home, pasted, in_a_module):
    # Neither an example nor a table of single hands is the input.
    others = f"assert outcome({LINES[0]!r}) < 0\ntable = {[line[:14] for line in LINES[:400]]}\n"
    others += f"assert table[0] == {LINES[0][:14]!r}\n"
    data = f"def array(*cards): return ' '.join(cards)\nrounds = {pasted}\n"
    if in_a_module:
        save("data.py", data)
        data = "from data import rounds\n"
    save("solve.py", f"{PRELUDE}{others}{data}print(total(rounds))")
    fits(f"{PYTHON} solve.py")


@pytest.mark.parametrize("name", ["poker.txt", "../other/mine.txt", "{home}/mine.txt"])
def test_a_hand_file_as_an_argument(fits, home, name):
    name = name.format(home=home.as_posix())
    save(name, ROUNDS)
    save("solve.py", PRELUDE + "print(total(open(sys.argv[1])))")
    fits(f'{PYTHON} solve.py "{name}"')


def test_a_program_that_would_hang_without_its_file(fits, home):
    save("../data/54.txt", ROUNDS)
    body = "import os\nwhile not os.path.exists('../data/54.txt'): pass\n"
    save("solve.py", PRELUDE + body + "print(total(open('../data/54.txt')))")
    fits(f"{PYTHON} solve.py")


def test_colours_are_ignored(fits, python):
    fits(python("print(f'\\x1b[1;3m\\x1b[32m{total(sys.stdin)}\\x1b[0m')"))


def test_a_module(fits, home):
    save("solve/__main__.py", "from .rules import total\nprint(total(open('data/54.txt')))")
    save("solve/rules.py", PRELUDE)
    save("data/54.txt", ROUNDS)
    fits(f"{PYTHON} -m solve")


def test_the_whole_work_tree_is_there(fits, home):
    save("../.git/HEAD", "")
    save("../lib/rules.py", PRELUDE)
    body = "import os, sys; sys.path.append('../lib'); assert not os.path.exists('../.git')\n"
    save("solve.py", body + "from rules import total; print(total(sys.stdin))")
    fits(f"{PYTHON} solve.py")


def test_a_missing_file_that_is_reported_calmly(fits, home):
    body = "try: print(total(open('hands')))\nexcept OSError as error: print(error)"
    save("solve.py", PRELUDE + body)
    fits(f"{PYTHON} solve.py")


@needs_posix
@pytest.mark.parametrize(
    "command",
    [".venv/bin/python solve.py", "sh run.sh", pytest.param("make -s", marks=needs("make"))],
)
def test_a_virtual_environment(fits, home, command):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    (packages,) = Path(".venv").glob("lib/*/site-packages")
    save(packages / "rules.py", PRELUDE)
    save("solve.py", "from rules import total; print(total(open('poker.txt')))")
    save("run.sh", ".venv/bin/python solve.py")
    save("Makefile", "run:\n\t.venv/bin/python solve.py\n")
    fits(command)


@needs("java", "javac")
def test_a_java_class(fits, home):
    save("Main.java", JAVA.replace("INPUT", 'Files.readAllLines(Paths.get("res/hands.txt"))'))
    save("res/hands.txt", ROUNDS)
    subprocess.run(["javac", "Main.java"], check=True)
    fits("java Main")


@needs("node")
def test_node_without_the_extension(fits, home):
    reading = 'fs.readFileSync(path.join(__dirname, "../data/54.txt"), "utf8").split("\\n")'
    save("src/54.js", NODE.replace("INPUT", reading))
    save("data/54.txt", ROUNDS.strip())
    fits("node src/54")


@needs_posix
@needs("node")
def test_node_packages_are_found_but_not_copied(fits, home, monkeypatch):
    monkeypatch.setattr(project, "MAX_FILES", 4)
    save("node_modules/lines/index.js", 'module.exports = text => text.trim().split("\\n")')
    writing = 'fs.mkdirSync("node_modules/.cache", {recursive: true})'
    save("a.js", NODE.replace("INPUT", 'require("lines")(fs.readFileSync(0, "utf8"))') + writing)
    fits("node a.js")
    assert os.listdir("node_modules") == ["lines"]


def compile_c(reading):
    subprocess.run(["cc", "-o", "solver", save("main.c", C.replace("INPUT", reading))], check=True)


@needs("cc")
@pytest.mark.parametrize(
    ("path", "has_the_file"),
    [("data/p054.txt", True), ("../data/p054.txt", True), ("hands.txt", False)],
)
def test_a_compiled_program_that_crashes_without_its_file(fits, home, path, has_the_file):
    compile_c(C_READING % path)
    if has_the_file:
        save(path, ROUNDS)
    fits("./solver")


@needs("cc")
def test_rounds_that_are_compiled_in(misfit, home):
    rounds = ",\n".join(f'"{line}"' for line in LINES)
    compile_c(f"const char *all[] = {{{rounds}, 0}}, *line; for (int i = 0; (line = all[i]); i++)")
    assert "It has its rounds compiled in" in misfit("./solver")


@needs_posix
@pytest.mark.parametrize("has_the_file", [True, False])
def test_an_absolute_path(misfit, home, has_the_file):
    path = home / "hands.txt"
    if has_the_file:
        save(path, ROUNDS)
    save("solve.py", f"{PRELUDE}print(total(open('{path}')))")
    report = misfit(f"{PYTHON} solve.py")
    assert f'opens the absolute path "{path}"' in report and "relative" in report


@needs_posix
def test_an_absolute_path_that_its_error_does_not_name(misfit, home):
    save("solve.py", f"try: open('{home}/54.txt')\nexcept OSError: raise SystemExit('No luck')")
    assert f'absolute path "{home}/54.txt"' in misfit(f"{PYTHON} solve.py")


def test_a_huge_folder_is_copied_only_in_part(misfit, fits, home, monkeypatch):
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
    fits(f"{PYTHON} solve.py")

    Path("solve.py").write_text("import absent")
    assert "We copy up to 40 files" in misfit(f"{PYTHON} solve.py")


# Hints

ADVICE = "{}", "--file", "absolute"


@pytest.mark.parametrize(
    ("body", "messages"),
    [
        ("sys.argv[1]", ["crashed with exit status 1", "{}", "IndexError"]),
        ("sys.exit('cannot open the file')", ["--file"]),
        ("open('hands.txt'); 1 / 0", ['our rounds at "hands.txt"', "ZeroDivisionError"]),
        ("open('table.bin')", ["No such file", "table.bin"]),
        ("import absent", ["ModuleNotFoundError"]),
        (
            "print('no input'); sys.exit(4)",
            ["failed with exit status 4", "no input", "{}", "--file"],
        ),
        ("while True: pass", ["did not finish within 0.2 s", "--timeout"]),
        ("while True: print('x' * 9999)", ["kept printing"]),
        ("print(376)", ["the same for", "{}", "--file"]),
        ("print(total(sys.stdin) + 1)", ["some easy rounds"]),
        ("1 / 0; here = '.'; open(here + '/grid.txt')", ["ZeroDivisionError"]),
    ],
)
def test_advice_is_given_only_where_it_could_help(misfit, python, body, messages):
    report = misfit(python(body), 0.2 if "pass" in body else 10)
    assert [message for message in messages if message not in report] == []
    assert [each for each in ADVICE if each in report and each not in messages] == []


@needs_posix
def test_no_hint_is_taken_from_a_file_of_the_same_name(misfit, home):
    save("hands.txt", ROUNDS)
    save("ann/poker.py", "print(376)")
    save("bo/poker.py", f"open('{home}/hands.txt')")
    assert "absolute" not in misfit(f"{PYTHON} ann/poker.py")


@needs_posix
def test_programs_that_cannot_be_started(misfit, write):
    assert misfit("./missing") == 'Not judged.\nIt could not be started: "./missing" was not found.'
    assert "name its interpreter" in misfit("./" + write("print(1)", "solver.jl"))
    assert "signal 9" in misfit("sh -c 'kill -9 $$'")
