"""One failure costs one exercise, with forked runners and with the spawned ones of Windows and macOS."""

import sys

import pytest

from propgrade.grading.grader import Grader, open_sandbox
from propgrade.sandbox import watchdog
from propgrade.submission.upload import Upload

LABELS = "def labels(X, w, b):\n    return np.where(X @ w + b >= 0, 1, -1)\n"
# Each stops by itself if its guard fails.
SPIN = "import time\nend = time.time() + 60\nwhile time.time() < end:"


@pytest.fixture(scope="module", params=["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def run(request, graders, scores_with):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROPGRADE_GUARDS_OFF", "fork" if request.param == "spawn" else "")
        patch.setattr(watchdog, "WAITING_IN_A_CALL", 1.0)
        assignment, bank = graders["arrays"].assignment, graders["arrays"].bank
        with open_sandbox(assignment) as sandbox:
            grader = Grader(assignment, bank, sandbox)
            yield lambda body: grader.grade(Upload({"work.py": (scores_with(body) + LABELS).encode()})).exercises[:2]


@pytest.mark.parametrize(
    "body, status, words",
    [
        (f"{SPIN} pass", "timeout", "did not finish within 1 s of computing. It was running work.py, line 5"),
        (f"{SPIN}\n    try: sum(range(10**5))\n    except BaseException: pass", "timeout", "did not finish"),
        (f"{SPIN} print('x' * 1000)", "timeout", "flood of output"),
        (
            "import time\nend = time.process_time() + 0.2\nwhile time.process_time() < end: pass",
            "timeout",
            "is too slow",
        ),
        ("import time\ntime.sleep(20)", "timeout", "waiting, not computing (in a sleep or on a lock)"),
        ("os._exit(0)", "error", "made Python exit, with status 0"),
        (
            "import faulthandler\nfaulthandler._read_null()",
            "error",
            "crashed the Python interpreter (work.py, line 4)",
        ),
        ("scores(X, w, b)", "error", "calls itself without end"),
        ("kept = [np.ones(10**7) for _ in range(4)]\nimport time; time.sleep(0.5)", "error", "200 MB"),
        ("return np.zeros(10**7)", "failed", "too large to check"),
        ("return iter(range(10**9))", "failed", "too large to check"),
        ("return np.zeros(10**6)", "failed", "too large to check"),
        ("loop = []\nloop.append(loop)\nreturn loop", "failed", "contains itself"),
        ("raise KeyboardInterrupt", "error", "raised KeyboardInterrupt"),
        ("class E(Exception):\n    def __str__(self): raise E\nraise E", "error", "raised E"),
    ],
)
def test_each_failure_has_its_own_message_and_spares_the_next_exercise(run, body, status, words):
    scores, labels = run(body)
    assert words in scores.message
    assert (scores.status, scores.score, labels.status) == (status, 0, "passed")


@pytest.mark.parametrize(
    "body",
    [
        "np.where = None",
        "import builtins\nbuiltins.np = np.where = 0\nglobals()['labels'] = None",
        "np.seterr(all='raise')\nos.makedirs('d', exist_ok=True)\nopen('d/f', 'w').close()",
        "sys.stdout.close()",
    ],
)
def test_state_does_not_reach_the_next_exercise(run, body):
    assert run(body)[1].status == "passed"


def test_the_working_folder_holds_only_the_submission(run):
    run("open('left.txt', 'w').close()")
    assert run("assert os.listdir() == ['work.py']")[0].status == "passed"


def test_windows_and_macos_need_no_posix_module(check, course, tmp_path, write_files, scores_with):
    absent = ("resource", "fcntl", "pwd", "grp", "termios", "landlock", "pyseccomp")
    write_files(tmp_path, {f"absent/{name}.py": "raise ImportError" for name in absent})
    # psutil brings its own backend for each platform, so it is let in first.
    blocker = f"import os, sys, psutil\nsys.modules.update(dict.fromkeys({absent}))\n"
    blocker += "for name in 'fork', 'memfd_create', 'pread', 'killpg': vars(os).pop(name, None)"
    write_files(
        tmp_path,
        {"absent/sitecustomize.py": "import sys\nhere = sys.path.pop(0)\n" + blocker + "\nsys.path.insert(0, here)"},
    )
    (tmp_path / "work.py").write_text(scores_with("pass") + LABELS)
    env = {
        "PROPGRADE_GUARDS_OFF": "fork",
        "PYTHONPATH": str(tmp_path / "absent"),
        "PROPGRADE_CACHE": str(tmp_path / "c"),
    }
    run = check("work.py", "--course", course, "--only", "scores", "--only", "labels", env=env)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.result["guards"] == ["limits"] and "Warning" not in run.stderr
    refused = check("work.py", "--course", course, "--bank", "m.bank", env=env)
    assert refused.returncode == 2 and "docker run" in refused.stderr
    allowed = check("work.py", "--course", course, "--bank", "m.bank", "--unguarded", "--only", "scores", env=env)
    assert allowed.returncode == 0
