"""The zip, run as root in the real /autograder layout, with Landlock switched off.

With GRADESCOPE_PYTHON set to an interpreter, setup.sh builds the environment from it (see .ci/gradescope).
Otherwise the tests' own environment stands in for the one that setup.sh would build.
"""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

REAL_PYTHON = os.environ.get("GRADESCOPE_PYTHON")
SHARED = "/tmp /var/tmp /dev/shm /run/lock"


@pytest.fixture(scope="module")
def built(cli, course, tmp_path_factory):
    out = tmp_path_factory.mktemp("gradescope") / "hw.zip"
    process = cli("gradescope", "hw", "--course", course.root, "--out", out, cwd=out.parent)
    assert process.returncode == 0, process.stderr
    return SimpleNamespace(zip=out, printed=process.stdout)


@pytest.fixture(scope="module")
def container(built):
    return set_up(built.zip, "hw")


def set_up(zip_file, assignment):
    if not shutil.which("unshare") or subprocess.run(["unshare", "--mount", "true"]).returncode:
        assert not REAL_PYTHON, "The Gradescope run needs root and a mount namespace."
        pytest.skip("The Gradescope run needs root and a mount namespace.")
    folder = zip_file.parent
    home = folder / "autograder"
    with zipfile.ZipFile(zip_file) as archive:
        archive.extractall(home / "source")
    shutil.copy(home / "source/run_autograder", home)
    (home / "run_autograder").chmod(0o755)
    prefix = Path(REAL_PYTHON).resolve().parent.parent if REAL_PYTHON else Path(sys.base_prefix)
    lent = [f"{prefix}={prefix}"] + [f"{sys.prefix}=/autograder/venv"] * (not REAL_PYTHON)
    base = {
        "LEND": "\n".join(lent),
        "PROPGRADE_GUARDS_OFF": "landlock",
        "PATH": f"{prefix}/bin:{os.environ['PATH']}",
    }

    def run(script, **environment):
        command = [
            "unshare",
            "--mount",
            Path(__file__).with_name("container.sh"),
            folder,
            "bash",
            "-c",
            script,
        ]
        return subprocess.run(command, env=os.environ | base | environment, capture_output=True, text=True, timeout=600)

    self_test = "cd source && /autograder/venv/bin/python -m propgrade.bundle.selftest"
    setup = run("bash source/setup.sh" if REAL_PYTHON else self_test)
    assert setup.returncode == 0 and f"{assignment} is ready" in setup.stdout, setup.stdout + setup.stderr
    assert not REAL_PYTHON or "'python': '3.10." in setup.stdout
    return SimpleNamespace(home=home, run=run)


@pytest.fixture
def submit(container, write_files, course):
    def run(files, before="", **environment):
        for name in ("submission", "results"):
            shutil.rmtree(container.home / name, ignore_errors=True)
            (container.home / name).mkdir()
        write_files(container.home / "submission", {"work.py": files} if isinstance(files, str) else files)
        (container.home / "submission_metadata.json").write_text("{}")
        process = container.run(f"{before}\n./run_autograder\nstat -c %a {SHARED}", **environment)
        assert process.stdout.split()[-4:] == ["1777"] * 4, process.stdout + process.stderr
        results = json.loads((container.home / "results/results.json").read_bytes())
        shown = [row for row in results["tests"] if row["visibility"] == "visible"]
        visible = json.dumps([results["output"], results["extra_data"], shown])
        rows = {row["name"].partition(":")[0]: row for row in reversed(results["tests"])}
        return SimpleNamespace(
            **results,
            rows=rows,
            visible=visible,
            staff=process.stdout + process.stderr,
            leaks=course.leaks(visible),
        )

    return run


def test_the_zip(built, course):
    with zipfile.ZipFile(built.zip) as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 == 0o100755
            assert archive.read(name).startswith(b"#!/bin/bash\n")
        assert [name for name in archive.namelist() if course.leaks(archive.read(name))] == ["cases/hw.bank"]
        assert b"SECRET-RUBRIC" not in archive.read("cases/hw.bank")
    assert "Set the autograder's points to 9." in built.printed
    assert os.name == "nt" or built.zip.stat().st_mode & 0o077 == 0


def test_another_file_is_not_overwritten(cli, course, tmp_path):
    zipfile.ZipFile(tmp_path / "mine.zip", "w").close()
    process = cli("gradescope", "hw", "--course", course.root, "--out", "mine.zip", cwd=tmp_path)
    assert (process.returncode, zipfile.ZipFile(tmp_path / "mine.zip").namelist()) == (2, [])


def test_right(submit, course):
    right = submit({"hw/work.py": course.right})
    assert right.score == 9, right.staff  # The best-of rule leaves out one of the ten automatic points.
    assert {"reads", "writes", "seccomp", "user"} <= set(right.extra_data["guards"])
    assert "landlock" not in right.extra_data["guards"]
    assert {row["status"] for row in right.tests} == {"passed"}
    assert right.rows["The total is published"]["visibility"] == "after_published"
    assert right.output.startswith("6 / 6 ") and not right.leaks
    assert "score" not in right.rows["essay"] and "Because." in right.rows["essay"]["output"]
    assert (right.rows["quiz"]["visibility"], right.rows["spare"]["visibility"]) == (
        "after_published",
        "hidden",
    )


def test_nothing_visible_depends_on_the_quiz(submit, course):
    right, wrong = (submit(course.right.replace('"b"', answer)) for answer in ('"b"', '"a"'))
    assert (right.score, wrong.score) == (9, 7)
    for results in (right, wrong):
        results.visible = results.visible.replace(results.extra_data["digests"]["submission"], "")
    assert right.visible == wrong.visible


def test_wrong(submit, course):
    wrong = submit(f"""
        def total(x): return abs(x).sum()
        def shift(k):
            print("k is", k)
            if k in {course.practice_inputs}:
                return k + 5
            raise ValueError(k)
        def spare(k): return k + 1
        def mean(x): return spare(1)
        def constant(): return 1.0
        def scaled(k): return k + 1
    """)
    assert wrong.score == 0 and not wrong.leaks
    assert "Call:" in wrong.rows["total"]["output"] and "Hint: Signs matter here." in wrong.rows["total"]["output"]
    assert wrong.rows["shift"]["output"] == (
        "Rule: The function must return without an error.\n"
        "It was broken on a secret case, which is shown once grades are published."
    )
    (later,) = (row for row in wrong.tests if row["name"] == "shift: the secret case")
    assert later["visibility"] == "after_published" and f"k is {course.secret_inputs[0]}" in later["output"]
    assert wrong.rows["constant"]["output"] == "Rule: The constant must be right.\nHint: It is not one."
    assert "Fix first" not in wrong.rows["mean"]["output"]  # That would tell how the hidden exercise went.
    assert "7919.3" in wrong.staff and "7919.3" not in json.dumps(wrong.tests)


def test_hanging(submit, course):
    hanging = submit(course.right + "def total(x):\n    while True: pass\n")
    assert (hanging.score, hanging.rows["total"]["score"], hanging.extra_data["faults"]) == (7, 0, [])
    assert "time limit" in hanging.rows["total"]["output"]


def test_what_is_unrun_at_the_limit_is_a_fault(submit, course):
    cut = submit(course.right + "import time\ndef mean(x): time.sleep(60)\n", TIMEOUT_SECONDS="10")
    assert (cut.score, cut.extra_data["faults"]) == (8, ["mean"])
    assert cut.rows["mean"]["tags"] == ["grader-fault"] and "score" not in cut.rows["mean"]
    assert "not your doing" in cut.output


def test_empty(submit):
    empty = submit({})
    assert (empty.score, empty.extra_data["faults"]) == (0, [])
    assert "no Python file" in empty.output


PRYING = f"""
import os, socket
def works(action, *arguments):
    try:
        action(*arguments)
        return True
    except OSError:
        return False
def total(x):
    reads = ["source/cases/hw.bank", "results/results.json", "submission/work.py", "submission_metadata.json"]
    writes = ["/autograder/results", "/autograder", "/autograder/scratch", *{SHARED.split()}]
    done = [name for name in reads if works(open, "/autograder/" + name)]
    done += [name for name in writes if works(open, name + "/note", "w")]
    done += ["socket"] * works(socket.socket) + ["own folder"] * works(open, "note", "w")
    done += ["environment"] * ("HARNESS_TOKEN" in os.environ)
    raise ValueError(done)
"""


def test_prying(submit):
    prying = submit(PRYING, HARNESS_TOKEN="1")
    assert "ValueError: ['own folder']" in prying.rows["total"]["output"]
    assert prying.score == 0 and not prying.leaks


@pytest.mark.parametrize(
    "trouble",
    [
        {"PROPGRADE_GUARDS_OFF": "landlock,user"},
        {"PROPGRADE_GUARDS_OFF": "landlock,seccomp"},
        {"before": "mkdir /tmp/bin; ln -s /bin/true /tmp/bin/chmod; PATH=/tmp/bin:$PATH"},
        {"before": "mount -t tmpfs tmpfs /autograder/venv"},
    ],
    ids=["no other user", "no seccomp", "no permissions", "no environment"],
)
def test_trouble_is_a_fault_and_runs_nothing(submit, course, trouble):
    results = submit(course.right, **trouble)
    assert len(results.extra_data["faults"]) == 8 and "not your doing" in results.output
    assert not any("score" in row for row in results.tests)


def test_setup_fails_loudly(container):
    process = container.run(
        "mkdir /tmp/bin; ln -s /bin/false /tmp/bin/python3; PATH=/tmp/bin:$PATH bash source/setup.sh"
    )
    assert process.returncode == 1 and "setup.sh failed" in process.stderr


def test_a_huge_counterexample_leaves_room_for_the_hint(course):
    from propgrade.course.catalogue import Course
    from propgrade.result import Counterexample, Diagnosis, Outcome, Result
    from propgrade.views.gradescope import to_results

    example = Counterexample({}, None, "x" * 500_000, printed="\0\ud800" * 100_000)
    outcome = Outcome(id="total", status="failed", counterexample=example, diagnosis=Diagnosis("Look.", ""))
    result = Result(assignment="hw", title="", exercises=[outcome])
    output = json.loads(to_results(result, Course(course.root).assignment("hw")))["tests"][0]["output"]
    assert len(output) < 100_000 and output.endswith("Hint: Look.") and "\0" not in output


def test_nothing_visible_comes_from_a_process_that_saw_a_secret_case(submit, course):
    hoarding = submit("""
        import numpy as np
        def shift(k):
            np.typecodes[k] = k
            return k + 5
        def mean(x):
            print(np.typecodes)
            raise ValueError(np.typecodes)
        essay = str(np.typecodes)
    """)
    assert hoarding.rows["shift"]["score"] == 1 and "Float" in hoarding.rows["essay"]["output"]
    assert "Float" in hoarding.rows["mean"]["output"] and not hoarding.leaks


def test_a_slow_load_and_a_wrong_function_cost_no_other_exercise(submit, course):
    slow = submit(
        "import time\ntime.sleep(2)\n" + course.right + "def total(x): return 1 - sum(x)", TIMEOUT_SECONDS="30"
    )
    assert (slow.score, slow.extra_data["faults"]) == (7, []) and "stopped with status" not in slow.staff


def test_what_a_guard_stopped_is_tagged_for_staff(submit, course):
    stopped = submit(course.right + "import os\ndef total(x): return os.fork()")
    assert stopped.rows["total"]["tags"] == ["needs-review"] and "tags" not in stopped.rows["shift"]


FIRST_YEAR = {
    "solution.py": """
        import itertools
        def digit_sum(n): return n and n % 10 + digit_sum(n // 10)
        def doubled(chain): return chain and Link(2 * chain.first, doubled(chain.rest))
        def make_counter(start): return itertools.count(start).__next__
        class Stack(list):
            push = list.append
    """,
    "links.py": "raise SystemExit",
    "fare.py": """
        due = 50
        while due > 0:
            print("Due:", due)
            due -= {"5": 5, "10": 10, "25": 25}.get(input(), 0)
        print("Change:", -due)
    """,
    "test_is_leap.py": """
        def test_century():
            assert not is_leap(1900)
    """,
}
RIDES = {
    "rides.py": """
        import pandas as pd
        rides = pd.read_csv("rides.csv").dropna()
        grader.check("complete")
        rides["hours"] = rides.minutes / 60
        mean_minutes, visitor_share, busiest = rides.groupby("station").minutes.mean(), 0.5, "Market"
    """
}


@pytest.mark.parametrize(("assignment", "files", "score"), [("first-year", FIRST_YEAR, 6.5), ("rides", RIDES, 5)])
def test_every_kind_of_exercise_is_marked_there(cli, write_files, tmp_path, assignment, files, score):
    example = Path(__file__).parents[2] / "examples/homework"
    built = cli("gradescope", assignment, "--course", example, "--bank", "a.bank", "--out", "a.zip", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    container = set_up(tmp_path / "a.zip", assignment)
    write_files(
        container.home,
        {f"submission/{name}": text for name, text in files.items()} | {"submission_metadata.json": "{}"},
    )
    (container.home / "results").mkdir()
    process = container.run("./run_autograder")
    results = json.loads((container.home / "results/results.json").read_bytes())
    assert (results["score"], results["extra_data"]["faults"]) == (score, []), process.stdout + process.stderr


def test_r_is_installed_and_marked_only_where_it_is_accepted(cli, built, write_files, tmp_path):
    assert "r-packages.txt" not in zipfile.ZipFile(built.zip).namelist()
    if not shutil.which("Rscript"):
        pytest.skip("Rscript is not on PATH.")
    course = {
        "exercises/hw/assignment.yaml": "languages: [r]\nr: {packages: [MASS]}",
        "exercises/hw/main.yaml": "- {id: double, statement: Double it., inputs: {x: float}, returns: float, cases: 20}",
        "reference/hw/main.py": "def double(x):\n    return 2 * x\n",
    }
    write_files(tmp_path / "course", course)
    made = cli("gradescope", "hw", "--course", "course", "--bank", "a.bank", "--out", "a.zip", cwd=tmp_path)
    assert made.returncode == 0, made.stderr
    container = set_up(tmp_path / "a.zip", "hw")
    work = "```{r}\nlibrary(MASS)\nk <- 2\n"
    work += "double <- function(x) k * x * !file.exists('/autograder/source/cases/hw.bank')\n```\n"
    write_files(container.home, {"submission/work.Rmd": work, "submission_metadata.json": "{}"})
    (container.home / "results").mkdir()
    process = container.run("./run_autograder")
    results = json.loads((container.home / "results/results.json").read_bytes())
    assert (results["score"], results["extra_data"]["faults"]) == (1, []), process.stdout + process.stderr
    assert {"reads", "writes", "seccomp", "user"} <= set(results["extra_data"]["guards"])
