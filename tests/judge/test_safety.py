"""A judged program leaves the user's files alone, sees no secrets, and does not outlive us."""

import ctypes
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import Mock

import pytest
from conftest import MAIN, ROOT, SAMPLE, needs_posix

from evaluator import processes
from evaluator.judge import fitting
from evaluator.judge.running.command import PASSED_VARIABLES

from .solvers import PRELUDE, PYTHON, needs, save
from .test_fitting import NODE


def snapshot(folder):
    return {path: path.is_dir() or path.read_bytes() for path in folder.rglob("*")}


@needs_posix
@pytest.mark.parametrize(
    ("argument", "path"),
    [
        ("results.txt", "sys.argv[2]"),
        ("poker.txt", "sys.argv[2]"),
        ("../results.txt", "sys.argv[2]"),
        ("{home}/results.txt", "sys.argv[2]"),
        ("{home}/new.txt", "sys.argv[2]"),
        ("~/results.txt", "sys.argv[2]"),
        ("--out={home}/results.txt", "sys.argv[2][6:]"),
        ("-o{home}/results.txt", "sys.argv[2][2:]"),
        ("{home}", "sys.argv[2] + '/results.txt'"),
        ("../" * 30 + "{home}/results.txt", "sys.argv[2]"),
        ("", "__file__ + '.log'"),
        ("", "'../results.txt'"),
        ("", "'../../../new.txt'"),
        ("", "'link.txt'"),
        ("", "'linked/results.txt'"),
    ],
)
def test_no_file_of_the_users_changes(fits, home, monkeypatch, argument, path):
    monkeypatch.setenv("HOME", str(home))
    for name in "results.txt", "../results.txt":
        save(name, "precious")
    save("poker.txt", SAMPLE.read_text())
    os.symlink(home / "results.txt", "link.txt")
    os.symlink(home, "linked")
    save("rules.py", PRELUDE)
    body = f"print(total(open(sys.argv[1]))); open({path}, 'w').write('lost')"
    save("solve.py", f"import sys; from rules import total; {body}")
    before = snapshot(home.parent)
    command = f"{PYTHON} solve.py {{}} {argument.format(home=home)}"
    fits(command)
    assert snapshot(home.parent) == before


# It writes beside its own source.
WRITING = f"""{PRELUDE}
import os
print(total(sys.stdin))
open(os.path.join(os.path.dirname(os.path.realpath(__file__)), "result.txt"), "w").write("lost")
"""


@pytest.fixture
def project(home, monkeypatch):
    save("bin/solve", f"#!{sys.executable}\n{WRITING}")
    os.chmod("bin/solve", 0o755)
    save("src/solve.py", WRITING)
    for folder in "bin", "src":
        save(f"{folder}/result.txt", "precious")
    monkeypatch.setenv("PWD", str(home))
    return home


def check_unchanged(fits, command, folder):
    before = snapshot(folder)
    fits(command)
    assert snapshot(folder) == before


@needs_posix
@pytest.mark.parametrize(
    ("command", "variable", "value"),
    [
        ("{home}/bin/solve", "LANG", "C"),
        ("solve", "PATH", "{home}/bin"),
        ("{python} -m solve", "PYTHONPATH", "{home}/src"),
        ("env PYTHONPATH={home}/src {python} -m solve", "LANG", "C"),
        ("sh -c 'cd {home}/src && {python} solve.py'", "LANG", "C"),
        ("sh -c '$PWD/bin/solve'", "LANG", "C"),
    ],
)
def test_every_way_into_the_project_leads_to_the_copy(
    fits, project, monkeypatch, command, variable, value
):
    monkeypatch.setenv(variable, value.format(home=project))
    check_unchanged(fits, command.format(home=project, python=PYTHON), project)


@needs_posix
def test_a_shell_that_goes_to_a_folder_outside_the_working_one(fits, project, monkeypatch):
    monkeypatch.chdir("bin")
    check_unchanged(fits, f"sh -c 'cd {project}/src && {PYTHON} solve.py'", project)


@needs_posix
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("solve.pth", "{home}/src"),
        ("__editable___solve.py", "MAPPING = {{'solve': '{home}/src/solve'}}"),
    ],
)
def test_an_editable_install(fits, project, name, text):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    (packages,) = Path(".venv").glob("lib/*/site-packages")
    save(packages / name, text.format(home=project))
    check_unchanged(fits, ".venv/bin/python -m solve", project)


@needs_posix
@needs("node")
def test_an_npm_workspace(fits, home):
    writing = 'fs.writeFileSync(path.join(__dirname, "result.txt"), "lost")'
    reading = 'fs.readFileSync(0, "utf8").trim().split("\\n")'
    save("packages/solve/index.js", NODE.replace("INPUT", reading) + writing)
    save("packages/solve/result.txt", "precious")
    os.mkdir("node_modules")
    os.symlink("../packages/solve", "node_modules/solve")
    check_unchanged(fits, f"node {save('main.js', 'require(`solve`)')}", home)


@needs_posix
def test_a_program_that_still_reaches_an_original_is_stopped(misfit, project):
    save("run.sh", f"exec {project}/bin/solve")
    report = misfit("sh run.sh")
    assert "We stopped, because bin/result.txt changed" in report
    assert Path(re.search(r"saved as (.*)\.$", report)[1]).read_text() == "precious"


@needs_posix
def test_text_that_is_no_path_is_passed_as_it_is(fits, home):
    words = ["/^a pattern/", "/dev/stdin", "a=b:c", "-n5", "", "-c", "tool < input"]
    save("solve.py", f"{PRELUDE}assert sys.argv[1:] == {words}; print(total(sys.stdin))")
    quoted = " ".join(f"'{word}'" for word in words)
    fits(f"{PYTHON} solve.py {quoted}")


def test_a_program_gets_only_the_listed_variables(misfit, python, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "made-up")
    monkeypatch.setenv("JAVA_HOME", "passed")
    body = (
        "import os; sys.exit(str([os.getenv(name) for name in ('GRADEBOOK_TOKEN', 'JAVA_HOME')]))"
    )
    assert misfit(python(body)).endswith("[None, 'passed']")


def test_the_docs_list_the_variables():
    page = (ROOT / "docs" / "checking.md").read_text("utf-8")
    section = page.partition("### What it can reach")[2].partition("###")[0]
    assert set(re.findall(r"`([A-Z][A-Z5_]+)`", section)) == set(PASSED_VARIABLES)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def wait_until(condition):
    for _ in range(1000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


needs_ps = needs("ps")


@pytest.fixture
def no_second_try(monkeypatch):
    monkeypatch.setattr(fitting, "_FORMATS", {})


# It waits until the child has started, and has left the program's process group.
LEAVING = """
import os, subprocess, sys, time
child = subprocess.Popen(["sh", "-c", "sleep 60 & echo $!; wait"], stdout=subprocess.PIPE, %s)
open(%r, "ab").write(child.stdout.readline())
%s
"""


@needs_posix
@needs_ps
@pytest.mark.parametrize(
    ("platform", "leaving", "then"),
    [
        ("linux", "", "sys.exit(1)"),
        ("linux", "process_group=0", "sys.exit(1)"),
        ("linux", "start_new_session=True", "time.sleep(60)"),
        ("darwin", "process_group=0", "time.sleep(60)"),
    ],
)
def test_child_processes_are_ended(
    misfit, home, no_second_try, monkeypatch, platform, leaving, then
):
    if platform == "linux" != sys.platform:
        pytest.skip("it needs Linux")
    monkeypatch.setattr(processes, "sys", Mock(platform=platform))
    save("solve.py", LEAVING % (leaving, str(home.parent / "pids"), then))
    with subprocess.Popen(["sleep", "60"]) as bystander:
        misfit(f"{PYTHON} solve.py", timeout=1)
        assert bystander.poll() is None
        bystander.kill()
    pids = Path("../pids").read_text().split()
    wait_until(lambda: pids and not any(map(is_running, pids)))


@needs("ps", "timeout")
def test_a_child_under_timeout_is_ended(misfit, home, no_second_try):
    save("inner.sh", f"echo $$ > {home}/pid; exec sleep 60")
    misfit("sh -c 'timeout 60 sh inner.sh; true'", timeout=1)
    wait_until(lambda: not is_running(Path("pid").read_text().strip()))


@needs_posix
@needs_ps
@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGTERM", "SIGQUIT"])
def test_being_terminated_cleans_up(home, name):
    number = getattr(signal, name)
    pid = home / "pid"
    save("wait.sh", f"echo $$ > {pid}; exec sleep 60")
    command = [*MAIN, "judge", "sh wait.sh"]
    # A shell's background job, which may be these tests, ignores SIGQUIT.
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        wait_until(lambda: pid.exists() and pid.read_text())
        process.send_signal(number)
    assert process.returncode == 128 + number
    wait_until(lambda: not is_running(pid.read_text().strip()))


@needs_posix
def test_being_terminated_at_the_moment_that_a_program_starts(cli, home, monkeypatch):
    popen, started = subprocess.Popen, []

    def interrupted_popen(*arguments, **settings):
        started.append(popen(*arguments, **settings))
        signal.raise_signal(signal.SIGTERM)
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", interrupted_popen)
    with pytest.raises(SystemExit):
        cli("judge", "sleep 20")
    assert [process.poll() for process in started] == [-signal.SIGKILL]


def test_a_windows_path_may_hold_an_apostrophe(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = processes.split_command(r'''py C:\Users\O'Brien\s.py "my hands.txt"''')
    assert words == ["py", r"C:\Users\O'Brien\s.py", "my hands.txt"]


@pytest.fixture
def windows(monkeypatch):
    """Stands in for Windows, and records the calls to it."""
    system = Mock()
    system.CreateJobObjectW.return_value = 7
    system.Popen.return_value = Mock(_handle=8)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(subprocess, "Popen", system.Popen)
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: system, raising=False)
    monkeypatch.setattr(ctypes, "WinError", OSError, raising=False)
    return system


def test_a_windows_job_holds_the_process_from_its_start(windows):
    processes.start_tree(["solver"]).close()
    calls = [name for name, _, _ in windows.method_calls]
    assert calls[-3:] == ["AssignProcessToJobObject", "NtResumeProcess", "CloseHandle"]
    assert windows.Popen.call_args.kwargs == {"creationflags": 4}  # CREATE_SUSPENDED

    # The flags are at byte 16 of 144, and 0x2000 is JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE.
    _, kind, limits, size = windows.SetInformationJobObject.call_args.args
    assert (kind, size) == (9, 144)
    assert bytes(limits.contents) == bytes(16) + b"\x00\x20" + bytes(126)


def test_a_process_that_cannot_join_its_job_never_runs(windows):
    windows.AssignProcessToJobObject.return_value = 0
    with pytest.raises(OSError):
        processes.start_tree(["solver"])
    assert windows.Popen.return_value.kill.called and not windows.NtResumeProcess.called
