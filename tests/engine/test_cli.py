import contextlib
import itertools
import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]
RIGHT = "def scores(X, w, b):\n    return X @ w + b\n"
HOSTILE = "def scores(X, w, b):\n    print('\\x1b[2J\\n::error::é✓')\n    raise ValueError('<img src=x>\\x00\\x1b]0;##[group]')\n"


@pytest.fixture
def run(cli, course, tmp_path):
    return lambda *arguments, **env: cli(*arguments, "--course", course, cwd=tmp_path, env=env)


def test_check_is_the_default_command_and_writes_a_report(run, tmp_path):
    (tmp_path / "work.py").write_text(RIGHT)
    done = run("work.py", "--json", "r.json", "--junit", "r.xml")
    assert done.returncode == 1 and done.stdout.startswith("Arrays: 1 / 4\nNext: labels.")
    assert "not attempted  labels, softplus, shuffled" in done.stdout and "propgrade-report.html" in done.stdout
    result = json.loads((tmp_path / "r.json").read_bytes())
    assert [result[key] for key in ("format", "assignment", "score", "max_score", "complete")] == [
        1,
        "arrays",
        1,
        4,
        True,
    ]
    assert result["packages"].keys() == {"python", "numpy", "scipy", "scikit-learn", "pandas"}
    assert ElementTree.parse(tmp_path / "r.xml").find("testsuite").attrib["failures"] == "3"
    assert "1 / 4" in (tmp_path / "propgrade-report.html").read_text(encoding="utf-8")
    assert run("work.py", "--only", "scores").returncode == 0


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["absent.py"], "no file or folder 'absent.py'"),
        (["verfy"], "Did you mean the command 'verify'?"),
        (["work.py", "-a", "arays"], "Did you mean 'arrays'?"),
        (["work.py", "-a", "arrays", "--only", "score"], "Did you mean 'scores'?"),
        (["work.py"], "Add -a with one of: arrays (1 of its exercises found), plain (1 "),
        (["work.py", "-a", "arrays", "--html", "work.py"], "could overwrite your work"),
        (["start", "arrays", "--out", "work.py"], "exists already"),
    ],
)
def test_wrong_use_exits_with_two_and_says_how_to_mend_it(run, tmp_path, arguments, words):
    work = RIGHT + "def tally(items):\n    return 1\n"
    (tmp_path / "work.py").write_text(work)
    done = run(*arguments)
    assert done.returncode == 2 and words in done.stderr
    assert (tmp_path / "work.py").read_text() == work


def test_list_and_an_untouched_starter(run, check, course, tmp_path):
    run("list", "--json", "list.json")
    listed = json.loads((tmp_path / "list.json").read_bytes())["assignments"]
    assert [(entry["id"], len(entry["exercises"])) for entry in listed] == [("arrays", 4), ("plain", 7)]
    run("start", "plain", "--out", "mine.py")
    compile((tmp_path / "mine.py").read_bytes(), "mine.py", "exec")
    assert {outcome["status"] for outcome in check("mine.py", "--course", course).outcomes.values()} == {"missing"}


def test_students_text_stays_text(run, tmp_path):
    (tmp_path / "work.py").write_text(HOSTILE, encoding="utf-8")
    done = run("work.py", "--junit", "r.xml", PYTHONIOENCODING="ascii", GITHUB_ACTIONS="true")
    assert done.returncode == 1 and "\x1b" not in done.stdout
    own_lines = [line for line in done.stdout.splitlines() if not line.startswith("::error file=")]
    assert not any(line.lstrip().startswith("::error::") or "##[" in line for line in own_lines)
    assert "<img src=x>" in ElementTree.parse(tmp_path / "r.xml").find(".//failure").text
    assert "<img" not in (tmp_path / "propgrade-report.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="Needs a pseudo-terminal.")
@pytest.mark.parametrize("no_color, coloured", [("", True), ("1", False)])
def test_colour_needs_a_terminal_and_respects_no_color(course, tmp_path, no_color, coloured):
    (tmp_path / "work.py").write_text(RIGHT)
    screen, terminal = os.openpty()
    command = [sys.executable, ROOT / "grade.py", "work.py", "--course", course]
    subprocess.run(command, cwd=tmp_path, stdout=terminal, env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm"})
    os.close(terminal)
    assert (b"\x1b[" in os.read(screen, 10_000)) == coloured


@pytest.fixture
def watch(course, tmp_path):
    """Starts --watch, and gives a function that reads what it prints up to some words."""
    with contextlib.ExitStack() as stack:

        def start():
            command = [sys.executable, ROOT / "grade.py", "work.py", "--course", course, "--watch"]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
            stop = threading.Timer(50, process.kill)
            stop.start()
            stack.callback(process.kill)
            stack.callback(stop.cancel)
            return lambda last="Watching": "".join(itertools.takewhile(lambda line: last not in line, process.stdout))

        yield start


def test_watch_regrades_on_each_save(watch, tmp_path):
    (tmp_path / "work.py").write_text(RIGHT.replace("+", "-"))
    next_round = watch()
    assert "Score: 0 / 4" in next_round()
    (tmp_path / "new.tmp").write_text(RIGHT)
    (tmp_path / "new.tmp").replace(tmp_path / "work.py")
    assert "Score: 1 / 4" in next_round()
    assert "1 / 4" in (tmp_path / "propgrade-report.html").read_text(encoding="utf-8")


def test_an_open_report_follows_the_watch_and_reloads_only_for_news(watch, open_page, tmp_path):
    def save(text):
        (tmp_path / ".new").write_text(text)
        (tmp_path / ".new").replace(tmp_path / "work.py")
        next_round()

    (tmp_path / "work.py").write_text(RIGHT.replace("+", "-"))
    next_round = watch()
    next_round()
    page = open_page(tmp_path / "propgrade-report.html")
    assert page.inner_text(".score") == "0 / 4"
    save(RIGHT)
    page.wait_for_selector(".score:text-is('1 / 4')")
    page.wait_for_load_state()
    page.evaluate("window.isSamePage = true; dispatchEvent(new Event('focus'))")
    save(RIGHT + "# A comment.\n")
    for _ in range(2):
        page.wait_for_event("requestfinished")
    assert page.evaluate("window.isSamePage")
    page.close()


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_costs_neither_the_report_nor_the_exit_status(course, tmp_path, unbuffered):
    (tmp_path / "work.py").write_text(RIGHT)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, ROOT / "grade.py", "work.py", "--course", course, "--only", "scores"]
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE, text=True, env=env, timeout=100)
    os.close(writer)
    assert done.returncode == 0 and "pipe" not in done.stderr and "folder" not in done.stderr
    assert "1 / 1" in (tmp_path / "propgrade-report.html").read_text(encoding="utf-8")


def test_watch_keeps_no_pass_that_another_line_or_file_has_broken(watch, tmp_path, write_files):
    work = "from lib.k import T\nT[0] *= int(open('data/k.txt').read())\n" + RIGHT.replace("+ b", "+ b * T[0]")
    right = {"work.py": work, "lib/k.py": "T = [1]", "data/k.txt": "1"}
    write_files(tmp_path, right)
    next_round = watch()
    assert "Score: 1 / 4" in next_round()
    for name, broken in {"work.py": work + "x = T.insert(0, 2)", "lib/k.py": "T = [2]", "data/k.txt": "2"}.items():
        for text, score in ((broken, 0), (right[name], 1)):
            (tmp_path / ".new").write_text(text)
            (tmp_path / ".new").replace(tmp_path / name)
            assert f"Score: {score} / 4" in next_round()


def test_watch_gives_up_a_long_wait_on_the_next_save(watch, tmp_path):
    (tmp_path / "work.py").write_text("import time\nT = time.sleep(55) or 1\n" + RIGHT.replace("+ b", "+ b * T"))
    next_round = watch()
    assert "Not final: scores" in next_round("Report:")
    (tmp_path / "work.py").write_text(RIGHT)
    assert "Score: 1 / 4" in next_round()


def test_the_checks_run_under_pytest(course, tmp_path):
    (tmp_path / "work.py").write_text(RIGHT)
    call = f"exercise_tests('work.py', 'arrays', {str(course)!r})"
    (tmp_path / "test_work.py").write_text(f"from propgrade.testing import exercise_tests\ntest_exercise = {call}")
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-m", "pytest", "-v"], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "test_exercise[scores] PASSED" in done.stdout and "3 failed, 1 passed" in done.stdout
