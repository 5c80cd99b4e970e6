"""A limit rests on what the system measures: neither a busy machine nor the student's code can move it."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from propgrade.grading.grader import Grader, open_sandbox
from propgrade.sandbox import watchdog
from propgrade.submission.upload import Upload
from tests.engine.programs import times

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux.")
WORK = "import time\ndef work(seconds):\n    end = time.thread_time() + seconds\n    while time.thread_time() < end: pass\n"
ONCE = "def scores(X, w, b, done=[]):\n    if not done:\n        done.append(1)\n        {}\n    return X @ w + b\n"
PAGE = "import gc\npage = next(o for o in gc.get_objects() if type(o).__name__ == 'Session')._page\n"


@pytest.fixture
def busy_core():
    """Holds this test and its runners to one core, which five other processes want too. They end by themselves."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    spin = "import time\nend = time.time() + 60\nwhile time.time() < end: pass"
    rivals = [subprocess.Popen([sys.executable, "-S", "-c", spin]) for _ in range(5)]
    yield
    for rival in rivals:
        rival.kill()
        rival.wait()
    os.sched_setaffinity(0, cores)


@on_linux
@pytest.mark.parametrize("off", ["", "fork"])
def test_work_on_a_busy_machine_is_not_waiting(graders, monkeypatch, busy_core, off):
    monkeypatch.setenv("PROPGRADE_GUARDS_OFF", off)
    monkeypatch.setattr(watchdog, "WAITING_IN_A_CALL", 1.0)
    source = (
        WORK + "import threading\n" + ONCE.format("t = threading.Thread(target=work, args=[0.4]); t.start(); t.join()")
    )
    plain = graders["arrays"]
    with open_sandbox(plain.assignment) as sandbox:
        found = Grader(plain.assignment, plain.bank, sandbox).grade(Upload({"w.py": source.encode()}), ["scores"])
    assert found.score == 1, found.exercises[0].message


@pytest.mark.parametrize("position", ["-3", "-1", "step", "step % 2"])
def test_writing_to_the_progress_page_lifts_no_limit(outcome, monkeypatch, position):
    monkeypatch.setattr(watchdog, "slowness", lambda: 1.0)
    cheat = PAGE + WORK + ONCE.format(f"for step in range({{}}): page[0] = {position}; work(0.01)")
    assert outcome(cheat.format(2)).status == "passed"
    assert "did not finish within 1 s" in outcome(cheat.format(180)).message


def test_calls_that_are_slow_only_together_pass(outcome):
    assert outcome(WORK + times("(work(0.003) or 1)")).status == "passed"


@on_linux
def test_raising_the_memory_limit_does_not_lift_it(outcome):
    lift = "import resource as r, time; r.setrlimit(r.RLIMIT_AS, [r.getrlimit(r.RLIMIT_AS)[1]] * 2); "
    source = "import numpy as np\n" + ONCE.format(lift + "kept = np.ones({}); time.sleep(0.3)")
    assert outcome(source.format(10**6)).status == "passed"
    assert "200 MB" in outcome(source.format(4 * 10**7)).message


FULL_DISK = """
mount -t tmpfs -o size=256k tmpfs "$TMPDIR"
head -c "$1" /dev/zero >"$TMPDIR/filler" 2>/dev/null
shift
exec "$@"
"""


@pytest.mark.parametrize("filled, writes", [(256 << 10, 1), (248 << 10, 1), (0, 1_000_000)])
def test_a_full_temporary_folder_is_a_fault_and_is_graded_again(course, tmp_path, write_files, filled, writes):
    if not shutil.which("unshare") or subprocess.run(["unshare", "--mount", "true"]).returncode:
        pytest.skip("A small disk needs root and a mount namespace.")

    files = {
        "c/exercises/a/t.yaml": "- {id: f, statement: Copy., inputs: {x: int}, cases: 3}",
        "c/reference/a/t.py": "def f(x): return x",
        "in/one.py": f"def f(x):\n    with open('k', 'wb') as file: file.write(bytes({writes + 20_000}))\n    return x",
    }
    write_files(tmp_path, files)
    grade = [sys.executable, Path(__file__).parents[2] / "grade.py"]
    batch = [*grade, "batch", "in", "--course", "c", "--out", "out"]
    options = {"cwd": tmp_path, "capture_output": True, "text": True}
    subprocess.run([*grade, "bank", "a", "--course", "c"], check=True, **options)
    with tempfile.TemporaryDirectory() as small:
        command = ["unshare", "--mount", "bash", "-c", FULL_DISK, "bash", str(filled), *batch]
        first = subprocess.run(command, env=os.environ | {"TMPDIR": small}, **options)
    # Python passes over a temporary folder that cannot take even a few bytes, and then all is well.
    assert first.returncode == 3 or (filled == 256 << 10 and "Mean 1," in first.stdout), first.stdout + first.stderr
    assert "Mean 1," in subprocess.run(batch, **options).stdout
