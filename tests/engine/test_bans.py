"""A ban holds for its own exercise alone, although the whole file is loaded. `scores` has bans, and `labels` none."""

import pytest

from tests.engine.programs import LABELS, RIGHT, times

SVC = "from sklearn.svm import SVC\n"
LABELS_WITH_ALL = (
    "def labels(X, w, b):\n    import numpy as np, sklearn.svm\n    sklearn.svm.SVC(), sorted([])\n"
    "    return np.where(np.einsum('ij,j', X, w) + b >= 0, 1, -1)\n"
)


@pytest.mark.parametrize(
    "source",
    [
        "from sklearn.svm import SVC as S\ndef one():\n    return S() and 1\n" + times("one()"),
        "from sklearn.svm import *\n" + times("SVC().C"),
        "import importlib\n" + times("importlib.import_module('skl' + 'earn').clone(1)"),
        "import sklearn\ndef scores(X, w, b):\n    try:\n        sklearn.show_versions()\n    finally:\n        return X @ w + b",
        "from numpy import einsum as e\ndef scores(X, w, b):\n    return e('ij,j', X, w) + b",
        "import numpy\ndef scores(X, w, b):\n    return getattr(numpy, 'ein' + 'sum')('ij,j', X, w) + b",
        times("sorted([1])[0]"),
        "order = sorted\n" + times("order([1])[0]"),
        times("eval('sorted([1])[0]')"),
        SVC + "model = SVC()\nC = model.C\n" + times("C"),
        SVC + "class Mine(SVC): pass\n" + times("Mine().C"),
        "K = sorted([1])[0]\n" + times("K"),
        "import numpy as np\n" + times("np.apply_along_axis(sorted, 0, [1])[0]"),
        "import functools, numpy\nscores = functools.partial(numpy.einsum, 'ij,j,')",
        "from numpy import einsum as scores",
        "from concurrent.futures import ThreadPoolExecutor as P\n" + times("P().submit(sorted, [1]).result()[0]"),
        "if True:\n    K = sorted([1])[0]\n" + times("K"),
        times("abs(labels(X, w, b))"),
    ],
)
def test_a_ban_holds_under_aliases_in_helpers_and_at_the_top_level(grade, source):
    scores, labels = grade(f"{source}\n{LABELS_WITH_ALL}").exercises[:2]
    assert scores.status == "failed" and "forbidden" in scores.message
    assert labels.status == "passed"


def test_a_module_that_another_exercise_imported_is_no_way_round(grade):
    files = {
        "work.py": times("__import__('h').one()") + LABELS.replace("    return", "    import h\n    return"),
        "h.py": SVC + "def one(): return SVC().C",
    }
    assert [outcome.status for outcome in grade(files).exercises[:2]] == ["failed", "passed"]


def test_demos_and_other_exercises_may_use_what_is_banned(grade):
    demos = SVC + "model = SVC()\nprint(model.C, sorted([2, 1]))\n"
    result = grade(demos + RIGHT + LABELS.replace("[1 if", "[model.C if"))
    assert [outcome.status for outcome in result.exercises[:2]] == ["passed", "passed"]
    assert result.skipped == []


def test_a_banned_call_costs_no_other_line_of_its_block(outcome):
    block = SVC + "for n in [1]:\n    names = sorted('ab')\n    if n:\n        SVC()\n        K = 1\n"
    assert outcome(block + times("K")).status == "passed"


def test_a_library_may_use_what_is_banned(outcome):
    assert outcome("import statistics\n" + times("statistics.median([1])")).status == "passed"


@pytest.mark.parametrize(
    "source, status, is_listed",
    [
        ("def least(v):\n    v.sort()\n    return v[0]", "failed", False),
        ("def other(v):\n    v.sort()\ndef least(v): return min(v)", "passed", False),
        ("import numpy as np\ndef least(v): return np.sort(v)[0]", "passed", False),
        ("class Mine:\n    def sort(self, v): return min(v)\ndef least(v): return Mine().sort(v)", "failed", True),
    ],
)
def test_a_method_is_banned_by_its_name(check, write_files, tmp_path, source, status, is_listed):
    files = {
        "course/exercises/a/t.yaml": "- {id: least, statement: Find it., inputs: {v: 'float[n]'}, forbid: [list.sort]}",
        "course/reference/a/t.py": "def least(v): return min(v)",
    }
    write_files(tmp_path, files | {"work.py": source})
    found = check("work.py", "--course", "course").outcomes["least"]
    assert (found["status"], bool(found.get("review"))) == (status, is_listed)
