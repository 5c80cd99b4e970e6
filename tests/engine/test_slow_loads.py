"""Slow top-level code: practice does not wait for what no answer needs, and marking gives it the full time."""

import os
import subprocess
import sys

import pytest

from propgrade.diagnose import evidence
from propgrade.grading.grader import Grader
from propgrade.judge import loads
from propgrade.submission.upload import Upload
from tests.engine.programs import HANG, LABELS, RIGHT, USES_ONE, WRONG, times

SLOW = "import time\ndef slowly(value):\n    time.sleep(0.4)\n    return value\n"


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """The way of every load, with moments that a test can afford to overstay."""
    for name, seconds in {"FIRST_MOMENT": 0.1, "LATER_MOMENT": 0.08, "MOMENT_AFTER_AN_OVERRUN": 0.1}.items():
        monkeypatch.setattr(loads, name, seconds)
    ways, load = [], loads.Loads._load
    monkeypatch.setattr(
        loads.Loads, "_load", lambda self, task, way, *rest: ways.append(way) or load(self, task, way, *rest)
    )
    return ways


@pytest.mark.parametrize("demo", ["time.sleep(40)\n", "if __name__ == '__main__':\n    time.sleep(40)\n"])
@pytest.mark.parametrize("source, status", [(RIGHT, "passed"), (WRONG, "failed")])
def test_practice_never_waits_for_a_demo_that_no_answer_needs(outcome, opened, demo, source, status):
    assert outcome(f"import time\nEPS = 1e-9\n{source}{demo}").status == status
    assert all("hurried" in way for way in opened)


def test_practice_says_what_it_cut_short(grade):
    plots = "import matplotlib.pyplot as plt\nn = 1 / float(plt.hist([1])[0][0])\nprint(n)\n"
    skipped = grade(f"{SLOW}{RIGHT}k = slowly(1)\nprint(k)\n{plots}1 / 0").skipped
    assert [(skip.line, skip.kind) for skip in skipped] == [
        (7, "slow"),
        (8, "slow"),
        (10, "plot"),
        (11, "plot"),
        (12, "failed"),
    ]


def test_practice_shows_its_feedback_and_then_waits_for_what_an_answer_needs(graders):
    plain, early = graders["arrays"], []
    grader = Grader(plain.assignment, plain.bank, plain.sandbox)
    grader.before_waiting = early.append
    result = grader.grade(Upload({"work.py": (SLOW + "ONE = slowly(1)\n" + USES_ONE + LABELS).encode()}))
    assert [(found.score, "Not final: scores" in " ".join(found.notes)) for found in (*early, result)] == [
        (1, True),
        (2, False),
    ]


@pytest.mark.parametrize("first, last, score", [(0, 1, 1), (1, 0, 0)])
@pytest.mark.parametrize("setting", ["T = [slowly({})]", "T.insert(0, slowly({}))", "k = slowly({})\nT[0] = k"])
@pytest.mark.parametrize("marking", [False, True])
def test_a_mark_never_rests_on_where_a_step_was_cut(grade, first, last, score, setting, marking):
    result = grade(f"{SLOW}T = [{first}]\n{setting.format(last)}\n{times('T[0]')}", marking=marking)
    assert (result.score, result.skipped) == (score, [])


def test_practice_does_not_wait_for_a_demo_that_only_calls_a_right_answer(outcome, opened):
    demo = "import numpy as np\nwhile True:\n    scores(np.eye(1), [1], 0)"
    assert outcome(f"T = [1]\n{times('T[0]')}{demo}").status == "passed" and len(opened) == 1


def test_an_assignment_sets_the_time_of_a_load(outcome):
    source = SLOW + "ONE = slowly(1)\n" + USES_ONE
    assert outcome(source, marking=True, load_seconds=5).status == "passed"
    late = outcome(source, marking=True, load_seconds=0.2)
    assert late.status == "timeout" and "took too long (work.py, line 5)" in late.message and late.review


def test_the_steps_below_an_endless_one_still_run_in_marking(outcome):
    assert (
        outcome(f"T = []\n{HANG}{HANG}T.append(1)\nONE = T[0]\n{USES_ONE}", marking=True, load_seconds=0.3).score == 1
    )


def test_the_search_for_a_line_loads_the_file_once(outcome, opened):
    found = outcome("def scores(X, w, b):\n    s = X @ w\n    s = s - b\n    return s\n", marking=True)
    assert found.diagnosis.line == 3 and len(opened) == 2


def test_every_verdict_is_saved_before_any_hint_and_stands_without_one(graders, monkeypatch):
    plain, saved = graders["arrays"], []
    grader = Grader(plain.assignment, plain.bank, plain.sandbox, is_marking=True)
    grader.on_verdict = lambda result: saved.append([(o.status, o.diagnosis) for o in result.exercises[:2]])
    upload = Upload({"work.py": (RIGHT.replace("+", "-") + LABELS).encode()})
    assert "One small change on line 2" in grader.grade(upload).exercises[0].diagnosis.hint
    assert saved[-1] == [("failed", None), ("passed", None)]
    monkeypatch.setattr(evidence, "SECONDS_FOR_AN_EXERCISE", 0)
    hurried = grader.grade(upload)
    assert (hurried.score, hurried.exercises[0].trace) == (1, None)
    assert "One small change" not in hurried.exercises[0].diagnosis.hint


def test_a_step_is_cut_short_without_the_timers_of_posix():
    program = """
import signal
vars(signal).pop("setitimer", None)
from propgrade.languages.python.runtime.clock import Clock, CutShort
from propgrade.languages.python.runtime.loader import execute_step
from propgrade.sandbox.protocol import Pace
clock = Clock(Pace(0.05), lambda step: None)
clock.reach(7)
try:
    with clock.timing(7):
        execute_step(compile("for _ in range(10**9): pass", "", "exec"), {})
except CutShort:
    print(clock.cut)
"""
    root = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True, timeout=120).strip() == "{7}"
