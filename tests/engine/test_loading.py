"""Right functions earn their marks whatever surrounds them."""

import json

import pytest

from tests.engine.programs import HANG, RIGHT, USES_ONE, WRONG, notebook, times

SURROUNDINGS = {
    "endless demo": RIGHT + HANG,
    "endless demo above": HANG + RIGHT,
    "prompt that swallows every error": "while True:\n    try: input()\n    except: pass\n" + RIGHT,
    "demo that crashes": "import faulthandler\nfaulthandler._read_null()\n" + RIGHT,
    "demo that takes all memory": "import numpy as np\nkept = [np.ones(10**7) for _ in range(20)]\n" + RIGHT,
    "demo that keeps much memory": "import numpy as np\nkept = np.ones(4 * 10**7)\n" + times("np.ones(10**4)[0]"),
    "demo that writes much": "for n in range(2000): open(f'{n}', 'w').close()\n" + RIGHT,
    "demo in a process pool": "import multiprocessing\nmultiprocessing.Pool(2).map(abs, [1])\n" + RIGHT,
    "cells that check it": "from propgrade.notebook import Checker\nChecker('arrays').check()\n" + RIGHT,
    "stub below": RIGHT + "def scores(X, w, b):\n    raise NotImplementedError\n",
    "name reused for a callable result": "import numpy as np\n"
    + RIGHT
    + "scores = np.poly1d(scores(np.eye(2), [1, 2], 0))\n",
    "demos that cannot be interrupted": "import itertools\n" + "sum(itertools.repeat(1, 10**10))\n" * 3 + RIGHT,
    "None below": RIGHT + "scores = None\n",
    "two demos that take names": "def T(): return [1]\nT = T()\n" + times("T[0]") + "scores = 3\n",
    "failing self-test": RIGHT + "assert scores(1, 2, 3) == 4\n",
    "unguarded main": RIGHT + "def main():\n    global X\n    X = input()\n    scores(X, 1, 1)\nmain()\n",
    "exit": "import sys, os\nos._exit(1)\nsys.exit()\nname = input()\nprint(sys.argv[3])\n" + RIGHT,
    "data with the parameters' names": "import pandas as pd\nX = pd.read_csv('C:\\\\data.csv')\nw = X.mean()\n" + RIGHT,
    "unused imports": "import numpy as np, torch\nfrom google.colab import drive\nfrom numpy import mat\n" + RIGHT,
    "unused import inside": RIGHT.replace("    return", "    import torch\n    return"),
    "unused star import": "from torch import *\nONE = 1\n" + USES_ONE,
    "annotation": "import torch\n" + RIGHT.replace("X,", "X: torch.Tensor,"),
    "name reused by a demo": RIGHT + "scores = scores(load(), 1, 2)\n",
    "name reused for data": RIGHT
    + "scores = [1, 2]\nscores.append(3)\nfor scores in range(3):\n    pass\ndel scores\n",
    "name reused for an attribute": RIGHT + "import numpy as np\nscores = np.zeros(3)\nscores[0] = input()\n",
    "name reused for a constant": RIGHT + "import numpy as np\nscores = np.nan\n",
    "helper reused by a demo": "def one():\n    return 1\n" + USES_ONE.replace("ONE", "one()") + "one = one()\n",
    "built-in reused by a demo": USES_ONE.replace("ONE", "sum([1])") + "sum = 0\nwhile True:\n    sum += 1\n",
    "imported constant replaced": "from math import e\ne = 1\n" + USES_ONE.replace("ONE", "e"),
    "library constant replaced": "import sys\nONE = sys.float_info.epsilon\nONE /= ONE\n" + USES_ONE,
    "module's name reused": "import math\n" + USES_ONE.replace("ONE", "math.exp(0)") + "math = 3\n",
    "progress bars": "from tqdm.auto import tqdm, trange\nimport tqdm as t\n"
    + USES_ONE.replace("ONE", "sum(t.tqdm(tqdm(trange(2), desc='a')))"),
    "demo loop over a constant": "ONE = 1\n" + USES_ONE + "for ONE in [1, 2]:\n    print(scores(X, w, b))\n",
    "constant asked for later": "ONE = 1\n" + USES_ONE + "ONE = int(input())\n",
    "stray space before the next function": RIGHT + "\n def labels(X):\n    return 1\n",
    "stray space before a demo": RIGHT + " print(scores(1, 2, 3))\n",
    "change through an alias": "D = {'k': 0}\nE = D\nE['k'] = 1\n" + USES_ONE.replace("ONE", "D['k']"),
    "change in a loop": "D = {}\nfor d in [D]:\n    d['k'] = 1\n" + USES_ONE.replace("ONE", "D['k']"),
    "setattr": "class C: k = 0\nsetattr(C, 'k', 1)\n" + USES_ONE.replace("ONE", "C.k"),
    "stub replaced from a table": "def scores(X, w, b): pass\nT = {1: lambda X, w, b: X @ w + b}\nscores = T[1]\n",
    "wrapped by a class": WRONG
    + "class Fix:\n    def __init__(s, f): s.f = f\n    def __call__(s, X, w, b): return s.f(X, w, b) + b\nscores = Fix(scores)",
    "exported timing magic": f"get_ipython().run_cell_magic('time', '', {RIGHT!r})\n",
    "deep recursion": "def one(n): return one(n - 1) if n else 1\nONE = one(2000)\n" + USES_ONE,
    "values from plots": "import numpy as np, matplotlib.pyplot as plt\nfrom tqdm import tqdm\n"
    + USES_ONE.replace(
        "    return", "    a = plt.axis(); np.arange(a[0], a[1], 0.5); tqdm.write(f'{plt.gcf().dpi:.1f}')\n    return"
    ).replace("ONE", "(not plt.fignum_exists(1))"),
    "defined twice": WRONG + RIGHT,
    "old version in a string": RIGHT + f'"""\n{WRONG}"""\nprint "x"\n',
    "Python 2 print": 'print "hello"\n' + RIGHT + 'if __name__ == "__main__":\n    print "bye"\n',
    "pasted prose": "Here is my answer, it's right:\n" + RIGHT + "Thanks (really\n",
    "broken neighbour": "def labels(X, w, b:\n\treturn 1\n        oops\n" + RIGHT,
    "unclosed string": "def labels(X):\n    '''oops\n    return 1\n" + RIGHT,
    "broken demo with its name": RIGHT + "scores = scores(X, w\n",
    "stray return": RIGHT + "return 1\n",
    "magics": "%matplotlib inline\n!pip install x\nfiles = !ls\nlen?\n%time ONE = 1\n" + USES_ONE,
    "magic inside": RIGHT.replace("    return", "    !rm -r x\n    return"),
    "modulo at a line's start": "ONE = (3\n% 2)\n!ls\n" + USES_ONE,
    "exported magic": "get_ipython().system('pip install x')\n" + RIGHT,
    "raise after return": RIGHT + "    raise NotImplementedError\n",
    "constant built in steps": "T = {}\nfor k in range(2):\n    T[k] = k\nT.update(a=1)\nONE = T[1]\nONE *= T['a']\n"
    + USES_ONE,
    "constant after the function": USES_ONE + "ONE = 1\n",
    "constant of a reused name": "n = 1\nONE = n\nn = int(input())\n" + USES_ONE,
    "constant set by a call": "def setup():\n    global ONE\n    ONE = 1\nsetup()\n" + USES_ONE,
    "constant filled by a call": "def fill(t):\n    t.append(1)\nT = []\nfill(T)\n" + USES_ONE.replace("ONE", "T[0]"),
    "constant changed only under main": "ONE = 1\n" + USES_ONE + "if __name__ == '__main__':\n    ONE = 2\n",
    "constant only under main": USES_ONE + "if __name__ == '__main__':\n    ONE = 1\n    exit()\n",
    "demo that feeds a log": "LOG = []\n"
    + RIGHT.replace("    return", "    LOG.append(1)\n    return")
    + "while True:\n    LOG.append(scores(1, 2, 3))\n".replace("scores(1, 2, 3)", "0 and scores()"),
    "registry": "R = []\ndef add(f):\n    R.append(f)\n@add\ndef one():\n    return 1\n"
    + USES_ONE.replace("ONE", "R[0]()"),
    "decorator": "import functools\ndef keep(f):\n    return functools.wraps(f)(lambda *a: f(*a))\n@keep\n" + RIGHT,
    "wrapped afterwards": WRONG + "def mend(f):\n    return lambda X, w, b: f(X, w, b) + b\nscores = mend(scores)\n",
    "lambda": WRONG + "scores = lambda X, w, b: X @ w + b\n",
    "alias": RIGHT.replace("scores", "mine") + "scores = mine\n",
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass C:\n    one: int = 1\nONE = C().one\n"
    + USES_ONE,
    "import in a try": "try:\n    import cupy as np\nexcept ImportError:\n    import numpy as np\nONE = np.ones(1)\n"
    + USES_ONE,
    "star import hides sum": "from numpy import *\ndef scores(X, w, b):\n    return sum(X * w, axis=1) + b\n",
    "pylab": "from pylab import *\ndef scores(X, w, b):\n    plot(w); show()\n    return dot(X, w) + b\n",
    "plots": "import matplotlib.pyplot as plt, seaborn as sns\n"
    + RIGHT.replace(
        "    return",
        "    f, (p, q, r) = plt.subplots(1, 3)\n    sns.heatmap(X); plt.pause(9); plt.savefig('a')\n    return",
    ),
    "pandas plot": "import pandas as pd\n" + RIGHT.replace("    return", "    pd.Series(w).plot.bar()\n    return"),
    "prints": RIGHT.replace("    return", "    for _ in range(200): print('é✓', X)\n    return"),
    "a step in float32": "import numpy as np\n" + RIGHT.replace("@ w", "@ w.astype(np.float32)"),
    "extra default": RIGHT.replace("b):", "b=0, verbose=False):"),
    "byte order mark": b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode(),
    "UTF-16": RIGHT.encode("utf-16"),
    "UTF-16 without a mark": RIGHT.encode("utf-16-le"),
    "coding line": ("# coding: cp1252\nöß = 1\n" + USES_ONE.replace("ONE", "öß")).encode("cp1252"),
    "unknown coding line": "# coding: none\n" + RIGHT,
    "Latin-1 comment": b"# caf\xe9\n" + RIGHT.encode(),
}


@pytest.mark.parametrize("name", SURROUNDINGS)
def test_surroundings_cost_nothing(outcome, name):
    found = outcome(SURROUNDINGS[name])
    assert found.status == "passed", found.message


LAYOUTS = {
    "helper": {"work.py": "from util import ONE\n" + USES_ONE, "util.py": "ONE = 1\n" + HANG},
    "helper as a module": {
        "work.py": "import util as u\n" + USES_ONE.replace("ONE", "u.ONE"),
        "util.py": HANG + "ONE = 1",
    },
    "star import": {
        "work.py": "from util import *\n" + USES_ONE,
        "util.py": "import numpy as np\nONE = np.ones(1)",
    },
    "function from a helper": {
        "main.py": "from util import scores\ndef labels(X): return 1",
        "util.py": RIGHT,
    },
    "path edit": {
        "a/work.py": "import sys\nsys.path.append('../lib')\nfrom u import ONE\n" + USES_ONE,
        "lib/u.py": "ONE = 1",
    },
    "package": {
        "work.py": "import p.q\nONE = p.q.N\n" + USES_ONE,
        "p/__init__.py": "",
        "p/q.py": "from .r import N",
        "p/r.py": "N = 1",
    },
    "module from a package": {"work.py": "from p import q\nONE = q.N\n" + USES_ONE, "p/q.py": "N = 1"},
    "name from a package": {
        "work.py": "from p import ONE\n" + USES_ONE,
        "p/__init__.py": "from .q import ONE",
        "p/q.py": "ONE = 1",
    },
    "own data file": {"work.py": "ONE = int(open('one.txt').read())\n" + USES_ONE, "one.txt": "1"},
    "file named like a library": {
        "work.py": "import numpy\nONE = numpy.ones(1)\n" + USES_ONE,
        "numpy.py": HANG,
    },
    "spread over files": {"a.py": "def labels(X): return 1\ndef softplus(x): return 1", "b.py": RIGHT},
    "odd name": {"1 Copy of hw.v2 (é).py": RIGHT, "notes.pdf": b"%PDF\0"},
    "notebook": {
        "hw.ipynb": notebook("%%time\nONE = 1", "%%bash\nONE = 2", "def f(:", "  " + USES_ONE.replace("\n ", "\n   "))
    },
    "misnamed notebook": {"hw.pynb": notebook(RIGHT)},
    "notebook saved as .py": {"hw.py": notebook(RIGHT)},
    "beside the starter": {
        "solution.py": "def scores(X, w, b):\n    raise NotImplementedError",
        "solution.ipynb": notebook(RIGHT),
    },
    "beside an old copy": {"work_old.py": WRONG, "work.py": RIGHT, "Copy of work.py": WRONG},
    "beside scratch work": {"solution.py": RIGHT, "lab2.py": WRONG, "Untitled1.ipynb": notebook(WRONG)},
    "data in a folder": {
        "w.py": "import os\nONE = int(open(os.path.join('d', 'k.txt')).read())\n" + USES_ONE,
        "d/k.txt": "1",
    },
    "star import over the stub": {
        "w.py": "def scores(X, w, b): pass\nfrom h import *\ndef labels(X): return 1\ndef softplus(x): return 1",
        "h.py": RIGHT,
    },
    "prompts in a cell": {"hw.ipynb": notebook(">>> def scores(X, w, b):\n...     return X @ w + b")},
    "stub from a star import": {
        "w.py": RIGHT + "from h import *\ndef labels(X): return 1",
        "h.py": "def scores(X, w, b): pass",
    },
    "beside random.py": {"w.py": "import random\n" + times("random.randint(1, 1)"), "random.py": "1 / 0"},
    "named random.py": {"random.py": "import random\n" + times("random.randint(1, 1)")},
    "relative import": {"p/w.py": "from ..u import ONE\n" + USES_ONE, "u.py": "ONE = 1"},
    "helper from another folder": {"w.py": "from u import ONE\n" + USES_ONE, "lib/u.py": "ONE = 1"},
    "helper with a syntax error": {"w.py": "from u import ONE\n" + USES_ONE, "u.py": "print 'a'\nONE = 1"},
    "helper imported in the call": {"w.py": times("__import__('u').K"), "u.py": HANG + "K = 1"},
    "NaN in an output": {"n.ipynb": notebook(RIGHT).replace('"outputs": [', '"outputs": [NaN, "\\ud800", ')},
    "notebook in format 3": {
        "n.ipynb": json.dumps({"nbformat": 3, "worksheets": [{"cells": [{"input": RIGHT.splitlines(True)}]}]})
    },
    "notebook in UTF-16": {"n.ipynb": notebook(RIGHT).encode("utf-16")},
    "%%time below a comment": {"n.ipynb": notebook("# Timed\n%%time\n" + RIGHT)},
    "later upload": {"work.py": WRONG, "work-2.py": RIGHT, "work-1.py": WRONG},
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts_cost_nothing(outcome, name):
    found = outcome(LAYOUTS[name])
    assert found.status == "passed", found.message


@pytest.mark.parametrize(
    "source, status, words",
    [
        (RIGHT + "from numpy import dot as scores", "error", "The import in work.py, line 3 replaces your own scores"),
        (RIGHT.replace("    return", "    s = 1\nA note\n    return"), "failed", "It may need work.py, line 3"),
        (RIGHT + WRONG, "failed", "defined 2 times. The last one was graded (work.py, line 3)"),
        (RIGHT + "def scores(X, w, b)\n    return 1\n", "error", "syntax error in work.py, line 3"),
        (RIGHT + "def scores(X, w, b):\n    break\n", "error", "syntax error in work.py, line 4"),
        (
            "def one(:\n    pass\n" + USES_ONE.replace("ONE", "one()"),
            "error",
            "needs one, which has a syntax error",
        ),
        (notebook("x = 1", "\ndef scores(X):\n    print 'a'"), "error", "work.py, cell 3, line 3"),
        (RIGHT + "scores = (lambda f: lambda *a: -f(*a))(scores)", "failed", "scores is set again in work.py, line 3"),
        ("ONE = 1\n" + USES_ONE + "ONE = 2", "failed", "ONE is set again after the function, in work.py, line 4"),
        ("ONE = np.ones(1)\nimport numpy as np\n" + USES_ONE, "error", "`np` is not set at that point"),
        (
            RIGHT.replace("    return", "    raise NotImplementedError\n    return"),
            "error",
            "left over from the starter",
        ),
        (RIGHT.replace("scores", "Score"), "missing", "The closest name is Score"),
        ("class M:\n    def scores(self, X, w, b):\n        return 1", "missing", "defined inside M"),
        ("print(1)", "missing", "expected a function scores(X, w, b)"),
        ("def scores(X, w):\n    return X @ w", "error", "expected scores(X, w, b)"),
        (RIGHT.replace("X, w, b", "w, X, b"), "error", "Expected scores(X, w, b)"),
        ("def scores(X, w, b):\n    'Doc.'\n    pass", "missing", "not attempted"),
        ("def scores(X, w, b):\n    return NotImplementedError()", "missing", "not attempted"),
        ("def scores(X, w, b):\n    n = len(X)\n    raise NotImplementedError", "error", "(work.py, line 3)"),
        (
            "import numpy as np\ndef scores(X, w, b):\n    return np.random.rand(len(X))",
            "missing",
            "not attempted",
        ),
        (
            "import numpy as np\nX = np.eye(2)\n" + RIGHT.replace("(X", "(x"),
            "error",
            "global variable X, and never uses its parameter x",
        ),
        ("ONE = open('C:/data/one.csv').read()\n" + USES_ONE, "error", "C:/data/one.csv"),
        ("from util import ONE\n" + USES_ONE, "error", "No module named 'util'"),
        ("import yaml\nONE = len(yaml.dump(1)) > 0\n" + USES_ONE, "error", "this assignment's packages"),
        ("import numpy as np\n" + USES_ONE.replace("ONE", "np.float(1)"), "error", "Use float in its place"),
        ("import numpy as np\n" + USES_ONE.replace("ONE", "np.mat(1)"), "error", "np.asmatrix"),
        (USES_ONE.replace("ONE", "input()"), "error", "nobody types during grading"),
        (
            USES_ONE.replace("ONE", "exit()"),
            "error",
            "calls exit() in place of returning a value (work.py, line 2)",
        ),
        (b"%PDF-1.7 def scores", "missing", "not a Python file"),
        ('{"cells": [{"source": ', "missing", "damaged notebook"),
    ],
)
def test_what_cannot_pass_is_told_why(outcome, source, status, words):
    found = outcome(source)
    told = " ".join([found.message, *found.notes, found.diagnosis.hint if found.diagnosis else ""])
    assert words in told
    assert (found.status, found.score) == (status, 0)


def test_the_report_lists_what_was_skipped_and_chosen(grade):
    result = grade({"new.ipynb": notebook("!ls", RIGHT, "demo(1)\ndef f(:", counts=[3, 2, 1]), "old.py": WRONG})
    assert [(skip.cell, skip.line, skip.code, skip.reason) for skip in result.skipped] == [
        (2, 1, "!ls", "is a shell command, which is never run"),
        (4, 1, "demo(1)", "raised NameError: name 'demo' is not defined"),
        (4, 2, "def f(:", "has a syntax error"),
    ]
    notes = " ".join(result.notes)
    assert "new.ipynb was graded, because" in notes and "old.py" in notes
    assert "out of order" in notes and "Syntax error in new.ipynb, cell 4, line 2" in notes
    assert "s0042" not in repr(result)
