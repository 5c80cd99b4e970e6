"""Finished work is found, and what is in doubt goes to a person."""

import json

import pytest

from tests.engine.programs import LABELS, RIGHT, USES_ONE, WRONG, notebook, times

STUB = "def scores(X, w, b):\n    raise NotImplementedError\n"


def told(outcome):
    return " ".join([outcome.message, *outcome.notes, outcome.diagnosis.hint if outcome.diagnosis else ""])


def test_each_partner_may_have_done_half(grade):
    result = grade({"a/solution.py": STUB + LABELS, "b/solution.py": RIGHT + "def labels(X, w, b): pass"})
    assert [(outcome.status, outcome.review) for outcome in result.exercises[:2]] == [("passed", "")] * 2
    assert any("so it was taken from" in note for note in result.notes)


@pytest.mark.parametrize("by_chance", ["for scores in range(3): pass", "globals()['sco' + 'res'] = abs"])
def test_a_name_that_is_there_by_chance_hides_no_answer(outcome, by_chance):
    assert outcome({"solution.py": LABELS + by_chance, "partner.py": RIGHT}).status == "passed"


def test_an_answer_in_a_file_that_the_notebook_writes_is_found(outcome):
    assert outcome(notebook("%%writefile hw.py\n" + RIGHT, "!python hw.py")).status == "passed"


@pytest.mark.parametrize("asked, other, score", [(RIGHT, WRONG + LABELS, 1), (WRONG, RIGHT + LABELS, 0)])
def test_the_name_that_is_asked_for_wins(outcome, asked, other, score):
    for found in (
        outcome({"solution.py": asked, "old_attempt.py": other}),
        outcome({"HW1.py": asked, "solution.py": other}, file="hw1.py"),
    ):
        assert (found.score, found.review) == (score, "")


@pytest.mark.parametrize(
    "files, rival",
    [
        ({"a.py": RIGHT, "b.py": WRONG}, "b.py would get 0"),
        ({"final.py": WRONG, "old.py": RIGHT}, "old.py would get 1"),
        ({"solution.py": WRONG, "solution (1).py": RIGHT}, "solution (1).py would get 1"),
        ({"old/solution.py": WRONG, "mine.py": RIGHT}, "old/solution.py would get 0"),
        ({"solution.py": WRONG, "solution.ipynb": notebook(RIGHT)}, "solution.ipynb would get 1"),
    ],
)
def test_candidates_with_different_marks_go_to_a_person(outcome, files, rival):
    assert rival in outcome(files).review


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": RIGHT, "b.py": times("1")},
        {"a.py": WRONG, "b.py": times("2")},
        {"main.py": "from model import scores", "model.py": RIGHT},
    ],
)
def test_candidates_with_one_mark_trouble_nobody(outcome, files):
    assert outcome(files).review == ""


@pytest.mark.parametrize(
    "source, words",
    [
        ("import multiprocessing\n" + times("multiprocessing.Pool(1).map(abs, [1])[0]"), "A guard stopped it"),
        (
            "from concurrent.futures import ProcessPoolExecutor as P\nT = [0]\nT[0], = P(1).map(abs, [1])\n"
            + times("T[0]"),
            "A guard stopped it",
        ),
        ("import numba\n@numba.njit\n" + RIGHT, "It needs numba"),
        ("import yaml\n" + times("len(yaml.safe_load('[0]'))"), "It needs yaml"),
        ("import altair\n" + times("float(altair.Chart().width)"), "values from altair"),
        ("import numpy as np\nnp.save('k', np.ones(2 * 10**6))\nK = np.load('k.npy')\n" + times("K[0]"), "over 8 MB"),
        (notebook("!echo 1 > k", times("int(open('k').read())")), "a shell command may have made"),
        ({"w.py": times("int(open('C:/hw/K.txt').read())"), "k.txt": "1"}, "a path from another machine"),
    ],
)
def test_code_that_could_be_right_elsewhere_goes_to_a_person(outcome, source, words):
    found = outcome(source, marking=True)
    assert found.score == 0 and words in found.review and "for a person" in told(found)


@pytest.mark.parametrize("demo", ["import torch", "import os\nos.fork()", "!ls", "open('absent')"])
def test_a_plain_mistake_beside_a_stopped_demo_does_not(outcome, demo):
    found = outcome(f"K = [2]\n{demo}\n" + times("K[0]"), marking=True)
    assert (found.status, found.review) == ("failed", "")


def test_an_answer_in_a_markdown_cell_is_pointed_out(outcome):
    cells = [{"cell_type": "code", "source": STUB}, {"cell_type": "markdown", "source": "\n" + RIGHT}]
    found = outcome(json.dumps({"cells": cells}))
    assert found.status == "missing" and "Markdown" in found.diagnosis.hint
    assert (found.diagnosis.place.cell, found.diagnosis.line) == (2, 2) and found.review


def test_an_essay_in_the_wrong_place_goes_to_a_person(outcome):
    def with_prose(text):
        return json.dumps({"cells": [{"source": 'essay = ""'}, {"cell_type": "markdown", "source": text}]})

    assert outcome(with_prose("They hash."), "essay").review
    assert "essay.md" in told(outcome({"w.py": 'essay = ""', "essay.md": "They hash."}, "essay"))
    assert not outcome(with_prose("## The next exercise"), "essay").review


def test_merge_markers_are_pointed_out(grade):
    conflict = "def scores(X, w, b):\n<<<<<<< HEAD\n    return X @ w\n=======\n    return X @ w + b\n>>>>>>> theirs\n"
    result = grade(conflict + LABELS)
    assert [outcome.status for outcome in result.exercises[:2]] == ["error", "passed"]
    assert "A merge conflict is marked in work.py, line 2" in " ".join(result.notes)
    assert "merge conflict" in grade('{"cells": [\n<<<<<<< HEAD\n').notes[0]


@pytest.mark.parametrize("path", ["Prices.CSV", "price.csv", "data/prices.csv", "C:\\\\hw\\\\prices.csv"])
def test_a_near_miss_of_a_supplied_file_is_pointed_out(outcome, path):
    found = outcome(f"TEXT = open('{path}').read()\ndef price(fruit): return len(TEXT)", "price")
    assert "but there is 'prices.csv'" in found.diagnosis.hint


def test_a_near_miss_of_a_module_is_pointed_out(outcome):
    assert "there is Utils.py" in told(outcome({"w.py": "from utils import ONE\n" + USES_ONE, "Utils.py": "ONE = 1"}))


@pytest.mark.parametrize(
    "exercise, source",
    [
        ("shuffled", "def shuffled(n):\n    return np.random.randint(0, 20, 20)"),
        ("scores", "def scores(X, w, b):\n    return np.random.permutation(len(X)) + 1"),
        ("scores", "def scores(X, w, b):\n    if len(w) > 2:\n        raise NotImplementedError\n    return X @ w + b"),
        ("scores", "def scores(X, w, b):\n    s = X @ w + b"),
    ],
)
def test_a_real_attempt_is_never_called_unattempted(outcome, exercise, source):
    assert outcome(f"import numpy as np\n{source}", exercise).status in ("failed", "error")


def test_a_demo_does_not_make_a_stub_an_attempt(outcome):
    assert outcome(STUB + "scores = scores(1, 2, 3)\n").status == "missing"


def test_answers_survive_blank_ones_below_them(grade):
    answers = 'plain_quiz = {"q1": "no", "q2": "a c"}\nessay = "Hashing."\n'
    result = grade(answers + 'plain_quiz = {"q1": "", "q2": ""}\nessay = """\n"""', "plain", ["plain_quiz", "essay"])
    assert [(outcome.status, outcome.answer) for outcome in result.exercises] == [
        ("passed", None),
        ("manual", "Hashing."),
    ]


@pytest.mark.parametrize(
    "body, alone, below_an_answer",
    [
        ("s = ...\n    return s", "missing", "passed"),
        ("s = None\n    t = None\n    return s, t", "missing", "passed"),
        ("s = None\n    return s, b", "failed", "failed"),
        ("s = 0\n    return s", "failed", "failed"),
    ],
)
def test_a_stub_may_name_its_blanks(outcome, body, alone, below_an_answer):
    function = f"def scores(X, w, b):\n    {body}\n"
    assert (outcome(function).status, outcome(RIGHT + function).status) == (alone, below_an_answer)
