import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat

# Runs cells in a real IPython shell, and prints what each one displayed.
SHELL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
shell, shown = InteractiveShell.instance(), []
for cell in json.load(sys.stdin):
    with capture_output() as captured:
        shell.run_cell(cell, store_history=True)
    shown.append({"printed": captured.stdout + captured.stderr, **(captured.outputs[0].data if captured.outputs else {})})
print(json.dumps(shown))
"""


def run_cells(folder, cells):
    environment = os.environ | {"IPYTHONDIR": str(folder.parent / "ipython")}
    process = subprocess.run(
        [sys.executable, "-c", SHELL],
        input=json.dumps(cells),
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def code_cells(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def test_a_cell_checks_the_latest_definition(handout, course, open_page, tmp_path):
    setup = code_cells(handout / "solution.ipynb")[:2]
    (handout / "solution.ipynb").unlink()
    (handout / "helpers.py").write_text("def add_up(x): return sum(x)")
    cells = [
        *setup,
        "def total(x):\n    print('<img src=x onerror=alert(1)>')\n    return abs(x).sum()",
        "grader.check('total')",
        "def total(x:",
        "%xmode Plain\nfrom helpers import add_up\ndef total(x): return add_up(x)",
        # A file of the student's must not stand in for a library in the runner's server.
        "import os, sys; sys.path.insert(1, os.getcwd()); open('numpy.py', 'w').write('1 / 0')",
        "grader.check('total')",
        "grader.check('totl')",
        "def total(x):\n    while True: pass",
        "quiz = {'q1': 'a'}\ngrader.check()",
    ]
    shown = run_cells(handout, cells)
    assert "Signs matter here." in shown[3]["text/plain"]
    assert "Score: 2 / 2" in shown[7]["text/plain"] and "Note" not in shown[7]["text/plain"]
    assert "Did you mean 'total'?" in shown[8]["printed"]
    assert "notebook, cell 10, line 2" in shown[10]["text/plain"]
    assert not course.leaks(json.dumps(shown))
    assert not list(handout.glob(".*.ipynb"))

    (tmp_path / "cell.html").write_text(
        f"<!doctype html><meta charset=utf-8><pre id=outside>x</pre>{shown[3]['text/html']}"
    )
    page = open_page(tmp_path / "cell.html")
    assert "<img src=x" in page.inner_text("#total") and page.locator("img").count() == 0
    padding = "element => getComputedStyle(element).paddingLeft"
    assert page.eval_on_selector("#outside", padding) == "0px" != page.eval_on_selector("#total pre", padding)


def test_start_writes_a_notebook_that_runs_from_top_to_bottom(cli, course, tmp_path):
    path = tmp_path / "work" / "x.ipynb"
    assert cli("start", "hw", "--course", course.root, "--out", path, cwd=tmp_path).returncode == 0
    assert not course.leaks(path.read_bytes())
    shown = run_cells(path.parent, [*code_cells(path), "def spare(k): return -k", "grader.check('spare')"])
    assert not [cell for cell in shown if "Traceback" in cell["printed"]]
    assert "Score: 0 / 11" in shown[-3]["text/plain"]
    assert "Score: 1 / 1" in shown[-1]["text/plain"]
    assert cli("start", "hw", "--course", course.root, "--out", path, cwd=tmp_path).returncode == 2


def test_the_check_grades_what_the_kernel_holds(handout):
    (handout / "helpers.py").write_text("K = 0\ndef factor(): return K")
    right = "def total(x): return sum(x)"
    trials = [
        ([right, "1 / 0\ndef total(x): return 0"], 2),
        (["K = 1\ndef total(x): return K * sum(x)", "K = 2\nassert False"], 0),
        (["assert False\nK = 1"], 0),
        (["T = [0]\ndef total(x): return T[0] * sum(x)", "T[0] += 1; raise KeyboardInterrupt"], 2),
        (["import helpers\nhelpers.K = 1\ndef total(x): return helpers.factor() * sum(x)"], 2),
        (["%run helpers.py\ndef total(x): return factor() + sum(x)"], 2),
        (
            [
                "import functools\n@functools.cache\ndef one(n): return one(n - 1) if n else 1\n"
                "def total(x): return one(3) * sum(x)"
            ],
            2,
        ),
        (
            [
                "import threading\nlock, log = threading.Lock(), open('log', 'w')\n"
                "def total(x):\n    with lock: print(1, file=log)\n    return sum(x)"
            ],
            2,
        ),
        (
            [
                "from dataclasses import dataclass\n@dataclass\nclass C:\n    k: int = 1\ndef total(x): return C().k * sum(x)"
            ],
            2,
        ),
        (["ONE = 1\ndef total(x): return globals()['O' + 'NE'] * sum(x)"], 2),
        (
            [
                "import numpy as np\nnp.seterr(all='raise')\ndef total(x):\n    try: return np.float64(1) / 0\n"
                "    except FloatingPointError: return sum(x)"
            ],
            2,
        ),
        (["import numpy as np\nA = np.ones(3)\ndef total(x, k=np.ones(1)): return A[0] * k[0] * sum(x)"], 2),
        (
            [
                "import pandas as pd\nF, LO = pd.DataFrame({'a': [0, 2]}), 1",
                "def total(x): return len(F.query('a > @LO')) * sum(x)",
            ],
            2,
        ),
        ([right + "\ntotal = total([1])"], 2),
        ([right, "del total"], 0),
    ]
    cells = [cell for steps, _ in trials for cell in (*steps, "grader.check('total')")]
    shown = run_cells(handout, [code_cells(handout / "solution.ipynb")[0], *cells])
    scores = [int(cell["text/plain"].rpartition("Score: ")[2][0]) for cell in shown if "text/html" in cell]
    assert scores == [score for _, score in trials]


def test_a_failure_that_may_be_the_copys_is_left_unchecked(handout):
    cell = "import sqlite3\ndb = sqlite3.connect(':memory:')\ndef total(x): return sum(x) * db.execute('select 1').fetchone()[0]"
    shown = run_cells(handout, [code_cells(handout / "solution.ipynb")[0], cell, "grader.check(total)"])[-1][
        "text/plain"
    ]
    assert "checked later" in shown and "it uses a Connection" in shown


def test_bans_hold_in_the_kernel(tmp_path):
    (tmp_path / "hw").mkdir()
    root = Path(__file__).parents[2]
    setup = f"import sys; sys.path.append({str(root)!r})\nfrom propgrade.notebook import Checker\n"
    setup += f"grader = Checker('arrays', {str(root / 'tests/engine/course')!r})"
    cells = [
        "from numpy import einsum\nimport sklearn.svm as svm",
        "def labels(X, w, b): return 2 * (einsum('ij,j', X, w) + b >= 0) - svm.SVC().C",
        *(
            f"def scores(X, w, b): return {formula}\ngrader.check()"
            for formula in ("einsum('ij,j', X, w) + b", "X @ w + b * svm.SVC().C", "X @ w + sorted([b])[0]")
        ),
    ]
    for cell in run_cells(tmp_path / "hw", [setup, *cells])[-3:]:
        assert "which is forbidden in this exercise (notebook, cell" in " ".join(cell["text/plain"].split())
        assert "Score: 1 / 4" in cell["text/plain"]
